//! The network's parameters, and its layers in floating point, as the fit runs them.
//!
//! Each layer's backward step follows its forward one. It adds to `gradient`, and `to_x` is the
//! gradient of the loss along x. Every sum has a fixed order, so each instruction set gives the
//! same bits.

use super::draws::DrawNetwork;
use super::features::{
    CHANNELS, EMBEDDINGS, EXACT_EMBEDDINGS, MOVE_TERMS, ROLES, THREAT_PAIRS, VIEW, role,
    threat_pair, turned,
};
use crate::games::gomoku::board::Board;
use crate::nn::vector::{add_scaled, gated, scaled, sum};
use crate::nn::{Dense, Linear, Neuron, Tensor, network};
use crate::simd::Isa;

/// A multiple of 32.
pub const HIDDEN: usize = 64;
pub const NARROW: usize = 32;
/// A point's channels are clipped to between zero and this.
pub const CEILING: f32 = 3.0;
/// Brings the sums over all points to about one.
pub const SUM_SCALE: f32 = 1.0 / 16.0;
/// The same for the squares and peaks of regions and lines, and for their part in the policy.
pub const SQUARE_SCALE: f32 = 1.0 / 64.0;
pub const PEAK_SCALE: f32 = 1.0 / 8.0;
pub const GROUP_POLICY_SCALE: f32 = 1.0 / 4.0;

pub type Channels = [f32; CHANNELS];
pub type Hidden = [f32; HIDDEN];

/// The inputs of the hidden layer, for each channel: its sum over the board, the sum of its squares
/// and its greatest value over the regions, and those two over the lines.
pub type Pools = [Channels; POOLS];
pub const POOLS: usize = 5;

network! {
    /// A weights file holds the tensors in this order. A new layout adds tensors at the end, or
    /// rows and columns to those that it has, and is the layout before it when they are zero.
    pub struct Network {
        /// Indexed by a row's features.
        pub embeddings: Tensor<EMBEDDINGS, VIEW>,
        /// From each channel's sum over the board.
        pub from_sums: Linear<CHANNELS, HIDDEN>,
        pub bias_by_role: Tensor<ROLES, HIDDEN>,
        /// By the strongest threat of each side.
        pub bias_by_threats: Tensor<THREAT_PAIRS, HIDDEN>,
        pub narrow: Dense<HIDDEN, NARROW>,
        pub value: Neuron<NARROW>,
        pub policy: Dense<HIDDEN, CHANNELS>,
        pub move_terms: Tensor<MOVE_TERMS, 1>,

        /// From the sum over the regions of each channel's square.
        pub from_squares: Linear<CHANNELS, HIDDEN>,
        /// From each channel's greatest value in any region.
        pub from_peaks: Linear<CHANNELS, HIDDEN>,
        pub region_policy: Dense<HIDDEN, CHANNELS>,

        /// What each embedding gains on a diagonal, and loses on a row or a column. Stones lie
        /// further apart on a diagonal, so other lines meet it in other ways.
        pub diagonal_offsets: Tensor<EMBEDDINGS, VIEW>,
        pub fall: Neuron<HIDDEN>,
        pub rise: Neuron<HIDDEN>,

        /// It shares nothing with the layers above, and is fitted on its own.
        pub draws: DrawNetwork,

        pub from_line_squares: Linear<CHANNELS, HIDDEN>,
        pub from_line_peaks: Linear<CHANNELS, HIDDEN>,
        pub line_policy: Dense<HIDDEN, CHANNELS>,

        /// Indexed by a pattern's features.
        pub gates: Tensor<EMBEDDINGS, VIEW>,
        pub gate_bias: Tensor<1, VIEW>,
    }
}

/// How many of a tensor's first parameters belong to the embeddings of exact patterns.
pub fn exact_parameters(tensor: &[f32]) -> usize {
    if tensor.len() == EMBEDDINGS * VIEW { EXACT_EMBEDDINGS * VIEW } else { 0 }
}

/// How far a search is expected to fall below the value, and to rise above it. Each is the
/// logarithm of a ratio to the usual amount, so zero for weights that have not learnt it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    pub fall: f32,
    pub rise: f32,
}

/// The weights of a move's channels in one position, Black's view first.
pub struct Policy {
    pub plain: Channels,
    /// What each weight gains for each unit of its channel in the move's two regions.
    pub by_region: Channels,
    /// The weights of the products of each of the move's patterns with the line that it lies on.
    pub by_line: Channels,
}

impl Network {
    /// From each of the [`Pools`] to the hidden layer.
    #[inline(always)]
    pub fn pool_layers(&self) -> [&Linear<CHANNELS, HIDDEN>; POOLS] {
        let Self {
            from_sums, from_squares, from_peaks, from_line_squares, from_line_peaks, ..
        } = self;
        [from_sums, from_squares, from_peaks, from_line_squares, from_line_peaks]
    }

