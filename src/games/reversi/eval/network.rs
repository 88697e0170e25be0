//! The 8x8 network as it is stored and as the search runs it, in whole numbers.
//!
//! A row of channels is 32 bytes, so adding one to a corner is one instruction.

use std::array::from_fn;

use bytemuck::must_cast;

use super::fold::{Fold, MOBILITY_ROWS};
use super::layout::*;
use super::linear::Features;
use super::patterns::{BLOCK, Indices, for_each_lane};
use super::sizes::Evaluated;
use super::value::{DISC, Value};
use crate::games::WeightFile;
use crate::games::reversi::board::{Bits, Eight};
use crate::nn::Matrix;
use crate::search::large_table;
use crate::simd::Isa;

/// A channel of one, and any other stored parameter of one.
pub const CHANNEL_UNIT: i32 = 64;
pub const DENSE_UNIT: i32 = 1024;
/// Dropped from the hidden units, so that their products with weights fit.
const HIDDEN_SHIFT: u32 = 8;
/// The output layer's sum for a [`Value`] of one.
const OUTPUT_UNIT: i32 =
    ((CHANNEL_UNIT * DENSE_UNIT) >> HIDDEN_SHIFT) * DENSE_UNIT / (OUTPUT_DISCS * DISC);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct ByteRow([i8; WIDTH]);

pub struct Network {
    /// The rows that [`layout`](super::layout) lists.
    pub dense: Vec<[i16; WIDTH]>,
    /// Each of the fold's rows' own channels.
    pub patterns: Vec<[i8; HALF]>,
    /// For each place in the blocks, the channels of its row and of that row's twin.
    unfolded: Vec<ByteRow>,
    /// By step, then the empty squares of a quadrant.
    by_empties: Vec<[ByteRow; 17]>,
    /// The summed rows of one side's moves in half a quadrant, as [`halves`] has them.
    by_moves: Vec<[ByteRow; 256]>,
    layers: [Matrix<2, 2>; LAYERS],
}

/// The quadrants on the left or the right as four bytes, each for two rows of four squares.
#[inline(always)]
fn halves(set: u64, is_right: bool) -> [u8; 4] {
    let nibbles = if is_right { set >> 4 } else { set } & 0x0f0f_0f0f_0f0f_0f0f;
    let [a, _, b, _, c, _, d, _] = (nibbles | nibbles >> 4).to_le_bytes();
    [a, b, c, d]
}

impl Network {
    /// How many values a file has for it. Two channels of a pattern's row share one.
    pub fn length() -> usize {
        DENSE_ROWS * WIDTH + Fold::of::<Eight>().row_count() * HALF / 2
    }

    pub fn new(dense: Vec<[i16; WIDTH]>, patterns: Vec<[i8; HALF]>) -> Self {
        let Fold { rows, twins } = Fold::of::<Eight>();
        let whole = |&row: &u32| {
            ByteRow(must_cast([patterns[row as usize], patterns[twins[row as usize] as usize]]))
        };
        let summed = |rows: &mut dyn Iterator<Item = usize>| {
            let add =
                |sum: [i32; WIDTH], row: usize| from_fn(|at| sum[at] + i32::from(dense[row][at]));
            let rounded = |sum: i32| (sum * CHANNEL_UNIT + DENSE_UNIT / 2).div_euclid(DENSE_UNIT);
            ByteRow(rows.fold([0; WIDTH], add).map(|sum| rounded(sum).clamp(-128, 127) as i8))
        };
        let by_empties = |step: usize| {
            from_fn(|count| {
                summed(&mut [BY_STAGE + step / 2, empties_row(step, count)].into_iter())
            })
        };
        let by_moves = |table: usize| {
            let side = table / 8;
            let shift = table / 4 % 2 * 4 + table % 4 * 16;
            from_fn(|byte| {
                let moves = ((byte & 0xf | (byte & 0xf0) << 4) as u64) << shift;
                summed(&mut moves.squares().map(|square| move_row(side, square.index())))
            })
        };
        let layer = |layer: usize| {
            Matrix::new(|input, output| dense[TO_HIDDEN + layer * WIDTH + input][output])
        };
        Self {
            by_empties: (0..2 * STAGES).map(by_empties).collect(),
            by_moves: (0..16).map(by_moves).collect(),
            layers: from_fn(layer),
            unfolded: large_table(rows.iter().map(whole)),
            dense,
            patterns,
        }
    }

