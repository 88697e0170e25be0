//! The groups of points whose channels the network adds up: regions and lines.

use crate::games::gomoku::board::cell::{Cell, PerCell, STRIDE};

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

/// The lines of all four directions. Those that are `LINE_PERIOD` apart count as one, since a fight
/// is seldom so wide.
pub const LINES: usize = 4 * LINE_PERIOD;
const LINE_PERIOD: usize = 16;

/// A byte for each of a point's two regions and four lines.
static GROUPS_OF: PerCell<u64> = {
    let mut groups = PerCell::filled(0);
    let mut index = 0;
    while index < 6 * STRIDE * STRIDE {
        let (cell, kind) = (Cell::new(index / 6), index % 6);
        let number = if kind < 2 { region(cell, kind) } else { line(cell, kind - 2) };
        groups.0[cell.index()] |= (number as u64) << (8 * kind);
        index += 1;
    }
    groups
};

const fn region(cell: Cell, tiling: usize) -> usize {
    let (column, row) = (cell.column() + tiling * TILE / 2, cell.row() + tiling * TILE / 2);
    let (column, row) = (tile(column), tile(row));
    let ring = if column > row { column } else { row };
    let before = 2 * ring * ring + (1 - tiling) * (2 * ring + 1);
    before + ring + row - column
}

const fn line(cell: Cell, direction: usize) -> usize {
    direction * LINE_PERIOD + cell.on_line(direction).0 % LINE_PERIOD
}

/// A point's region in each tiling.
#[inline(always)]
pub fn regions_of(cell: Cell) -> [usize; 2] {
    let [a, b, ..] = GROUPS_OF[cell].to_le_bytes();
    [usize::from(a) % REGIONS, usize::from(b) % REGIONS]
}

/// A point's line in each direction.
#[inline(always)]
pub fn lines_of(cell: Cell) -> [usize; 4] {
    lines_from(cell, 0)
}

/// The same lines, starting with the one in this direction and going round.
#[inline(always)]
pub fn lines_from(cell: Cell, direction: u16) -> [usize; 4] {
    let lines = ((GROUPS_OF[cell] >> 16) as u32).rotate_right(8 * u32::from(direction));
    let line = |place: u32| (lines >> (8 * place)) as usize % LINES;
    [line(0), line(1), line(2), line(3)]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn points_share_a_line_only_if_they_lie_along_its_direction() {
        let cells = || (0..8 * 8).map(|at| Cell::new((at / 8 + 9) * STRIDE + at % 8 + 12));
        for (a, b) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
            let [dx, dy] = [Cell::column, Cell::row].map(|of| of(a) as isize - of(b) as isize);
            let shared = lines_of(a).map(|line| lines_of(b).contains(&line));
            assert_eq!(shared, [dy == 0, dx == 0, dx == dy, dx == -dy]);
        }
    }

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
