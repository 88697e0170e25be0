//! The syntax that several formats share.

pub mod board;
pub mod brackets;
pub mod guess;
pub mod movetext;
pub mod rule_names;
