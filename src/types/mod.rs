//! The vocabulary that every layer shares.

mod colour;
mod game;
mod grid;
mod point;

pub use colour::{Colour, Outcome};
pub use game::{Game, Rule, UnknownGame, UnsupportedSize, Variant};
pub use grid::{Grid, GridError};
pub use point::{Columns, MAX_SIZE, Move, Point};
