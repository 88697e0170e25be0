//! JSON-RPC 2.0, one message a line. The methods are those of [`crate::requests`], and `stop`.

mod message;
mod queue;
mod reply;
mod server;

pub use server::serve;
