//! The null-window search, which does nearly all the work of both midgame and endgame.

use super::draft::{Draft, Selectivity};
use super::endgame;
use super::entries::{Entry, Key};
use super::ordering::{Child, Children, Glance, has_entry};
use super::worker::{Best, Halted, Worker};
use crate::games::reversi::board::{Bits, Discs, Kernel};
use crate::games::reversi::eval::spread::probe_depth;
use crate::games::reversi::eval::{DISC, Evaluated, Node, Value};

/// Below these, a node is too small to be worth another thread's while.
const SHARED_EMPTIES: i32 = 12;
const SHARED_DEPTH: i32 = 4;
/// The least depths for a ProbCut search, and for looking up every child before searching any.
const PROBCUT_DEPTH: i32 = 3;
const LOOKUP_DEPTH: i32 = 5;
/// From this depth, moves of these ranks lose one ply, and a little deeper, two.
const REDUCTION_DEPTH: i32 = 4;
const LATE_RANK: usize = 2;
const VERY_LATE_RANK: usize = 5;

/// The odd number that a final score must pass to be above `alpha`.
#[inline(always)]
fn odd_bound(alpha: Value) -> Discs {
    alpha.div_euclid(2 * DISC) * 2 + 1
}

impl<G: Evaluated, K: Kernel> Worker<'_, G, K> {
    /// Whether the value is above `alpha`: a lower bound if it is, and an upper bound if not.
    #[inline(always)]
    pub fn scout(
        &mut self,
        node: &Node<G>,
        glance: Glance<G>,
        alpha: Value,
        draft: Draft,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let to_end = draft.depth >= node.empties;
                if to_end && node.empties <= endgame::MOST_EMPTIES {
                    return Ok(self.solve(node.board, glance.moves, odd_bound(alpha)) * DISC);
                }
                let window = (alpha, alpha + 1);
                if glance.moves.is_empty() {
                    return self.pass(node, window, draft);
                }
                if !to_end {
                    if let Some(value) = self.static_cut(node, glance, alpha, draft) {
                        return Ok(value);
                    } else if draft.depth <= 1 {
                        return Ok(self.frontier(node, glance, alpha + 1, draft));
                    }
                }
                self.check()?;

                let key = Key::of(node.board);
                let entry = self.shared.entries.get(key);
                if let Some(value) = entry.and_then(|entry| entry.cut(window, draft)) {
                    return Ok(value);
                }
                if to_end {
                    let stable = endgame::stability_cut(node.board, odd_bound(alpha), node.empties);
                    let cut = stable.map(|score| score * DISC);
                    if let Some(value) = cut.or_else(|| self.static_cut(node, glance, alpha, draft))
                    {
                        return Ok(value);
                    }
                }
                if let Some(value) = self.probcut(node, glance, alpha, draft)? {
                    return Ok(value);
                }

                // The move that cut before often does so again, which saves sorting the rest.
                let (mut best, mut moves) = (Best::NONE, glance.moves);
                let hint = entry.and_then(|entry| entry.best).filter(|&square| moves.has(square));
                if let Some(square) = hint {
                    let child = self.child(node, square, draft);
                    best = self.scout_child(node, &child, 0, alpha, draft)?;
                    moves ^= G::Bits::of(square);
                }
                if best.value() <= alpha {
                    best = best.max(self.scout_moves(node, glance, moves, alpha, draft)?);
                }
                self.shared
                    .entries
                    .put(key, Entry::new(best.value(), window, draft, best.square()));
                Ok(best.value())
            },
        )
    }

    /// Sorts and searches `moves` until one beats `alpha`.
    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node<G>,
        glance: Glance<G>,
        moves: G::Bits,
        alpha: Value,
        draft: Draft,
    ) -> Result<Best, Halted> {
        let mut children = Children::new();
        self.expand(node, moves, draft, &mut children);
        if draft.depth >= LOOKUP_DEPTH
            && let Some(best) = self.transposition_cut(node, &children, alpha, draft)
        {
            return Ok(best);
        }
        self.sort(node, glance, &mut children, alpha, draft)?;

        let tried = usize::from(moves != glance.moves);
        let least = if draft.depth >= node.empties { SHARED_EMPTIES } else { SHARED_DEPTH };
        let is_large = self.shared.threads > 1 && draft.depth >= least;
        let mut best = Best::NONE;
        for (index, child) in children.iter().enumerate() {
            if is_large && tried + index > 0 && index + 1 < children.len() {
                let rest = self.share(index..children.len(), alpha, |worker, index| {
                    worker.kernel.enter(
                        #[inline(always)]
                        || worker.scout_child(node, &children[index], tried + index, alpha, draft),
                    )
                });
                return Ok(best.max(rest?));
            }
            best = best.max(self.scout_child(node, child, tried + index, alpha, draft)?);
            if best.value() > alpha {
                break;
            }
        }
        Ok(best)
    }

    /// Searches the move of this `rank`. In the midgame a late one must first pass a shorter test.
    #[inline(always)]
    pub fn scout_child(
        &mut self,
        node: &Node<G>,
        child: &Child<G>,
        rank: usize,
        alpha: Value,
        draft: Draft,
    ) -> Result<Best, Halted> {
        let found = |value: Value| Ok(Best::new(-value, child.square));
        if draft.depth >= node.empties && node.empties <= endgame::MOST_EMPTIES + 1 {
            let board = node.board.after(child.square, child.flips);
            return found(self.solve(board, child.glance.moves, -odd_bound(alpha)) * DISC);
        }
        let next = node.after(child.square, child.flips);
        let may_reduce = draft.depth < node.empties && draft.selectivity != Selectivity::Exact;
        if may_reduce && draft.depth >= REDUCTION_DEPTH && rank >= LATE_RANK {
            let reduction =
                1 + i32::from(rank >= VERY_LATE_RANK && draft.depth > REDUCTION_DEPTH + 1);
            let value = self.scout(&next, child.glance, -alpha - 1, draft.less(1 + reduction))?;
            if -value <= alpha {
                return found(value);
            }
        }
        found(self.scout(&next, child.glance, -alpha - 1, draft.less(1))?)
    }

    /// A move whose entry already beats `alpha`.
    #[inline(always)]
    fn transposition_cut(
        &self,
        node: &Node<G>,
        children: &[Child<G>],
        alpha: Value,
        draft: Draft,
    ) -> Option<Best> {
        if !has_entry(node.empties - 1, draft.less(1)) {
            return None;
        }
        for child in children {
            if let Some(entry) =
                self.shared.entries.get(Key::of(node.board.after(child.square, child.flips)))
                && entry.draft.covers(draft.less(1))
                && -entry.upper > alpha
            {
                return Some(Best::new(-entry.upper, child.square));
            }
        }
        None
    }

    /// ProbCut with no search: the static value is too far from `alpha` to come back.
    #[inline(always)]
    fn static_cut(
        &self,
        node: &Node<G>,
        glance: Glance<G>,
        alpha: Value,
        draft: Draft,
    ) -> Option<Value> {
        let [deviation, _] = self.shared.deviations.at(node.empties, draft.depth);
        // Static errors have long tails, and a wrong cut costs more the deeper the search.
        let caution = 7 * draft.depth.min(8) / 2;
        let margin = deviation * (draft.selectivity.margin()? + caution) / 16;
        if glance.value - margin > alpha {
            Some(glance.value - margin)
        } else {
            (glance.value + margin <= alpha).then_some(glance.value + margin)
        }
    }

    /// Multi-ProbCut: a search of about half the depth clears `alpha` by a safe margin.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &Node<G>,
        glance: Glance<G>,
        alpha: Value,
        draft: Draft,
    ) -> Result<Option<Value>, Halted> {
        let Some(margin) = draft.selectivity.margin().filter(|_| draft.depth >= PROBCUT_DEPTH)
        else {
            return Ok(None);
        };
        let [_, deviation] = self.shared.deviations.at(node.empties, draft.depth);
        let margin = deviation * margin / 16;
        let (probe, limit) = (Draft::midgame(probe_depth(draft.depth)), G::SQUARES * DISC);
        // Only the side of `alpha` that the static value is on is worth a try.
        let is_high = glance.value > alpha;
        let shift = if is_high { margin } else { -margin };
        if (alpha + shift).abs() >= limit {
            return Ok(None);
        }
        let value = self.scout(node, glance, alpha + shift, probe)? - shift;
        Ok(((value > alpha) == is_high).then_some(value))
    }
}
