//! Which moves to try first.

use super::child::{Child, Children, StaticEval};
use super::claims::Claim;
use super::depth::SearchDepth;
use super::entry::key_of;
use super::parameters::{CLAIM_DEPTH, ENDGAME_EMPTIES, NetworkRange, ORDERING_WINDOW, ln};
use super::searcher::{Halted, Searcher, Sharing};
use crate::games::reversi::board::{Bits, Kernel, Square};
use crate::games::reversi::eval::{DISC, Evaluated, INFINITE, Node, Value};

impl<'a, G: Evaluated, K: Kernel> Searcher<'a, G, K> {
    #[inline(always)]
    pub fn static_eval(&mut self, node: &Node<G>, range: NetworkRange) -> StaticEval<G> {
        self.nodes += 1;
        let hash = key_of(node.board).line;
        self.eval_cache.prefetch(hash);
        let moves = node.board.moves(self.kernel);
        if moves.is_empty() {
            return StaticEval { moves, value: self.value_after_pass(node) };
        }
        let model = self.shared.model;
        let features = model.linear.features(self.kernel, node, moves);
        let mut value = features.sum;
        if let Some(network) = model.network_for(node).filter(|_| range.contains(value)) {
            value += self.eval_cache.get_or(
                hash,
                #[inline(always)]
                || network.correction(self.kernel, &node.indices, &features),
            );
        }
        let limit = G::SQUARES * DISC - 1;
        StaticEval { moves, value: value.clamp(-limit, limit) }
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
                -self.static_eval(&node.passed(), NetworkRange::ALL).value
            },
        )
    }

    #[inline(always)]
    pub fn child(
        &mut self,
        node: &Node<G>,
        square: Square,
        depth: SearchDepth,
        range: NetworkRange,
    ) -> Child<G> {
        let flips = node.board.flips(self.kernel, square);
        let next = node.after(square, flips);
        if has_entry(next.empties, depth.minus(1)) {
            self.shared.table.prefetch(key_of(next.board));
        }
        Child { square, flips, eval: self.static_eval(&next, range), priority: 0 }
    }

    /// Adds the children for `moves`, each with its static value.
    #[inline(always)]
    pub fn expand(
        &mut self,
        node: &Node<G>,
        moves: G::Bits,
        depth: SearchDepth,
        range: NetworkRange,
        into: &mut Children<G>,
    ) {
        for square in moves.squares() {
            into.push(self.child(node, square, depth, range));
        }
    }

    /// Puts first the moves that are likeliest to beat `alpha` for the least work. In the midgame
    /// that is by a shallow search or the static value, and by mobility (Edax, `move.c`).
    #[inline(always)]
    pub fn sort(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        children: &mut [Child<G>],
        alpha: Value,
        depth: SearchDepth,
    ) -> Result<(), Halted> {
        if children.len() < 2 {
            return Ok(());
        }
        if depth.plies >= node.empties {
            return self.sort_by_proof_size(node, children, alpha, depth.selectivity);
        }
        let parameters = &self.shared.parameters;
        // Where every move will probably fail, their order hardly matters.
        let may_cut = eval.value >= alpha - parameters.ordering_margin;
        let look_ahead =
            if may_cut { (depth.plies - parameters.ordering_depth + 3) / 3 } else { 0 };
        for child in &mut *children {
            let mut value = -child.eval.value;
            if look_ahead > 0 {
                let (below, above) = ORDERING_WINDOW;
                let window = ((-alpha - above).max(-INFINITE), (-alpha + below).min(INFINITE));
                let next = node.after(child.square, child.flips);
                value = -self.pvs(&next, child.eval, window, SearchDepth::midgame(look_ahead))?;
            }
            // A proof's size is about proportional to the replies that it must meet.
            let log_size = ln(2 + weighted_replies::<G>(child.eval.moves));
            child.priority = value - log_size * parameters.reply_cost;
        }
        sort_by_priority(children);
        Ok(())
    }

    /// Whether other threads search this node too, and so claim its moves.
    #[inline(always)]
    pub fn has_claims(&self, depth: SearchDepth) -> bool {
        depth.plies >= CLAIM_DEPTH && matches!(self.sharing, Sharing::Iteration(_))
    }

    /// Brings to the front the first of `moves` that no other thread is searching, and claims it.
    #[inline(always)]
    pub fn claim_next<T>(
        &self,
        node: &Node<G>,
        moves: &mut [T],
        child: impl Fn(&T) -> &Child<G>,
    ) -> Option<Claim<'a>> {
        let hash = |it: &T| key_of(node.board.after(child(it).square, child(it).flips)).line;
        let free = moves.iter().position(|it| !self.shared.claims.has(hash(it)))?;
        moves[..=free].rotate_right(1);
        self.shared.claims.claim(hash(&moves[0]))
    }
}

/// The count of `replies`, with corners counted twice.
#[inline(always)]
pub fn weighted_replies<G: Evaluated>(replies: G::Bits) -> i32 {
    replies.count() + (replies & G::corners()).count()
}

/// Highest first. An insertion sort is the fastest for so few.
#[inline(always)]
pub fn sort_by_priority<G: Evaluated>(children: &mut [Child<G>]) {
    for sorted in 1..children.len() {
        let child = children[sorted];
        let mut place = sorted;
        while place > 0 && children[place - 1].priority < child.priority {
            children[place] = children[place - 1];
            place -= 1;
        }
        children[place] = child;
    }
}

/// Whether a search of this depth uses the shared table.
#[inline(always)]
pub fn has_entry(empties: i32, depth: SearchDepth) -> bool {
    if depth.plies >= empties { empties > ENDGAME_EMPTIES } else { depth.plies >= 2 }
}
