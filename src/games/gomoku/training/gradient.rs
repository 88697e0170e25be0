//! The network in floating point, run forwards and backwards over training positions.

use crate::games::gomoku::board::{Board, PatternIds};
use crate::games::gomoku::cell::{Cell, Set};
use crate::games::gomoku::evaluation::head::{self, add_scaled, dot};
use crate::games::gomoku::evaluation::layout::*;
use crate::games::gomoku::evaluation::{move_context, move_features, turned, weights};
use crate::games::gomoku::kernels::Kernels;
use crate::games::gomoku::patterns::{PATTERNS, Patterns};
use crate::games::gomoku::rule::Rule;
use crate::types::Colour;

type Channels = [f32; CHANNELS];

/// How much the move scores count beside the value, in the layers that they share.
pub const MOVE_WEIGHT: f32 = 0.25;

/// What the network should say of a position.
pub struct Lesson {
    /// The share of the game's point that the side to move can expect.
    pub worth: Option<f32>,
    /// The best move, and the moves that it was chosen from.
    pub choice: Option<(Cell, Set)>,
}

/// Sums of errors: cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub values: f64,
    pub value_loss: f64,
    pub choices: f64,
    pub choice_loss: f64,
    pub choices_right: f64,
}

/// An empty point in the position at hand.
struct Spot {
    cell: Cell,
    ids: PatternIds,
    /// Clipped.
    channels: Channels,
    /// The move's score, then the slope of the loss along it.
    score: f32,
}

/// Sums the gradient over positions of one rule, while the parameters stand still.
pub struct Learner {
    pub gradient: Vec<f32>,
    pub errors: Errors,
    /// By pattern, for those met so far: its channels, and the slope of the loss along them.
    rows: Vec<Channels>,
    slopes: Vec<Channels>,
    is_met: Vec<bool>,
    spots: Vec<Spot>,
}

impl Learner {
    pub fn new() -> Self {
        Self {
            gradient: vec![0.0; PARAMETERS],
            errors: Errors::default(),
            rows: vec![[0.0; CHANNELS]; PATTERNS],
            slopes: vec![[0.0; CHANNELS]; PATTERNS],
            is_met: vec![false; PATTERNS],
            spots: Vec::new(),
        }
    }

