//! Opening books, for every game: positions with their scored moves, kept as a graph.
//!
//! A [`Key`] names a position up to symmetry, and an [`Entry`] is what is known of it. A [`Store`]
//! holds the entries. An [`Editor`] adds to one and backs the values up, and a [`Book`] is played
//! from. docs/books.md describes the method and the file.

mod advice;
#[cfg(feature = "book")]
mod database;
mod editor;
mod entry;
mod file;
mod frontier;
mod key;
mod playing;
mod question;
mod store;
#[cfg(test)]
mod tests;
mod text;

pub use advice::Book;
pub use editor::Editor;
pub use entry::{Choice, Entry, Rest};
pub use file::open;
pub use key::{Key, View};
pub use question::{Lesson, Question};
pub use store::{Access, Memory, Store};
pub use text::{VARIANT as TEXT_VARIANT, write as write_text};
