//! Plays one game between two engines, by our rules and our clock.

use std::collections::BTreeSet;
use std::fs::File;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::drivers::{self, Allowance, Answer, Driver};
use super::entrant::Entrant;
use super::openings::Opening;
use super::process::Fault;
use super::results::{Played, Reason, engine_of};
use crate::commands::games::warn;
use crate::engine::Position;
use crate::records::{Note, Record};
use crate::types::{Colour, Game, Move, Outcome, Variant};

/// What all the games of a match share.
pub struct Conditions {
    pub variant: Variant,
    pub entrants: [Entrant; 2],
    pub draw_after: Option<u16>,
    /// How late a move may be.
    pub tolerance: Duration,
    /// How long a reply with no time limit may take.
    pub timeout: Duration,
    pub log: Option<File>,
    pub warned: Mutex<BTreeSet<String>>,
}

impl Conditions {
    /// Gives a warning once, however often engines are started.
    pub fn warn_once(&self, message: String) {
        if self.warned.lock().unwrap_or_else(PoisonError::into_inner).insert(message.clone()) {
            warn(message);
        }
    }
}

/// How a game ended.
pub struct End {
    pub outcome: Outcome,
    pub reason: Reason,
    pub detail: String,
}

impl End {
    fn plain(outcome: Outcome, reason: Reason) -> Self {
        Self { outcome, reason, detail: String::new() }
    }

    fn lost_by(colour: Colour, Fault { reason, detail }: Fault) -> Self {
        Self { outcome: Outcome::win(!colour), reason, detail }
    }
}

/// One pair of engine processes, which play game after game.
pub struct Table<'a> {
    conditions: &'a Conditions,
    /// `None` until an engine is needed, and again after a fault.
    drivers: [Option<Box<dyn Driver + 'a>>; 2],
}

impl<'a> Table<'a> {
    pub fn new(conditions: &'a Conditions) -> Self {
        Self { conditions, drivers: [None, None] }
    }

    /// Plays the game with this index. An error means that no game can be played.
    pub fn play(&mut self, index: u64, opening: &Opening) -> Result<Played> {
        let mut game = Record::from(Position::new(self.conditions.variant));
        opening.iter().try_for_each(|&(colour, mv)| game.push(colour, mv, Note::default()))?;
        let end = self.run(index, &mut game)?;
        if let Some(winner) = end.outcome.winner().filter(|_| end.reason.is_fault()) {
            self.drivers[engine_of(index, !winner)] = None;
        }
        Ok(Played::new(index, &game, end))
    }

    fn run(&mut self, index: u64, game: &mut Record) -> Result<End> {
        let conditions = self.conditions;
        let mut players = Vec::new();
        let [first, second] = &mut self.drivers;
        let slots =
            if engine_of(index, Colour::Black) == 0 { [first, second] } else { [second, first] };
        for (colour, slot) in Colour::BOTH.into_iter().zip(slots) {
            let entrant = &conditions.entrants[engine_of(index, colour)];
            match Player::seat(slot, entrant, conditions, game) {
                Ok(player) => players.push(player),
                Err(error) => return Ok(End::lost_by(colour, error.downcast()?)),
            }
        }
        loop {
            let (position, side) = (game.position(), game.position().side());
            let stones = position.grid().stones().count();
            if let Some(outcome) = position.outcome() {
                return Ok(End::plain(outcome, Reason::Rules));
            } else if conditions.draw_after.is_some_and(|limit| stones >= limit.into()) {
                return Ok(End::plain(Outcome::Draw, Reason::StoneLimit));
            } else if conditions.variant.game() == Game::Reversi
                && position.check_turn(!side).is_ok()
            {
                game.push(side, Move::Pass, Note::default())?;
            } else if position
                .grid()
                .empty_points()
                .all(|point| position.foul(side, point).is_some())
            {
                return Ok(End::plain(Outcome::Draw, Reason::Rules));
            } else if let Err(fault) = players[side.index()].take_turn(game, conditions) {
                return Ok(End::lost_by(side, fault));
            }
        }
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.drivers.iter_mut().flatten().for_each(|driver| driver.quit());
    }
}

/// An engine during one game.
struct Player<'a> {
    driver: &'a mut dyn Driver,
    entrant: &'a Entrant,
    /// All the time that its clock has been given, and all that it has used.
    granted: Option<Duration>,
    used: Duration,
}

impl<'a> Player<'a> {
    fn seat<'m>(
        slot: &'a mut Option<Box<dyn Driver + 'm>>,
        entrant: &'m Entrant,
        conditions: &'m Conditions,
        opening: &Record,
    ) -> Result<Self> {
        // An engine that died after its last move has not lost this game: it starts afresh.
        let running =
            slot.take().and_then(|mut driver| driver.new_game(opening).ok().map(|()| driver));
        let driver = running.map_or_else(
            || {
                let mut driver = drivers::launch(entrant, conditions)?;
                driver.new_game(opening).map(|()| driver)
            },
            Ok,
        )?;
        let granted = entrant.clock.map(|clock| clock.main);
        Ok(Self { driver: slot.insert(driver).as_mut(), entrant, granted, used: Duration::ZERO })
    }

    fn take_turn(&mut self, game: &mut Record, conditions: &Conditions) -> Result<(), Fault> {
        // The clock has its tolerance once a game, and a move time has it every move.
        let by_clock =
            self.granted.map(|all| (all + conditions.tolerance).saturating_sub(self.used));
        let by_move = self.entrant.move_time.map(|time| time + conditions.tolerance);
        let limit = by_clock.into_iter().chain(by_move).min();
        let allowance = Allowance {
            clock: self.granted.map(|all| all.saturating_sub(self.used)),
            patience: limit.unwrap_or(conditions.timeout),
        };
        let (answer, time) =
            self.driver.think(game, allowance).map_err(|fault| match fault.reason {
                Reason::Hang if limit.is_some() => Fault { reason: Reason::Time, ..fault },
                _ => fault,
            })?;
        self.used += time;
        self.granted =
            self.granted.zip(self.entrant.clock).map(|(all, clock)| all + clock.increment);

        let side = game.position().side();
        let point = match answer {
            Answer::Move(Move::Place(point)) => point,
            Answer::Move(Move::Pass) => return Err(Fault::new(Reason::IllegalMove, "it passed")),
            Answer::Resign => return Err(Fault::new(Reason::Resignation, "")),
        };
        let is_empty = game.position().grid().empty_points().any(|empty| empty == point);
        let foul = is_empty.then(|| game.position().foul(side, point)).flatten();
        game.push(side, point.into(), Note { time: Some(time), ..Note::default() })
            .map_err(|cause| Fault::new(Reason::IllegalMove, format!("{point}: {cause}")))?;
        foul.map_or(Ok(()), |foul| Err(Fault::new(Reason::Foul, format!("{point}: {foul}"))))
    }
}
