//! An engine during one game: its client, its clock and its scores.

use std::time::Duration;

use anyhow::Result;

use super::config::MatchConfig;
use crate::engine::{Clock, TimeControl};
use crate::position::{Opening, Turn};
use crate::protocols::client::{Answer, Client, Forfeit, GameClock, Termination, TimeLimit};
use crate::records::Record;

pub struct Player<'a> {
    pub client: &'a mut dyn Client,
    move_time: Option<Duration>,
    /// It starts with the tolerance on top of the engine's time.
    clock: Clock,
    tolerance: Duration,
    timeout: Duration,
    /// The scores that it has given.
    pub scores: Vec<f64>,
}

impl<'a> Player<'a> {
    /// Readies the engine in `slot`, or a new one, for a game that goes on from `start`.
    pub fn ready<'m>(
        slot: &'a mut Option<Box<dyn Client + 'm>>,
        config: &'m MatchConfig,
        engine: usize,
        start: &Record,
    ) -> Result<Self> {
        let &MatchConfig { ref shared, tolerance, .. } = config;
        let engine = &config.engines[engine];
        // An engine that died after its last move has not lost this game: it starts afresh.
        let running =
            slot.take().and_then(|mut client| client.new_game(start).ok().map(|()| client));
        let client = match running {
            Some(client) => client,
            None => engine.launch(shared, |client| client.new_game(start))?,
        };
        let settings = &engine.settings;
        let control = settings.clock.map(|GameClock { main, increment }| TimeControl::Absolute {
            main: main + tolerance,
            increment,
        });
        Ok(Self {
            client: slot.insert(client).as_mut(),
            move_time: settings.options.move_time,
            clock: Clock::new(control.unwrap_or_default()),
            tolerance,
            timeout: shared.timeout,
            scores: Vec::new(),
        })
    }

    pub fn go(&mut self, game: &Record) -> Result<(Answer, Duration), Forfeit> {
        let (answer, time) = self.timed(|client, limit| client.go(game, limit))?;
        if let Answer::Move(_, score) = answer {
            self.scores.extend(score);
        }
        Ok((answer, time))
    }

    /// A turn of an opening has the time of a move.
    pub fn opening_turn(&mut self, opening: &Opening) -> Result<(Turn, Duration), Forfeit> {
        self.timed(|client, limit| client.opening_turn(opening, limit))
    }

    fn timed<T>(
        &mut self,
        ask: impl FnOnce(&mut dyn Client, TimeLimit) -> Result<(T, Duration), Forfeit>,
    ) -> Result<(T, Duration), Forfeit> {
        // The clock has its tolerance once a game, and a move time has it every move.
        let by_move = self.move_time.map(|time| time + self.tolerance);
        let deadline = self.clock.time_left().into_iter().chain(by_move).min();
        let limit = TimeLimit {
            clock: self.clock.time_left().map(|left| left.saturating_sub(self.tolerance)),
            timeout: deadline.unwrap_or(self.timeout),
        };
        let (answer, time) = ask(self.client, limit).map_err(|forfeit| match forfeit.reason {
            Termination::Hang if deadline.is_some() => {
                Forfeit::new(Termination::Time, forfeit.detail)
            }
            _ => forfeit,
        })?;
        self.clock.charge(time);
        Ok((answer, time))
    }
}
