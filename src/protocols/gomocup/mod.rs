//! The Gomocup protocol, with Swap2 and the dialect of Yixin-Board.

mod board;
mod client;
mod command;
mod database;
mod info;
mod opening_steps;
mod server;
mod yixin;

pub use client::PROTOCOL;
pub use server::serve;
