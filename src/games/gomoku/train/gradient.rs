//! The network in floating point, run forwards and backwards over training positions.

use super::embeddings::{Channels, Rows};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::layout::*;
use crate::games::gomoku::eval::{Kernel, head, move_context, move_features, turned};
use crate::games::gomoku::rule_table::Rule;
use crate::nn::vector::{add_scaled, dot, gated};

type Regions = [Channels; REGIONS];

/// How much the move scores count beside the value, in the layers that they share.
pub const MOVE_WEIGHT: f32 = 0.25;
/// The same for the swing, which should not take much of them.
pub const SWING_WEIGHT: f32 = 0.01;
/// A move counts as at most this many logits behind the best, so that its odds are never zero.
pub const WIDEST_GAP: f32 = 30.0;
/// In logits, how far a search usually ends below the value or above it, and the most that counts.
const USUAL_SWING: f32 = 0.25;
const MOST_SWING: f32 = 3.0;

/// What the network should say of a position.
#[derive(Default)]
pub struct Target {
    /// The share of the game's point that the side to move can expect.
    pub win_rate: Option<f32>,
    /// The search's own value, in logits.
    pub searched: Option<f32>,
    /// The best move, and the moves that it was chosen from.
    pub choice: Option<(Cell, Set)>,
}

/// Sums of losses, and their counts. All but the swing's are cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub values: f64,
    pub value_loss: f64,
    pub choices: f64,
    pub choice_loss: f64,
    pub choices_right: f64,
    pub swing_loss: f64,
}

/// An empty point in the position at hand.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Activation {
    /// Clipped.
    channels: Channels,
    rows: [u16; 4],
    cell: Cell,
    /// The move's logit, then the gradient of the loss along it.
    logit: f32,
}

/// The weights of a move's channels: a part for all moves, and a part for each unit in its regions.
struct Policy {
    plain: Channels,
    by_region: Channels,
}

impl Policy {
    #[inline(always)]
    fn at(&self, around: &Channels) -> Channels {
        sum(&self.plain, &product(&self.by_region, around))
    }
}

/// Sums the gradient over positions of one rule, while the parameters stand still.
pub struct Backprop {
    pub gradient: Vec<f32>,
    pub losses: Losses,
    rows: Rows,
    /// The moves come first.
    points: Vec<Activation>,
}

impl Backprop {
    pub fn new() -> Self {
        let (gradient, losses) = (vec![0.0; PARAMETERS], Losses::default());
        Self { gradient, losses, rows: Rows::new(), points: Vec::new() }
    }

    /// Starts a batch, from a gradient of zero.
    pub fn start(&mut self, rule: Rule) {
        self.gradient.fill(0.0);
        self.rows.start(rule);
    }

    /// Completes the gradient.
    #[inline(always)]
    pub fn finish(&mut self) {
        self.rows.finish(&mut self.gradient);
    }

