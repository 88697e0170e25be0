//! `flipfive convert`: game records from one format into another.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::inputs::{self, Found, Inputs, refuse};
use super::output::warn;
use super::record_output::{has_extension, skip_or_end};
use crate::files;
use crate::records::{Format, Writer};
use crate::review::Diagram;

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
    /// Write this file in place of stdout; .svg is a diagram of the position
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Number the stones of a diagram
    #[arg(long)]
    numbers: bool,
}

impl ConvertArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let path = self.output.as_deref().filter(|&path| path != "-");
        let is_svg = |path: &&Path| has_extension(path, "svg") && self.to.is_none();
        if let Some(path) = path.filter(is_svg) {
            return self.draw(path);
        }
        ensure!(!self.numbers, "--numbers is for a diagram, as in -o position.svg");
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

    fn draw(&self, path: &Path) -> Result<ExitCode> {
        self.inputs.check_output(path)?;
        let mut svg = None;
        let skipped = self.inputs.each(|Found { path, record, .. }| {
            ensure!(svg.is_none(), "a diagram shows one game; choose it with --only");
            record.assumption().inspect(|note| warn(format_args!("{}: {note}", path.display())));
            let record = record.before_stone(self.before).map_err(refuse)?;
            let diagram = Diagram::new(record.position());
            svg = Some(if self.numbers { diagram.numbered() } else { diagram }.to_string());
            Ok(())
        })?;
        svg.map(|svg| files::replace(path, svg.as_bytes())).transpose()?;
        Ok(skipped.exit_code())
    }
}
