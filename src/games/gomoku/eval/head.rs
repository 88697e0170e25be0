//! The dense layers in whole numbers, from the accumulator to the value and the policy.

use std::array::from_fn;

use bytemuck::must_cast;

use super::accumulator::{Accumulator, CHANNEL_UNIT, squares_and_peaks};
use super::features::{BANKS, CHANNELS, ROLES, THREAT_PAIRS, first_terms, turned};
use super::network::{
    GROUP_POLICY_SCALE, HIDDEN, NARROW, Network, PEAK_SCALE, POOLS, SQUARE_SCALE, SUM_SCALE, Swing,
    bias_rows,
};
use crate::games::gomoku::board::Board;
use crate::nn::{Dense, LANES, Linear, Matrix, Neuron, SUMS};
use crate::simd::Isa;
use crate::types::{Colour, Score};

/// The move score that doubles a move's odds of being best.
pub const SCORE_PER_BIT: i32 = 64;
pub const SCORE_PER_LOGIT: f32 = SCORE_PER_BIT as f32 / std::f32::consts::LN_2;
/// A product of channels and policy weights has this many bits below a move score.
pub const POLICY_SHIFT: u32 = 10;
/// A policy weight of one.
const POLICY_UNIT: f32 = SCORE_PER_LOGIT * (1 << POLICY_SHIFT) as f32 / CHANNEL_UNIT;
/// The same for a weight by region or by line. Its rounded product with that group drops 15 bits,
/// and only a quarter of it is sure to fit.
const GROUP_POLICY_UNIT: f32 = POLICY_UNIT * 8192.0 / CHANNEL_UNIT * GROUP_POLICY_SCALE;

/// An activation of one. They saturate at 64.
const ACTIVATION_UNIT: f32 = 512.0;
/// The bits that a layer's sums have below its outputs.
const SHIFT: u32 = 11;
const GROUP_POLICY_SHIFT: u32 = 8;
/// A neuron's sum of one.
const NEURON_UNIT: f32 = ACTIVATION_UNIT * (1 << SHIFT) as f32;
/// Dropped from the sums over the board, so that they fit 16 bits.
const BOARD_SHIFT: u32 = 3;

/// The hidden layer's outputs.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Activations(pub [[i16; LANES]; HIDDEN / LANES]);

/// The move terms of each kind, in tables that are a power of two long.
#[repr(align(64))]
pub struct MoveTerms {
    /// By role.
    pub by_threats: [[i16; 256]; ROLES],
    pub by_offset: [[i16; 512]; 2],
}

type Pooling = Matrix<{ CHANNELS / SUMS }, { HIDDEN / SUMS }>;

/// Channels come and go with Black's view first. Both sides use one copy, which spares the cache.
pub struct Head {
    pub move_terms: MoveTerms,
    from_pools: [Pooling; POOLS],
    bias_by_role: [[i32; HIDDEN]; ROLES],
    bias_by_threats: Vec<[i32; HIDDEN]>,
    narrow: Layer<{ NARROW / SUMS }>,
    value: Output<{ NARROW.div_ceil(LANES) }>,
    fall: Output<{ HIDDEN / LANES }>,
    rise: Output<{ HIDDEN / LANES }>,
    policy: Layer<{ CHANNELS / SUMS }>,
    /// By region, and by line.
    group_policies: [Layer<{ CHANNELS / SUMS }>; 2],
}

