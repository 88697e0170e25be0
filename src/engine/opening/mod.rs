//! Openings: the rules that tournaments start their games by, and even positions for matches.
//!
//! An [`OpeningRule`] is a row of steps. An [`Opening`] referees the [`Action`]s that players take
//! at them, and `Engine::open` chooses the engine's own.

mod action;
mod choice;
mod judge;
mod referee;
mod rule;
#[cfg(test)]
mod tests;

pub use action::{Action, Turn};
#[cfg(feature = "play")]
pub use referee::IllegalStep;
pub use referee::Opening;
pub use rule::OpeningRule;
#[cfg(feature = "play")]
pub use rule::Step;
