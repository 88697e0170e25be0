//! A record as plain data for JSON, and back with nothing lost.
//!
//! The nodes are a list, each with the index of its parent, so that no depth of tree needs recursion
//! here or in the program that reads it.

mod checking;
mod data;
mod listing;

pub use checking::TreeError;
pub use data::{Claim, Label, Marker, MarkerShape, Tree, TreeClock, TreeHeader, TreeNode};
