//! Matches and tournaments between engines: our rules referee, and the results go to a file as they come.

mod adjudication;
mod entrant;
mod field;
mod header;
mod openings;
mod played;
mod player;
mod referee;
mod result_file;
mod runner;
mod standings;
mod tally;
#[cfg(test)]
mod tests;
mod watchdog;

pub use adjudication::{Adjudication, Threshold};
pub use entrant::{Entrant, seconds, tell_apart};
pub use field::Field;
pub use header::MOST_ENGINES;
pub use openings::{Openings, opening_of};
pub use referee::Conditions;
#[cfg(fuzzing)]
pub use result_file::Saved;
pub use result_file::merge;
pub use runner::{Event, Match};
pub use standings::Standings;
