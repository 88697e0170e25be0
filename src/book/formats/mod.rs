//! The other forms that a book is read from and written in.
//!
//! Each function here names whatever it leaves out, by adding words to a set.

pub mod edax;
pub mod text;
pub mod trees;
