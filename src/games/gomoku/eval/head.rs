//! The dense layers in whole numbers, from the accumulator to the value and the policy.

use std::array::from_fn;

use bytemuck::must_cast;

use super::accumulator::{Accumulator, CHANNEL_UNIT, Row};
use super::features::{CHANNELS, THREAT_PAIRS, VIEW, first_terms, role, threat_pair};
use super::network::{
    HIDDEN, NARROW, Network, PEAK_SCALE, REGION_POLICY_SCALE, SQUARE_SCALE, SUM_SCALE, Swing,
};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::rule_table::Rule;
use crate::nn::{Dense, LAYER_WIDTH, Linear, Matrix, Neuron, Sums};
use crate::simd::Isa;
use crate::types::{Colour, Score};

/// The move score that doubles a move's odds of being best.
pub const SCORE_PER_BIT: i32 = 64;
pub const SCORE_PER_LOGIT: f32 = SCORE_PER_BIT as f32 / std::f32::consts::LN_2;
/// A product of channels and policy weights has this many bits below a move score.
pub const POLICY_SHIFT: u32 = 10;
/// A policy weight of one.
const POLICY_UNIT: f32 = SCORE_PER_LOGIT * (1 << POLICY_SHIFT) as f32 / CHANNEL_UNIT;
/// The same for a weight by region. Its rounded product with the region drops 15 bits, and only a
/// quarter of it is sure to fit.
const REGION_POLICY_UNIT: f32 = POLICY_UNIT * 8192.0 / CHANNEL_UNIT * REGION_POLICY_SCALE;

/// An activation of one. They saturate at 64.
const ACTIVATION_UNIT: f32 = 512.0;
/// The bits that a layer's sums have below its outputs.
const SHIFT: u32 = 11;
const REGION_POLICY_SHIFT: u32 = 8;
/// A neuron's sum of one.
const NEURON_UNIT: f32 = ACTIVATION_UNIT * (1 << SHIFT) as f32;
/// Dropped from the sums over the board, so that they fit 16 bits.
const BOARD_SHIFT: u32 = 3;

/// The move terms of each kind, in tables that are a power of two long.
#[repr(align(64))]
pub struct MoveTerms {
    pub by_threats: [i16; 256],
    pub by_offset: [[i16; 512]; 2],
}

/// The layers for one rule and one side to move. Channels come and go with Black's view first.
pub struct Head {
    pub move_terms: MoveTerms,
    from_sums: Matrix<HIDDEN>,
    from_squares: Matrix<HIDDEN>,
    from_peaks: Matrix<HIDDEN>,
    biases: Box<[[i32; HIDDEN]]>,
    narrow: Layer<NARROW>,
    value: Output,
    fall: Output,
    rise: Output,
    policy: Layer<CHANNELS>,
    region_policy: Layer<CHANNELS>,
}

impl Head {
    pub fn new(network: &Network, rule: Rule, side: Colour) -> Self {
        let turned = |channel: usize| (channel + side.index() * VIEW) % CHANNELS;
        let pooled = |layer: &Linear<CHANNELS, HIDDEN>, input_unit: f32| {
            let factor = NEURON_UNIT / input_unit;
            Matrix::new(|input, unit| (layer.weights[turned(input)][unit] * factor).round() as i16)
        };
        let by_role = &network.bias_by_role[role(rule, side)];
        let bias = |by_threats: &[f32; HIDDEN]| {
            from_fn(|unit| rounding_bias(by_role[unit] + by_threats[unit], ACTIVATION_UNIT, SHIFT))
        };
        // A rounded product drops 15 bits.
        let square_unit = CHANNEL_UNIT * CHANNEL_UNIT / 32768.0 / SQUARE_SCALE;
        let sum_unit = CHANNEL_UNIT / (1 << BOARD_SHIFT) as f32 / SUM_SCALE;
        let term = |index| {
            network
                .move_terms
                .get(index)
                .map_or(0, |[term]: &[f32; 1]| (term * SCORE_PER_LOGIT) as i16)
        };
        let [by_threats, by_offset @ ..] = first_terms(role(rule, side));
        Self {
            move_terms: MoveTerms {
                by_threats: from_fn(|index| term(by_threats + index)),
                by_offset: by_offset.map(|first| from_fn(|index| term(first + index))),
            },
            from_sums: pooled(&network.from_sums, sum_unit),
            from_squares: pooled(&network.from_squares, square_unit),
            from_peaks: pooled(&network.from_peaks, CHANNEL_UNIT / PEAK_SCALE),
            biases: network.bias_by_threats.iter().map(bias).collect(),
            narrow: Layer::new(&network.narrow, ACTIVATION_UNIT, SHIFT, |unit| unit),
            value: Output::new(&network.value),
            fall: Output::new(&network.fall),
            rise: Output::new(&network.rise),
            policy: Layer::new(&network.policy, POLICY_UNIT, SHIFT, turned),
            region_policy: Layer::new(
                &network.region_policy,
                REGION_POLICY_UNIT,
                REGION_POLICY_SHIFT,
                turned,
            ),
        }
    }

