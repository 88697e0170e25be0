//! The referee against a plain twin.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::games::Variant;
use crate::types::{Colour, Columns, Point};

type Place = (i32, i32);

/// Each rule as its text has it, by the stones on the board and what was said since the last one.
#[derive(Clone, Default)]
struct Twin {
    rule: &'static str,
    size: i32,
    /// From the centre of an odd board.
    stones: Vec<Place>,
    has_answered: bool,
    declared: Option<usize>,
    offers: Vec<Place>,
    /// The player with Black.
    black: usize,
    /// The player who placed the last stone.
    placer: usize,
}

impl Twin {
    fn may_swap(&self) -> bool {
        !self.has_answered
            && self.offers.is_empty()
            && !self.must_declare()
            && matches!(
                (self.rule, self.stones.len()),
                (_, 3) | ("swap2", 5) | ("soosyrv8", 4) | ("taraguchi10", 1..=5)
            )
    }

    fn must_declare(&self) -> bool {
        self.declared.is_none()
            && matches!((self.rule, self.stones.len()), ("yamaguchi", 3) | ("soosyrv8", 4))
    }

    fn offers_due(&self) -> Option<usize> {
        let due = match self.rule {
            "rif" => Some(2),
            "yamaguchi" => self.declared,
            "soosyrv8" => self.declared.filter(|_| self.has_answered),
            "taraguchi10" if !self.has_answered => Some(10),
            _ => None,
        };
        due.filter(|_| self.stones.len() == 4 && self.offers.is_empty())
    }

    /// How far from the centre the next stone may be, if one may be placed.
    fn reach(&self) -> Option<i32> {
        match (self.rule, self.stones.len(), self.has_answered) {
            ("swap2", 0..=4, false) => Some(99),
            ("swap2", ..) => None,
            ("taraguchi10", stones @ 0..=4, answered) if answered || stones == 0 => {
                Some(stones as i32)
            }
            ("taraguchi10", ..) => None,
            (_, stones @ 0..=2, _) => Some(stones as i32),
            (_, 3, true) => Some(99),
            _ => None,
        }
    }

    fn must_choose(&self) -> bool {
        !self.offers.is_empty() && self.stones.len() == 4
    }

    /// The player to act.
    fn player(&self) -> Option<usize> {
        let mover = self.black ^ (self.stones.len() % 2);
        match self.stones.len() {
            _ if self.may_swap() => Some(1 - self.placer),
            _ if self.must_declare() => Some(self.placer),
            _ if self.must_choose() => Some(1 - self.black),
            0..=2 if self.rule != "taraguchi10" => Some(0),
            4 if self.rule == "swap2" => Some(1),
            _ => (self.reach().is_some() || self.offers_due().is_some()).then_some(mover),
        }
    }

    fn is_free(&self, (x, y): Place) -> bool {
        x.abs().max(y.abs()) <= self.size / 2 && !self.stones.contains(&(x, y))
    }

    /// The least of the eight images of the board with one more black stone.
    fn canonical(&self, fifth: Place) -> BTreeSet<(Place, usize)> {
        let mut stones = Vec::from_iter(self.stones.iter().copied().chain([fifth]));
        let images = (0..8).map(|turn| {
            stones
                .iter_mut()
                .for_each(|(x, y)| (*x, *y) = if turn == 4 { (*y, *x) } else { (-*y, *x) });
            // The fifth stone is told from the other black ones.
            stones.iter().copied().zip([0, 1, 0, 1, 2]).collect()
        });
        images.min().unwrap()
    }

    fn accepts(&mut self, action: &Action) -> bool {
        let centre = self.size / 2;
        let place = |at: &Point| (i32::from(at.column()) - centre, i32::from(at.row()) - centre);
        let Some(player) = self.player() else { return false };
        match action {
            Action::Place(point) => {
                let (x, y) = place(point);
                if !self.is_free((x, y))
                    || self.reach().is_none_or(|reach| x.abs().max(y.abs()) > reach)
                {
                    return false;
                }
                self.stones.push((x, y));
                self.has_answered = false;
                self.placer = player;
            }
            Action::Swap | Action::Keep if self.may_swap() => {
                self.has_answered = true;
                self.black ^= usize::from(*action == Action::Swap);
            }
            &Action::Declare(count) if self.must_declare() => {
                let most = if self.rule == "soosyrv8" { 8 } else { 20 };
                self.declared = Some(count).filter(|&count| count >= 1 && count <= most);
                return self.declared.is_some();
            }
            Action::Offer(points) if self.offers_due() == Some(points.len()) => {
                let offers = Vec::from_iter(points.iter().map(place));
                let images = BTreeSet::from_iter(offers.iter().map(|&offer| self.canonical(offer)));
                if images.len() < offers.len() || !offers.iter().all(|&offer| self.is_free(offer)) {
                    return false;
                }
                self.offers = offers;
            }
            Action::Choose(point) if self.must_choose() && self.offers.contains(&place(point)) => {
                self.stones.push(place(point));
            }
            _ => return false,
        }
        true
    }
}

