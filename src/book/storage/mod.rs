//! Where a book's entries are kept: in memory, or in an SQLite file. Only this opens files.

mod file;
#[cfg(feature = "book")]
mod row;
#[cfg(feature = "book")]
mod sqlite;
mod store;

pub use file::open;
pub use store::{Access, Memory, Store};
