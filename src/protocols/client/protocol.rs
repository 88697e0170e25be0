//! What each protocol's client gives a match.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Connection, EngineSettings, Forfeit, SharedSettings, Termination};
use crate::engine::Variant;
use crate::position::{Opening, Turn};
use crate::records::Record;
use crate::types::Move;

/// A protocol that a match can speak.
#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    /// The prefix of an engine's command, such as `gtp`.
    pub name: &'static str,
    /// Refuses a game that the protocol cannot play.
    pub check: fn(Variant) -> Result<()>,
    /// Piskvork's conventions: lines are sent with CRLF and may come with a lone CR, and an engine
    /// with no arguments starts in its own folder.
    pub follows_piskvork: bool,
    /// Sends a new engine the game and its options.
    pub handshake: for<'a> fn(Connection<'a>) -> Result<Box<dyn Client + 'a>>,
}

impl Protocol {
    /// The folder that an engine runs in, unless that is our own.
    pub fn working_folder(self, settings: &EngineSettings) -> Option<&Path> {
        let uses_own = self.follows_piskvork && settings.arguments.is_empty();
        let own = settings.program.parent().filter(|folder| uses_own && *folder != Path::new(""));
        settings.folder.as_deref().or(own)
    }

    /// Starts an engine, and gives it its options.
    pub fn launch<'a>(
        self,
        settings: &'a EngineSettings,
        shared: &'a SharedSettings,
    ) -> Result<Box<dyn Client + 'a>> {
        let folder = self.working_folder(settings);
        let connection = Connection::spawn(settings, shared, folder, self.follows_piskvork);
        let place = folder.map_or(String::new(), |folder| format!(" in {}", folder.display()));
        let connection = connection
            .with_context(|| format!("cannot start {}{place}", settings.program.display()))?;
        (self.handshake)(connection)
    }
}

/// An engine's answer on its turn.
pub enum Answer {
    /// With its score, if the engine gave one.
    Move(Move, Option<f64>),
    Resign,
}

/// The time that an engine has for a move.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    /// What is left on its clock.
    pub clock: Option<Duration>,
    /// How long the referee waits for the move.
    pub timeout: Duration,
}

/// A running engine. An error that is a [`Forfeit`] loses the game; any other ends the match.
pub trait Client {
    /// Readies the engine for a game that goes on from `opening`.
    fn new_game(&mut self, opening: &Record) -> Result<()>;

    /// Sends the moves that the engine lacks, and times its answer.
    /// A side that must pass is never asked.
    fn go(&mut self, game: &Record, limit: TimeLimit) -> Result<(Answer, Duration), Forfeit>;

    /// Sends the steps that the engine lacks, and times its turn. A client that cannot play the
    /// match's opening rule has already failed its handshake.
    fn opening_turn(&mut self, _: &Opening, _: TimeLimit) -> Result<(Turn, Duration), Forfeit> {
        Err(Forfeit::new(Termination::Error, "its protocol has no opening rules"))
    }

    /// Readies the engine for the moves that follow a finished opening.
    fn end_opening(&mut self, _: &Opening) -> Result<()> {
        Ok(())
    }

    /// Asks the engine to leave. Dropping the client kills what is left of it.
    fn quit(&mut self);
}
