//! Wins and fouls, worked out plainly on a [`Grid`]. The pattern tables are tested against these.

use super::rule_table::Rule;
use crate::games::Foul;
use crate::types::{Colour, Grid, Outcome, Point};

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The unbroken row that a stone of `colour` on `point` would be part of.
struct Run {
    length: usize,
    /// The points just past its ends, where they are on the board.
    ends: [Option<Point>; 2],
}

impl Run {
    fn through(grid: &Grid, point: Point, colour: Colour, (dx, dy): (i8, i8)) -> Self {
        let mut length = 1;
        let ends = [1, -1].map(|sign| {
            let mut next = grid.offset(point, sign * dx, sign * dy);
            while let Some(stone) = next.filter(|&next| grid.get(next) == Some(colour)) {
                length += 1;
                next = grid.offset(stone, sign * dx, sign * dy);
            }
            next
        });
        Self { length, ends }
    }

    fn empty_ends(&self, grid: &Grid) -> impl Iterator<Item = Point> + use<> {
        self.ends.map(|end| end.filter(|&end| grid.get(end).is_none())).into_iter().flatten()
    }
}

/// Whether a stone of `colour` on `point` wins. What the point holds now does not matter.
pub fn wins(rule: Rule, grid: &Grid, point: Point, colour: Colour) -> bool {
    DIRECTIONS.into_iter().any(|direction| {
        let Run { length, ends } = Run::through(grid, point, colour, direction);
        let blocked = ends.iter().all(|end| end.is_some_and(|end| grid.get(end).is_some()));
        rule.row_wins(colour, length, blocked)
    })
}

/// The result on a board with no known history. If both sides have five, `last_mover` wins.
pub fn outcome(rule: Rule, grid: &Grid, last_mover: Colour) -> Option<Outcome> {
    let has_five = |&colour: &Colour| {
        grid.stones().any(|(point, stone)| stone == colour && wins(rule, grid, point, colour))
    };
    let winner = [last_mover, !last_mover].into_iter().find(has_five);
    winner
        .map(Outcome::win)
        .or_else(|| grid.empty_points().next().is_none().then_some(Outcome::Draw))
}

/// Why `colour` may not play on the empty `point`, if it may not.
pub fn foul(rule: Rule, grid: &Grid, point: Point, colour: Colour) -> Option<Foul> {
    if !rule.has_fouls(colour) {
        return None;
    }
    black_foul(&mut grid.clone(), point)
}

fn black_foul(grid: &mut Grid, point: Point) -> Option<Foul> {
    let lengths = black_lengths(grid, point);
    if lengths.contains(&5) {
        return None;
    }
    if lengths.iter().any(|&length| length > 5) {
        return Some(Foul::Overline);
    }
    with_black(grid, point, |grid| {
        let fours = DIRECTIONS.map(|line| Fours::through(grid, point, line));
        if fours.iter().map(|&fours| fours.count()).sum::<u32>() >= 2 {
            return Some(Foul::DoubleFour);
        }
        let quiet = DIRECTIONS.into_iter().zip(fours).filter(|&(_, fours)| fours == Fours::None);
        let threes: Vec<_> = quiet
            .map(|(line, _)| open_four_points(grid, point, line))
            .filter(|points| !points.is_empty())
            .collect();
        // A three counts only if Black could really go on to its open four.
        let mut playable = |&next: &Point| {
            !black_lengths(grid, next).contains(&5) && black_foul(grid, next).is_none()
        };
        let double = threes.len() >= 2
            && threes.iter().filter(|points| points.iter().any(&mut playable)).nth(1).is_some();
        double.then_some(Foul::DoubleThree)
    })
}

fn black_lengths(grid: &Grid, point: Point) -> [usize; 4] {
    DIRECTIONS.map(|line| Run::through(grid, point, Colour::Black, line).length)
}

fn with_black<R>(grid: &mut Grid, point: Point, look: impl FnOnce(&mut Grid) -> R) -> R {
    grid.set(point, Some(Colour::Black));
    let seen = look(grid);
    grid.set(point, None);
    seen
}

/// Black's fours through one stone, along one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fours {
    None,
    Closed,
    Open,
    Two,
}

impl Fours {
    fn through(grid: &Grid, stone: Point, line: (i8, i8)) -> Self {
        let run = Run::through(grid, stone, Colour::Black, line);
        let makes_five = |&end: &Point| Run::through(grid, end, Colour::Black, line).length == 5;
        match run.empty_ends(grid).filter(makes_five).count() {
            0 => Self::None,
            1 => Self::Closed,
            _ if run.length == 4 => Self::Open,
            _ => Self::Two,
        }
    }

    fn count(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Closed | Self::Open => 1,
            Self::Two => 2,
        }
    }
}

/// The points that would make an open four through Black's `stone`.
fn open_four_points(grid: &mut Grid, stone: Point, line: (i8, i8)) -> Vec<Point> {
    let ends = Run::through(grid, stone, Colour::Black, line).empty_ends(grid);
    ends.filter(|&end| {
        with_black(grid, end, |grid| Fours::through(grid, stone, line) == Fours::Open)
    })
    .collect()
}
