//! The games in the user's record files, with the bad ones reported on the way.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use super::flags::Flags;
use super::output::warn;
use crate::files;
use crate::records::{Format, Hint, Record, Source};

/// Whether any game had to be left out.
#[derive(Default)]
pub struct Skipped(bool);

impl Skipped {
    pub fn report(&mut self, path: &Path, game: usize, cause: impl Display) {
        self.tell(format_args!("{}: game {game}: {cause:#}", path.display()));
    }

    pub fn tell(&mut self, message: impl Display) {
        warn(message);
        self.0 = true;
    }

    /// The game, unless it is bad, in which case it is reported.
    pub fn check<T>(
        &mut self,
        path: &Path,
        game: usize,
        read: Result<T, impl Display>,
    ) -> Option<T> {
        read.map_err(|cause| self.report(path, game, cause)).ok()
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.0))
    }
}

/// The record files that a command works on.
#[derive(Args)]
pub struct Inputs {
    /// SGF, GGF, WTHOR, psq, rec or lists of moves; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the Nth game of each file
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
}

/// A game and where it is from.
pub struct Found<'a> {
    pub path: &'a Path,
    /// From 1.
    pub number: usize,
    pub record: Record,
}

impl Inputs {
    /// Hands each good game to `handle`. A file that cannot be read ends a run only if it is alone.
    pub fn each(
        &self,
        flags: &Flags,
        mut handle: impl FnMut(Found, &mut Skipped) -> Result<()>,
    ) -> Result<Skipped> {
        let mut skipped = Skipped::default();
        for path in &self.files {
            let source = match open(path, flags.hint()) {
                Ok(source) => source,
                Err(error) if self.files.len() == 1 => return Err(error),
                Err(error) => {
                    skipped.tell(format_args!("{error:#}"));
                    continue;
                }
            };
            let (first, count) = self.only.map_or((1, usize::MAX), |only| (only.get(), 1));
            let mut games = source.games().zip(1..).skip(first - 1).take(count).peekable();
            if games.peek().is_none() {
                skipped.report(path, first, "the file has no such game");
            }
            for (read, number) in games {
                if let Some(record) = skipped.check(path, number, read) {
                    handle(Found { path, number, record }, &mut skipped)?;
                }
            }
        }
        Ok(skipped)
    }

    pub fn check_output(&self, path: &Path) -> Result<()> {
        files::check_output(path, &self.files)
    }
}

/// Reads and recognises a file, or stdin for `-`.
pub fn open(path: &Path, hint: Hint) -> Result<Source> {
    let source = Source::new(&files::read(path)?, hint);
    let mut source = source.with_context(|| path.display().to_string())?;
    if source.format() == Format::Wthor {
        let names = |name: &str| {
            let read = |name: String| files::read(&path.with_file_name(name)).ok();
            read(name.to_owned()).or_else(|| read(name.to_lowercase())).unwrap_or_default()
        };
        source.name_from(names("WTHOR.JOU"), names("WTHOR.TRN"));
    }
    Ok(source)
}
