//! `flipfive solve`: exact scores for a file of Reversi problems.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::flags::{Flags, Usage};
use super::inputs::{self, Found, Skipped, Walk, refuse};
use super::output::{self, Stdout, warn};
use crate::engine::{Engine, Go};
use crate::games::Game;
use crate::records::{Format, Hint, Record, Source};
use crate::types::{Move, Report, Score};

pub const USAGE: Usage = Usage::only(&["size", "encoding", "threads", "hash", "simd", "weights"]);

#[derive(Args)]
pub struct SolveArgs {
    /// An OBF file, any other record, or moves such as f5d6c3; - is stdin
    file: PathBuf,
    /// The format to read [default: what the file shows]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = inputs::formats(|_| true))]
    from: Option<Format>,
    /// Solve the position before move N, and not the last; passes are not counted
    #[arg(long = "move", value_name = "N")]
    before: Option<NonZeroUsize>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    /// The exit status is 2 if a line is bad, and else 1 if a score in the file is wrong.
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        let counts_discs = flags.game.is_none_or(|game| game.profile().counts_discs);
        ensure!(counts_discs, "solve is for Reversi only");
        let hint = Hint { game: Some(Game::Reversi), ..flags.hint() };
        let (source, mut engine) = (Source::open(&self.file, self.from, hint)?, flags.engine()?);
        let (name, out, mut skipped) = (self.file.display(), Stdout::ALONE, Skipped::default());
        let (mut status, mut solved, mut nodes, mut time) = (0, 0, 0, Duration::ZERO);
        let walk = Walk { by_line: true, ..Walk::new(&self.file, &source) };
        walk.each(&mut skipped, |Found { number: line, record, .. }| {
            let problem = record.before_stone(self.before).map_err(refuse)?;
            let game = problem.position().variant().game();
            ensure!(game.profile().counts_discs, refuse(format!("it is {game}, not Reversi")));
            let report = solve(&mut engine, &problem, line)?;
            let (best, score) = (report.best_move(), exact_score(&report));
            let wrong = contradicted(&mut engine, &problem, best, score)?;
            let (empties, seconds) = (problem.position().empties(), report.elapsed.as_secs_f64());
            if self.json {
                let object = json!({
                    "line": line, "empties": empties, "move": best.to_string(), "score": score,
                    "nodes": report.nodes, "seconds": seconds, "contradicted": wrong.is_some(),
                });
                out.line(object)?;
            } else {
                if solved == 0 {
                    out.line(" line  empties  move  score          nodes    seconds")?;
                }
                out.line(format!(
                    "{line:5} {empties:8}  {best:4} {score:+6} {:14} {seconds:10.3}",
                    report.nodes
                ))?;
            }
            if let Some((mv, claimed)) = wrong {
                status = status.max(1);
                warn(format_args!("{name}: line {line}: the file's {mv}:{claimed:+} is wrong"));
            }
            (solved, nodes, time) = (solved + 1, nodes + report.nodes, time + report.elapsed);
            Ok(())
        })?;
        if !self.json && solved > 0 {
            let (seconds, label) = (time.as_secs_f64(), format!("total of {solved}"));
            let speed = nodes as f64 / seconds / 1e6;
            out.line(format!("{label:27} {nodes:14} {seconds:10.3}  {speed:.1} M nodes/s"))?;
        }
        Ok(ExitCode::from(if skipped.any() { 2 } else { status }))
    }
}

fn solve(engine: &mut Engine, problem: &Record, line: usize) -> Result<Report> {
    let spinner = output::spinner();
    let show = |report: &Report| {
        let Some(best) = report.lines.first().filter(|_| !spinner.is_hidden()) else { return };
        let certainty =
            best.depth.certainty.map_or(String::new(), |percent| format!(" at {percent}%"));
        spinner.set_message(format!(
            "line {line}: depth {}{certainty}, {} {}, {} nodes",
            best.depth.plies,
            best.first(),
            best.score,
            report.nodes,
        ));
    };
    *engine.position_mut() = problem.position().clone();
    Ok(engine.solve(&Go::now().reporting(&show))?)
}

fn exact_score(report: &Report) -> i32 {
    report.score().and_then(Score::discs).unwrap_or_default() as i32
}

/// A score in the file that cannot be right, given that `best` scores `score`.
fn contradicted(
    engine: &mut Engine,
    problem: &Record,
    best: Move,
    score: i32,
) -> Result<Option<(Move, i32)>> {
    let claims = || problem.claims.iter().copied();
    let clash = claims().find(|&(mv, claimed)| claimed > score || (mv == best && claimed != score));
    match claims().max_by_key(|&(_, claimed)| claimed) {
        // The list need not hold the best move, so its own best has to be solved to be judged.
        Some((mv, claimed)) if clash.is_none() && claimed < score => {
            engine.position_mut().play(problem.position().side(), mv)?;
            Ok((-exact_score(&engine.solve(&Go::now())?) != claimed).then_some((mv, claimed)))
        }
        _ => Ok(clash),
    }
}
