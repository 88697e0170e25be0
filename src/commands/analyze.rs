//! `flipfive analyze`: where a game was lost.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::engine_flags::{Analysis, EngineArgs};
use super::inputs::{Found, Inputs};
use super::output::{self, Stdout};
use super::record_output::RecordOutput;
use crate::files;
use crate::review::{Overview, Review, Summary, svg};
use crate::search::Stop;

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
    /// Mark none of the first N moves [default: those that were prescribed, or placed under an opening rule]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    /// Write the games with comments and better lines, in the extension's format; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Draw the game, the score graph and the main mistakes as SVG; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

/// A review's first line of JSON.
#[derive(Serialize)]
struct NumberedGame<'a> {
    #[serde(flatten)]
    overview: Overview,
    file: &'a str,
    number: usize,
}

impl AnalyzeArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let outputs = || self.sgf.iter().chain(&self.svg);
        let piped = outputs().filter(|path| **path == *"-").count();
        let is_shared = piped + usize::from(self.json) > 1
            || self.sgf.iter().zip(&self.svg).any(|(sgf, svg)| files::is_same(sgf, svg));
        ensure!(!is_shared, "--json, --sgf and --svg need an output each");
        outputs().try_for_each(|path| self.inputs.check_output(path))?;
        if let Some(extension) = self.svg.as_ref().and_then(|path| path.extension()) {
            let name = extension.display();
            ensure!(extension.eq_ignore_ascii_case("svg"), "--svg writes .svg, not .{name}");
        }
        let out = Stdout { has_files: outputs().count() > piped };
        let mut games = RecordOutput::new(self.sgf.as_deref(), self.inputs.records.encoding)?;
        let mut searcher = self.engine.searcher()?;
        let mut panels = Vec::new();
        let mut summary = Summary::default();
        let skipped = self.inputs.each(|Found { path, number, record }| {
            // Refused before the search, which may be long.
            games.as_mut().map(|games| games.check(&record)).transpose()?;
            if self.svg.is_some() {
                record.check_text(&record.players.concat())?;
            }
            let bar = output::bar(record.moves().count() as u64);
            let progress = |_, _| bar.inc(1);
            let review =
                Review::of_record(&mut searcher, record, self.opening, Stop::default(), progress);
            bar.finish_and_clear();
            let review = review?;
            let file = &path.display().to_string();
            if self.json {
                out.json(&NumberedGame { overview: review.overview(), file, number })?;
                review.steps().iter().try_for_each(|step| out.json(step))?;
            } else if piped == 0 {
                out.line(format_args!("{file}, game {number}: {review}"))?;
            }
            summary.add(&review);
            panels.extend(self.svg.is_some().then(|| svg::panel(&review)));
            games.as_mut().map_or(Ok(()), |games| games.add(&review.annotated()))
        })?;
        if self.json && self.summary {
            summary.players().try_for_each(|player| out.json(player))?;
        } else if !self.json && piped == 0 && (self.summary || summary.games() > 1) {
            out.line(summary)?;
        }
        games.map(|games| games.save(out)).transpose()?;
        if let Some(path) = self.svg.as_ref().filter(|_| !panels.is_empty()) {
            out.save(path, &svg::document(&panels))?;
        }
        Ok(skipped.exit_code())
    }
}
