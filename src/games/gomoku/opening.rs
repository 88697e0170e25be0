//! Random openings that leave neither side ahead, for self-play and matches.

use super::{Weights, rules, search};
use crate::search::{Control, Limits, Score, Table, Task};
use crate::types::{Colour, Grid, Point, Rule};

/// How even an opening must be.
#[derive(Clone, Copy)]
pub struct Balance {
    /// The lead that is allowed.
    pub points: i32,
    /// The size of the search that judges it.
    pub nodes: u64,
}

/// A few stones, Black's first, after which a short search finds the game even.
///
/// The same arguments give the same opening.
pub fn balanced_opening(rule: Rule, size: u8, seed: u64) -> Vec<Point> {
    // Without even a mebibyte to spare, the empty board has to do.
    let Ok(table) = Table::new(1) else { return Vec::new() };
    let (mut rng, balance) =
        (fastrand::Rng::with_seed(seed), Balance { points: 50, nodes: 20_000 });
    find(rule, size, balance, &Weights::default(), &table, &mut rng)
}

pub fn find(
    rule: Rule,
    size: u8,
    balance: Balance,
    weights: &Weights,
    table: &Table,
    rng: &mut fastrand::Rng,
) -> Vec<Point> {
    // The allowance grows, so that some opening passes on any board and with any weights.
    for slack in 0..1000 {
        let (stones, grid) = scatter(rule, size, rng);
        let is_even = |nodes: u64, points: i32| {
            let control = Control::within(Limits { nodes: Some(nodes), ..Limits::default() });
            let side = Colour::BOTH[stones.len() % 2];
            let report = search(rule, &grid, side, weights, &Task::alone(&control, table));
            let score = report.lines.first().map(|line| line.score);
            matches!(score, Some(Score::Points(lead)) if lead.abs() <= points + slack)
        };
        // A glance turns most of them down.
        if is_even(150, balance.points + 100) && is_even(balance.nodes, balance.points) {
            return stones;
        }
    }
    Vec::new()
}

/// Stones at random in a small square, which is more often central than at an edge.
fn scatter(rule: Rule, size: u8, rng: &mut fastrand::Rng) -> (Vec<Point>, Grid) {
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
