//! The games by name, and the one place that picks a game.

use std::{fmt, str::FromStr};

use super::gomoku::{self, Rule};
use super::{Profile, Rules, Search, reversi, tictactoe};
use crate::types::{deserialize_from_text, serialize_as_text, text_schema};

/// A game that the engine plays. It parses from its name, in any case.
///
/// ```
/// use flipfive::{Game, Rule};
///
/// assert_eq!("Othello".parse(), Ok(Game::Reversi));
/// assert_eq!(Game::Gomoku(Rule::Renju).to_string(), "renju");
/// assert!(Game::all().any(|game| game == Game::TicTacToe));
/// ```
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
    /// Every game, in the order of menus and lists.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Reversi].into_iter().chain(Rule::ALL.map(Self::Gomoku)).chain([Self::TicTacToe])
    }

    /// This game's properties, and the code that plays it.
    pub(crate) const fn profile(self) -> Profile {
        match self {
            Self::Reversi => reversi::PROFILE,
            Self::Gomoku(rule) => gomoku::profile(rule),
            Self::TicTacToe => tictactoe::PROFILE,
        }
    }

    pub(crate) const fn rules(self) -> &'static dyn Rules {
        self.profile().rules
    }

    pub(crate) const fn search(self) -> &'static dyn Search {
        self.profile().search
    }

    pub(crate) const fn name(self) -> &'static str {
        self.profile().name
    }

    /// The rule, if this is five in a row.
    pub const fn rule(self) -> Option<Rule> {
        if let Self::Gomoku(rule) = self { Some(rule) } else { None }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

serialize_as_text!(Game);
deserialize_from_text!(Game);
text_schema!(Game, "The name of a game, such as `reversi` or `renju`.");

/// A name that belongs to no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game; the games are {}", Vec::from_iter(Game::all().map(Game::name)).join(", "))]
#[non_exhaustive]
pub struct UnknownGame;

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        let is_named = |game: &Self| {
            let Profile { name, aliases, .. } = game.profile();
            aliases.iter().chain([&name]).any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::all().find(is_named).ok_or(UnknownGame)
    }
}
