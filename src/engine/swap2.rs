//! Swap2, the gomoku opening in which one side places stones and the other picks a colour.

use std::time::Duration;

use super::{Engine, EngineError, Go, Position};
use crate::search::{Budget, Limits, Line};
use crate::types::{Grid, Point};

/// How many openings each round searches. The most even ones go on to the next.
const ROUNDS: [usize; 3] = [48, 12, 3];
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
    /// Takes the next step of Swap2 on a board of 0, 3 or 5 stones, in the time of one move.
    pub(crate) fn swap2(&mut self, go: &Go) -> Result<Swap2, EngineError> {
        let start = self.position.clone();
        let mut limits = self.limits(self.clock.budget(start.side(), self.moves_to_go()));
        if limits == Limits::default() {
            limits.time = Some(Budget::fixed(DEFAULT_TIME));
        }
        let choice = self.decide(&start, limits, go);
        self.position = start;
        choice
    }

    fn decide(&mut self, start: &Position, limits: Limits, go: &Go) -> Result<Swap2, EngineError> {
        let stones = start.grid().stones().count();
        if stones == 0 {
            return self.balance(start, 3, limits, go).map(Swap2::Offer);
        }
        let may_offer = stones == 3;
        let line = self.probe(limits, 1 + u32::from(may_offer), go)?;
        let edge = line.as_ref().map_or(-0.5, |line| line.score.win_rate() - 0.5);
        match line.and_then(|line| line.first().point()) {
            _ if may_offer && edge.abs() < EVEN => {
                self.balance(start, 2, limits, go).map(Swap2::Offer)
            }
            Some(point) if edge >= 0.0 => Ok(Swap2::TakeWhite(point)),
            _ => Ok(Swap2::TakeBlack),
        }
    }

    /// The `count` stones that leave the game most even, out of a random sample.
    fn balance(
        &mut self,
        start: &Position,
        count: usize,
        limits: Limits,
        go: &Go,
    ) -> Result<Vec<Point>, EngineError> {
        let mut rng = self.options.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let is_cut_off = || {
            go.stop.is_raised()
                || limits.time.is_some_and(|time| go.started.elapsed() >= time.limit)
        };
        let draw = |_| (f64::INFINITY, extend(start.clone(), count, &mut rng));
        let mut openings: Vec<(f64, Position)> = (0..ROUNDS[0]).map(draw).collect();
        for (round, &kept) in ROUNDS.iter().enumerate() {
            openings.truncate(kept);
            let later_rounds = ROUNDS.len() - 1 - round;
            // Even a search with no time costs some, and there are dozens of them.
            let in_time = openings.iter_mut().take_while(|_| !is_cut_off());
            for (index, (unevenness, position)) in in_time.enumerate() {
                self.position = position.clone();
                // Each round gets the same time.
                let line = self.probe(limits, (kept - index + later_rounds * kept) as u32, go)?;
                *unevenness = line.map_or(0.5, |line| (line.score.win_rate() - 0.5).abs());
            }
            openings.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let added = &openings[0].1.moves()[start.moves().len()..];
        Ok(added.iter().filter_map(|(_, mv)| mv.point()).collect())
    }

    /// The best line, from a search that takes one of `shares` parts of what is left of `limits`.
    fn probe(&mut self, limits: Limits, shares: u32, go: &Go) -> Result<Option<Line>, EngineError> {
        let left = |time: Budget| time.target.saturating_sub(go.started.elapsed());
        let time = limits.time.map(|time| Budget::fixed(left(time) / shares));
        let nodes = limits.nodes.map(|nodes| nodes / u64::from(shares));
        let go = Go::now().until(go.stop.clone()).within(Limits { time, nodes, ..limits });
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

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::search::Stop;
    use crate::types::{Game, Rule, Variant};

    #[test]
    fn an_offer_that_is_stopped_or_late_starts_no_search() {
        let stop = Stop::default();
        stop.raise();
        for go in [Go::now().until(stop), Go::since(Instant::now() - DEFAULT_TIME)] {
            let mut engine = Engine::new(Variant::usual(Game::Gomoku(Rule::Standard)));
            assert!(matches!(engine.swap2(&go), Ok(Swap2::Offer(stones)) if stones.len() == 3));
            assert!(engine.resources.table.is_none());
        }
    }
}
