//! What is asked of a collection.

use crate::games::{Game, Variant};
use crate::position::{Position, opening_moves};
use crate::types::{Colour, ParseError};

/// Which games of a collection are wanted. The default takes them all.
///
/// Names are compared without case, accents or punctuation.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The games that reached this position, by any order of moves and turned any way.
    pub position: Option<Position>,
    /// Part of a player's name. If it is someone's whole name, it means that player alone.
    pub player: Option<String>,
    /// The colour that [`Self::player`] had.
    pub colour: Option<Colour>,
    /// Part of the event's name.
    pub event: Option<String>,
    /// The earliest year. A game with no date is then left out.
    pub first_year: Option<u16>,
    /// The latest year, likewise.
    pub last_year: Option<u16>,
    /// In place of `position`, moves that are read in each game and size that a collection has.
    pub(crate) after: Option<String>,
    pub(crate) game: Option<Game>,
    pub(crate) size: Option<usize>,
}

impl Query {
    pub(super) fn takes_variant(&self, variant: Variant) -> bool {
        self.position.as_ref().is_none_or(|position| position.variant() == variant)
            && self.game.is_none_or(|game| game == variant.game())
            && self.size.is_none_or(|size| size == usize::from(variant.size()))
    }

    pub(super) fn takes_year(&self, year: Option<u16>) -> bool {
        self.first_year.is_none_or(|first| year.is_some_and(|year| year >= first))
            && self.last_year.is_none_or(|last| year.is_some_and(|year| year <= last))
    }

    pub(super) fn has_position(&self) -> bool {
        self.position.is_some() || self.after.is_some()
    }

    /// The position whose moves are listed for games of this variant.
    pub(super) fn position_in(&self, variant: Variant) -> Result<Position, ParseError> {
        let moves = self.after.as_deref().unwrap_or_default().replace(',', " ");
        let moves = opening_moves(variant, moves.trim()).unwrap_or(&moves);
        self.position.clone().map_or_else(|| Position::new(variant).after(moves), Ok)
    }
}
