//! The midgame search with an open window: principal variation search.

use super::draft::Draft;
use super::entry::{Entry, key_of};
use super::ordering::{Children, StaticEval};
use super::parameters::Zone;
use super::searcher::{Best, Halted, Searcher};
use crate::games::reversi::board::Bits;
use crate::games::reversi::eval::{DISC, Evaluated, INFINITE, Kernel, Node, Value};

impl<G: Evaluated, K: Kernel> Searcher<'_, G, K> {
    /// The value if it lies inside the window, and otherwise a bound beyond it.
    #[inline(always)]
    pub fn principal(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        window: (Value, Value),
        draft: Draft,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let (mut alpha, beta) = window;
                if eval.moves.is_empty() {
                    return self.pass(node, window, draft);
                } else if draft.depth <= 1 {
                    return Ok(self.frontier(node, eval, window, draft));
                }
                self.check()?;
                let key = key_of(node.board);
                let entry = self.shared.entries.get(key);
                if let Some(value) = entry.and_then(|entry| entry.cut(window, draft)) {
                    return Ok(value);
                }

                let (mut children, zone) =
                    (Children::new(), self.shared.parameters.zone(node.empties, window, draft));
                let hash_move =
                    entry.and_then(|entry| entry.best).map_or(G::Bits::NONE, G::Bits::of);
                self.expand(node, eval.moves & hash_move, draft, zone, &mut children);
                let hash_moves = children.len();
                self.expand(node, eval.moves & !hash_move, draft, zone, &mut children);
                self.sort(node, eval, &mut children[hash_moves..], eval.value, draft)?;

                let mut best = Best::NONE;
                for (rank, child) in children.iter().enumerate() {
                    let mut value = alpha + 1;
                    if rank > 0 {
                        // On the best line a move is reduced as if it came earlier.
                        value = self.scout_child(node, child, rank / 2, alpha, draft)?.value();
                    }
                    if rank == 0 || (alpha < value && value < beta) {
                        let next = node.after(child.square, child.flips);
                        value =
                            -self.principal(&next, child.eval, (-beta, -alpha), draft.less(1))?;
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
                    .entries
                    .put(key, Entry::new(best.value(), window, draft, best.square()));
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
        draft: Draft,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let next = node.passed();
                let eval = self.static_eval(&next, Zone::ALL);
                Ok(if eval.moves.is_empty() {
                    node.board.final_score() * DISC
                } else if beta == alpha + 1 {
                    -self.scout(&next, eval, -beta, draft)?
                } else {
                    -self.principal(&next, eval, (-beta, -alpha), draft)?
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
        draft: Draft,
    ) -> Value {
        if draft.depth == 0 {
            return eval.value;
        }
        let (mut best, mut moves) = (-INFINITE, eval.moves);
        let zone = self.shared.parameters.zone(node.empties, window, draft);
        while best < beta
            && let Some(square) = self.history.take_best(node.empties, &mut moves)
        {
            let value = -self.static_eval(&node.play(self.kernel, square), zone).value;
            self.history.note(node.empties, square, value - eval.value);
            best = best.max(value);
        }
        best
    }
}
