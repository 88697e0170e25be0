//! Runs an engine as a match manager does. This is the part that all protocols share.

mod connection;
mod fault;
mod process;
mod process_group;
mod score;
mod settings;

pub use connection::{Answer, Client, Connection, Protocol, TimeLimit};
pub use fault::{Fault, FaultKind, quote};
pub use score::parse_score;
pub use settings::{EngineSettings, GameClock, SharedSettings};
