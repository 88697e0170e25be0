//! The clipped channels of the empty points, summed over the board and over each region.

use super::features::{CHANNELS, REGIONS, regions_of};
use super::kernel::{Kernel, Row};
use super::weights::{QUANTISED_CEILING, Rows};
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::board::{Board, PatternIds};

const ZERO: Row = Row([0; CHANNELS]);
const CEILING: Row = Row([QUANTISED_CEILING; CHANNELS]);

#[derive(Clone, Copy)]
pub struct Accumulator {
    regions: [Row; REGIONS],
    pub sums: [i32; CHANNELS],
}

#[inline(always)]
fn row<I: Kernel>(isa: I, rows: &Rows, id: u16) -> I::Vector {
    isa.load(&rows[usize::from(id) % rows.len()])
}

#[inline(always)]
fn summed<I: Kernel>(isa: I, rows: &Rows, [a, b, c, d]: PatternIds) -> I::Vector {
    isa.add(
        isa.add(row(isa, rows, a), row(isa, rows, b)),
        isa.add(row(isa, rows, c), row(isa, rows, d)),
    )
}

#[inline(always)]
fn clipped<I: Kernel>(isa: I, sum: I::Vector) -> I::Vector {
    isa.min(isa.max(sum, isa.load(&ZERO)), isa.load(&CEILING))
}

/// The channels of a point with these patterns.
#[inline(always)]
pub fn channels<I: Kernel>(isa: I, rows: &Rows, ids: PatternIds) -> I::Vector {
    clipped(isa, summed(isa, rows, ids))
}

impl Accumulator {
    #[inline(always)]
    pub fn new<I: Kernel>(rows: &Rows, board: &Board<I>) -> Self {
        let isa = board.isa;
        let mut new = Self { regions: [ZERO; _], sums: [0; _] };
        for cell in board.empty() {
            let channels = channels(isa, rows, board.ids(cell));
            new.add_to_regions(isa, cell, channels);
            new.add_to_sums(isa.store(channels));
        }
        new
    }

    /// Becomes `parent` with the stone that led to `ply`.
    #[inline(always)]
    pub fn update<I: Kernel>(&mut self, parent: &Self, rows: &Rows, board: &Board<I>, ply: usize) {
        let isa = board.isa;
        let (stone, covered, changes) = board.step_to(ply);
        // The new rows are often out of the cache, and arrive while the parent is copied.
        for change in changes {
            isa.prefetch(&rows[usize::from(change.new) % rows.len()]);
        }
        // A plain copy becomes a call that takes several times as long.
        let zero = isa.load(std::hint::black_box(&ZERO));
        for (region, parent) in self.regions.iter_mut().zip(&parent.regions) {
            *region = isa.store(isa.add(isa.load(parent), zero));
        }
        self.sums = parent.sums;
        let mut total = isa.sub(isa.load(&ZERO), channels(isa, rows, covered));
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
    fn add_to_regions<I: Kernel>(&mut self, isa: I, cell: Cell, gain: I::Vector) {
        let [a, b] = regions_of(cell);
        self.regions[a] = isa.store(isa.add(isa.load(&self.regions[a]), gain));
        self.regions[b] = isa.store(isa.add(isa.load(&self.regions[b]), gain));
    }

    #[inline(always)]
    fn add_to_sums(&mut self, gain: Row) {
        for channel in 0..CHANNELS {
            self.sums[channel] += i32::from(gain.0[channel]);
        }
    }

    /// Over all regions, the sum of each channel's squares and its greatest value. Both are large
    /// where a side's assets lie together, which the plain sums cannot tell.
    #[inline(always)]
    pub fn squares_and_peaks<I: Kernel>(&self, isa: I) -> [Row; 2] {
        let mut squares = isa.load(&ZERO);
        let mut peaks = isa.load(&ZERO);
        for region in &self.regions {
            let region = isa.load(region);
            squares = isa.saturating_add(squares, isa.multiply(region, region));
            peaks = isa.max(peaks, region);
        }
        [isa.store(squares), isa.store(peaks)]
    }

    /// The sum of a point's two regions.
    #[inline(always)]
    pub fn around<I: Kernel>(&self, isa: I, cell: Cell) -> I::Vector {
        let [a, b] = regions_of(cell);
        isa.saturating_add(isa.load(&self.regions[a]), isa.load(&self.regions[b]))
    }
}
