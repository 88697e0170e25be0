//! The games in the user's record files, with the bad ones reported on the way.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::flags::RecordArgs;
use super::output::warn;
use crate::records::{
    Format, Hint, MainLine, NO_WTHOR_NAMES, ReadError, Record, Source, WriteError,
};
use crate::review::Copies;
use crate::{files, record_files};

/// Up to this many bad games in a row get a message each. More are one piece of damage.
const LONGEST_RUN: usize = 3;
/// After this many messages, a file's bad games and warnings are only counted.
const MOST_MESSAGES: usize = 10;

/// Parses the names of the formats that pass `test`, and lists them in the help.
pub fn formats(test: fn(&Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let mut formats = Vec::from_iter(Format::all().filter(test));
    formats.sort_by_key(|format| format.name());
    let values = formats.into_iter().map(|it| PossibleValue::new(it.name()).help(it.help()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

/// Parses the value of `--player`.
pub fn player_name(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("the name is empty")
}

/// The record files that a command works on.
#[derive(Args)]
pub struct Inputs {
    /// Game records, or the moves of a game, such as f5d6c3; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to read [default: what the file shows]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats(|_| true))]
    from: Option<Format>,
    /// Take only the Nth game of each file
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
    #[command(flatten)]
    pub records: RecordArgs,
}

impl Inputs {
    /// Hands each good game to `handle`. A file that cannot be read ends a run only if it is alone.
    pub fn each(&self, mut handle: impl FnMut(Found) -> Result<()>) -> Result<Skipped> {
        self.walk(self.records.hint(), false, |_, found| handle(found))
    }

    /// The same, in the form that is quick to read. With `needs_names`, it says if they are missing.
    /// A game that several files have is handed on once.
    pub fn each_main_line<'a>(
        &'a self,
        hint: Hint,
        needs_names: bool,
        mut handle: impl FnMut(Found<'a, MainLine>) -> Result<()>,
    ) -> Result<Skipped> {
        let mut copies = Copies::default();
        let skipped = self.walk(hint, needs_names, |file, found: Found<'a, MainLine>| {
            let is_copy = self.files.len() > 1 && copies.is_copy(&found.record, file, found.number);
            if is_copy { Ok(()) } else { handle(found) }
        })?;
        copies.remark(|file| self.files[file].display()).iter().for_each(warn);
        Ok(skipped)
    }

    /// `handle` is also told the file's place among the inputs.
    fn walk<'a, G: GameForm>(
        &'a self,
        hint: Hint,
        mut needs_names: bool,
        mut handle: impl FnMut(usize, Found<'a, G>) -> Result<()>,
    ) -> Result<Skipped> {
        let mut skipped = Skipped::default();
        let is_alone = self.files.len() == 1;
        for (file, path) in self.files.iter().enumerate() {
            match record_files::open(path, self.from, hint) {
                Ok(source) if source.is_name_file() && !is_alone => {}
                Ok(source) => {
                    if source.lacks_names() && std::mem::take(&mut needs_names) {
                        warn(format_args!("{}: {NO_WTHOR_NAMES}", path.display()));
                    }
                    let walk = Walk { only: self.only, ..Walk::new(path, &source) };
                    walk.each_as(&mut skipped, |found| handle(file, found))?;
                }
                Err(error) if is_alone => return Err(error),
                Err(error) => skipped.tell(format_args!("{error:#}")),
            }
        }
        Ok(skipped)
    }

    pub fn check_output(&self, path: &Path) -> Result<()> {
        files::check_output(path, &self.files)
    }
}

/// A game and where it is from.
pub struct Found<'a, G = Record> {
    pub path: &'a Path,
    /// From 1.
    pub number: usize,
    pub record: G,
}

/// A form in which the games of a file can be read.
trait GameForm: Sized {
    fn read(source: &Source) -> impl Iterator<Item = Result<Self, ReadError>>;
    fn line(&self) -> Option<usize>;
    fn warnings(&self) -> impl Iterator<Item = &str>;
}

impl GameForm for Record {
    fn read(source: &Source) -> impl Iterator<Item = Result<Self, ReadError>> {
        source.games()
    }

    fn line(&self) -> Option<usize> {
        self.line
    }

    fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings()
    }
}

impl GameForm for MainLine {
    fn read(source: &Source) -> impl Iterator<Item = Result<Self, ReadError>> {
        source.main_lines()
    }

    fn line(&self) -> Option<usize> {
        self.line
    }

    fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings().iter().map(String::as_str)
    }
}

