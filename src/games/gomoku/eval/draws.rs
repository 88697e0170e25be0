//! The chance of a draw: a small network over the windows of five that each side can still fill.
//!
//! The search never asks it. It runs once for each line that is reported.

use super::features::{ROLES, role};
use crate::games::gomoku::rule_table::Rule;
use crate::nn::vector::gated;
use crate::nn::{Dense, Neuron, network};
use crate::types::{Colour, Drawishness, Grid, Line, MAX_SIZE, Point, Score};

/// What [`Stones::prospects`] counts for a side.
const PROSPECTS: usize = 6;
const INPUTS: usize = 2 * PROSPECTS + 4 + ROLES;
const HIDDEN: usize = 16;
const WINDOW: usize = 5;
/// In logits. A greater lead leaves almost no room for a draw anyway.
const WIDEST_LEAD: f32 = 4.0;

pub type Inputs = [f32; INPUTS];

network! {
    pub struct DrawNetwork {
        pub hidden: Dense<INPUTS, HIDDEN>,
        pub output: Neuron<HIDDEN>,
    }
}

impl DrawNetwork {
    /// The share, of the most that the score leaves room for, of games that are drawn.
    pub fn forward(&self, inputs: &Inputs) -> f32 {
        let hidden = self.hidden.forward(inputs);
        // Unlike the logistic function, this gives the same bits on every platform.
        let sum = self.output.forward(&gated(&hidden, &hidden));
        0.5 + 0.5 * sum / (1.0 + sum * sum).sqrt()
    }

    pub fn backward(&self, gradient: &mut Self, inputs: &Inputs, to_share: f32) {
        let hidden = self.hidden.forward(inputs);
        let active = gated(&hidden, &hidden);
        let to_sum = to_share * 0.5 * (1.0 + self.output.forward(&active).powi(2)).powf(-1.5);
        let to_hidden = self.output.backward(&mut gradient.output, &active, to_sum);
        self.hidden.backward(&mut gradient.hidden, inputs, &gated(&to_hidden, &hidden));
    }

    /// Gives a line from this position the chance of a draw after its first move.
    pub fn rate(&self, stones: &Stones, mover: Colour, line: Line) -> Line {
        let mut after = stones.clone();
        line.first().point().into_iter().for_each(|point| after.place(point, mover));
        let points = if let Score::Points(points) = line.score { points } else { 0 };
        let share = self.forward(&after.inputs(mover, points));
        Line { drawishness: Some(Drawishness::new(share)), ..line }
    }
}

/// A bit for each point, by row. The rows beyond the largest board stay empty.
type Rows = [u32; MAX_SIZE as usize + WINDOW];

/// A position, as much of it as the network needs.
#[derive(Clone)]
pub struct Stones {
    rule: Rule,
    colours: [Rows; 2],
    empty: Rows,
}

impl Stones {
    pub fn new(rule: Rule, grid: &Grid) -> Self {
        let mut new = Self { rule, colours: [[0; _]; 2], empty: [0; _] };
        new.empty[..grid.size().into()].fill((1 << grid.size()) - 1);
        grid.stones().for_each(|(point, colour)| new.place(point, colour));
        new
    }

    pub fn place(&mut self, point: Point, colour: Colour) {
        let (row, bit) = (usize::from(point.row()), 1 << point.column());
        self.colours[colour.index()][row] |= bit;
        self.empty[row] &= !bit;
    }

    /// `points` is the score of `mover`, who has just moved. The side that leads comes first.
    pub fn inputs(&self, mover: Colour, points: i32) -> Inputs {
        let leader = if points >= 0 { mover } else { !mover };
        let counts = [leader, !leader].map(|colour| self.prospects(colour));
        let empty = count(&self.empty);
        let stones = self.colours.iter().map(count).sum();
        // A fourth root stands in for a logarithm, whose last bit differs between platforms.
        let counts = counts.into_iter().flatten().chain([empty, stones]);
        let sizes = counts.map(|count| (count as f32).sqrt().sqrt() - 2.0);
        let lead = (points.abs() as f32 / Score::POINTS_PER_LOGIT as f32).min(WIDEST_LEAD);
        let roles = (0..ROLES).map(|it| f32::from(it == role(self.rule, leader)));
        let mut values = sizes.chain([lead, f32::from(leader == mover)]).chain(roles);
        std::array::from_fn(|_| values.next().unwrap_or(0.0))
    }

