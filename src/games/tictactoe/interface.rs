//! Tic-tac-toe's implementation of the interface that every game has.

use super::board::{Board, CELLS, SIZE};
use super::search;
use crate::games::{
    BoardStyle, ExactSolver, Goal, Profile, Rules, Search, Sizes, Solution, Solver, Weights,
};
use crate::search::Task;
use crate::search::mcts::State;
use crate::types::{Colour, Grid, Outcome, Point, Report};

pub const PROFILE: Profile = Profile {
    name: "tictactoe",
    aliases: &[],
    title: "TicTacToe",
    full_name: "Tic-tac-toe",
    aim: "Three in a row win.",
    sizes: Sizes::only(SIZE as u8),
    style: BoardStyle::Letters,
    has_row_one_on_top: false,
    keeps_turns: false,
    counts_discs: false,
    has_fouls: false,
    rules: &TicTacToe,
    search: &TicTacToe,
    solver: Solver::Exact {
        solver: &TicTacToe,
        at_once: CELLS as usize,
        in_a_while: CELLS as usize,
    },
    training: None,
};

struct TicTacToe;

impl Rules for TicTacToe {
    fn outcome(&self, grid: &Grid, last_mover: Colour) -> Option<Outcome> {
        Board::new(grid, !last_mover).outcome()
    }

    fn winning_stones(&self, grid: &Grid, winner: Colour) -> Vec<Point> {
        let rows = Board::new(grid, winner).own_rows();
        grid.points().filter(|point| rows >> point.index(SIZE) & 1 == 1).collect()
    }
}

impl Search for TicTacToe {
    fn search(&self, grid: &Grid, side: Colour, _: &Weights, task: &Task) -> Report {
        search::search(grid, side, task)
    }
}

impl ExactSolver for TicTacToe {
    fn solve(&self, grid: &Grid, side: Colour, _: Goal, _: &Weights, task: &Task) -> Solution {
        let lines = search::solve_each(grid, side).take(task.purpose.lines()).collect();
        Solution { report: task.report(lines), is_finished: true }
    }
}