/// An error that costs only the game in hand.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

pub fn refuse(cause: impl Display) -> Refusal {
    Refusal(format!("{cause:#}"))
}

/// Whether any game had to be left out.
#[derive(Default)]
pub struct Skipped(bool);

impl Skipped {
    /// Says what was left out.
    pub fn tell(&mut self, message: impl Display) {
        warn(message);
        self.0 = true;
    }

    pub fn any(&self) -> bool {
        self.0
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.0))
    }
}

/// One pass over the games of a file.
pub struct Walk<'a, 's> {
    pub path: &'a Path,
    pub source: &'s Source,
    pub only: Option<NonZeroUsize>,
    /// Numbers a game by its line, where the format has a game a line.
    pub by_line: bool,
}

impl<'a, 's> Walk<'a, 's> {
    pub fn new(path: &'a Path, source: &'s Source) -> Self {
        Self { path, source, only: None, by_line: false }
    }

    /// Hands each good game to `handle`, and reports the bad ones and those that it [`refuse`]s.
    pub fn each(
        self,
        skipped: &mut Skipped,
        handle: impl FnMut(Found) -> Result<()>,
    ) -> Result<()> {
        self.each_as(skipped, handle)
    }

    fn each_as<G: GameForm>(
        self,
        skipped: &mut Skipped,
        mut handle: impl FnMut(Found<'a, G>) -> Result<()>,
    ) -> Result<()> {
        let path = self.path;
        let mut faults = Faults::default();
        let mut warnings = 0;
        let (first, count) = self.only.map_or((1, usize::MAX), |only| (only.get(), 1));
        let mut games = G::read(self.source).zip(1..).skip(first - 1).take(count).peekable();
        if games.peek().is_none() {
            faults.add(format!("game {first}: the file has no such game"));
        }
        for (read, number) in games {
            for warning in self.source.take_warnings() {
                warn(format_args!("{}: {warning}", path.display()));
            }
            let line = read.as_ref().map_or_else(|error| error.line, G::line);
            let line = line.filter(|_| self.by_line);
            let (unit, number) = line.map_or(("game", number), |line| ("line", line));
            let handled = match read {
                Ok(record) => {
                    for warning in record.warnings() {
                        warnings += 1;
                        if warnings <= MOST_MESSAGES {
                            warn(format_args!("{}: {unit} {number}: {warning}", path.display()));
                        }
                    }
                    handle(Found { path, number, record })
                }
                Err(error) => Err(refuse(error).into()),
            };
            match handled.map_err(anyhow::Error::downcast::<Refusal>) {
                Ok(()) => faults.end_run(path, true),
                Err(Ok(refusal)) => faults.add(format!("{unit} {number}: {refusal}")),
                Err(Err(error)) if error.is::<WriteError>() => {
                    return Err(error.context(format!("{}: {unit} {number}", path.display())));
                }
                Err(Err(error)) => return Err(error),
            }
        }
        faults.end_run(path, false);
        if warnings > MOST_MESSAGES {
            warn(format_args!("{}: {} more warnings", path.display(), warnings - MOST_MESSAGES));
        }
        if faults.unsaid > 0 {
            warn(format_args!("{}: {} more games were left out", path.display(), faults.unsaid));
        }
        skipped.0 |= faults.said > 0;
        Ok(())
    }
}

/// The bad games of one file.
#[derive(Default)]
struct Faults {
    /// The messages for the first of the bad games since the last good one, and how many they are.
    run: (Vec<String>, usize),
    has_good_game: bool,
    said: usize,
    unsaid: usize,
}

impl Faults {
    fn add(&mut self, message: String) {
        let (messages, length) = &mut self.run;
        *length += 1;
        messages.extend((*length <= LONGEST_RUN).then_some(message));
    }

    fn end_run(&mut self, path: &Path, at_good_game: bool) {
        let (mut messages, length) = std::mem::take(&mut self.run);
        self.has_good_game |= at_good_game;
        if self.said >= MOST_MESSAGES {
            self.unsaid += length;
            return;
        } else if length > LONGEST_RUN || length > 1 && !self.has_good_game {
            messages.truncate(1);
            messages[0] += &format!("; with the rest, {length} games in a row were left out");
        }
        self.said += messages.len();
        messages.iter().for_each(|message| warn(format_args!("{}: {message}", path.display())));
    }
}
