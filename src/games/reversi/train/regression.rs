//! Least squares for the pattern weights, by stochastic gradient descent.
//!
//! Most rows are seen seldom, so an update is shared out: to nearby phases, to the other parity,
//! and with the opposite sign to the row with the colours swapped. A rare row then learns from
//! all its relatives, and a common one still has the data to differ from them.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::descent::{ERROR_CAP, Mean, average, copies_for, in_rounds, rates};
use super::game::Sample;
use crate::games::reversi::board::{Bits, Kernel};
use crate::games::reversi::eval::fold::{Fold, MOBILITY_ROWS, mobility_row};
use crate::games::reversi::eval::linear::{Linear, WEIGHT_DISC};
use crate::games::reversi::eval::patterns::LANES;
use crate::games::reversi::eval::{DISC, Evaluated, Model, PHASES};
use crate::simd::Portable;

const FRESH_RATE: f32 = 0.011;
/// Weights that are already fitted would forget their earlier games at that rate.
const RATE: f32 = 0.003;
/// The shares of an update that go to the next phase, the other parity and the swapped row.
const PHASE_SHARE: f32 = 0.7;
const PARITY_SHARE: f32 = 0.8;
const SWAP_SHARE: f32 = 0.5;

/// The share of the network's correction that is taken off a label. The weights then do not chase
/// what the network already explains, but still serve where the search uses their sum alone.
const CORRECTION_SHARE: f32 = 0.9;

/// The lane of a row that holds its learning rate, so that an update touches one cache line.
const RATE_LANE: usize = 15;

/// A row's values by phase and parity, in discs.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([f32; 16]);
const _: () = assert!(2 * PHASES <= RATE_LANE);

impl Row {
    #[inline(always)]
    fn add(&mut self, other: &Self, times: f32) {
        for lane in 0..16 {
            self.0[lane] += other.0[lane] * times;
        }
    }

    /// An update to one lane, with the shares that its relatives get.
    fn direction(from: usize) -> Self {
        let mut shares = Self::default();
        for to in 0..2 * PHASES {
            let parity = if from % 2 == to % 2 { 1.0 } else { PARITY_SHARE };
            let distance = (from / 2).abs_diff(to / 2) as i32;
            shares.0[to] = parity * PHASE_SHARE.powi(distance);
        }
        shares
    }
}

/// The lane of a row that a sample reads.
#[inline(always)]
fn lane_of<G: Evaluated>(sample: &Sample<G>) -> usize {
    let empties = sample.board.empties();
    2 * G::phase(empties) + empties as usize % 2
}

pub struct Regression {
    fold: &'static Fold,
    /// The rows, once for each thread.
    copies: Vec<Vec<Row>>,
    /// The rows as they were after the last exchange.
    exchanged: Vec<Row>,
}

#[inline(always)]
fn rows_of<G: Evaluated>(
    kernel: impl Kernel,
    fold: &Fold,
    sample: &Sample<G>,
) -> ArrayVec<u32, { LANES + 1 }> {
    let board = sample.board;
    let mobility = [board.moves(kernel).count(), board.passed().moves(kernel).count()];
    let mut rows = ArrayVec::new();
    for row in fold.rows_of(board) {
        rows.push(row);
    }
    rows.push(mobility_row::<G>(mobility) as u32);
    rows
}

impl Regression {
    /// Starts from stored weights, with rates that suit how often `samples` use each row.
    pub fn new<G: Evaluated>(stored: &[i8], samples: &[Sample<G>]) -> Self {
        let fold = Fold::of::<G>();
        let mut rows = vec![Row::default(); fold.row_count()];
        for (lane, plane) in stored.chunks(fold.row_count()).enumerate() {
            rows.iter_mut()
                .zip(plane)
                .for_each(|(row, &value)| row.0[lane] = f32::from(value) / WEIGHT_DISC as f32);
        }

        let full_rate = if stored.is_empty() { FRESH_RATE } else { RATE };
        let rates = rates(fold.row_count(), samples, |sample| rows_of(Portable, fold, sample));
        for (row, rate) in rows.iter_mut().zip(rates) {
            row.0[RATE_LANE] = full_rate * rate;
        }

        Self { fold, copies: vec![rows.clone(); copies_for(samples.len())], exchanged: rows }
    }

    /// The weights that one more pass over `samples` gives, to go with the network of `before`.
    pub fn epoch<G: Evaluated>(
        &mut self,
        kernel: impl Kernel,
        before: Option<&Model>,
        samples: &[Sample<G>],
    ) -> Linear {
        let Self { fold, copies, exchanged } = self;
        let learn = |rows: &mut Vec<Row>, samples: &[Sample<G>]| {
            kernel.enter(
                #[inline(always)]
                || learn(kernel, fold, before, rows, samples),
            );
        };
        let mut mean = Mean::new(exchanged);
        in_rounds(copies, samples, learn, |copies| {
            average(copies.iter_mut().map(|rows| cast_slice_mut(rows)));
            exchange(fold, &mut copies[0], exchanged);
            copies[1..].iter_mut().for_each(|rows| rows.copy_from_slice(exchanged));
            mean.add(exchanged);
        });
        let plane = |lane: usize| {
            mean.rows.iter().map(move |row| (row.0[lane] * WEIGHT_DISC as f32).round() as i8)
        };
        Linear::new(fold, (0..2 * PHASES).flat_map(plane).collect())
    }
}

#[inline(always)]
fn learn<G: Evaluated>(
    kernel: impl Kernel,
    fold: &Fold,
    before: Option<&Model>,
    rows: &mut [Row],
    samples: &[Sample<G>],
) {
    let directions: [Row; 2 * PHASES] = std::array::from_fn(Row::direction);
    for sample in samples {
        let used = rows_of(kernel, fold, sample);
        let lane = lane_of(sample);
        let sum: f32 = used.iter().map(|&row| rows[row as usize].0[lane]).sum();
        let correction =
            before.map_or(0, |model| model.sum_and_correction(kernel, sample.board)[1]);
        let label = sample.label - CORRECTION_SHARE * correction as f32 / DISC as f32;
        let error = (label - sum).clamp(-ERROR_CAP, ERROR_CAP);
        let direction = directions[lane];
        for &row in &used {
            let row = &mut rows[row as usize];
            row.add(&direction, error * row.0[RATE_LANE]);
        }
    }
}

/// Passes what each row has learnt since the last exchange to its twin, which costs far less than
/// doing so at each step. With the colours, the parities swap.
fn exchange(fold: &Fold, rows: &mut [Row], exchanged: &mut [Row]) {
    for (change, row) in exchanged.iter_mut().zip(&*rows) {
        change.add(row, -1.0);
    }
    for (row, &twin) in rows.iter_mut().zip(&fold.twins).skip(MOBILITY_ROWS) {
        let change = &exchanged[twin as usize].0;
        for lane in 0..2 * PHASES {
            row.0[lane] += change[lane ^ 1] * SWAP_SHARE;
        }
    }
    exchanged.copy_from_slice(rows);
}
