//! The GTP commands of opening rules, and what `play` and `undo` do during an opening.

use super::command::OpeningCommand;
use super::reply::{Failure, Reply};
use super::server::Session;
use crate::position::{Action, Opening, OpeningLimits, Position};
use crate::protocols::console::Request;
use crate::protocols::syntax::stacked;
use crate::types::{Colour, Move};

impl Session {
    pub(super) fn opening_command(&mut self, command: OpeningCommand, request: &Request) -> Reply {
        let opening = self.opening()?;
        match command {
            OpeningCommand::Show => Ok(self.describe(&opening)),
            OpeningCommand::Step(text) => {
                let next = opening.after(Action::read(text, self.columns())?);
                self.adopt(&opening, next.map_err(|cause| format!("illegal step: {cause}"))?);
                Ok(String::new())
            }
            OpeningCommand::GenStep => {
                let colour = opening.actor().ok_or_else(|| opening.refusal())?;
                let turn = self.engine.open(&opening, &request.go(&request.stops.on_interrupt))?;
                self.engine.clock_mut(colour).charge_reply(request.stopwatch.elapsed());
                self.adopt(&opening, opening.after_turn(&turn.actions)?);
                Ok(Action::to_text(&turn.actions, self.columns()))
            }
        }
    }

    /// The opening of this game. One begins whenever there is a rule and the board is clear.
    pub(super) fn opening(&self) -> Reply<Opening> {
        let rule = self.engine.options().opening_rule();
        let position = self.engine.position();
        let holds = |opening: &&Opening| {
            opening.leads_to(position)
                && (opening.actor().is_none() || Some(opening.rule()) == rule)
        };
        if let Some(opening) = self.opening.as_ref().filter(holds) {
            return Ok(opening.clone());
        }
        let opening = Opening::new(rule.ok_or("opening-rule is none")?, position.variant())?;
        let is_clear = *position == Position::new(position.variant());
        Ok(is_clear.then_some(opening).ok_or("this game did not start under the opening rule")?)
    }

    /// How the opening limited this game: by its own steps, or else as the loaded record says.
    pub(super) fn opening_limits(&self) -> OpeningLimits {
        match &self.loaded {
            Some(record) if self.opening().is_err() => {
                record.opening_limits_in(self.engine.position())
            }
            _ => self.record().opening_limits(None),
        }
    }

    pub(super) fn unfinished_opening(&self) -> Option<Opening> {
        self.opening().ok().filter(|opening| opening.actor().is_some())
    }

    /// A request for a move cannot be answered with a swap or an offer.
    pub(super) fn check_opening_is_over(&self) -> Reply<()> {
        let refusal = self.unfinished_opening().map(|opening| opening.refusal());
        refusal.map_or(Ok(()), |cause| Err(format!("{cause}: use ff-genstep").into()))
    }

    /// In an opening, a stone of the colour that is due is placed or chosen.
    pub(super) fn play(&mut self, colour: Colour, mv: Move) -> Reply<()> {
        let Some(opening) = self.unfinished_opening() else {
            return self.engine.position_mut().play(colour, mv).map_err(Failure::illegal);
        };
        let point = mv.point().filter(|_| colour == opening.position().side());
        let action = if opening.offers().is_empty() { Action::Place } else { Action::Choose };
        let next = point.map_or_else(|| Err(opening.refusal()), |at| opening.after([action(at)]));
        self.adopt(&opening, next.map_err(|cause| Failure::fixed("illegal move", cause))?);
        Ok(())
    }

    /// Takes back a move or, with none since the opening, one action of that.
    pub(super) fn undo(&mut self) -> Reply<()> {
        let moves = self.engine.position().moves().len();
        match self.opening().ok().filter(|opening| opening.position().moves().len() == moves) {
            Some(opening) => self.adopt(&opening, opening.undone().ok_or("cannot undo")?),
            None => drop(self.engine.position_mut().undo().ok_or("cannot undo")?),
        }
        Ok(())
    }

    /// Goes from one state of an opening to another. A player takes its clock along in a swap.
    fn adopt(&mut self, from: &Opening, to: Opening) {
        if from.is_swapped() != to.is_swapped() {
            self.engine.swap_clocks();
        }
        self.engine.position_mut().clone_from(to.position());
        self.opening = Some(to);
    }

    fn describe(&self, opening: &Opening) -> String {
        let rows = [
            ("rule", opening.rule().to_string()),
            ("steps", Action::to_text(opening.actions(), self.columns())),
            ("black", ["first", "second"][opening.player(Colour::Black)].to_owned()),
            ("turn", opening.actor().map(|colour| colour.to_string()).unwrap_or_default()),
            ("next", opening.request()),
        ];
        stacked(
            rows.iter()
                .filter(|row| !row.1.is_empty())
                .map(|(key, value)| format!("{key} {value}")),
        )
    }
}
