//! How a record keeps the steps of an opening rule, and where its opening ends.

use std::time::Duration;

use super::notation::rule_names::RENJU_OPENINGS;
use super::note::Property;
use super::record::Record;
use super::tree::NodeId;
use crate::position::{Action, Opening, OpeningRule, Position};
use crate::types::{Columns, Move};

/// The SGF property with every step. Other programs know only the swaps and the offers.
const STEPS: &str = "OS";

/// A longer run of untimed stones is a game whose times were not kept, and no opening.
const LONGEST_UNTIMED_OPENING: usize = 30;
/// This many timed stones show that a game's times were kept, however long its opening.
const ENOUGH_TIMED_STONES: usize = 8;

impl Record {
    /// How many of the first stones were not a player's free choice of their own best move: they
    /// were prescribed, placed before a swap, or picked by the opponent.
    pub(crate) fn opening_stones(&self) -> usize {
        self.prescribed_moves().unwrap_or(0).max(self.stones_by_rule()).max(self.untimed_opening())
    }

    fn stones_by_rule(&self) -> usize {
        if let Some(opening) = self.opening() {
            return opening.position().moves().len();
        }
        // Other programs' files have no steps, and may name a rule that we do not play.
        let rule = self.header.opening_rule.to_lowercase();
        let has_offers = !self.note(NodeId::ROOT).offers.is_empty()
            || self.moves().take(5).any(|(node, ..)| !self.note(node).offers.is_empty());
        if has_offers || RENJU_OPENINGS.iter().any(|name| rule.contains(name)) {
            5
        } else if rule.contains("swap") || !self.header.swaps.is_empty() {
            3
        } else {
            0
        }
    }

    /// The stones that a tournament manager placed: they took no time, and the game after them did.
    fn untimed_opening(&self) -> usize {
        let stones = self.moves().filter(|&(.., mv)| mv != Move::Pass);
        let times = Vec::from_iter(stones.map(|(node, ..)| self.note(node).time));
        // A file gives such stones no time, or else a time of zero.
        let is_timed = |time: &&Option<Duration>| **time > times[0].min(Some(Duration::ZERO));
        let untimed = times.iter().take_while(|time| !is_timed(time)).count();
        let timed = times.iter().filter(is_timed).count();
        let is_opening =
            untimed <= LONGEST_UNTIMED_OPENING && timed >= untimed.clamp(2, ENOUGH_TIMED_STONES);
        if is_opening { untimed } else { 0 }
    }

    /// Notes the rule, the swaps and the offers of the opening that this game began with.
    pub(crate) fn note_opening(&mut self, opening: &Opening) {
        let answer = |action: &Action| match action {
            Action::Swap => Some("YES"),
            Action::Keep => Some("NO"),
            _ => None,
        };
        self.header.opening_rule = opening.rule().to_string();
        self.header.swaps = Vec::from_iter(opening.actions().iter().filter_map(answer)).join(" ");
        let steps = Action::to_text(opening.actions(), Columns::WithI);
        self.edit_note(NodeId::ROOT, |root| {
            // As in other programs' files, the offer that was played is not listed.
            root.offers = opening.offers().to_vec();
            root.offers.retain(|&offer| opening.position().stone(offer).is_none());
            root.properties.retain(|property| property.name != STEPS);
            let property = Property { name: STEPS.to_owned(), values: vec![steps.clone()] };
            root.properties.extend((!steps.is_empty()).then_some(property));
        });
    }

    /// The opening, if the record has steps that are legal and that lead to its moves.
    pub(crate) fn opening(&self) -> Option<Opening> {
        self.opening_at(self.position())
    }

    /// The same, as far as it had gone in an earlier position.
    pub(crate) fn opening_at(&self, position: &Position) -> Option<Opening> {
        let rule = OpeningRule::named(&self.header.opening_rule)?;
        let steps =
            self.note(NodeId::ROOT).properties.iter().find(|property| property.name == STEPS);
        let text = steps.map(|steps| steps.values.join(" ")).unwrap_or_default();
        let start = Opening::new(rule, self.position().variant()).ok()?;
        let actions = Action::read(&text, Columns::WithI).ok()?;
        let after = |count| start.after(actions[..count].iter().cloned()).ok();
        after(actions.len())?;
        (0..=actions.len()).rev().filter_map(after).find(|opening| opening.leads_to(position))
    }
}