/// Any action at all, but often enough a legal one.
fn any_action(opening: &Opening, rng: &mut Rng) -> Action {
    let centre = opening.position().variant().size() / 2;
    let point = |rng: &mut Rng| {
        let reach = rng.u8(0..=centre + 1).min(rng.u8(1..=9));
        let mut line = || (centre + rng.u8(0..=2 * reach)).saturating_sub(reach);
        // Stones on one diagonal make a symmetric position.
        let (column, row) = (line(), line());
        Point::new(column, if rng.u8(..3) == 0 { column } else { row }).unwrap()
    };
    match rng.u8(..10) {
        0 => Action::Swap,
        1 => Action::Keep,
        2 => Action::Declare(rng.usize(..10) + if rng.u8(..8) == 0 { 15 } else { 0 }),
        3 => Action::Choose(
            rng.choice(opening.offers())
                .copied()
                .filter(|_| rng.bool())
                .unwrap_or_else(|| point(rng)),
        ),
        4..7 => Action::Place(point(rng)),
        _ => {
            let count = rng.choice([2, 10, opening.due(None).max(1)]).unwrap()
                + usize::from(rng.u8(..6) == 0);
            let mut points = Vec::new();
            while points.len() < count {
                let next = point(rng);
                let is_fresh = !points.contains(&next) && opening.position().stone(next).is_none();
                points.extend((is_fresh || rng.u8(..30) == 0).then_some(next));
            }
            Action::Offer(points)
        }
    }
}

#[test]
fn every_rule_agrees_with_its_plain_twin() {
    let mut rng = Rng::with_seed(1);
    let mut refusals = BTreeSet::new();
    for rule in OpeningRule::ALL {
        let mut lengths = BTreeSet::new();
        for size in [9, 15].into_iter().cycle().take(200) {
            let mut opening =
                Opening::new(rule, Variant::new(rule.usual_game, size).unwrap()).unwrap();
            let mut twin = Twin { rule: rule.name, size: size as i32, ..Twin::default() };
            let mut after_the_end = 0;
            for _ in 0..600 {
                let action = any_action(&opening, &mut rng);
                let before = opening.clone();
                let result = opening.take(action.clone());
                assert_eq!(result.is_ok(), twin.accepts(&action), "{action:?} after {before:?}");
                assert_eq!(opening.actor().map(|colour| opening.player(colour)), twin.player());
                assert_eq!(opening.player(Colour::Black), twin.black);
                assert_eq!(opening.position().moves().len(), twin.stones.len());
                assert_eq!(
                    if result.is_ok() { opening.undone().unwrap() } else { opening.clone() },
                    before
                );
                refusals.extend(
                    result
                        .err()
                        .map(|error| format!("{error:?}").chars().take(5).collect::<String>()),
                );
                after_the_end += usize::from(opening.actor().is_none());
                if after_the_end > 5 {
                    lengths.insert(opening.actions().len());
                    break;
                }
            }
            let text = Action::to_text(opening.actions(), Columns::SkipI);
            assert_eq!(Action::read(&text, Columns::SkipI).unwrap(), opening.actions());
        }
        let forks = matches!(rule.steps.last(), Some(OpeningStep::Either(_)));
        assert_eq!(lengths.len(), 1 + usize::from(forks), "{rule} was played to each of its ends");
    }
    assert_eq!(refusals.len(), 9, "{refusals:?}");
}

fn opening(rule: &str, text: &str) -> Opening {
    let rule = OpeningRule::named(rule).unwrap();
    let start = Opening::new(rule, Variant::usual(rule.usual_game)).unwrap();
    start.after(Action::read(text, Columns::WithI).unwrap()).unwrap()
}

#[test]
fn a_player_cannot_take_the_other_s_steps() {
    let actions = Action::read("place h8 h9 h10 swap", Columns::WithI).unwrap();
    assert_eq!(opening("rif", "").after_turn(&actions), Err(IllegalStep::OutOfTurn));
    assert!(
        opening("rif", "").after_turn(&actions[..3]).is_ok()
            && opening("rif", "").after_turn(&[]).is_err()
    );
}
