//! Five in a row: freestyle, standard, renju and caro.

mod board;
mod cell;
mod defence;
mod evaluation;
mod fouls;
mod kernels;
mod opening;
mod patterns;
mod play;
mod rule;
mod rules;
mod search;
mod shape;
mod store;
#[cfg(test)]
mod tests;
mod threat;
mod training;

pub use play::profile;
pub use rule::Rule;
