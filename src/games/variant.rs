//! A game on one of its board sizes.

use std::{fmt, str::FromStr};

use super::Game;
use crate::types::{ParseError, Point};

/// A game on a board size that it has. It parses from its name, with or without a size.
///
/// ```
/// use flipfive::{Game, Variant};
///
/// assert_eq!("reversi 6x6".parse(), Ok(Variant::new(Game::Reversi, 6)?));
/// assert_eq!("renju".parse::<Variant>()?.to_string(), "renju 15x15");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    game: Game,
    size: u8,
}

/// A board size that the game lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unacceptable size: {game} is played on size {}", game.profile().sizes)]
pub struct UnsupportedSize {
    game: Game,
}

impl Variant {
    /// `game` on a board of `size` by `size`.
    pub fn new(game: Game, size: usize) -> Result<Self, UnsupportedSize> {
        let size = game.profile().sizes.all().find(|&known| usize::from(known) == size);
        size.map(|size| Self { game, size }).ok_or(UnsupportedSize { game })
    }

    /// `game` on its usual board.
    pub const fn usual(game: Game) -> Self {
        Self { game, size: game.profile().sizes.usual }
    }

    /// The game.
    pub const fn game(self) -> Game {
        self.game
    }

    /// The side of the board.
    pub const fn size(self) -> u8 {
        self.size
    }

    /// The point `x` columns from the left and `y` rows from the top, if the board has it.
    pub(crate) fn point_at(self, x: i64, y: i64) -> Option<Point> {
        let on_board = |line: i64| u8::try_from(line).ok().filter(|&line| line < self.size);
        Point::new(on_board(x)?, self.flip_row(on_board(y)?))
    }

    /// The inverse of [`Self::point_at`].
    pub(crate) fn place_of(self, point: Point) -> (u8, u8) {
        (point.column(), self.flip_row(point.row()))
    }

    fn flip_row(self, row: u8) -> u8 {
        if self.game.profile().has_row_one_on_top { row } else { self.size - 1 - row }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0} {1}x{1}", self.game, self.size)
    }
}

impl FromStr for Variant {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, size) = text.split_once(' ').unwrap_or((text, ""));
        let game = name.parse().map_err(ParseError::new)?;
        if size.is_empty() {
            return Ok(Self::usual(game));
        }
        let square = size.split_once(['x', 'X']).filter(|(width, height)| width == height);
        let side = square.and_then(|(side, _)| side.parse().ok());
        let side = side.ok_or_else(|| ParseError::not("a size such as 8x8", size))?;
        Self::new(game, side).map_err(ParseError::new)
    }
}
