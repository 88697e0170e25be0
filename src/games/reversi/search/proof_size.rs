//! Orders the moves of a solve by the estimated size of their proofs.
//!
//! A solve needs only one move that cuts, and the proofs of those that do differ widely in
//! size. A proof has to answer every reply, so its size is the sum over the replies of the smallest
//! proof after each, as with proof numbers. The larger a node, the further ahead it adds them up.

use super::child::{Child, MoveList, ln_replies, sort_by_priority, weighted_replies};
use super::depth::{SearchDepth, Selectivity};
use super::endgame::discs_needed;
use super::entry::{has_entry, key_of};
use super::parameters::{ENDGAME_EMPTIES, NetworkRange, needs_few_discs};
use super::searcher::{Halted, Searcher};
use crate::games::reversi::board::{Bits, Board, Discs, Kernel};
use crate::games::reversi::eval::{DISC, Evaluated, Node, Value};

/// The logarithm of a proof's size, in the units of a [`Value`]: a disc more of margin over alpha
/// takes [`DISC`] off it.
type LogSize = i32;

/// For a position that the table has already decided.
const PROVEN: LogSize = -100 * DISC;
const REFUTED: LogSize = 200 * DISC;

/// Beyond this margin a move is sure to cut, and more of it counts about half.
const SAFE_MARGIN: Value = 13 * DISC;
/// For each 128th of the logarithm of the replies.
const PER_LN_REPLIES: LogSize = 15;
/// For each of the mover's discs beside an empty square.
const PER_FRONTIER_DISC: LogSize = 44;
const BESIDE_EMPTY_CORNER: LogSize = 140;
/// Taken off for all the stable discs that a proof needs, or its share of this for fewer.
const FOR_STABLE_DISCS: LogSize = 8 * DISC;
/// What two plies add. They are taken off a sum, so that estimates from any depth compare.
const PER_TWO_PLIES: LogSize = 1800;
/// Of two sizes further apart than this, the smaller adds nothing to the larger.
const SUM_REACH: LogSize = 2900;
/// A sum is given up once it is this much larger than that of an earlier move.
const SUM_SLACK: LogSize = 210;

/// One round of closer estimates for the best few moves.
struct Round {
    /// Of the node's tree, for the round to repay its time.
    least_size: LogSize,
    /// The moves that take part are within this of the best.
    window: LogSize,
    /// If every move is further than this below alpha, all will be searched in any order.
    fail_margin: Value,
}

impl Round {
    /// The round that looks ahead by so many `pairs` of plies. With none, it runs the network.
    const fn new(pairs: i32) -> Self {
        match pairs {
            0 => Self { least_size: 4400, window: 1600, fail_margin: 4 * DISC },
            1 => Self { least_size: 7150, window: 640, fail_margin: DISC },
            _ => Self { least_size: 2800 + 4350 * pairs, window: 370, fail_margin: DISC },
        }
    }
}

/// The size of a node's tree, if its best move has `estimate`. Selective trees grow more slowly.
fn tree_size(empties: i32, selectivity: Selectivity, estimate: LogSize) -> LogSize {
    /// A larger estimate says that the move will fail, and not that its proof is large.
    const LARGEST_ESTIMATE: LogSize = 6000;
    let per_empty = match selectivity {
        Selectivity::Midgame | Selectivity::Percent76 => 730,
        Selectivity::Percent92 => 820,
        Selectivity::Percent99 => 1270,
        Selectivity::Exact => 1450,
    };
    (empties - ENDGAME_EMPTIES - 1) * per_empty + estimate.min(LARGEST_ESTIMATE)
}

/// The size of two proofs together. A parabola stands for ln(1 + e^-x), the same on every machine.
#[inline(always)]
fn sum(a: LogSize, b: LogSize) -> LogSize {
    let nearness = (SUM_REACH - (a - b).abs()).max(0);
    a.max(b) + nearness * nearness / (SUM_REACH * 19 / 4)
}

/// The size of the proof that `child` beats `alpha`, with no look ahead.
#[inline(always)]
fn static_size<G: Evaluated>(board: Board<G>, child: &Child<G>, alpha: Value) -> LogSize {
    let next = board.after(child.square, child.flips);
    let margin = -child.eval.value - alpha;
    let frontier = (next.opponent & G::around(next.empty())).count();
    let risks_corner = G::around(next.empty() & G::corners()).has(child.square);
    PER_LN_REPLIES * ln_replies::<G>(child.eval.moves)
        + PER_FRONTIER_DISC * frontier
        + BESIDE_EMPTY_CORNER * i32::from(risks_corner)
        - (margin - (margin - SAFE_MARGIN).max(0) * 9 / 16)
        - stability_gain(next, alpha / DISC)
}

/// What the move that led to `next` gains by its stable discs. Enough of them end the proof.
#[inline(always)]
fn stability_gain<G: Evaluated>(next: Board<G>, bound: Discs) -> LogSize {
    if !needs_few_discs(bound, next.empties()) {
        return 0;
    }
    let (stable, needed) = (next.stable_opponent_discs().count(), discs_needed::<G>(bound));
    if stable < needed { FOR_STABLE_DISCS * stable / needed } else { 4 * FOR_STABLE_DISCS }
}

/// What is to be proved, and how far ahead its size is estimated.
#[derive(Clone, Copy)]
struct LookAhead {
    alpha: Value,
    selectivity: Selectivity,
    pairs: i32,
}

