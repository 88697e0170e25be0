//! The vocabulary that every layer shares. It knows no rules.

mod colour;
mod grid;
mod json;
mod point;
mod report;
mod score;
mod text;

pub use colour::{Colour, Outcome};
pub use grid::Grid;
#[allow(unused_imports)]
pub use json::as_text;
pub(crate) use json::serialize_as_text;
pub use point::{Columns, MAX_SIZE, Move, Point};
pub use report::{Depth, Line, Report};
pub use score::Score;
pub use text::ParseError;
