//! What a game implements, a trait for each job. A small game needs only [`Rules`], [`Search`] and
//! a solver, and of those only the methods that have no default.
//!
//! Every `size`, and the size of every grid, is one that the game has.

use super::legality::{Foul, IllegalMove, ThreatLabel};
use super::puzzle::{Attack, Finding, Goal, ProofTree, Puzzle, Solution};
use super::trainer::Trainer;
use super::weights::Weights;
use crate::search::{Limits, Task, Tunable, random};
use crate::simd::Simd;
use crate::types::{Colour, Grid, Line, Move, Outcome, Point, Report};

/// Which moves are legal, how a game ends, and what players call things.
pub trait Rules: Sync {
    /// The board at the start of a game.
    fn start(&self, size: u8) -> Grid {
        Grid::new(size)
    }

    /// Why `colour` may not play on the empty `point`, if it may not.
    fn check(&self, _grid: &Grid, _point: Point, _colour: Colour) -> Result<(), IllegalMove> {
        Ok(())
    }

    /// Whether [`Self::check`] allows any empty point.
    fn can_move(&self, grid: &Grid, colour: Colour) -> bool {
        grid.empty_points().any(|point| self.check(grid, point, colour).is_ok())
    }

    /// Plays on a point that [`Self::check`] allows, and gives the result if that ends the game.
    fn place(&self, grid: &mut Grid, point: Point, colour: Colour) -> Option<Outcome> {
        grid.set(point, Some(colour));
        self.outcome(grid, colour)
    }

    /// The result on a board with no known history. If both sides have won, `last_mover` has.
    fn outcome(&self, grid: &Grid, last_mover: Colour) -> Option<Outcome>;

    /// The stones that make up `winner`'s winning rows, in a game that is won by a row.
    fn winning_stones(&self, _grid: &Grid, _winner: Colour) -> Vec<Point> {
        Vec::new()
    }

    /// Checks a whole game from the start, faster than a position that keeps its history can.
    /// `None` if a point is illegal. A game with forced passes has its own, which infers them.
    fn replay(&self, size: u8, points: &[Point]) -> Option<Replay> {
        let mut grid = self.start(size);
        let mut game = Replay { moves: Vec::with_capacity(points.len()), outcome: None };
        for (&point, side) in points.iter().zip(Colour::BOTH.into_iter().cycle()) {
            if game.outcome.is_some() || !grid.contains(point) || grid.get(point).is_some() {
                return None;
            }
            self.check(&grid, point, side).ok()?;
            game.outcome = self.place(&mut grid, point, side);
            game.moves.push((side, point.into()));
        }
        Some(game)
    }

    /// The kind of foul that `colour` would make on the empty `point`, if any.
    fn foul(&self, _grid: &Grid, _point: Point, _colour: Colour) -> Option<Foul> {
        None
    }

    /// Each empty point where `colour` would make a threat.
    fn threats(&self, _grid: &Grid, _colour: Colour) -> Vec<(Point, ThreatLabel)> {
        Vec::new()
    }

    /// The openings that have names: the moves, and the name.
    fn named_openings(&self, _size: u8) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// A few legal moves in turn from the start, Black's first, that leave the game open.
    fn random_opening(&self, size: u8, rng: &mut fastrand::Rng) -> Vec<Point> {
        let plies = (usize::from(size).pow(2) / 8).clamp(1, 8);
        let mut grid = self.start(size);
        let mut points = Vec::new();
        for side in Colour::BOTH.into_iter().cycle().take(plies) {
            let legal = grid.empty_points().filter(|&point| self.check(&grid, point, side).is_ok());
            match random::choice(rng, Vec::from_iter(legal)) {
                Some(point) if self.place(&mut grid, point, side).is_none() => points.push(point),
                _ => break,
            }
        }
        points
    }

    /// The leaves of the move tree at `depth`, if the game has a move generator to measure.
    fn perft(&self, _grid: &Grid, _side: Colour, _depth: u32, _: Simd) -> Option<u64> {
        None
    }
}

/// A game that [`Rules::replay`] has found legal.
pub struct Replay {
    /// Each stone, and the side that placed it.
    pub moves: Vec<(Colour, Move)>,
    pub outcome: Option<Outcome>,
}

/// Finding good moves in a game that is not over.
pub trait Search: Sync {
    /// Searches for `side`, which has a legal point unless the game keeps turns.
    fn search(&self, grid: &Grid, side: Colour, weights: &Weights, task: &Task) -> Report;

    /// Unpacks what a search would otherwise unpack on the clock.
    fn prepare(&self, _size: u8, _: &Weights) {}

    /// The moves that the game's built-in openings recommend, with their scores.
    fn book_moves(&self, _grid: &Grid, _side: Colour) -> Vec<Line> {
        Vec::new()
    }

    /// A line of `side`'s from a book, with the chance of a draw if a search would give one.
    fn with_draw_rate(&self, _grid: &Grid, _side: Colour, line: Line, _: &Weights) -> Line {
        line
    }

    /// How many more moves a side should expect to spend time on.
    fn moves_to_go(&self, empties: u32) -> u32 {
        (empties / 2).clamp(2, 22)
    }

    /// How many more it may make after those, with no need of thought.
    fn quick_moves(&self, _empties: u32) -> u32 {
        0
    }

    /// The searches that `flipfive bench` runs, on the usual board.
    fn bench(&self) -> &'static [BenchCase] {
        &[BenchCase { suffix: "", depth: 0, openings: &[""] }]
    }
}

/// Finding the exact score of a position.
pub trait ExactSolver: Sync {
    /// Scores the task's number of best moves by searching to the end of the game.
    fn solve(
        &self,
        grid: &Grid,
        side: Colour,
        goal: Goal,
        weights: &Weights,
        task: &Task,
    ) -> Solution;
}

/// Proving wins by threats.
pub trait ThreatSolver: Sync {
    /// Answers a puzzle with the findings that its stipulation describes. No win is longer than the
    /// task's depth limit.
    fn puzzle(
        &self,
        grid: &Grid,
        side: Colour,
        puzzle: Puzzle,
        weights: &Weights,
        task: &Task,
    ) -> Vec<Finding>;

    /// The whole proof of wins that [`Self::puzzle`] found for `side`, unless it is too large or
    /// the task is stopped.
    fn proof_tree(
        &self,
        grid: &Grid,
        side: Colour,
        attack: Attack,
        wins: &[Finding],
        weights: &Weights,
        task: &Task,
    ) -> Option<ProofTree>;
}

/// Making a game's weights and tuning its search.
pub trait Training: Sync {
    /// Self-play within `limits`, and fitting.
    fn trainer(&self, size: u8, weights: &Weights, limits: Limits) -> Box<dyn Trainer>;

    /// The search's numbers that a tuner can vary.
    fn tunables(&self) -> &'static [Tunable];

    /// Makes searches with `weights` use a value for each of [`Self::tunables`].
    fn set_tunables(&self, values: &[f64], weights: &mut Weights);
}

/// A search to one depth from the end of each opening.
pub struct BenchCase {
    /// Follows the game's name.
    pub suffix: &'static str,
    /// 0 is no limit.
    pub depth: u32,
    pub openings: &'static [&'static str],
}
