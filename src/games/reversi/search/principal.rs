//! The midgame search with an open window: principal variation search.

use super::INFINITE;
use super::draft::Draft;
use super::entries::{Entry, Key};
use super::ordering::{Children, Glance};
use super::worker::{Best, Halted, Worker};
use crate::games::reversi::board::{Bits, Kernel};
use crate::games::reversi::eval::{DISC, Evaluated, Node, Value};

impl<G: Evaluated, K: Kernel> Worker<'_, G, K> {
    /// The value if it lies inside the window, and otherwise a bound beyond it.
    #[inline(always)]
    pub fn principal(
        &mut self,
        node: &Node<G>,
        glance: Glance<G>,
        window: (Value, Value),
        draft: Draft,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let (mut alpha, beta) = window;
                if glance.moves.is_empty() {
                    return self.pass(node, window, draft);
                } else if draft.depth <= 1 {
                    return Ok(self.frontier(node, glance, beta, draft));
                }
                self.check()?;
                let key = Key::of(node.board);
                let entry = self.shared.entries.get(key);
                if let Some(value) = entry.and_then(|entry| entry.cut(window, draft)) {
                    return Ok(value);
                }

                let mut children = Children::new();
                let hint = entry.and_then(|entry| entry.best).map_or(G::Bits::NONE, G::Bits::of);
                self.expand(node, glance.moves & hint, draft, &mut children);
                let hints = children.len();
                self.expand(node, glance.moves & !hint, draft, &mut children);
                self.sort(node, glance, &mut children[hints..], glance.value, draft)?;

                let mut best = Best::NONE;
                for (rank, child) in children.iter().enumerate() {
                    let mut value = alpha + 1;
                    if rank > 0 {
                        value = self.scout_child(node, child, rank / 2, alpha, draft)?.value();
                    }
                    if rank == 0 || (alpha < value && value < beta) {
                        let next = node.after(child.square, child.flips);
                        value =
                            -self.principal(&next, child.glance, (-beta, -alpha), draft.less(1))?;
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
                let glance = self.glance(&next);
                Ok(if glance.moves.is_empty() {
                    node.board.final_score() * DISC
                } else if beta == alpha + 1 {
                    -self.scout(&next, glance, -beta, draft)?
                } else {
                    -self.principal(&next, glance, (-beta, -alpha), draft)?
                })
            },
        )
    }

    /// The last ply: the best static value, or the first to reach `beta`.
    #[inline(always)]
    pub fn frontier(
        &mut self,
        node: &Node<G>,
        glance: Glance<G>,
        beta: Value,
        draft: Draft,
    ) -> Value {
        if draft.depth == 0 {
            return glance.value;
        }
        let (mut best, mut moves) = (-INFINITE, glance.moves);
        let risky = G::around(node.board.empty() & G::corners());
        while best < beta && !moves.is_empty() {
            let square = (moves & G::corners()).or_else((moves & !risky).or_else(moves)).first();
            moves ^= G::Bits::of(square);
            best = best.max(-self.glance(&node.play(self.kernel, square)).value);
        }
        best
    }
}
