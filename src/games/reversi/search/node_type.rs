//! Whether a null-window node is expected to need all its moves, which decides when threads share it.

use super::child::Child;
use super::depth::SearchDepth;
use super::entry::Entry;
use super::parameters::{CUT_MARGIN, FAIL_LOW_MARGIN};
use crate::games::reversi::eval::{Evaluated, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// Its first move will beat alpha.
    Cut,
    Unsure,
    /// No move will.
    All,
}

impl NodeType {
    /// By a less sure pass over the node, if that has decided it.
    #[inline(always)]
    pub fn of_entry(entry: Entry, alpha: Value, depth: SearchDepth) -> Option<Self> {
        if entry.depth.plies < depth.plies {
            None
        } else if entry.upper <= alpha {
            Some(Self::All)
        } else {
            (entry.lower > alpha).then_some(Self::Cut)
        }
    }

    /// By the static values of its moves.
    #[inline(always)]
    pub fn of_children<G: Evaluated>(children: &[Child<G>], alpha: Value) -> Self {
        match children.iter().map(|child| -child.eval.value - alpha).max() {
            Some(margin) if margin > CUT_MARGIN => Self::Cut,
            Some(margin) if margin > -FAIL_LOW_MARGIN => Self::Unsure,
            _ => Self::All,
        }
    }
}