    /// Adds one position's gradient, and returns the network's value for it.
    #[inline(always)]
    pub fn add<I: Kernel>(&mut self, parameters: &[f32], board: &Board<I>, target: &Target) -> f32 {
        let (isa, side, view) = (board.isa, board.side(), board.side().index());
        let role = role(board.patterns.rule, side);
        let threats = threat_pair(board.best(side), board.best(!side));
        let moves = target.choice.map_or(Set::EMPTY, |(_, moves)| moves);
        let (regions, move_count) = self.activate(parameters, board, moves);
        let [mut pooled, mut squares, mut peaks] = [[0.0; CHANNELS]; 3];
        for region in &regions {
            // Every point is in two regions.
            add_scaled(&mut pooled, region, POOLING / 2.0);
            add_scaled(&mut squares, &product(region, region), SQUARE_SCALE);
            peaks =
                each(
                    &peaks,
                    region,
                    |peak, sum| if sum * PEAK_SCALE > peak { sum * PEAK_SCALE } else { peak },
                );
        }
        let inputs = [turned(&pooled, view), turned(&squares, view), turned(&peaks, view)];
        let regional = isa.affine(&inputs[1], SQUARES_TO_HIDDEN.of(parameters), [0.0; HIDDEN]);
        let regional = isa.affine(&inputs[2], PEAKS_TO_HIDDEN.of(parameters), regional);
        let hidden = head::hidden(isa, parameters, &inputs[0], regional, role, threats);
        let narrow = head::narrow(isa, parameters, &hidden);
        let value = head::value(parameters, &narrow);
        let policy = Policy {
            plain: turned(&head::policy(isa, parameters, &hidden), view),
            by_region: turned(&head::region_policy(isa, parameters, &hidden), view),
        };

        // From here, `to_x` is the gradient of the loss along x.
        let (mut to_hidden, mut to_regions) = ([0.0; HIDDEN], [[0.0; CHANNELS]; REGIONS]);
        if let Some(win_rate) = target.win_rate {
            let guess = (1.0 / (1.0 + (-value).exp())).clamp(1e-6, 1.0 - 1e-6);
            self.losses.values += 1.0;
            self.losses.value_loss -=
                f64::from(win_rate * guess.ln() + (1.0 - win_rate) * (1.0 - guess).ln());
            let to_narrow = self.back(parameters, NARROW_TO_VALUE, &narrow, &[guess - win_rate]);
            to_hidden =
                self.back(parameters, HIDDEN_TO_NARROW, &hidden, &gated(&to_narrow, &narrow));
        }
        if let Some(searched) = target.searched {
            to_hidden = sum(&to_hidden, &self.swing(parameters, &hidden, searched - value));
        }
        if let Some((best, _)) = target.choice {
            self.softmax(parameters, board, &policy, &regions, move_count, best);
            // For each region, its moves' channels, weighted by the gradients of their logits.
            for point in &self.points[..move_count] {
                for region in regions_of(point.cell) {
                    add_scaled(&mut to_regions[region], &point.channels, point.logit);
                }
            }
            let [mut to_plain, mut to_by_region] = [[0.0; CHANNELS]; 2];
            for (weighted, region) in to_regions.iter_mut().zip(&regions) {
                add_scaled(&mut to_plain, weighted, 0.5);
                add_scaled(&mut to_by_region, &product(weighted, region), REGION_POLICY_SCALE);
                *weighted = product(weighted, &policy.by_region);
            }
            for (layer, to_outputs) in
                [(HIDDEN_TO_POLICY, to_plain), (HIDDEN_TO_REGION_POLICY, to_by_region)]
            {
                to_hidden = sum(
                    &to_hidden,
                    &self.back(parameters, layer, &hidden, &turned(&to_outputs, view)),
                );
            }
        }
        let to_hidden = gated(&to_hidden, &hidden);
        add_scaled(&mut HIDDEN_BY_ROLE.of_mut(&mut self.gradient)[role], &to_hidden, 1.0);
        add_scaled(&mut HIDDEN_BY_THREATS.of_mut(&mut self.gradient)[threats], &to_hidden, 1.0);
        let mut to_inputs = inputs;
        for (input, layer) in
            to_inputs.iter_mut().zip([POOLED_TO_HIDDEN, SQUARES_TO_HIDDEN, PEAKS_TO_HIDDEN])
        {
            *input = turned(&self.back(parameters, layer, input, &to_hidden), view);
        }
        let [to_pooled, to_squares, mut to_peaks] = to_inputs;
        for (to_region, region) in to_regions.iter_mut().zip(&regions) {
            add_scaled(to_region, &to_pooled, POOLING / 2.0);
            add_scaled(to_region, &product(&to_squares, region), 2.0 * SQUARE_SCALE);
            // The first region that has the peak takes its gradient.
            let is_peak =
                each(region, &peaks, |sum, peak| if sum * PEAK_SCALE == peak { 1.0 } else { 0.0 });
            let taken = product(&to_peaks, &is_peak);
            add_scaled(to_region, &taken, PEAK_SCALE);
            add_scaled(&mut to_peaks, &taken, -1.0);
        }
        for (index, point) in self.points.iter().enumerate() {
            let mut to_channels = around(&to_regions, point.cell);
            if index < move_count {
                add_scaled(
                    &mut to_channels,
                    &policy.at(&around(&regions, point.cell)),
                    point.logit,
                );
            }
            let unclipped = |gradient, channel| {
                if (channel > 0.0) & (channel < CEILING) { gradient } else { 0.0 }
            };
            let to_rows = each(&to_channels, &point.channels, unclipped);
            for place in point.rows {
                self.rows.add_gradient(place, &to_rows);
            }
        }
        value
    }

