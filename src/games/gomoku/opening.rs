//! Random openings, for self-play and matches.

use super::board::Board;
use super::eval::{Evaluator, Weights};
use super::rule::Rule;
use super::{rules, search};
use crate::games::most_even;
use crate::search::{Control, Limits, Portable, Table, Task};
use crate::types::{Colour, Grid, Point};

/// A few stones, Black's first, that searches of `nodes` in all find about even, and that are
/// sharp, as tournament openings are.
pub fn balanced(
    rule: Rule,
    size: u8,
    nodes: u64,
    weights: &Weights,
    table: &Table,
    rng: &mut fastrand::Rng,
) -> Vec<Point> {
    let judge = |left: &mut u64, (stones, grid): &(Vec<Point>, Grid), shares: u32| {
        let share = *left / u64::from(shares);
        *left -= share;
        let control = Control::within(Limits { nodes: Some(share), ..Limits::default() });
        let side = Colour::BOTH[stones.len() % 2];
        search::search(rule, grid, side, weights, &Task::alone(&control, table)).score()
    };
    let mut even = || {
        let mut left = nodes / 2;
        most_even(|| scatter(rule, size, rng), |opening, shares| judge(&mut left, opening, shares))
    };
    let (first, second) = (even(), even());
    std::cmp::max_by_key(first, second, |(_, grid)| tempo(rule, grid, weights)).0
}

/// What the right to move is worth, in points.
fn tempo(rule: Rule, grid: &Grid, weights: &Weights) -> i32 {
    let boards = Colour::BOTH.into_iter().map(|side| Board::new(Portable, rule, grid, side));
    boards.map(|board| Evaluator::new(weights, &board).evaluate(&board)).sum()
}

/// Stones at random in a small square, which is more often central than at an edge.
pub fn scatter(rule: Rule, size: u8, rng: &mut fastrand::Rng) -> (Vec<Point>, Grid) {
    let side = rng.u8(4..=8).min(size);
    let room = size - side;
    let is_central = rng.bool();
    let mut corner = || {
        let anywhere = rng.u8(..=room);
        if is_central { (anywhere + rng.u8(..=room + 1)) / 2 } else { anywhere }
    };
    let (left, top) = (corner(), corner());
    let (mut stones, mut grid) = (Vec::new(), Grid::new(size));
    let count = rng.usize(3..=7);
    while stones.len() < count {
        let colour = Colour::BOTH[stones.len() % 2];
        if let Some(point) = Point::new(left + rng.u8(..side), top + rng.u8(..side))
            && grid.get(point).is_none()
            && rules::foul(rule, &grid, point, colour).is_none()
        {
            grid.set(point, Some(colour));
            stones.push(point);
        }
    }
    (stones, grid)
}
