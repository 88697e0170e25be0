//! The clipped channels of the empty points, summed over the board and over each region.

use super::features::{CHANNELS, REGIONS, regions_of};
use super::network::CEILING;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::games::gomoku::board::{Board, PatternIds};
use crate::simd::{Isa, prefetch};

/// A quantised channel of one. The ceiling times the points that a stone changes fits 16 bits.
pub const CHANNEL_UNIT: f32 = 256.0;
const QUANTISED_CEILING: i16 = (CEILING * CHANNEL_UNIT) as i16 - 1;

/// Quantised channels: a pattern's, or their sum over a region.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row(pub [i16; CHANNELS]);

/// By pattern id, and a power of two long.
pub type Rows = [Row; 2 * DIAGONAL];

#[derive(Clone, Copy)]
pub struct Accumulator {
    regions: [Row; REGIONS],
    pub sums: [i32; CHANNELS],
}

#[inline(always)]
fn row<I: Isa>(isa: I, rows: &Rows, id: u16) -> I::Vector {
    isa.load(&rows[usize::from(id) % rows.len()].0)
}

#[inline(always)]
fn summed<I: Isa>(isa: I, rows: &Rows, [a, b, c, d]: PatternIds) -> I::Vector {
    isa.add(
        isa.add(row(isa, rows, a), row(isa, rows, b)),
        isa.add(row(isa, rows, c), row(isa, rows, d)),
    )
}

#[inline(always)]
fn clipped<I: Isa>(isa: I, sum: I::Vector) -> I::Vector {
    isa.min(isa.max(sum, isa.splat(0)), isa.splat(QUANTISED_CEILING))
}

/// The channels of a point with these patterns.
#[inline(always)]
pub fn channels<I: Isa>(isa: I, rows: &Rows, ids: PatternIds) -> I::Vector {
    clipped(isa, summed(isa, rows, ids))
}

impl Accumulator {
    #[inline(always)]
    pub fn new<I: Isa>(rows: &Rows, board: &Board<I>) -> Self {
        let isa = board.isa;
        let mut new = Self { regions: [Row([0; _]); _], sums: [0; _] };
        for cell in board.empty() {
            let channels = channels(isa, rows, board.ids(cell));
            new.add_to_regions(isa, cell, channels);
            new.add_to_sums(isa.store(channels));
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
            prefetch(&rows[usize::from(change.new) % rows.len()]);
        }
        // A plain copy becomes a call that takes several times as long.
        let zero = isa.load(std::hint::black_box(&[0i16; CHANNELS]));
        for (region, parent) in self.regions.iter_mut().zip(&parent.regions) {
            region.0 = isa.store(isa.add(isa.load(&parent.0), zero));
        }
        self.sums = parent.sums;
        let mut total = isa.sub(isa.splat(0), channels(isa, rows, covered));
        self.add_to_regions(isa, stone, total);
        for change in changes {
            let before = summed(isa, rows, change.before);
            let after =
                isa.add(isa.sub(before, row(isa, rows, change.old)), row(isa, rows, change.new));
            let gain = isa.sub(clipped(isa, after), clipped(isa, before));
            self.add_to_regions(isa, change.cell, gain);
            total = isa.add(total, gain);
        }
        self.add_to_sums(isa.store(total));
    }

    #[inline(always)]
    fn add_to_regions<I: Isa>(&mut self, isa: I, cell: Cell, gain: I::Vector) {
        let [a, b] = regions_of(cell);
        self.regions[a].0 = isa.store(isa.add(isa.load(&self.regions[a].0), gain));
        self.regions[b].0 = isa.store(isa.add(isa.load(&self.regions[b].0), gain));
    }

    #[inline(always)]
    fn add_to_sums(&mut self, gain: [i16; CHANNELS]) {
        for (sum, gain) in self.sums.iter_mut().zip(gain) {
            *sum += i32::from(gain);
        }
    }

    /// Over all regions, the sum of each channel's squares and its greatest value. Both are large
    /// where a side's assets lie together, which the plain sums cannot tell.
    #[inline(always)]
    pub fn squares_and_peaks<I: Isa>(&self, isa: I) -> [I::Vector; 2] {
        let mut squares = isa.splat(0);
        let mut peaks = isa.splat(0);
        for region in &self.regions {
            let region = isa.load(&region.0);
            squares = isa.saturating_add(squares, isa.rounded_product(region, region));
            peaks = isa.max(peaks, region);
        }
        [squares, peaks]
    }

    /// The sum of a point's two regions.
    #[inline(always)]
    pub fn around<I: Isa>(&self, isa: I, cell: Cell) -> I::Vector {
        let [a, b] = regions_of(cell);
        isa.saturating_add(isa.load(&self.regions[a].0), isa.load(&self.regions[b].0))
    }
}
