//! Scores inside the search.

/// A lead for the side to move, in parts of a disc.
pub type Value = i32;
/// The [`Value`] of one disc.
pub const DISC: Value = 128;
/// Beyond every value, and within the 16 bits that the table keeps.
pub const INFINITE: Value = 120 * DISC;
