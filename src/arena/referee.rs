//! Plays games between two engines, by our rules and our clock.

use std::time::Duration;

use anyhow::Result;

use super::entrant::Entrant;
use super::openings::Opening;
use super::played::{End, Played, Reason, engine_of};
use crate::engine::{Clock, Position, TimeControl};
use crate::protocols::client::{Allowance, Answer, Client, Fault, FaultKind, GameClock, Terms};
use crate::records::{Note, Record};
use crate::types::{Colour, Move, Outcome};

/// What all the games of a match share.
pub struct Conditions {
    pub terms: Terms,
    pub entrants: [Entrant; 2],
    pub draw_after: Option<u16>,
    /// How late a move may be.
    pub tolerance: Duration,
}

/// Why the side to move loses, other than on the board.
struct Loss(Reason, String);

impl From<Fault> for Loss {
    fn from(Fault { kind, detail }: Fault) -> Self {
        Self(kind.into(), detail)
    }
}

fn plain_end(outcome: Outcome, reason: Reason) -> End {
    End { outcome, reason, detail: String::new() }
}

fn lost_by(colour: Colour, Loss(reason, detail): Loss) -> End {
    End { outcome: Outcome::win(!colour), reason, detail }
}

/// Looks after one pair of engine processes, which play game after game.
pub struct Referee<'a> {
    conditions: &'a Conditions,
    /// `None` until an engine is needed, and again after a fault.
    clients: [Option<Box<dyn Client + 'a>>; 2],
}

impl<'a> Referee<'a> {
    pub fn new(conditions: &'a Conditions) -> Self {
        Self { conditions, clients: [None, None] }
    }

    /// Plays the game with this index. An error means that no game can be played.
    pub fn play(&mut self, index: u64, opening: &Opening) -> Result<Played> {
        let mut game = Record::from(Position::new(self.conditions.terms.variant));
        opening.iter().try_for_each(|&(colour, mv)| game.push(colour, mv, Note::default()))?;
        let end = self.run(index, &mut game)?;
        if let Some(winner) = end.outcome.winner().filter(|_| end.reason.is_fault()) {
            self.clients[engine_of(index, !winner)] = None;
        }
        Ok(Played::new(index, &game, end))
    }

    fn run(&mut self, index: u64, game: &mut Record) -> Result<End> {
        let conditions = self.conditions;
        let mut players = Vec::new();
        let [first, second] = &mut self.clients;
        let slots =
            if engine_of(index, Colour::Black) == 0 { [first, second] } else { [second, first] };
        for (colour, slot) in Colour::BOTH.into_iter().zip(slots) {
            let entrant = &conditions.entrants[engine_of(index, colour)];
            match Player::ready(slot, entrant, conditions, game) {
                Ok(player) => players.push(player),
                Err(error) => return Ok(lost_by(colour, error.downcast::<Fault>()?.into())),
            }
        }
        loop {
            let (position, side) = (game.position(), game.position().side());
            let stones = position.stones().count();
            if let Some(outcome) = position.outcome() {
                return Ok(plain_end(outcome, Reason::Rules));
            } else if conditions.draw_after.is_some_and(|limit| stones >= limit.into()) {
                return Ok(plain_end(Outcome::Draw, Reason::StoneLimit));
            } else if position.must_pass(side) {
                game.push(side, Move::Pass, Note::default())?;
            } else if !position.can_move(side) {
                return Ok(plain_end(Outcome::Draw, Reason::Rules));
            } else if let Err(loss) = players[side.index()].take_turn(game, conditions) {
                return Ok(lost_by(side, loss));
            }
        }
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.clients.iter_mut().flatten().for_each(|client| client.quit());
    }
}

/// An engine during one game.
struct Player<'a> {
    client: &'a mut dyn Client,
    move_time: Option<Duration>,
    /// It starts with the tolerance on top of the engine's time.
    clock: Clock,
}

impl<'a> Player<'a> {
    fn ready<'m>(
        slot: &'a mut Option<Box<dyn Client + 'm>>,
        Entrant { protocol, setup, .. }: &'m Entrant,
        conditions: &'m Conditions,
        opening: &Record,
    ) -> Result<Self> {
        let begin = |mut client: Box<dyn Client + 'm>| client.new_game(opening).map(|()| client);
        // An engine that died after its last move has not lost this game: it starts afresh.
        let client = match slot.take().map(begin) {
            Some(Ok(client)) => client,
            _ => begin(protocol.launch(setup, &conditions.terms)?)?,
        };
        let control = setup.clock.map(|GameClock { main, increment }| TimeControl::Absolute {
            main: main + conditions.tolerance,
            increment,
        });
        let (move_time, clock) = (setup.options.move_time, Clock::new(control.unwrap_or_default()));
        Ok(Self { client: slot.insert(client).as_mut(), move_time, clock })
    }

    fn take_turn(&mut self, game: &mut Record, conditions: &Conditions) -> Result<(), Loss> {
        // The clock has its tolerance once a game, and a move time has it every move.
        let by_move = self.move_time.map(|time| time + conditions.tolerance);
        let limit = self.clock.time_left().into_iter().chain(by_move).min();
        let allowance = Allowance {
            clock: self.clock.time_left().map(|left| left.saturating_sub(conditions.tolerance)),
            patience: limit.unwrap_or(conditions.terms.timeout),
        };
        let (answer, time) =
            self.client.think(game, allowance).map_err(|fault| match fault.kind {
                FaultKind::Hang if limit.is_some() => Loss(Reason::Time, fault.detail),
                _ => fault.into(),
            })?;
        self.clock.charge(time);

        let side = game.position().side();
        let point = match answer {
            Answer::Move(Move::Place(point)) => point,
            Answer::Move(Move::Pass) => return Err(Loss(Reason::IllegalMove, "it passed".into())),
            Answer::Resign => return Err(Loss(Reason::Resignation, String::new())),
        };
        let foul = game.position().foul(side, point);
        game.push(side, point.into(), Note { time: Some(time), ..Note::default() })
            .map_err(|cause| Loss(Reason::IllegalMove, format!("{point}: {cause}")))?;
        foul.map_or(Ok(()), |foul| Err(Loss(Reason::Foul, format!("{point}: {foul}"))))
    }
}
