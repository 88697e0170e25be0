//! Tic-tac-toe: the smallest game, and the one to copy when adding another.

mod board;
mod interface;
mod search;
#[cfg(test)]
mod tests;

pub use interface::PROFILE;
