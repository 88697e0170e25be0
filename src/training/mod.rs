//! Making weights: self-play into files of games, fitting to those, and the loop that repeats
//! both. Also the tuning of a search's numbers.

mod game_file;
mod generations;
mod job;
mod matches;
mod state_file;
mod tune;

#[cfg(fuzzing)]
pub use game_file::Contents;
pub use generations::{Plan, run_loop};
pub use job::{Job, Progress};
pub use matches::Match;
pub use tune::tune;
