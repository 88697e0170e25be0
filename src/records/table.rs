//! The table of formats.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, str::FromStr};

use super::builder::{Builder, Games};
use super::error::{ReadError, Unwritable};
use super::formats::{
    csv, ggf, lists, message, offsets, pgn, piskvork, playok, quest, renlib, rif, scoresheet, sgf,
    wthor, yixin,
};
use super::main_line::{Scanned, Scans};
use super::parts::Part;
use super::raw_file::{Input, Output, has_extension};
use super::record::Record;
use crate::types::{deserialize_from_text, serialize_as_text, text_schema};
use Capacity::{Many, One};
use Read::{Each, Game};
use Write::{Binary, Text};

pub(super) struct Row {
    name: &'static str,
    extensions: &'static [&'static str],
    help: &'static str,
    pub recognises: fn(&Input) -> bool,
    read: Read,
    /// A quicker reader of main lines, in a format that large collections come in.
    scan: Option<fn(&Input) -> Scans>,
    /// `None` for a format that is only read.
    pub writer: Option<(Capacity, Write, Keeps)>,
    /// What the writer has to change in the text of a part that it keeps.
    pub alters: fn(&Record) -> Option<Part>,
}

#[derive(Clone, Copy)]
enum Read {
    /// The format holds one game.
    Game(fn(&Input) -> Result<Builder, ReadError>),
    Each(fn(&Input) -> Games),
}

/// How many games a file that we write can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Capacity {
    One,
    Many,
}

#[derive(Clone, Copy)]
pub(super) enum Write {
    Text(fn(&Record, &Output) -> Result<String, Unwritable>),
    /// It passes each text of the record through [`Output::encode`].
    Binary(fn(&Record, &Output) -> Result<Vec<u8>, Unwritable>),
}

/// Whether this part of this game is in what the format writes.
type Keeps = fn(&Record, Part) -> bool;

impl Row {
    const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        help: &'static str,
        recognises: fn(&Input) -> bool,
        read: Read,
    ) -> Self {
        Self {
            name,
            extensions,
            help,
            recognises,
            read,
            scan: None,
            writer: None,
            alters: |_| None,
        }
    }

    pub fn games<'a>(&self, input: &'a Input) -> Games<'a> {
        match self.read {
            Game(read) => Box::new(std::iter::once(read(input))),
            Each(read) => read(input),
        }
    }

    pub fn scan<'a>(&self, input: &'a Input) -> Scans<'a> {
        match self.scan {
            Some(scan) => scan(input),
            None => Box::new(self.games(input).map(|game| game.map(Scanned::from))),
        }
    }

    const fn scans(self, scan: fn(&Input) -> Scans) -> Self {
        Self { scan: Some(scan), ..self }
    }

    const fn writes(self, capacity: Capacity, write: Write, keeps: Keeps) -> Self {
        Self { writer: Some((capacity, write, keeps)), ..self }
    }

    const fn alters(self, alters: fn(&Record) -> Option<Part>) -> Self {
        Self { alters, ..self }
    }
}

