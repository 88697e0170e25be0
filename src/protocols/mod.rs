//! The protocols. Each has a folder with its syntax (`command`), the `server` that answers for
//! our engine, and the `client` that drives another engine in a match. JSON-RPC has no client,
//! since no other engine speaks it.

pub mod client;
mod console;
pub mod gomocup;
pub mod gtp;
pub mod json;
pub mod nboard;
mod syntax;
#[cfg(test)]
mod tests;

use client::Protocol;
pub use console::Streams;

/// The protocols that a match can speak.
pub const PROTOCOLS: [Protocol; 3] = [gtp::PROTOCOL, gomocup::PROTOCOL, nboard::PROTOCOL];
