//! Plays games between two engines, by our rules and our clock.

use std::time::Duration;

use anyhow::Result;

use super::config::MatchConfig;
use super::game_result::{GameEnd, GameResult, OpeningSteps};
use super::header::Pairing;
use super::player::Player;
use crate::position::{Action, Opening, Position};
use crate::protocols::client::{Answer, Client, Forfeit, SharedSettings, Termination};
use crate::records::{Note, Record};
use crate::types::{Colour, Columns, Move, Outcome};

fn plain_end(outcome: Outcome, reason: Termination) -> GameEnd {
    GameEnd { outcome, reason, detail: String::new() }
}

fn lost_by(colour: Colour, Forfeit { reason, detail }: Forfeit) -> GameEnd {
    GameEnd { outcome: Outcome::win(!colour), reason, detail }
}

/// Plays one game at a time, and keeps its two engines running for the next.
pub struct Referee<'a> {
    config: &'a MatchConfig,
    /// For each engine. `None` until it is needed, after a fault, and while others play.
    clients: Vec<Option<Box<dyn Client + 'a>>>,
}

impl<'a> Referee<'a> {
    pub fn new(config: &'a MatchConfig) -> Self {
        Self { config, clients: config.engines.iter().map(|_| None).collect() }
    }

    /// Plays a pairing's game with this index, from these moves. An error means that no game can
    /// be played.
    pub fn play(
        &mut self,
        pairing: Pairing,
        index: u64,
        start: &[(Colour, Move)],
    ) -> Result<GameResult> {
        let idle = self.clients.iter_mut().enumerate().filter(|(at, _)| !pairing.contains(at));
        idle.filter_map(|(_, slot)| slot.take()).for_each(|mut client| client.quit());

        let SharedSettings { variant, opening_rule, .. } = self.config.shared;
        let mut record = Record::from(Position::new(variant));
        start.iter().try_for_each(|&(colour, mv)| record.push(colour, mv, Note::default()))?;
        let opening = opening_rule.map(|rule| Opening::new(rule, variant)).transpose()?;
        let engines = if index.is_multiple_of(2) { pairing } else { [pairing[1], pairing[0]] };
        let config = self.config;
        let [black, white] = self.clients.get_disjoint_mut(engines)?;
        let black = Player::ready(black, config, engines[0], &record)?;
        let players = [black, Player::ready(white, config, engines[1], &record)?];
        let mut game = Game { config, players, record, opening, opening_times: Default::default() };
        let end = game.play_opening()?.map_or_else(|| game.play_out(), Ok)?;
        let needs_scores = !config.adjudication.is_off() && end.reason == Termination::Rules;
        for (player, engine) in game.players.iter().zip(engines) {
            if needs_scores && player.scores.is_empty() {
                let name = &config.engines[engine].settings.name;
                (config.shared.warn)(format!("{name} gave no scores, which adjudication needs"));
            }
        }

        let steps =
            game.opening.as_ref().map(|opening| OpeningSteps::new(opening, &game.opening_times));
        let result = GameResult::new(index, &game.record, steps, end);
        if let Some(engine) = result.engine_at_fault() {
            self.clients[pairing[engine]] = None;
        }
        Ok(result)
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.clients.iter_mut().flatten().for_each(|client| client.quit());
    }
}

/// A game in progress. Its lists have the player who starts as Black, then the other.
struct Game<'a> {
    config: &'a MatchConfig,
    players: [Player<'a>; 2],
    record: Record,
    opening: Option<Opening>,
    opening_times: [Vec<Duration>; 2],
}

impl Game<'_> {
    /// The player who has `colour` now.
    fn player(&self, colour: Colour) -> usize {
        self.opening.as_ref().map_or(colour.index(), |opening| opening.player(colour))
    }

    /// Plays the steps of the opening rule, if there is one. They can lose the game.
    fn play_opening(&mut self) -> Result<Option<GameEnd>> {
        let Some(opening) = &mut self.opening else { return Ok(None) };
        let mut reply = None;
        while let Some(colour) = opening.actor() {
            let player = opening.player(colour);
            let next = self.players[player].opening_turn(opening).and_then(|(turn, time)| {
                let next = opening.after_turn(&turn.actions).map_err(|cause| {
                    let steps = Action::to_text(&turn.actions, Columns::WithI);
                    Forfeit::new(Termination::IllegalMove, format!("{steps:.80}: {cause}"))
                })?;
                // The time of a turn that ends in a move is that move's.
                reply = turn.reply.map(|point| (Answer::Move(point.into(), None), time));
                self.opening_times[player].extend(reply.is_none().then_some(time));
                Ok(next)
            });
            match next {
                Ok(next) => *opening = next,
                Err(loss) => return Ok(Some(lost_by(colour, loss))),
            }
            self.record = opening.position().clone().into();
        }
        for colour in Colour::BOTH {
            if let Err(error) = self.players[opening.player(colour)].client.end_opening(opening) {
                return Ok(Some(lost_by(colour, error.downcast::<Forfeit>()?)));
            }
        }
        let side = self.record.position().side();
        Ok(reply.and_then(|reply| self.accept(reply).err()).map(|loss| lost_by(side, loss)))
    }

    fn play_out(&mut self) -> Result<GameEnd> {
        let stone_limit = self.config.stone_limit();
        loop {
            let position = self.record.position();
            let side = position.side();
            let stones = position.stones().count();
            let mover = self.player(side);
            let scores = Colour::BOTH.map(|colour| &self.players[self.player(colour)].scores[..]);
            if let Some(outcome) = position.outcome() {
                return Ok(plain_end(outcome, Termination::Rules));
            } else if stone_limit.is_some_and(|limit| stones >= limit.into()) {
                return Ok(plain_end(Outcome::Draw, Termination::StoneLimit));
            } else if let Some(outcome) = self.config.adjudication.verdict(scores, stones) {
                return Ok(plain_end(outcome, Termination::Adjudication));
            } else if position.must_pass(side) {
                self.record.push(side, Move::Pass, Note::default())?;
            } else if !position.can_move(side) {
                return Ok(plain_end(Outcome::Draw, Termination::Rules));
            } else if let Err(loss) =
                self.players[mover].go(&self.record).and_then(|it| self.accept(it))
            {
                return Ok(lost_by(side, loss));
            }
        }
    }

    /// Plays the answer of the side to move.
    fn accept(&mut self, (answer, time): (Answer, Duration)) -> Result<(), Forfeit> {
        let side = self.record.position().side();
        let (point, score) = match answer {
            Answer::Move(Move::Place(point), score) => (point, score),
            Answer::Move(Move::Pass, _) => {
                return Err(Forfeit::new(Termination::IllegalMove, "it passed"));
            }
            Answer::Resign => return Err(Forfeit::new(Termination::Resignation, "")),
        };
        let foul = self.record.position().foul(side, point);
        self.record
            .push(side, point.into(), GameResult::note(side, Some(time), score))
            .map_err(|cause| Forfeit::new(Termination::IllegalMove, format!("{point}: {cause}")))?;
        foul.map_or(Ok(()), |foul| Err(Forfeit::new(Termination::Foul, format!("{point}: {foul}"))))
    }
}
