//! Making weights: self-play into files of games, fitting to those, and the loop that repeats
//! both. Also the tuning of a search's numbers.

mod generations;
mod job;
mod matches;
mod progress;
mod record;
mod store;
mod tune;

pub use generations::{Plan, run_loop};
pub use job::Job;
pub use matches::Match;
pub use progress::Progress;
#[cfg(fuzzing)]
pub use store::Contents;
pub use tune::tune;
