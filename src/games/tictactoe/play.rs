//! Tic-tac-toe as the engine sees it.

use super::board::{Board, CELLS, SIZE};
use super::search;
use crate::games::{Goal, Look, Models, Play, Profile, Sizes, Solution, Solver};
use crate::search::Task;
use crate::search::mcts::State;
use crate::types::{Colour, Grid, Outcome, Report};

pub const PROFILE: Profile = Profile {
    name: "tictactoe",
    aliases: &[],
    title: "TicTacToe",
    aim: "Three in a row win.",
    sizes: Sizes::only(SIZE as u8),
    look: Look::Letters,
    has_row_one_on_top: false,
    keeps_turns: false,
    counts_discs: false,
    has_fouls: false,
    solver: Solver::Exact { at_once: CELLS as usize, in_a_while: CELLS as usize },
    play: &TicTacToe,
};

struct TicTacToe;

impl Play for TicTacToe {
    fn outcome(&self, grid: &Grid, last_mover: Colour) -> Option<Outcome> {
        Board::new(grid, !last_mover).outcome()
    }

    fn search(&self, grid: &Grid, side: Colour, _: &Models, task: &Task) -> Report {
        search::search(grid, side, task)
    }

    fn solve(
        &self,
        grid: &Grid,
        side: Colour,
        _: Goal,
        _: &Models,
        task: &Task,
    ) -> Option<Solution> {
        let lines = search::solve_each(grid, side).take(task.purpose.lines()).collect();
        Some(Solution { report: task.report(lines), is_finished: true })
    }
}
