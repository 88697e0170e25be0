//! The search and the solver against plain minimax, on every position that play can reach.

use std::collections::HashMap;
use std::time::Duration;

use super::search::{search, solve_each};
use crate::search::{Budget, Control, Level, Limits, Purpose, Stop, Stopwatch, Table, Task};
use crate::types::{Colour, Grid, Move, Point, Score};

type Results = HashMap<(Grid, Colour), i32>;

fn has_row(grid: &Grid, colour: Colour) -> bool {
    let row = |cell: &dyn Fn(u8) -> (u8, u8)| {
        (0..3).map(cell).all(|(x, y)| grid.get(Point::new(x, y).unwrap()) == Some(colour))
    };
    (0..3).any(|n| row(&|i| (n, i)) || row(&|i| (i, n))) || row(&|i| (i, i)) || row(&|i| (i, 2 - i))
}

fn after(grid: &Grid, side: Colour, mv: Move) -> Grid {
    let mut grid = grid.clone();
    let point = mv.point().unwrap();
    assert_eq!(grid.get(point), None);
    grid.set(point, Some(side));
    grid
}

/// The result for `side`. It notes every unfinished position on the way.
fn minimax(grid: &Grid, side: Colour, results: &mut Results) -> i32 {
    if has_row(grid, !side) {
        return -1;
    } else if let Some(&value) = results.get(&(grid.clone(), side)) {
        return value;
    }
    let next = grid.empty_points().map(|point| after(grid, side, point.into()));
    let best = next.map(|next| -minimax(&next, !side, results)).max();
    results.extend(best.map(|best| ((grid.clone(), side), best)));
    best.unwrap_or(0)
}

/// Every unfinished position of a game that `starter` began, in a fixed order, with its result.
fn positions(starter: Colour, results: &mut Results) -> Vec<(Grid, Colour, i32)> {
    assert_eq!(minimax(&Grid::new(3), starter, results), 0);
    let mut all: Vec<_> =
        results.iter().map(|((grid, side), v)| (grid.clone(), *side, *v)).collect();
    all.sort_by_cached_key(|(grid, ..)| grid.to_cells());
    // Of the 5,478 positions, 958 are finished.
    assert_eq!(all.len(), 5478 - 958);
    all
}

/// The result for `side` at the end of `moves`, which must finish the game.
fn replay(grid: &Grid, side: Colour, moves: &[Move]) -> i32 {
    match moves.split_first() {
        Some((&mv, rest)) => {
            assert!(!has_row(grid, !side));
            -replay(&after(grid, side, mv), !side, rest)
        }
        None if has_row(grid, !side) => -1,
        None => {
            assert_eq!(grid.empty_points().count(), 0);
            0
        }
    }
}

#[test]
fn level_10_never_loses_or_misses_a_win() {
    let table = Table::new(1).unwrap();
    let none = Limits::default();
    let cases = [
        (none, false),
        (none, true),
        (Limits { nodes: Some(1), ..none }, false),
        (Limits { depth: Some(1), nodes: Some(50), ..none }, false),
        (Limits { time: Some(Budget::fixed(Duration::ZERO)), ..none }, false),
    ];
    let mut seeds = fastrand::Rng::with_seed(1);
    for starter in Colour::BOTH {
        let mut results = Results::new();
        for (grid, side, value) in positions(starter, &mut results) {
            for (limits, stopped) in cases {
                let stop = Stop::default();
                if stopped {
                    stop.raise();
                }
                let control = Control::new(limits, Stopwatch::start(), stop);
                let task = Task { seed: seeds.u64(..), ..Task::alone(&control, &table) };
                let next = after(&grid, side, search(&grid, side, &task).best_move());
                assert_eq!(-minimax(&next, !side, &mut results), value, "{}", grid.to_cells());
            }
        }
    }
}

#[test]
fn solving_and_analysis_are_exact() {
    let table = Table::new(1).unwrap();
    let mut results = Results::new();
    for (grid, side, value) in positions(Colour::Black, &mut results) {
        let solved = solve_each(&grid, side).next().unwrap();
        assert_eq!(solved.score, Score::Exact(value));
        assert_eq!(replay(&grid, side, &solved.moves), value);

        let control = Control::within(Limits { nodes: Some(20), ..Limits::default() });
        let task = Task { purpose: Purpose::Analyse { lines: 9 }, ..Task::alone(&control, &table) };
        let lines = search(&grid, side, &task).lines;
        assert_eq!(lines.len(), grid.empty_points().count());
        assert!(lines.is_sorted_by(|a, b| a.score.win_rate() >= b.score.win_rate()));
        for line in lines {
            let value = -minimax(&after(&grid, side, line.first()), !side, &mut results);
            let plies = line.moves.len() as u16;
            let scores = [Score::Loss(plies), Score::Exact(0), Score::Win(plies)];
            assert_eq!(line.score, scores[(value + 1) as usize]);
            assert_eq!(replay(&grid, side, &line.moves), value);
        }
    }
}

#[test]
fn each_level_errs_less_than_the_one_below() {
    let table = Table::new(1).unwrap();
    let mut results = Results::new();
    let all = positions(Colour::Black, &mut results);
    let errors = |level| {
        let purpose = Purpose::Play(Level::new(level).unwrap());
        let wrong = all.iter().zip(0..).filter(|&(&(ref grid, side, value), seed)| {
            let control = Control::within(Limits::default());
            let task = Task { purpose, seed, ..Task::alone(&control, &table) };
            let next = after(grid, side, search(grid, side, &task).best_move());
            -minimax(&next, !side, &mut results) != value
        });
        wrong.count()
    };
    let errors: Vec<usize> = (1..=10).map(errors).collect();
    assert!(errors.is_sorted_by(|a, b| a > b), "{errors:?}");
}
