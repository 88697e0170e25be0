//! A running engine, and the interface that each protocol's client gives it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::process::Process;
use super::{Fault, FaultKind, Setup, Terms};
use crate::engine::Variant;
use crate::position::{Opening, Turn};
use crate::records::Record;
use crate::types::Move;

/// A protocol, as a match needs it.
#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    /// What stands before an engine's command.
    pub name: &'static str,
    /// Refuses a game that the protocol has no words for.
    pub check: fn(Variant) -> Result<()>,
    /// Gomocup's habits: lines are sent with CRLF and may come with a lone CR, and an engine with
    /// no arguments starts in its own folder.
    pub follows_piskvork: bool,
    pub greet: for<'a> fn(Link<'a>) -> Result<Box<dyn Client + 'a>>,
}

impl Protocol {
    /// Starts an engine, and gives it its options.
    pub fn launch<'a>(self, setup: &'a Setup, terms: &'a Terms) -> Result<Box<dyn Client + 'a>> {
        let is_at_home = self.follows_piskvork && setup.arguments.is_empty();
        let home = setup.program.parent().filter(|home| is_at_home && *home != Path::new(""));
        let folder = setup.folder.as_deref().or(home);
        let process = Process::spawn(setup, folder, self.follows_piskvork, terms.log.as_ref());
        let place = folder.map_or(String::new(), |folder| format!(" in {}", folder.display()));
        let process =
            process.with_context(|| format!("cannot start {}{place}", setup.program.display()))?;
        (self.greet)(Link { process, setup, terms })
    }
}

/// An engine's answer on its turn.
pub enum Answer {
    /// With its score, if the engine gave one.
    Move(Move, Option<f64>),
    Resign,
}

/// What an engine is to know of the time for a move, and how long the referee will wait.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub clock: Option<Duration>,
    pub patience: Duration,
}

/// A running engine. An error that is a [`Fault`] loses the game; any other ends the match.
pub trait Client {
    /// Readies the engine for a game that goes on from `opening`.
    fn new_game(&mut self, opening: &Record) -> Result<()>;

    /// Tells the moves that the engine has not heard of, and times its answer.
    /// A side that must pass is never asked.
    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault>;

    /// Tells the steps that the engine has not heard of, and times its turn. A client that lacks
    /// the match's opening rule has said so when it was greeted.
    fn open(&mut self, _: &Opening, _: Allowance) -> Result<(Turn, Duration), Fault> {
        Err(Fault::new(FaultKind::Refusal, "its protocol has no opening rules"))
    }

    /// Readies the engine for the moves that follow a finished opening.
    fn conclude(&mut self, _: &Opening) -> Result<()> {
        Ok(())
    }

    /// Asks the engine to leave. Dropping the client kills what is left of it.
    fn quit(&mut self);
}

/// What a client works with.
pub struct Link<'a> {
    process: Process<'a>,
    pub setup: &'a Setup,
    pub terms: &'a Terms,
}

impl Link<'_> {
    /// Sends lines that have no reply. A dead engine shows at the next read.
    pub fn send(&mut self, text: impl ToString) {
        self.process.send(&text.to_string());
    }

    /// Sends lines, and skips the engine's until `reply` accepts one. It gives the time taken too.
    pub fn ask<T>(
        &mut self,
        text: impl ToString,
        patience: Duration,
        mut reply: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let mut request = self.process.request(&text.to_string(), patience);
        loop {
            if let Some(reply) = reply(&self.process.line(&mut request)?) {
                return Ok((reply, request.elapsed));
            }
        }
    }

    /// Says `farewell`, closes the input and gives the engine a moment to leave.
    pub fn dismiss(&mut self, farewell: impl ToString) {
        self.process.dismiss(&farewell.to_string());
    }

    /// Warns of each given option that is not among those that the protocol can tell.
    pub fn can_tell_only(&self, options: &[&str]) {
        let given = self.setup.options.given().map(|(name, _)| name);
        given.filter(|name| !options.contains(name)).for_each(|name| self.cannot_tell(name));
    }

    pub fn cannot_tell(&self, key: &str) {
        let name = &self.setup.name;
        (self.terms.warn)(format!("{name} cannot be told its {key}; set it in its command"));
    }
}