    #[inline(always)]
    pub fn pool_layers_mut(&mut self) -> [&mut Linear<CHANNELS, HIDDEN>; POOLS] {
        let Self {
            from_sums, from_squares, from_peaks, from_line_squares, from_line_peaks, ..
        } = self;
        [from_sums, from_squares, from_peaks, from_line_squares, from_line_peaks]
    }

    /// The layer that every output starts from. `pools` have the view of the side to move first.
    #[inline(always)]
    pub fn hidden<I: Isa>(&self, board: &Board<I>, pools: &Pools) -> Hidden {
        let (role, threats) = bias_rows(board);
        let mut hidden = sum(&self.bias_by_role[role], &self.bias_by_threats[threats]);
        for (layer, pool) in self.pool_layers().into_iter().zip(pools) {
            hidden = layer.forward(pool, hidden);
        }
        gated(&hidden, &hidden)
    }

    #[inline(always)]
    pub fn hidden_backward<I: Isa>(
        &self,
        gradient: &mut Self,
        board: &Board<I>,
        pools: &Pools,
        hidden: &Hidden,
        to_hidden: &Hidden,
    ) -> Pools {
        let (role, threats) = bias_rows(board);
        let to_bias = gated(to_hidden, hidden);
        add_scaled(&mut gradient.bias_by_role[role], &to_bias, 1.0);
        add_scaled(&mut gradient.bias_by_threats[threats], &to_bias, 1.0);
        let mut to_pools = [[0.0; _]; _];
        let layers = self.pool_layers().into_iter().zip(gradient.pool_layers_mut());
        for (index, (layer, gradient)) in layers.enumerate() {
            to_pools[index] = layer.backward(gradient, &pools[index], &to_bias);
        }
        to_pools
    }

    /// The logarithm of the odds that the side to move wins.
    #[inline(always)]
    pub fn value(&self, hidden: &Hidden) -> f32 {
        let narrow = self.narrow.forward(hidden);
        self.value.forward(&gated(&narrow, &narrow))
    }

    #[inline(always)]
    pub fn value_backward(&self, gradient: &mut Self, hidden: &Hidden, to_value: f32) -> Hidden {
        let narrow = self.narrow.forward(hidden);
        let to_narrow =
            self.value.backward(&mut gradient.value, &gated(&narrow, &narrow), to_value);
        self.narrow.backward(&mut gradient.narrow, hidden, &gated(&to_narrow, &narrow))
    }

    #[inline(always)]
    pub fn swing(&self, hidden: &Hidden) -> Swing {
        Swing { fall: self.fall.forward(hidden), rise: self.rise.forward(hidden) }
    }

    #[inline(always)]
    pub fn swing_backward(&self, gradient: &mut Self, hidden: &Hidden, to_swing: Swing) -> Hidden {
        sum(
            &self.fall.backward(&mut gradient.fall, hidden, to_swing.fall),
            &self.rise.backward(&mut gradient.rise, hidden, to_swing.rise),
        )
    }

    #[inline(always)]
    pub fn policy<I: Isa>(&self, board: &Board<I>, hidden: &Hidden) -> Policy {
        let side = board.side().index();
        let by_region = scaled(&self.region_policy.forward(hidden), GROUP_POLICY_SCALE);
        let by_line = scaled(&self.line_policy.forward(hidden), GROUP_POLICY_SCALE);
        Policy {
            plain: turned(&self.policy.forward(hidden), side),
            by_region: turned(&by_region, side),
            by_line: turned(&by_line, side),
        }
    }

    #[inline(always)]
    pub fn policy_backward<I: Isa>(
        &self,
        gradient: &mut Self,
        board: &Board<I>,
        hidden: &Hidden,
        to_policy: &Policy,
    ) -> Hidden {
        let side = board.side().index();
        let to_by_region = scaled(&turned(&to_policy.by_region, side), GROUP_POLICY_SCALE);
        let to_by_line = scaled(&turned(&to_policy.by_line, side), GROUP_POLICY_SCALE);
        let by_groups = sum(
            &self.region_policy.backward(&mut gradient.region_policy, hidden, &to_by_region),
            &self.line_policy.backward(&mut gradient.line_policy, hidden, &to_by_line),
        );
        let to_plain = turned(&to_policy.plain, side);
        sum(&self.policy.backward(&mut gradient.policy, hidden, &to_plain), &by_groups)
    }
}

/// The rows of the biases by role and by threats.
#[inline(always)]
pub fn bias_rows<I: Isa>(board: &Board<I>) -> (usize, usize) {
    let side = board.side();
    (role(board.patterns.rule, side), threat_pair(board.best(side), board.best(!side)))
}
