//! `flipfive analyze`: where a game was lost.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::engine_flags::{Analysis, EngineArgs};
use super::inputs::{Found, Inputs};
use super::output::{self, Stdout};
use crate::files;
use crate::review::{Review, Summary, svg, text};

#[derive(Args)]
#[command(
    after_help = "--move-time, --depth and --nodes limit each search. A move takes one or two, and a marked one a few more."
)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Print an object a line, in place of the table: each game, then its moves
    #[arg(long)]
    json: bool,
    /// End with each player's totals, as the table does for several games
    #[arg(long)]
    summary: bool,
    /// Mark none of the first N moves [default: those before the first that took time]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    /// Write the games with comments and better lines; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Draw the game, the score graph and the main mistakes; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl AnalyzeArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let outputs = || self.sgf.iter().chain(&self.svg);
        let piped = outputs().filter(|path| **path == *"-").count();
        let is_shared = piped + usize::from(self.json) > 1
            || self.sgf.iter().zip(&self.svg).any(|(sgf, svg)| files::is_same(sgf, svg));
        ensure!(!is_shared, "--json, --sgf and --svg need an output each");
        outputs().try_for_each(|path| self.inputs.check_output(path))?;
        let out = Stdout { has_files: outputs().count() > piped };
        let mut searcher = self.engine.searcher()?;
        let (mut sgf, mut panels) = (String::new(), Vec::new());
        let mut summary = Summary::default();
        let skipped = self.inputs.each(|Found { path, number, record }| {
            // Refused before the search, which may be long.
            if self.sgf.is_some() {
                record.check_text(&record.to_string())?;
            } else if self.svg.is_some() {
                record.check_text(&record.players.concat())?;
            }
            let bar = output::bar(record.moves().count() as u64);
            let review = Review::new(&mut searcher, record, self.opening, || bar.inc(1));
            bar.finish_and_clear();
            let (review, file) = (review?, path.display().to_string());
            if piped == 0 {
                let print = if self.json { text::json } else { text::table };
                out.text(print(&review, &file, number))?;
            }
            summary.add(&review);
            if self.sgf.is_some() {
                sgf += str::from_utf8(&text::sgf(&review)?.bytes)?;
            }
            panels.extend(self.svg.is_some().then(|| svg::panel(&review)));
            Ok(())
        })?;
        if piped == 0 && (self.summary || summary.games > 1 && !self.json) {
            out.text(if self.json { summary.json() } else { summary.table() })?;
        }
        if let Some(path) = self.sgf.as_ref().filter(|_| !sgf.is_empty()) {
            out.save(path, &sgf)?;
        }
        if let Some(path) = self.svg.as_ref().filter(|_| !panels.is_empty()) {
            out.save(path, &svg::document(&panels))?;
        }
        Ok(skipped.exit_code())
    }
}
