//! Matches and tournaments between engines, refereed by our rules and saved game by game.

mod adjudication;
mod config;
mod engine_config;
mod engine_files;
mod game_result;
mod header;
mod player;
mod referee;
mod result_file;
mod runner;
mod schedule;
mod scoreboard;
mod standings;
mod start_positions;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod watchdog;

pub use adjudication::{Adjudication, Threshold};
pub use config::MatchConfig;
pub use engine_config::{EngineConfig, make_unique, parse_time};
pub use header::MAX_ENGINES;
#[cfg(fuzzing)]
pub use result_file::Saved;
pub use result_file::{Warning, merge};
pub use runner::{Event, run};
pub use scoreboard::Scoreboard;
pub use standings::Standings;
pub use start_positions::{Openings, opening_of};
