//! A self-play game as it is stored, and the positions and labels that it gives.
//!
//! A version byte, then three bytes a move: the square, with bit 7 set if the move was random,
//! and the search's value before it in 1/128 disc, little-endian. Passes are left out.

use crate::games::TrainingError;
use crate::games::reversi::board::{Bits, Board, Geometry, Square};
use crate::games::reversi::eval::{DISC, Value};
use crate::simd::Portable;
use crate::types::Line;

const VERSION: u8 = 1;
const RANDOM: u8 = 0x80;
/// In place of a value, for an opening move that had no search.
const UNSEARCHED: i16 = i16::MIN;
/// How much of a label comes from the next one.
const TD_LAMBDA: f32 = 0.7;
/// What a search's value is multiplied by, late and early. The side that leads has more moves to
/// choose from, and so loses more to a short search's errors. The late one makes labels as large as
/// exact scores at 20 empty squares; early in a game a search errs half as much.
const LEAD_SCALES: [f32; 2] = [1.045, 1.025];
/// The shares of the board that are empty where the late game ends, and where the early one begins.
const STAGES: [f32; 2] = [20.0 / 64.0, 32.0 / 64.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub square: Square,
    pub is_random: bool,
    pub value: Option<Value>,
}

impl Turn {
    pub const fn unsearched(square: Square) -> Self {
        Self { square, is_random: true, value: None }
    }

    /// The first move of a search's line, unless it is a pass.
    pub fn searched<G: Geometry>(line: &Line) -> Option<Self> {
        let value = line.score.discs().map(|discs| (discs * f64::from(DISC)).round() as Value);
        Some(Self { square: G::square(line.first().point()?), is_random: false, value })
    }
}

/// A position whose side to move can move, and its expected final lead in discs.
#[derive(Clone, Copy)]
pub struct Sample<G: Geometry> {
    pub board: Board<G>,
    pub label: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// The game's result, for a start from nothing.
    Results,
    /// A position's search value blended with the labels after it, as in TD(λ). That is far less
    /// noisy than the result, and sees further than the search. A random move breaks the chain,
    /// since what follows it says nothing of the position before.
    Blended,
}

pub fn encode(turns: &[Turn]) -> Vec<u8> {
    let bytes = turns.iter().flat_map(|turn| {
        let [low, high] = turn.value.map_or(UNSEARCHED, |value| value as i16).to_le_bytes();
        [turn.square.index() as u8 | if turn.is_random { RANDOM } else { 0 }, low, high]
    });
    [VERSION].into_iter().chain(bytes).collect()
}

fn lead_scale<G: Geometry>(board: Board<G>) -> f32 {
    let ([late, early], [first, last]) = (LEAD_SCALES, STAGES);
    let empty = board.empties() as f32 / G::SQUARES as f32;
    late + (early - late) * ((empty - first) / (last - first)).clamp(0.0, 1.0)
}

/// Adds the game's positions to `samples`.
pub fn add_samples<G: Geometry>(
    game: &[u8],
    labels: Labels,
    samples: &mut Vec<Sample<G>>,
) -> Result<(), TrainingError> {
    let turns = match game.split_first() {
        Some((&VERSION, turns)) if turns.len() % 3 == 0 => turns.as_chunks::<3>().0,
        Some((&VERSION, _)) | None => return Err(TrainingError::Damaged("it is cut short")),
        Some((&version, _)) => return Err(TrainingError::Version(version)),
    };
    let mut board = Board::<G>::start();
    let mut replayed = Vec::with_capacity(turns.len());
    for &[byte, low, high] in turns {
        let square = Square::new(byte & !RANDOM);
        let follows_pass =
            board.flips(Portable, square).is_empty() && board.moves(Portable).is_empty();
        if follows_pass {
            board = board.passed();
        }
        let flips = board.flips(Portable, square);
        if square.index() >= G::Bits::STRIDE.pow(2)
            || !board.empty().has(square)
            || flips.is_empty()
        {
            return Err(TrainingError::Damaged("it has an illegal move"));
        }
        replayed.push((board, follows_pass, byte & RANDOM != 0, i16::from_le_bytes([low, high])));
        board = board.after(square, flips);
    }

    // For the side that moved into the next position.
    let mut next = -board.final_score() as f32;
    for (board, follows_pass, is_random, value) in replayed.into_iter().rev() {
        if value == UNSEARCHED {
            break;
        }
        // Few estimates are a whole, even number of discs.
        let is_solved = Value::from(value) % (2 * DISC) == 0;
        let scale = if is_solved { 1.0 } else { lead_scale(board) };
        let limit = G::SQUARES as f32;
        let value = (f32::from(value) / DISC as f32 * scale).clamp(-limit, limit);
        let label = match labels {
            Labels::Results => next,
            Labels::Blended if is_random => value,
            Labels::Blended => value + TD_LAMBDA * (next - value),
        };
        samples.push(Sample { board, label });
        next = if follows_pass { label } else { -label };
    }
    Ok(())
}
