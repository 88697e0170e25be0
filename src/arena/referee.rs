//! Plays games between two engines, by our rules and our clock.

use std::time::Duration;

use anyhow::Result;

use super::adjudication::Adjudication;
use super::entrant::Entrant;
use super::header::Pairing;
use super::openings::Opening;
use super::played::{End, Played, Reason, engine_of};
use crate::engine::{Clock, Position, TimeControl};
use crate::protocols::client::{
    Allowance, Answer, Client, Fault, FaultKind, GameClock, Lead, Terms,
};
use crate::records::{Note, Record};
use crate::types::{Colour, Move, Outcome};

/// What all the games of a match share.
pub struct Conditions {
    pub terms: Terms,
    pub entrants: Vec<Entrant>,
    pub draw_after: Option<u16>,
    pub adjudication: Adjudication,
    /// How late a move may be.
    pub tolerance: Duration,
}

impl Conditions {
    /// Starts each engine once, to find any that cannot play these games at all.
    pub fn try_engines(&self) -> Result<()> {
        self.entrants.iter().try_for_each(|Entrant { protocol, setup, .. }| {
            match protocol.launch(setup, &self.terms) {
                Ok(mut client) => client.quit(),
                // A fault loses games, when they come.
                Err(error) => drop(error.downcast::<Fault>()?),
            }
            Ok(())
        })
    }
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

/// Looks after the processes of two engines at a time, which play game after game.
pub struct Referee<'a> {
    conditions: &'a Conditions,
    /// For each entrant. `None` until it is needed, after a fault, and while others play.
    clients: Vec<Option<Box<dyn Client + 'a>>>,
}

impl<'a> Referee<'a> {
    pub fn new(conditions: &'a Conditions) -> Self {
        Self { conditions, clients: conditions.entrants.iter().map(|_| None).collect() }
    }

    /// Plays a pairing's game with this index. An error means that no game can be played.
    pub fn play(&mut self, pairing: Pairing, index: u64, opening: &Opening) -> Result<Played> {
        let idle = self.clients.iter_mut().enumerate().filter(|(at, _)| !pairing.contains(at));
        idle.filter_map(|(_, slot)| slot.take()).for_each(|mut client| client.quit());
        let mut game = Record::from(Position::new(self.conditions.terms.variant));
        opening.iter().try_for_each(|&(colour, mv)| game.push(colour, mv, Note::default()))?;
        let engines = Colour::BOTH.map(|colour| pairing[engine_of(index, colour)]);
        let mut scores = Vec::new();
        let end = self.run(engines, &mut game, &mut scores)?;
        if let Some(winner) = end.outcome.winner().filter(|_| end.reason.is_fault()) {
            self.clients[engines[(!winner).index()]] = None;
        }
        Ok(Played::new(index, &game, scores, end))
    }

    /// `engines` has Black's, then White's.
    fn run(
        &mut self,
        engines: [usize; 2],
        game: &mut Record,
        scores: &mut Vec<Option<Lead>>,
    ) -> Result<End> {
        let conditions = self.conditions;
        let mut players = Vec::new();
        for (colour, slot) in Colour::BOTH.into_iter().zip(self.clients.get_disjoint_mut(engines)?)
        {
            match Player::ready(
                slot,
                &conditions.entrants[engines[colour.index()]],
                conditions,
                game,
            ) {
                Ok(player) => players.push(player),
                Err(error) => return Ok(lost_by(colour, error.downcast::<Fault>()?.into())),
            }
        }
        let end = play_out(conditions, &mut players, game, scores)?;
        for (player, engine) in players.iter().zip(engines) {
            if !conditions.adjudication.is_off()
                && end.reason == Reason::Rules
                && player.leads.is_empty()
            {
                let name = &conditions.entrants[engine].setup.name;
                (conditions.terms.warn)(format!("{name} gave no scores, which adjudication needs"));
            }
        }
        Ok(end)
    }
}

/// Asks Black's player and White's for moves until the game ends.
fn play_out(
    conditions: &Conditions,
    players: &mut [Player],
    game: &mut Record,
    scores: &mut Vec<Option<Lead>>,
) -> Result<End> {
    loop {
        let (position, side) = (game.position(), game.position().side());
        let stones = position.stones().count();
        if let Some(outcome) = position.outcome() {
            return Ok(plain_end(outcome, Reason::Rules));
        } else if conditions.draw_after.is_some_and(|limit| stones >= limit.into()) {
            return Ok(plain_end(Outcome::Draw, Reason::StoneLimit));
        } else if let Some(outcome) =
            conditions.adjudication.verdict([&players[0].leads, &players[1].leads], stones)
        {
            return Ok(plain_end(outcome, Reason::Adjudication));
        } else if position.must_pass(side) {
            game.push(side, Move::Pass, Note::default())?;
        } else if !position.can_move(side) {
            return Ok(plain_end(Outcome::Draw, Reason::Rules));
        } else {
            scores.resize(position.moves().len(), None);
            match players[side.index()].take_turn(game, conditions) {
                Ok(lead) => scores.push(lead),
                Err(loss) => return Ok(lost_by(side, loss)),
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
    /// The scores that it has given.
    leads: Vec<f64>,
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
        Ok(Self { client: slot.insert(client).as_mut(), move_time, clock, leads: Vec::new() })
    }

    fn take_turn(
        &mut self,
        game: &mut Record,
        conditions: &Conditions,
    ) -> Result<Option<Lead>, Loss> {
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
        let (point, lead) = match answer {
            Answer::Move(Move::Place(point), lead) => (point, lead),
            Answer::Move(Move::Pass, _) => {
                return Err(Loss(Reason::IllegalMove, "it passed".into()));
            }
            Answer::Resign => return Err(Loss(Reason::Resignation, String::new())),
        };
        let foul = game.position().foul(side, point);
        game.push(side, point.into(), Note { time: Some(time), ..Note::default() })
            .map_err(|cause| Loss(Reason::IllegalMove, format!("{point}: {cause}")))?;
        self.leads.extend(lead.map(Lead::get));
        foul.map_or(Ok(lead), |foul| Err(Loss(Reason::Foul, format!("{point}: {foul}"))))
    }
}
