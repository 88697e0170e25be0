//! Least squares for the pattern weights, by stochastic gradient descent.
//!
//! Most rows are seen seldom, so an update is shared out: to nearby knots, to the other parity,
//! and with the opposite sign to the row with the colours swapped. A rare row then learns from
//! all its relatives, and a common one still has the data to differ from them.

use super::game::Sample;
use crate::games::reversi::board::Bits;
use crate::games::reversi::eval::fold::{FOLD, MOBILITY_ROWS, mobility_row};
use crate::games::reversi::eval::model::{KNOTS, STORED_DISC, knot_at, phase_centre};
use crate::games::reversi::eval::patterns::{BLOCK, BLOCK_OF, Indices, PATTERNS};
use crate::search::{Isa, Portable};

const RATE: i32 = 20;
/// A row seen this often in an epoch learns at about half the rate.
const COMMON: i32 = 3000;
const KNOT_SHARE: i32 = 60;
const PARITY_SHARE: i32 = 80;
const SWAP_SHARE: i32 = 60;
/// Errors beyond this many discs pull no harder.
const ERROR_CAP: i32 = 12;

/// A row's values by parity and knot, in discs, filling one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([f32; 16]);
const _: () = assert!(2 * KNOTS <= 16);

impl Row {
    #[inline(always)]
    fn add(&mut self, other: &Self, times: f32) {
        for lane in 0..16 {
            self.0[lane] += other.0[lane] * times;
        }
    }

    /// How much each of a row's values counts with this many empty squares.
    fn basis(empties: usize) -> Self {
        let (knot, share) = knot_at(phase_centre(empties));
        let mut basis = Self::default();
        basis.0[empties % 2 * KNOTS + knot..][..2].copy_from_slice(&[1.0 - share, share]);
        basis
    }

    /// This row with each value leaked to its relatives; `swapped` exchanges the parities.
    fn shared_out(&self, swapped: bool) -> Self {
        let mut shared = Self::default();
        for (from, to) in (0..2 * KNOTS).flat_map(|from| (0..2 * KNOTS).map(move |to| (from, to))) {
            let parity = if (from / KNOTS == to / KNOTS) != swapped {
                1.0
            } else {
                PARITY_SHARE as f32 / 100.0
            };
            let knots =
                (KNOT_SHARE as f32 / 100.0).powi((from % KNOTS).abs_diff(to % KNOTS) as i32);
            shared.0[to] += self.0[from] * parity * knots;
        }
        shared
    }
}

/// What is fixed about a row during a fit.
#[derive(Clone, Copy, Default)]
struct Traits {
    swapped: u32,
    rate: f32,
}

pub struct Regression {
    rows: Vec<Row>,
    traits: Vec<Traits>,
    /// By empty squares: the basis, the step for a row and the step for its swapped twin.
    stages: Vec<[Row; 3]>,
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
    pub fn new(stored: &[i16], samples: &[Sample]) -> Self {
        let mut rows = vec![Row::default(); FOLD.row_count];
        for (lane, plane) in stored.chunks(FOLD.row_count).enumerate() {
            rows.iter_mut()
                .zip(plane)
                .for_each(|(row, &value)| row.0[lane] = f32::from(value) / STORED_DISC);
        }

        let stride = samples.len() / 1_000_000 + 1;
        let mut uses = vec![0.0f32; FOLD.row_count];
        samples
            .iter()
            .step_by(stride)
            .flat_map(rows_of)
            .for_each(|row| uses[row as usize] += stride as f32);
        // A mobility row has no twin; row 0, for no moves on either side, takes those updates.
        let mut traits = vec![Traits::default(); FOLD.row_count];
        for (&row, &swapped) in FOLD.rows[0].iter().zip(&FOLD.rows[1]) {
            traits[row as usize].swapped = if (row as usize) < MOBILITY_ROWS { 0 } else { swapped };
        }
        for (traits, own) in traits.iter_mut().zip(&uses) {
            let both = own + uses[traits.swapped as usize];
            traits.rate = RATE as f32 * 1e-4 / (1.0 + both / COMMON as f32).sqrt();
        }

        let stage = |basis: Row| [basis, basis.shared_out(false), basis.shared_out(true)];
        Self { rows, traits, stages: (0..64).map(Row::basis).map(stage).collect() }
    }

    #[inline(always)]
    fn error(&self, sample: &Sample, rows: &[u32]) -> f32 {
        let mut sum = Row::default();
        rows.iter().for_each(|&row| sum.add(&self.rows[row as usize], 1.0));
        let basis = &self.stages[sample.board.empties() as usize][0];
        sample.label - sum.0.iter().zip(basis.0).map(|(value, share)| value * share).sum::<f32>()
    }

    /// One pass, with the rate falling evenly between two shares of the full one.
    pub fn epoch(&mut self, isa: impl Isa, samples: &[Sample], (from, to): (f32, f32)) {
        isa.enter(
            #[inline(always)]
            || {
                for (done, sample) in samples.iter().enumerate() {
                    let pace = from + (to - from) * done as f32 / samples.len() as f32;
                    let rows = rows_of(sample);
                    let step =
                        pace * self.error(sample, &rows).clamp(-ERROR_CAP as f32, ERROR_CAP as f32);
                    let [_, own, twin] = self.stages[sample.board.empties() as usize];
                    for row in rows {
                        let Traits { swapped, rate } = self.traits[row as usize];
                        self.rows[row as usize].add(&own, step * rate);
                        self.rows[swapped as usize]
                            .add(&twin, -step * rate * (SWAP_SHARE as f32 / 100.0));
                    }
                    self.rows[0] = Row::default();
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

    pub fn stored(&self) -> Vec<i16> {
        let plane = |lane: usize| {
            self.rows.iter().map(move |row| (row.0[lane] * STORED_DISC).round() as i16)
        };
        (0..2 * KNOTS).flat_map(plane).collect()
    }
}
