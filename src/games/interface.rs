//! What a game implements. A small one needs only the methods that have no default.

use std::any::Any;
use std::sync::Arc;

use super::puzzle::{Finding, Goal, Puzzle, Solution, Strategy};
use super::trainer::Trainer;
use super::verdicts::{Attack, Foul, IllegalMove, ThreatLabel};
use super::weight_file::{WeightFile, WeightsError};
use crate::search::{Limits, Simd, Task, Tunable};
use crate::types::{Colour, Grid, Outcome, Point, Report};

/// A game's rules and its play. Every `size`, and the size of every grid, is one that it has.
pub trait Play: Sync {
    // The rules.

    /// The board at the start of a game.
    fn start(&self, size: u8) -> Grid {
        Grid::new(size)
    }

    /// Why `colour` may not play on the empty `point`, if it may not.
    fn check(&self, _grid: &Grid, _point: Point, _colour: Colour) -> Result<(), IllegalMove> {
        Ok(())
    }

    /// Plays on a point that [`Self::check`] allows, and gives the result if that ends the game.
    fn place(&self, grid: &mut Grid, point: Point, colour: Colour) -> Option<Outcome> {
        grid.set(point, Some(colour));
        self.outcome(grid, colour)
    }

    /// The result on a board with no known history. If both sides have won, `last_mover` has.
    fn outcome(&self, grid: &Grid, last_mover: Colour) -> Option<Outcome>;

    /// What is behind an [`IllegalMove::Forbidden`].
    fn foul(&self, _grid: &Grid, _point: Point, _colour: Colour) -> Option<Foul> {
        None
    }

    // Play. The game is not over.

    /// Searches for `side`, which has a legal point unless the game keeps turns.
    fn search(&self, grid: &Grid, side: Colour, models: &Models, task: &Task) -> Report;

    /// Scores the task's number of best moves by searching to the end of the game.
    fn solve(&self, _: &Grid, _side: Colour, _: Goal, _: &Models, _: &Task) -> Option<Solution> {
        None
    }

    /// Answers a question about wins by threats: one finding, or one for each legal move.
    fn puzzle(&self, _: &Grid, _side: Colour, _: Puzzle, _: &Models, _: &Task) -> Vec<Finding> {
        Vec::new()
    }

    /// The whole proof of wins that [`Self::puzzle`] found for `side`, unless it is too large or
    /// the task is stopped.
    fn strategy(
        &self,
        _grid: &Grid,
        _side: Colour,
        _: Attack,
        _wins: &[Finding],
        _: &Models,
        _: &Task,
    ) -> Option<Strategy> {
        None
    }

    /// Each empty point where `colour` would make a threat.
    fn threats(&self, _grid: &Grid, _colour: Colour) -> Vec<(Point, ThreatLabel)> {
        Vec::new()
    }

    /// The text of the embedded book, which is for the usual size.
    fn book(&self) -> &'static str {
        ""
    }

    /// The openings that have names: the moves, and the name.
    fn openings(&self, _size: u8) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// How many more moves a side should expect to spend time on.
    fn moves_to_go(&self, empties: u32) -> u32 {
        (empties / 2).clamp(2, 22)
    }

    /// How many more it may make after those, with no need of thought.
    fn quick_moves(&self, _empties: u32) -> u32 {
        0
    }

    /// A few legal moves in turn from the start, Black's first, that leave the game open.
    fn random_opening(&self, size: u8, rng: &mut fastrand::Rng) -> Vec<Point> {
        let plies = (usize::from(size).pow(2) / 8).clamp(1, 8);
        let (mut grid, mut points) = (self.start(size), Vec::new());
        for side in Colour::BOTH.into_iter().cycle().take(plies) {
            let legal = grid.empty_points().filter(|&point| self.check(&grid, point, side).is_ok());
            match rng.choice(Vec::from_iter(legal)) {
                Some(point) if self.place(&mut grid, point, side).is_none() => points.push(point),
                _ => break,
            }
        }
        points
    }

    // Weights.

    /// Takes a weights file into `models`; `None` if the file is for another game.
    fn load(&self, _file: &WeightFile, _: &mut Models) -> Option<Result<(), WeightsError>> {
        None
    }

    /// Unpacks what a search would otherwise unpack on the clock.
    fn prepare(&self, _size: u8, _: &Models) {}

    /// Self-play within `limits`, and fitting, if this size has weights.
    fn trainer(&self, _size: u8, _: &Models, _limits: Limits) -> Option<Box<dyn Trainer>> {
        None
    }

    /// The search's numbers that a tuner can vary.
    fn tunables(&self) -> &'static [Tunable] {
        &[]
    }

    /// Makes searches with `models` use a value for each of [`Self::tunables`].
    fn set_tunables(&self, _values: &[f64], _: &mut Models) {}

    // Measuring.

    /// The searches that `flipfive bench` runs, on the usual board.
    fn bench(&self) -> &'static [BenchCase] {
        &[BenchCase { suffix: "", depth: 0, openings: &[""] }]
    }

    /// The leaves of the move tree at `depth`, if the game has a move generator worth counting.
    fn perft(&self, _grid: &Grid, _side: Colour, _depth: u32, _: Simd) -> Option<u64> {
        None
    }
}

/// A search to one depth from the end of each opening.
pub struct BenchCase {
    /// Follows the game's name.
    pub suffix: &'static str,
    /// 0 is no limit.
    pub depth: u32,
    pub openings: &'static [&'static str],
}

/// The weights that were loaded from files. Each game keeps a type of its own here.
#[derive(Clone, Debug, Default)]
pub struct Models(Vec<Arc<dyn Any + Send + Sync>>);

impl Models {
    /// The loaded weights of this type, or else its default: the embedded ones.
    pub fn get<W: Any + Clone + Default>(&self) -> W {
        self.0.iter().find_map(|model| model.downcast_ref().cloned()).unwrap_or_default()
    }

    pub fn set<W: Any + Send + Sync>(&mut self, weights: W) {
        self.0.retain(|model| !model.is::<W>());
        self.0.push(Arc::new(weights));
    }
}
