//! The table of formats.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, str::FromStr};

use super::error::{Unfit, WriteError};
use super::formats::{
    csv, ggf, lists, offsets, pgn, piskvork, playok, quest, renlib, rif, sgf, wthor, yixin,
};
use super::input::{Games, Input};
use super::parts::Part;
use super::record::Record;

struct Row {
    name: &'static str,
    help: &'static str,
    extensions: &'static [&'static str],
    recognises: fn(&Input) -> bool,
    read: fn(&Input) -> Games,
    writer: Option<Writer>,
}

struct Writer {
    write: fn(&Record) -> Result<Vec<u8>, Unfit>,
    /// Whether this part of this game is in what it writes.
    keeps: fn(&Record, Part) -> bool,
    holds_many: bool,
}

const fn one(
    write: fn(&Record) -> Result<Vec<u8>, Unfit>,
    keeps: fn(&Record, Part) -> bool,
) -> Option<Writer> {
    Some(Writer { write, keeps, holds_many: false })
}

const fn many(
    write: fn(&Record) -> Result<Vec<u8>, Unfit>,
    keeps: fn(&Record, Part) -> bool,
) -> Option<Writer> {
    Some(Writer { write, keeps, holds_many: true })
}

/// A file has the first format that recognises it, so those that declare themselves come first.
static TABLE: &[Row] = &[
    Row {
        name: "lib",
        help: "One tree of gomoku on 15x15, as RenLib saves it",
        extensions: &["lib"],
        recognises: renlib::recognises,
        read: renlib::read,
        writer: one(renlib::write, renlib::keeps),
    },
    Row {
        name: "wthor",
        help: "The binary database of Reversi tournament games",
        extensions: &["wtb"],
        recognises: wthor::recognises,
        read: wthor::read,
        writer: None,
    },
    Row {
        name: "rif",
        help: "RenjuNet's XML database of tournament games",
        extensions: &["rif"],
        recognises: rif::recognises,
        read: rif::read,
        writer: None,
    },
    Row {
        name: "quest",
        help: "Othello Quest's JSON",
        extensions: &["json"],
        recognises: quest::recognises,
        read: quest::read,
        writer: None,
    },
    Row {
        name: "psq",
        help: "One gomoku game, as Piskvork and Gomocup save it",
        extensions: &["psq"],
        recognises: piskvork::recognises_psq,
        read: piskvork::read_psq,
        writer: one(piskvork::write_psq, piskvork::psq_keeps),
    },
    Row {
        name: "rec",
        help: "One gomoku game on 20x20, as old Gomocups saved it",
        extensions: &["rec"],
        recognises: piskvork::recognises_rec,
        read: piskvork::read_rec,
        writer: one(piskvork::write_rec, piskvork::rec_keeps),
    },
    Row {
        name: "ggf",
        help: "The Reversi format of GGS and NBoard",
        extensions: &["ggf"],
        recognises: ggf::recognises,
        read: ggf::read_file,
        writer: many(ggf::write_file, ggf::keeps),
    },
    Row {
        name: "sgf",
        help: "Smart Game Format, for every game",
        extensions: &["sgf"],
        recognises: sgf::recognises,
        read: sgf::read,
        writer: many(|record| Ok(sgf::write(record).into()), |_, part| part != Part::Claims),
    },
    Row {
        name: "playok",
        help: "PlayOK's gomoku and renju",
        extensions: &[],
        recognises: playok::recognises,
        read: playok::read,
        writer: None,
    },
    Row {
        name: "pgn",
        help: "Tags and numbered moves, as Edax writes them",
        extensions: &["pgn"],
        recognises: pgn::recognises,
        read: pgn::read,
        writer: None,
    },
    Row {
        name: "sav",
        help: "One gomoku game, as Yixin-Board saves it",
        extensions: &["sav"],
        recognises: yixin::recognises,
        read: yixin::read,
        writer: one(yixin::write, |_, part| part == Part::Size),
    },
    Row {
        name: "csv",
        help: "A table with a column of moves",
        extensions: &["csv", "tsv"],
        recognises: csv::recognises,
        read: csv::read,
        writer: None,
    },
    Row {
        name: "offsets",
        help: "Gomoku moves from the centre, a game a line: 0,0, 1,-1",
        extensions: &["offsets"],
        recognises: offsets::recognises,
        read: offsets::read,
        writer: many(offsets::write, |_, _| false),
    },
    Row {
        name: "obf",
        help: "Reversi positions for solvers, a board a line",
        extensions: &["obf"],
        recognises: lists::recognises_obf,
        read: lists::read_reversi,
        writer: many(lists::write_obf, lists::obf_keeps),
    },
    Row {
        name: "transcript",
        help: "Reversi moves, a game a line: f5d6c3",
        extensions: &["transcript"],
        recognises: lists::recognises_transcript,
        read: lists::read_reversi,
        writer: many(lists::write_transcript, lists::transcript_keeps),
    },
    Row {
        name: "pos",
        help: "Gomoku moves, a game a line: h8i9h9",
        extensions: &["pos"],
        recognises: lists::recognises,
        read: lists::read_pos,
        writer: many(lists::write_pos, |_, _| false),
    },
];

