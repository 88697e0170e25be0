//! The network in floating point, run forwards and backwards over training positions.

use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::board::patterns::{PATTERNS, Patterns};
use crate::games::gomoku::board::{Board, PatternIds};
use crate::games::gomoku::eval::Kernel;
use crate::games::gomoku::eval::head;
use crate::games::gomoku::eval::layout::*;
use crate::games::gomoku::eval::vector::{add_scaled, dot};
use crate::games::gomoku::eval::{move_context, move_features, turned, weights};
use crate::games::gomoku::rule::Rule;
use crate::types::Colour;

type Channels = [f32; CHANNELS];

/// How much the move scores count beside the value, in the layers that they share.
pub const MOVE_WEIGHT: f32 = 0.25;

/// What the network should say of a position.
pub struct Target {
    /// The win rate: the share of the game's point that the side to move can expect.
    pub win_rate: Option<f32>,
    /// The best move, and the moves that it was chosen from.
    pub choice: Option<(Cell, Set)>,
}

/// Sums of losses: cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub values: f64,
    pub value_loss: f64,
    pub choices: f64,
    pub choice_loss: f64,
    pub choices_right: f64,
}

/// An empty point in the position at hand.
struct Activation {
    cell: Cell,
    ids: PatternIds,
    /// Clipped.
    channels: Channels,
    /// The move's score, then the slope of the loss along it.
    score: f32,
}

/// Sums the gradient over positions of one rule, while the parameters stand still.
pub struct Backprop {
    pub gradient: Vec<f32>,
    pub losses: Losses,
    /// By pattern, for those met so far: its channels, and the slope of the loss along them.
    rows: Vec<Channels>,
    gradients: Vec<Channels>,
    is_met: Vec<bool>,
    points: Vec<Activation>,
}

impl Backprop {
    pub fn new() -> Self {
        Self {
            gradient: vec![0.0; PARAMETERS],
            losses: Losses::default(),
            rows: vec![[0.0; CHANNELS]; PATTERNS],
            gradients: vec![[0.0; CHANNELS]; PATTERNS],
            is_met: vec![false; PATTERNS],
            points: Vec::new(),
        }
    }

    /// Learns from one position, and returns the network's value for it.
    #[inline(always)]
    pub fn add<I: Kernel>(&mut self, parameters: &[f32], board: &Board<I>, target: &Target) -> f32 {
        let side = board.side();
        let role = role(board.patterns.rule, side);
        let threats = threat_pair(board.best(side), board.best(!side));
        let moves = target.choice.map_or(Set::EMPTY, |(_, moves)| moves);
        self.points.clear();
        let mut pooled = self.add_points(parameters, board, moves);
        let move_count = self.points.len();
        add_scaled(&mut pooled, &self.add_points(parameters, board, board.empty() - moves), 1.0);
        let pooled = turned(&pooled, side.index());
        let hidden = head::hidden(board.isa, parameters, &pooled, role, threats);
        let narrow = head::narrow(board.isa, parameters, &hidden);
        let value = head::value(parameters, &narrow);
        let policy = turned(&head::policy(board.isa, parameters, &hidden), side.index());

        let mut hidden_gradient = [0.0; HIDDEN];
        if let Some(win_rate) = target.win_rate {
            let guess = (1.0 / (1.0 + (-value).exp())).clamp(1e-6, 1.0 - 1e-6);
            self.losses.values += 1.0;
            self.losses.value_loss -=
                f64::from(win_rate * guess.ln() + (1.0 - win_rate) * (1.0 - guess).ln());
            let slope = self.back(parameters, NARROW_TO_VALUE, &narrow, &[guess - win_rate]);
            hidden_gradient =
                self.back(parameters, HIDDEN_TO_NARROW, &hidden, &gated(slope, &narrow));
        }
        if let Some((best, _)) = target.choice {
            let slope = self.add_policy(parameters, board, &policy, move_count, best);
            let slope =
                self.back(parameters, HIDDEN_TO_POLICY, &hidden, &turned(&slope, side.index()));
            add_scaled(&mut hidden_gradient, &slope, 1.0);
        }
        let hidden_gradient = gated(hidden_gradient, &hidden);
        add_scaled(&mut HIDDEN_BY_ROLE.of_mut(&mut self.gradient)[role], &hidden_gradient, 1.0);
        add_scaled(
            &mut HIDDEN_BY_THREATS.of_mut(&mut self.gradient)[threats],
            &hidden_gradient,
            1.0,
        );
        let pooled_gradient = self.back(parameters, POOLED_TO_HIDDEN, &pooled, &hidden_gradient);

        let mut shared = [0.0; CHANNELS];
        add_scaled(&mut shared, &turned(&pooled_gradient, side.index()), POOLING);
        for point in &self.points {
            let mut slope = shared;
            add_scaled(&mut slope, &policy, point.score);
            for (slope, &channel) in slope.iter_mut().zip(&point.channels) {
                *slope = if (channel > 0.0) & (channel < CEILING) { *slope } else { 0.0 };
            }
            for id in point.ids {
                add_scaled(&mut self.gradients[usize::from(id)], &slope, 1.0);
            }
        }
        value
    }

