//! A board as lists of stones, for JSON.

use serde::{Deserialize, Serialize};

use super::Position;
use crate::games::Variant;
use crate::types::{Colour, Grid, ParseError, Point};

/// A whole board, and the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// Black's stones.
    #[serde(default)]
    pub black: Vec<Point>,
    /// White's stones.
    #[serde(default)]
    pub white: Vec<Point>,
    /// The side to move, which is Black unless it is given.
    #[serde(default = "first_player")]
    pub side: Colour,
}

fn first_player() -> Colour {
    Colour::Black
}

impl Setup {
    /// The board as it stands in `position`.
    pub fn of(position: &Position) -> Self {
        let points = |colour| {
            position.stones().filter(|&(_, stone)| stone == colour).map(|(at, _)| at).collect()
        };
        Self { black: points(Colour::Black), white: points(Colour::White), side: position.side() }
    }

    /// The board before the moves of `position`, unless that is the game's usual start.
    pub fn at_start_of(position: &Position) -> Option<Self> {
        let start = position.start();
        (start != Position::new(position.variant())).then(|| Self::of(&start))
    }

    /// This board in a game, or which of its points is wrong.
    pub fn position(&self, variant: Variant) -> Result<Position, ParseError> {
        let mut grid = Grid::new(variant.size());
        for (colour, points) in [(Colour::Black, &self.black), (Colour::White, &self.white)] {
            for &point in points {
                let checked = super::check_empty(&grid, point);
                checked.map_err(|cause| ParseError::new(format_args!("{point}: {cause}")))?;
                grid.set(point, Some(colour));
            }
        }
        Ok(Position::set_up(variant, grid, self.side))
    }
}
