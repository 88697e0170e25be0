//! The Go Text Protocol, version 2, with extensions for these games and for GoGui.

mod analysis;
mod client;
mod command;
mod diagram;
mod gogui;
mod opening_steps;
mod reply;
mod server;
mod sgf;

pub use client::PROTOCOL;
pub use command::parse_columns;
pub use server::serve;