    /// Works out the channels of `cells`, and returns their share of the pooled channels.
    #[inline(always)]
    fn add_points<I: Kernel>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        cells: Set,
    ) -> Channels {
        let mut pooled = [0.0; CHANNELS];
        for cell in cells {
            let (ids, mut channels) = (board.ids(cell), [0.0; CHANNELS]);
            for id in ids {
                let id = usize::from(id);
                if !std::mem::replace(&mut self.is_met[id], true) {
                    let Patterns { parts, rule, .. } = board.patterns;
                    self.rows[id] = weights::channels(parameters, &parts[id], *rule);
                }
                add_scaled(&mut channels, &self.rows[id], 1.0);
            }
            for channel in &mut channels {
                *channel = channel.clamp(0.0, CEILING);
            }
            add_scaled(&mut pooled, &channels, POOLING);
            self.points.push(Activation { cell, ids, channels, score: 0.0 });
        }
        pooled
    }

    /// The softmax over the first `count` points. Returns the slope of the loss along `policy`.
    #[inline(always)]
    fn add_policy<I: Kernel>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        policy: &Channels,
        count: usize,
        best: Cell,
    ) -> Channels {
        let (points, context) = (&mut self.points[..count], move_context(board));
        let (mut top, mut total) = (f32::MIN, 0.0);
        for point in &mut *points {
            let terms = move_features(board, context, point.cell)
                .map(|term| MOVE_TERMS.of(parameters)[term][0]);
            point.score = dot(&point.channels, policy) + terms.iter().sum::<f32>();
            top = top.max(point.score);
        }
        for point in &mut *points {
            point.score = (point.score - top).max(-30.0).exp();
            total += point.score;
        }
        let mut policy_gradient = [0.0; CHANNELS];
        for point in points {
            if point.cell == best {
                self.losses.choices += 1.0;
                self.losses.choice_loss -= f64::from((point.score / total).ln());
                self.losses.choices_right += f64::from(point.score == 1.0);
            }
            point.score = (point.score / total - f32::from(point.cell == best)) * MOVE_WEIGHT;
            add_scaled(&mut policy_gradient, &point.channels, point.score);
            for term in move_features(board, context, point.cell) {
                MOVE_TERMS.of_mut(&mut self.gradient)[term][0] += point.score;
            }
        }
        policy_gradient
    }

    /// Takes a slope back through a dense layer, and its bias if it has one.
    #[inline(always)]
    fn back<const M: usize, const N: usize>(
        &mut self,
        parameters: &[f32],
        layer: Block<N>,
        inputs: &[f32; M],
        slope: &[f32; N],
    ) -> [f32; M] {
        for (index, row) in layer.of_mut(&mut self.gradient).iter_mut().enumerate() {
            add_scaled(row, slope, inputs.get(index).copied().unwrap_or(1.0));
        }
        let mut back = [0.0; M];
        for (back, row) in back.iter_mut().zip(layer.of(parameters)) {
            *back = dot(row, slope);
        }
        back
    }

    /// Hands each pattern's slope on to its embeddings, which completes the gradient.
    pub fn finish(&mut self, rule: Rule) {
        let embeddings = EMBEDDINGS.of_mut(&mut self.gradient);
        for (id, pattern) in Patterns::of(rule).parts.iter().enumerate() {
            if std::mem::take(&mut self.is_met[id]) {
                let slope = std::mem::replace(&mut self.gradients[id], [0.0; CHANNELS]);
                for (view, colour) in slope.as_chunks().0.iter().zip(Colour::BOTH) {
                    for feature in features(pattern, rule, colour).into_iter().flatten() {
                        add_scaled(&mut embeddings[feature], view, 1.0);
                    }
                }
            }
        }
    }
}

/// The slope before a rectifier, from the slope after it.
#[inline(always)]
fn gated<const N: usize>(mut slope: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    for (slope, &output) in slope.iter_mut().zip(outputs) {
        *slope = if output > 0.0 { *slope } else { 0.0 };
    }
    slope
}
