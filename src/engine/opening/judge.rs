//! Many short searches that share the limits of one move.

use super::referee::Opening;
use crate::engine::{Engine, EngineError, Go, Position};
use crate::games::most_even;
use crate::search::{Budget, Limits};
use crate::types::{Colour, Line, Point};

/// It borrows the engine, and gives it back with the position that it had.
pub struct Judge<'a> {
    engine: &'a mut Engine,
    home: Position,
    go: &'a Go<'a>,
    /// What is left for the searches still to come.
    limits: Limits,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a mut Engine, limits: Limits, go: &'a Go) -> Self {
        Self { home: engine.position.clone(), engine, go, limits }
    }

    /// Even a search with no time costs some, and a sample has dozens of them.
    pub fn is_late(&self) -> bool {
        let is_spent = |time: Budget| self.go.stopwatch.elapsed() >= time.limit;
        self.limits.time.is_some_and(is_spent) || self.go.stop.is_raised()
    }

    /// The best `lines`, from a search that takes one of `shares` parts of what is left.
    fn search(
        &mut self,
        position: &Position,
        lines: usize,
        shares: u32,
    ) -> Result<Vec<Line>, EngineError> {
        let (limits, used) = (&mut self.limits, self.go.stopwatch.elapsed());
        let until = |time: Budget| used + time.target.saturating_sub(used) / shares;
        let time = limits.time.map(until).map(Budget::fixed);
        let nodes = limits.nodes.map(|left| left / u64::from(shares));
        limits.nodes = limits.nodes.zip(nodes).map(|(left, share)| left - share);
        let go = self.go.clone().reporting(&|_| ()).within(Limits { time, nodes, ..*limits });
        self.engine.position.clone_from(position);
        Ok(self.engine.analyse(position.side(), lines, &go)?.lines)
    }

    /// As [`Self::search`], but from the book if it has that many.
    pub fn best_lines(
        &mut self,
        position: &Position,
        lines: usize,
        shares: u32,
    ) -> Result<Vec<Line>, EngineError> {
        let known = self.engine.book().map(|book| book.best_lines(position)).unwrap_or_default();
        known
            .get(..lines)
            .map_or_else(|| self.search(position, lines, shares), |it| Ok(it.to_vec()))
    }

    /// Black's win rate, and the best move.
    pub fn assess(
        &mut self,
        position: &Position,
        shares: u32,
    ) -> Result<(f64, Option<Point>), EngineError> {
        let line = self.best_lines(position, 1, shares)?.into_iter().next();
        let rate = line.as_ref().map_or(0.0, |line| line.score.win_rate());
        let rate = if position.side() == Colour::Black { rate } else { 1.0 - rate };
        Ok((rate, line.and_then(|line| line.first().point())))
    }

    /// Black's best `count` fifth moves that are not symmetric, with its win rate after each.
    pub fn fifth_moves(
        &mut self,
        opening: &Opening,
        count: usize,
        shares: u32,
    ) -> Result<Vec<(Point, f64)>, EngineError> {
        let legal = opening.position().legal_points(Colour::Black);
        let symmetries = legal.first().map_or(1, |&point| opening.twins(point).len());
        let lines =
            self.best_lines(opening.position(), (count * symmetries).min(legal.len()), shares)?;
        let searched =
            lines.iter().filter_map(|line| Some((line.first().point()?, line.score.win_rate())));
        let (mut moves, mut taken) = (Vec::new(), Vec::new());
        // A search that was stopped may have given too few.
        for (point, rate) in searched.chain(legal.into_iter().map(|point| (point, 0.0))) {
            if moves.len() < count && !taken.contains(&point) {
                moves.push((point, rate));
                taken.extend(opening.twins(point));
            }
        }
        Ok(moves)
    }
}

impl Drop for Judge<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.engine.position, &mut self.home);
    }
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
        let go = Go::now();
        let mut judge = Judge::new(self, Limits { nodes: Some(nodes), ..Limits::default() }, &go);
        most_even(draw, |position, shares| {
            Some(judge.search(position, 1, shares).ok()?.first()?.score)
        })
    }
}
