//! `flipfive analyze`: where a game was lost.

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::engine_flags::{Analysis, EngineArgs};
use super::inputs::{Found, Inputs, Refusal, Skipped};
use super::output::{self, warn};
use super::review_output::{ReportArgs, ReviewOutput, Subject};
use super::signals::Signals;
use crate::engine::Searcher;
use crate::records::Record;
use crate::review::{Explorer, Query, Review};
use crate::search::Stop;
use crate::types::{Colour, Move};

/// How many games wait for each thread. A file may have more than fit in memory.
const GAMES_PER_THREAD: usize = 64;

#[derive(Args)]
#[command(
    after_help = "--move-time, --depth and --nodes limit each search. A move takes one or two, and a marked one a few more."
)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    report: ReportArgs,
    /// Mark none of the first N moves [default: those that were prescribed, or placed under an opening rule]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl AnalyzeArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let mut output = ReviewOutput::new(&self.report, &self.inputs)?;
        let signals = Signals::default();
        let mut skipped = Skipped::default();
        signals.excuse(self.review_all(&mut output, &signals).map(|it| skipped = it))?;
        let finished = output.finish(&mut skipped).map(|()| skipped.exit_code());
        signals
            .exit(finished, "the review was interrupted, and has only the games that were finished")
    }

    fn review_all(&self, output: &mut ReviewOutput, signals: &Signals) -> Result<Skipped> {
        let mut searcher = self.engine.searcher()?;
        let batch = GAMES_PER_THREAD * searcher.options().threads();
        let mut waiting = Vec::new();
        let mut add = |Found { path, number, record }: Found, colours| {
            output.check(&record)?;
            waiting.push((Subject { file: path.display().to_string(), number, colours }, record));
            if waiting.len() < batch {
                return Ok(());
            }
            self.review(std::mem::take(&mut waiting), &mut searcher, output, &signals.catch()?)
        };
        let colours = self.report.colour.map_or(Colour::BOTH.into(), |colour| vec![colour]);
        let skipped = match &self.report.player {
            Some(name) => self.each_game_of(name, add)?,
            None => self.inputs.each(|found| add(found, colours.clone()))?,
        };
        let stop = signals.catch()?;
        self.review(waiting, &mut searcher, output, &stop)?;
        output.recheck_reports(&mut searcher, &stop)?;
        Ok(skipped)
    }

    fn review(
        &self,
        games: Vec<(Subject, Record)>,
        searcher: &mut Searcher,
        output: &mut ReviewOutput,
        stop: &Stop,
    ) -> Result<()> {
        let moves = games.iter().flat_map(|(_, record)| record.moves());
        let bar = output::bar(moves.filter(|&(.., mv)| mv != Move::Pass).count() as u64);
        let review = |searcher: &mut Searcher, (subject, record): (Subject, Record)| {
            let progress = |_, _| bar.inc(1);
            let review = Review::of_record(searcher, record, self.opening, stop.clone(), progress)?;
            let mut exercises = Vec::new();
            if self.report.exercises.is_some() {
                let colour = if let [only] = subject.colours[..] { Some(only) } else { None };
                let progress = |done, total| match done {
                    0 => bar.inc_length(total as u64),
                    _ => bar.inc(1),
                };
                exercises = review.exercises(searcher, colour, stop.clone(), progress)?;
            }
            Ok((subject, review, exercises))
        };
        let done = searcher.side_by_side(games, review, |(subject, review, exercises)| {
            // The other games need not be finished if stdout has been closed.
            bar.suspend(|| output.add(&subject, &review, exercises)).inspect_err(|_| stop.raise())
        });
        bar.finish_and_clear();
        done
    }

    /// Hands on each game of a player, with the colours that they had in it.
    fn each_game_of(
        &self,
        name: &str,
        mut handle: impl FnMut(Found, Vec<Colour>) -> Result<()>,
    ) -> Result<Skipped> {
        let colour = self.report.colour;
        let query = Query { player: Some(name.to_owned()), colour, ..Query::default() };
        let mut explorer = Explorer::new(&query);
        let mut kept = Vec::new();
        let mut skipped =
            self.inputs.each_main_line(self.inputs.records.hint(), true, |found| {
                kept.extend(explorer.add(&found.record).map(|hit| (hit, found)));
                Ok(())
            })?;
        kept.retain(|&(hit, _)| explorer.holds(hit));
        let exploration = explorer.exploration();
        ensure!(!exploration.players.is_empty(), "no player's name has {name:?} in it");
        if exploration.players.len() + exploration.other_players.len() > 1 {
            exploration.name_lines().iter().for_each(warn);
        }
        if let Some(colour) = colour.filter(|_| kept.is_empty()) {
            bail!("{name} has no game as {colour}");
        }
        for (hit, Found { path, number, record }) in kept {
            let colours = Colour::BOTH.into_iter().filter(|&colour| hit.is_player(colour));
            let found = Found { path, number, record: record.into_record()? };
            if let Err(error) = handle(found, colours.collect()) {
                let refusal = error.downcast::<Refusal>()?;
                skipped.tell(format_args!("{}: game {number}: {refusal}", path.display()));
            }
        }
        Ok(skipped)
    }
}
