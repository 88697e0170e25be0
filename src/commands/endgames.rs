//! What `flipfive solve` prints of an endgame.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::{self, Stdout, warn};
use crate::engine::{Go, Searcher};
use crate::games::{Goal, Solution};
use crate::position::Position;
use crate::records::Record;
use crate::types::{Line, Move, Report, Score};

const OUT: Stdout = Stdout::ALONE;

pub struct Endgames<'a> {
    file: &'a Path,
    goal: Goal,
    all: bool,
    json: bool,
    /// The positions so far, and their nodes and time.
    totals: (usize, u64, Duration),
    pub has_wrong_score: bool,
}

impl<'a> Endgames<'a> {
    pub fn new(file: &'a Path, goal: Goal, all: bool, json: bool) -> Self {
        Self { file, goal, all, json, totals: Default::default(), has_wrong_score: false }
    }

    /// Solves the end of `record`, and checks the scores that it claims.
    pub fn solve(&mut self, searcher: &mut Searcher, record: &Record, line: usize) -> Result<()> {
        let position = record.position();
        let empties = position.empties();
        let Solution { report, is_finished } = self.search(searcher, position, line)?;
        let Some(best) = report.lines.first() else { return Ok(()) };
        let can_judge = !self.goal.is_wld && is_proved(best);
        let wrong = if can_judge {
            contradicted(searcher, position, &record.claims, &report.lines)?
        } else {
            None
        };
        let seconds = report.elapsed.as_secs_f64();
        if self.json {
            let mut object = self.object(best);
            let more = json!({
                "line": line, "empties": empties, "nodes": report.nodes, "seconds": seconds,
                "contradicted": wrong.is_some(), "finished": is_finished,
            });
            more.as_object().into_iter().flatten().for_each(|(key, it)| object[key] = it.clone());
            if self.all {
                object["moves"] = report.lines.iter().map(|line| self.object(line)).collect();
            }
            OUT.line(object)?;
        } else {
            if self.totals.0 == 0 {
                OUT.line(" line  empties  move  score          nodes    seconds  best play")?;
            }
            let work = format!("{:14} {seconds:10.3}", report.nodes);
            OUT.line(format!("{line:5} {empties:8}  {}", self.row(best, &work)))?;
            for other in &report.lines[1..] {
                OUT.line(format!("{:16}{}", "", self.row(other, "")))?;
            }
        }
        if let Some((mv, claimed)) = wrong {
            self.has_wrong_score = true;
            let name = self.file.display();
            warn(format_args!("{name}: line {line}: the file's {mv}:{claimed:+} is wrong"));
        }
        let (solved, nodes, time) = self.totals;
        self.totals = (solved + 1, nodes + report.nodes, time + report.elapsed);
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        let (solved, nodes, time) = self.totals;
        if !self.json && solved > 0 {
            let (seconds, label) = (time.as_secs_f64(), format!("total of {solved}"));
            let speed = nodes as f64 / seconds / 1e6;
            OUT.line(format!("{label:27} {nodes:14} {seconds:10.3}  {speed:.1} M nodes/s"))?;
        }
        Ok(())
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        position: &Position,
        line: usize,
    ) -> Result<Solution> {
        let spinner = output::spinner();
        let show = |report: &Report| {
            let Some(best) = report.lines.first().filter(|_| !spinner.is_hidden()) else { return };
            let (depth, first, score) =
                (best.depth, best.first(), self.goal.score_text(best.score));
            let nodes = report.nodes;
            spinner
                .set_message(format!("line {line}: depth {depth}, {first} {score}, {nodes} nodes"));
        };
        let lines = if self.all { usize::MAX } else { 1 };
        Ok(searcher.solve(position, self.goal, lines, &Go::now().reporting(&show))?)
    }

    fn row(&self, line: &Line, work: &str) -> String {
        let moves = Vec::from_iter(line.moves.iter().map(Move::to_string)).join(" ");
        let doubt = match is_proved(line) {
            true => String::new(),
            false => format!("(not exact: depth {}) ", line.depth),
        };
        format!(
            "{:4} {:>6} {work:25}  {doubt}{moves}",
            line.first(),
            self.goal.score_text(line.score)
        )
    }

    fn object(&self, line: &Line) -> Value {
        // A win or a loss by an unknown margin is a bound, however sure it is.
        let is_exact = is_proved(line) && (!self.goal.is_wld || discs(line) == 0);
        let mut object = json!({
            "move": line.first().to_string(),
            "score": discs(line),
            "exact": is_exact,
            "depth": line.depth.plies,
            "certainty": line.depth.certainty,
            "pv": Value::from_iter(line.moves.iter().map(Move::to_string)),
        });
        if self.goal.is_wld {
            object["result"] = self.goal.score_text(line.score).into();
        }
        object
    }
}

fn is_proved(line: &Line) -> bool {
    matches!(line.score, Score::Exact(_))
}

fn discs(line: &Line) -> i32 {
    line.score.discs().unwrap_or_default().round() as i32
}

/// A score in the file that cannot be right, given the exact scores of the best `lines`.
fn contradicted(
    searcher: &mut Searcher,
    position: &Position,
    claims: &[(Move, i32)],
    lines: &[Line],
) -> Result<Option<(Move, i32)>> {
    let score = discs(&lines[0]);
    let differs = |mv, claimed| lines.iter().any(|it| it.first() == mv && discs(it) != claimed);
    let clash =
        claims.iter().copied().find(|&(mv, claimed)| claimed > score || differs(mv, claimed));
    match claims.iter().copied().max_by_key(|&(_, claimed)| claimed) {
        // The list need not hold the best move, so its own best has to be solved to be judged.
        Some((mv, claimed)) if clash.is_none() && claimed < score => {
            let mut next = position.clone();
            next.play(position.side(), mv)?;
            let replies = searcher.solve(&next, Goal::EXACT, 1, &Go::now())?.report.lines;
            let is_wrong = replies.iter().any(|reply| is_proved(reply) && -discs(reply) != claimed);
            Ok(is_wrong.then_some((mv, claimed)))
        }
        _ => Ok(clash),
    }
}
