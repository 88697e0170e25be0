//! Putting a new game in the place of one of a file's games.

use std::num::NonZeroUsize;
use std::ops::Range;

use encoding_rs::UTF_8;

use super::error::WriteError;
use super::notation::brackets::{self, Escapes};
use super::raw_file::Input;
use super::record::Record;
use super::source::Source;
use super::table::{Capacity, Format};
use super::writer::{Writer, Written};

impl Source {
    /// The file with `record` in place of game `number`. The other games keep their bytes.
    ///
    /// It is refused if the format is only read, if another game would change, or if the old game
    /// has lines that `record` cannot have: variations where it has none, or illegal ones.
    pub fn replace(&self, number: NonZeroUsize, record: &Record) -> Result<Written, WriteError> {
        match self.games().nth(number.get() - 1) {
            Some(Ok(game)) if game.is_cut => {
                refusal(number, "has illegal lines that would be lost")
            }
            Some(Ok(game)) if game.has_variations() && !record.has_variations() => {
                refusal(number, "has variations that would be lost")
            }
            _ => self.overwrite(number, record),
        }
    }

    /// As [`Self::replace`], whatever the old game had: for an editor, whose user has seen it.
    pub fn overwrite(&self, number: NonZeroUsize, record: &Record) -> Result<Written, WriteError> {
        let Input { bytes, name, hint, .. } = &self.input;
        let index = number.get() - 1;
        let refuse = |cause| refusal(number, cause);
        let old = Vec::from_iter(self.games());
        if index >= old.len() {
            return refuse("is not in the file");
        }
        let mut written =
            Writer::new(name.as_deref(), Some(self.format), hint.encoding)?.write(record)?;
        let names_its_encoding = [Format::SGF, Format::LIB].contains(&self.format);
        if !written.bytes.is_ascii() && self.input.encoding() != UTF_8 && !names_its_encoding {
            return refuse("would be UTF-8, and the rest of the file is not");
        }
        if old.len() == 1 && matches!(self.format.row().writer, Some((Capacity::One, ..))) {
            return Ok(written);
        }
        let cannot = "cannot be replaced without changing the rest of the file";
        let line = old[index].as_ref().map_or_else(|error| error.line, |game| game.line);
        let Some(span) = self.span(index, line) else { return refuse(cannot) };
        written.bytes =
            [&bytes[..span.start], written.bytes.trim_ascii_end(), &bytes[span.end..]].concat();

        // The span was found in undecoded bytes, so the result is read to check it.
        let input = Input::new(written.bytes.clone(), name.clone(), *hint);
        let new = Vec::from_iter(Self { input, format: self.format }.games());
        let is_right = new.len() == old.len()
            && new[index].as_ref().is_ok_and(|it| it.position().grid() == record.position().grid())
            && (0..old.len()).all(|other| other == index || new[other] == old[other]);
        if is_right { Ok(written) } else { refuse(cannot) }
    }

    /// The bytes of the game at `index`, which is on `line` if the format has a game a line.
    fn span(&self, index: usize, line: Option<usize>) -> Option<Range<usize>> {
        // Spaces in place of other bytes keep every offset, whatever the encoding.
        let ascii = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { ' ' };
        let text = String::from_iter(self.input.bytes.iter().map(ascii));
        let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((*end - line.len(), line))
        });
        match self.format.name() {
            "sgf" => brackets::spans(&text, Escapes::Backslash).nth(index),
            "ggf" => brackets::spans(&text, Escapes::None).nth(index),
            "pgn" => {
                let is_tag = |line: &str| line.trim_start().starts_with('[');
                let mut was_tag = false;
                let mut starts = lines
                    .filter(|(_, line)| !line.trim().is_empty())
                    .filter(|(_, it)| !std::mem::replace(&mut was_tag, is_tag(it)) && is_tag(it))
                    .map(|(start, _)| start);
                let start = starts.nth(index)?;
                Some(start..text[..starts.next().unwrap_or(text.len())].trim_end().len())
            }
            _ => {
                let (start, line) = lines.nth(line? - 1)?;
                Some(start..start + line.trim_end_matches(['\r', '\n']).len())
            }
        }
    }
}

fn refusal(number: NonZeroUsize, cause: &str) -> Result<Written, WriteError> {
    Err(WriteError::new(format_args!("game {number} {cause}")))
}
