//! A plain board: the form in which positions pass between layers.

use super::{Colour, MAX_SIZE, Point};

const STRIDE: usize = MAX_SIZE as usize;

/// Stones on a square board. It knows no rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: u8,
    cells: [Option<Colour>; STRIDE * STRIDE],
}

/// Why text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error("the board has {found} cells, and {size}x{size} needs {}", usize::from(*size).pow(2))]
    Length { found: usize, size: u8 },
    #[error("cell {number} is {found:?}, not X, O or -")]
    Character { number: usize, found: char },
}

impl Grid {
    /// An empty board. Take `size` from a `Variant`.
    pub fn new(size: u8) -> Self {
        debug_assert!(size <= MAX_SIZE);
        Self { size, cells: [None; STRIDE * STRIDE] }
    }

    /// Reads one character a point, from A1 along row 1, then row 2.
    ///
    /// Black is `X`, `B` or `*`, White is `O` or `W`, and empty is `-` or `.`, in either case.
    /// White space is skipped.
    pub fn from_cells(size: u8, text: &str) -> Result<Self, GridError> {
        let mut grid = Self::new(size);
        let cells = || text.chars().filter(|c| !c.is_whitespace());
        let found = cells().count();
        if found != usize::from(size).pow(2) {
            return Err(GridError::Length { found, size });
        }
        for (index, (point, found)) in grid.points().zip(cells()).enumerate() {
            let stone = match found.to_ascii_uppercase() {
                'X' | 'B' | '*' => Some(Colour::Black),
                'O' | 'W' => Some(Colour::White),
                '-' | '.' => None,
                _ => return Err(GridError::Character { number: index + 1, found }),
            };
            grid.set(point, stone);
        }
        Ok(grid)
    }

    /// The board as [`Self::from_cells`] reads it.
    pub fn to_cells(&self) -> String {
        self.points().map(|point| self.get(point).map_or('-', Colour::symbol)).collect()
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn contains(&self, point: Point) -> bool {
        point.column() < self.size && point.row() < self.size
    }

    /// The stone on a point; `None` if it is empty or off this board.
    pub fn get(&self, point: Point) -> Option<Colour> {
        self.cells[point.index(STRIDE)]
    }

    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        debug_assert!(self.contains(point));
        self.cells[point.index(STRIDE)] = stone;
    }

    /// The point this many columns and rows away, if it is on the board.
    pub fn offset(&self, point: Point, columns: i8, rows: i8) -> Option<Point> {
        let column = point.column().checked_add_signed(columns)?;
        let row = point.row().checked_add_signed(rows)?;
        Point::new(column, row).filter(|&point| self.contains(point))
    }

    /// Every point, from A1 along row 1, then row 2.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = usize::from(self.size);
        (0..size * size).map(move |index| Point::from_index(index, size))
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.get(point).is_none())
    }

    pub fn count(&self, colour: Colour) -> usize {
        self.stones().filter(|&(_, stone)| stone == colour).count()
    }
}
