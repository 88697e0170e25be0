//! How the engine plays the steps of an opening rule.
//!
//! A swap is the rule of cake: one player cuts and the other picks. So stones that a swap follows
//! are made as even as can be, and it is better to pick than to cut.

use std::cell::Cell;
use std::time::Duration;

use fastrand::Rng;

use super::action::{Action, Turn};
use super::judge::Judge;
use super::referee::Opening;
use super::rule::Step;
use crate::engine::{Engine, EngineError, Go};
use crate::games::most_even;
use crate::search::{Budget, Limits};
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
const MOST_DECLARED: usize = 8;

impl Engine {
    /// Chooses the next turn of an opening, in the time of one move, and does not take it.
    pub(crate) fn open(&mut self, opening: &Opening, go: &Go) -> Result<Turn, EngineError> {
        let mut limits = self.limits(opening.actor());
        if limits == Limits::default() {
            limits.time = Some(Budget::fixed(DEFAULT_TIME));
        }
        let mut rng = Rng::with_seed(self.seed());
        let mut judge = Judge::new(self, limits, go);
        Ok(Turn::from(match opening.rows()[..] {
            [] => Vec::new(),
            [[Step::Swap(_), ..]] => return judge.pick(opening, 1).map(|(turn, _)| turn),
            [_, other, ..] => return judge.fork(opening, other, &mut rng),
            [&[Step::Place(..), Step::Offer(count), ..]] => {
                judge.fourth_move(opening, opening.due(count))?
            }
            [&[Step::Offer(count), ..]] => judge.offer(opening, opening.due(count))?.0,
            [[Step::Choose, ..]] => judge.choose(opening)?,
            [row] => judge.cut(opening, row, &mut rng),
        }))
    }
}

/// The colour that must place stones for the other to pick from, if `row` starts with that.
fn cutter(row: &[Step]) -> Option<Colour> {
    let (cut, rest) = row.split_at(cut_length(row));
    cut.first()
        .filter(|_| matches!(rest, [Step::Swap(_) | Step::Either(_), ..]))
        .map(|step| step.actor())
}

fn cut_length(row: &[Step]) -> usize {
    row.iter().take_while(|step| matches!(step, Step::Place(..) | Step::Declare(..))).count()
}

