//! Reversi on 4x4, 6x6, 8x8 and 10x10.

mod board;
mod book;
mod eval;
pub mod rules;
mod search;
mod train;

pub use book::grow as grow_book;
pub use eval::Weights;
pub use train::trainer;

use crate::search::{Level, Purpose, Report, Simd, Task};
use crate::types::{Colour, Grid};
use board::{Board, Eight, Four, Six, Ten};

/// Evaluates `$body` with `$board` bound to the grid as a bitboard of its own size.
macro_rules! with_board {
    ($grid:expr, $side:expr, $board:ident => $body:expr) => {
        with_board!($grid, $side, $board => $body, 4 Four, 6 Six, 8 Eight, _ Ten)
    };
    ($grid:expr, $side:expr, $board:ident => $body:expr, $($size:tt $geometry:ty),*) => {
        match $grid.size() {
            $($size => {
                let $board = Board::<$geometry>::new($grid, $side);
                $body
            })*
        }
    };
}

/// Searches an unfinished game.
pub fn search(grid: &Grid, side: Colour, weights: &Weights, use_book: bool, task: &Task) -> Report {
    let may_use_book = use_book && grid.size() == 8 && task.purpose == Purpose::Play(Level::FULL);
    if may_use_book && let Some(line) = book::choose(Board::new(grid, side), task.seed) {
        return task.report(vec![line]);
    }
    with_board!(grid, side, board => search::search(board, weights, task).0)
}

/// The best move of an unfinished game and its exact score, unless the task is stopped first.
pub fn solve(grid: &Grid, side: Colour, weights: &Weights, task: &Task) -> Option<Report> {
    let (report, is_finished) =
        with_board!(grid, side, board => search::search(board, weights, task));
    is_finished.then_some(report)
}

/// The leaves of the move tree at `depth`. A pass is a ply, and a finished game is one leaf.
pub fn perft(grid: &Grid, side: Colour, depth: u32, simd: Simd) -> u64 {
    with_board!(grid, side, board => search::perft(board, depth, simd))
}
