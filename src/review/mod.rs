//! Game review: each move scored against the best one, as text and as a picture.

mod drawing;
mod judge;
mod summary;
pub mod svg;
pub mod text;
mod words;

pub use judge::Review;
pub use summary::Summary;
