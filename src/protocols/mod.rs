//! The wire formats. In each, nom parses a line into a typed command, and a handler calls the
//! engine and formats the reply.

mod console;
pub mod gomocup;
pub mod gtp;
pub mod nboard;
mod syntax;

pub use console::Streams;
