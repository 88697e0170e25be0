//! How the engine plays the steps of an opening rule.
//!
//! At a swap one player proposes a position and the other picks a colour. So a proposal is made as
//! even as can be, and it is better to pick than to propose.

use std::cell::Cell;
use std::time::Duration;

use fastrand::Rng;

use super::budget::SharedBudget;
use crate::engine::{EngineError, Go, Searcher};
use crate::games::most_even;
use crate::position::{Action, Opening, OpeningStep, Turn};
use crate::search::{Budget, Limits, random};
use crate::types::{Colour, Point, Score};

/// A win rate this close to a half is no reason to prefer a colour.
const EVEN: f64 = 0.03;
/// The time for a turn that nothing else limits.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// How many ways to place stones are compared.
const SAMPLE: usize = 48;
/// The same, when later stones can restore the balance. So few keep the openings varied.
const SMALL_SAMPLE: usize = 4;
/// How many of White's best fourth moves are tried against the offers that follow.
const FOURTH_MOVES: usize = 4;
/// The most fifth moves to declare along with the third stone.
const MAX_DECLARED: usize = 8;

/// Chooses the next turn of an opening, in the time of one move, and does not take it.
pub fn opening_turn(
    searcher: &mut Searcher,
    opening: &Opening,
    go: &Go,
) -> Result<Turn, EngineError> {
    let mut limits = searcher.limits(opening.position(), go);
    if limits == Limits::default() {
        limits.time = Some(Budget::fixed(DEFAULT_TIME));
    }
    let mut rng = Rng::with_seed(searcher.seed(opening.position()));
    let mut chooser = Chooser { budget: SharedBudget::new(searcher, limits, go) };
    Ok(Turn::from(match opening.rows()[..] {
        [] => Vec::new(),
        [[OpeningStep::Swap(_), ..]] => return chooser.pick(opening, 1).map(|(turn, _)| turn),
        [_, other, ..] => return chooser.fork(opening, other, &mut rng),
        [&[OpeningStep::Place(..), OpeningStep::Offer(count), ..]] => {
            chooser.fourth_move(opening, opening.due(count))?
        }
        [&[OpeningStep::Offer(count), ..]] => chooser.offer(opening, opening.due(count))?.0,
        [[OpeningStep::Choose, ..]] => chooser.choose(opening)?,
        [branch] => chooser.propose(opening, branch, &mut rng),
    }))
}

/// The colour that must place stones for the other to pick from, if `branch` starts with that.
fn proposer(branch: &[OpeningStep]) -> Option<Colour> {
    let (proposal, rest) = branch.split_at(proposal_length(branch));
    proposal
        .first()
        .filter(|_| matches!(rest, [OpeningStep::Swap(_) | OpeningStep::Either(_), ..]))
        .map(|step| step.actor())
}

fn proposal_length(branch: &[OpeningStep]) -> usize {
    branch
        .iter()
        .take_while(|step| matches!(step, OpeningStep::Place(..) | OpeningStep::Declare(..)))
        .count()
}

/// Makes the decisions of one turn.
struct Chooser<'a> {
    budget: SharedBudget<'a>,
}

