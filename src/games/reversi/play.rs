//! Reversi as the engine sees it.

use super::board::{Board, Eight, Four, Six, Ten};
use super::eval::{Evaluated, Weights};
use super::{names, rules, search, train};
use crate::games::{BenchCase, IllegalMove, Look, Models, Play, Profile, Sizes, Solver};
use crate::games::{Goal, Solution, Trainer, WeightFile, WeightsError};
use crate::search::{Limits, Simd, Task, Tunable};
use crate::types::{Colour, Grid, Outcome, Point, Report};

pub const PROFILE: Profile = Profile {
    name: "reversi",
    aliases: &["othello"],
    title: "Othello",
    aim: "Trap discs to flip them; the most discs win.",
    sizes: Sizes { smallest: 4, largest: 10, step: 2, usual: 8 },
    look: Look::Discs,
    has_row_one_on_top: true,
    keeps_turns: true,
    counts_discs: true,
    has_fouls: false,
    solver: Solver::Exact { at_once: 20, in_a_while: 30 },
    play: &Reversi,
};

const MIDGAMES: &[&str] = &["f5d6c3d3c4f4f6f3e6e7", "f5f6e6f4e3c5c4d3c3e7", "f5f4e3f6d3d2e2f2"];
const ENDGAMES: &[&str] = &[
    "f5f4c3c6f3d3e3d2c4b4d1g2f2c5b3c2b1c1a4a1e6e1d6a3b6g6f6e2h1g3h2a5h6h4g1f1h3g5b2g4",
    "e6d6c7f4d3c4f5e2b4f6g6a4g3c6c5d7f3f7e3g5h5h6b3b6c3h4a3b5d2g4a5a6a7h3d8c1f1e1f2e8",
    "d3c5c6e3c4d6e6c3d2b5c2b4a5a3f6b3b6c7c8a7f5e2f4g4f3f2d1g3f1b8a8g5d7d8h2h3a6f7h4h5",
];

/// Evaluates `$body` with `$geometry` as the type of the board of this size.
macro_rules! with_size {
    ($size:expr, $geometry:ident => $body:expr) => {
        with_size!($size, $geometry => $body, 4 Four, 6 Six, 8 Eight, _ Ten)
    };
    ($size:expr, $geometry:ident => $body:expr, $($pattern:tt $type:ty),*) => {
        match $size {
            $($pattern => {
                type $geometry = $type;
                $body
            })*
        }
    };
}

/// Evaluates `$body` with `$board` bound to the grid as a bitboard of its own size.
macro_rules! with_board {
    ($grid:expr, $side:expr, $board:ident => $body:expr) => {
        with_size!($grid.size(), G => {
            let $board = Board::<G>::new($grid, $side);
            $body
        })
    };
}

struct Reversi;

impl Play for Reversi {
    fn start(&self, size: u8) -> Grid {
        rules::start(size)
    }

    fn check(&self, grid: &Grid, point: Point, colour: Colour) -> Result<(), IllegalMove> {
        rules::flips(grid, point, colour).next().map(drop).ok_or(IllegalMove::NoFlips)
    }

    fn place(&self, grid: &mut Grid, point: Point, colour: Colour) -> Option<Outcome> {
        rules::play(grid, point, colour);
        rules::outcome(grid)
    }

    fn outcome(&self, grid: &Grid, _: Colour) -> Option<Outcome> {
        rules::outcome(grid)
    }

    fn search(&self, grid: &Grid, side: Colour, models: &Models, task: &Task) -> Report {
        with_board!(grid, side, board => search::search_with(board, &models.get(), &models.get(), task).0)
    }

    fn solve(
        &self,
        grid: &Grid,
        side: Colour,
        goal: Goal,
        models: &Models,
        task: &Task,
    ) -> Option<Solution> {
        Some(with_board!(grid, side, board => search::solve(board, goal, &models.get(), task)))
    }

    fn book(&self) -> &'static str {
        include_str!("book.txt")
    }

    fn openings(&self, size: u8) -> &'static [(&'static str, &'static str)] {
        if size == PROFILE.sizes.usual { names::OPENINGS } else { &[] }
    }

    fn moves_to_go(&self, empties: u32) -> u32 {
        // The last dozen or so squares are solved at once.
        (empties.saturating_sub(14) / 2).max(3)
    }

    fn quick_moves(&self, empties: u32) -> u32 {
        empties.div_ceil(2).saturating_sub(self.moves_to_go(empties))
    }

    fn load(&self, file: &WeightFile, models: &mut Models) -> Option<Result<(), WeightsError>> {
        let size =
            PROFILE.sizes.all().find(|&size| with_size!(size, G => G::FAMILY) == file.family)?;
        Some(
            with_size!(size, G => Weights::<G>::from_file(file).map(|weights| models.set(weights))),
        )
    }

    fn prepare(&self, size: u8, models: &Models) {
        with_size!(size, G => models.get::<Weights<G>>().model().linear.prepare());
    }

    fn tunables(&self) -> &'static [Tunable] {
        search::Parameters::TUNABLES
    }

    fn set_tunables(&self, values: &[f64], models: &mut Models) {
        models.set(search::Parameters::from_values(values));
    }

    fn trainer(&self, size: u8, models: &Models, limits: Limits) -> Option<Box<dyn Trainer>> {
        Some(with_size!(size, G => Box::new(train::trainer::<G>(models.get(), limits.depth))))
    }

    fn bench(&self) -> &'static [BenchCase] {
        &[
            BenchCase { suffix: "", depth: 20, openings: MIDGAMES },
            BenchCase { suffix: " endgame", depth: 60, openings: ENDGAMES },
        ]
    }

    fn perft(&self, grid: &Grid, side: Colour, depth: u32, simd: Simd) -> Option<u64> {
        Some(with_board!(grid, side, board => search::perft(board, depth, simd)))
    }
}
