//! The null-window search, which does nearly all the work of both midgame and endgame.

use super::child::{Best, Child, Children, StaticEval};
use super::depth::{SearchDepth, Selectivity};
use super::endgame;
use super::entry::{Entry, has_entry, key_of};
use super::node_type::NodeType;
use super::parameters::{EASY_MARGIN, ENDGAME_EMPTIES};
use super::searcher::{Halted, Searcher};
use super::split_point::Moves;
use crate::games::reversi::board::{Bits, Discs, Kernel, Square};
use crate::games::reversi::eval::error_model::probe_depth;
use crate::games::reversi::eval::{DISC, Evaluated, Node, Value};

/// The odd number that a final score must pass to be above `alpha`.
#[inline(always)]
fn odd_bound(alpha: Value) -> Discs {
    alpha.div_euclid(2 * DISC) * 2 + 1
}

/// An exact solve takes no move from a midgame search, which chose it with no regard to its proof.
#[inline(always)]
fn hash_move(entry: Option<Entry>, depth: SearchDepth, to_end: bool) -> Option<Square> {
    let is_exact = to_end && depth.selectivity == Selectivity::Exact;
    entry.filter(|entry| !is_exact || entry.depth.plies >= depth.plies)?.best
}

impl<G: Evaluated, K: Kernel> Searcher<'_, G, K> {
    /// Whether the value is above `alpha`: a lower bound if it is, and an upper bound if not.
    #[inline(always)]
    pub fn scout(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        alpha: Value,
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let to_end = depth.plies >= node.empties;
                if to_end && node.empties <= ENDGAME_EMPTIES {
                    return Ok(self.solve(node.board, eval.moves, odd_bound(alpha)) * DISC);
                }
                let window = (alpha, alpha + 1);
                if eval.moves.is_empty() {
                    return self.pass(node, window, depth);
                }
                if !to_end {
                    if let Some(value) = self.static_cut(node, eval, alpha, depth) {
                        return Ok(value);
                    } else if depth.plies <= 1 {
                        return Ok(self.frontier(node, eval, window, depth));
                    }
                }
                self.check()?;

                let key = key_of(node.board);
                let entry = self.shared.table.get(key);
                if let Some(value) = entry.and_then(|entry| entry.cut(window, depth)) {
                    return Ok(value);
                }
                if to_end
                    && let Some(score) =
                        endgame::stability_cut(node.board, odd_bound(alpha), node.empties)
                {
                    return Ok(score * DISC);
                }
                if let Some(value) = self.probcut(node, eval, alpha, depth)? {
                    return Ok(value);
                }

                // The endgame routines never guess, so later passes can trust this result too.
                let is_exact = to_end && node.empties == ENDGAME_EMPTIES + 1;
                let selectivity = if is_exact { Selectivity::Exact } else { depth.selectivity };
                let depth = SearchDepth { selectivity, ..depth };
                if is_exact && eval.value > alpha + EASY_MARGIN {
                    let value = self.solve(node.board, eval.moves, odd_bound(alpha)) * DISC;
                    self.shared.table.put(key, Entry::new(value, window, depth, None));
                    return Ok(value);
                }

                // The hash move often cuts again, which saves sorting the rest.
                let mut best = Best::NONE;
                let mut moves = eval.moves;
                let hash_move = hash_move(entry, depth, to_end).filter(|&square| moves.has(square));
                let expected = entry.and_then(|entry| NodeType::of_entry(entry, alpha, depth));
                let splits_at_once = expected == Some(NodeType::All) && self.splits(node, depth);
                if let Some(square) = hash_move.filter(|_| !splits_at_once) {
                    let range = self.shared.parameters.network_range(node.empties, window, depth);
                    let child = self.child(node, square, depth, range);
                    best = self.scout_child(node, &child, 0, alpha, depth)?;
                    moves ^= G::Bits::of(square);
                }
                if best.value() <= alpha {
                    best = best.max(self.scout_moves(node, eval, moves, alpha, depth, expected)?);
                }
                let entry = Entry::new(best.value(), window, depth, Some(best.square()));
                self.shared.table.put(key, entry);
                Ok(best.value())
            },
        )
    }

    /// Sorts and searches `moves` until one beats `alpha`.
    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        moves: G::Bits,
        alpha: Value,
        depth: SearchDepth,
        expected: Option<NodeType>,
    ) -> Result<Best, Halted> {
        let mut children = Children::new();
        let mut best = Best::NONE;
        let mut left = moves;
        let parameters = &self.shared.parameters;
        let range = parameters.network_range(node.empties, (alpha, alpha + 1), depth);
        // Near the leaves, evaluating every move costs more than searching one that looks good.
        if let Some(margin) = parameters.eager_margin(node.empties, depth) {
            while let Some(square) = self.history.take_best(node.empties, &mut left) {
                let child = self.child(node, square, depth, range);
                self.history.update(node.empties, square, -child.eval.value - eval.value);
                if -child.eval.value <= alpha + margin {
                    children.push(child);
                    continue;
                }
                best = best.max(self.scout_child(node, &child, 0, alpha, depth)?);
                if best.value() > alpha {
                    return Ok(best);
                }
            }
        }
        self.expand(node, left, depth, range, &mut children);
        if depth.plies >= parameters.etc_depth
            && let Some(best) = self.transposition_cut(node, &children, alpha, depth)
        {
            return Ok(best);
        }
        self.sort(node, eval, &mut children, alpha, depth)?;

        let tried = usize::from(moves != eval.moves);
        let has_claims = self.has_claims(depth);
        for index in 0..children.len() {
            let rank = tried + index;
            // Young brothers wait only where the first move is expected to cut.
            if self.splits(node, depth)
                && index + 1 < children.len()
                && let expected =
                    expected.unwrap_or_else(|| NodeType::of_children(&children, alpha))
                && (rank > 0 || expected != NodeType::Cut)
            {
                let (node, children) = (*node, children[index..].to_vec());
                let is_speculative = rank == 0 && expected == NodeType::Unsure;
                let moves =
                    Moves { node, children, first_rank: rank, alpha, depth, is_speculative };
                return Ok(best.max(self.split(moves)?));
            }
            let _claim = (has_claims && rank > 0)
                .then(|| self.claim_next(node, &mut children[index..], |child| child));
            best = best.max(self.scout_child(node, &children[index], rank, alpha, depth)?);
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
        depth: SearchDepth,
    ) -> Result<Best, Halted> {
        let found = |value: Value| Ok(Best::new(-value, child.square));
        if depth.plies >= node.empties && node.empties <= ENDGAME_EMPTIES + 1 {
            let board = node.board.after(child.square, child.flips);
            return found(self.solve(board, child.eval.moves, -odd_bound(alpha)) * DISC);
        }
        let next = node.after(child.square, child.flips);
        let may_reduce = depth.plies < node.empties && depth.selectivity != Selectivity::Exact;
        // Late-move reductions (LMR; neural-reversi, `search.rs`).
        if may_reduce
            && let Some(reduction) = self.shared.parameters.late_move_reduction(
                depth.plies,
                rank,
                child.eval.moves.count(),
            )
        {
            let value = self.scout(&next, child.eval, -alpha - 1, depth.minus(1 + reduction))?;
            if -value <= alpha {
                return found(value);
            }
        }
        found(self.scout(&next, child.eval, -alpha - 1, depth.minus(1))?)
    }

    /// Enhanced transposition cut-off (ETC; Egaroucid, `transposition_cutoff.hpp`): a move whose
    /// entry already beats `alpha`.
    #[inline(always)]
    fn transposition_cut(
        &self,
        node: &Node<G>,
        children: &[Child<G>],
        alpha: Value,
        depth: SearchDepth,
    ) -> Option<Best> {
        if !has_entry(node.empties - 1, depth.minus(1)) {
            return None;
        }
        for child in children {
            if let Some(entry) =
                self.shared.table.get(key_of(node.board.after(child.square, child.flips)))
                && entry.depth.covers(depth.minus(1))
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
        eval: StaticEval<G>,
        alpha: Value,
        depth: SearchDepth,
    ) -> Option<Value> {
        let [deviation, _] = self.shared.model.deviations.at(node.empties, depth.plies);
        let parameters = &self.shared.parameters;
        let extra = parameters.static_cut_extra(depth.plies, eval.value > alpha);
        let margin = deviation * (parameters.margin(depth.selectivity)? + extra).max(0) / 16;
        if eval.value - margin > alpha {
            Some(eval.value - margin)
        } else {
            (eval.value + margin <= alpha).then_some(eval.value + margin)
        }
    }

    /// Multi-ProbCut (Edax, `midgame.c`): a search of about half the depth clears `alpha` by a
    /// safe margin.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &Node<G>,
        eval: StaticEval<G>,
        alpha: Value,
        depth: SearchDepth,
    ) -> Result<Option<Value>, Halted> {
        let parameters = &self.shared.parameters;
        let Some(margin) = parameters
            .margin(depth.selectivity)
            .filter(|_| depth.plies >= parameters.probcut_depth)
        else {
            return Ok(None);
        };
        let [_, deviation] = self.shared.model.deviations.at(node.empties, depth.plies);
        let probe = SearchDepth::midgame(probe_depth(depth.plies));
        let limit = G::SQUARES * DISC;
        // Only the side of `alpha` that the static value is on is worth a try.
        let is_high = eval.value > alpha;
        let skew =
            if depth.selectivity == Selectivity::Midgame { parameters.probcut_skew } else { 0 };
        let shift = deviation * (if is_high { margin } else { -margin } - skew) / 16;
        if (alpha + shift).abs() >= limit {
            return Ok(None);
        }
        let value = self.scout(node, eval, alpha + shift, probe)? - shift;
        Ok(((value > alpha) == is_high).then_some(value))
    }
}
