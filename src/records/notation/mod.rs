//! What several formats spell alike.

pub mod board;
pub mod brackets;
pub mod guess;
pub mod movetext;
pub mod rules;
