//! A file of games: recognising its format, and reading each game.

use std::path::Path;
use std::str::FromStr;

use encoding_rs::UTF_8;

use super::error::ReadError;
use super::formats::{lists, wthor};
use super::hint::Hint;
use super::main_line::{MainLine, Scanned};
use super::raw_file::{Input, numbered_lines};
use super::record::Record;
use super::table::{self, Format};
use crate::games::Variant;

/// How the files start that are most often taken for records, and what to say of them.
const NOT_RECORDS: [(&[u8], &str); 8] = [
    (b"DICUORAGE", "one of Egaroucid's books; export it as Edax's, which `book import` reads"),
    (b"XADEKOOB", "one of Edax's books, which `book import` reads"),
    (b"\x9E\x0A\x02\x0B", "one of Zebra's books, which flipfive does not read"),
    (b"\x0A\x9E\x0B\x02", "one of Zebra's books, which flipfive does not read"),
    (b"\x04\x22\x4D\x18", "an LZ4 file, such as Rapfi's database, which flipfive does not read"),
    (b"SQLite format 3\0", "a database; if it is a book, `book export` writes its lines"),
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"\x1F\x8B", "a gzip file; unpack it first"),
];

/// What to say of a file that [`Source::lacks_names`].
pub const NO_WTHOR_NAMES: &str = "its players have only numbers, since WTHOR.JOU is not with it";

/// A recognised file. Its games are read one at a time.
pub struct Source {
    pub(super) input: Input,
    pub(super) format: Format,
}

impl Source {
    /// The format is `from`, or else what the content shows, or else what the file's name says.
    pub fn new(
        bytes: Vec<u8>,
        name: Option<&Path>,
        from: Option<Format>,
        hint: Hint,
    ) -> Result<Self, ReadError> {
        if let Some((_, kind)) = NOT_RECORDS.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(ReadError::new(format_args!("it is no game record but {kind}")));
        }
        let input = Input::new(bytes, name.map(Path::to_owned), hint);
        let by_content = || Format::all().find(|format| (format.row().recognises)(&input));
        let is_blank = || numbered_lines(input.preview()).next().is_none();
        let by_name = || Format::of_path(name?).filter(|_| !is_blank());
        match from.or_else(by_content).or_else(by_name) {
            Some(format) => Ok(Self { input, format }),
            None if is_blank() => Err(ReadError::no_game()),
            None if let [1..128, 0, 1..128, 0, ..] | [0, 1..128, 0, 1..128, ..] = *input.bytes => {
                Err(ReadError::new(
                    "if it is UTF-16 text with no byte order mark, say so with --encoding utf-16le \
                     or utf-16be",
                ))
            }
            None => Err(ReadError::new(format_args!(
                "it is not in a format that flipfive reads: {}",
                table::names(|_| true)
            ))),
        }
    }

    /// Whether a text, such as an argument, is the moves or the board of one game.
    pub fn is_game(text: &str) -> bool {
        lists::is_game(text)
    }

    /// Gives WTHOR's games their names. `read` fetches the file with an extension, such as `jou`.
    pub fn load_names(&mut self, read: impl Fn(&str) -> Option<Vec<u8>>) {
        if wthor::recognises(&self.input) {
            self.input.name_files = ["jou", "trn"].map(|it| read(it).unwrap_or_default());
        }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether the file only holds names for the games in other files.
    pub fn is_name_file(&self) -> bool {
        wthor::is_name_file(&self.input.bytes)
    }

    /// Whether it is WTHOR's, and the file of its players' names was not found.
    pub fn lacks_names(&self) -> bool {
        wthor::recognises(&self.input) && self.input.name_files[0].is_empty()
    }

    /// As [`Self::games`], in a form that is quicker to read.
    pub fn main_lines(&self) -> impl Iterator<Item = Result<MainLine, ReadError>> {
        self.format.row().scan(&self.input).map(|game| match game? {
            Scanned::Bare(game) => Ok(game),
            Scanned::Built(game) => Ok(game.finish(&self.input).into()),
        })
    }

    /// Each game in turn, with the warnings about that game. A bad one does not affect the others.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, ReadError>> {
        self.format.row().games(&self.input).map(|game| Ok(game?.finish(&self.input)))
    }

    /// The warnings about the file as a whole that are new since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.input.take_warnings()
    }

    /// Adds the file's warnings to a game's, or to an error, since one may be its cause.
    fn with_warnings(&self, read: Result<Record, ReadError>) -> Result<Record, ReadError> {
        match (read, self.take_warnings()) {
            (Ok(mut record), warnings) => {
                record.warnings.splice(..0, warnings);
                Ok(record)
            }
            (Err(error), warnings) if warnings.is_empty() => Err(error),
            (Err(error), warnings) => {
                Err(ReadError::new(format!("{error}; {}", warnings.join("; "))))
            }
        }
    }

    /// The game with this number, from 1, with the file's warnings among its own.
    pub fn game(&self, number: usize) -> Result<Record, ReadError> {
        let missing = || ReadError::new(format_args!("it has no game {number}"));
        self.with_warnings(self.games().nth(number.saturating_sub(1)).ok_or_else(missing)?)
    }

    pub(super) fn all(&self) -> Vec<Result<Record, ReadError>> {
        self.games().map(|read| self.with_warnings(read)).collect()
    }
}

/// The first game of a file in any format.
pub fn read_first(bytes: &[u8], hint: Hint) -> Result<Record, ReadError> {
    Source::new(bytes.to_vec(), None, None, hint)?.game(1)
}

impl Record {
    /// The first game of a file in any format, which is recognised by its content.
    ///
    /// ```
    /// let record = flipfive::Record::read(b"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n-1\n")?;
    /// assert_eq!(record.position().variant().to_string(), "gomoku 15x15");
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        read_first(bytes, Hint::default())
    }

    /// Every game of a file, each of which may be bad without harm to the others.
    /// `variant` is the game and size to assume where the file does not say.
    pub fn read_all(
        bytes: &[u8],
        variant: Option<Variant>,
    ) -> Result<Vec<Result<Self, ReadError>>, ReadError> {
        let hint = variant.map(Hint::from).unwrap_or_default();
        Ok(Source::new(bytes.to_vec(), None, None, hint)?.all())
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_first(text.as_bytes(), Hint { encoding: Some(UTF_8), ..Hint::default() })
    }
}
