//! The steps of an opening rule, judged as the decisions that they are.
//!
//! Values here are Black's chances. A player who picks a colour gets the better side of
//! that, so one who proposes a position gets at best an even game.

use std::fmt;

use serde::Serialize;

use super::judge::mark_of_estimate;
use super::phrases::{percent, rounded};
use super::step::Mark;
use crate::engine::{EngineError, Go, Searcher};
use crate::position::{Action, Opening, OpeningStep, Position, Symmetry, distinct};
use crate::records::Record;
use crate::sorting;
use crate::types::{Colour, Columns, Line, Point};

type Result<T> = std::result::Result<T, EngineError>;

/// What a step is taken to be worth if the other player then picks a colour.
const EVEN: Chances = Chances { win_rate: 0.5, draw_rate: None };
/// With no move to make.
const LOST: Chances = Chances { win_rate: 0.0, draw_rate: None };
/// How many of White's best fourth moves are tried, to value a swap that comes before them.
const FOURTH_MOVES: usize = 4;

/// What a player decided in an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DecisionKind {
    /// The last stones, and any declaration, from which the opponent picks a colour.
    Proposal,
    /// Whether to exchange colours.
    Swap,
    /// The fifth moves that were offered.
    Offer,
    /// The fifth move that was picked from those.
    Choice,
}

/// One decision, judged. It serialises as a `decision` line of `flipfive analyze --json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Decision"))]
#[serde(tag = "type", rename = "decision")]
#[non_exhaustive]
pub struct Decision {
    /// What was to be decided.
    pub kind: DecisionKind,
    /// The colour that its player ended with, under which the record names them.
    pub colour: Colour,
    /// What they did, such as `swap` or `offer G9 I9`.
    pub played: String,
    /// Their expected result after that. A swap that a later one can undo has none.
    pub win_rate: Option<f64>,
    /// The chance of a draw after that, if the win rate is from a search.
    pub draw_rate: Option<f64>,
    /// A better decision, if one was found.
    pub best: Option<String>,
    /// Their expected result after the best decision. For a proposal it is that of an even game.
    pub best_win_rate: Option<f64>,
    /// The difference, in percentage points.
    pub loss: f64,
    /// Set on the decisions that matter.
    pub mark: Option<Mark>,
}

impl fmt::Display for Decision {
    /// `keep, 31%, draw 12%; better swap, 69%; loss 38.0%; blunder`
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some((rate, best_rate)) = self.win_rate.zip(self.best_win_rate) else {
            return write!(f, "{}, which a later swap can undo", self.played);
        };
        write!(f, "{}, {}", self.played, percent(rate))?;
        self.draw_rate.iter().try_for_each(|&rate| write!(f, ", draw {}", percent(rate)))?;
        self.best.iter().try_for_each(|best| write!(f, "; better {best}"))?;
        if self.best.is_some() && self.kind != DecisionKind::Proposal {
            write!(f, ", {}", percent(best_rate))?;
        }
        if self.loss > 0.0 {
            write!(f, "; loss {:.1}%", self.loss)?;
        }
        self.mark.iter().try_for_each(|mark| write!(f, "; {mark}"))
    }
}

/// One side's prospects.
#[derive(Clone, Copy)]
struct Chances {
    win_rate: f64,
    draw_rate: Option<f64>,
}

impl Chances {
    fn of(line: &Line) -> Self {
        Self { win_rate: line.score.win_rate(), draw_rate: line.draw_rate() }
    }

    fn of_opponent(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, ..self }
    }

    /// From Black's chances to this colour's, or back.
    fn turned_to(self, colour: Colour) -> Self {
        if colour == Colour::Black { self } else { self.of_opponent() }
    }

    fn worse(self, other: Self) -> Self {
        if other.win_rate < self.win_rate { other } else { self }
    }
}

/// Something that a player can do, and their chances after it.
type Valued = (String, Chances);

impl Decision {
    /// `others` are what could have been done instead.
    fn new(
        kind: DecisionKind,
        colour: Colour,
        (played, Chances { win_rate: rate, draw_rate }): Valued,
        others: impl IntoIterator<Item = Valued>,
    ) -> Self {
        let others = others.into_iter().map(|(other, chances)| (other, chances.win_rate));
        let better = others.filter(|other| other.1 > rate);
        let (best, best_rate) = better.max_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        let best_rate =
            if kind == DecisionKind::Proposal { EVEN.win_rate } else { best_rate.unwrap_or(rate) };
        let loss = 100.0 * (best_rate - rate);
        Self {
            kind,
            colour,
            played,
            win_rate: Some(rounded(rate, 4)),
            draw_rate: draw_rate.map(|rate| rounded(rate, 4)),
            best,
            best_win_rate: Some(rounded(best_rate, 4)),
            loss: rounded(loss, 2),
            mark: mark_of_estimate(loss),
        }
    }