    /// Poisson regression on how far the search rose above the value, and on how far it fell.
    #[inline(always)]
    fn swing(&mut self, parameters: &[f32], hidden: &[f32; HIDDEN], gain: f32) -> [f32; HIDDEN] {
        let (swing, mut to_hidden) = (head::swing(parameters, hidden), [0.0; HIDDEN]);
        for (layer, guess, actual) in
            [(HIDDEN_TO_FALL, swing.fall, -gain), (HIDDEN_TO_RISE, swing.rise, gain)]
        {
            let (ratio, actual) =
                (guess.min(5.0).exp(), actual.clamp(0.0, MOST_SWING) / USUAL_SWING);
            self.losses.swing_loss += f64::from(ratio - actual * guess);
            let to_guess = [(ratio - actual) * SWING_WEIGHT];
            to_hidden = sum(&to_hidden, &self.back(parameters, layer, hidden, &to_guess));
        }
        to_hidden
    }

    /// Works out the points' channels. Returns their sums by region, and the number of `moves`.
    #[inline(always)]
    fn activate<I: Kernel>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        moves: Set,
    ) -> (Regions, usize) {
        let (mut regions, mut move_count) = ([[0.0; CHANNELS]; REGIONS], 0);
        self.points.clear();
        for (cells, are_moves) in [(moves, true), (board.empty() - moves, false)] {
            for cell in cells {
                let ([a, b, c, d], table) = (board.ids(cell), &mut self.rows);
                let (a, b) = (table.place(parameters, a), table.place(parameters, b));
                let (c, d) = (table.place(parameters, c), table.place(parameters, d));
                let rows = [a, b, c, d];
                if a | b | c | d == Rows::BLANK && !are_moves {
                    continue;
                }
                let straight = sum(self.rows.channels(rows[0]), self.rows.channels(rows[1]));
                let diagonal = sum(self.rows.channels(rows[2]), self.rows.channels(rows[3]));
                let channels = each(&straight, &diagonal, |a, b| (a + b).clamp(0.0, CEILING));
                for region in regions_of(cell) {
                    add_scaled(&mut regions[region], &channels, 1.0);
                }
                self.points.push(Activation { channels, rows, cell, logit: 0.0 });
                move_count += usize::from(are_moves);
            }
        }
        (regions, move_count)
    }

    /// The softmax over the first `count` points, which leaves each its logit's gradient.
    #[inline(always)]
    fn softmax<I: Kernel>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        policy: &Policy,
        regions: &Regions,
        count: usize,
        best: Cell,
    ) {
        let (points, context) = (&mut self.points[..count], move_context(board));
        let (mut top, mut total) = (f32::MIN, 0.0);
        for point in &mut *points {
            point.logit = dot(&point.channels, &policy.at(&around(regions, point.cell)));
            for term in move_features(board, context, point.cell) {
                point.logit += MOVE_TERMS.of(parameters)[term][0];
            }
            top = top.max(point.logit);
        }
        for point in &mut *points {
            point.logit = (point.logit - top).max(-WIDEST_GAP).exp();
            total += point.logit;
        }
        for point in points {
            if point.cell == best {
                self.losses.choices += 1.0;
                self.losses.choice_loss -= f64::from((point.logit / total).ln());
                self.losses.choices_right += f64::from(point.logit == 1.0);
            }
            point.logit = (point.logit / total - f32::from(point.cell == best)) * MOVE_WEIGHT;
            for term in move_features(board, context, point.cell) {
                MOVE_TERMS.of_mut(&mut self.gradient)[term][0] += point.logit;
            }
        }
    }

    /// Takes a gradient back through a dense layer, and its bias if it has one.
    #[inline(always)]
    fn back<const M: usize, const N: usize>(
        &mut self,
        parameters: &[f32],
        layer: Block<N>,
        inputs: &[f32; M],
        to_outputs: &[f32; N],
    ) -> [f32; M] {
        for (index, row) in layer.of_mut(&mut self.gradient).iter_mut().enumerate() {
            add_scaled(row, to_outputs, inputs.get(index).copied().unwrap_or(1.0));
        }
        let mut to_inputs = [0.0; M];
        for (to_input, row) in to_inputs.iter_mut().zip(layer.of(parameters)) {
            *to_input = dot(row, to_outputs);
        }
        to_inputs
    }
}

#[inline(always)]
fn each<const N: usize>(
    a: &[f32; N],
    b: &[f32; N],
    operation: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    let mut results = [0.0; N];
    for index in 0..N {
        results[index] = operation(a[index], b[index]);
    }
    results
}

#[inline(always)]
fn sum<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    each(a, b, |a, b| a + b)
}

#[inline(always)]
fn product(a: &Channels, b: &Channels) -> Channels {
    each(a, b, |a, b| a * b)
}

/// The sum of a point's two regions.
#[inline(always)]
fn around(regions: &Regions, cell: Cell) -> Channels {
    let [a, b] = regions_of(cell);
    sum(&regions[a], &regions[b])
}
