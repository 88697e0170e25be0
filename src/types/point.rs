//! Points, moves and their names.

use std::{fmt, str::FromStr};

use super::ParseError;

/// The side of the largest board.
pub const MAX_SIZE: u8 = 22;

/// A place on a board, counted from zero: A1 is column 0 of row 0.
///
/// Its name uses every letter, so column 8 is `I`. It parses in either case.
///
/// ```
/// use flipfive::Point;
///
/// let point: Point = "f5".parse()?;
/// assert_eq!((point.column(), point.row()), (5, 4));
/// assert_eq!(point.to_string(), "F5");
/// # Ok::<(), flipfive::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    row: u8,
    column: u8,
}

impl Point {
    /// The point, if the largest board has it.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < MAX_SIZE && row < MAX_SIZE { Some(Self { row, column }) } else { None }
    }

    /// The point at `index` when a board `stride` wide is read row by row.
    pub(crate) const fn from_index(index: usize, stride: usize) -> Self {
        debug_assert!(index / stride < MAX_SIZE as usize && index % stride < MAX_SIZE as usize);
        Self { row: (index / stride) as u8, column: (index % stride) as u8 }
    }

    /// The inverse of [`Self::from_index`].
    pub(crate) const fn index(self, stride: usize) -> usize {
        self.row as usize * stride + self.column as usize
    }

    /// The column, from 0 for A.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 for row 1.
    pub const fn row(self) -> u8 {
        self.row
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&Columns::WithI.name(*self))
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let point = Columns::WithI.read(text).and_then(Move::point);
        point.ok_or_else(|| ParseError::not("a point", text))
    }
}

/// What a side does on its turn. It parses from a point's name, or from `pass`.
///
/// ```
/// use flipfive::{Move, Point};
///
/// assert_eq!("h8".parse::<Move>()?.point(), Point::new(7, 7));
/// assert_eq!("PASS".parse(), Ok(Move::Pass));
/// # Ok::<(), flipfive::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone or disc on a point.
    Place(Point),
    /// Leaves the board as it is.
    Pass,
}

impl Move {
    /// The point played, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&Columns::WithI.name(*self))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Columns::WithI.read(text).ok_or_else(|| ParseError::not("a move", text))
    }
}

/// How columns are lettered. Go programs leave out I; Othello and renju players do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    SkipI,
    WithI,
}

impl Columns {
    const fn letters(self) -> &'static [u8; MAX_SIZE as usize] {
        match self {
            Self::SkipI => b"ABCDEFGHJKLMNOPQRSTUVW",
            Self::WithI => b"ABCDEFGHIJKLMNOPQRSTUV",
        }
    }

    /// The upper-case letter of a column, or `?` past the largest board.
    pub fn letter(self, column: u8) -> char {
        self.letters().get(usize::from(column)).map_or('?', |&letter| char::from(letter))
    }

    /// The point with this letter, in either case, and this row number, from 1.
    pub fn point(self, letter: char, number: u8) -> Option<Point> {
        let letter = letter.to_ascii_uppercase();
        let column = self.letters().iter().position(|&l| char::from(l) == letter)?;
        Point::new(column as u8, number.checked_sub(1)?)
    }

    /// The inverse of [`Self::name`], in either case.
    pub fn read(self, name: &str) -> Option<Move> {
        if name.eq_ignore_ascii_case("pass") {
            return Some(Move::Pass);
        }
        let mut chars = name.chars();
        let letter = chars.next()?;
        let number = Some(chars.as_str()).filter(|digits| !digits.starts_with('+'))?;
        self.point(letter, number.parse().ok()?).map(Move::Place)
    }

    /// `H8` or `pass`.
    pub fn name(self, mv: impl Into<Move>) -> String {
        match mv.into() {
            Move::Place(point) => format!("{}{}", self.letter(point.column), point.row + 1),
            Move::Pass => "pass".to_owned(),
        }
    }
}
