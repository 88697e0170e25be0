//! A search for a forced wipe-out, the win of every square.
//!
//! The evaluation cannot tell a short wipe-out from a long win by as much, and a solve that starts
//! with the long one has thousands of times more to prove. This looks only for lines that leave the
//! loser almost no choice.

use arrayvec::ArrayVec;

use super::depth::{SearchDepth, Selectivity};
use super::entry::{Entry, key_of};
use super::searcher::{Halted, Searcher};
use crate::games::reversi::board::{Bits, Board, Kernel, Square};
use crate::games::reversi::eval::{DISC, Evaluated, Value};
use crate::simd::Portable;

/// The most replies, beyond one a turn, that any line is allowed to leave.
const MOST_CHOICES: i32 = 40;

/// Puts what it proves in the table, from which the line is read.
pub struct WipeOut<'s, 'a, G: Evaluated, K> {
    pub searcher: &'s mut Searcher<'a, G, K>,
    pub nodes_left: u64,
}

impl<G: Evaluated, K: Kernel> WipeOut<'_, '_, G, K> {
    /// The first of `moves` that is found to force a wipe-out.
    pub fn first_move(&mut self, board: Board<G>, moves: G::Bits) -> Option<Square> {
        let mut attempts =
            (0..=MOST_CHOICES).map_while(|choices| self.attack(board, moves, choices).ok());
        attempts.find_map(|found| found)
    }

    /// Tries the moves that leave the fewest replies first. Each reply but one spends a choice.
    fn attack(
        &mut self,
        board: Board<G>,
        moves: G::Bits,
        choices: i32,
    ) -> Result<Option<Square>, Halted> {
        let mut children = ArrayVec::<_, 96>::new();
        for square in moves.squares() {
            self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Halted)?;
            self.searcher.nodes += 1;
            let next = board.play(Portable, square);
            let replies = next.moves(Portable);
            // A corner is never turned.
            if ((next.player | replies) & G::corners()).is_empty() && replies.count() <= choices + 1
            {
                children.push((square, next, replies));
            }
        }
        self.searcher.check()?;
        children.sort_by_key(|&(_, next, replies)| (replies.count(), next.player.count()));
        for (square, next, replies) in children {
            if self.defences_fail(next, replies, choices - (replies.count() - 1).max(0))? {
                self.store(board, G::SQUARES * DISC, square);
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    fn defences_fail(
        &mut self,
        board: Board<G>,
        replies: G::Bits,
        choices: i32,
    ) -> Result<bool, Halted> {
        if replies.is_empty() {
            let moves = board.passed().moves(Portable);
            return Ok(
                board.player.is_empty() || self.attack(board.passed(), moves, choices)?.is_some()
            );
        }
        for square in replies.squares() {
            let next = board.play(Portable, square);
            if self.attack(next, next.moves(Portable), choices)?.is_none() {
                return Ok(false);
            }
        }
        self.store(board, -G::SQUARES * DISC, replies.first());
        Ok(true)
    }

    fn store(&self, board: Board<G>, value: Value, best: Square) {
        let depth = SearchDepth { plies: board.empties(), selectivity: Selectivity::Exact };
        let entry = Entry { lower: value, upper: value, depth, best: Some(best) };
        self.searcher.shared.table.put(key_of(board), entry);
    }
}
