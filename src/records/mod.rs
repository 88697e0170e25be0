//! Game records: files to and from one game tree.
//!
//! A [`Source`] recognises a file and yields its games, and [`Format::write`] is the way back.
//! Each format is a file in `formats` and a row in the table of `format.rs`; what several of them
//! spell alike is in `notation`. Every reader hands its moves to a `Builder`, which checks them.
//!
//! A point keeps its place in the picture: the first row of a file is the top one, which is row 1
//! in Reversi and the highest row in the other games.

#[cfg(feature = "play")]
mod browsing;
mod builder;
mod date;
mod error;
mod format;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod header;
mod hint;
mod input;
mod library;
mod notation;
mod note;
mod opening;
mod parts;
mod proof;
mod record;
mod source;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;
mod walking;

pub use error::{ReadError, WriteError};
pub use format::{Format, UnknownFormat};
pub use formats::{ggf, sgf};
pub use hint::Hint;
pub use library::Node;
pub use note::{Note, Property, Quality};
pub use record::Record;
pub use source::Source;
pub use tree::NodeId;
pub use verdict::{Ending, Verdict};
