//! Five in a row: freestyle, standard, renju and caro.

mod board;
mod cell;
mod defence;
mod evaluation;
mod fouls;
mod kernels;
mod opening;
mod patterns;
pub mod rules;
mod search;
mod shape;
mod store;
#[cfg(test)]
mod tests;
mod threat;
mod training;

use board::Board;
use cell::Cell;
pub use evaluation::Weights;
pub use opening::balanced_opening;
pub use threat::Threat;
pub use training::trainer;

use crate::search::{Portable, Report, Task, with_isa};
use crate::types::{Colour, Grid, Point, Rule};

/// The moves that an attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// Continuous fours.
    Vcf,
    /// Continuous threes and fours.
    Vct,
}

/// The answer of the threat solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Both sides' moves in turn, all legal, ending in the attacker's five.
    Win(Vec<Point>),
    /// No win of that kind exists.
    None,
    /// A limit was reached first.
    Unknown,
}

/// Each empty point where `colour` would make a threat.
pub fn threats(rule: Rule, grid: &Grid, colour: Colour) -> Vec<(Point, Threat)> {
    let mut board = Board::new(Portable, rule, grid, colour);
    let all = grid.empty_points().map(|point| (point, board.true_threat(point.into(), colour)));
    all.filter(|&(_, threat)| threat >= Threat::Three).collect()
}

/// Searches an unfinished game. The report has no line if `side` has no legal point.
pub fn search(rule: Rule, grid: &Grid, side: Colour, weights: &Weights, task: &Task) -> Report {
    let centre = Cell::new(usize::from(grid.size() / 2) * (cell::STRIDE + 1));
    with_isa!(task.simd, isa => {
        search::search(Board::new(isa, rule, grid, side), centre, weights, task)
    })
}

/// Looks for a forced win for `side` in an unfinished game.
pub fn prove(
    rule: Rule,
    grid: &Grid,
    side: Colour,
    attack: Attack,
    weights: &Weights,
    task: &Task,
) -> Proof {
    with_isa!(task.simd, isa => {
        search::prove(Board::new(isa, rule, grid, side), attack, weights, task)
    })
}
