//! The clipped channels of the empty points, summed over the board, its regions and its lines.

use super::embedding::GATE_LIMIT;
use super::features::{BANKS, RowIds, row_ids, threats_id};
use super::groups::{LINES, REGIONS, lines_from, lines_of, regions_of, regions_on};
use super::network::CEILING;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::games::gomoku::board::{Board, Change, PatternIds};
use crate::nn::LANES;
use crate::simd::{Isa, prefetch};

/// A quantised channel of one. The ceiling times the points that a stone changes fits 16 bits.
pub const CHANNEL_UNIT: f32 = 256.0;
const QUANTISED_CEILING: i16 = (CEILING * CHANNEL_UNIT) as i16 - 1;
/// A quantised gate of one.
pub const GATE_UNIT: f32 = 8192.0;
const _: () = assert!(GATE_LIMIT * GATE_UNIT < i16::MAX as f32);

/// Quantised channels: a pattern's or a pair of threats', or their sum over a region or a line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row(pub [[i16; LANES]; BANKS]);

impl Row {
    pub const ZERO: Self = Self([[0; _]; _]);
}

/// They lie side by side, since an update needs both.
#[derive(Clone, Copy, Debug)]
#[repr(align(128))]
pub struct GatedRow {
    pub row: Row,
    pub gate: Row,
}

/// By id, and a power of two long.
pub type Rows = [GatedRow; 2 * DIAGONAL];

#[derive(Clone, Copy)]
pub struct Accumulator {
    pub lines: [Row; LINES],
    regions: [Row; REGIONS],
    pub sums: [[i32; LANES]; BANKS],
    /// How many of the regions lie on the board.
    region_count: usize,
}

#[inline(always)]
pub fn row<I: Isa>(isa: I, rows: &Rows, bank: usize, id: u16) -> I::Vector {
    isa.load(&rows[usize::from(id) % rows.len()].row.0[bank])
}

/// What a point with these channels adds to a line on which it has this pattern.
#[inline(always)]
fn gated<I: Isa>(isa: I, rows: &Rows, bank: usize, id: u16, channels: I::Vector) -> I::Vector {
    // A rounded product drops two bits more than a gate has.
    let twice = isa.add(channels, channels);
    let gate = isa.load(&rows[usize::from(id) % rows.len()].gate.0[bank]);
    isa.rounded_product(isa.add(twice, twice), gate)
}

#[inline(always)]
fn summed<I: Isa>(isa: I, rows: &Rows, bank: usize, [a, b, c, d]: PatternIds) -> I::Vector {
    isa.add(
        isa.add(row(isa, rows, bank, a), row(isa, rows, bank, b)),
        isa.add(row(isa, rows, bank, c), row(isa, rows, bank, d)),
    )
}

/// The sum of a point's patterns, with its threats added and then clipped.
#[inline(always)]
fn clipped<I: Isa>(isa: I, rows: &Rows, bank: usize, sum: I::Vector, threats: u16) -> I::Vector {
    let sum = isa.add(sum, row(isa, rows, bank, threats));
    isa.min(isa.max(sum, isa.splat(0)), isa.splat(QUANTISED_CEILING))
}

/// One bank of the channels of a point with these rows.
#[inline(always)]
pub fn channels<I: Isa>(isa: I, rows: &Rows, bank: usize, ids: RowIds) -> I::Vector {
    let [patterns @ .., threats] = ids;
    clipped(isa, rows, bank, summed(isa, rows, bank, patterns), threats)
}

impl Accumulator {
    #[inline(always)]
    pub fn new<I: Isa>(rows: &Rows, board: &Board<I>) -> Self {
        let isa = board.isa;
        let far = board.empty().into_iter().map(|cell| cell.row().max(cell.column())).max();
        let region_count = regions_on(far.unwrap_or(0) + 1);
        let mut new = Self {
            lines: [Row::ZERO; _],
            regions: [Row::ZERO; _],
            sums: [[0; _]; _],
            region_count,
        };
        for cell in board.empty() {
            for bank in 0..BANKS {
                let channels = channels(isa, rows, bank, row_ids(board, cell));
                new.add_to_regions(isa, cell, bank, channels);
                for (line, id) in lines_of(cell).into_iter().zip(board.ids(cell)) {
                    new.add_to_line(isa, line, bank, gated(isa, rows, bank, id, channels));
                }
                new.add_to_sums(bank, isa.store(channels));
            }
        }
        new
    }

    /// Becomes `parent` with the stone that led to `ply`.
    #[inline(always)]
    pub fn update<I: Isa>(&mut self, parent: &Self, rows: &Rows, board: &Board<I>, ply: usize) {
        let isa = board.isa;
        let (stone, changes) = board.step_to(ply);
        // The new rows are often out of the cache, and arrive while the parent is copied.
        for change in changes {
            let GatedRow { row, gate } = &rows[usize::from(change.new) % rows.len()];
            row.0.iter().chain(&gate.0).for_each(prefetch);
        }
        copy(isa, &mut self.lines, &parent.lines);
        copy(isa, &mut self.regions, parent.regions());
        self.sums = parent.sums;
        let mut totals = [isa.splat(0); BANKS];
        for (bank, total) in totals.iter_mut().enumerate() {
            *total = self.cover(rows, board, bank, stone);
        }
        for change in changes {
            for (bank, total) in totals.iter_mut().enumerate() {
                *total = isa.add(*total, self.apply(isa, rows, bank, change));
            }
        }
        for (bank, total) in totals.into_iter().enumerate() {
            self.add_to_sums(bank, isa.store(total));
        }
    }

