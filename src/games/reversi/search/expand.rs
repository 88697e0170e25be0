//! Finds a node's children and their static values.

use super::child::{Child, Children, StaticEval};
use super::depth::SearchDepth;
use super::entry::{has_entry, key_of};
use super::parameters::NetworkRange;
use super::searcher::Searcher;
use crate::games::reversi::board::{Bits, Kernel, Square};
use crate::games::reversi::eval::{DISC, Evaluated, Node, Value};

impl<G: Evaluated, K: Kernel> Searcher<'_, G, K> {
    #[inline(always)]
    pub fn static_eval(&mut self, node: &Node<G>, range: NetworkRange) -> StaticEval<G> {
        self.eval_cache.prefetch(key_of(node.board).line);
        self.evaluate(node, node.board.moves(self.kernel), range)
    }

    /// As [`Self::static_eval`], for a node whose `moves` are known.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        node: &Node<G>,
        moves: G::Bits,
        range: NetworkRange,
    ) -> StaticEval<G> {
        self.nodes += 1;
        if moves.is_empty() {
            return StaticEval { moves, value: self.value_after_pass(node) };
        }
        let model = self.shared.model;
        let features = model.linear.features(self.kernel, node, moves);
        let mut value = features.sum;
        if let Some(network) = model.network_for(node).filter(|_| range.contains(value)) {
            value += self.eval_cache.get_or(
                key_of(node.board).line,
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
}