impl Judge<'_> {
    /// Picks a colour, and gives its lead over an even win rate.
    fn pick(&mut self, opening: &Opening, shares: u32) -> Result<(Turn, f64), EngineError> {
        // Whoever cuts next gets at most an even game, however the position stands.
        if let Some(colour) = opening.rows().first().and_then(|row| cutter(&row[1..])) {
            return Ok((vec![opening.taking(!colour)].into(), 0.0));
        }
        let (rate, best) = self.outlook(opening, shares)?;
        let colour = if rate > 0.5 { Colour::Black } else { Colour::White };
        let reply = best.filter(|_| colour == opening.position().side());
        Ok((Turn { actions: vec![opening.taking(colour)], reply }, (rate - 0.5).abs()))
    }

    /// Picks a colour, unless the `other` row is better.
    fn fork(
        &mut self,
        opening: &Opening,
        other: &[Step],
        rng: &mut Rng,
    ) -> Result<Turn, EngineError> {
        let (turn, lead) = self.pick(opening, 2)?;
        Ok(match *other {
            [Step::Offer(count), ..] => {
                let (offer, rate) = self.offer(opening, opening.due(count))?;
                if rate - 0.5 > lead + EVEN { offer.into() } else { turn }
            }
            _ if lead < EVEN => self.cut(opening, other, rng).into(),
            _ => turn,
        })
    }

    /// Black's win rate after the swap that is due, and the best move if that ends the opening.
    fn outlook(
        &mut self,
        opening: &Opening,
        shares: u32,
    ) -> Result<(f64, Option<Point>), EngineError> {
        let mut next = opening.after([Action::Keep]).unwrap_or_else(|_| opening.clone());
        let (count, shares) = match next.rows()[..] {
            [&[Step::Offer(count), ..]] => (count, shares),
            [&[Step::Place(..), Step::Offer(count), ..]] => {
                let (rate, best) = self.assess(next.position(), 2 * shares)?;
                if best.is_none_or(|point| next.take(Action::Place(point)).is_err()) {
                    return Ok((rate, None));
                }
                (count, 2 * shares - 1)
            }
            _ => {
                let (rate, best) = self.assess(next.position(), shares)?;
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
        Ok(self.fifth_moves(opening, count, shares)?.last().map_or(0.0, |&(_, rate)| rate))
    }

    /// Black's best offer, and its win rate with it.
    fn offer(
        &mut self,
        opening: &Opening,
        count: usize,
    ) -> Result<(Vec<Action>, f64), EngineError> {
        let (mut points, rates): (Vec<_>, Vec<_>) =
            self.fifth_moves(opening, count, 1)?.into_iter().unzip();
        // Their order must not tell White which to keep.
        points.sort();
        Ok((vec![Action::Offer(points)], rates.last().copied().unwrap_or(0.0)))
    }

    /// The fourth move that leaves Black the worst offer.
    fn fourth_move(&mut self, opening: &Opening, count: usize) -> Result<Vec<Action>, EngineError> {
        let lines = self.best_lines(opening.position(), FOURTH_MOVES, 2)?;
        let moves = lines.iter().filter_map(|line| line.first().point()).map(Action::Place);
        self.worst_for_black(opening, moves.collect(), |judge, next, shares| {
            judge.worst_offer(next, count, shares)
        })
    }

    fn choose(&mut self, opening: &Opening) -> Result<Vec<Action>, EngineError> {
        let choices = opening.offers().iter().copied().map(Action::Choose);
        self.worst_for_black(opening, choices.collect(), |judge, next, shares| {
            Ok(judge.assess(next.position(), shares)?.0)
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
            let rate = if self.is_late() { break } else { rate(self, &next, shares)? };
            if rate < worst.0 {
                worst = (rate, Some(action));
            }
        }
        Ok(Vec::from_iter(worst.1.cloned()))
    }

    /// The stones, and any declaration, that start `row` and leave the game most even.
    fn cut(&mut self, opening: &Opening, row: &[Step], rng: &mut Rng) -> Vec<Action> {
        let (steps, rest) = row.split_at(cut_length(row));
        let is_last = rest.get(1..).and_then(cutter).is_none();
        let mut cuts = sample(opening, steps, rng);
        cuts.truncate(if is_last { SAMPLE } else { SMALL_SAMPLE });
        let mut rate =
            |cut: &Cut, shares| if self.is_late() { None } else { self.rate(cut, shares).ok() };
        let best = match &cuts[..] {
            [only] if only.declares().is_none() => Some(only),
            _ if cuts.len() <= SMALL_SAMPLE => {
                let shares = (1..=cuts.len() as u32).rev();
                let edges =
                    cuts.iter().zip(shares).map(|(cut, n)| (rate(cut, n).map_or(1.0, edge), cut));
                edges.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cut)| cut)
            }
            _ => {
                let mut cycle = cuts.iter().cycle();
                most_even(|| cycle.next(), |cut, shares| rate((*cut)?, shares).map(as_score))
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

    /// Black's win rate after a cut. One search of the fifth moves also finds the best count.
    fn rate(&mut self, cut: &Cut, shares: u32) -> Result<f64, EngineError> {
        let Some(most) = cut.declares() else { return Ok(self.outlook(&cut.opening, shares)?.0) };
        let rates = self.fifth_moves(&cut.opening, most, shares)?.into_iter().map(|(_, rate)| rate);
        let (rate, count) =
            rates.zip(1..).min_by(|a, b| edge(a.0).total_cmp(&edge(b.0))).unwrap_or((0.0, 1));
        cut.count.set(count);
        Ok(rate)
    }
}

fn edge(rate: f64) -> f64 {
    (rate - 0.5).abs()
}

fn as_score(rate: f64) -> Score {
    Score::Points((Score::POINTS_PER_LOGIT * (rate / (1.0 - rate)).ln()) as i32)
}

/// One way to place the stones before a swap.
struct Cut {
    opening: Opening,
    /// The most even number of fifth moves, if that is still to declare.
    count: Cell<usize>,
}

impl Cut {
    /// The most that may be declared, if that is still to do.
    fn declares(&self) -> Option<usize> {
        if let [&[Step::Declare(_, most), ..]] = self.opening.rows()[..] {
            Some(most.into())
        } else {
            None
        }
    }
}

/// Ways to take `steps`, in random order: every likely point for one stone, or else random draws.
fn sample(opening: &Opening, steps: &[Step], rng: &mut Rng) -> Vec<Cut> {
    let stones = steps.iter().filter(|step| matches!(step, Step::Place(..))).count();
    let mut openings = Vec::new();
    match *steps {
        [Step::Place(_, square), ..] if stones == 1 => {
            let points = likely_points(opening, square).into_iter();
            openings.extend(points.filter_map(|point| opening.after([Action::Place(point)]).ok()));
        }
        _ if stones == 0 => openings.push(opening.clone()),
        _ => openings.extend((0..SAMPLE).filter_map(|_| draw(opening.clone(), steps, rng))),
    }
    // A count that comes before the fourth stone cannot be read off one search, so each is tried.
    let declare = |opening: Opening| {
        let is_early = opening.position().side() == Colour::White;
        let counts = (1..=MOST_DECLARED).filter(|_| is_early);
        let declared =
            Vec::from_iter(counts.filter_map(|n| opening.after([Action::Declare(n)]).ok()));
        if declared.is_empty() { vec![opening] } else { declared }
    };
    let cuts = openings.into_iter().flat_map(declare);
    let mut cuts = Vec::from_iter(cuts.map(|opening| Cut { opening, count: Cell::new(1) }));
    rng.shuffle(&mut cuts);
    cuts
}

fn draw(mut opening: Opening, steps: &[Step], rng: &mut Rng) -> Option<Opening> {
    for step in steps {
        if let Step::Place(_, square) = *step {
            opening.take(Action::Place(rng.choice(likely_points(&opening, square))?)).ok()?;
        }
    }
    Some(opening)
}

/// The allowed points within two of a stone or, for a first stone, clear of the edge.
pub(super) fn likely_points(opening: &Opening, square: Option<u8>) -> Vec<Point> {
    let (position, grid) = (opening.position(), opening.position().grid());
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
