//! `flipfive report`: what result files show.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::inputs::Skipped;
use super::output::{Stdout, warn};
use crate::arena::{self, Scoreboard, Standings, Warning};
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
        let scoreboard = arena::merge(&self.files, &mut |warning| show(warning, &mut skipped))?;
        let out = Stdout { has_files: self.output.has_file() };
        if self.output.json {
            scoreboard.games().try_for_each(|game| out.json(game))?;
        }
        self.output.finish(&scoreboard, out)?;
        Ok(skipped.exit_code())
    }
}

/// Prints a warning about a result file. Damage also sets the exit status.
pub fn show(warning: Warning, skipped: &mut Skipped) {
    match warning {
        Warning::Damage(text) => skipped.tell(text),
        Warning::Note(text) => warn(text),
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

    pub fn finish(&self, scoreboard: &Scoreboard, out: Stdout) -> Result<()> {
        // A file that cannot be written must not cost the report too.
        let saved = self.sgf.as_ref().map_or(Ok(()), |path| save_games(scoreboard, path, out));
        if self.json {
            scoreboard.tallies().try_for_each(|tally| out.json(&tally.summary()))?;
        }
        match scoreboard.only_match() {
            _ if self.is_piped() => {}
            Some(_) if self.json => {}
            Some(tally) => out.text(tally.summary())?,
            None if self.json => out.json(&Standings::of(scoreboard))?,
            None => out.text(Standings::of(scoreboard))?,
        }
        saved
    }
}

fn save_games(scoreboard: &Scoreboard, path: &Path, out: Stdout) -> Result<()> {
    if scoreboard.games().next().is_none() {
        warn(format_args!("there is no game to write to {}", path.display()));
        return Ok(());
    }
    out.save(path, &scoreboard.sgf()?)
}
