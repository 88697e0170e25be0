//! Which moves to try first.

use super::child::{Child, StaticEval, ln_replies, sort_by_priority};
use super::claims::Claim;
use super::depth::SearchDepth;
use super::entry::key_of;
use super::parameters::{CLAIM_DEPTH, ORDERING_WINDOW};
use super::searcher::{Halted, Searcher, Sharing};
use crate::games::reversi::board::Kernel;
use crate::games::reversi::eval::{Evaluated, INFINITE, Node, Value};

impl<'a, G: Evaluated, K: Kernel> Searcher<'a, G, K> {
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
            child.priority = value - ln_replies::<G>(child.eval.moves) * parameters.reply_cost;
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
