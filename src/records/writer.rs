//! Writing records: the choice of a format, the bytes, and the list of what was left out.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::Path;

use encoding_rs::Encoding;

use super::error::{Unwritable, WriteError};
use super::parts::Part;
use super::raw_file::Output;
use super::record::Record;
use super::table::{self, Capacity, Format, Write};

/// Extensions that promise something other than a game record.
const OTHER_EXTENSIONS: &str = "7z bin bmp book bz2 dat db doc docx edax egbk egbk2 egbk3 gif gz \
    htm html jou jpeg jpg jsonl md ndjson ods odt pdf png rar rtf sqlite svg tar tex toml trn webp \
    weights xls xlsx xml xz yaml yml zip zst";

/// Collects games for one file.
pub struct Writer {
    output: Output,
    written: Written,
}

/// The bytes of a file, and what its format could not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Written {
    /// The whole file.
    pub bytes: Vec<u8>,
    format: Format,
    pub(super) left_out: BTreeSet<Part>,
    /// It is a library with text beyond ASCII, and no code page was named.
    lacks_code_page: bool,
}

impl Written {
    /// Whether every move of the game and of its variations was written.
    pub fn has_every_move(&self) -> bool {
        !self.left_out.contains(&Part::Variations)
            && !self.left_out.contains(&Part::MovesBeforeSetUp)
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// The name of each part that was left out.
    pub(crate) fn lost_parts(&self) -> Vec<&'static str> {
        self.left_out.iter().map(|part| part.words()).collect()
    }

    /// Words for the user that list what was left out or may not read back, if anything.
    pub fn losses(&self) -> Option<String> {
        let parts = self.lost_parts().join(", ");
        let format = self.format;
        let left_out = (!parts.is_empty())
            .then(|| format!("left out, since the {format} format cannot hold them: {parts}"));
        let garbled = self.lacks_code_page.then(|| {
            "its text is UTF-8, which RenLib shows garbled; name a code page with --encoding".into()
        });
        [left_out, garbled].into_iter().flatten().reduce(|both, last| format!("{both}; {last}"))
    }
}

impl Format {
    /// One game as a file of this format, with as much of it as the format holds. Text is UTF-8.
    ///
    /// ```
    /// use flipfive::{Format, Record};
    ///
    /// let record: Record = "(;GM[2]PB[Ann];B[fe];W[df])".parse()?;
    /// let transcript: Format = "transcript".parse()?;
    /// assert_eq!(transcript.write(&record)?, b"f5d6\n");
    /// assert!(transcript.export(&record)?.losses().is_some_and(|it| it.ends_with("names")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, record: &Record) -> Result<Vec<u8>, WriteError> {
        self.export(record).map(|written| written.bytes)
    }

    /// As [`Self::write`], together with what the format could not hold.
    pub fn export(self, record: &Record) -> Result<Written, WriteError> {
        Writer::new(None, Some(self), None)?.write(record)
    }

    /// The format to write: `to`, or else the one that the extension names, or else SGF.
    /// An extension that names a format which we do not write is refused.
    pub(crate) fn for_output(path: Option<&Path>, to: Option<Self>) -> Result<Self, WriteError> {
        let extension = path.and_then(Path::extension).unwrap_or_default();
        let mut others = OTHER_EXTENSIONS.split_whitespace();
        match to.or_else(|| Self::of_path(path?)) {
            Some(format) if format.is_written() => Ok(format),
            None if !others.any(|other| extension.eq_ignore_ascii_case(other)) => Ok(Self::SGF),
            _ if let Some(format) = to => Err(Unwritable::ReadOnly.in_format(format.name())),
            _ => Err(WriteError::new(format_args!(
                "games cannot be written as .{}; the formats are {}",
                extension.display(),
                table::names(|format| format.is_written())
            ))),
        }
    }
}

impl Writer {
    /// A writer for the file with this name, in the format that [`Format::for_output`] chooses.
    /// `code_page` is the encoding of a RenLib file. The other formats are always UTF-8.
    pub fn new(
        path: Option<&Path>,
        to: Option<Format>,
        code_page: Option<&'static Encoding>,
    ) -> Result<Self, WriteError> {
        let format = Format::for_output(path, to)?;
        Ok(Self {
            output: Output {
                name: path.map(Path::to_owned),
                code_page,
                is_empty: true,
                has_assumed_utf8: Cell::new(false),
            },
            written: Written {
                bytes: Vec::new(),
                format,
                left_out: BTreeSet::new(),
                lacks_code_page: false,
            },
        })
    }

    /// Adds a game. After an error the file is as it was.
    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        let format = self.written.format;
        self.try_add(record).map_err(|cause| cause.in_format(format.name()))
    }

    fn try_add(&mut self, record: &Record) -> Result<(), Unwritable> {
        let (capacity, write, keeps) =
            self.written.format.row().writer.ok_or(Unwritable::ReadOnly)?;
        if capacity == Capacity::One && !self.output.is_empty {
            return Err(Unwritable::SecondGame);
        }
        self.written.bytes.extend(match write {
            Write::Binary(write) => write(record, &self.output)?,
            Write::Text(write) => {
                let text = write(record, &self.output)?;
                record.check_decoded(&text)?;
                text.into_bytes()
            }
        });
        self.written.left_out.extend(Part::all_in(record).filter(|&part| !keeps(record, part)));
        self.written.left_out.extend((self.written.format.row().alters)(record));
        self.written.lacks_code_page = self.output.has_assumed_utf8.get();
        self.output.is_empty = false;
        Ok(())
    }

    pub fn finish(self) -> Written {
        self.written
    }

    /// The file of this one game.
    pub fn write(mut self, record: &Record) -> Result<Written, WriteError> {
        self.add(record).map(|()| self.finish())
    }
}

impl Record {
    /// Refuses `text`, which was taken from this record, if it may be garbled. Anything but a
    /// [`Writer`] that stores a record's names or comments calls this first.
    pub(crate) fn check_text(&self, text: &str) -> Result<(), WriteError> {
        self.check_decoded(text).map_err(|cause| cause.in_format(""))
    }
}
