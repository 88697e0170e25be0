//! Which moves to try first.

use arrayvec::ArrayVec;

use super::draft::Draft;
use super::entries::Key;
use super::worker::{Halted, Worker};
use super::{INFINITE, endgame};
use crate::games::reversi::board::{Bits, Kernel, Square};
use crate::games::reversi::eval::{DISC, Evaluated, Node, Value};

/// The legal moves of a position and its static value. The parent works them out to sort by.
#[derive(Clone, Copy)]
pub struct Glance<G: Evaluated> {
    pub moves: G::Bits,
    pub value: Value,
}

#[derive(Clone, Copy)]
pub struct Child<G: Evaluated> {
    pub square: Square,
    pub flips: G::Bits,
    pub glance: Glance<G>,
    /// Higher goes first.
    promise: i32,
}

/// Room for every empty square of 10x10; with fewer than four discs, few of them are moves.
pub type Children<G> = ArrayVec<Child<G>, 96>;

/// What multiplying the replies by e costs a move, in discs: in a solve, and in the midgame.
const SOLVE_REPLY_COST: i32 = 14;
const MIDGAME_REPLY_COST: i32 = 3;
/// From these depths moves are valued by a search, one ply deeper for every three more.
const SOLVE_LOOK_AHEAD: i32 = 19;
const MIDGAME_LOOK_AHEAD: i32 = 9;

/// What a margin over `alpha` is worth. Once a move is likely to cut, speed matters more.
#[inline(always)]
fn worth_in_solve(margin: Value) -> Value {
    margin - (margin - 4 * DISC).max(0) * 3 / 8 - (margin - 16 * DISC).max(0) * 3 / 8
}

/// 128 ln(2 + replies): a proof's size is about proportional to the replies that it must meet.
#[inline(always)]
fn log_replies(replies: i32) -> i32 {
    const TABLE: [i32; 32] = {
        let mut table = [0; 32];
        let mut replies = 1;
        while replies < 32 {
            // ln(n + 1) - ln(n) is close to 2 / (2n + 1).
            table[replies] = table[replies - 1] + 256 / (2 * replies as i32 + 3);
            replies += 1;
        }
        table
    };
    TABLE[(replies as usize).min(31)]
}

impl<G: Evaluated, K: Kernel> Worker<'_, G, K> {
    #[inline(always)]
    pub fn glance(&mut self, node: &Node<G>) -> Glance<G> {
        self.nodes += 1;
        let moves = node.board.moves(self.kernel);
        if moves.is_empty() {
            return Glance { moves, value: self.value_after_pass(node) };
        }
        let limit = G::SQUARES * DISC - 1;
        let value = G::evaluate(self.shared.model, self.kernel, node, moves);
        Glance { moves, value: value.clamp(-limit, limit) }
    }

    #[cold]
    #[inline(never)]
    fn value_after_pass(&mut self, node: &Node<G>) -> Value {
        self.kernel.enter(
            #[inline(always)]
            move || {
                if node.board.passed().moves(self.kernel).is_empty() {
                    return node.board.final_score() * DISC;
                }
                -self.glance(&node.passed()).value
            },
        )
    }

    #[inline(always)]
    pub fn child(&mut self, node: &Node<G>, square: Square, draft: Draft) -> Child<G> {
        let flips = node.board.flips(self.kernel, square);
        let next = node.after(square, flips);
        if has_entry(next.empties, draft.less(1)) {
            self.shared.entries.prefetch(Key::of(next.board));
        }
        Child { square, flips, glance: self.glance(&next), promise: 0 }
    }

    /// Adds the children for `moves`, with a glance at each.
    #[inline(always)]
    pub fn expand(&mut self, node: &Node<G>, moves: G::Bits, draft: Draft, into: &mut Children<G>) {
        for square in moves.squares() {
            into.push(self.child(node, square, draft));
        }
    }

    /// Puts first the moves that are likeliest to beat `alpha` for the least work.
    #[inline(always)]
    pub fn sort(
        &mut self,
        node: &Node<G>,
        glance: Glance<G>,
        children: &mut [Child<G>],
        alpha: Value,
        draft: Draft,
    ) -> Result<(), Halted> {
        if children.len() < 2 {
            return Ok(());
        }
        let to_end = draft.depth >= node.empties;
        let first_depth = if to_end { SOLVE_LOOK_AHEAD } else { MIDGAME_LOOK_AHEAD };
        // Where every move will probably fail, their order hardly matters.
        let may_cut = glance.value >= alpha - 8 * DISC;
        let look_ahead = if may_cut { (draft.depth - first_depth + 3) / 3 } else { 0 };
        for child in &mut *children {
            let mut value = -child.glance.value;
            if look_ahead > 0 {
                let window =
                    ((-alpha - 16 * DISC).max(-INFINITE), (-alpha + 10 * DISC).min(INFINITE));
                let next = node.after(child.square, child.flips);
                value = -self.principal(&next, child.glance, window, Draft::midgame(look_ahead))?;
            }
            let replies = child.glance.moves.count() + (child.glance.moves & G::corners()).count();
            child.promise = if to_end {
                worth_in_solve(value - alpha) - log_replies(replies) * SOLVE_REPLY_COST
            } else {
                value - log_replies(replies) * MIDGAME_REPLY_COST
            };
        }
        for sorted in 1..children.len() {
            let (child, mut place) = (children[sorted], sorted);
            while place > 0 && children[place - 1].promise < child.promise {
                children[place] = children[place - 1];
                place -= 1;
            }
            children[place] = child;
        }
        Ok(())
    }
}

/// Whether a search of this draft uses the shared table.
#[inline(always)]
pub fn has_entry(empties: i32, draft: Draft) -> bool {
    if draft.depth >= empties { empties > endgame::MOST_EMPTIES } else { draft.depth >= 2 }
}