    fn unjudged_swap(colour: Colour, played: String) -> Self {
        let even = Self::new(DecisionKind::Swap, colour, (played, EVEN), None);
        Self { win_rate: None, best_win_rate: None, ..even }
    }
}

/// Judges the steps that a record shows or, failing that, the fifth moves that it lists.
pub fn judge_decisions(searcher: &mut Searcher, record: &Record, go: &Go) -> Result<Vec<Decision>> {
    let mut judge = Judge { searcher, go, offers: Vec::new(), fifth_moves: Vec::new() };
    if let Some(opening) = record.opening_taken() {
        judge.offers = opening.offers().to_vec();
        return judge.steps(&opening);
    }
    let Some((position, offers)) = record.listed_offers() else { return Ok(Vec::new()) };
    judge.offers = offers;
    let offer = judge.offer(&position, None)?;
    Ok([Some(offer), judge.choice(judge.offers[0])].into_iter().flatten().collect())
}

struct Judge<'a> {
    searcher: &'a mut Searcher,
    go: &'a Go<'a>,
    /// The fifth moves that were offered in the game.
    offers: Vec<Point>,
    /// Those and the engine's own, best first, once they have been searched.
    fifth_moves: Vec<(Point, Chances)>,
}

impl Judge<'_> {
    fn steps(&mut self, whole: &Opening) -> Result<Vec<Decision>> {
        let mut decisions = Vec::new();
        let openings = Vec::from_iter(earlier_stages(whole));
        for (opening, action) in openings.iter().rev().zip(whole.actions()) {
            let mut judged = match (action, &opening.rows()[..]) {
                (Action::Offer(_), rows) => {
                    let even = (rows.len() > 1).then(|| ("swap or keep".to_owned(), EVEN));
                    vec![self.offer(opening.position(), even)?]
                }
                (&Action::Choose(point), _) => Vec::from_iter(self.choice(point)),
                (_, [[OpeningStep::Swap(_), ..], ..]) => self.swap(opening, action)?,
                _ => Vec::new(),
            };
            if opening.is_swapped() != whole.is_swapped() {
                judged.iter_mut().for_each(|decision| decision.colour = !decision.colour);
            }
            decisions.append(&mut judged);
        }
        Ok(decisions)
    }

    /// The answer to a chance to swap and, if that settles the colours, the proposal before it.
    fn swap(&mut self, opening: &Opening, action: &Action) -> Result<Vec<Decision>> {
        let (Some(actor), Ok(next)) = (opening.actor(), opening.after([Action::Keep])) else {
            return Ok(Vec::new());
        };
        let decide = |played, others| Decision::new(DecisionKind::Swap, actor, played, others);
        let Some(black) = self.value_after_swap(&next)? else {
            let played = text(std::slice::from_ref(action));
            let [_, &[OpeningStep::Offer(count), ..]] = opening.rows()[..] else {
                return Ok(vec![Decision::unjudged_swap(actor, played)]);
            };
            let offer = self.best_offer(opening.position(), opening.due(count))?;
            return Ok(vec![decide((played, EVEN), vec![offer])]);
        };
        let kept = black.turned_to(actor);
        let options = vec![("keep".to_owned(), kept), ("swap".to_owned(), kept.of_opponent())];
        let played = match action {
            Action::Keep => options[0].clone(),
            Action::Swap => options[1].clone(),
            _ => ("place two more".to_owned(), EVEN),
        };
        Ok(vec![self.proposal(opening, !actor, black), decide(played, options)])
    }

    /// The turn that led to a swap whose value is `black`.
    fn proposal(&self, opening: &Opening, proposer: Colour, black: Chances) -> Decision {
        let worse_side = |black: Chances| black.worse(black.of_opponent());
        let actions = opening.actions();
        let is_part = |(earlier, action): &(Opening, &Action)| {
            earlier.actor() == Some(proposer) && !matches!(action, Action::Swap | Action::Keep)
        };
        let length = earlier_stages(opening).zip(actions.iter().rev()).take_while(is_part).count();
        let played = text(&actions[actions.len() - length..]);
        let most = opening.undone().map_or(0, |earlier| most_declared(&earlier));
        let declarations = self.fifth_moves.iter().zip(1..=most);
        let others = declarations
            .map(|(&(_, black), count)| (format!("declare {count}"), worse_side(black)));
        Decision::new(DecisionKind::Proposal, proposer, (played, worse_side(black)), others)
    }

    /// The value once the colours are settled; `None` if another swap is to come.
    fn value_after_swap(&mut self, next: &Opening) -> Result<Option<Chances>> {
        let position = next.position();
        Ok(Some(match next.rows()[..] {
            [] => self.value(position)?,
            [&[OpeningStep::Offer(count), ..]] => {
                let declaring = earlier_stages(next).nth(1);
                let most = declaring.map_or(0, |opening| most_declared(&opening));
                self.search_fifth_moves(position, most)?;
                self.best_offer(position, next.due(count))?.1
            }
            [&[OpeningStep::Place(..), OpeningStep::Offer(count), ..]] => {
                let mut worst = LOST.of_opponent();
                for (fourth, _) in self.best_moves(position, FOURTH_MOVES)? {
                    let fifth_moves =
                        self.best_moves(&after(position, fourth)?, next.due(count))?;
                    worst = fifth_moves.last().map_or(LOST, |&(_, black)| black).worse(worst);
                }
                worst
            }
            _ => return Ok(None),
        }))
    }

    /// `instead` is what the rule allows in place of an offer.
    fn offer(&mut self, position: &Position, instead: Option<Valued>) -> Result<Decision> {
        let best = self.best_offer(position, self.offers.len())?;
        let worst = self.offered().map(|(_, black)| black).fold(LOST.of_opponent(), Chances::worse);
        let played = (text(&[Action::Offer(self.offers.clone())]), worst);
        Ok(Decision::new(
            DecisionKind::Offer,
            Colour::Black,
            played,
            instead.into_iter().chain([best]),
        ))
    }

    /// The offer has been judged.
    fn choice(&self, chosen: Point) -> Option<Decision> {
        let valued = |(point, black): (Point, Chances)| {
            (text(&[Action::Choose(point)]), black.of_opponent())
        };
        let played = self.offered().find(|&(point, _)| point == chosen).map(valued)?;
        Some(Decision::new(DecisionKind::Choice, Colour::White, played, self.offered().map(valued)))
    }

    fn offered(&self) -> impl Iterator<Item = (Point, Chances)> {
        self.fifth_moves.iter().copied().filter(|(point, _)| self.offers.contains(point))
    }

    /// The best `count` fifth moves, which are worth the worst of them.
    fn best_offer(&mut self, position: &Position, count: usize) -> Result<Valued> {
        self.search_fifth_moves(position, count)?;
        let best = &self.fifth_moves[..count.min(self.fifth_moves.len())];
        let offer = Action::Offer(best.iter().map(|&(point, _)| point).collect());
        Ok((text(&[offer]), best.last().map_or(LOST, |&(_, black)| black)))
    }

    /// Gives the offers and the engine's best `count` a search each, so that they can be compared.
    fn search_fifth_moves(&mut self, position: &Position, count: usize) -> Result<()> {
        if !self.fifth_moves.is_empty() {
            return Ok(());
        }
        let own = self.best_moves(position, count.max(self.offers.len()))?;
        let points = self.offers.iter().copied().chain(own.into_iter().map(|(point, _)| point));
        for point in distinct(&Symmetry::all_of(position.grid()), points) {
            let value = self.value(&after(position, point)?)?;
            self.fifth_moves.push((point, value));
        }
        sorting::by(&mut self.fifth_moves, |a, b| b.1.win_rate.total_cmp(&a.1.win_rate));
        Ok(())
    }

    /// The best moves that are not mirror images, with the mover's chances after each.
    fn best_moves(&mut self, position: &Position, count: usize) -> Result<Vec<(Point, Chances)>> {
        let go = self.go.restarted().distinct(true);
        let lines = self.searcher.analyse(position, count, &go)?.lines;
        Ok(lines.iter().filter_map(|it| Some((it.first().point()?, Chances::of(it)))).collect())
    }

    fn value(&mut self, position: &Position) -> Result<Chances> {
        let lines = self.searcher.analyse(position, 1, &self.go.restarted())?.lines;
        Ok(lines.first().map_or(EVEN, Chances::of).turned_to(position.side()))
    }
}

/// The opening before each of its actions, from the last.
fn earlier_stages(opening: &Opening) -> impl Iterator<Item = Opening> {
    std::iter::successors(opening.undone(), Opening::undone)
}

/// The most fifth moves that may be declared now; 0 if no declaration is due.
fn most_declared(opening: &Opening) -> usize {
    if let [&[OpeningStep::Declare(_, most), ..]] = opening.rows()[..] { most.into() } else { 0 }
}

fn after(position: &Position, point: Point) -> Result<Position> {
    let mut next = position.clone();
    next.play(position.side(), point.into())?;
    Ok(next)
}

fn text(actions: &[Action]) -> String {
    Action::to_text(actions, Columns::WithI)
}
