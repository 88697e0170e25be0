//! Statistics of game results: Elo, the SPRT and rating lists.

mod pairs;
mod ratings;

pub use pairs::{Elo, Hypothesis, Pairs, Sprt};
pub use ratings::{HeadToHead, Ratings};

/// Standard errors on each side of a 95% interval.
const Z_95: f64 = 1.959_964;
/// Fewer pairs than this are too few to estimate their own variance.
const MIN_PAIRS_FOR_VARIANCE: u64 = 20;