/// A file has the first format that recognises it, so those that declare themselves come first.
#[rustfmt::skip]
static TABLE: [Row; 18] = [
    Row::new("lib", &["lib"], "One tree of gomoku on 15x15, as RenLib saves it",
        renlib::recognises, Game(renlib::read))
        .writes(One, Binary(renlib::write), renlib::keeps),
    Row::new("wthor", &["wtb"], "The binary database of Reversi tournament games",
        wthor::recognises, Each(wthor::read)).scans(wthor::scan),
    Row::new("rif", &["rif"], "RenjuNet's XML database of tournament games",
        rif::recognises, Each(rif::read)),
    Row::new("quest", &["json"], "Othello Quest's JSON", quest::recognises, Each(quest::read)),
    Row::new("psq", &["psq"], "One gomoku game, as Piskvork and Gomocup save it",
        piskvork::recognises_psq, Each(piskvork::read_psq))
        .writes(One, Text(piskvork::write_psq), piskvork::psq_keeps),
    Row::new("rec", &["rec"], "One gomoku game on 20x20, as old Gomocups saved it",
        piskvork::recognises_rec, Game(piskvork::read_rec))
        .writes(One, Text(piskvork::write_rec), piskvork::rec_keeps),
    Row::new("ggf", &["ggf"], "The Reversi format of GGS and NBoard",
        |input| ggf::recognises(input) && !pgn::starts_with_tag(input), Each(ggf::read_file))
        .writes(Many, Text(ggf::write_file), ggf::keeps).alters(ggf::alters),
    Row::new("sgf", &["sgf"], "Smart Game Format, for every game",
        |input| sgf::recognises(input) && !pgn::starts_with_tag(input), Each(sgf::read))
        .writes(Many, Text(|record, _| Ok(sgf::write(record))), |_, part| part != Part::Claims),
    Row::new("playok", &[], "PlayOK's gomoku and renju", playok::recognises, Each(playok::read)),
    Row::new("pgn", &["pgn"], "Tags and numbered moves, as Edax writes them",
        pgn::recognises, Each(pgn::read))
        .writes(Many, Text(pgn::write), pgn::keeps).alters(pgn::alters),
    Row::new("sav", &["sav"], "One gomoku game, as Yixin-Board saves it",
        yixin::recognises, Game(yixin::read))
        .writes(One, Text(yixin::write), |_, part| part == Part::Size),
    Row::new("scoresheet", &[], "One game as a board, with each move's number on its square",
        scoresheet::recognises, Game(scoresheet::read)),
    Row::new("csv", &["csv", "tsv"], "A table with a column of moves",
        csv::recognises, Each(csv::read))
        .writes(Many, Text(csv::write), csv::keeps),
    Row::new("offsets", &["offsets"], "Gomoku moves from the centre, a game a line: 0,0, 1,-1",
        offsets::recognises, Each(offsets::read))
        .writes(Many, Text(offsets::write), |_, _| false),
    Row::new("obf", &["obf"], "Reversi positions for solvers, a board a line",
        lists::recognises_obf, Each(lists::read_reversi))
        .writes(Many, Text(lists::write_obf), lists::obf_keeps),
    Row::new("message", &[], "One game among lines of words, as apps save and share it",
        message::recognises, Game(message::read)),
    Row::new("transcript", &["transcript"], "Reversi moves, a game a line: f5d6c3",
        lists::recognises_transcript, Each(lists::read_reversi)).scans(lists::scan_reversi)
        .writes(Many, Text(lists::write_transcript), lists::transcript_keeps),
    Row::new("pos", &["pos"], "Gomoku moves, a game a line: h8i9h9",
        lists::recognises, Each(lists::read_pos)).scans(lists::scan_pos)
        .writes(Many, Text(lists::write_pos), |_, _| false),
];

/// A file format. It parses from the name that `flipfive convert` knows it by, such as `sgf`.
///
/// ```
/// use flipfive::Format;
///
/// assert_eq!("GGF".parse::<Format>()?.to_string(), "ggf");
/// # Ok::<(), flipfive::UnknownFormat>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format(usize);

impl Format {
    pub(crate) const LIB: Self = Self::named("lib");
    pub(crate) const SGF: Self = Self::named("sgf");

    /// For constants: a name that no row has fails to compile.
    const fn named(name: &str) -> Self {
        let mut row = 0;
        while !TABLE[row].name.eq_ignore_ascii_case(name) {
            row += 1;
        }
        Self(row)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len()).map(Self)
    }

    /// The format that a file's extension stands for.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let is_meant = |known: &&str| has_extension(Some(path), known);
        Self::all().find(|format| format.row().extensions.iter().any(is_meant))
    }

    pub(super) fn row(self) -> &'static Row {
        &TABLE[self.0]
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().name
    }

    pub(crate) fn help(self) -> &'static str {
        self.row().help
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// Whether a file that we write in it can have several games.
    pub(crate) fn holds_many(self) -> bool {
        matches!(self.row().writer, Some((Many, ..)))
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self.row().writer, Some((_, Text(_), _)))
    }

    pub(crate) fn is_written(self) -> bool {
        self.row().writer.is_some()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

serialize_as_text!(Format);
deserialize_from_text!(Format);
text_schema!(Format, "The name of a file format, such as `sgf`.");

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The error for a name that belongs to no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format; the formats are {}", names(|_| true))]
#[non_exhaustive]
pub struct UnknownFormat;

/// The sorted names of the formats that pass `test`.
pub(super) fn names(test: fn(&Format) -> bool) -> String {
    Vec::from_iter(BTreeSet::from_iter(Format::all().filter(test).map(Format::name))).join(", ")
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::all().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or(UnknownFormat)
    }
}
