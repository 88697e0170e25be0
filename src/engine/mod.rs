//! Searching a position within options and a clock, on a table and threads that last between
//! searches.
//!
//! A [`Searcher`] searches any position that it is handed. An [`Engine`] adds a game in progress
//! and its clocks.

mod balance;
mod batch;
mod best_lines;
mod book_lookup;
mod clock;
mod defence;
#[expect(clippy::module_inception, reason = "a reader looks for `Engine` there")]
mod engine;
mod error;
mod go;
mod mirror_images;
mod opening;
mod option_values;
mod options;
mod resources;
mod searcher;
#[cfg(test)]
mod tests;

pub use balance::balancing_moves;
pub use best_lines::{lines_of_one_depth, whole_lines};
pub use book_lookup::{Advice, BookLookup};
pub use clock::{Clock, TimeControl};
pub use defence::defences;
pub use engine::Engine;
pub use error::EngineError;
pub use go::Go;
pub use opening::{balanced_opening, opening_turn};
pub use options::{Declaration, MAX_HASH_MIB, Options, Setting, SettingError};
pub use searcher::Searcher;

// The types in the engine's own signatures, for the protocols, which know nothing below it.
pub use crate::games::{
    Attack, Finding, Game, Goal, IllegalMove, Proof, Puzzle, Rule, Solver, Stipulation,
    UnsupportedSize, Variant,
};
pub use crate::search::{Level, MAX_THREADS, STACK_BYTES, Stop, Stopwatch};
