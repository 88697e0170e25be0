//! The rules as the search needs them: line patterns, threats, forbidden points and defences.

pub mod cell;
mod defence;
mod fouls;
pub mod patterns;
mod position;
pub mod shape;
pub mod threat;

pub use defence::MoveList;
pub use position::{Board, Change, PatternIds};
