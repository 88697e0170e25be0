//! The rules that tournaments start their games by.
//!
//! An [`OpeningRule`] is a row of steps. An [`Opening`] referees the [`Action`]s that players take
//! at them.

mod action;
mod referee;
mod rule;
#[cfg(test)]
mod tests;

pub use action::{Action, Turn};
pub use referee::{IllegalStep, Opening};
pub use rule::{OpeningRule, OpeningStep};
