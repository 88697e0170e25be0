//! The clipped channels of the empty points, summed over the board and over each region.

use super::features::{BANKS, REGIONS, regions_of, regions_on};
use super::network::CEILING;
use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::games::gomoku::board::{Board, Change, PatternIds};
use crate::nn::LANES;
use crate::simd::{Isa, prefetch};

/// A quantised channel of one. The ceiling times the points that a stone changes fits 16 bits.
pub const CHANNEL_UNIT: f32 = 256.0;
const QUANTISED_CEILING: i16 = (CEILING * CHANNEL_UNIT) as i16 - 1;

/// Quantised channels: a pattern's, or their sum over a region.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row(pub [[i16; LANES]; BANKS]);

impl Row {
    pub const ZERO: Self = Self([[0; _]; _]);
}

/// By pattern id, and a power of two long.
pub type Rows = [Row; 2 * DIAGONAL];

#[derive(Clone, Copy)]
pub struct Accumulator {
    regions: [Row; REGIONS],
    pub sums: [[i32; LANES]; BANKS],
    /// How many of the regions lie on the board.
    region_count: usize,
}

#[inline(always)]
fn row<I: Isa>(isa: I, rows: &Rows, bank: usize, id: u16) -> I::Vector {
    isa.load(&rows[usize::from(id) % rows.len()].0[bank])
}

#[inline(always)]
fn summed<I: Isa>(isa: I, rows: &Rows, bank: usize, [a, b, c, d]: PatternIds) -> I::Vector {
    isa.add(
        isa.add(row(isa, rows, bank, a), row(isa, rows, bank, b)),
        isa.add(row(isa, rows, bank, c), row(isa, rows, bank, d)),
    )
}

#[inline(always)]
fn clipped<I: Isa>(isa: I, sum: I::Vector) -> I::Vector {
    isa.min(isa.max(sum, isa.splat(0)), isa.splat(QUANTISED_CEILING))
}

/// One bank of the channels of a point with these patterns.
#[inline(always)]
pub fn channels<I: Isa>(isa: I, rows: &Rows, bank: usize, ids: PatternIds) -> I::Vector {
    clipped(isa, summed(isa, rows, bank, ids))
}

impl Accumulator {
    #[inline(always)]
    pub fn new<I: Isa>(rows: &Rows, board: &Board<I>) -> Self {
        let isa = board.isa;
        let far = board.empty().into_iter().map(|cell| cell.row().max(cell.column())).max();
        let region_count = regions_on(far.unwrap_or(0) + 1);
        let mut new = Self { regions: [Row::ZERO; _], sums: [[0; _]; _], region_count };
        for cell in board.empty() {
            for bank in 0..BANKS {
                let channels = channels(isa, rows, bank, board.ids(cell));
                new.add_to_regions(isa, regions_of(cell), bank, channels);
                new.add_to_sums(bank, isa.store(channels));
            }
        }
        new
    }

    /// Becomes `parent` with the stone that led to `ply`.
    #[inline(always)]
    pub fn update<I: Isa>(&mut self, parent: &Self, rows: &Rows, board: &Board<I>, ply: usize) {
        let isa = board.isa;
        let (stone, covered, changes) = board.step_to(ply);
        // The new rows are often out of the cache, and arrive while the parent is copied.
        for change in changes {
            rows[usize::from(change.new) % rows.len()].0.iter().for_each(prefetch);
        }
        // A plain copy becomes a call that takes several times as long.
        let zero = isa.load(std::hint::black_box(&[0i16; LANES]));
        for (region, parent) in self.regions.iter_mut().zip(parent.regions()) {
            for bank in 0..BANKS {
                region.0[bank] = isa.store(isa.add(isa.load(&parent.0[bank]), zero));
            }
        }
        self.sums = parent.sums;
        let mut totals = [zero; BANKS];
        for (bank, total) in totals.iter_mut().enumerate() {
            *total = isa.sub(zero, channels(isa, rows, bank, covered));
            self.add_to_regions(isa, regions_of(stone), bank, *total);
        }
        for &Change { before, old, new, cell, .. } in changes {
            let regions = regions_of(cell);
            for (bank, total) in totals.iter_mut().enumerate() {
                let before = summed(isa, rows, bank, before);
                let after =
                    isa.add(isa.sub(before, row(isa, rows, bank, old)), row(isa, rows, bank, new));
                let gain = isa.sub(clipped(isa, after), clipped(isa, before));
                self.add_to_regions(isa, regions, bank, gain);
                *total = isa.add(*total, gain);
            }
        }
        for (bank, total) in totals.into_iter().enumerate() {
            self.add_to_sums(bank, isa.store(total));
        }
    }

    #[inline(always)]
    pub fn regions(&self) -> &[Row] {
        &self.regions[..self.region_count.min(REGIONS)]
    }

    #[inline(always)]
    fn add_to_regions<I: Isa>(
        &mut self,
        isa: I,
        regions: [usize; 2],
        bank: usize,
        gain: I::Vector,
    ) {
        for region in regions {
            let sum = &mut self.regions[region].0[bank];
            *sum = isa.store(isa.add(isa.load(sum), gain));
        }
    }

    #[inline(always)]
    fn add_to_sums(&mut self, bank: usize, gain: [i16; LANES]) {
        for (sum, gain) in self.sums[bank].iter_mut().zip(gain) {
            *sum += i32::from(gain);
        }
    }

    /// Over all regions, the sum of each channel's squares and its greatest value. Both are large
    /// where a side's assets lie together, which the plain sums cannot tell.
    #[inline(always)]
    pub fn squares_and_peaks<I: Isa>(&self, isa: I) -> [[I::Vector; BANKS]; 2] {
        let [mut squares, mut peaks] = [[isa.splat(0); BANKS]; 2];
        for region in self.regions() {
            for bank in 0..BANKS {
                let region = isa.load(&region.0[bank]);
                squares[bank] =
                    isa.saturating_add(squares[bank], isa.rounded_product(region, region));
                peaks[bank] = isa.max(peaks[bank], region);
            }
        }
        [squares, peaks]
    }

    /// One bank of the sum of a point's two regions.
    #[inline(always)]
    pub fn around<I: Isa>(&self, isa: I, [a, b]: [usize; 2], bank: usize) -> I::Vector {
        isa.saturating_add(isa.load(&self.regions[a].0[bank]), isa.load(&self.regions[b].0[bank]))
    }
}