impl<G: Evaluated, K: Kernel> Searcher<'_, G, K> {
    /// Puts first the moves that are likely to beat `alpha` with the smallest proof.
    #[inline(always)]
    pub fn sort_by_proof_size(
        &mut self,
        node: &Node<G>,
        children: &mut [Child<G>],
        alpha: Value,
        selectivity: Selectivity,
    ) -> Result<(), Halted> {
        for child in &mut *children {
            child.priority = -static_size(node.board, child, alpha);
        }
        sort_by_priority(children);
        if node.empties <= ENDGAME_EMPTIES + 1 {
            return Ok(());
        }
        let mut candidates = children.len();
        for pairs in i32::from(!G::HAS_NETWORK)..node.empties / 2 - 4 {
            let (round, first) = (Round::new(pairs), children[0].priority);
            let is_close = |child: &&Child<G>| child.priority > first - round.window;
            candidates = children[..candidates].iter().take_while(is_close).count();
            if candidates < 2
                || tree_size(node.empties, selectivity, -first) < round.least_size
                || children.iter().all(|child| -child.eval.value <= alpha - round.fail_margin)
            {
                break;
            }
            let mut least = REFUTED;
            for child in &mut children[..candidates] {
                let next = node.after(child.square, child.flips);
                let size = if pairs == 0 {
                    child.eval = self.static_eval(&next, NetworkRange::ALL);
                    static_size(node.board, child, alpha)
                } else {
                    let ahead = LookAhead { alpha, selectivity, pairs };
                    self.size_of_replies(&next, child.eval.moves, ahead, least + SUM_SLACK)?
                };
                least = least.min(size);
                child.priority = -size;
            }
            sort_by_priority(&mut children[..candidates]);
        }
        Ok(())
    }

    /// The size of the proofs against all the opponent's `replies`. Above `limit` it is rough.
    #[inline(always)]
    fn size_of_replies(
        &mut self,
        node: &Node<G>,
        replies: G::Bits,
        ahead: LookAhead,
        limit: LogSize,
    ) -> Result<LogSize, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.check()?;
                let (mut total, mut left) = (PROVEN, replies);
                loop {
                    let next = if replies.is_empty() {
                        node.passed()
                    } else {
                        node.play(self.kernel, left.first())
                    };
                    let size = self.size_of_best(&next, ahead, limit + PER_TWO_PLIES)?;
                    total = sum(total, size - PER_TWO_PLIES);
                    left &= left.decremented();
                    if left.is_empty() || total > limit {
                        return Ok(total + left.count() * PER_TWO_PLIES / 16);
                    }
                }
            },
        )
    }

    /// The size of the proof by the move that looks best.
    #[inline(always)]
    fn size_of_best(
        &mut self,
        node: &Node<G>,
        ahead: LookAhead,
        limit: LogSize,
    ) -> Result<LogSize, Halted> {
        let LookAhead { alpha, selectivity, pairs } = ahead;
        let depth = SearchDepth { plies: node.empties, selectivity };
        if has_entry(node.empties, depth)
            && let Some(entry) = self.shared.table.get(key_of(node.board))
            && let Some(value) = entry.cut((alpha, alpha + 1), depth)
        {
            return Ok(if value > alpha { PROVEN } else { REFUTED });
        }
        let Some((size, child)) = self.best_child(node, alpha) else {
            let eval = self.static_eval(&node.passed(), NetworkRange::NONE);
            return Ok(PER_LN_REPLIES * ln_replies::<G>(eval.moves) + eval.value + alpha);
        };
        if pairs == 1 {
            return Ok(size);
        }
        let (next, ahead) =
            (node.after(child.square, child.flips), LookAhead { pairs: pairs - 1, ..ahead });
        self.size_of_replies(&next, child.eval.moves, ahead, limit)
    }

    /// The move with the least static size, of those that leave at most one reply more than the
    /// fewest. A corner counts as two fewer.
    #[inline(always)]
    fn best_child(&mut self, node: &Node<G>, alpha: Value) -> Option<(LogSize, Child<G>)> {
        let (mut moves, mut fewest) = (MoveList::new(), i32::MAX);
        for square in node.board.moves(self.kernel).squares() {
            let flips = node.board.flips(self.kernel, square);
            let replies = node.board.after(square, flips).moves(self.kernel);
            let count = weighted_replies::<G>(replies) - 2 * i32::from(G::corners().has(square));
            moves.push((square, flips, replies, count));
            fewest = fewest.min(count);
        }
        let mut best: Option<(LogSize, Child<G>)> = None;
        for &(square, flips, replies, _) in moves.iter().filter(|&&(.., count)| count <= fewest + 1)
        {
            let eval = self.evaluate(&node.after(square, flips), replies, NetworkRange::NONE);
            let child = Child { square, flips, eval, priority: 0 };
            let size = static_size(node.board, &child, alpha);
            if best.is_none_or(|(least, _)| size < least) {
                best = Some((size, child));
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_logarithms_is_close_to_the_logarithm_of_the_sum() {
        // The size that stands for a factor of e, from the sum of two equal sizes.
        let unit = f64::from(sum(0, 0)) / 2f64.ln();
        for other in (-6000..6000).step_by(37) {
            let exact = unit * (1.0 + (f64::from(other) / unit).exp()).ln();
            assert!((f64::from(sum(0, other)) - exact).abs() < 0.05 * unit, "{other}");
        }
    }
}
