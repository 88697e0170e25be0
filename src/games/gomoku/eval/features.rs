//! What the network is told of a position: patterns, regions, threats and where a move lies.

use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, PerCell, STRIDE};
use crate::games::gomoku::board::patterns::PatternParts;
use crate::games::gomoku::board::shape::{Ray, SIGHT, Shape};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::rule_table::Rule;
use crate::nn::LANES;
use crate::simd::Isa;
use crate::types::Colour;

/// Channels come in banks, each a vector wide. Half a bank is Black's view, and half White's.
pub const BANKS: usize = 1;
pub const HALF_BANK: usize = LANES / 2;
pub const CHANNELS: usize = BANKS * LANES;
/// The channels that describe a point as one colour sees it.
pub const VIEW: usize = CHANNELS / 2;

/// Each rule, and White in renju.
pub const ROLES: usize = 6;
const FORM_PAIRS: usize = Ray::FORMS * (Ray::FORMS + 1) / 2;
const POTENTIALS: usize = 26;
const SHAPE_PAIRS: usize = Shape::COUNT * Shape::COUNT;
pub const THREAT_PAIRS: usize = Threat::COUNT * Threat::COUNT;
/// Unordered pairs of distances up to `FAR`.
const OFFSETS: usize = (FAR + 1) * (FAR + 2) / 2;
const FAR: usize = 6;

/// The embeddings of exact patterns come first, and then those that many patterns share.
pub const EXACT_EMBEDDINGS: usize = 2 * FORM_PAIRS;
const BROAD_EMBEDDINGS: usize = POTENTIALS.pow(2) + (1 + ROLES) * SHAPE_PAIRS;
pub const EMBEDDINGS: usize = EXACT_EMBEDDINGS + BROAD_EMBEDDINGS;
const OFFSET_TERMS: usize = OFFSETS * Threat::COUNT;
pub const MOVE_TERMS: usize = ROLES * THREAT_PAIRS + 2 * OFFSET_TERMS;

/// The board is tiled twice with squares of 6x6 points, the second time shifted by half a square,
/// so that points which one tiling separates mostly lie together in the other.
pub const REGIONS: usize = 2 * TILES * TILES;
const TILES: usize = 4;
const TILE: usize = 6;

/// The regions are numbered so that those on a board of this size come first.
pub const fn regions_on(size: usize) -> usize {
    let (plain, shifted) = (tile(size - 1) + 1, tile(size - 1 + TILE / 2) + 1);
    plain * plain + shifted * shifted
}

const fn tile(line: usize) -> usize {
    if line < TILES * TILE { line / TILE } else { TILES - 1 }
}

/// A point's region in each tiling.
#[inline(always)]
pub fn regions_of(cell: Cell) -> [usize; 2] {
    static REGIONS_OF: PerCell<[u8; 2]> = {
        let mut regions = PerCell::filled([0; 2]);
        let mut index = 0;
        while index < 2 * STRIDE * STRIDE {
            let (cell, tiling) = (Cell::new(index / 2), index % 2);
            let (column, row) = (cell.column() + tiling * TILE / 2, cell.row() + tiling * TILE / 2);
            let (column, row) = (tile(column), tile(row));
            let ring = if column > row { column } else { row };
            let before = 2 * ring * ring + (1 - tiling) * (2 * ring + 1);
            regions.0[cell.index()][tiling] = (before + ring + row - column) as u8;
            index += 1;
        }
        regions
    };
    let [a, b] = REGIONS_OF[cell];
    [usize::from(a) % REGIONS, usize::from(b) % REGIONS]
}

/// The set of weights that a side uses.
#[inline(always)]
pub fn role(rule: Rule, colour: Colour) -> usize {
    rule.properties().roles[colour.index()]
}

#[inline(always)]
const fn unordered(a: usize, b: usize) -> usize {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    high * (high + 1) / 2 + low
}

#[inline(always)]
pub fn threat_pair(ours: Threat, theirs: Threat) -> usize {
    ours as usize * Threat::COUNT + theirs as usize
}

/// By colour, the embeddings that add up to a pattern as it sees it. They go from the exact to the
/// broad, so that a rare pattern takes after similar ones.
pub type Features = [[u16; 5]; 2];

