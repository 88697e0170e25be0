//! How a record keeps the steps of an opening rule.

use super::note::Property;
use super::record::Record;
use super::tree::NodeId;
use crate::engine::{Action, Opening, OpeningRule};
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
        let steps = Action::spell(opening.actions(), Columns::WithI);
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
        let rule = OpeningRule::named(&self.header.opening_rule)?;
        let steps =
            self.note(NodeId::ROOT).properties.iter().find(|property| property.name == STEPS);
        let text = steps.map(|steps| steps.values.join(" ")).unwrap_or_default();
        let start = Opening::new(rule, self.position().variant()).ok()?;
        let opening = start.after(Action::read(&text, Columns::WithI).ok()?).ok()?;
        opening.leads_to(self.position()).then_some(opening)
    }
}
