//! The rules, written plainly on a [`Grid`]. The bitboards are tested against these.

use std::cmp::Ordering;

use crate::types::{Colour, Grid, Outcome, Point};

const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The four discs that a game starts with: on 8x8, White has D4 and E5.
pub fn start(size: u8) -> Grid {
    let mut grid = Grid::new(size);
    let central = |line: u8| line == size / 2 || line + 1 == size / 2;
    for point in grid.points().filter(|point| central(point.column()) && central(point.row())) {
        let colour = if point.column() == point.row() { Colour::White } else { Colour::Black };
        grid.set(point, Some(colour));
    }
    grid
}

/// The discs that `colour` would turn by playing on the empty `point`.
pub fn flips(grid: &Grid, point: Point, colour: Colour) -> impl Iterator<Item = Point> {
    DIRECTIONS.into_iter().flat_map(move |(dx, dy)| {
        let step = move |&from: &Point| grid.offset(from, dx, dy);
        let ray = std::iter::successors(step(&point), step);
        let run = ray.clone().take_while(|&next| grid.get(next) == Some(!colour)).count();
        let closed = ray.clone().nth(run).is_some_and(|end| grid.get(end) == Some(colour));
        ray.take(if closed { run } else { 0 })
    })
}

pub fn moves(grid: &Grid, colour: Colour) -> impl Iterator<Item = Point> {
    grid.empty_points().filter(move |&point| flips(grid, point, colour).next().is_some())
}

pub fn can_move(grid: &Grid, colour: Colour) -> bool {
    moves(grid, colour).next().is_some()
}

/// Plays on the empty `point`, unless that would turn no disc.
pub fn play(grid: &mut Grid, point: Point, colour: Colour) -> bool {
    let flips: Vec<Point> = flips(grid, point, colour).collect();
    if flips.is_empty() {
        return false;
    }
    flips.into_iter().chain([point]).for_each(|disc| grid.set(disc, Some(colour)));
    true
}

/// The result, if neither side can move. The empty squares go to the winner.
pub fn outcome(grid: &Grid) -> Option<Outcome> {
    if Colour::BOTH.into_iter().any(|colour| can_move(grid, colour)) {
        return None;
    }
    let [black, white] = Colour::BOTH.map(|colour| grid.count(colour));
    let margin = Some((black.abs_diff(white) + grid.empty_points().count()) as u8);
    Some(match black.cmp(&white) {
        Ordering::Greater => Outcome::Win { winner: Colour::Black, margin },
        Ordering::Less => Outcome::Win { winner: Colour::White, margin },
        Ordering::Equal => Outcome::Draw,
    })
}
