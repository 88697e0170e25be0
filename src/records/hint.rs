//! The game, size and encoding that the user names for a file.

use std::mem::discriminant;

use encoding_rs::Encoding;

use super::error::ReadError;
use crate::games::{Game, Rule, Variant};
use crate::types::Columns;

pub(super) const FREESTYLE: Game = Game::Gomoku(Rule::Freestyle);
pub(super) const STANDARD: Game = Game::Gomoku(Rule::Standard);
pub(super) const RENJU: Game = Game::Gomoku(Rule::Renju);

/// What the user says about the files to be read.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    /// The game and the size to assume where a file does not say.
    pub game: Option<Game>,
    pub size: Option<usize>,
    /// Whether `game` also overrides a rule that a file only implies, as a league or a site does.
    pub overrides_rule: bool,
    /// It overrides the encoding that a file declares.
    pub encoding: Option<&'static Encoding>,
    /// The column letters of a list of moves that is typed in place of a file's name.
    pub columns: Columns,
}

impl Default for Hint {
    fn default() -> Self {
        Self {
            game: None,
            size: None,
            overrides_rule: true,
            encoding: None,
            columns: Columns::WithI,
        }
    }
}

impl Hint {
    /// The same hint, for this game and size.
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { game: Some(variant.game()), size: Some(variant.size().into()), ..self }
    }

    /// The hinted game if it is five in a row.
    pub(super) fn gomoku(self) -> Option<Game> {
        self.game.filter(|game| game.rule().is_some())
    }

    /// The hinted rule, if it counts for more than one that a file implies.
    pub(super) fn overriding_rule(self) -> Option<Game> {
        self.gomoku().filter(|_| self.overrides_rule)
    }

    /// The hinted size, unless it was meant for another kind of game.
    pub(super) fn size_of(self, game: Game) -> Option<usize> {
        let is_alike = |hinted| discriminant(&hinted) == discriminant(&game);
        self.size.filter(|_| self.game.is_none_or(is_alike))
    }

    /// `game` on the hinted board, or on its usual one.
    pub(super) fn variant(self, game: Game) -> Result<Variant, ReadError> {
        self.size_of(game).map_or(Ok(Variant::usual(game)), |size| sized(game, size))
    }
}

impl From<Variant> for Hint {
    fn from(variant: Variant) -> Self {
        Self::default().with_variant(variant)
    }
}

pub(super) fn sized(game: Game, size: usize) -> Result<Variant, ReadError> {
    Variant::new(game, size).map_err(ReadError::new)
}

/// The size of a board whose file gives both of its sides.
pub(super) fn square(width: usize, height: usize) -> Result<usize, ReadError> {
    let refuse = || ReadError::new(format_args!("{width}x{height} is no square board"));
    (width == height).then_some(width).ok_or_else(refuse)
}
