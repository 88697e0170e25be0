//! Points as small indices, and sets of them. Every board size shares one layout.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use crate::types::{MAX_SIZE, Point};

pub const STRIDE: usize = MAX_SIZE as usize;
/// A power of two, so that a mask stands in for a bounds check.
pub const CELLS: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self((index % CELLS) as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % STRIDE
    }

    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / STRIDE
    }

    /// The cell this many steps along a direction. The caller knows that it is on the board.
    #[inline(always)]
    pub const fn step(self, direction: usize, steps: isize) -> Self {
        const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, 1 - STRIDE as isize];
        Self::new(self.index().wrapping_add_signed(STEPS[direction] * steps))
    }

    /// The line through this cell in a direction, and the cell's place along that line.
    #[inline(always)]
    pub const fn on_line(self, direction: usize) -> (usize, usize) {
        let (column, row) = (self.column(), self.row());
        match direction {
            0 => (row, column),
            1 => (column, row),
            2 => (column + STRIDE + 2 - row, column),
            _ => (column + row, column),
        }
    }

    pub const fn point(self) -> Point {
        Point::from_index(self.index(), STRIDE)
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new(point.index(STRIDE))
    }
}

/// A value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct PerCell<T>(pub [T; CELLS]);

impl<T: Copy> PerCell<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(pub [u64; CELLS / 64]);

impl Set {
    pub const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    #[inline(always)]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// The member, if there is exactly one.
    #[inline(always)]
    pub fn only(self) -> Option<Cell> {
        let mut cells = self.into_iter();
        cells.next().filter(|_| cells.next().is_none())
    }

    #[inline(always)]
    fn combine(mut self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..self.0.len() {
            self.0[index] = words(self.0[index], other.0[index]);
        }
        self
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for Set {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl FromIterator<Cell> for Set {
    fn from_iter<T: IntoIterator<Item = Cell>>(cells: T) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for Set {
    type Item = Cell;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        let mut words = 0;
        for index in 0..self.0.len() {
            words |= u32::from(self.0[index] != 0) << index;
        }
        Members { set: self, words }
    }
}

pub struct Members {
    set: Set,
    /// A bit for each word with members left, so that no branch has to skip the empty ones.
    words: u32,
}

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let index = self.words.trailing_zeros() as usize;
        let word = self.set.0.get_mut(index)?;
        let bit = word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        self.words ^= u32::from(*word == 0) << index;
        Some(Cell::new(index * 64 + bit))
    }
}

/// Where a stone makes moves worth trying: within two points, or three along a line.
pub static NEIGHBOURS: PerCell<Set> = surroundings(2, 3);
/// The cells that can share a five with a cell.
pub static STARS: PerCell<Set> = surroundings(0, 4);

const fn surroundings(square: usize, line: usize) -> PerCell<Set> {
    let mut sets = PerCell::filled(Set::EMPTY);
    let mut index = 0;
    while index < STRIDE * STRIDE {
        let centre = Cell::new(index);
        let side = 2 * line + 1;
        let mut offset = 0;
        while offset < side * side {
            let column = (centre.column() + offset % side).wrapping_sub(line);
            let row = (centre.row() + offset / side).wrapping_sub(line);
            let (dx, dy) = ((offset % side).abs_diff(line), (offset / side).abs_diff(line));
            let belongs = dx == 0 || dy == 0 || dx == dy || (dx <= square && dy <= square);
            if belongs && column < STRIDE && row < STRIDE {
                sets.0[index].insert(Cell::new(row * STRIDE + column));
            }
            offset += 1;
        }
        index += 1;
    }
    sets
}