    /// The layer that every output starts from.
    #[inline(always)]
    pub fn hidden<I: Isa>(&self, board: &Board<I>, accumulator: &Accumulator) -> I::Vector {
        let isa = board.isa;
        let threats = threat_pair(board.best(board.side()), board.best(!board.side()));
        let [low, high]: Sums<I> = must_cast(accumulator.sums);
        let half = isa.splat_wide(1 << (BOARD_SHIFT - 1));
        let totals = isa.narrow([isa.add_wide(low, half), isa.add_wide(high, half)], BOARD_SHIFT);
        let [squares, peaks] = accumulator.squares_and_peaks(isa);
        let sums = must_cast(self.biases[..THREAT_PAIRS][threats]);
        let sums = self.from_sums.add_product(isa, sums, totals);
        let sums = self.from_peaks.add_product(isa, sums, peaks);
        let sums = self.from_squares.add_product(isa, sums, squares);
        isa.max(isa.narrow(sums, SHIFT), isa.splat(0))
    }

    /// Points for the side to move.
    #[inline(always)]
    pub fn value<I: Isa>(&self, isa: I, hidden: I::Vector) -> i32 {
        let narrow = isa.max(self.narrow.forward(isa, hidden, SHIFT), isa.splat(0));
        (self.value.forward(isa, narrow) * Score::POINTS_PER_LOGIT as f32) as i32
    }

    #[inline(always)]
    pub fn swing<I: Isa>(&self, isa: I, hidden: I::Vector) -> Swing {
        Swing { fall: self.fall.forward(isa, hidden), rise: self.rise.forward(isa, hidden) }
    }

    /// The weights of a move's channels, and what they gain from its regions.
    #[inline(always)]
    pub fn policy<I: Isa>(&self, isa: I, hidden: I::Vector) -> [I::Vector; 2] {
        let by_region = self.region_policy.forward(isa, hidden, REGION_POLICY_SHIFT);
        [self.policy.forward(isa, hidden, SHIFT), isa.max(by_region, isa.splat(-i16::MAX))]
    }
}

/// A bias for sums that have `shift` bits below `unit`, with the half that makes the shift round.
fn rounding_bias(bias: f32, unit: f32, shift: u32) -> i32 {
    ((bias * unit + 0.5) * (1 << shift) as f32).round() as i32
}

/// From the hidden layer to `N` outputs.
struct Layer<const N: usize> {
    matrix: Matrix<N>,
    bias: [i32; LAYER_WIDTH],
}

impl<const N: usize> Layer<N> {
    /// An output of one is `unit`, once `shift` bits are dropped. `source` reorders the outputs.
    fn new(
        dense: &Dense<HIDDEN, N>,
        unit: f32,
        shift: u32,
        source: impl Fn(usize) -> usize,
    ) -> Self {
        let factor = unit * (1 << shift) as f32 / ACTIVATION_UNIT;
        let weight = |input: usize, output| dense.linear.weights[input][source(output)] * factor;
        let bias = |output| rounding_bias(dense.bias[0][source(output)], unit, shift);
        Self {
            matrix: Matrix::new(|input, output| weight(input, output).round() as i16),
            bias: from_fn(|output| if output < N { bias(output) } else { 0 }),
        }
    }

    #[inline(always)]
    fn forward<I: Isa>(&self, isa: I, hidden: I::Vector, shift: u32) -> I::Vector {
        isa.narrow(self.matrix.add_product(isa, must_cast(self.bias), hidden), shift)
    }
}

/// From activations to one number.
struct Output {
    weights: Row,
    bias: f32,
}

impl Output {
    fn new<const M: usize>(neuron: &Neuron<M>) -> Self {
        let whole = |weight: &f32| (weight * NEURON_UNIT / ACTIVATION_UNIT).round() as i16;
        let weights = Row(from_fn(|input| neuron.weights[0].get(input).map_or(0, whole)));
        Self { weights, bias: neuron.bias[0][0] }
    }

    #[inline(always)]
    fn forward<I: Isa>(&self, isa: I, activations: I::Vector) -> f32 {
        isa.dot(activations, isa.load(&self.weights.0)) as f32 / NEURON_UNIT + self.bias
    }
}