    /// Of the windows that hold no stone of the other side: how many have at least none, one, two
    /// and three of this side's. Then the empty points where a window with two meets, in another
    /// direction, one with a stone, and one with two.
    fn prospects(&self, colour: Colour) -> [u32; PROSPECTS] {
        let own = &self.colours[colour.index()];
        let mut counts = [0; PROSPECTS];
        let [mut any_one, mut any_two, mut crossed, mut crossed_twos]: [Rows; 4] = [[0; _]; 4];
        for (rows, columns) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let [mut ones, mut twos]: [Rows; 2] = [[0; _]; 2];
            // A board is narrower than a word by more than a window, so nothing wraps onto it.
            let turn = |step: usize| (step as i32 * columns).cast_unsigned();
            for first in 0..usize::from(MAX_SIZE) {
                let mut at_least = [u32::MAX, 0, 0, 0];
                let mut open = u32::MAX;
                for step in 0..WINDOW {
                    let row = first + step * rows;
                    open &= (own[row] | self.empty[row]).rotate_right(turn(step));
                    for stones in (1..at_least.len()).rev() {
                        at_least[stones] |=
                            at_least[stones - 1] & own[row].rotate_right(turn(step));
                    }
                }
                for (count, windows) in counts.iter_mut().zip(at_least) {
                    *count += (windows & open).count_ones();
                }
                for step in 0..WINDOW {
                    ones[first + step * rows] |= (at_least[1] & open).rotate_left(turn(step));
                    twos[first + step * rows] |= (at_least[2] & open).rotate_left(turn(step));
                }
            }
            for (row, empty) in self.empty.iter().enumerate() {
                crossed[row] |= empty & (ones[row] & any_two[row] | twos[row] & any_one[row]);
                crossed_twos[row] |= empty & twos[row] & any_two[row];
                any_one[row] |= ones[row];
                any_two[row] |= twos[row];
            }
        }
        [counts[4], counts[5]] = [&crossed, &crossed_twos].map(count);
        counts
    }
}

fn count(rows: &Rows) -> u32 {
    rows.iter().map(|row| row.count_ones()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same counts, a window at a time.
    fn plain_prospects(grid: &Grid, colour: Colour) -> [u32; PROSPECTS] {
        let mut counts = [0; PROSPECTS];
        // The most stones in an open window through each point, by direction.
        let mut most = vec![[0; 4]; usize::from(MAX_SIZE).pow(2)];
        let index = |point: Point| point.index(MAX_SIZE.into());
        for (direction, (columns, rows)) in
            [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().enumerate()
        {
            for first in grid.points() {
                let window = (0..5).map(|step| grid.offset(first, step * columns, step * rows));
                let Some(window) = window.collect::<Option<Vec<_>>>() else { continue };
                if window.iter().all(|&point| grid.get(point) != Some(!colour)) {
                    let stones = window.iter().filter(|&&point| grid.get(point).is_some()).count();
                    counts[..=stones.min(3)].iter_mut().for_each(|count| *count += 1);
                    for point in window {
                        most[index(point)][direction] = most[index(point)][direction].max(stones);
                    }
                }
            }
        }
        for point in grid.empty_points() {
            let mut most = most[index(point)];
            most.sort_unstable();
            counts[4] += u32::from(most[3] >= 2 && most[2] >= 1);
            counts[5] += u32::from(most[2] >= 2);
        }
        counts
    }

    #[test]
    fn the_windows_are_those_of_a_plain_count() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in 5..=MAX_SIZE {
            let mut grid = Grid::new(size);
            let odds = rng.usize(3..12);
            for point in grid.points() {
                grid.set(point, Colour::BOTH.get(rng.usize(..odds)).copied());
            }
            for colour in Colour::BOTH {
                let counts = Stones::new(Rule::Freestyle, &grid).prospects(colour);
                assert_eq!(counts, plain_prospects(&grid, colour), "{size}");
            }
        }
    }
}
