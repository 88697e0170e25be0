//! Opening books, for every game: positions with their scored moves, kept as a graph.
//!
//! A [`Key`](crate::position::Key) names a position up to symmetry, and an [`Entry`] is what is known of it. A [`Store`]
//! holds the entries. An [`Editor`] adds to one and backs the values up, and a [`Book`] is played
//! from. docs/books.md describes the method and the file.

mod advice;
#[cfg(feature = "book")]
mod database;
pub mod edax;
mod editor;
mod entry;
mod file;
mod frontier;
mod growth;
mod learning;
mod question;
mod store;
#[cfg(test)]
mod tests;
mod text;
pub mod trees;

pub use advice::Book;
pub use editor::Editor;
pub use entry::{Choice, Entry, Rest};
pub use file::open;
pub use growth::Growth;
pub use learning::learn_game;
pub use question::{Lesson, Question};
#[cfg(any(test, fuzzing))]
pub use store::Memory;
pub use store::{Access, Store};
pub use text::{VARIANT as TEXT_VARIANT, write as write_text};
