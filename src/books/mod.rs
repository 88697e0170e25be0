//! Making books: searches on every core, and other programs' trees in and out.

pub mod edax;
mod growth;
pub mod trees;

pub use growth::Growth;
