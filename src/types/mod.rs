//! The vocabulary that every layer shares. It knows no rules.

mod colour;
mod grid;
mod json;
mod parse_error;
mod point;
mod report;
mod score;

pub use colour::{Colour, Outcome};
pub use grid::Grid;
pub use json::as_text;
pub(crate) use json::serialize_as_text;
pub use parse_error::ParseError;
pub use point::{Columns, MAX_SIZE, Move, Point};
pub use report::{Depth, Line, Report};
pub use score::Score;