impl Head {
    pub fn new(network: &Network) -> Self {
        let pooling = |layer: &Linear<CHANNELS, HIDDEN>, input_unit: f32| {
            let factor = NEURON_UNIT / input_unit;
            Matrix::new(|input, unit| (layer.weights[input][unit] * factor).round() as i16)
        };
        // A rounded product drops 15 bits.
        let square_unit = CHANNEL_UNIT * CHANNEL_UNIT / 32768.0 / SQUARE_SCALE;
        let sum_unit = CHANNEL_UNIT / (1 << BOARD_SHIFT) as f32 / SUM_SCALE;
        let peak_unit = CHANNEL_UNIT / PEAK_SCALE;
        let units = [sum_unit, square_unit, peak_unit, square_unit, peak_unit];
        let term = |index| {
            let term = network.move_terms.get(index);
            term.map_or(0, |[term]: &[f32; 1]| (term * SCORE_PER_LOGIT) as i16)
        };
        let [_, by_offset @ ..] = first_terms(0);
        let by_role = |bias| rounding_bias(bias, ACTIVATION_UNIT, SHIFT);
        let by_threats = |row: &[f32; HIDDEN]| row.map(|bias| (bias * NEURON_UNIT).round() as i32);
        Self {
            move_terms: MoveTerms {
                by_threats: from_fn(|role| from_fn(|index| term(first_terms(role)[0] + index))),
                by_offset: by_offset.map(|first| from_fn(|index| term(first + index))),
            },
            from_pools: from_fn(|pool| pooling(network.pool_layers()[pool], units[pool])),
            bias_by_role: network.bias_by_role.map(|row| row.map(by_role)),
            bias_by_threats: network.bias_by_threats.iter().map(by_threats).collect(),
            narrow: Layer::new(&network.narrow, ACTIVATION_UNIT, SHIFT),
            value: Output::new(&network.value),
            fall: Output::new(&network.fall),
            rise: Output::new(&network.rise),
            policy: Layer::new(&network.policy, POLICY_UNIT, SHIFT),
            group_policies: [&network.region_policy, &network.line_policy]
                .map(|layer| Layer::new(layer, GROUP_POLICY_UNIT, GROUP_POLICY_SHIFT)),
        }
    }

    /// The layer that every output starts from.
    #[inline(always)]
    pub fn hidden<I: Isa>(&self, board: &Board<I>, accumulator: &Accumulator) -> Activations {
        let isa = board.isa;
        let half = isa.splat_wide(1 << (BOARD_SHIFT - 1));
        let mut totals = [half; BANKS];
        for (total, &sums) in totals.iter_mut().zip(&accumulator.sums) {
            let [low, high]: [I::Vector; 2] = must_cast(sums);
            *total = isa.narrow([isa.add_wide(low, half), isa.add_wide(high, half)], BOARD_SHIFT);
        }
        let [squares, peaks] = squares_and_peaks(isa, accumulator.regions());
        let [line_squares, line_peaks] = squares_and_peaks(isa, &accumulator.lines);
        let (role, threats) = bias_rows(board);
        let mut sums: [I::Vector; HIDDEN / SUMS] = must_cast(self.bias_by_role[role]);
        for (sum, bias) in
            sums.iter_mut().zip(self.bias_by_threats[..THREAT_PAIRS][threats].as_chunks::<SUMS>().0)
        {
            *sum = isa.add_wide(*sum, isa.load(bias));
        }
        let is_swapped = board.side() == Colour::White;
        let pools = [totals, squares, peaks, line_squares, line_peaks];
        for (matrix, pool) in self.from_pools.iter().zip(&pools) {
            // Each product starts from zero, so that it need not wait for the one before.
            let product = matrix.add_product(isa, [isa.splat(0); _], pool, is_swapped);
            for (sum, part) in sums.iter_mut().zip(product) {
                *sum = isa.add_wide(*sum, part);
            }
        }
        Activations(must_cast(rectified::<I, { HIDDEN / LANES }>(isa, narrowed(isa, &sums, SHIFT))))
    }

    /// Points for the side to move.
    #[inline(always)]
    pub fn value<I: Isa>(&self, isa: I, hidden: &Activations) -> i32 {
        let narrow = rectified(isa, narrowed(isa, &self.narrow.forward(isa, hidden), SHIFT));
        (self.value.forward(isa, narrow) * Score::POINTS_PER_LOGIT as f32) as i32
    }

    #[inline(always)]
    pub fn swing<I: Isa>(&self, isa: I, hidden: &Activations) -> Swing {
        let hidden = must_cast(hidden.0);
        Swing { fall: self.fall.forward(isa, hidden), rise: self.rise.forward(isa, hidden) }
    }

