//! The manager's side of each protocol.

mod gomocup;
mod gtp;
mod nboard;

use std::time::Duration;

use anyhow::{Context, Result};

use super::entrant::{Entrant, Protocol};
use super::process::{Fault, Process, quote};
use super::referee::Conditions;
use super::results::Reason;
use crate::records::Record;
use crate::types::Move;

/// An engine's answer on its turn.
pub enum Answer {
    Move(Move),
    Resign,
}

/// What an engine is to know of the time for a move, and how long the referee will wait.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub clock: Option<Duration>,
    pub patience: Duration,
}

/// A running engine. An error that is a [`Fault`] loses the game; any other ends the match.
pub trait Driver {
    /// Readies the engine for a game that goes on from `opening`.
    fn new_game(&mut self, opening: &Record) -> Result<()>;

    /// Tells the moves that the engine has not heard of, and times its answer.
    /// A side that must pass is never asked.
    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault>;

    /// Asks the engine to leave. Dropping the driver kills what is left of it.
    fn quit(&mut self);
}

/// What a driver works with.
struct Seat<'a> {
    process: Process<'a>,
    entrant: &'a Entrant,
    conditions: &'a Conditions,
}

impl Seat<'_> {
    /// Sends lines, and skips the engine's until `reply` accepts one.
    fn ask<T>(
        &mut self,
        text: &str,
        patience: Duration,
        mut reply: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let mut request = self.process.request(text, patience);
        loop {
            if let Some(reply) = reply(&self.process.line(&mut request)?) {
                return Ok((reply, request.elapsed));
            }
        }
    }

    fn cannot_tell(&self, key: &str) {
        let name = &self.entrant.name;
        self.conditions
            .warn_once(format!("{name} cannot be told its {key}; set it in its command"));
    }
}

pub fn launch<'a>(
    entrant: &'a Entrant,
    conditions: &'a Conditions,
) -> Result<Box<dyn Driver + 'a>> {
    let process = Process::spawn(entrant, conditions.log.as_ref());
    let process = process.with_context(|| format!("cannot start {}", entrant.program))?;
    let seat = Seat { process, entrant, conditions };
    Ok(match entrant.protocol {
        Protocol::Gtp => Box::new(gtp::Gtp::greet(seat)?),
        Protocol::Gomocup => Box::new(gomocup::Gomocup::greet(seat)?),
        Protocol::NBoard => Box::new(nboard::NBoard::greet(seat)?),
    })
}

fn refusal(command: &str, message: &str) -> Fault {
    Fault::new(Reason::Error, format!("it answered {} to {}", quote(message), quote(command)))
}

fn not_a_move(text: &str) -> Fault {
    Fault::new(Reason::IllegalMove, format!("{} is no move on this board", quote(text)))
}
