//! Openings that the engine makes up: balanced ones for matches, and the steps of Swap2, in which
//! one side places stones and the other picks a colour.

use std::time::Duration;

use super::{Engine, EngineError, Go, Position};
use crate::games::most_even;
use crate::search::{Budget, Limits};
use crate::types::{Grid, Line, Point};

/// A win rate this close to a half is no reason to prefer a colour.
const EVEN: f64 = 0.03;
/// The time for a decision that nothing else limits.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// How far a new stone may lie from the one before it.
const REACH: u8 = 3;

/// What to do with the stones on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2 {
    TakeBlack,
    /// Stay White, and play this.
    TakeWhite(Point),
    /// Add these stones, and let the opponent choose.
    Offer(Vec<Point>),
}

impl Engine {
    /// A few random moves from the start that searches of `nodes` in all find about even.
    pub(crate) fn balanced_opening(&mut self, nodes: u64, rng: &mut fastrand::Rng) -> Position {
        let (variant, play) = (self.position.variant(), self.play());
        let draw = || {
            let mut position = Position::new(variant);
            for point in play.random_opening(variant.size(), rng) {
                // It cannot be refused: the game gives legal points.
                let _ = position.play(position.side(), point.into());
            }
            position
        };
        self.balance(draw, Limits { nodes: Some(nodes), ..Limits::default() }, &Go::now())
    }

    /// Takes the next step of Swap2 on a board of 0, 3 or 5 stones, in the time of one move.
    pub(crate) fn swap2(&mut self, go: &Go) -> Result<Swap2, EngineError> {
        let mut limits = self.limits(Some(self.position.side()));
        if limits == Limits::default() {
            limits.time = Some(Budget::fixed(DEFAULT_TIME));
        }
        let stones = self.position.stones().count();
        if stones == 0 {
            return Ok(self.offer(3, limits, go));
        }
        let may_offer = stones == 3;
        let line = self.probe(&mut limits, 1 + u32::from(may_offer), go)?;
        let edge = line.as_ref().map_or(-0.5, |line| line.score.win_rate() - 0.5);
        Ok(match line.and_then(|line| line.first().point()) {
            _ if may_offer && edge.abs() < EVEN => self.offer(2, limits, go),
            Some(point) if edge >= 0.0 => Swap2::TakeWhite(point),
            _ => Swap2::TakeBlack,
        })
    }

    /// The `count` stones that leave the game most even, out of a random sample.
    fn offer(&mut self, count: usize, limits: Limits, go: &Go) -> Swap2 {
        let (start, mut rng) = (self.position.clone(), fastrand::Rng::with_seed(self.seed()));
        let opening = self.balance(|| extend(start.clone(), count, &mut rng), limits, go);
        let added = &opening.moves()[start.moves().len()..];
        Swap2::Offer(added.iter().filter_map(|(_, mv)| mv.point()).collect())
    }

    /// The most even of some positions from `draw`, within `limits` for all the searches.
    fn balance(&mut self, draw: impl FnMut() -> Position, mut limits: Limits, go: &Go) -> Position {
        let start = self.position.clone();
        let opening = most_even(draw, |position, shares| {
            // Even a search with no time costs some, and there are dozens of them.
            let is_late = limits.time.is_some_and(|time| go.stopwatch.elapsed() >= time.limit);
            if is_late || go.stop.is_raised() {
                return None;
            }
            self.position.clone_from(position);
            Some(self.probe(&mut limits, shares, go).ok()??.score)
        });
        self.position = start;
        opening
    }

    /// The best line, from a search that takes one of `shares` parts of what is left of `limits`.
    fn probe(
        &mut self,
        limits: &mut Limits,
        shares: u32,
        go: &Go,
    ) -> Result<Option<Line>, EngineError> {
        let used = go.stopwatch.elapsed();
        let until = |time: Budget| used + time.target.saturating_sub(used) / shares;
        let time = limits.time.map(until).map(Budget::fixed);
        let nodes = limits.nodes.map(|left| left / u64::from(shares));
        limits.nodes = limits.nodes.zip(nodes).map(|(left, share)| left - share);
        let go = go.clone().reporting(&|_| ()).within(Limits { time, nodes, ..*limits });
        Ok(self.analyse(self.position.side(), 1, &go)?.lines.into_iter().next())
    }
}

/// Plays `count` random stones, each near the one before.
fn extend(mut position: Position, count: usize, rng: &mut fastrand::Rng) -> Position {
    let mut last = position.grid().stones().map(|(point, _)| point).last();
    for _ in 0..count {
        let side = position.side();
        let legal = position.legal_points(side);
        let near = |&&point: &&Point| is_near(position.grid(), point, last);
        let nearby: Vec<&Point> = legal.iter().filter(near).collect();
        let Some(&point) = rng.choice(nearby).or_else(|| rng.choice(&legal)) else { break };
        // It cannot be refused: the point is a legal one.
        let _ = position.play(side, point.into());
        last = Some(point);
    }
    position
}

/// Whether `point` is within reach of `last` or, for a first stone, clear of the edge.
fn is_near(grid: &Grid, point: Point, last: Option<Point>) -> bool {
    let Some(last) = last else {
        return [-2, 2].into_iter().all(|step| grid.offset(point, step, step).is_some());
    };
    let distance = point.column().abs_diff(last.column()).max(point.row().abs_diff(last.row()));
    distance <= REACH
}
