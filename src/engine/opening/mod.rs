//! The engine's choices in openings: its turns under an opening rule, and even positions for matches.

mod budget;
mod choice;
#[cfg(test)]
mod tests;

pub use budget::balanced_opening;
pub use choice::opening_turn;
