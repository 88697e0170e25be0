//! Opening books, for every game: positions with their scored moves, kept as a graph.
//!
//! A [`Key`](crate::position::Key) names a position up to symmetry, and an [`Entry`] is what is
//! known of it. `storage` keeps the entries. A [`Book`] reads them, and a [`BookEditor`] adds to
//! them and backs their values up. docs/books.md describes the method and the file.

mod advice;
mod editor;
mod entry;
mod error;
mod exchange;
mod formats;
mod frontier;
mod growth;
mod job;
mod learning;
mod lookup;
mod storage;
#[cfg(test)]
mod tests;

pub use editor::BookEditor;
pub use entry::{Choice, Entry};
pub use error::{BookError, BookFileError};
pub use exchange::{BookExport, BookFormat};
pub use formats::edax::check as check_edax;
pub use growth::Growth;
pub use job::Openings;
pub use learning::learn_game;
pub use lookup::Book;