/// A line with no stones has none: empty space counts for nothing, on a board of any size.
pub fn features(pattern: &PatternParts, rule: Rule) -> Option<Features> {
    let forms = pattern.rays.map(|[a, b]| unordered(a.form(), b.form()));
    let potentials = pattern.rays.map(potential);
    let view = |colour: Colour| {
        let (us, them) = (colour.index(), (!colour).index());
        let shapes = pattern.shapes[us] as usize * Shape::COUNT + pattern.shapes[them] as usize;
        let shapes = EXACT_EMBEDDINGS + POTENTIALS.pow(2) + shapes;
        let features = [
            forms[us],
            FORM_PAIRS + forms[them],
            EXACT_EMBEDDINGS + potentials[us] * POTENTIALS + potentials[them],
            shapes,
            shapes + (1 + role(rule, colour)) * SHAPE_PAIRS,
        ];
        features.map(|feature| feature as u16)
    };
    pattern.rays.as_flattened().iter().any(|ray| ray.stones != 0).then(|| Colour::BOTH.map(view))
}

/// The most stones in any window of five through the point, and how many windows have that many.
fn potential([a, b]: [Ray; 2]) -> usize {
    let stones = |ray: Ray, points: u8| (ray.stones % (1 << points)).count_ones() as usize;
    let fits = |&before: &u8| before <= a.length && SIGHT as u8 - 1 - before <= b.length;
    let windows =
        (0..SIGHT as u8).filter(fits).map(|n| stones(a, n) + stones(b, SIGHT as u8 - 1 - n));
    windows.clone().max().map_or(0, |most| most * SIGHT + windows.filter(|&n| n == most).count())
}

/// A move has three terms: for its threats, and for where it lies from each side's last stone.
/// This is where each kind begins among the move terms.
pub fn first_terms(role: usize) -> [usize; 3] {
    let by_offset = ROLES * THREAT_PAIRS;
    [role * THREAT_PAIRS, by_offset, by_offset + OFFSET_TERMS]
}

/// The column and row of each of the last two stones. One that is not known is far from everything.
#[derive(Clone, Copy)]
pub struct LastStones([[u16; 2]; 2]);

impl LastStones {
    #[inline(always)]
    pub fn new<I: Isa>(board: &Board<I>) -> Self {
        let place = |cell: Cell| [cell.column() as u16, cell.row() as u16];
        Self([1, 2].map(|ago| board.recent(ago).map_or([2 * STRIDE as u16; 2], place)))
    }

    /// A move's term of each kind, from its cell and what each side would make there. It has no
    /// branch or table, so that a loop over moves is vectorised.
    #[inline(always)]
    pub fn terms(self, cell: u16, ours: u16, theirs: u16) -> [u16; 3] {
        const THREATS: u16 = Threat::COUNT as u16;
        let offset = |[column, row]: [u16; 2]| {
            let (dx, dy) =
                (column.abs_diff(cell % STRIDE as u16), row.abs_diff(cell / STRIDE as u16));
            let (low, high) = (dx.min(dy), dx.max(dy).min(FAR as u16 + 1));
            (high * (high + 1) / 2 + low).min(OFFSETS as u16 - 1) * THREATS
        };
        [ours * THREATS + theirs, offset(self.0[0]) + theirs, offset(self.0[1]) + ours]
    }
}

/// The channels with view `first` in front. Doing it twice gives them back.
#[inline(always)]
pub fn turned<T: Copy>(channels: &[T; CHANNELS], first: usize) -> [T; CHANNELS] {
    let halves = channels.as_chunks::<HALF_BANK>().0;
    let mut turned = *channels;
    for (index, half) in turned.as_chunks_mut().0.iter_mut().enumerate() {
        *half = halves[(index ^ first) % (2 * BANKS)];
    }
    turned
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_board_has_the_first_regions_and_each_is_one_tile() {
        for size in 1..=STRIDE {
            let cells = (0..size * size).map(|at| Cell::new(at / size * STRIDE + at % size));
            let numbered = |cell: Cell| {
                let tile = |shift: usize| [cell.column(), cell.row()].map(|at| (at + shift) / TILE);
                let tiles =
                    [0, TILE / 2].map(|shift| (shift, tile(shift).map(|at| at.min(TILES - 1))));
                regions_of(cell).into_iter().zip(tiles)
            };
            let regions = BTreeSet::from_iter(cells.flat_map(numbered));
            assert!(
                regions.into_iter().map(|(region, _)| region).eq(0..regions_on(size)),
                "{size}"
            );
        }
    }
}
