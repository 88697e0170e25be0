//! Game review: each move scored against the best one, as text and as a picture.

mod drawing;
mod game;
mod moves;
mod summary;
pub mod svg;
pub mod text;
mod words;

pub use game::Review;
pub use moves::{Mark, Step, judge_moves};
pub use summary::Summary;
