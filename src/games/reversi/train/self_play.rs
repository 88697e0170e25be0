//! One game of self-play.

use super::game::Turn;
use crate::games::reversi::board::{Bits, Board, Square};
use crate::games::reversi::eval::{DISC, Evaluated, Value};
use crate::games::reversi::search::Ranker;
use crate::simd::Portable;

/// The game is solved exactly from this many plies beyond the search's depth.
const SOLVE_EXTRA_PLIES: u32 = 8;
/// Late in a game a search errs more and costs less, so from this many empty squares in 64 it
/// goes two plies deeper.
const LATE_EMPTIES: u32 = 26;
/// One move in this many is a weak player's, since a search meets mostly positions that follow a
/// mistake. Weights that have seen few of those take a bad move for a good one.
const MOVES_PER_MISTAKE: u32 = 4;
/// Its noise is then this many times what it is in the opening.
const MISTAKE_NOISE: Value = 3;
/// One of a weak player's moves in this many is quite random.
const MOVES_PER_BLUNDER: u32 = 16;
const RANDOM: Value = 1000 * DISC;

/// It plays the opening and the mistakes, by rough values with noise, much as people err.
#[derive(Clone, Copy)]
struct WeakPlayer {
    noise: Value,
    /// The side that leads errs more, which keeps a game close. Without that, many are one-sided.
    keeps_close: bool,
}

impl WeakPlayer {
    const RANDOM: Self = Self { noise: RANDOM, keeps_close: false };

    /// `moves` has the best first.
    fn choose(self, moves: &[(Square, Value)], rng: &mut fastrand::Rng) -> Option<Square> {
        let &(_, lead) = moves.first()?;
        let spread = match self.keeps_close {
            true if lead <= 0 => self.noise / 2,
            _ if rng.u32(..MOVES_PER_BLUNDER) == 0 => RANDOM,
            true => self.noise + lead,
            false => self.noise,
        };
        let noisy = |(_, value): &&(Square, Value)| value + rng.i32(0..spread) + rng.i32(0..spread);
        moves.iter().max_by_key(noisy).map(|&(square, _)| square)
    }
}

fn plies<G: Evaluated>(board: Board<G>, depth: u32) -> u32 {
    match board.empties() as u32 {
        empties if empties <= depth.saturating_add(SOLVE_EXTRA_PLIES) => empties,
        empties if empties * 64 <= LATE_EMPTIES * G::SQUARES as u32 => depth + 2,
        _ => depth,
    }
}

pub fn play<G: Evaluated>(rank: &mut Ranker<G>, depth: u32, seed: u64) -> Vec<Turn> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let scaled = |moves: i32| (moves * G::SQUARES / 64).max(2) as u32;
    let most_random = scaled(if rng.u8(..4) == 0 { 24 } else { 10 });
    let random_moves = rng.u32(1..=most_random) as usize;
    let opening = random_moves + if rng.u8(..3) == 0 { 0 } else { rng.u32(..scaled(30)) as usize };
    let opener = WeakPlayer { noise: rng.i32(2..10) * DISC, keeps_close: rng.u8(..4) > 0 };
    let mistaken = WeakPlayer { noise: MISTAKE_NOISE * opener.noise, ..opener };
    let mut board = Board::<G>::start();
    let mut turns = Vec::new();
    loop {
        if board.moves(Portable).is_empty() {
            board = board.passed();
        }
        if board.moves(Portable).is_empty() {
            return turns;
        }
        let is_searched = turns.len() >= opening;
        let moves = rank(board, if is_searched { plies(board, depth) } else { 1 });
        let weak = match turns.len() {
            played if played < random_moves => Some(WeakPlayer::RANDOM),
            _ if !is_searched => Some(opener),
            _ => (rng.u32(..MOVES_PER_MISTAKE) == 0).then_some(mistaken),
        };
        let (best, value) = moves[0];
        let square = weak.and_then(|weak| weak.choose(&moves, &mut rng)).unwrap_or(best);
        let searched = Turn { square, is_random: square != best, value: Some(value) };
        turns.push(if is_searched { searched } else { Turn::unsearched(square) });
        board = board.play(Portable, square);
    }
}