impl Chooser<'_> {
    /// Picks a colour, and gives its lead over an even win rate.
    fn pick(&mut self, opening: &Opening, shares: u32) -> Result<(Turn, f64), EngineError> {
        // Whoever proposes next gets at most an even game, however the position stands.
        if let Some(colour) = opening.rows().first().and_then(|branch| proposer(&branch[1..])) {
            return Ok((vec![opening.taking(!colour)].into(), 0.0));
        }
        let (rate, best) = self.rate_after_swap(opening, shares)?;
        let colour = if rate > 0.5 { Colour::Black } else { Colour::White };
        let reply = best.filter(|_| colour == opening.position().side());
        Ok((Turn { actions: vec![opening.taking(colour)], reply }, (rate - 0.5).abs()))
    }

    /// Picks a colour, unless the `other` steps are better.
    fn fork(
        &mut self,
        opening: &Opening,
        other: &[OpeningStep],
        rng: &mut Rng,
    ) -> Result<Turn, EngineError> {
        let (turn, lead) = self.pick(opening, 2)?;
        Ok(match *other {
            [OpeningStep::Offer(count), ..] => {
                let (offer, rate) = self.offer(opening, opening.due(count))?;
                if rate - 0.5 > lead + EVEN { offer.into() } else { turn }
            }
            _ if lead < EVEN => self.propose(opening, other, rng).into(),
            _ => turn,
        })
    }

    /// Black's win rate after the swap that is due, and the best move if that ends the opening.
    fn rate_after_swap(
        &mut self,
        opening: &Opening,
        shares: u32,
    ) -> Result<(f64, Option<Point>), EngineError> {
        let mut next = opening.after([Action::Keep]).unwrap_or_else(|_| opening.clone());
        let (count, shares) = match next.rows()[..] {
            [&[OpeningStep::Offer(count), ..]] => (count, shares),
            [&[OpeningStep::Place(..), OpeningStep::Offer(count), ..]] => {
                let (rate, best) = self.budget.assess(next.position(), 2 * shares)?;
                if best.is_none_or(|point| next.take(Action::Place(point)).is_err()) {
                    return Ok((rate, None));
                }
                (count, 2 * shares - 1)
            }
            _ => {
                let (rate, best) = self.budget.assess(next.position(), shares)?;
                return Ok((rate, best.filter(|_| next.actor().is_none())));
            }
        };
        Ok((self.worst_offer(&next, next.due(count), shares)?, None))
    }

    /// Black's win rate when it must offer `count` moves, of which White will keep the worst.
    fn worst_offer(
        &mut self,
        opening: &Opening,
        count: usize,
        shares: u32,
    ) -> Result<f64, EngineError> {
        Ok(self.budget.fifth_moves(opening, count, shares)?.last().map_or(0.0, |&(_, rate)| rate))
    }

    /// Black's best offer, and its win rate with it.
    fn offer(
        &mut self,
        opening: &Opening,
        count: usize,
    ) -> Result<(Vec<Action>, f64), EngineError> {
        let (mut points, rates): (Vec<_>, Vec<_>) =
            self.budget.fifth_moves(opening, count, 1)?.into_iter().unzip();
        // Their order must not tell White which to keep.
        points.sort();
        Ok((vec![Action::Offer(points)], rates.last().copied().unwrap_or(0.0)))
    }

    /// The fourth move that leaves Black the worst offer.
    fn fourth_move(&mut self, opening: &Opening, count: usize) -> Result<Vec<Action>, EngineError> {
        let lines = self.budget.best_lines(opening.position(), FOURTH_MOVES, 2)?;
        let moves = lines.iter().filter_map(|line| line.first().point()).map(Action::Place);
        self.worst_for_black(opening, moves.collect(), |chooser, next, shares| {
            chooser.worst_offer(next, count, shares)
        })
    }

    fn choose(&mut self, opening: &Opening) -> Result<Vec<Action>, EngineError> {
        let choices = opening.offers().iter().copied().map(Action::Choose);
        self.worst_for_black(opening, choices.collect(), |chooser, next, shares| {
            Ok(chooser.budget.assess(next.position(), shares)?.0)
        })
    }

    /// The one of `actions` after which `rate` is lowest. Each gets an equal share.
    fn worst_for_black(
        &mut self,
        opening: &Opening,
        actions: Vec<Action>,
        rate: impl Fn(&mut Self, &Opening, u32) -> Result<f64, EngineError>,
    ) -> Result<Vec<Action>, EngineError> {
        let mut worst = (f64::INFINITY, actions.first());
        for (action, shares) in actions.iter().zip((1..=actions.len() as u32).rev()) {
            let Ok(next) = opening.after([action.clone()]) else { continue };
            let rate = if self.budget.is_late() { break } else { rate(self, &next, shares)? };
            if rate < worst.0 {
                worst = (rate, Some(action));
            }
        }
        Ok(Vec::from_iter(worst.1.cloned()))
    }

    /// The stones, and any declaration, that start `branch` and leave the game most even.
    fn propose(&mut self, opening: &Opening, branch: &[OpeningStep], rng: &mut Rng) -> Vec<Action> {
        let (steps, rest) = branch.split_at(proposal_length(branch));
        let is_last = rest.get(1..).and_then(proposer).is_none();
        let mut proposals = sample(opening, steps, rng);
        proposals.truncate(if is_last { SAMPLE } else { SMALL_SAMPLE });
        let mut rate = |proposal: &Proposal, shares| {
            if self.budget.is_late() { None } else { self.rate(proposal, shares).ok() }
        };
        let best = match &proposals[..] {
            [only] if only.declares().is_none() => Some(only),
            _ if proposals.len() <= SMALL_SAMPLE => {
                let shares = (1..=proposals.len() as u32).rev();
                let imbalances = proposals
                    .iter()
                    .zip(shares)
                    .map(|(proposal, n)| (rate(proposal, n).map_or(1.0, imbalance), proposal));
                imbalances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, proposal)| proposal)
            }
            _ => {
                let mut cycle = proposals.iter().cycle();
                most_even(
                    || cycle.next(),
                    |proposal, shares| rate((*proposal)?, shares).map(as_score),
                )
            }
        };
        let Some(best) = best else { return Vec::new() };
        let declaration = best.declares().map(|_| Action::Declare(best.count.get()));
        best.opening.actions()[opening.actions().len()..]
            .iter()
            .cloned()
            .chain(declaration)
            .collect()
    }

    /// Black's win rate after a proposal. One search of the fifth moves also finds the best count.
    fn rate(&mut self, proposal: &Proposal, shares: u32) -> Result<f64, EngineError> {
        let Some(most) = proposal.declares() else {
            return Ok(self.rate_after_swap(&proposal.opening, shares)?.0);
        };
        let rates = self
            .budget
            .fifth_moves(&proposal.opening, most, shares)?
            .into_iter()
            .map(|(_, rate)| rate);
        let (rate, count) = rates
            .zip(1..)
            .min_by(|a, b| imbalance(a.0).total_cmp(&imbalance(b.0)))
            .unwrap_or((0.0, 1));
        proposal.count.set(count);
        Ok(rate)
    }
}

