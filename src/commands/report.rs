//! `flipfive report`: what result files show.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::inputs::Skipped;
use super::output::{Stdout, warn};
use crate::arena::{self, Scoreboard, Standings, Warning};
use crate::files;
use crate::games::Variant;
use crate::position::Position;
use crate::records::{Note, Record, Writer};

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
    /// Write all the games to this file, as SGF unless its extension names another format; - is stdout, in place of the report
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
        if let Some(tally) = scoreboard.tallies().next() {
            self.output.check_format(tally.header.variant()?, scoreboard.games().count() > 1)?;
        }
        let out = Stdout { has_files: self.output.has_file() };
        if self.output.json {
            scoreboard.games().try_for_each(|game| out.json(game))?;
        }
        self.output.finish(&scoreboard, out, &mut skipped)?;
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

    /// Refuses a file whose format cannot hold these games, by trying it on a game of one move.
    pub fn check_format(&self, variant: Variant, has_several: bool) -> Result<()> {
        let Some(path) = &self.sgf else { return Ok(()) };
        let check = || {
            let start = Position::new(variant);
            let mut game = Record::from(start.clone());
            if let Some(&first) = start.legal_points(start.side()).first() {
                game.push(start.side(), first.into(), Note::default())?;
            }
            let mut writer = Writer::new(Some(path), None, None)?;
            writer.add(&game)?;
            ensure!(!has_several || writer.add(&game).is_ok(), "its format holds only one game");
            Ok(())
        };
        check().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn finish(
        &self,
        scoreboard: &Scoreboard,
        out: Stdout,
        skipped: &mut Skipped,
    ) -> Result<()> {
        // A file that cannot be written must not cost the report too.
        let saved =
            self.sgf.as_ref().map_or(Ok(()), |path| save_games(scoreboard, path, out, skipped));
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

fn save_games(
    scoreboard: &Scoreboard,
    path: &Path,
    out: Stdout,
    skipped: &mut Skipped,
) -> Result<()> {
    let mut writer = Writer::new(Some(path), None, None)?;
    for (record, number) in scoreboard.records().zip(1..) {
        if let Err(error) = writer.add(&record?) {
            skipped.tell(format_args!("{}: game {number} is left out: {error}", path.display()));
        }
    }
    let written = writer.finish();
    written.losses().inspect(|losses| warn(losses));
    if written.bytes.is_empty() {
        warn(format_args!("there is no game to write to {}", path.display()));
    } else if path == "-" {
        out.text(String::from_utf8_lossy(&written.bytes))?;
    } else {
        files::replace(path, &written.bytes)?;
    }
    Ok(())
}
