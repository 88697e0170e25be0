//! How a record keeps the steps of an opening rule, and where its opening ends.

use std::time::Duration;

use super::notation::rule_names::RENJU_OPENINGS;
use super::note::Property;
use super::record::Record;
use super::tree::NodeId;
use crate::position::{
    Action, Opening, OpeningLimits, OpeningRule, OpeningStep, Position, Symmetry, Zones, distinct,
};
use crate::types::{Colour, Columns, Move, Point};

/// The SGF property with every step. Other programs know only the swaps and the offers.
const STEPS: &str = "OS";

/// A longer run of untimed stones is a game whose times were not kept, and no opening.
const LONGEST_UNTIMED_OPENING: usize = 30;
/// This many timed stones show that a game's times were kept, however long its opening.
const ENOUGH_TIMED_STONES: usize = 8;

impl Record {
    /// How its opening limited the players. `stones` overrules the record on how long that was.
    pub(crate) fn opening_limits(&self, stones: Option<usize>) -> OpeningLimits {
        let mut plies = self.moves().enumerate().filter(|(_, (.., mv))| *mv != Move::Pass);
        let first_chosen = plies.nth(stones.unwrap_or_else(|| self.opening_stones()));
        let plies = first_chosen.map_or_else(|| self.moves().count(), |(ply, _)| ply);
        OpeningLimits { plies, zones: self.zones() }
    }

    /// The same for another game, which shares its opening for as long as it shares its moves.
    pub(crate) fn opening_limits_in(&self, game: &Position) -> OpeningLimits {
        let Some(own) = self.stretches().next().filter(|own| own.start() == game.start()) else {
            return OpeningLimits::default();
        };
        let shared = own.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b).count();
        let OpeningLimits { plies, zones } = self.opening_limits(None);
        OpeningLimits { plies: plies.min(shared), zones: zones.if_kept_in(game) }
    }

    /// How many of the first stones were not a player's free choice of their own best move: they
    /// were prescribed, placed before a swap, or picked by the opponent.
    fn opening_stones(&self) -> usize {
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

    /// Where its opening rule lets the first stones go, unless the game shows that it did not apply.
    pub(crate) fn zones(&self) -> Zones {
        let name = self.header.opening_rule.to_lowercase();
        let has_word = |word| name.split(|c: char| !c.is_alphabetic()).any(|it| it == word);
        let zones = match OpeningRule::named(&name) {
            Some(rule) => Zones::of(rule),
            None if name.contains("tara") => Zones::of(OpeningRule::TARAGUCHI10),
            // Renju's other rules all begin with one of its 26 openings.
            None if self.stones_by_rule() == 5 => Zones::of(OpeningRule::SOOSYRV8),
            None if has_word("longpro") || has_word("long") && has_word("pro") => Zones::pro(4),
            None if has_word("pro") => Zones::pro(3),
            None => Zones::default(),
        };
        let game = self.stretches().next().filter(|game| game.variant().game().rule().is_some());
        game.map(|game| zones.if_kept_in(&game)).unwrap_or_default()
    }

    /// The position after four stones and the legal fifth moves that other programs' files list as
    /// offered there, without mirror images. The one that was played is first.
    pub(crate) fn listed_offers(&self) -> Option<(Position, Vec<Point>)> {
        let first_moves = self.moves().take(5);
        let nodes = [NodeId::ROOT].into_iter().chain(first_moves.clone().map(|(node, ..)| node));
        let listed = Vec::from_iter(nodes.flat_map(|node| self.note(node).offers.iter().copied()));
        let played = first_moves.clone().nth(4).filter(|_| !listed.is_empty())?.2.point()?;
        let position = self.position_before(5);
        let is_opening = position.variant().game().rule().is_some()
            && position.side() == Colour::Black
            && Colour::BOTH.map(|colour| position.count(colour)) == [2, 2];
        let legal = position.legal_points(Colour::Black);
        let offers = [played].into_iter().chain(listed).filter(|point| legal.contains(point));
        let offers = distinct(&Symmetry::all_of(position.grid()), offers);
        (is_opening && legal.contains(&played)).then_some((position, offers))
    }

    /// The steps that it has or, in another program's file, that its swaps and offers imply.
    pub(crate) fn opening_taken(&self) -> Option<Opening> {
        if let Some(opening) = self.opening() {
            return Some(opening);
        }
        let answers = swap_answers(&self.header.swaps)?;
        let offers = self.listed_offers().map(|(_, offers)| offers).unwrap_or_default();
        let implied = |rule| self.implied_opening(rule, &answers, &offers);
        match OpeningRule::named(&self.header.opening_rule) {
            Some(rule) => implied(rule),
            None if self.header.opening_rule.is_empty() && !offers.is_empty() => {
                OpeningRule::ALL.into_iter().find_map(implied)
            }
            None => None,
        }
    }

    /// The steps of a rule, if it has a place for every answer and offer. They stop short of the
    /// offer if none is listed.
    fn implied_opening(
        &self,
        rule: OpeningRule,
        answers: &[Action],
        offers: &[Point],
    ) -> Option<Opening> {
        let start = self.stretches().next()?;
        let mut opening = Opening::new(rule, start.variant()).ok()?;
        let mut answers = answers.iter().cloned();
        let mut stones = start.moves().iter().map_while(|(_, mv)| mv.point());
        loop {
            let step = match opening.rows()[..] {
                [] => break,
                [[OpeningStep::Offer(_), ..]] if offers.is_empty() => break,
                [row] => row[0],
                [row, [OpeningStep::Offer(_), ..]] if offers.is_empty() => row[0],
                [_, &[offer @ OpeningStep::Offer(_), ..]] => offer,
                // Swap2's one answer may have come after three stones or after five.
                _ => return None,
            };
            let action = match step {
                OpeningStep::Place(..) => Action::Place(stones.next()?),
                OpeningStep::Swap(_) | OpeningStep::Either(_) => answers.next()?,
                OpeningStep::Declare(..) => Action::Declare(offers.len()),
                OpeningStep::Offer(_) => Action::Offer(offers.to_vec()),
                OpeningStep::Choose => Action::Choose(stones.next()?),
            };
            opening.take(action).ok()?;
        }
        let fits = answers.next().is_none() && opening.position().start() == start.start();
        fits.then_some(opening)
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

/// The answer to each chance to swap: SGF's `YES NO`, or RenjuNet's `R-`.
fn swap_answers(text: &str) -> Option<Vec<Action>> {
    let signs = text.to_uppercase().replace("YES", "R").replace("NO", "-").replace(' ', "");
    let answer = |sign| match sign {
        'R' => Some(Action::Swap),
        '-' => Some(Action::Keep),
        _ => None,
    };
    signs.chars().map(answer).collect()
}
