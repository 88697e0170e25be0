//! `flipfive report`: what a match's result files show.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::inputs::Skipped;
use super::output::{Stdout, warn};
use crate::arena::{self, Tally};
use crate::files;

#[derive(Args)]
pub struct ReportArgs {
    /// Result files of one match, as `match --results` writes them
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
    /// Print an object a line: each game, then the report
    #[arg(long)]
    pub json: bool,
}

impl ReportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.output.check(&self.files)?;
        let mut skipped = Skipped::default();
        let (header, games) = arena::merge(&self.files, &mut |damage| skipped.tell(damage))?;
        let (mut tally, out) = (Tally::new(header), Stdout { has_files: self.output.has_file() });
        let repeats = games.into_iter().map(|game| tally.add(game)).filter(|&new| !new).count();
        if repeats > 0 {
            warn(format_args!("{repeats} games are given more than once, and count once"));
        }
        if self.output.json {
            tally.games().try_for_each(|game| out.json(game))?;
        }
        self.output.finish(&tally, out)?;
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

    pub fn finish(&self, tally: &Tally, out: Stdout) -> Result<()> {
        if let Some(path) = &self.sgf {
            out.save(path, &tally.sgf()?)?;
        }
        if self.json {
            out.json(&tally.summary())?;
        } else if !self.is_piped() {
            out.text(tally.summary())?;
        }
        Ok(())
    }
}
