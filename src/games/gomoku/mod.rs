//! Five in a row: freestyle, standard, renju and caro.

mod board;
mod eval;
mod names;
mod opening;
mod play;
mod rule;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod train;

pub use play::profile;
pub use rule::Rule;
