//! Files and streams, whatever they hold.

mod append;
mod lines;
#[cfg(test)]
pub mod tests;
mod whole;

pub use append::{AppendFile, without_padding};
pub use lines::{BadLine, Lines, TextLine, printable};
pub use whole::{check_output, is_same, is_stdin, plain, read, replace};
