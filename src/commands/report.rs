//! `flipfive report`: what result files show.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::inputs::Skipped;
use super::output::{Stdout, warn};
use crate::arena::{self, Field, Standings};
use crate::files;

#[derive(Args)]
pub struct ReportArgs {
    /// Result files, as `match --results` writes them: shards of a match, or separate pairings
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct Output {
    /// Write all the games to this SGF file; - is stdout, in place of the report
    #[arg(long, value_name = "FILE")]
    pub sgf: Option<PathBuf>,
    /// Print an object a line: each game, the report of each pairing, then any standings
    #[arg(long)]
    pub json: bool,
}

impl ReportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.output.check(&self.files)?;
        let mut skipped = Skipped::default();
        let (field, repeats) = arena::merge(&self.files, &mut |damage| skipped.tell(damage))?;
        let out = Stdout { has_files: self.output.has_file() };
        if repeats > 0 {
            warn(format_args!("{repeats} games are given more than once, and count once"));
        }
        if self.output.json {
            field.tallies().flat_map(|tally| tally.games()).try_for_each(|game| out.json(game))?;
        }
        self.output.finish(&field, out)?;
        Ok(skipped.exit_code())
    }
}

impl Output {
    fn is_piped(&self) -> bool {
        self.sgf.as_ref().is_some_and(|path| *path == *"-")
    }

    pub fn has_file(&self) -> bool {
        self.sgf.is_some() && !self.is_piped()
    }

    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        ensure!(!(self.json && self.is_piped()), "--json and --sgf need an output each");
        self.sgf.as_ref().map_or(Ok(()), |path| files::check_output(path, inputs))
    }

    pub fn finish(&self, field: &Field, out: Stdout) -> Result<()> {
        if let Some(path) = &self.sgf {
            out.save(path, &field.sgf()?)?;
        }
        if self.json {
            field.tallies().try_for_each(|tally| out.json(&tally.summary()))?;
        }
        match field.only_match() {
            _ if self.is_piped() => {}
            Some(_) if self.json => {}
            Some(tally) => out.text(tally.summary())?,
            None if self.json => out.json(&Standings::of(field))?,
            None => out.text(Standings::of(field))?,
        }
        Ok(())
    }
}
