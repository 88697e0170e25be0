//! The GTP commands that search.

use std::fmt::Display;
use std::io;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::command::{Hint, PuzzleArgs, Solve, Stream};
use super::gogui::variation;
use super::reply::{Failure, Reply};
use super::server::Session;
use crate::engine::{
    Engine, EngineError, Finding, Go, Proof, Puzzle, Stipulation, Stop, balancing_moves,
    whole_lines,
};
use crate::protocols::console::Request;
use crate::protocols::syntax::{spaced, stacked};
use crate::records::Record;
use crate::review::{Mark, Step, judge_moves};
use crate::types::{Colour, Columns, Line, Move, Report, Score};

const STREAM_CENTISECONDS: u32 = 50;
const STREAM_LINES: usize = 5;

impl Session {
    /// Runs a search that reports its progress, and that `stop` ends.
    fn search<R>(
        &mut self,
        colour: Colour,
        request: &Request,
        stop: &Stop,
        search: impl FnOnce(&mut Engine, &Go) -> Result<R, EngineError>,
    ) -> Reply<R> {
        let output = &self.console.output;
        let columns = self.columns();
        let draws_live = self.draws_live;
        let progress = |report: &Report| {
            output.progress(report, columns);
            if let Some(line) = report.lines.first().filter(|_| draws_live) {
                output.remark(format!("gogui-gfx: {}", variation(line, colour, columns)));
            }
        };
        let opening = self.unfinished_opening();
        let go = request.go(stop).reporting(&progress).during(opening.as_ref());
        search(&mut self.engine, &go).map_err(Failure::of_engine)
    }

    /// `genmove` or `reg_genmove`.
    pub(super) fn generate(
        &mut self,
        colour: Colour,
        request: &Request,
        choose: fn(&mut Engine, Colour, &Go) -> Result<Report, EngineError>,
    ) -> Reply {
        self.check_opening_is_over()?;
        let stop = stop_for(request, self.engine.is_endless(Some(colour)));
        let report = self.search(colour, request, stop, |engine, go| choose(engine, colour, go))?;
        // A forced move is not searched, and its estimate says little.
        let is_judged = |line: &&Line| {
            line.depth.plies > 0 || !matches!(line.score, Score::Points(_) | Score::CentiDiscs(_))
        };
        self.score = report.lines.first().filter(is_judged).map(|line| line.score);
        Ok(self.columns().name(report.best_move()))
    }

    /// The best `lines` moves of the side to move.
    pub(super) fn best_lines(&mut self, lines: usize, request: &Request) -> Reply<Vec<Line>> {
        let side = self.engine.position().side();
        let lines = lines.min(self.engine.position().legal_points(side).len());
        let stop = stop_for(request, self.engine.is_endless(None));
        Ok(self.search(side, request, stop, |engine, go| engine.analyse(side, lines, go))?.lines)
    }

    pub(super) fn hint(&mut self, hint: &Hint, request: &Request) -> Reply {
        let side = self.engine.position().side();
        let mut among = match self.unfinished_opening() {
            Some(opening) => opening.next_points(opening.position()),
            None => self.engine.position().legal_points(side),
        };
        for &vertex in &hint.except {
            let excepted = self.resolve(vertex)?;
            among.retain(|&point| Move::from(point) != excepted);
        }
        if among.is_empty() && !hint.except.is_empty() {
            return Ok(String::new());
        }
        let stop = stop_for(request, self.engine.is_endless(None));
        let lines = self.search(side, request, stop, |engine, go| {
            let go = go.clone().among(&among).distinct(hint.is_distinct);
            whole_lines(&mut engine.searcher, &engine.position, hint.lines.min(among.len()), &go)
        })?;
        Ok(stacked(lines.iter().map(|line| self.row(line, line.score, line.depth.plies))))
    }

    fn row(&self, line: &Line, score: impl Display, depth: impl Display) -> String {
        let first = self.columns().name(line.first());
        format!("{first} {score} {depth} {}", self.names(line.moves.iter().copied()))
    }

    pub(super) fn balance(&mut self, stones: usize, request: &Request) -> Reply {
        let side = self.engine.position().side();
        let stop = stop_for(request, self.engine.is_endless(None));
        let balance = |engine: &mut Engine, go: &Go| {
            balancing_moves(&mut engine.searcher, &engine.position, stones, Score::Points(0), go)
        };
        let lines = self.search(side, request, stop, balance)?;
        Ok(stacked(lines.iter().map(|line| self.row(line, line.score, line.depth.plies))))
    }

    pub(super) fn review(&mut self, request: &Request) -> Reply {
        let side = self.engine.position().side();
        let stop = stop_for(request, self.engine.is_endless(None));
        let opening = self.opening_limits();
        let steps = self.search(side, request, stop, |engine, go| {
            let steps = judge_moves(&mut engine.searcher, &engine.position, &opening, go, |_| ())?;
            if go.stop.is_raised() { Err(EngineError::Interrupted) } else { Ok(steps) }
        })?;
        Ok(stacked(steps.into_iter().zip(1..).map(|(step, number): (_, usize)| {
            let Step { colour, score, best_score, loss, depth, .. } = step;
            let played = self.columns().name(step.played);
            let line = self.names(step.best_line);
            let mark = step.mark.map_or("-", Mark::words).replace(' ', "-");
            format!(
                "{number} {colour} {played} {score} {loss:.2} {mark} {best_score} {depth} {line}"
            )
        })))
    }

