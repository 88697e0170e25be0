//! Five in a row: freestyle, standard, renju and caro.

mod board;
mod eval;
mod game_weights;
mod interface;
mod opening_names;
mod random_opening;
mod rule_table;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod train;

pub use game_weights::GameWeights;
pub use interface::profile;
pub use rule_table::Rule;
