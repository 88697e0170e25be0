//! Drives an engine over the Gomocup protocol.
//!
//! PentaZen stops its search at any input and does not clear its board for `BOARD`, so nothing is
//! sent during a search, and only a game's first request is a `BOARD`, in playing order.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use nom::character::complete::{char, i64, space0};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::{Allowance, Answer, Driver, Seat, not_a_move, refusal};
use crate::commands::matches::entrant::gomocup_rule;
use crate::commands::matches::process::{Fault, quote};
use crate::commands::matches::results::Reason;
use crate::records::{Record, place_of, point_at};

const NO_CLOCK: u128 = i32::MAX as u128;
/// For an engine that is given no limit here or in its command: some would think for ever.
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// How soon to ask again an engine that may have dropped the question.
const RETRY: Duration = Duration::from_millis(20);

pub struct Gomocup<'a> {
    seat: Seat<'a>,
    has_moved: bool,
    answers_about: bool,
}

impl<'a> Gomocup<'a> {
    pub(super) fn greet(seat: Seat<'a>) -> Result<Self> {
        let mut gomocup = Self { seat, has_moved: false, answers_about: false };
        gomocup.start()?;
        gomocup.send_limits();
        for (key, value) in gomocup.seat.entrant.options() {
            let info = match key {
                "move-time" | "depth" | "nodes" => continue,
                "threads" => format!("thread_num {value}"),
                "hash" => format!("hash_size {}", value.parse::<u64>()? << 10),
                "ponder" => format!("pondering {}", u8::from(matches!(value, "on" | "true" | "1"))),
                "level" | "book" | "simd" => {
                    gomocup.seat.cannot_tell(key);
                    continue;
                }
                _ => format!("{key} {value}"),
            };
            gomocup.seat.process.send(&format!("INFO {info}"));
        }
        // START waits for the work that these cause, so that no move is charged for it.
        let Self { seat, answers_about, .. } = &mut gomocup;
        let probe = format!("ABOUT\nSTART {}", seat.conditions.variant.size());
        seat.ask(&probe, seat.conditions.timeout, |line| {
            *answers_about |= is_about(line);
            (keyword(line) == "OK").then_some(())
        })?;
        Ok(gomocup)
    }

    /// Waits until the engine listens again. Rapfi drops input for a moment after it has moved.
    fn synchronise(&mut self, patience: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        while self.answers_about && self.has_moved {
            let wait = RETRY.max(started.elapsed() / 4);
            match self.seat.ask("ABOUT", wait, |line| is_about(line).then_some(())) {
                Ok(_) => break,
                Err(Fault { reason: Reason::Hang, .. }) if started.elapsed() < patience => {}
                Err(Fault { reason: Reason::Hang, .. }) => return Err(Fault::hang(patience)),
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    fn start(&mut self) -> Result<()> {
        let command = format!("START {}", self.seat.conditions.variant.size());
        let reply = |line: &str| match keyword(line).as_str() {
            "OK" => Some(Ok(())),
            "ERROR" => Some(Err(quote(line))),
            _ => None,
        };
        let (reply, _) = self.seat.ask(&command, self.seat.conditions.timeout, reply)?;
        reply
            .map_err(|message| anyhow!("{} refuses `{command}`: {message}", self.seat.entrant.name))
    }

    fn send_limits(&mut self) {
        let Seat { entrant, conditions, process } = &mut self.seat;
        let main = entrant.clock.map(|clock| clock.main);
        if let Some(rule) = gomocup_rule(conditions.variant) {
            process.send(&format!("INFO rule {rule}"));
        }
        process.send(&format!("INFO timeout_match {}", main.unwrap_or_default().as_millis()));
        let untimed = if entrant.has_limit() {
            Some(conditions.timeout / 2)
        } else {
            entrant.arguments.is_empty().then_some(DEFAULT_TURN)
        };
        if let Some(turn) = entrant.move_time.or(main).or(untimed) {
            process.send(&format!("INFO timeout_turn {}", turn.as_millis()));
        }
        for (key, info) in [("depth", "max_depth"), ("nodes", "max_node")] {
            if let Some(limit) = entrant.settings.get(key) {
                process.send(&format!("INFO {info} {limit}"));
            }
        }
    }
}

fn is_about(line: &str) -> bool {
    line.starts_with("name=")
}

fn keyword(line: &str) -> String {
    line.split_whitespace().next().unwrap_or_default().to_ascii_uppercase()
}

fn pair(line: &str) -> IResult<&str, (i64, i64)> {
    all_consuming(separated_pair(i64, (space0, char(','), space0), i64)).parse(line)
}

impl Driver for Gomocup<'_> {
    fn new_game(&mut self, _opening: &Record) -> Result<()> {
        self.synchronise(self.seat.conditions.timeout)?;
        self.has_moved = false;
        self.start()?;
        self.send_limits();
        Ok(())
    }

    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault> {
        let (position, variant) = (game.position(), game.position().variant());
        let stones = position.moves().iter().filter_map(|&(colour, mv)| {
            let (x, y) = place_of(variant, mv.point()?);
            Some((format!("{x},{y}"), if colour == position.side() { 1 } else { 2 }))
        });
        let command = match stones.clone().next_back() {
            None => "BEGIN".to_owned(),
            Some((last, _)) if self.has_moved => format!("TURN {last}"),
            Some(_) => {
                let rows = stones.map(|(stone, owner)| format!("{stone},{owner}\n"));
                format!("BOARD\n{}DONE", rows.collect::<String>())
            }
        };
        self.synchronise(allowance.patience)?;
        self.has_moved = true;
        let left = allowance.clock.map_or(NO_CLOCK, |left| left.as_millis().min(NO_CLOCK - 1));
        self.seat.process.send(&format!("INFO time_left {left}"));
        // Any other line is chatter.
        let reply = |line: &str| match pair(line) {
            Ok((_, (x, y))) => Some(point_at(variant, x, y).ok_or_else(|| not_a_move(line))),
            Err(_) => (keyword(line) == "ERROR").then(|| Err(refusal(&keyword(&command), line))),
        };
        let (point, time) = self.seat.ask(&command, allowance.patience, reply)?;
        Ok((Answer::Move(point?.into()), time))
    }

    fn quit(&mut self) {
        self.seat.process.dismiss("END");
    }
}
