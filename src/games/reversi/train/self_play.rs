//! One game of self-play.

use super::game::Turn;
use crate::games::reversi::board::{Bits, Board, Square};
use crate::games::reversi::eval::{DISC, Evaluated, Model, Value, Weights};
use crate::games::reversi::search;
use crate::search::{Control, Limits, Purpose, Table, Task};
use crate::simd::Portable;

/// The game is solved exactly from this many plies beyond the search's depth.
const SOLVE_EXTRA_PLIES: u32 = 8;
/// In half the games one move in this many is a weak player's, since a search meets mostly
/// positions that follow a mistake.
const MOVES_PER_MISTAKE: u32 = 16;
/// One of a weak player's moves in this many is quite random.
const MOVES_PER_BLUNDER: u32 = 16;
const RANDOM: Value = 1000 * DISC;

/// It plays the opening and the mistakes, by static values with noise, much as people err.
struct WeakPlayer {
    noise: Value,
    /// The side that leads errs more, which keeps a game close. Without that, many are one-sided.
    keeps_close: bool,
}

impl WeakPlayer {
    fn choose<G: Evaluated>(
        &self,
        model: &Model,
        board: Board<G>,
        is_random: bool,
        rng: &mut fastrand::Rng,
    ) -> Option<Square> {
        let value = |square| (-model.evaluate(Portable, board.play(Portable, square)), square);
        let moves = Vec::from_iter(board.moves(Portable).squares().map(value));
        let lead = moves.iter().map(|&(value, _)| value).max()?;
        let spread = match self.keeps_close {
            _ if is_random => RANDOM,
            true if lead <= 0 => self.noise / 2,
            _ if rng.u32(..MOVES_PER_BLUNDER) == 0 => RANDOM,
            true => self.noise + lead,
            false => self.noise,
        };
        let noisy = |&(value, _): &(Value, Square)| value + rng.i32(0..spread) + rng.i32(0..spread);
        moves.into_iter().max_by_key(noisy).map(|(_, square)| square)
    }
}

pub fn play<G: Evaluated>(weights: &Weights<G>, depth: u32, seed: u64, table: &Table) -> Vec<Turn> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let scaled = |moves: i32| (moves * G::SQUARES / 64).max(2) as u32;
    let most_random = scaled(if rng.u8(..4) == 0 { 24 } else { 10 });
    let random_moves = rng.u32(1..=most_random) as usize;
    let opening = random_moves + if rng.u8(..3) == 0 { 0 } else { rng.u32(..scaled(30)) as usize };
    let weak = WeakPlayer { noise: rng.i32(2..10) * DISC, keeps_close: rng.bool() };
    let has_mistakes = rng.bool();
    let mut board = Board::<G>::start();
    let mut turns = Vec::new();
    loop {
        if board.moves(Portable).is_empty() {
            board = board.passed();
        }
        let is_searched = turns.len() >= opening && !board.moves(Portable).is_empty();
        let best = is_searched.then(|| best_move(board, weights, depth, table)).flatten();
        let is_weak = best.is_none() || has_mistakes && rng.u32(..MOVES_PER_MISTAKE) == 0;
        let is_random = turns.len() < random_moves;
        let square = is_weak.then(|| weak.choose(weights.model(), board, is_random, &mut rng));
        let turn = match (best, square.flatten()) {
            (None, None) => return turns,
            (None, Some(square)) => Turn::unsearched(square),
            (Some(best), Some(square)) => Turn { square, is_random: square != best.square, ..best },
            (Some(best), None) => best,
        };
        board = board.play(Portable, turn.square);
        turns.push(turn);
    }
}

fn best_move<G: Evaluated>(
    board: Board<G>,
    weights: &Weights<G>,
    depth: u32,
    table: &Table,
) -> Option<Turn> {
    let depth = (board.empties() as u32 > depth + SOLVE_EXTRA_PLIES).then_some(depth);
    let control = Control::within(Limits { depth, ..Limits::default() });
    let task = Task { purpose: Purpose::Analyse { lines: 1 }, ..Task::alone(&control, table) };
    let report = search::search(board, weights, &search::Parameters::DEFAULT, &task);
    report.lines.first().and_then(Turn::searched::<G>)
}
