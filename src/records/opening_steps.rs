//! How a record keeps the steps of an opening rule.

use super::note::Property;
use super::record::Record;
use super::tree::NodeId;
use crate::position::{Action, Opening, OpeningRule, Position};
use crate::types::Columns;

/// The SGF property with every step. Other programs know only the swaps and the offers.
const STEPS: &str = "OS";

impl Record {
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
