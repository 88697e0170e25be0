//! Why something could not be done with a book.

use std::path::PathBuf;

use crate::engine::EngineError;
use crate::records::WriteError;

pub type Result<T, E = BookError> = std::result::Result<T, E>;

/// Why something could not be done with a book. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The book's file could not be opened, read or written.
    #[error("cannot use the book {}: {cause}", path.display())]
    File {
        /// The file, as it was named.
        path: PathBuf,
        /// What is wrong with it.
        cause: BookFileError,
    },
    /// The book lists a move that cannot be played.
    #[error("the book is damaged: it has an illegal move")]
    IllegalMove,
    /// What was to be imported is damaged.
    #[error("{0}")]
    Import(String),
    /// The format is only for Reversi on 8x8.
    #[error("{0} are only for reversi 8x8")]
    Variant(&'static str),
    /// A record could not be written, or its text is garbled.
    #[error(transparent)]
    Record(#[from] WriteError),
    /// A search failed.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// What is wrong with a book's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookFileError {
    /// The system's reason, such as a missing file or a full disk.
    #[error("{0}")]
    System(String),
    /// It is some other kind of file.
    #[error("it is not a flipfive book")]
    NotABook,
    /// It is an SQLite database, and no book.
    #[error("it is another program's database")]
    OtherDatabase,
    /// It is one of Edax's books, which can only be imported.
    #[error("it is Edax's; `book import` adds it to a flipfive book")]
    Edax,
    /// It is a book in text, which cannot be edited.
    #[error("it is text; `book merge` adds it to one that can grow")]
    Text,
    /// It has a later version of the format.
    #[error("it is of version {0}, from a newer flipfive")]
    Newer(String),
    /// It fails a check.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It may not be written.
    #[error("it is read-only")]
    ReadOnly,
    /// Another editor has it open.
    #[error("it is being written by another process")]
    BeingWritten,
    /// A reader kept the changes from being saved.
    #[error("it is being read by another process")]
    BeingRead,
    /// Without the `book` feature, only books in text open.
    #[error("this flipfive was built without the `book` feature")]
    Unsupported,
}
