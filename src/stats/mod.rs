//! What game results show: between two engines, and in a field of them.

mod pairs;
mod ratings;

pub use pairs::{Elo, Hypothesis, Pairs, Sprt};
pub use ratings::{Encounter, Ratings};

/// Standard errors on each side of a 95% interval.
const Z_95: f64 = 1.959_964;
