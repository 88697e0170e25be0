//! Checking a whole game on bitboards, for collections that are too large for the plain rules.

use std::cmp::Ordering;

use super::board::{Bits, Board, Geometry};
use crate::games::Replay;
use crate::simd::Portable;
use crate::types::{Colour, Move, Outcome, Point};

/// Plays `points` from the start, with any forced pass between them. `None` if one is illegal.
pub fn replay<G: Geometry>(points: &[Point]) -> Option<Replay> {
    let mut board = start::<G>()?;
    let mut side = Colour::Black;
    let mut moves = Vec::with_capacity(points.len());
    for &point in points {
        if usize::from(point.column().max(point.row())) >= G::SIZE {
            return None;
        }
        let square = G::square(point);
        if (board.empty() & G::Bits::of(square)).is_empty() {
            return None;
        }
        let mut flips = board.flips(Portable, square);
        if flips.is_empty() && board.moves(Portable).is_empty() {
            board = board.passed();
            side = !side;
            flips = board.flips(Portable, square);
        }
        if flips.is_empty() {
            return None;
        }
        moves.push((side, Move::Place(point)));
        board = board.after(square, flips);
        side = !side;
    }
    let is_over = board.moves(Portable).is_empty() && board.passed().moves(Portable).is_empty();
    let lead = board.final_score();
    let margin = Some(lead.unsigned_abs() as u8);
    let outcome = is_over.then_some(match lead.cmp(&0) {
        Ordering::Greater => Outcome::Win { winner: side, margin },
        Ordering::Less => Outcome::Win { winner: !side, margin },
        Ordering::Equal => Outcome::Draw,
    });
    Some(Replay { moves, outcome })
}

/// [`Board::start`] goes through a grid, which takes as long as a whole game here.
fn start<G: Geometry>() -> Option<Board<G>> {
    let high = G::SIZE as u8 / 2;
    let low = high - 1;
    let disc = |column, row| Point::new(column, row).map(|point| G::Bits::of(G::square(point)));
    Some(Board {
        player: disc(low, high)? | disc(high, low)?,
        opponent: disc(low, low)? | disc(high, high)?,
    })
}
