//! Many short searches that share the limits of one move.

use crate::engine::{EngineError, Go, Searcher};
use crate::games::{Variant, most_even};
use crate::position::{Opening, Position};
use crate::search::{Budget, Limits};
use crate::types::{Colour, Line, Point};

/// A searcher, and the limits that its searches have left to share.
pub struct SharedBudget<'a> {
    searcher: &'a mut Searcher,
    go: &'a Go<'a>,
    limits: Limits,
}

impl<'a> SharedBudget<'a> {
    pub fn new(searcher: &'a mut Searcher, limits: Limits, go: &'a Go) -> Self {
        Self { searcher, go, limits }
    }

    /// Whether to start no more searches. Even a search with no time left takes a moment.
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
        let limits = &mut self.limits;
        let used = self.go.stopwatch.elapsed();
        let until = |time: Budget| used + time.target.saturating_sub(used) / shares;
        let time = limits.time.map(until).map(Budget::fixed);
        let nodes = limits.nodes.map(|left| left / u64::from(shares));
        limits.nodes = limits.nodes.zip(nodes).map(|(left, share)| left - share);
        let go = self.go.clone().silent().within(Limits { time, nodes, ..*limits });
        Ok(self.searcher.analyse(position, lines, &go)?.lines)
    }

    /// As [`Self::search`], but from the book if it has that many.
    pub fn best_lines(
        &mut self,
        position: &Position,
        lines: usize,
        shares: u32,
    ) -> Result<Vec<Line>, EngineError> {
        let known = self.searcher.book().map(|book| book.best_lines(position)).unwrap_or_default();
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
        let symmetries = legal.first().map_or(1, |&point| opening.mirror_images(point).len());
        let lines =
            self.best_lines(opening.position(), (count * symmetries).min(legal.len()), shares)?;
        let searched =
            lines.iter().filter_map(|line| Some((line.first().point()?, line.score.win_rate())));
        let mut moves = Vec::new();
        let mut taken = Vec::new();
        // A search that was stopped may have given too few.
        for (point, rate) in searched.chain(legal.into_iter().map(|point| (point, 0.0))) {
            if moves.len() < count && !taken.contains(&point) {
                moves.push((point, rate));
                taken.extend(opening.mirror_images(point));
            }
        }
        Ok(moves)
    }
}

/// A few random moves from the start that searches of `nodes` in all find about even.
pub fn balanced_opening(
    searcher: &mut Searcher,
    variant: Variant,
    nodes: u64,
    rng: &mut fastrand::Rng,
) -> Position {
    let draw = || {
        let mut position = Position::new(variant);
        for point in variant.game().rules().random_opening(variant.size(), rng) {
            // It cannot be refused: the game gives legal points.
            let _ = position.play(position.side(), point.into());
        }
        position
    };
    let go = Go::now();
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let mut budget = SharedBudget::new(searcher, limits, &go);
    most_even(draw, |position, shares| {
        Some(budget.search(position, 1, shares).ok()?.first()?.score)
    })
}