fn imbalance(rate: f64) -> f64 {
    (rate - 0.5).abs()
}

fn as_score(rate: f64) -> Score {
    Score::Points((Score::POINTS_PER_LOGIT * (rate / (1.0 - rate)).ln()) as i32)
}

/// One way to place the stones before a swap.
struct Proposal {
    opening: Opening,
    /// The most even number of fifth moves, if that is still to declare.
    count: Cell<usize>,
}

impl Proposal {
    /// The most that may be declared, if that is still to do.
    fn declares(&self) -> Option<usize> {
        if let [&[OpeningStep::Declare(_, most), ..]] = self.opening.rows()[..] {
            Some(most.into())
        } else {
            None
        }
    }
}

/// Ways to take `steps`, in random order: every likely point for one stone, or else random draws.
fn sample(opening: &Opening, steps: &[OpeningStep], rng: &mut Rng) -> Vec<Proposal> {
    let stones = steps.iter().filter(|step| matches!(step, OpeningStep::Place(..))).count();
    let mut openings = Vec::new();
    match *steps {
        [OpeningStep::Place(_, square), ..] if stones == 1 => {
            let points = likely_points(opening, square).into_iter();
            openings.extend(points.filter_map(|point| opening.after([Action::Place(point)]).ok()));
        }
        _ if stones == 0 => openings.push(opening.clone()),
        _ => openings.extend((0..SAMPLE).filter_map(|_| draw(opening.clone(), steps, rng))),
    }
    // A count that comes before the fourth stone cannot be read off one search, so each is tried.
    let declare = |opening: Opening| {
        let is_early = opening.position().side() == Colour::White;
        let counts = (1..=MAX_DECLARED).filter(|_| is_early);
        let declared =
            Vec::from_iter(counts.filter_map(|n| opening.after([Action::Declare(n)]).ok()));
        if declared.is_empty() { vec![opening] } else { declared }
    };
    let proposals = openings.into_iter().flat_map(declare);
    let mut proposals =
        Vec::from_iter(proposals.map(|opening| Proposal { opening, count: Cell::new(1) }));
    random::shuffle(rng, &mut proposals);
    proposals
}

fn draw(mut opening: Opening, steps: &[OpeningStep], rng: &mut Rng) -> Option<Opening> {
    for step in steps {
        if let OpeningStep::Place(_, square) = *step {
            opening
                .take(Action::Place(random::choice(rng, likely_points(&opening, square))?))
                .ok()?;
        }
    }
    Some(opening)
}

/// The allowed points within two of a stone or, for a first stone, clear of the edge.
pub(super) fn likely_points(opening: &Opening, square: Option<u8>) -> Vec<Point> {
    let position = opening.position();
    let grid = opening.position().grid();
    let stones = Vec::from_iter(position.moves().iter().filter_map(|(_, mv)| mv.point()));
    let is_likely = |point: Point| {
        let is_near = |at: &Point| {
            at.column().abs_diff(point.column()).max(at.row().abs_diff(point.row())) <= 2
        };
        let is_inside = [-2, 2].into_iter().all(|step| grid.offset(point, step, step).is_some());
        stones.iter().any(is_near) || stones.is_empty() && is_inside
    };
    // Nothing is forbidden to Black's first three stones.
    let allowed = grid.empty_points().filter(|&point| opening.check_square(point, square).is_ok());
    allowed.filter(|&point| is_likely(point)).collect()
}
