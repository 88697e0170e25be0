//! One game of self-play.

use super::game::Turn;
use crate::games::reversi::board::{Bits, Board, Square};
use crate::games::reversi::eval::{DISC, Evaluated, Value};
use crate::games::reversi::search::Ranker;
use crate::simd::Portable;
use crate::types::Colour;

/// The game is solved exactly from this many plies beyond the search's depth.
const SOLVE_EXTRA_PLIES: u32 = 8;
/// Late in a game a search errs more and costs less, so from this many empty squares in 64 it
/// goes two plies deeper.
const LATE_EMPTIES: u32 = 26;
/// The share of moves that are a weak player's in an even game, since a search meets mostly
/// positions that follow a mistake. Weights that have seen few of those take a bad move for a good one.
const MISTAKE_RATE: f32 = 0.25;
/// Its noise is then this many times what it is in the opening.
const MISTAKE_NOISE: Value = 3;
/// A player who blunders makes one move in this many at random.
const MOVES_PER_BLUNDER: u32 = 16;
const RANDOM: Value = 1000 * DISC;

#[derive(Clone, Copy)]
enum Errors {
    /// By its noise alone.
    Steady,
    Blunders,
    /// It errs more when it leads, which keeps a game close.
    WhenLeading,
}

/// It plays the opening and the mistakes, by rough values with noise, much as people err.
#[derive(Clone, Copy)]
struct WeakPlayer {
    noise: Value,
    errors: Errors,
}

impl WeakPlayer {
    const RANDOM: Self = Self { noise: RANDOM, errors: Errors::Steady };

    /// `moves` has the best first.
    fn choose(self, moves: &[(Square, Value)], rng: &mut fastrand::Rng) -> Option<Square> {
        let &(_, lead) = moves.first()?;
        let spread = match self.errors {
            Errors::Steady => self.noise,
            Errors::WhenLeading if lead <= 0 => self.noise / 2,
            _ if rng.u32(..MOVES_PER_BLUNDER) == 0 => RANDOM,
            Errors::WhenLeading => self.noise + lead,
            Errors::Blunders => self.noise,
        };
        let noisy = |(_, value): &&(Square, Value)| value + rng.i32(0..spread) + rng.i32(0..spread);
        moves.iter().max_by_key(noisy).map(|&(square, _)| square)
    }
}

/// Who plays which moves of a game.
struct Players {
    random_moves: usize,
    /// The moves that have no search, with the random ones.
    opening: usize,
    opener: WeakPlayer,
    /// For each colour, the share of its later moves that a weak player makes, and that player.
    mistakes: [(f32, WeakPlayer); 2],
}

impl Players {
    /// Both sides err alike, after an opening that may lead anywhere.
    fn even<G: Evaluated>(rng: &mut fastrand::Rng) -> Self {
        let most_random = scaled::<G>(if rng.u8(..4) == 0 { 24 } else { 10 });
        let random_moves = rng.usize(1..=most_random);
        let noisy_moves = if rng.u8(..3) == 0 { 0 } else { rng.usize(..scaled::<G>(30)) };
        let errors = if rng.u8(..4) == 0 { Errors::Blunders } else { Errors::WhenLeading };
        let opener = WeakPlayer { noise: rng.i32(2..10) * DISC, errors };
        let mistaken = WeakPlayer { noise: MISTAKE_NOISE * opener.noise, errors };
        let mistakes = [(MISTAKE_RATE, mistaken); 2];
        Self { random_moves, opening: random_moves + noisy_moves, opener, mistakes }
    }

    /// Each side has its own skill, so a lead grows move by move, as it does between people.
    fn uneven<G: Evaluated>(rng: &mut fastrand::Rng) -> Self {
        let random_moves = rng.usize(1..=scaled::<G>(6));
        let opening = random_moves + rng.usize(..scaled::<G>(12));
        let opener = WeakPlayer { noise: rng.i32(2..5) * DISC, errors: Errors::Steady };
        let mistakes = [rng.f32(), rng.f32()].map(|rate| {
            let noise = 2 * DISC + (rate * (12 * DISC) as f32) as Value;
            (rate, WeakPlayer { noise, errors: Errors::Steady })
        });
        Self { random_moves, opening, opener, mistakes }
    }

    /// Who makes the move after so many are `played`, unless it is the search.
    fn weak_player(
        &self,
        played: usize,
        colour: Colour,
        rng: &mut fastrand::Rng,
    ) -> Option<WeakPlayer> {
        if played < self.random_moves {
            Some(WeakPlayer::RANDOM)
        } else if played < self.opening {
            Some(self.opener)
        } else {
            let (rate, player) = self.mistakes[colour.index()];
            (rng.f32() < rate).then_some(player)
        }
    }
}

/// What so many `moves` of 8x8 come to on this board.
fn scaled<G: Evaluated>(moves: i32) -> usize {
    (moves * G::SQUARES / 64).max(2) as usize
}

fn plies<G: Evaluated>(board: Board<G>, depth: u32) -> u32 {
    match board.empties() as u32 {
        empties if empties <= depth.saturating_add(SOLVE_EXTRA_PLIES) => empties,
        empties if empties * 64 <= LATE_EMPTIES * G::SQUARES as u32 => depth + 2,
        _ => depth,
    }
}

pub fn play<G: Evaluated>(rank: &mut Ranker<G>, depth: u32, seed: u64) -> Vec<Turn> {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let players = if rng.bool() { Players::even::<G>(rng) } else { Players::uneven::<G>(rng) };
    let (mut board, mut colour) = (Board::<G>::start(), Colour::Black);
    let mut turns = Vec::new();
    loop {
        if board.moves(Portable).is_empty() {
            (board, colour) = (board.passed(), !colour);
        }
        if board.moves(Portable).is_empty() {
            return turns;
        }
        let is_searched = turns.len() >= players.opening;
        let moves = rank(board, if is_searched { plies(board, depth) } else { 1 });
        let (best, value) = moves[0];
        let weak = players.weak_player(turns.len(), colour, rng);
        let square = weak.and_then(|weak| weak.choose(&moves, rng)).unwrap_or(best);
        let searched = Turn { square, is_random: square != best, value: Some(value) };
        turns.push(if is_searched { searched } else { Turn::unsearched(square) });
        (board, colour) = (board.play(Portable, square), !colour);
    }
}
