//! A small network over line patterns, which gives a position's value and a score for each move.
//!
//! An empty point's four patterns and its threats each give a row of channels. Their sum is clipped,
//! and the clipped sums of all points are added up in an accumulator, over the board, its regions and
//! its lines. In a line's sum, each point is multiplied by the gate of its pattern on that line.
//! A stone changes few points, so the accumulator is updated from the board's log of changes, and
//! only when a value is asked for.

mod accumulator;
mod cache;
pub mod draws;
mod embedding;
mod evaluator;
pub mod features;
pub mod groups;
mod head;
pub mod layouts;
pub mod network;
pub mod weights;

pub use evaluator::{Evaluator, ScoredMoves};
pub use head::SCORE_PER_BIT;
#[cfg(test)]
pub use head::SCORE_PER_LOGIT;
pub use network::Swing;
pub use weights::Weights;