    /// From [`Self::length`] values.
    pub fn from_values(values: &[i16]) -> Self {
        let (dense, patterns) = values.split_at(DENSE_ROWS * WIDTH);
        let row = |values: &[i16; HALF / 2]| must_cast(values.map(WeightFile::split));
        Self::new(dense.as_chunks().0.to_vec(), large_table(patterns.as_chunks().0.iter().map(row)))
    }

    pub fn values(&self) -> impl Iterator<Item = i16> {
        let pairs = self.patterns.as_flattened().as_chunks().0;
        self.dense.iter().flatten().copied().chain(pairs.iter().copied().map(WeightFile::join))
    }

    /// What to add to the patterns' sum.
    #[inline(always)]
    pub fn correction(&self, isa: impl Isa, indices: &Indices, features: &Features) -> Value {
        isa.enter(
            #[inline(always)]
            move || {
                let mut pooled = isa.splat(0);
                for corner in self.corners(isa, indices, features) {
                    pooled = isa.add(pooled, isa.widen_positive(corner));
                }
                self.head(isa, pooled, features)
            },
        )
    }

    #[inline(always)]
    fn corners<I: Isa>(
        &self,
        isa: I,
        indices: &Indices,
        features: &Features,
    ) -> [I::Bytes; CORNERS] {
        let mut corners = [must_cast([0i8; WIDTH]); CORNERS];
        let rows = &self.unfolded[..const { Eight::PATTERNS.blocks * BLOCK }];
        for_each_lane!(lane < const { Eight::PATTERNS.count } => {
            let place = const { Eight::PATTERNS.block_starts }[lane] + usize::from(indices.0[lane]);
            let row = must_cast(rows[place].0);
            for (corner, sum) in corners.iter_mut().enumerate() {
                if CORNERS_OF[lane] >> corner & 1 == 1 {
                    *sum = isa.saturating_add_bytes(*sum, row);
                }
            }
        });
        let empties = features.empty.count();
        let by_empties = &self.by_empties[step(empties)];
        let by_moves = &self.by_moves[..16];
        for (corner, sum) in corners.iter_mut().enumerate() {
            // Turning the sum to the mover's view spares the cache the twins' rows.
            *sum = isa.swap_halves_if(empties % 2 == 1, *sum);
            let count = (features.empty & QUADRANTS[corner]).count();
            *sum = isa.saturating_add_bytes(*sum, must_cast(by_empties[count as usize].0));
            for (side, half) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let column = corner % 2;
                let half = corner / 2 * 2 + half;
                let moves = halves(features.moves[side], column == 1)[half];
                let row = &by_moves[side * 8 + column * 4 + half][usize::from(moves)];
                *sum = isa.saturating_add_bytes(*sum, must_cast(row.0));
            }
        }
        corners
    }

    /// Sums wrap, since a file may hold any weights.
    #[inline(always)]
    fn head<I: Isa>(&self, isa: I, pooled: I::Vector, features: &Features) -> Value {
        let dense = &self.dense[..DENSE_ROWS];
        let empties = features.empty.count();
        let by_step = &dense[HIDDEN_BY_STEP + step(empties)];
        let by_mobility = &dense[HIDDEN_BY_MOBILITY + features.mobility_row % MOBILITY_ROWS];
        let sum = features.sum * CHANNEL_UNIT / (INPUT_DISCS * DISC);
        let mut hidden = [0i32; WIDTH];
        for unit in 0..WIDTH {
            hidden[unit] = (i32::from(by_step[unit]) + i32::from(by_mobility[unit])) * CHANNEL_UNIT
                + i32::from(dense[SUM_TO_HIDDEN][unit]) * sum;
        }
        let hidden =
            self.layers[layer(empties)].add_product(isa, must_cast(hidden), &[pooled], false);
        let active = isa.max(isa.narrow(hidden, HIDDEN_SHIFT), isa.splat(0));
        let output = isa.dot(active, isa.load(&dense[TO_OUTPUT + step(empties)]));
        output / OUTPUT_UNIT
    }
}
