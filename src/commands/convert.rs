//! `flipfive convert`: game records from one format into another.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::inputs::{self, Found, Inputs, refuse};
use super::output::warn;
use crate::files;
use crate::records::Format;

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
        let Some(path) = self.output.as_ref().filter(|path| **path != *"-") else {
            let mut out = BufWriter::new(io::stdout().lock());
            let status = self.convert(&mut out)?;
            return Ok(out.flush().map(|()| status)?);
        };
        self.inputs.check_output(path)?;
        let mut out = Vec::new();
        let status = self.convert(&mut out)?;
        if !out.is_empty() {
            files::replace(path, &out)?;
        }
        Ok(status)
    }

    fn convert(&self, out: &mut impl Write) -> Result<ExitCode> {
        let by_name = || Format::of_path(self.output.as_ref()?).filter(|it| it.is_written());
        let format = self.to.or_else(by_name).map_or_else(|| "sgf".parse(), Ok)?;
        let (mut is_full, mut said, mut left_out) = (false, BTreeSet::new(), BTreeSet::new());
        let skipped = self.inputs.each(|Found { path, record, .. }| {
            let note = record.assumption().map(|note| format!("{}: {note}", path.display()));
            if let Some(note) = note.filter(|note| said.insert(note.clone())) {
                warn(note);
            }
            ensure!(
                !is_full,
                refuse(format!("a {format} file holds one game; choose it with --only"))
            );
            let record = record.before_stone(self.before).map_err(refuse)?;
            out.write_all(&format.write(&record).map_err(refuse)?)?;
            left_out.extend(format.left_out(&record));
            is_full = !format.holds_many();
            Ok(())
        })?;
        if !left_out.is_empty() {
            let parts = Vec::from_iter(left_out.into_iter().map(|part| part.words())).join(", ");
            warn(format_args!("left out, since the {format} format cannot hold them: {parts}"));
        }
        Ok(skipped.exit_code())
    }
}
