//! What the user says of files that leave something open.

use std::mem::discriminant;

use encoding_rs::Encoding;

use super::error::ReadError;
use crate::games::{Game, Rule, Variant};

pub(super) const FREESTYLE: Game = Game::Gomoku(Rule::Freestyle);
pub(super) const STANDARD: Game = Game::Gomoku(Rule::Standard);
pub(super) const RENJU: Game = Game::Gomoku(Rule::Renju);

/// The game, size and encoding to assume where a file does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    pub game: Option<Game>,
    pub size: Option<usize>,
    pub encoding: Option<&'static Encoding>,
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

    /// The rules to try in turn: the hinted one alone, or else `likely`.
    pub(super) fn rules_or(self, likely: &[Game]) -> Vec<Game> {
        self.gomoku().map_or_else(|| likely.to_vec(), |game| vec![game])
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
