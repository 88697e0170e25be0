//! The midgame search with an open window: principal variation search.

use super::child::{Best, Children, StaticEval};
use super::depth::SearchDepth;
use super::entry::{Entry, key_of};
use super::parameters::NetworkRange;
use super::searcher::{Halted, Searcher};
use crate::games::reversi::board::{Bits, Kernel};
use crate::games::reversi::eval::{DISC, Evaluated, INFINITE, Node, Value};

impl<G: Evaluated, K: Kernel> Searcher<'_, G, K> {
    /// The value if it lies inside the window, and otherwise a bound beyond it.
    #[inline(always)]
    pub fn pvs(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        window: (Value, Value),
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let (mut alpha, beta) = window;
                if eval.moves.is_empty() {
                    return self.pass(node, window, depth);
                } else if depth.plies <= 1 {
                    return Ok(self.frontier(node, eval, window, depth));
                }
                self.check()?;
                let key = key_of(node.board);
                let entry = self.shared.table.get(key);
                if let Some(value) = entry.and_then(|entry| entry.cut(window, depth)) {
                    return Ok(value);
                }

                let mut children = Children::new();
                let range = self.shared.parameters.network_range(node.empties, window, depth);
                let hash_move =
                    entry.and_then(|entry| entry.best).map_or(G::Bits::NONE, G::Bits::of);
                self.expand(node, eval.moves & hash_move, depth, range, &mut children);
                let hash_moves = children.len();
                self.expand(node, eval.moves & !hash_move, depth, range, &mut children);
                self.sort(node, eval, &mut children[hash_moves..], eval.value, depth)?;

                let mut best = Best::NONE;
                for rank in 0..children.len() {
                    let _claim = (rank > 0 && self.has_claims(depth))
                        .then(|| self.claim_next(node, &mut children[rank..], |child| child));
                    let child = &children[rank];
                    let mut value = alpha + 1;
                    if rank > 0 {
                        // On the best line a move is reduced as if it came earlier.
                        value = self.scout_child(node, child, rank / 2, alpha, depth)?.value();
                    }
                    if rank == 0 || (alpha < value && value < beta) {
                        let next = node.after(child.square, child.flips);
                        value = -self.pvs(&next, child.eval, (-beta, -alpha), depth.minus(1))?;
                    }
                    if value > best.value() {
                        best = Best::new(value, child.square);
                    }
                    alpha = alpha.max(value);
                    if alpha >= beta {
                        break;
                    }
                }
                self.shared
                    .table
                    .put(key, Entry::new(best.value(), window, depth, Some(best.square())));
                Ok(best.value())
            },
        )
    }

    /// The value of a position whose side to move has no move. A pass costs no depth.
    #[cold]
    #[inline(never)]
    pub fn pass(
        &mut self,
        node: &Node<G>,
        (alpha, beta): (Value, Value),
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let next = node.passed();
                let eval = self.static_eval(&next, NetworkRange::ALL);
                Ok(if eval.moves.is_empty() {
                    node.board.final_score() * DISC
                } else if beta == alpha + 1 {
                    -self.scout(&next, eval, -beta, depth)?
                } else {
                    -self.pvs(&next, eval, (-beta, -alpha), depth)?
                })
            },
        )
    }

    /// The last ply: the best static value, or the first to reach `beta`.
    #[inline(always)]
    pub fn frontier(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        window @ (_, beta): (Value, Value),
        depth: SearchDepth,
    ) -> Value {
        if depth.plies == 0 {
            return eval.value;
        }
        let mut best = -INFINITE;
        let mut moves = eval.moves;
        let range = self.shared.parameters.network_range(node.empties, window, depth);
        while best < beta
            && let Some(square) = self.history.take_best(node.empties, &mut moves)
        {
            let value = -self.static_eval(&node.play(self.kernel, square), range).value;
            self.history.update(node.empties, square, value - eval.value);
            best = best.max(value);
        }
        best
    }
}
