//! The exact solver for the last few empty squares, with a routine for each band of them.
//!
//! Every routine answers one question: is the score above `bound`? Scores are even and bounds odd,
//! so the child's bound is simply the negative. The answer is a score on the same side of the
//! bound as the true one, and no further from the bound.
//!
//! `odd` is the union of the quadrants that have an odd number of empty squares. Moving there
//! first tends to win the last move in each region.

mod cache;
mod last_four;

use arrayvec::ArrayVec;

pub use cache::Cache;
use cache::Slot;

use crate::games::reversi::board::{Bits, Board, Discs, Geometry, Kernel, Square};

/// Up to here, sorting moves costs more than it saves.
const UNSORTED_EMPTIES: i32 = 5;
/// The most empty squares that [`Solver::solve`] takes.
pub const MOST_EMPTIES: i32 = 11;

// What a move costs in the fastest-first order.
const REPLY_COST: i32 = 16;
const CORNER_REPLY_COST: i32 = 12;
const X_SQUARE_COST: i32 = 4;
const ODD_QUADRANT_GAIN: i32 = 5;
const CORNER_GAIN: i32 = 6;

pub struct Solver<'a, G: Geometry, K> {
    pub kernel: K,
    pub cache: &'a mut Cache<G>,
    pub nodes: u64,
}

/// A score below `bound`, if the opponent's stable discs alone prove one.
#[inline(always)]
pub fn stability_cut<G: Geometry>(board: Board<G>, bound: Discs, empties: i32) -> Option<Discs> {
    let ceiling = |discs: G::Bits| G::SQUARES - 2 * discs.count();
    // Some of the opponent's discs will not be stable: the more empty squares, the more of them.
    if bound < 2 * empties - 2 || ceiling(board.opponent) + 2 * empties > bound {
        return None;
    }
    let score = ceiling(board.stable_opponent_discs());
    (score < bound).then_some(score)
}

impl<G: Geometry, K: Kernel> Solver<'_, G, K> {
    /// Searches a position with at most [`MOST_EMPTIES`] empty squares, whose `moves` are known.
    #[inline(always)]
    pub fn solve(&mut self, board: Board<G>, moves: G::Bits, bound: Discs) -> Discs {
        let mut odd = G::Bits::NONE;
        for square in board.empty().squares() {
            odd ^= G::Bits::masks(square).quadrant;
        }
        self.by_band(board, moves, bound, odd)
    }

    #[inline(always)]
    fn by_band(&mut self, board: Board<G>, moves: G::Bits, bound: Discs, odd: G::Bits) -> Discs {
        if board.empties() <= UNSORTED_EMPTIES {
            self.by_parity(board, moves, bound, odd)
        } else {
            self.by_mobility(board, moves, bound, odd)
        }
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<G>, bound: Discs, odd: G::Bits) -> Discs {
        let replies = board.passed().moves(self.kernel);
        if replies.is_empty() {
            return board.final_score();
        }
        -self.by_band(board.passed(), replies, -bound, odd)
    }

    /// Odd quadrants first, and within them corners first.
    #[inline(always)]
    fn by_parity(
        &mut self,
        board: Board<G>,
        mut moves: G::Bits,
        bound: Discs,
        odd: G::Bits,
    ) -> Discs {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves.is_empty() {
                    return self.pass(board, bound, odd);
                }
                let empties = board.empties();
                if let Some(score) = stability_cut(board, bound, empties) {
                    return score;
                }
                let mut best = -G::SQUARES;
                loop {
                    let first = (moves & odd).or_else(moves);
                    let square = (first & G::corners()).or_else(first).first();
                    let child = board.play(self.kernel, square);
                    let odd = odd ^ G::Bits::masks(square).quadrant;
                    best = best.max(-if empties == 5 {
                        self.last_four(child, -bound, odd)
                    } else {
                        self.by_parity(child, child.moves(self.kernel), -bound, odd)
                    });
                    moves ^= G::Bits::of(square);
                    if best > bound || moves.is_empty() {
                        return best;
                    }
                }
            },
        )
    }

    /// Fastest first: the move that leaves the fewest replies, since its proof is the smallest.
    #[inline(always)]
    fn by_mobility(
        &mut self,
        board: Board<G>,
        moves: G::Bits,
        bound: Discs,
        odd: G::Bits,
    ) -> Discs {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves.is_empty() {
                    return self.pass(board, bound, odd);
                }
                let mut hint = G::Bits::NONE;
                let slot = self.cache.slot(board);
                if slot.board == board {
                    if Discs::from(slot.lower) > bound {
                        return slot.lower.into();
                    } else if Discs::from(slot.upper) < bound {
                        return slot.upper.into();
                    }
                    hint = G::Bits::of(slot.best);
                }
                if let Some(score) = stability_cut(board, bound, board.empties()) {
                    return score;
                }

                let mut children = ArrayVec::<(Board<G>, G::Bits, Square), 16>::new();
                // A cost with the child's number in its low bits, so that a plain minimum finds both.
                let (mut costs, mut least) = ([u16::MAX; 16], u16::MAX);
                for square in moves.squares() {
                    let child = board.play(self.kernel, square);
                    let replies = child.moves(self.kernel);
                    let on = |set: G::Bits| i32::from(set.has(square));
                    let cost = 1024
                        + REPLY_COST * replies.count()
                        + CORNER_REPLY_COST * (replies & G::corners()).count()
                        + X_SQUARE_COST * on(G::x_squares())
                        - ODD_QUADRANT_GAIN * on(odd)
                        - CORNER_GAIN * on(G::corners())
                        - 512 * on(hint);
                    let cost = (cost << 4) as u16 | children.len() as u16;
                    costs[children.len() % 16] = cost;
                    least = least.min(cost);
                    children.push((child, replies, square));
                }

                let (mut best, mut best_square) = (-G::SQUARES, moves.first());
                for _ in 0..children.len() {
                    let next = usize::from(least % 16);
                    costs[next] = u16::MAX;
                    let (child, replies, square) = children[next];
                    let odd = odd ^ G::Bits::masks(square).quadrant;
                    let score = -self.by_band(child, replies, -bound, odd);
                    if score > best {
                        (best, best_square) = (score, square);
                    }
                    if score > bound {
                        break;
                    }
                    least = costs.into_iter().fold(u16::MAX, u16::min);
                }
                *self.cache.slot(board) = Slot::new(board, bound, best, best_square);
                best
            },
        )
    }
}
