//! `flipfive convert`: game records from one format into another.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::inputs::{self, Found, Inputs, refuse};
use super::output::warn;
use super::record_output::skip_or_end;
use crate::files;
use crate::records::{Format, Writer};

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop before move N; passes are not counted
    #[arg(long = "move", value_name = "N")]
    before: Option<NonZeroUsize>,
    /// The format to write [default: the output's extension, or sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = inputs::formats(|format| format.is_written()))]
    to: Option<Format>,
    /// Write this file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ConvertArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let path = self.output.as_deref().filter(|&path| path != "-");
        let mut writer = Writer::new(path, self.to, self.inputs.records.encoding)?;
        path.map_or(Ok(()), |path| self.inputs.check_output(path))?;
        let mut said = BTreeSet::new();
        let skipped = self.inputs.each(|Found { path, record, .. }| {
            let note = record.assumption().map(|note| format!("{}: {note}", path.display()));
            if let Some(note) = note.filter(|note| said.insert(note.clone())) {
                warn(note);
            }
            writer.add(&record.before_stone(self.before).map_err(refuse)?).map_err(skip_or_end)
        })?;
        let written = writer.finish();
        match path {
            Some(_) if written.bytes.is_empty() => {}
            Some(path) => files::replace(path, &written.bytes)?,
            None => io::stdout().write_all(&written.bytes)?,
        }
        written.losses().inspect(|losses| warn(losses));
        Ok(skipped.exit_code())
    }
}
