//! The games in the user's record files, with the bad ones reported on the way.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::files;
use crate::records::{Format, Hint, Record, Source};

/// Tells the user something that is no part of the output.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "flipfive: {message}");
}

/// Whether any game had to be left out.
#[derive(Default)]
pub struct Skipped(bool);

impl Skipped {
    pub fn report(&mut self, path: &Path, game: usize, cause: impl Display) {
        warn(format_args!("{}: game {game}: {cause:#}", path.display()));
        self.0 = true;
    }

    /// Reports a file that could not be read at all.
    pub fn report_file(&mut self, error: &anyhow::Error) {
        warn(format_args!("{error:#}"));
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

/// What was assumed to read a game, if anything was.
pub fn assumption(record: &Record) -> Option<String> {
    record.assumed.then(|| format!("assumed {}", record.position().variant()))
}
