//! Random openings, for self-play and matches.

use super::board::Board;
use super::eval::{Evaluator, Weights};
use super::rule_table::Rule;
use super::{rules, search};
use crate::games::most_even;
use crate::search::{Control, Limits, Table, Task};
use crate::simd::Portable;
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
    let style = Style::random(rng);
    let mut even = || {
        let mut left = nodes / 2;
        let draw = || scatter(rule, size, style, rng);
        most_even(draw, |opening, shares| judge(&mut left, opening, shares))
    };
    let (first, second) = (even(), even());
    std::cmp::max_by_key(first, second, |(_, grid)| tempo(rule, grid, weights)).0
}

/// What the right to move is worth, in points.
fn tempo(rule: Rule, grid: &Grid, weights: &Weights) -> i32 {
    let boards = Colour::BOTH.into_iter().map(|side| Board::new(Portable, rule, grid, side));
    boards.map(|board| Evaluator::new(weights, &board).evaluate(&board)).sum()
}

/// Where an opening lies, and how many stones it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Three to seven stones, more often central than at an edge.
    Short,
    /// The same in a corner.
    Corner,
    /// Eight to twenty stones, in a larger square.
    Long,
}

impl Style {
    /// Gomocup's openings have all three.
    fn random(rng: &mut fastrand::Rng) -> Self {
        match rng.u8(..20) {
            0..11 => Self::Short,
            11..17 => Self::Corner,
            _ => Self::Long,
        }
    }
}

/// Stones at random in a square, Black's first, with no foul and no five.
pub fn scatter(rule: Rule, size: u8, style: Style, rng: &mut fastrand::Rng) -> (Vec<Point>, Grid) {
    let side = rng.u8(if style == Style::Long { 6..=12 } else { 4..=8 }).min(size);
    let margin = size - side;
    let is_central = rng.bool();
    let mut offset = || match rng.u8(..=margin) {
        anywhere if style == Style::Corner => anywhere % 2 * margin,
        anywhere if is_central => (anywhere + rng.u8(..=margin + 1)) / 2,
        anywhere => anywhere,
    };
    let left = offset();
    let top = offset();
    // Half of the square stays empty, so that a point that may be played is always left.
    let most = usize::from(side).pow(2) / 2;
    let count = (rng.u64(if style == Style::Long { 8..=20 } else { 3..=7 }) as usize).min(most);
    let mut stones = Vec::new();
    let mut grid = Grid::new(size);
    while stones.len() < count {
        let colour = Colour::BOTH[stones.len() % 2];
        if let Some(point) = Point::new(left + rng.u8(..side), top + rng.u8(..side))
            && grid.get(point).is_none()
            && rules::foul(rule, &grid, point, colour).is_none()
            && !rules::wins(rule, &grid, point, colour)
        {
            grid.set(point, Some(colour));
            stones.push(point);
        }
    }
    (stones, grid)
}
