//! The command line: flags in, printing out. It is public only so that the binaries can call it.

mod allocator;
mod analyze;
mod bench;
mod book;
mod cli;
mod completions;
mod convert;
mod engine_flags;
mod exercise_output;
mod explore;
mod flags;
mod fourth_moves;
#[cfg(fuzzing)]
pub mod fuzzing;
mod inputs;
mod matches;
mod output;
mod perft;
#[cfg(feature = "play")]
mod play;
mod record_output;
mod report;
mod review_output;
mod serve;
mod signals;
mod solve;
mod train;

pub use cli::{main, pbrain};
