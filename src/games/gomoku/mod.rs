//! Five in a row: freestyle, standard, renju and caro.

mod board;
mod eval;
mod models;
mod opening_names;
mod play;
mod random_opening;
mod rule_table;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod train;

pub use models::Models;
pub use play::profile;
pub use rule_table::Rule;
