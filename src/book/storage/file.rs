//! Opens a user's book. What is not one is refused before anything could write to it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::store::{Access, Memory, Store};
use crate::book::error::{BookError, BookFileError, Result};
use crate::book::formats::{edax, text};
use crate::files;

/// Enough to tell what a file is.
const HEAD_BYTES: u64 = 64;

pub fn open(path: &Path, access: Access) -> Result<Arc<dyn Store>> {
    let open = || {
        files::plain(path).map_err(system)?;
        // SQLite must look first. On Unix, to close any handle of a file drops all the locks that
        // this process has on it, and only SQLite knows whether it holds some.
        #[cfg(feature = "book")]
        if let Some(database) = super::sqlite::open(path, access)? {
            return Ok(database);
        }
        read_text(path, access).map(|store| Arc::new(store) as Arc<dyn Store>)
    };
    open().map_err(|cause| BookError::File { path: path.to_owned(), cause })
}

fn read_text(path: &Path, access: Access) -> Result<Memory, BookFileError> {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    match access {
        _ if head.starts_with(edax::MAGIC) => Err(BookFileError::Edax),
        Access::Read if is_text(&head) => {
            let bytes = files::read(path).map_err(system)?;
            Ok(Memory::from_iter(text::read(&UTF_8.decode(&bytes).0)?))
        }
        Access::Write if is_text(&head) => Err(BookFileError::Text),
        _ if cfg!(not(feature = "book")) => Err(BookFileError::Unsupported),
        _ if head.starts_with(b"SQLite format 3\0") => {
            Err(BookFileError::Damaged("its header is wrong".to_owned()))
        }
        _ => Err(read.map_or_else(system, |_| BookFileError::NotABook)),
    }
}

fn is_text(head: &[u8]) -> bool {
    UTF_8.decode(head).0.starts_with(text::MAGIC)
}

fn system(error: impl std::fmt::Display) -> BookFileError {
    BookFileError::System(format!("{error:#}"))
}
