//! The whole network in floating point, run forwards and backwards over training positions.

use super::centring::PoolMeans;
use super::loss::Losses;
use super::pattern_rows::Rows;
use super::point_layers::Points;
use super::pooling::Groups;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::network::{Network, Pools};
use crate::games::gomoku::rule_table::Rule;
use crate::nn::Parameters;
use crate::nn::vector::{add_scaled, sum};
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
    /// Taken off the pools in the gradient of their layers, as [`super::centring`] explains.
    pub centres: Pools,
    /// Of this batch.
    pub means: PoolMeans,
    rows: Rows,
    points: Points,
}

impl Backprop {
    pub fn new() -> Self {
        Self {
            gradient: Network::default(),
            losses: Losses::default(),
            centres: [[0.0; _]; _],
            means: PoolMeans::ZERO,
            rows: Rows::new(),
            points: Points::default(),
        }
    }

    /// Starts a batch, from a gradient of zero.
    pub fn start(&mut self, network: &Network, rule: Rule) {
        self.gradient.tensors_mut().into_iter().for_each(|tensor| tensor.fill(0.0));
        self.means = PoolMeans::ZERO;
        self.rows.start(network, rule);
    }

    /// Completes the gradient.
    #[inline(always)]
    pub fn finish(&mut self, network: &Network) {
        self.rows.finish(network, &mut self.gradient);
    }

    /// Adds one position's gradient, and returns the network's value for it.
    #[inline(always)]
    pub fn add<I: Isa>(&mut self, network: &Network, board: &Board<I>, target: &Target) -> f32 {
        let Self { gradient, losses, centres, means, rows, points } = self;
        let side = board.side().index();
        let moves = target.choice.map_or(Set::EMPTY, |(_, moves)| moves);
        let mut groups = Groups::ZERO;
        points.channels(network, rows, board, moves, &mut groups);
        let pools = groups.pools(side);
        let hidden = network.hidden(board, &pools);
        let value = network.value(&hidden);
        let policy = network.policy(board, &hidden);

        let mut to_hidden = [0.0; _];
        let mut to_groups = Groups::ZERO;
        if let Some(win_rate) = target.win_rate {
            to_hidden = network.value_backward(gradient, &hidden, losses.value(value, win_rate));
        }
        if let Some(searched) = target.searched {
            let to_swing = losses.swing(network.swing(&hidden), searched - value);
            to_hidden = sum(&to_hidden, &network.swing_backward(gradient, &hidden, to_swing));
        }
        if let Some((best, _)) = target.choice {
            losses.choice(points.logits(network, rows, board, &groups, &policy), best);
            let to_policy =
                points.logits_backward(gradient, rows, &groups, &policy, &mut to_groups);
            to_hidden =
                sum(&to_hidden, &network.policy_backward(gradient, board, &hidden, &to_policy));
        }
        means.add(&pools);
        let mut centred = pools;
        for (pool, centre) in centred.iter_mut().zip(centres) {
            add_scaled(pool, centre, -1.0);
        }
        let to_pools = network.hidden_backward(gradient, board, &centred, &hidden, &to_hidden);
        groups.pools_backward(side, pools, to_pools, &mut to_groups);
        points.channels_backward(rows, &groups, &policy, &to_groups);
        value
    }
}
