//! The exact solver for the last few empty squares, with a routine for each range of them
//! (Edax, `endgame.c`).
//!
//! Every routine answers one question: is the score above `bound`? Scores are even and bounds odd,
//! so the child's bound is simply the negative. The answer is a score on the same side of the
//! bound as the true one, and no further from the bound.
//!
//! `odd` is the union of the quadrants that have an odd number of empty squares. Moving there
//! first tends to win the last move in each region.

mod cache;
mod last_four;

pub use cache::Cache;
use cache::Slot;

use super::parameters::{
    CORNER_GAIN, CORNER_REPLY_COST, FLIP_COST, ODD_QUADRANT_GAIN, REPLY_COST, STABLE_GAIN,
    UNSORTED_EMPTIES, X_SQUARE_COST, may_be_stable, needs_few_discs,
};
use crate::games::reversi::board::{
    Bitboard, Bits, Board, Costs, Discs, Geometry, Kernel, StableGain,
};

pub struct Solver<'a, G: Geometry, K> {
    pub kernel: K,
    pub cache: &'a mut Cache<G>,
    pub nodes: u64,
}

/// Stability cut-off (Edax, `search.c`): a score below `bound`, if the opponent's stable discs
/// alone prove one.
#[inline(always)]
pub fn stability_cut<G: Geometry>(board: Board<G>, bound: Discs, empties: i32) -> Option<Discs> {
    if !may_be_stable(bound, board.opponent.count(), discs_needed::<G>(-bound), empties) {
        return None;
    }
    let score = G::SQUARES - 2 * board.stable_opponent_discs().count();
    (score < bound).then_some(score)
}

/// The discs that are sure to give a score above `bound`.
#[inline(always)]
pub fn discs_needed<G: Geometry>(bound: Discs) -> i32 {
    ((G::SQUARES + bound) / 2 + 1).max(1)
}

#[inline(always)]
fn stable_gain<G: Geometry>(bound: Discs) -> StableGain<G::Bits> {
    let needed = discs_needed::<G>(bound);
    let per_disc = 16 * STABLE_GAIN / needed;
    StableGain { interiors: G::interiors(), per_disc, needed, per_flip: FLIP_COST }
}

impl<G: Geometry, K: Kernel> Solver<'_, G, K> {
    /// Searches a position with at most 16 empty squares, whose `moves` are known.
    #[inline(always)]
    pub fn solve(&mut self, board: Board<G>, moves: G::Bits, bound: Discs) -> Discs {
        let mut odd = G::Bits::NONE;
        for square in board.empty().squares() {
            odd ^= G::Bits::masks(square).quadrant;
        }
        self.by_empties(board, moves, bound, odd)
    }

    #[inline(always)]
    fn by_empties(&mut self, board: Board<G>, moves: G::Bits, bound: Discs, odd: G::Bits) -> Discs {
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
        -self.by_empties(board.passed(), replies, -bound, odd)
    }

    /// Parity ordering: odd quadrants first, and within them corners first.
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
                    if needs_few_discs(bound, empties)
                        && let Some(score) = stability_cut(child, -bound, empties - 1)
                    {
                        return -score;
                    }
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

    /// Fastest-first ordering: the move that leaves the fewest replies has the smallest proof.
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
                let slot = self.cache.slot(board);
                if slot.board == board {
                    if Discs::from(slot.lower) > bound {
                        return slot.lower.into();
                    } else if Discs::from(slot.upper) < bound {
                        return slot.upper.into();
                    }
                }
                let empties = board.empties();
                if let Some(score) = stability_cut(board, bound, empties) {
                    return score;
                }

                let costs = Costs {
                    base: 1024,
                    by_reply: [(G::all(), REPLY_COST), (G::corners(), CORNER_REPLY_COST)],
                    by_square: [
                        (G::x_squares(), X_SQUARE_COST),
                        (G::corners(), -CORNER_GAIN),
                        (odd, -ODD_QUADRANT_GAIN),
                    ],
                    by_stability: needs_few_discs(bound, empties).then(|| stable_gain::<G>(bound)),
                };
                let ranking = self.cache.ranking(empties);
                let sets = [board.player, board.opponent, board.empty()];
                G::Bits::rank(self.kernel, sets, moves, &costs, ranking);
                if costs.by_stability.is_some_and(|gain| ranking.most_stable >= gain.needed) {
                    return 2 * ranking.most_stable - G::SQUARES;
                }

                let mut best = -G::SQUARES;
                for _ in 0..moves.count() {
                    let next = self.cache.ranking(empties).take();
                    let child = board.after(next.square, next.flips);
                    let odd = odd ^ G::Bits::masks(next.square).quadrant;
                    best = best.max(-self.by_empties(child, next.replies, -bound, odd));
                    if best > bound {
                        break;
                    }
                    self.cache.ranking(empties).advance();
                }
                *self.cache.slot(board) = Slot::new(board, bound, best);
                best
            },
        )
    }
}
