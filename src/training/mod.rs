//! Making weights: self-play into files of games, and fitting to those.

mod job;
mod store;

pub use job::Job;
#[cfg(fuzzing)]
pub use store::Contents;
