//! A file of games, and the one way in which every command opens it.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::error::ReadError;
use super::format::{self, Format};
use super::formats::{lists, wthor};
use super::hint::Hint;
use super::input::{Input, numbered_lines};
use super::record::Record;
use crate::files;

/// A recognised file. Its games are read one at a time.
pub struct Source {
    input: Input,
    format: Format,
}

impl Source {
    /// Recognises `bytes` by their content.
    pub fn new(bytes: &[u8], hint: Hint) -> Result<Self, ReadError> {
        Self::recognise(Input::new(bytes.to_vec(), None, hint), None)
    }

    /// Reads a file, or stdin for `-`. A name that is no file but reads as moves is that game.
    /// The format is `from`, or else what the content shows, or else what the extension says.
    pub fn open(path: &Path, from: Option<Format>, hint: Hint) -> anyhow::Result<Self> {
        let input = match path.to_str().filter(|text| lists::is_game(text) && !path.exists()) {
            Some(moves) => Input::new(moves.into(), None, Hint { encoding: None, ..hint }),
            None => Input::new(files::read(path)?, Some(PathBuf::from(path)), hint),
        };
        Self::recognise(input, from).with_context(|| path.display().to_string())
    }

    pub(super) fn recognise(input: Input, from: Option<Format>) -> Result<Self, ReadError> {
        let by_content = || Format::all().find(|format| format.recognises(&input));
        let is_blank = || numbered_lines(input.glance()).next().is_none();
        let by_name = || Format::of_path(input.path.as_deref()?).filter(|_| !is_blank());
        match from.or_else(by_content).or_else(by_name) {
            Some(format) => Ok(Self { input, format }),
            None if is_blank() => Err(ReadError::no_game()),
            None if input.glance().contains('\0') => Err(ReadError::new(
                "it is not in a binary format that flipfive reads; if it is UTF-16 text with no \
                 byte order mark, say so with --encoding utf-16le or utf-16be",
            )),
            None => Err(ReadError::new(format_args!(
                "it is not in a format that flipfive reads: {}",
                format::names()
            ))),
        }
    }

    /// Whether the file only lends names to the games in other files.
    pub fn is_name_file(&self) -> bool {
        wthor::is_name_file(&self.input.bytes)
    }

    /// Each game in turn. A bad one does not affect the others.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, ReadError>> {
        self.format.read(&self.input)
    }

    /// What the user should know about the games read since the last call. Nothing is said twice.
    pub fn take_warnings(&self) -> Vec<String> {
        self.input.take_warnings()
    }

    /// Each game with its own warnings. An error has them in its words, since one may be its cause.
    pub(super) fn games_with_warnings(&self) -> impl Iterator<Item = Result<Record, ReadError>> {
        self.games().map(|read| match (read, self.take_warnings()) {
            (Ok(mut record), warnings) => {
                record.warnings = warnings;
                Ok(record)
            }
            (Err(error), warnings) if warnings.is_empty() => Err(error),
            (Err(error), warnings) => {
                Err(ReadError::new(format!("{error}; {}", warnings.join("; "))))
            }
        })
    }

    /// The first game, with its [`Record::warnings`].
    pub fn first(&self) -> Result<Record, ReadError> {
        self.games_with_warnings().next().unwrap_or(Err(ReadError::no_game()))
    }
}

/// The first game of a file in any format.
pub fn read_first(bytes: &[u8], hint: Hint) -> Result<Record, ReadError> {
    Source::new(bytes, hint)?.first()
}
