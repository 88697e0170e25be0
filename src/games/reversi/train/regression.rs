//! Least squares for the pattern weights, a sample at a time.
//!
//! Most rows are seen seldom, so an update is shared out: to nearby phases, to the other parity,
//! and with the opposite sign to the row with the colours swapped. A rare row then learns from
//! all its relatives, and a common one still has the data to differ from them.

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::inputs::Inputs;
use crate::games::reversi::board::Bits;
use crate::games::reversi::eval::fold::{Fold, MOBILITY_ROWS};
use crate::games::reversi::eval::linear::{Linear, WEIGHT_DISC};
use crate::games::reversi::eval::{Evaluated, PHASES};
use crate::nn::vector::add_scaled;
use crate::search::large_table;
use crate::simd::prefetch;

const FRESH_RATE: f32 = 0.011;
/// Weights that are already fitted would forget their earlier games at that rate.
const RATE: f32 = 0.002;
/// The shares of an update that go to the next phase, the other parity and the swapped row.
const PHASE_SHARE: f32 = 0.7;
const PARITY_SHARE: f32 = 0.8;
const SWAP_SHARE: f32 = 0.5;
/// The largest weight that a byte holds, in discs.
const LARGEST: f32 = i8::MAX as f32 / WEIGHT_DISC as f32;

/// The lane of a row that holds its share of the full rate, so that an update touches one cache line.
const RATE_LANE: usize = 15;

/// A row's values by phase and parity, in discs.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([f32; 16]);
const _: () = assert!(2 * PHASES <= RATE_LANE);

impl Row {
    /// An update to one lane, with the shares that its relatives get.
    fn direction(from: usize, rate: f32) -> Self {
        let mut shares = Self::default();
        for to in 0..2 * PHASES {
            let parity = if from % 2 == to % 2 { 1.0 } else { PARITY_SHARE };
            let distance = (from / 2).abs_diff(to / 2) as i32;
            shares.0[to] = rate * parity * PHASE_SHARE.powi(distance);
        }
        shares
    }
}

/// The lane of a row that a sample reads.
#[inline(always)]
fn lane_of<G: Evaluated>(inputs: &Inputs<G>) -> usize {
    let empties = inputs.empty.count();
    (2 * G::phase(empties) + empties as usize % 2) % (2 * PHASES)
}

/// One thread's copy of the pattern weights.
pub struct Regression {
    rows: Vec<Row>,
    /// The rows as they were after the last exchange.
    exchanged: Vec<Row>,
    /// By lane.
    directions: [Row; 2 * PHASES],
}

impl Regression {
    /// Goes on from `start`, or begins at zero. `rates` has each row's share of the full rate.
    pub fn new(start: Option<&Linear>, rates: &[f32]) -> Self {
        let mut rows = large_table(rates.iter().map(|_| Row::default()));
        for (row, &rate) in rows.iter_mut().zip(rates) {
            row.0[RATE_LANE] = rate;
        }
        let planes = start.iter().flat_map(|start| start.stored.chunks(rates.len()));
        for (lane, plane) in planes.enumerate() {
            for (row, &value) in rows.iter_mut().zip(plane) {
                row.0[lane] = f32::from(value) / WEIGHT_DISC as f32;
            }
        }
        let rate = if start.is_some() { RATE } else { FRESH_RATE };
        let directions = std::array::from_fn(|lane| Row::direction(lane, rate));
        Self { exchanged: rows.clone(), rows, directions }
    }

    pub fn parameters(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.rows)
    }

    /// The stored weights for values of [`Self::parameters`].
    pub fn rounded(fold: &'static Fold, parameters: &[f32]) -> Linear {
        let plane = |lane: usize| {
            let values = parameters.iter().skip(lane).step_by(size_of::<Row>() / size_of::<f32>());
            values.map(|value| (value * WEIGHT_DISC as f32).round() as i8)
        };
        Linear::new(fold, (0..2 * PHASES).flat_map(plane).collect())
    }

    #[inline(always)]
    pub fn prefetch(&self, row: u32) {
        prefetch(&self.rows[row as usize]);
    }

    /// A row's share of the full rate.
    #[inline(always)]
    pub fn rate(&self, row: u32) -> f32 {
        self.rows[row as usize].0[RATE_LANE]
    }

    /// In discs.
    #[inline(always)]
    pub fn sum<G: Evaluated>(&self, inputs: &Inputs<G>) -> f32 {
        let lane = lane_of(inputs);
        let mut sum = self.rows[inputs.mobility_row].0[lane];
        for &[row, _] in inputs.patterns() {
            sum += self.rows[row as usize].0[lane];
        }
        sum
    }

    /// Takes a step against `error`, by which the sum is too high.
    #[inline(always)]
    pub fn learn<G: Evaluated>(&mut self, inputs: &Inputs<G>, error: f32) {
        let direction = self.directions[lane_of(inputs)].0;
        let rows = &mut self.rows[..];
        let patterns = inputs.patterns().iter().map(|&[row, _]| row as usize);
        for row in patterns.chain([inputs.mobility_row]) {
            let Row(row) = &mut rows[row];
            add_scaled(row, &direction, -error * row[RATE_LANE]);
        }
    }

    /// Passes what each row has learnt since the last exchange to its twin, which costs far less than
    /// doing so at each step. With the colours, the parities swap.
    pub fn exchange(&mut self, fold: &Fold) {
        let Self { rows, exchanged, .. } = self;
        for (change, row) in exchanged.iter_mut().zip(&*rows) {
            add_scaled(&mut change.0, &row.0, -1.0);
        }
        for (row, &twin) in rows.iter_mut().zip(&fold.twins).skip(MOBILITY_ROWS) {
            let change = &exchanged[twin as usize].0;
            for lane in 0..2 * PHASES {
                row.0[lane] += change[lane ^ 1] * SWAP_SHARE;
            }
        }
        for value in cast_slice_mut::<Row, f32>(rows) {
            *value = value.clamp(-LARGEST, LARGEST);
        }
        exchanged.copy_from_slice(rows);
    }
}
