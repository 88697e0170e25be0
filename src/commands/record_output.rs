//! The file of games that `--sgf` names, in the format of its extension.

use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::inputs::refuse;
use super::output::{Stdout, warn};
use crate::files;
use crate::records::{Format, Record, WriteError, Writer};

pub struct RecordOutput<'a> {
    /// `-` is stdout.
    path: &'a Path,
    format: Format,
    writer: Writer,
    /// Takes the games as they were read, to learn early whether they can be written.
    trial: Writer,
}

impl<'a> RecordOutput<'a> {
    /// `None` without a path.
    pub fn new(
        path: Option<&'a Path>,
        code_page: Option<&'static Encoding>,
    ) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let format = Format::for_output(Some(path), None)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let writer = || Writer::new(Some(path), Some(format), code_page);
        Ok(Some(Self { path, format, writer: writer()?, trial: writer()? }))
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Fails as [`Self::add`] would.
    pub fn check(&mut self, record: &Record) -> Result<()> {
        self.trial.add(record).map_err(skip_or_end)
    }

    pub fn add(&mut self, record: &Record) -> Result<()> {
        self.writer.add(record).map_err(skip_or_end)
    }

    /// Writes the file and lists what its format left out; `false` if there was no game to write.
    pub fn save(self, out: Stdout) -> Result<bool> {
        let written = self.writer.finish();
        if written.bytes.is_empty() {
            return Ok(false);
        } else if self.path == "-" {
            out.text(String::from_utf8_lossy(&written.bytes))?;
        } else {
            files::replace(self.path, &written.bytes)?;
        }
        written.losses().inspect(|losses| warn(losses));
        Ok(true)
    }
}

/// Garbled text ends the run, since `--encoding` can still save every game. Other errors skip one.
pub fn skip_or_end(error: WriteError) -> anyhow::Error {
    if error.is_about_encoding { error.into() } else { refuse(error).into() }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
