//! Answers the NBoard protocol for our engine.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use super::command::{self, CHOICE, Command, MY_NAME, pong};
use crate::book::{Book, learn_game};
use crate::engine::{Clock, Engine, Go, Goal, Setting, TimeControl};
use crate::files::{BadLine, printable};
use crate::protocols::console::{Console, Framing, Output, Request, Streams};
use crate::records::ggf;
use crate::types::{Colour, Columns, Line, Move, Report, Score};

/// NBoard plays on when a clock has run out, and the moves should still make sense. They are made
/// as if this much were left.
const AFTER_THE_FLAG: Duration = Duration::from_millis(500);

/// Speaks the NBoard protocol until `quit` or the end of input.
pub fn serve(engine: Engine, book: Option<Book>, streams: Streams) -> io::Result<()> {
    let framing = Framing { signal: command::signal, ends_at_cr: false };
    let console = Console::open(streams, framing)?;
    Session { engine, book, console, has_chosen: false }.run()
}

struct Session {
    engine: Engine,
    /// The user's book, which `learn` adds to.
    book: Option<Book>,
    console: Console,
    /// Whether the next `move` is the engine's own.
    has_chosen: bool,
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        while let Some(request) = self.console.next(&self.engine) {
            // Players' names may be in any encoding.
            let text = request.text.clone();
            let is_whole = request.flaw != Some(BadLine::TooLong);
            let Some(command) = command::parse(&text).filter(|_| is_whole) else { continue };
            // Every command with a reply waits for the weights: a search needs them, and NBoard
            // starts no clock until it has the reply to any other.
            let request = match command {
                Command::SetDepth(_) | Command::SetGame(_) | Command::Move(..) | Command::Quit => {
                    request
                }
                _ => self.console.off_the_clock(request, || self.engine.prepare()),
            };
            let output = &self.console.output;
            match command {
                Command::NBoard => output.send(MY_NAME)?,
                Command::SetDepth(depth) => {
                    let set = self.engine.set(Setting::depth(depth.try_into().unwrap_or(u32::MAX)));
                    set.unwrap_or_else(|error| output.remark(error));
                }
                Command::SetGame(text) => self.set_game(text)?,
                Command::Move(mv, time) => self.play(mv, time.unwrap_or_default(), &request)?,
                Command::Ping(id) => output.send(pong(id))?,
                Command::Go => self.go(&request)?,
                Command::Hint(lines) => self.hint(lines, &request)?,
                Command::Learn => self.learn(&request)?,
                Command::Analyze => self.analyze(&request)?,
                Command::Quit => break,
            }
        }
        Ok(())
    }

    fn set_game(&mut self, text: &str) -> io::Result<()> {
        let record = match ggf::read(text) {
            Ok(record) => record.with_passes(),
            Err(error) => {
                return send_failure(
                    &self.console.output,
                    format_args!("the game was refused: {error}"),
                );
            }
        };
        // The protocol leaves it to us to count the time.
        for (colour, clock) in Colour::BOTH.into_iter().zip(ggf::clocks(text)) {
            let control = clock.map(|clock| TimeControl::Absolute {
                main: clock.time,
                increment: clock.increment,
            });
            *self.engine.clock_mut(colour) = Clock::new(control.unwrap_or_default());
        }
        for (colour, _, note) in record.turns() {
            self.engine.clock_mut(colour).charge(note.time.unwrap_or_default());
        }
        *self.engine.position_mut() = record.into_position();
        self.has_chosen = false;
        Ok(())
    }

    fn play(&mut self, mv: Move, time: Duration, request: &Request) -> io::Result<()> {
        let mut position = self.engine.position().clone();
        if mv != Move::Pass {
            // This is refused unless a forced pass was left out.
            let _ = position.play(position.side(), Move::Pass);
        }
        let side = position.side();
        if let Err(error) = position.play(side, mv) {
            return send_failure(&self.console.output, format_args!("illegal move: {error}"));
        }
        *self.engine.position_mut() = position;
        self.engine.clock_mut(side).charge(time);
        if std::mem::take(&mut self.has_chosen) {
            self.engine.ponder(&request.stops.on_next_line);
        }
        Ok(())
    }

    fn go(&mut self, request: &Request) -> io::Result<()> {
        let side = self.engine.position().side();
        let clock = *self.engine.clock(side);
        if clock.time_left() == Some(Duration::ZERO) {
            self.engine.clock_mut(side).set_time_left(AFTER_THE_FLAG, 0);
        }
        let output = &self.console.output;
        let progress = |report: &Report| output.progress(report, Columns::WithI);
        let go = request.go(&request.stops.on_end_of_input).reporting(&progress);
        let chosen = self.engine.choose(side, &go);
        *self.engine.clock_mut(side) = clock;
        let report = match chosen {
            Ok(report) => report,
            Err(error) => return send_failure(output, error),
        };
        self.has_chosen = true;
        send_nodes(output, &report)?;
        let name = name(report.best_move());
        let seconds = report.elapsed.as_secs_f64();
        // A forced move is not searched, so it has no score.
        let is_scored = |line: &&Line| line.depth.plies > 0 && line.first() != Move::Pass;
        match report.lines.first().filter(is_scored) {
            Some(line) => {
                output.send(format_args!("{CHOICE} {name}/{}/{seconds:.3}", eval(line.score)))
            }
            None => output.send(format_args!("{CHOICE} {name}")),
        }
    }

    fn hint(&mut self, lines: usize, request: &Request) -> io::Result<()> {
        let output = &self.console.output;
        let position = self.engine.position();
        let side = position.side();
        let stop = &request.stops.on_end_of_input;
        let lines = lines.min(position.legal_points(side).len());
        let send = |report: &Report| {
            report.lines.iter().try_for_each(|line| output.send(search_line(line)))?;
            send_nodes(output, report)
        };
        let progress = |report: &Report| {
            output.progress(report, Columns::WithI);
            send(report).unwrap_or_else(|_| stop.raise());
        };
        output.send("status Analysing")?;
        match self.engine.analyse(side, lines, &request.go(stop).reporting(&progress)) {
            Ok(report) => send(&report).and_then(|()| output.send("status")),
            Err(error) => send_failure(output, error),
        }
    }

    fn learn(&mut self, request: &Request) -> io::Result<()> {
        // NBoard pings before its next game, which must not undo what the last one taught.
        let is_endless = self.engine.has_no_limit(None);
        let stop = if is_endless { &request.stops.on_end_of_input } else { &request.stops.on_quit };
        let Engine { searcher, position, .. } = &mut self.engine;
        if let Some(book) = &mut self.book
            && let Err(error) = learn_game(book, searcher, position, &request.go(stop))
        {
            send_failure(&self.console.output, error)?;
        }
        self.console.output.send("learned")
    }

    /// Scores each position of the game for Black, from the last, whose search helps the others.
    fn analyze(&mut self, request: &Request) -> io::Result<()> {
        let output = &self.console.output;
        let searcher = &mut self.engine.searcher;
        let stop = &request.stops.on_end_of_input;
        let mut position = self.engine.position.clone();
        output.send("status Analysing the game")?;
        let mut status = "status".to_owned();
        for moves_made in (0..=position.moves().len()).rev() {
            let go = Go::now().until(stop.clone());
            let report = match position.outcome() {
                Some(_) => searcher.solve(&position, Goal::EXACT, 1, &go).map(|it| it.report),
                None => searcher.analyse(&position, 1, &go),
            };
            match report {
                Ok(_) if stop.is_raised() => break,
                Ok(report) => {
                    let Some(score) = report.score() else { break };
                    let score = eval(if position.side() == Colour::Black { score } else { -score });
                    output.send(format_args!("analysis {moves_made} {score}"))?;
                }
                Err(error) => status = format!("status {error}"),
            }
            position.undo();
        }
        output.send(status)
    }
}

/// The status line is the only place that the protocol has for an error.
fn send_failure(output: &Output, error: impl Display) -> io::Result<()> {
    output.send(format_args!("status {}", printable(format!("{error:#}")).replace('\n', " ")))
}

fn send_nodes(output: &Output, report: &Report) -> io::Result<()> {
    output.send(format_args!("nodestats {} {:.3}", report.nodes, report.elapsed.as_secs_f64()))
}

fn name(mv: Move) -> String {
    ggf::move_text(mv, None)
}

fn eval(score: Score) -> String {
    format!("{:.2}", score.discs().unwrap_or_default())
}

fn search_line(line: &Line) -> String {
    let moves = Vec::from_iter(line.moves.iter().map(|&mv| name(mv))).join("-");
    let depth = match (line.score, line.depth.certainty) {
        (Score::Exact(_), _) => "100%".to_owned(),
        (_, Some(certainty)) => format!("{}@{certainty}%", line.depth.plies),
        (_, None) => line.depth.plies.to_string(),
    };
    format!("search {moves} {} 0 {depth}", eval(line.score))
}
