//! Plays games between two engines, by our rules and our clock.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::adjudication::Adjudication;
use super::entrant::Entrant;
use super::header::Pairing;
use super::played::{End, Opened, Played, Reason};
use super::player::{Loss, Player};
use crate::position::{Action, Opening, Position};
use crate::protocols::client::{Answer, Client, Fault, Terms};
use crate::records::{Note, Record};
use crate::types::{Colour, Columns, Move, Outcome};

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
            let launched = protocol.launch(setup, &self.terms).map_err(|error| {
                match error.downcast::<Fault>() {
                    Ok(fault) => anyhow!("{} fails as it starts: {fault}", setup.name),
                    Err(error) => error,
                }
            });
            launched?.quit();
            Ok(())
        })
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

    /// Plays a pairing's game with this index, from these moves. An error means that no game can
    /// be played.
    pub fn play(
        &mut self,
        pairing: Pairing,
        index: u64,
        start: &[(Colour, Move)],
    ) -> Result<Played> {
        let idle = self.clients.iter_mut().enumerate().filter(|(at, _)| !pairing.contains(at));
        idle.filter_map(|(_, slot)| slot.take()).for_each(|mut client| client.quit());

        let Terms { variant, opening_rule, .. } = self.conditions.terms;
        let mut record = Record::from(Position::new(variant));
        start.iter().try_for_each(|&(colour, mv)| record.push(colour, mv, Note::default()))?;
        let opening = opening_rule.map(|rule| Opening::new(rule, variant)).transpose()?;
        let engines = if index.is_multiple_of(2) { pairing } else { [pairing[1], pairing[0]] };
        let mut game = Game {
            conditions: self.conditions,
            engines,
            players: Vec::new(),
            record,
            opening,
            opening_times: Default::default(),
        };
        let end = game.run(self.clients.get_disjoint_mut(engines)?)?;

        let at_fault = end.outcome.winner().filter(|_| end.reason.is_fault());
        let at_fault = at_fault.map(|winner| engines[game.player(!winner)]);
        let opened = game.opening.as_ref().map(|opening| Opened::new(opening, game.opening_times));
        let played = Played::new(index, &game.record, opened, end);
        at_fault.into_iter().for_each(|engine| self.clients[engine] = None);
        Ok(played)
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.clients.iter_mut().flatten().for_each(|client| client.quit());
    }
}

/// A game in progress. Its lists have the player who starts as Black, then the other.
struct Game<'a, 'm> {
    conditions: &'m Conditions,
    engines: [usize; 2],
    players: Vec<Player<'a>>,
    record: Record,
    opening: Option<Opening>,
    opening_times: [Duration; 2],
}

impl<'a, 'm> Game<'a, 'm> {
    /// Who has `colour` now.
    fn player(&self, colour: Colour) -> usize {
        self.opening.as_ref().map_or(colour.index(), |opening| opening.player(colour))
    }

    fn run(&mut self, slots: [&'a mut Option<Box<dyn Client + 'm>>; 2]) -> Result<End> {
        let Conditions { terms, entrants, tolerance, adjudication, .. } = self.conditions;
        for (colour, slot) in Colour::BOTH.into_iter().zip(slots) {
            let entrant = &entrants[self.engines[colour.index()]];
            match Player::ready(slot, entrant, terms, *tolerance, &self.record) {
                Ok(player) => self.players.push(player),
                Err(error) => return Ok(lost_by(colour, error.downcast::<Fault>()?.into())),
            }
        }
        let end = match self.open()? {
            Some(end) => end,
            None => self.play_out()?,
        };
        for (player, engine) in self.players.iter().zip(self.engines) {
            if !adjudication.is_off() && end.reason == Reason::Rules && player.leads.is_empty() {
                let name = &entrants[engine].setup.name;
                (terms.warn)(format!("{name} gave no scores, which adjudication needs"));
            }
        }
        Ok(end)
    }

    /// Plays the steps of the opening rule, if there is one. They can lose the game.
    fn open(&mut self) -> Result<Option<End>> {
        let Some(opening) = &mut self.opening else { return Ok(None) };
        let mut reply = None;
        while let Some(colour) = opening.actor() {
            let player = opening.player(colour);
            let next = self.players[player].open(opening).and_then(|(turn, time)| {
                let next = opening.after_turn(&turn.actions).map_err(|cause| {
                    let steps = Action::to_text(&turn.actions, Columns::WithI);
                    Loss(Reason::IllegalMove, format!("{steps:.80}: {cause}"))
                })?;
                // The time of a turn that ends in a move is that move's.
                reply = turn.reply.map(|point| (Answer::Move(point.into(), None), time));
                self.opening_times[player] += if reply.is_some() { Duration::ZERO } else { time };
                Ok(next)
            });
            match next {
                Ok(next) => *opening = next,
                Err(loss) => return Ok(Some(lost_by(colour, loss))),
            }
            self.record = opening.position().clone().into();
        }
        for colour in Colour::BOTH {
            if let Err(error) = self.players[opening.player(colour)].client.conclude(opening) {
                return Ok(Some(lost_by(colour, error.downcast::<Fault>()?.into())));
            }
        }
        let side = self.record.position().side();
        Ok(reply.and_then(|reply| self.accept(reply).err()).map(|loss| lost_by(side, loss)))
    }

    fn play_out(&mut self) -> Result<End> {
        let Conditions { draw_after, adjudication, .. } = self.conditions;
        loop {
            let (position, side) = (self.record.position(), self.record.position().side());
            let (stones, mover) = (position.stones().count(), self.player(side));
            let leads = Colour::BOTH.map(|colour| &self.players[self.player(colour)].leads[..]);
            if let Some(outcome) = position.outcome() {
                return Ok(plain_end(outcome, Reason::Rules));
            } else if draw_after.is_some_and(|limit| stones >= limit.into()) {
                return Ok(plain_end(Outcome::Draw, Reason::StoneLimit));
            } else if let Some(outcome) = adjudication.verdict(leads, stones) {
                return Ok(plain_end(outcome, Reason::Adjudication));
            } else if position.must_pass(side) {
                self.record.push(side, Move::Pass, Note::default())?;
            } else if !position.can_move(side) {
                return Ok(plain_end(Outcome::Draw, Reason::Rules));
            } else if let Err(loss) =
                self.players[mover].think(&self.record).and_then(|it| self.accept(it))
            {
                return Ok(lost_by(side, loss));
            }
        }
    }

    /// Plays the answer of the side to move.
    fn accept(&mut self, (answer, time): (Answer, Duration)) -> Result<(), Loss> {
        let side = self.record.position().side();
        let (point, lead) = match answer {
            Answer::Move(Move::Place(point), lead) => (point, lead),
            Answer::Move(Move::Pass, _) => {
                return Err(Loss(Reason::IllegalMove, "it passed".into()));
            }
            Answer::Resign => return Err(Loss(Reason::Resignation, String::new())),
        };
        let foul = self.record.position().foul(side, point);
        self.record
            .push(side, point.into(), Played::note(side, Some(time), lead))
            .map_err(|cause| Loss(Reason::IllegalMove, format!("{point}: {cause}")))?;
        foul.map_or(Ok(()), |foul| Err(Loss(Reason::Foul, format!("{point}: {foul}"))))
    }
}
