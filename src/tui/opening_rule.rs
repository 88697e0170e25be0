//! A game's opening rule: what a click means during it, and who has which colour afterwards.

use super::session::{Players, Session};
use crate::position::{Action, IllegalStep, Opening, OpeningStep};
use crate::types::Point;

impl Session {
    /// The opening, while it has steps to take.
    pub fn pending(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.actor().is_some())
    }

    /// The fifth moves that are on offer, or that a person has pointed at so far.
    pub fn offers(&self) -> &[Point] {
        self.pending()
            .map(Opening::offers)
            .filter(|offers| !offers.is_empty())
            .unwrap_or(&self.draft)
    }

    /// The players as they sat before any swap.
    pub fn first_players(&self) -> Players {
        let is_swapped = self.opening.as_ref().is_some_and(Opening::is_swapped);
        let engine = self.players.engine.map(|colour| if is_swapped { !colour } else { colour });
        Players { engine, ..self.players }
    }

    pub fn act(&mut self, actions: &[Action]) -> Result<(), IllegalStep> {
        let next = self.pending().ok_or(IllegalStep::Over)?.after_turn(actions)?;
        self.adopt(next);
        Ok(())
    }

    /// Places, offers or chooses a point, whichever is due.
    pub fn point_at(&mut self, point: Point) -> Result<(), IllegalStep> {
        let opening = self.pending().ok_or(IllegalStep::Over)?;
        let action = match opening.rows().last().map(|row| row[0]) {
            Some(OpeningStep::Choose) => Action::Choose(point),
            Some(OpeningStep::Offer(count)) => {
                let points = [&self.draft[..], &[point]].concat();
                opening.check_offers(&points)?;
                if points.len() < opening.due(count) {
                    self.draft = points;
                    return Ok(());
                }
                Action::Offer(points)
            }
            _ => Action::Place(point),
        };
        self.act(&[action])
    }

    /// Takes back a person's last step and all that followed it; `false` if there is none.
    pub fn undo_step(&mut self) -> bool {
        let Some(opening) = &self.opening else { return false };
        let engine = self.first_players().engine.map(|colour| colour.index());
        let is_persons =
            |earlier: &Opening| earlier.actor().map(|colour| earlier.player(colour)) != engine;
        let earlier = std::iter::successors(opening.undone(), Opening::undone).find(is_persons);
        self.draft.pop().is_some() || earlier.map(|earlier| self.adopt(earlier)).is_some()
    }

    fn adopt(&mut self, opening: Opening) {
        let first = self.first_players();
        let engine = first.engine.map(|colour| if opening.is_swapped() { !colour } else { colour });
        *self = Self::new(opening.position().clone(), Players { engine, ..first });
        self.opening = Some(opening);
    }

    /// What the last steps were, if the board does not show them, and what a person is to do now.
    pub fn instructions(&self) -> Option<String> {
        let opening = self.opening.as_ref().filter(|it| it.position() == self.position())?;
        let mut unseen =
            opening.actions().iter().rev().take(2).take_while(|it| !matches!(it, Action::Place(_)));
        let news = unseen.find_map(|action| match action {
            Action::Swap => Some("Colours were swapped. ".to_owned()),
            Action::Declare(count) => Some(format!("Fifth moves: {count}. ")),
            _ => None,
        });
        let task = match opening.rows().first().map(|row| row[0]) {
            _ if self.is_engines_turn() => None,
            None => None,
            Some(OpeningStep::Swap(_)) => Some(" Type swap or keep."),
            Some(OpeningStep::Declare(..)) => Some(" Type the number."),
            Some(_) => Some(""),
        };
        let task = task.map(|how| format!("Now {}.{how}", opening.request()));
        Some(news.unwrap_or_default() + &task.unwrap_or_default())
    }
}