    /// Learns from one position, and returns the network's value for it.
    #[inline(always)]
    pub fn study<I: Kernels>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        lesson: &Lesson,
    ) -> f32 {
        let side = board.side();
        let role = role(board.patterns.rule, side);
        let threats = threat_pair(board.best(side), board.best(!side));
        let moves = lesson.choice.map_or(Set::EMPTY, |(_, moves)| moves);
        self.spots.clear();
        let mut pool = self.add_spots(parameters, board, moves);
        let move_count = self.spots.len();
        add_scaled(&mut pool, &self.add_spots(parameters, board, board.empty() - moves), 1.0);
        let pool = turned(&pool, side.index());
        let hidden = head::hidden(board.isa, parameters, &pool, role, threats);
        let narrow = head::narrow(board.isa, parameters, &hidden);
        let value = head::value(parameters, &narrow);
        let taste = turned(&head::taste(board.isa, parameters, &hidden), side.index());

        let mut hidden_slope = [0.0; HIDDEN];
        if let Some(worth) = lesson.worth {
            let guess = (1.0 / (1.0 + (-value).exp())).clamp(1e-6, 1.0 - 1e-6);
            self.errors.values += 1.0;
            self.errors.value_loss -=
                f64::from(worth * guess.ln() + (1.0 - worth) * (1.0 - guess).ln());
            let slope = self.back(parameters, NARROW_TO_VALUE, &narrow, &[guess - worth]);
            hidden_slope = self.back(parameters, HIDDEN_TO_NARROW, &hidden, &gated(slope, &narrow));
        }
        if let Some((best, _)) = lesson.choice {
            let slope = self.study_moves(parameters, board, &taste, move_count, best);
            let slope =
                self.back(parameters, HIDDEN_TO_TASTE, &hidden, &turned(&slope, side.index()));
            add_scaled(&mut hidden_slope, &slope, 1.0);
        }
        let hidden_slope = gated(hidden_slope, &hidden);
        add_scaled(&mut HIDDEN_BY_ROLE.of_mut(&mut self.gradient)[role], &hidden_slope, 1.0);
        add_scaled(&mut HIDDEN_BY_THREATS.of_mut(&mut self.gradient)[threats], &hidden_slope, 1.0);
        let pool_slope = self.back(parameters, POOL_TO_HIDDEN, &pool, &hidden_slope);

        let mut shared = [0.0; CHANNELS];
        add_scaled(&mut shared, &turned(&pool_slope, side.index()), POOLING);
        for spot in &self.spots {
            let mut slope = shared;
            add_scaled(&mut slope, &taste, spot.score);
            for (slope, &channel) in slope.iter_mut().zip(&spot.channels) {
                *slope = if (channel > 0.0) & (channel < CEILING) { *slope } else { 0.0 };
            }
            for id in spot.ids {
                add_scaled(&mut self.slopes[usize::from(id)], &slope, 1.0);
            }
        }
        value
    }

    /// Works out the channels of `cells`, and returns their share of the pool.
    #[inline(always)]
    fn add_spots<I: Kernels>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        cells: Set,
    ) -> Channels {
        let mut pool = [0.0; CHANNELS];
        for cell in cells {
            let (ids, mut channels) = (board.ids(cell), [0.0; CHANNELS]);
            for id in ids {
                let id = usize::from(id);
                if !std::mem::replace(&mut self.is_met[id], true) {
                    let Patterns { anatomy, rule, .. } = board.patterns;
                    self.rows[id] = weights::channels(parameters, &anatomy[id], *rule);
                }
                add_scaled(&mut channels, &self.rows[id], 1.0);
            }
            for channel in &mut channels {
                *channel = channel.clamp(0.0, CEILING);
            }
            add_scaled(&mut pool, &channels, POOLING);
            self.spots.push(Spot { cell, ids, channels, score: 0.0 });
        }
        pool
    }

    /// The softmax over the first `count` spots. Returns the slope of the loss along `taste`.
    #[inline(always)]
    fn study_moves<I: Kernels>(
        &mut self,
        parameters: &[f32],
        board: &Board<I>,
        taste: &Channels,
        count: usize,
        best: Cell,
    ) -> Channels {
        let (spots, context) = (&mut self.spots[..count], move_context(board));
        let (mut top, mut total) = (f32::MIN, 0.0);
        for spot in &mut *spots {
            let terms = move_features(board, context, spot.cell)
                .map(|term| MOVE_TERMS.of(parameters)[term][0]);
            spot.score = dot(&spot.channels, taste) + terms.iter().sum::<f32>();
            top = top.max(spot.score);
        }
        for spot in &mut *spots {
            spot.score = (spot.score - top).max(-30.0).exp();
            total += spot.score;
        }
        let mut taste_slope = [0.0; CHANNELS];
        for spot in spots {
            if spot.cell == best {
                self.errors.choices += 1.0;
                self.errors.choice_loss -= f64::from((spot.score / total).ln());
                self.errors.choices_right += f64::from(spot.score == 1.0);
            }
            spot.score = (spot.score / total - f32::from(spot.cell == best)) * MOVE_WEIGHT;
            add_scaled(&mut taste_slope, &spot.channels, spot.score);
            for term in move_features(board, context, spot.cell) {
                MOVE_TERMS.of_mut(&mut self.gradient)[term][0] += spot.score;
            }
        }
        taste_slope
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
        for (id, pattern) in Patterns::of(rule).anatomy.iter().enumerate() {
            if std::mem::take(&mut self.is_met[id]) {
                let slope = std::mem::replace(&mut self.slopes[id], [0.0; CHANNELS]);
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
