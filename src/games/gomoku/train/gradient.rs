//! The whole network in floating point, run forwards and backwards over training positions.

use super::loss::Losses;
use super::pattern_rows::Rows;
use super::point_layers::Points;
use super::pooling::{Pooled, Regions};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::network::Network;
use crate::games::gomoku::rule_table::Rule;
use crate::nn::Parameters;
use crate::nn::vector::sum;
use crate::simd::Isa;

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

/// Sums the gradient over positions of one rule, while the network does not change.
pub struct Backprop {
    pub gradient: Network,
    pub losses: Losses,
    rows: Rows,
    points: Points,
}

impl Backprop {
    pub fn new() -> Self {
        Self {
            gradient: Network::default(),
            losses: Losses::default(),
            rows: Rows::new(),
            points: Points::default(),
        }
    }

    /// Starts a batch, from a gradient of zero.
    pub fn start(&mut self, rule: Rule) {
        self.gradient.tensors_mut().into_iter().for_each(|tensor| tensor.fill(0.0));
        self.rows.start(rule);
    }

    /// Completes the gradient.
    #[inline(always)]
    pub fn finish(&mut self) {
        self.rows.finish(&mut self.gradient);
    }

    /// Adds one position's gradient, and returns the network's value for it.
    #[inline(always)]
    pub fn add<I: Isa>(&mut self, network: &Network, board: &Board<I>, target: &Target) -> f32 {
        let Self { gradient, losses, rows, points } = self;
        let side = board.side().index();
        let moves = target.choice.map_or(Set::EMPTY, |(_, moves)| moves);
        let regions = points.channels(network, rows, board, moves);
        let pooled = Pooled::forward(&regions, side);
        let regional = network.from_squares.forward(&pooled.squares, [0.0; _]);
        let regional = network.from_peaks.forward(&pooled.peaks, regional);
        let hidden = network.hidden(board, &pooled.sums, &regional);
        let value = network.value(&hidden);
        let policy = network.policy(board, &hidden);

        let mut to_hidden = [0.0; _];
        let mut to_regions: Regions = [[0.0; _]; _];
        if let Some(win_rate) = target.win_rate {
            to_hidden = network.value_backward(gradient, &hidden, losses.value(value, win_rate));
        }
        if let Some(searched) = target.searched {
            let to_swing = losses.swing(network.swing(&hidden), searched - value);
            to_hidden = sum(&to_hidden, &network.swing_backward(gradient, &hidden, to_swing));
        }
        if let Some((best, _)) = target.choice {
            losses.choice(points.logits(network, board, &regions, &policy), best);
            let to_policy;
            (to_policy, to_regions) = points.logits_backward(gradient, board, &regions, &policy);
            to_hidden =
                sum(&to_hidden, &network.policy_backward(gradient, board, &hidden, &to_policy));
        }
        let (to_sums, to_regional) =
            network.hidden_backward(gradient, board, &pooled.sums, &hidden, &to_hidden);
        let to_pooled = Pooled {
            sums: to_sums,
            squares: network.from_squares.backward(
                &mut gradient.from_squares,
                &pooled.squares,
                &to_regional,
            ),
            peaks: network.from_peaks.backward(
                &mut gradient.from_peaks,
                &pooled.peaks,
                &to_regional,
            ),
        };
        pooled.backward(&regions, side, &to_pooled, &mut to_regions);
        points.channels_backward(rows, &regions, &policy, &to_regions);
        value
    }
}
