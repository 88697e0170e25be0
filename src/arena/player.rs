//! An engine during one game: its client, its clock and its scores.

use std::time::Duration;

use anyhow::Result;

use super::entrant::Entrant;
use super::played::Reason;
use crate::engine::{Clock, TimeControl};
use crate::position::{Opening, Turn};
use crate::protocols::client::{Allowance, Answer, Client, Fault, FaultKind, GameClock, Terms};
use crate::records::Record;

/// Why a player loses, other than on the board.
pub struct Loss(pub Reason, pub String);

impl From<Fault> for Loss {
    fn from(Fault { kind, detail }: Fault) -> Self {
        Self(kind.into(), detail)
    }
}

pub struct Player<'a> {
    pub client: &'a mut dyn Client,
    move_time: Option<Duration>,
    /// It starts with the tolerance on top of the engine's time.
    clock: Clock,
    tolerance: Duration,
    timeout: Duration,
    /// The scores that it has given.
    pub leads: Vec<f64>,
}

impl<'a> Player<'a> {
    /// Readies the engine in `slot`, or a new one, for a game that goes on from `start`.
    pub fn ready<'m>(
        slot: &'a mut Option<Box<dyn Client + 'm>>,
        Entrant { protocol, setup, .. }: &'m Entrant,
        terms: &'m Terms,
        tolerance: Duration,
        start: &Record,
    ) -> Result<Self> {
        let begin = |mut client: Box<dyn Client + 'm>| client.new_game(start).map(|()| client);
        // An engine that died after its last move has not lost this game: it starts afresh.
        let client = match slot.take().map(begin) {
            Some(Ok(client)) => client,
            _ => begin(protocol.launch(setup, terms)?)?,
        };
        let control = setup.clock.map(|GameClock { main, increment }| TimeControl::Absolute {
            main: main + tolerance,
            increment,
        });
        Ok(Self {
            client: slot.insert(client).as_mut(),
            move_time: setup.options.move_time,
            clock: Clock::new(control.unwrap_or_default()),
            tolerance,
            timeout: terms.timeout,
            leads: Vec::new(),
        })
    }

    pub fn think(&mut self, game: &Record) -> Result<(Answer, Duration), Loss> {
        let (answer, time) = self.timed(|client, allowance| client.think(game, allowance))?;
        if let Answer::Move(_, lead) = answer {
            self.leads.extend(lead);
        }
        Ok((answer, time))
    }

    /// A turn of an opening has the time of a move.
    pub fn open(&mut self, opening: &Opening) -> Result<(Turn, Duration), Loss> {
        self.timed(|client, allowance| client.open(opening, allowance))
    }

    fn timed<T>(
        &mut self,
        ask: impl FnOnce(&mut dyn Client, Allowance) -> Result<(T, Duration), Fault>,
    ) -> Result<(T, Duration), Loss> {
        // The clock has its tolerance once a game, and a move time has it every move.
        let by_move = self.move_time.map(|time| time + self.tolerance);
        let limit = self.clock.time_left().into_iter().chain(by_move).min();
        let allowance = Allowance {
            clock: self.clock.time_left().map(|left| left.saturating_sub(self.tolerance)),
            patience: limit.unwrap_or(self.timeout),
        };
        let (answer, time) = ask(self.client, allowance).map_err(|fault| match fault.kind {
            FaultKind::Hang if limit.is_some() => Loss(Reason::Time, fault.detail),
            _ => fault.into(),
        })?;
        self.clock.charge(time);
        Ok((answer, time))
    }
}
