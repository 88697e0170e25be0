//! Reversi's implementation of the interface that every game has.

use super::board::{Board, Eight, Four, Six, Ten};
use super::{book, opening_names, replay, rules, search, train};
use crate::games::{
    BenchCase, BoardStyle, ExactSolver, Goal, IllegalMove, Profile, Replay, Rules, Search, Sizes,
    Solution, Solver, Trainer, Training, Weights,
};
use crate::search::{Limits, Task, Tunable};
use crate::simd::{Portable, Simd};
use crate::types::{Colour, Grid, Line, Outcome, Point, Report};

pub const PROFILE: Profile = Profile {
    name: "reversi",
    aliases: &["othello"],
    title: "Othello",
    full_name: "Reversi",
    aim: "Trap discs to flip them; the most discs win.",
    sizes: Sizes { smallest: 4, largest: 10, step: 2, usual: 8 },
    style: BoardStyle::Discs,
    has_row_one_on_top: true,
    keeps_turns: true,
    counts_discs: true,
    has_fouls: false,
    rules: &Reversi,
    search: &Reversi,
    solver: Solver::Exact { solver: &Reversi, at_once: 20, in_a_while: 30 },
    training: if cfg!(target_family = "wasm") { None } else { Some(&Reversi) },
};

const MIDGAMES: &[&str] = &["f5d6c3d3c4f4f6f3e6e7", "f5f6e6f4e3c5c4d3c3e7", "f5f4e3f6d3d2e2f2"];
const ENDGAMES: &[&str] = &[
    "f5f4c3c6f3d3e3d2c4b4d1g2f2c5b3c2b1c1a4a1e6e1d6a3b6g6f6e2h1g3h2a5h6h4g1f1h3g5b2g4",
    "e6d6c7f4d3c4f5e2b4f6g6a4g3c6c5d7f3f7e3g5h5h6b3b6c3h4a3b5d2g4a5a6a7h3d8c1f1e1f2e8",
    "d3c5c6e3c4d6e6c3d2b5c2b4a5a3f6b3b6c7c8a7f5e2f4g4f3f2d1g3f1b8a8g5d7d8h2h3a6f7h4h5",
];

/// Evaluates `$body` with `$model` bound to the weights of this size, which also give it its type.
macro_rules! with_size {
    ($size:expr, $weights:expr, $model:ident => $body:expr) => {
        with_size!($size, $weights, $model => $body, 4 four, 6 six, 8 eight, _ ten)
    };
    ($size:expr, $weights:expr, $model:ident => $body:expr, $($pattern:tt $field:ident),*) => {
        match $size {
            $($pattern => {
                let $model = &$weights.reversi.$field;
                $body
            })*
        }
    };
}

struct Reversi;

impl Rules for Reversi {
    fn start(&self, size: u8) -> Grid {
        rules::start(size)
    }

    fn check(&self, grid: &Grid, point: Point, colour: Colour) -> Result<(), IllegalMove> {
        rules::flips(grid, point, colour).next().map(drop).ok_or(IllegalMove::NoFlips)
    }

    /// A replay asks after every move, so the usual board answers by bitboard.
    fn can_move(&self, grid: &Grid, colour: Colour) -> bool {
        match grid.size() {
            8 => Board::<Eight>::new(grid, colour).moves(Portable) != 0,
            _ => rules::can_move(grid, colour),
        }
    }

    fn place(&self, grid: &mut Grid, point: Point, colour: Colour) -> Option<Outcome> {
        rules::play(grid, point, colour);
        if self.can_move(grid, !colour) { None } else { rules::outcome(grid) }
    }

    fn outcome(&self, grid: &Grid, _: Colour) -> Option<Outcome> {
        rules::outcome(grid)
    }

    fn replay(&self, size: u8, points: &[Point]) -> Option<Replay> {
        match size {
            4 => replay::replay::<Four>(points),
            6 => replay::replay::<Six>(points),
            8 => replay::replay::<Eight>(points),
            _ => replay::replay::<Ten>(points),
        }
    }

    fn named_openings(&self, size: u8) -> &'static [(&'static str, &'static str)] {
        if size == PROFILE.sizes.usual { opening_names::OPENINGS } else { &[] }
    }

    fn perft(&self, grid: &Grid, side: Colour, depth: u32, simd: Simd) -> Option<u64> {
        Some(match grid.size() {
            4 => search::perft(Board::<Four>::new(grid, side), depth, simd),
            6 => search::perft(Board::<Six>::new(grid, side), depth, simd),
            8 => search::perft(Board::<Eight>::new(grid, side), depth, simd),
            _ => search::perft(Board::<Ten>::new(grid, side), depth, simd),
        })
    }
}

impl Search for Reversi {
    fn search(&self, grid: &Grid, side: Colour, weights: &Weights, task: &Task) -> Report {
        let parameters = &weights.reversi.parameters;
        with_size!(grid.size(), weights, model => {
            search::search(Board::new(grid, side), model, parameters, task)
        })
    }

    fn prepare(&self, size: u8, weights: &Weights) {
        with_size!(size, weights, model => model.model().linear.prepare());
        if size == PROFILE.sizes.usual {
            book::prepare();
        }
    }

    fn book_moves(&self, grid: &Grid, side: Colour) -> Vec<Line> {
        let is_usual = grid.size() == PROFILE.sizes.usual;
        if is_usual { book::best_moves(Board::new(grid, side)) } else { Vec::new() }
    }

    fn moves_to_go(&self, empties: u32) -> u32 {
        // The last dozen or so squares are solved at once.
        (empties.saturating_sub(14) / 2).max(3)
    }

    fn quick_moves(&self, empties: u32) -> u32 {
        empties.div_ceil(2).saturating_sub(self.moves_to_go(empties))
    }

    fn bench(&self) -> &'static [BenchCase] {
        &[
            BenchCase { suffix: "", depth: 20, openings: MIDGAMES },
            BenchCase { suffix: " endgame", depth: 60, openings: ENDGAMES },
        ]
    }
}

impl ExactSolver for Reversi {
    fn solve(
        &self,
        grid: &Grid,
        side: Colour,
        goal: Goal,
        weights: &Weights,
        task: &Task,
    ) -> Solution {
        with_size!(grid.size(), weights, model => {
            search::solve(Board::new(grid, side), goal, model, task)
        })
    }
}

impl Training for Reversi {
    fn trainer(&self, size: u8, weights: &Weights, limits: Limits) -> Box<dyn Trainer> {
        with_size!(size, weights, model => Box::new(train::trainer(model.clone(), limits.depth)))
    }

    fn tunables(&self) -> &'static [Tunable] {
        search::Parameters::TUNABLES
    }

    fn set_tunables(&self, values: &[f64], weights: &mut Weights) {
        weights.reversi.parameters = search::Parameters::from_values(values);
    }
}
