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

/// A move turns a disc, and no line through a disc serves more than one move: at most 80 on 10x10.
pub type Children<G> = ArrayVec<Child<G>, 96>;

const END_LOG_COST: i32 = 14;
const END_LOG_SLOPE: i32 = 0;
const END_REPLY_COST: i32 = 0;
const END_ABOVE: i32 = 10;
const END_KNEE: i32 = 4;
const END_FAR: i32 = 16;
const END_FAR_SLOPE: i32 = 4;
const END_SORT_FROM: i32 = 17;
const END_SORT_STEP: i32 = 3;
const END_SORT_BELOW: i32 = 10;
const END_SORT_ABOVE: i32 = 16;
const END_SKIP: i32 = 8;
const MID_LOG_COST: i32 = 3;
const MID_SORT_FROM: i32 = 9;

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
        let look_ahead = match to_end {
            // Where every move will probably fail, their order hardly matters.
            _ if glance.value < alpha - END_SKIP * DISC => 0,
            true => (node.empties - END_SORT_FROM + END_SORT_STEP) / END_SORT_STEP,
            false => (draft.depth - MID_SORT_FROM + 3) / 3,
        };
        for child in &mut *children {
            let mut value = -child.glance.value;
            if look_ahead > 0 {
                let window = (
                    (-alpha - END_SORT_ABOVE * DISC).max(-INFINITE),
                    (-alpha + END_SORT_BELOW * DISC).min(INFINITE),
                );
                let next = node.after(child.square, child.flips);
                value = -self.principal(&next, child.glance, window, Draft::midgame(look_ahead))?;
            }
            let replies = child.glance.moves.count() + (child.glance.moves & G::corners()).count();
            child.promise = if to_end {
                // Once a move is likely to cut, being better still matters less than being quick.
                let margin = value - alpha;
                let above = (margin - END_KNEE * DISC).max(0);
                let far = (margin - END_FAR * DISC).max(0);
                margin
                    - (above * (16 - END_ABOVE) + far * (END_ABOVE - END_FAR_SLOPE)) / 16
                    - log_replies(replies)
                        * (END_LOG_COST * 8 + END_LOG_SLOPE * (node.empties - 12))
                        / 8
                    - replies * END_REPLY_COST * 16
            } else {
                value - log_replies(replies) * MID_LOG_COST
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
