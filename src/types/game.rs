//! The games, and the board sizes that each is played on.

use std::{fmt, str::FromStr};

use super::MAX_SIZE;

/// What counts as five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more.
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and has forbidden points; White needs five or more.
    Renju,
    /// Six or more, or five that are not blocked at both ends.
    Caro,
    /// Exactly five that are not blocked at both ends.
    CaroExact,
}

/// A game that the engine plays. It parses from its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Reversi, with the empty squares going to the winner.
    Reversi,
    /// Five in a row.
    Gomoku(Rule),
    /// Three in a row.
    TicTacToe,
}

impl Game {
    pub(crate) const ALL: [Self; 7] = [
        Self::Reversi,
        Self::Gomoku(Rule::Freestyle),
        Self::Gomoku(Rule::Standard),
        Self::Gomoku(Rule::Renju),
        Self::Gomoku(Rule::Caro),
        Self::Gomoku(Rule::CaroExact),
        Self::TicTacToe,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Reversi => "reversi",
            Self::Gomoku(Rule::Freestyle) => "gomoku",
            Self::Gomoku(Rule::Standard) => "standard",
            Self::Gomoku(Rule::Renju) => "renju",
            Self::Gomoku(Rule::Caro) => "caro",
            Self::Gomoku(Rule::CaroExact) => "caro-exact",
            Self::TicTacToe => "tictactoe",
        }
    }

    /// The board sizes of this game, from the smallest.
    pub(crate) fn sizes(self) -> impl Iterator<Item = u8> {
        match self {
            Self::Reversi => (4..=10).step_by(2),
            Self::Gomoku(_) => (5..=MAX_SIZE).step_by(1),
            Self::TicTacToe => (3..=3).step_by(1),
        }
    }

    const fn sizes_in_words(self) -> &'static str {
        match self {
            Self::Reversi => "4, 6, 8 or 10",
            Self::Gomoku(_) => "5 to 22",
            Self::TicTacToe => "3",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that belongs to no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game; the games are {}", Game::ALL.map(Game::name).join(", "))]
#[non_exhaustive]
pub struct UnknownGame;

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        match name.to_ascii_lowercase().as_str() {
            "othello" => Ok(Self::Reversi),
            "freestyle" => Ok(Self::Gomoku(Rule::Freestyle)),
            name => Self::ALL.into_iter().find(|game| game.name() == name).ok_or(UnknownGame),
        }
    }
}

/// A game on a board size that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    game: Game,
    size: u8,
}

/// A board size that the game lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unacceptable size: {game} is played on size {}", game.sizes_in_words())]
pub struct UnsupportedSize {
    game: Game,
}

impl Variant {
    /// `game` on a board of `size` by `size`.
    pub fn new(game: Game, size: usize) -> Result<Self, UnsupportedSize> {
        let size = game.sizes().find(|&known| usize::from(known) == size);
        size.map(|size| Self { game, size }).ok_or(UnsupportedSize { game })
    }

    /// `game` on its usual board.
    pub const fn usual(game: Game) -> Self {
        let size = match game {
            Game::Reversi => 8,
            Game::Gomoku(_) => 15,
            Game::TicTacToe => 3,
        };
        Self { game, size }
    }

    /// The game.
    pub const fn game(self) -> Game {
        self.game
    }

    /// The side of the board.
    pub const fn size(self) -> u8 {
        self.size
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0} {1}x{1}", self.game, self.size)
    }
}