    /// Takes the point under a new stone out of its groups, and returns what the board gains.
    #[inline(always)]
    fn cover<I: Isa>(
        &mut self,
        rows: &Rows,
        board: &Board<I>,
        bank: usize,
        stone: Cell,
    ) -> I::Vector {
        let (isa, ids) = (board.isa, board.ids(stone));
        let threats = threats_id(board.covered_threats(stone));
        let lost = clipped(isa, rows, bank, summed(isa, rows, bank, ids), threats);
        for (line, id) in lines_of(stone).into_iter().zip(ids) {
            let gain = isa.sub(isa.splat(0), gated(isa, rows, bank, id, lost));
            self.add_to_line(isa, line, bank, gain);
        }
        let gain = isa.sub(isa.splat(0), lost);
        self.add_to_regions(isa, stone, bank, gain);
        gain
    }

    /// Brings a changed point's groups up to date, and returns what the board gains.
    #[inline(always)]
    fn apply<I: Isa>(&mut self, isa: I, rows: &Rows, bank: usize, change: &Change) -> I::Vector {
        let &Change { cell, direction, new, threats, new_threats, .. } = change;
        let [old, b, c, d] = change.before_from_replaced();
        let kept = isa.add(row(isa, rows, bank, b), row(isa, rows, bank, c));
        let kept = isa.add(kept, row(isa, rows, bank, d));
        let before = isa.add(kept, row(isa, rows, bank, old));
        let before = clipped(isa, rows, bank, before, threats_id(threats));
        let after = isa.add(kept, row(isa, rows, bank, new));
        let after = clipped(isa, rows, bank, after, threats_id(new_threats));
        let gain = isa.sub(after, before);
        self.add_to_regions(isa, cell, bank, gain);
        let [own_line, other_lines @ ..] = lines_from(cell, direction);
        for (line, id) in other_lines.into_iter().zip([b, c, d]) {
            let lost = gated(isa, rows, bank, id, before);
            self.add_to_line(isa, line, bank, isa.sub(gated(isa, rows, bank, id, after), lost));
        }
        let lost = gated(isa, rows, bank, old, before);
        self.add_to_line(isa, own_line, bank, isa.sub(gated(isa, rows, bank, new, after), lost));
        gain
    }

    #[inline(always)]
    pub fn regions(&self) -> &[Row] {
        &self.regions[..self.region_count.min(REGIONS)]
    }

    #[inline(always)]
    fn add_to_regions<I: Isa>(&mut self, isa: I, cell: Cell, bank: usize, gain: I::Vector) {
        for region in regions_of(cell) {
            let sum = &mut self.regions[region].0[bank];
            *sum = isa.store(isa.add(isa.load(sum), gain));
        }
    }

    #[inline(always)]
    fn add_to_line<I: Isa>(&mut self, isa: I, line: usize, bank: usize, gain: I::Vector) {
        let sum = &mut self.lines[line].0[bank];
        *sum = isa.store(isa.add(isa.load(sum), gain));
    }

    #[inline(always)]
    fn add_to_sums(&mut self, bank: usize, gain: [i16; LANES]) {
        for (sum, gain) in self.sums[bank].iter_mut().zip(gain) {
            *sum += i32::from(gain);
        }
    }

    /// One bank of the sum of a point's two regions.
    #[inline(always)]
    pub fn around<I: Isa>(&self, isa: I, [a, b]: [usize; 2], bank: usize) -> I::Vector {
        isa.saturating_add(isa.load(&self.regions[a].0[bank]), isa.load(&self.regions[b].0[bank]))
    }
}

#[inline(always)]
fn copy<I: Isa>(isa: I, groups: &mut [Row], from: &[Row]) {
    // A plain copy becomes a call that takes several times as long.
    let zero = isa.load(std::hint::black_box(&[0i16; LANES]));
    for (group, from) in groups.iter_mut().zip(from) {
        for bank in 0..BANKS {
            group.0[bank] = isa.store(isa.add(isa.load(&from.0[bank]), zero));
        }
    }
}

/// Over the regions or the lines, the sum of each channel's squares and its greatest value. Both are
/// large where a side's assets lie together, which the plain sums cannot tell.
#[inline(always)]
pub fn squares_and_peaks<I: Isa>(isa: I, groups: &[Row]) -> [[I::Vector; BANKS]; 2] {
    let [mut squares, mut peaks] = [[isa.splat(0); BANKS]; 2];
    for group in groups {
        for bank in 0..BANKS {
            let group = isa.load(&group.0[bank]);
            squares[bank] = isa.saturating_add(squares[bank], isa.rounded_product(group, group));
            peaks[bank] = isa.max(peaks[bank], group);
        }
    }
    [squares, peaks]
}
