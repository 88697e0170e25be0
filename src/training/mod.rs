//! Making weights: self-play into files of games, fitting to those, and the loop that repeats
//! both. Also the tuning of a search's numbers.

mod game_file;
mod generations;
mod job;
mod matches;
mod progress;
mod state_file;
mod tune;

#[cfg(fuzzing)]
pub use game_file::Contents;
pub use generations::{Plan, run_loop};
pub use job::Job;
pub use matches::Match;
pub use progress::Progress;
pub use tune::tune;
