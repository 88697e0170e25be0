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
pub use json::{as_text, from_text, is_default};
pub(crate) use json::{deserialize_from_text, schema_of_fields, serialize_as_text, text_schema};
pub use parse_error::ParseError;
pub use point::{Columns, MAX_SIZE, Move, Point};
pub use report::{Depth, Line, Report};
pub(crate) use score::Drawishness;
pub use score::Score;
