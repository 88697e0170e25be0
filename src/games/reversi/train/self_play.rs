//! One game of self-play.

use super::game::Turn;
use crate::games::reversi::board::{Bits, Board};
use crate::games::reversi::eval::{DISC, Evaluated, Weights};
use crate::games::reversi::search;
use crate::search::{Control, Limits, Purpose, Table, Task};
use crate::simd::Portable;

/// Games open with random moves: up to this many for 64 squares.
const MAX_OPENING_MOVES: i32 = 14;
/// The game is solved exactly from this many plies beyond the search's depth.
const SOLVE_EXTRA_PLIES: u32 = 10;

/// The chance of a random move for a side with this lead in discs.
///
/// A search meets mostly positions after a mistake, so the games need some. Leaving them to the
/// side that is ahead keeps games close, where precision decides results.
fn mistake_chance(lead: f64) -> f64 {
    ((lead + 6.0) / 130.0).clamp(0.0, 0.25)
}

pub fn play<G: Evaluated>(weights: &Weights<G>, depth: u32, seed: u64, table: &Table) -> Vec<Turn> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let opening = rng.i32(2..=MAX_OPENING_MOVES * G::SQUARES / 64) as usize;
    let mut board = Board::<G>::start();
    let mut turns = Vec::new();
    loop {
        if board.moves(Portable).is_empty() {
            board = board.passed();
        }
        let moves = board.moves(Portable);
        let Some(random) = moves.squares().nth(rng.usize(..moves.count().max(1) as usize)) else {
            return turns;
        };
        let mut turn = Turn::unsearched(random);
        if turns.len() >= opening {
            let depth = (board.empties() as u32 > depth + SOLVE_EXTRA_PLIES).then_some(depth);
            let control = Control::within(Limits { depth, ..Limits::default() });
            let task =
                Task { purpose: Purpose::Analyse { lines: 1 }, ..Task::alone(&control, table) };
            let report = search::search(board, weights, &search::Parameters::DEFAULT, &task);
            if let Some(best) = report.lines.first().and_then(Turn::searched::<G>) {
                let lead = f64::from(best.value.unwrap_or(0)) / f64::from(DISC);
                let is_mistake = rng.f64() < mistake_chance(lead);
                turn = if is_mistake { Turn { value: best.value, ..turn } } else { best };
            }
        }
        board = board.play(Portable, turn.square);
        turns.push(turn);
    }
}
