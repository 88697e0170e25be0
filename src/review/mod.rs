//! Game review: each move scored against the best one, as text and as a picture.

mod judge;
pub mod svg;
pub mod text;

pub use judge::{Mark, Review, Step};
