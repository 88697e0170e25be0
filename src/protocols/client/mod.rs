//! Runs an engine as a match manager does. This is the part that all protocols share.

mod connection;
mod forfeit;
mod process_group;
mod protocol;
mod score;
mod settings;

pub use connection::Connection;
pub use forfeit::{Forfeit, Termination, quote};
pub use protocol::{Answer, Client, Protocol, TimeLimit};
pub use score::parse_score;
pub use settings::{EngineSettings, GameClock, SharedSettings};