    /// The weights of a move's channels, what they gain from its regions, and the weights by line.
    #[inline(always)]
    pub fn policy<I: Isa>(
        &self,
        board: &Board<I>,
        hidden: &Activations,
    ) -> [[I::Vector; BANKS]; 3] {
        let (isa, side) = (board.isa, board.side().index());
        let mut policy = [narrowed(isa, &self.policy.forward(isa, hidden), SHIFT); 3];
        for (weights, layer) in policy[1..].iter_mut().zip(&self.group_policies) {
            *weights = narrowed(isa, &layer.forward(isa, hidden), GROUP_POLICY_SHIFT);
            for weights in weights {
                *weights = isa.max(*weights, isa.splat(-i16::MAX));
            }
        }
        for weights in &mut policy {
            *weights = must_cast(turned::<i16>(&must_cast(*weights), side));
        }
        policy
    }
}

/// A layer's sums as 16-bit lanes, less their low `shift` bits.
#[inline(always)]
fn narrowed<I: Isa, const N: usize>(isa: I, sums: &[I::Vector], shift: u32) -> [I::Vector; N] {
    let mut vectors = [isa.splat(0); N];
    for (vector, pair) in vectors.iter_mut().zip(sums.chunks(2)) {
        *vector = isa.narrow([pair[0], pair.get(1).copied().unwrap_or(isa.splat(0))], shift);
    }
    vectors
}

#[inline(always)]
fn rectified<I: Isa, const N: usize>(isa: I, mut vectors: [I::Vector; N]) -> [I::Vector; N] {
    for vector in &mut vectors {
        *vector = isa.max(*vector, isa.splat(0));
    }
    vectors
}

/// A bias for sums that have `shift` bits below `unit`, with the half that makes the shift round.
fn rounding_bias(bias: f32, unit: f32, shift: u32) -> i32 {
    ((bias * unit + 0.5) * (1 << shift) as f32).round() as i32
}

/// From the hidden layer to `BLOCKS` vectors of sums.
struct Layer<const BLOCKS: usize> {
    matrix: Matrix<{ HIDDEN / SUMS }, BLOCKS>,
    bias: [[i32; SUMS]; BLOCKS],
}

impl<const BLOCKS: usize> Layer<BLOCKS> {
    /// An output of one is `unit`, once `shift` bits are dropped.
    fn new<const N: usize>(dense: &Dense<HIDDEN, N>, unit: f32, shift: u32) -> Self {
        let factor = unit * (1 << shift) as f32 / ACTIVATION_UNIT;
        let weight = |input: usize, output: usize| dense.linear.weights[input][output] * factor;
        let bias = |output: usize| rounding_bias(dense.bias[0][output], unit, shift);
        Self {
            matrix: Matrix::new(|input, output| weight(input, output).round() as i16),
            bias: from_fn(|block| from_fn(|at| bias(block * SUMS + at))),
        }
    }

    #[inline(always)]
    fn forward<I: Isa>(&self, isa: I, hidden: &Activations) -> [I::Vector; BLOCKS] {
        let hidden: [I::Vector; HIDDEN / LANES] = must_cast(hidden.0);
        self.matrix.add_product(isa, must_cast(self.bias), &hidden, false)
    }
}

/// From `N` vectors of activations to one number.
#[repr(align(64))]
struct Output<const N: usize> {
    weights: [[i16; LANES]; N],
    bias: f32,
}

impl<const N: usize> Output<N> {
    fn new<const M: usize>(neuron: &Neuron<M>) -> Self {
        let whole = |weight: &f32| (weight * NEURON_UNIT / ACTIVATION_UNIT).round() as i16;
        let weight = |input: usize| neuron.weights[0].get(input).map_or(0, whole);
        let weights = from_fn(|vector| from_fn(|lane| weight(vector * LANES + lane)));
        Self { weights, bias: neuron.bias[0][0] }
    }

    #[inline(always)]
    fn forward<I: Isa>(&self, isa: I, activations: [I::Vector; N]) -> f32 {
        let mut sums = isa.splat(0);
        for (activations, weights) in activations.into_iter().zip(&self.weights) {
            sums = isa.add_products(sums, activations, isa.load(weights));
        }
        isa.total(sums) as f32 / NEURON_UNIT + self.bias
    }
}
