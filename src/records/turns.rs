//! Stepping through a record by turns: the nodes at which the board changes.

use std::iter::successors;

use super::record::{Record, Step};
use super::tree::NodeId;
use crate::types::{Colour, Move, Point};

impl Record {
    fn is_turn(&self, node: NodeId) -> bool {
        !matches!(self.tree[node].step, Step::Stay | Step::Move(_, Move::Pass))
    }

    /// The stone that a node places.
    pub(crate) fn stone_at(&self, node: NodeId) -> Option<(Colour, Point)> {
        self.tree[node].played().and_then(|(colour, mv)| Some((colour, mv.point()?)))
    }

    /// The last turn at or before `node`, or else the root.
    pub(crate) fn turn_at(&self, node: NodeId) -> NodeId {
        let mut above = successors(Some(node), |&node| self.parent(node));
        above.find(|&node| self.is_turn(node)).unwrap_or(NodeId::ROOT)
    }

    pub(crate) fn turn_before(&self, node: NodeId) -> Option<NodeId> {
        self.parent(node).map(|parent| self.turn_at(parent))
    }

    /// The turn that continues the line, and then its variations.
    pub(crate) fn turns_after(&self, node: NodeId) -> Vec<NodeId> {
        let mut turns = Vec::new();
        let mut to_visit = vec![node];
        while let Some(next) = to_visit.pop() {
            if next != node && self.is_turn(next) {
                turns.push(next);
            } else {
                to_visit.extend(Vec::from_iter(self.tree.children(next)).into_iter().rev());
            }
        }
        turns
    }
}