/// A file format. It parses from the name that `flipfive convert` knows it by, such as `sgf`.
///
/// ```
/// use flipfive::Format;
///
/// assert_eq!("GGF".parse::<Format>()?.to_string(), "ggf");
/// # Ok::<(), flipfive::UnknownFormat>(())
/// ```
#[derive(Clone, Copy)]
pub struct Format(&'static Row);

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(Self)
    }

    /// The format that a file's extension stands for.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let is_meant = |known: &&str| extension.eq_ignore_ascii_case(known);
        Self::all().find(|format| format.0.extensions.iter().any(is_meant))
    }

    pub(crate) fn name(self) -> &'static str {
        self.0.name
    }

    pub(crate) fn help(self) -> &'static str {
        self.0.help
    }

    pub(crate) fn is_written(self) -> bool {
        self.0.writer.is_some()
    }

    /// Whether one file that we write can hold more than one game.
    pub(crate) fn holds_many(self) -> bool {
        self.0.writer.as_ref().is_some_and(|writer| writer.holds_many)
    }

    pub(super) fn recognises(self, input: &Input) -> bool {
        (self.0.recognises)(input)
    }

    pub(super) fn read(self, input: &Input) -> Games<'_> {
        (self.0.read)(input)
    }

    /// One game as a file of this format, with as much of it as the format holds. Text is UTF-8.
    ///
    /// ```
    /// use flipfive::{Format, Record};
    ///
    /// let record: Record = "(;GM[2];B[fe];W[df])".parse()?;
    /// assert_eq!("transcript".parse::<Format>()?.write(&record)?, b"f5d6\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, record: &Record) -> Result<Vec<u8>, WriteError> {
        let writer = self.0.writer.as_ref().ok_or(Unfit::ReadOnly);
        let written = writer.and_then(|writer| (writer.write)(record));
        written.map_err(|cause| WriteError { format: self.name(), cause })
    }

    /// The parts of `record` that [`Self::write`] leaves out.
    pub(crate) fn left_out(self, record: &Record) -> BTreeSet<Part> {
        let is_kept = |part| self.0.writer.as_ref().is_some_and(|it| (it.keeps)(record, part));
        Part::all_in(record).filter(|&part| !is_kept(part)).collect()
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Format {}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that belongs to no format.
///
/// ```
/// let error = "docx".parse::<flipfive::Format>().unwrap_err();
/// assert!(error.to_string().contains("sgf"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format; the formats are {}", names())]
#[non_exhaustive]
pub struct UnknownFormat;

pub(super) fn names() -> String {
    Vec::from_iter(BTreeSet::from_iter(Format::all().map(Format::name))).join(", ")
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::all().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or(UnknownFormat)
    }
}
