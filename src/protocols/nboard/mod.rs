//! The NBoard protocol, version 2, for Reversi.

mod client;
mod command;
mod server;

pub use client::PROTOCOL;
pub use server::serve;
