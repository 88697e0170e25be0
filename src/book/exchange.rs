//! Importing and exporting, with the list of what was left out.

use std::collections::BTreeSet;
use std::io::BufRead;
use std::path::Path;

use encoding_rs::Encoding;

use super::editor::BookEditor;
use super::error::{BookError, Result};
use super::formats::{edax, text, trees};
use super::lookup::Book;
use crate::games::Variant;
use crate::records::{Format, Record, Writer};

/// A form that a book can be exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookFormat {
    /// A game tree. Only SGF holds all of a book.
    Record(Format),
    /// Edax's book, version 4.
    Edax,
    /// The text of the embedded Reversi book.
    Text,
}

/// The bytes of an exported book, and what they lack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct BookExport {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Sentences for the user that list what the format could not hold.
    pub losses: Vec<String>,
}

impl BookEditor {
    /// Adds every line of a record, with its comments and any scores that [`Book::export`] wrote.
    /// It returns the names of what a book cannot hold, such as `labels`.
    pub fn import_record(&mut self, record: &Record) -> Result<BTreeSet<&'static str>, BookError> {
        trees::read(record, self)
    }

    /// Adds one of Edax's books, and returns the names of what was left out. After an error, the
    /// positions before the damage have been added.
    pub fn import_edax(&mut self, file: impl BufRead) -> Result<BTreeSet<&'static str>, BookError> {
        edax::read(file, |key, entry| self.add(key, entry))
    }
}

impl Book {
    /// The positions of one game and size, as a file of this format. Text is UTF-8.
    pub fn export(&self, variant: Variant, format: BookFormat) -> Result<BookExport, BookError> {
        self.export_as(variant, format, None, None)
    }

    /// As [`Self::export`], for a file of this name, and with the code page of a RenLib file.
    pub(crate) fn export_as(
        &self,
        variant: Variant,
        format: BookFormat,
        path: Option<&Path>,
        code_page: Option<&'static Encoding>,
    ) -> Result<BookExport> {
        let mut left_out = BTreeSet::new();
        let mut losses = Vec::new();
        let (name, bytes) = match format {
            BookFormat::Record(format) => {
                let mut writer = Writer::new(path, Some(format), code_page)?;
                for tree in trees::write(&*self.store, variant, format, &mut left_out)? {
                    writer.add(&tree)?;
                }
                let written = writer.finish();
                losses.extend(written.losses());
                (format.name(), written.bytes)
            }
            BookFormat::Edax => ("edax", edax::write(&*self.store, variant, &mut left_out)?),
            BookFormat::Text => ("text", text::write(&*self.store, variant, &mut left_out)?.into()),
        };
        if !left_out.is_empty() {
            let list = Vec::from_iter(left_out).join(", ");
            losses.push(format!("left out, since the {name} format cannot hold them: {list}"));
        }
        Ok(BookExport { bytes, losses })
    }
}
