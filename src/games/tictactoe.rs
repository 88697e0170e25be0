//! Tic-tac-toe.

use crate::search::{Line, Report, Task};
use crate::types::{Colour, Grid, Outcome, Point};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The result on `grid`, if the game is over. If both sides have a row, `last_mover` wins.
pub fn outcome(grid: &Grid, last_mover: Colour) -> Option<Outcome> {
    let has_row = |&colour: &Colour| {
        let own = grid.stones().filter(|&(_, stone)| stone == colour);
        let marks: u16 = own.map(|(point, _): (Point, _)| 1 << point.index(3)).sum();
        LINES.iter().any(|line| line & !marks == 0)
    };
    let winner = [last_mover, !last_mover].into_iter().find(has_row);
    winner
        .map(Outcome::win)
        .or_else(|| grid.empty_points().next().is_none().then_some(Outcome::Draw))
}

/// Searches an unfinished game.
pub fn search(_grid: &Grid, _side: Colour, _task: &Task) -> Report {
    todo!()
}

/// The best move of an unfinished game, with its exact score.
pub fn solve(_grid: &Grid, _side: Colour) -> Line {
    todo!()
}
