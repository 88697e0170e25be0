//! The rules that tournaments start their games by.
//!
//! An [`OpeningRule`] is a sequence of steps. An [`Opening`] referees the [`Action`]s that players take
//! at them.

mod action;
mod referee;
mod rule_table;
#[cfg(test)]
mod tests;
mod zones;

pub use action::{Action, Turn};
pub use referee::{IllegalStep, Opening};
pub use rule_table::{OpeningRule, OpeningStep};
pub use zones::{OpeningLimits, Zones};
