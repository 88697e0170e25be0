//! Game records: bytes to and from one game tree.
//!
//! A [`Source`] recognises a file's bytes and yields its games, and a [`Writer`] is the way back.
//! Each format is a file in `formats` and a row in `table.rs`. The syntax that several of them
//! share is in `notation`. Every reader hands its moves to a `Builder`, which checks them.
//!
//! A point keeps its place in the picture: the first row of a file is the top one, which is row 1
//! in Reversi and the highest row in the other games.

mod builder;
mod date;
mod error;
mod flat;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod header;
mod hint;
mod main_line;
mod node;
mod notation;
mod note;
mod opening_steps;
mod packing;
mod parts;
mod proof;
mod pruning;
mod raw_file;
mod record;
mod replace;
mod source;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod traversal;
mod tree;
#[cfg(feature = "play")]
mod turns;
mod verdict;
mod writer;

pub use error::{ReadError, WriteError};
pub use flat::{
    Claim, Label, Marker, MarkerShape, Tree, TreeClock, TreeError, TreeHeader, TreeNode,
};
pub use formats::{ggf, sgf};
pub use hint::Hint;
pub use main_line::{MainLine, Stretch};
pub use node::Node;
pub use note::{Note, Property, Quality, Shape};
pub use record::Record;
pub use source::{NO_WTHOR_NAMES, Source};
pub use table::{Format, UnknownFormat};
pub use tree::NodeId;
pub use verdict::{Ending, Verdict};
pub use writer::{Writer, Written};
