//! Least squares for the pattern weights, by stochastic gradient descent.
//!
//! Most rows are seen seldom, so an update is shared out: to nearby phases, to the other parity,
//! and with the opposite sign to the row with the colours swapped. A rare row then learns from
//! all its relatives, and a common one still has the data to differ from them.

use super::game::Sample;
use crate::games::reversi::board::Bits;
use crate::games::reversi::eval::fold::{FOLD, MOBILITY_ROWS, mobility_row};
use crate::games::reversi::eval::patterns::{BLOCK, BLOCK_OF, Indices, PATTERNS};
use crate::games::reversi::eval::weights::{PHASE_OF, PHASES, WEIGHT_DISC};
use crate::search::{Isa, Portable};

const RATE: f32 = 0.011;
/// A row seen this often in an epoch learns at 0.7 of the rate, and commoner ones slower still.
const COMMON: f32 = 3000.0;
/// The shares of an update that go to the next phase, the other parity and the swapped row.
const PHASE_SHARE: f32 = 0.7;
const PARITY_SHARE: f32 = 0.8;
const SWAP_SHARE: f32 = 0.5;
/// Errors beyond this many discs pull no harder.
const ERROR_CAP: f32 = 24.0;

/// Swapped rows exchange what they have learnt this often, which costs far less than at once.
const SAMPLES_PER_EXCHANGE: usize = 250_000;
/// The lane of a row that holds its learning rate, so that an update touches one cache line.
const RATE_LANE: usize = 15;

/// A row's values by phase and parity, in discs.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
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
fn lane_of(sample: &Sample) -> usize {
    let empties = sample.board.empties() as usize;
    2 * usize::from(PHASE_OF[empties]) + empties % 2
}

pub struct Regression {
    rows: Vec<Row>,
    /// The rows as they were after the last exchange.
    exchanged: Vec<Row>,
    /// Each row, and the one with the colours swapped.
    twins: Vec<(usize, usize)>,
}

#[inline(always)]
fn rows_of(sample: &Sample) -> [u32; PATTERNS + 1] {
    let board = sample.board;
    let (indices, fold) = (Indices::new(board), &FOLD.rows[board.empties() as usize % 2]);
    let mobility = [board.moves(Portable).count(), board.passed().moves(Portable).count()];
    let mut rows = [mobility_row(mobility) as u32; PATTERNS + 1];
    for pattern in 0..PATTERNS {
        rows[pattern] = fold[BLOCK_OF[pattern] * BLOCK + usize::from(indices.0[pattern])];
    }
    rows
}

impl Regression {
    /// Starts from stored weights, with rates that suit how often `samples` use each row.
    pub fn new(stored: &[i8], samples: &[Sample]) -> Self {
        let mut rows = vec![Row::default(); FOLD.row_count];
        for (lane, plane) in stored.chunks(FOLD.row_count).enumerate() {
            rows.iter_mut()
                .zip(plane)
                .for_each(|(row, &value)| row.0[lane] = f32::from(value) / WEIGHT_DISC as f32);
        }

        let stride = samples.len() / 1_000_000 + 1;
        let mut uses = vec![0.0f32; FOLD.row_count];
        samples
            .iter()
            .step_by(stride)
            .flat_map(rows_of)
            .for_each(|row| uses[row as usize] += stride as f32);
        for (row, uses) in rows.iter_mut().zip(uses) {
            row.0[RATE_LANE] = RATE / (1.0 + uses / COMMON).sqrt();
        }

        let twins = FOLD.rows[0].iter().zip(&FOLD.rows[1]);
        let twins = twins.map(|(&row, &twin)| (row as usize, twin as usize));
        let mut twins: Vec<_> = twins.filter(|&(row, _)| row >= MOBILITY_ROWS).collect();
        twins.sort_unstable();
        twins.dedup();
        Self { exchanged: rows.clone(), rows, twins }
    }

    /// Passes what each row has learnt to its twin. With the colours, the parities swap.
    fn exchange(&mut self) {
        for (change, row) in self.exchanged.iter_mut().zip(&self.rows) {
            change.add(row, -1.0);
        }
        for &(row, twin) in &self.twins {
            let (row, change) = (&mut self.rows[row].0, &self.exchanged[twin].0);
            for lane in 0..2 * PHASES {
                row[lane] += change[lane ^ 1] * SWAP_SHARE;
            }
        }
        self.exchanged.copy_from_slice(&self.rows);
    }

    #[inline(always)]
    fn error(&self, sample: &Sample, rows: &[u32]) -> f32 {
        let lane = lane_of(sample);
        sample.label - rows.iter().map(|&row| self.rows[row as usize].0[lane]).sum::<f32>()
    }

    /// One pass, with the rate falling evenly between two shares of the full one.
    pub fn epoch(&mut self, isa: impl Isa, samples: &[Sample], (from, to): (f32, f32)) {
        let directions: [Row; 2 * PHASES] = std::array::from_fn(Row::direction);
        isa.enter(
            #[inline(always)]
            || {
                for (done, sample) in samples.iter().enumerate() {
                    let pace = from + (to - from) * done as f32 / samples.len() as f32;
                    let rows = rows_of(sample);
                    let step = pace * self.error(sample, &rows).clamp(-ERROR_CAP, ERROR_CAP);
                    let direction = directions[lane_of(sample)];
                    for row in rows {
                        let row = &mut self.rows[row as usize];
                        row.add(&direction, step * row.0[RATE_LANE]);
                    }
                    if (done + 1) % SAMPLES_PER_EXCHANGE == 0 {
                        self.exchange();
                    }
                }
            },
        );
    }

    /// The root mean square error in discs, over the samples that `is_counted`.
    pub fn rms_error(&self, samples: &[Sample], is_counted: impl Fn(i32) -> bool) -> f64 {
        let counted = samples.iter().filter(|sample| is_counted(sample.board.empties()));
        let squares = counted.map(|sample| f64::from(self.error(sample, &rows_of(sample))).powi(2));
        let (sum, count) =
            squares.fold((0.0, 0u32), |(sum, count), square| (sum + square, count + 1));
        (sum / f64::from(count.max(1))).sqrt()
    }

    pub fn stored(&self) -> Vec<i8> {
        let plane = |lane: usize| {
            self.rows.iter().map(move |row| (row.0[lane] * WEIGHT_DISC as f32).round() as i8)
        };
        (0..2 * PHASES).flat_map(plane).collect()
    }
}
