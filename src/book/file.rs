//! Opens a user's book. What is not one is refused before anything could write to it.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::store::{Access, Store};
use super::text;
use crate::files;

/// Enough to have SQLite's application id.
const HEAD_BYTES: u64 = 72;

pub fn open(path: &Path, access: Access) -> Result<Box<dyn Store>> {
    let open = || {
        let mut head = Vec::new();
        match File::open(files::plain(path)?) {
            Err(error) if error.kind() == ErrorKind::NotFound && access == Access::Write => {}
            file => drop(file?.take(HEAD_BYTES).read_to_end(&mut head)?),
        }
        if decode(&head).starts_with(text::MAGIC) {
            ensure!(
                access != Access::Write,
                "it is text; `book merge` adds it to one that can grow"
            );
            return Ok(Box::new(text::read(&decode(&files::read(path)?))?) as _);
        } else if head.starts_with(b"XADEKOOB") {
            bail!("it is Edax's; `book import` adds it to a flipfive book");
        }
        #[cfg(feature = "book")]
        return super::database::open(path, &head, access);
        #[cfg(not(feature = "book"))]
        bail!("this flipfive was built without the `book` feature");
    };
    open().with_context(|| format!("cannot open the book {}", path.display()))
}

fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
