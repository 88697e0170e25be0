//! The last four empty squares, where most nodes are: no move generation, lists or tables.

use super::Solver;
use crate::games::reversi::board::{Bitboard, Bits, Board, Discs, Geometry, Kernel, Square};

/// Below every score.
const NO_MOVE: Discs = -1000;

/// Tries each square in turn for the side to move, and failing that for the opponent.
///
/// It is a macro so that each try is unrolled, with a branch of its own for the CPU to predict.
macro_rules! try_squares {
    ($solver:ident, $board:ident, $bound:ident, $($square:ident => $next:ident($($rest:expr),*)),*) => {{
        $solver.nodes += 1;
        let mut best = NO_MOVE;
        $(if let Some(child) = $solver.child($board, $square) {
            best = best.max(-$solver.$next(child, -$bound, $($rest),*));
            if best > $bound {
                return best;
            }
        })*
        if best != NO_MOVE {
            return best;
        }
        std::hint::cold_path();
        $(if let Some(child) = $solver.child($board.passed(), $square) {
            best = best.max(-$solver.$next(child, $bound, $($rest),*));
            if best > -$bound {
                return -best;
            }
        })*
        if best == NO_MOVE { $board.final_score() } else { -best }
    }};
}

impl<G: Geometry, K: Kernel> Solver<'_, G, K> {
    #[inline(always)]
    fn child(&self, board: Board<G>, square: Square) -> Option<Board<G>> {
        if (G::Bits::masks(square).neighbours & board.opponent).is_empty() {
            return None;
        }
        let flips = board.flips(self.kernel, square);
        if flips.is_empty() { None } else { Some(board.after(square, flips)) }
    }

    /// The last move is counted, not played.
    #[inline(always)]
    fn last_one(&mut self, board: Board<G>, bound: Discs, square: Square) -> Discs {
        self.nodes += 1;
        let lead = 2 * board.player.count() - (G::SQUARES - 1);
        let flips = G::Bits::last_flips(board.player, square);
        if flips > 0 {
            return lead + 1 + 2 * flips;
        }
        let unplayed = lead + lead.signum();
        if unplayed < bound {
            return unplayed;
        }
        let flips = G::Bits::last_flips(board.opponent, square);
        std::hint::select_unpredictable(flips > 0, lead - 1 - 2 * flips, unplayed)
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board<G>, bound: Discs, a: Square, b: Square) -> Discs {
        try_squares!(self, board, bound, a => last_one(b), b => last_one(a))
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board<G>, bound: Discs, empty: G::Bits, odd: G::Bits) -> Discs {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let a = (empty & odd).first();
                let rest = empty ^ G::Bits::of(a);
                let (b, c) = (rest.first(), rest.last());
                try_squares!(self, board, bound, a => last_two(b, c), b => last_two(a, c), c => last_two(a, b))
            },
        )
    }

    #[inline(always)]
    pub(super) fn last_four(&mut self, board: Board<G>, bound: Discs, odd: G::Bits) -> Discs {
        let empty = board.empty();
        let first = (empty & odd).or_else(empty);
        let (a, b) = (first.first(), first.last());
        let rest = empty ^ G::Bits::of(a) ^ G::Bits::of(b);
        let (c, d) = (rest.first(), rest.last());
        let without = |square| empty ^ G::Bits::of(square);
        let flipped = |square| odd ^ G::Bits::masks(square).quadrant;
        try_squares!(self, board, bound,
            a => last_three(without(a), flipped(a)),
            b => last_three(without(b), flipped(b)),
            c => last_three(without(c), flipped(c)),
            d => last_three(without(d), flipped(d)))
    }
}