    pub(super) fn solve(&mut self, form: Solve, request: &Request) -> Reply {
        let side = self.engine.position().side();
        let stop = &request.stops.on_interrupt;
        match form {
            Solve::Plain => {
                let report = self.search(side, request, stop, Engine::solve)?;
                let line = report.lines.first().ok_or(EngineError::Interrupted)?;
                Ok(format!("{} {}", self.columns().name(line.first()), line.score))
            }
            Solve::Lines(goal, lines) => {
                let solve = |engine: &mut Engine, go: &Go| {
                    engine.searcher.solve(&engine.position, goal, lines, go)
                };
                let lines = self.search(side, request, stop, solve)?.report.lines;
                Ok(stacked(
                    lines
                        .iter()
                        .map(|line| self.row(line, goal.score_text(line.score), line.depth)),
                ))
            }
            Solve::Threats(args) => {
                let findings = self.findings(args, request)?;
                Ok(self.answer(args.puzzle, &findings))
            }
        }
    }

    fn findings(&mut self, args: PuzzleArgs, request: &Request) -> Reply<Vec<Finding>> {
        let side = self.engine.position().side();
        let stop = &request.stops.on_interrupt;
        self.search(side, request, stop, |engine, go| {
            engine.searcher.puzzle(
                &engine.position,
                args.puzzle,
                &go.clone().win_within(args.within),
            )
        })
    }

    /// A row for each win or for the defences, and one for what the limit left open.
    fn answer(&self, puzzle: Puzzle, findings: &[Finding]) -> String {
        let having = |proof: Proof| findings.iter().filter(move |finding| finding.proof == proof);
        let row = |word: &str, proof| {
            let firsts =
                self.names(having(Proof::clone(&proof)).filter_map(|finding| finding.first));
            having(proof).next().map(|_| format!("{word} {firsts}").trim_end().to_owned())
        };
        let mut rows = Vec::new();
        if puzzle.stipulation == Stipulation::Defences {
            rows.extend(row("defences", Proof::None));
        } else {
            let lines = findings.iter().filter_map(Finding::line);
            rows.extend(lines.map(|line| format!("win {}", self.names(line.iter().copied()))));
            let may_shorten = findings.iter().any(|it| it.line().is_some() && !it.is_shortest);
            rows.extend((puzzle.shortest && may_shorten).then(|| "unknown shorter".to_owned()));
        }
        rows.extend(row("unknown", Proof::Unknown));
        if rows.is_empty() { "none".to_owned() } else { stacked(rows) }
    }

    /// `ff-proof`.
    pub(super) fn proof(&mut self, args: PuzzleArgs, request: &Request) -> Reply {
        let (puzzle, findings) = (args.puzzle, self.findings(args, request)?);
        if findings.iter().all(|finding| finding.line().is_none()) {
            return Ok(self.answer(puzzle, &findings));
        }
        let go = request.go(&request.stops.on_interrupt);
        let tree = self.engine.searcher.proof_tree(
            &self.engine.position,
            puzzle.attack,
            &findings,
            &go,
        )?;
        Ok(Record::of_proof(self.engine.position(), &tree).to_string().trim_end().to_owned())
    }

    pub(super) fn threats(&self, colour: Colour) -> String {
        let threats = self.engine.position().threats(colour).into_iter();
        stacked(
            threats
                .map(|(point, threat)| format!("{} {}", self.columns().name(point), threat.name)),
        )
    }

    /// `lz-analyze`: searches on another thread, and sends the latest lines until input comes.
    pub(super) fn stream(&mut self, id: &str, stream: Stream, request: &Request) -> io::Result<()> {
        let columns = self.columns();
        let opening = self.unfinished_opening();
        let engine = &mut self.engine;
        let input = &mut self.console.input;
        let output = &self.console.output;
        let colour = stream.colour.unwrap_or(engine.position().side());
        let legal = engine.position().legal_points(colour).len();
        let lines = stream.lines.unwrap_or(STREAM_LINES).min(legal);
        let centiseconds = stream.centiseconds.filter(|&c| c > 0).unwrap_or(STREAM_CENTISECONDS);
        let interval = Duration::from_millis(10) * centiseconds;

        let latest = Mutex::new(String::new());
        let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
        let keep = |report: &Report| *latest() = info(report, columns);
        let send = || {
            let text = latest().clone();
            if text.is_empty() { Ok(()) } else { output.send(text) }
        };
        let progress = |report: &Report| {
            output.progress(report, columns);
            keep(report);
        };
        let stop = &request.stops.on_next_line;
        let go = request.go(stop).endless().reporting(&progress).during(opening.as_ref());

        output.send(format_args!("={id} "))?;
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, || {
                match engine.analyse(colour, lines, &go) {
                    Ok(report) => keep(&report),
                    Err(error) => output.remark(error),
                }
            })?;
            let mut sent = Ok(());
            while sent.is_ok() && input.is_quiet_for(interval) {
                sent = send();
            }
            stop.raise();
            sent
        })?;
        send()?;
        output.send("")
    }
}

/// A search with a limit finishes even after the end of input; an endless one does not.
fn stop_for(request: &Request, is_endless: bool) -> &Stop {
    if is_endless { &request.stops.on_end_of_input } else { &request.stops.on_interrupt }
}

/// A report in Leela Zero's form.
fn info(report: &Report, columns: Columns) -> String {
    // The search does not count nodes by move, and Sabaki hides a move with no visits.
    let visits = (report.nodes / report.lines.len().max(1) as u64).max(1);
    spaced(report.lines.iter().enumerate().map(|(order, line)| {
        let first = columns.name(line.first());
        let rate = (line.score.win_rate() * 10_000.0).round();
        let lead = line.score.discs().map_or(String::new(), |discs| format!(" scoreLead {discs}"));
        let moves = spaced(line.moves.iter().map(|&mv| columns.name(mv)));
        format!("info move {first} visits {visits} winrate {rate}{lead} order {order} pv {moves}")
    }))
}
