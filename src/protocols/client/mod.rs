//! The manager's side of a conversation, which every protocol holds in the same way.

mod fault;
mod group;
mod link;
mod process;
mod score;
mod setup;

pub use fault::{Fault, FaultKind, quote};
pub use link::{Allowance, Answer, Client, Link, Protocol};
pub use score::read_lead;
pub use setup::{GameClock, Setup, Terms};
