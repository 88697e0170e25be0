//! Taking variations out of a record.

use std::collections::{HashMap, HashSet};

use super::record::Record;
use super::tree::{NodeId, Tree};

impl Record {
    /// Every node, parents before children.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.tree.preorder().map(|(_, node)| node)
    }

    /// Removes lines, each given by its first node and its length. The main line stays, and so does
    /// any node that has a note or leads to a node that stays. Earlier `NodeId`s become invalid.
    pub(crate) fn remove_bare_lines(&mut self, lines: &[(NodeId, usize)]) {
        let main_line: HashSet<_> = self.tree.line_from(NodeId::ROOT).collect();
        let mut removed = HashSet::new();
        for &(first, length) in lines {
            for node in Vec::from_iter(self.tree.line_from(first).take(length)).into_iter().rev() {
                let is_bare = self.note(node).is_empty()
                    && self.tree.children(node).all(|child| removed.contains(&child));
                if is_bare && !main_line.contains(&node) {
                    removed.insert(node);
                }
            }
        }
        let mut tree = Tree::new(self.tree[NodeId::ROOT].clone());
        let mut copies = HashMap::from([(NodeId::ROOT, NodeId::ROOT)]);
        for node in self.nodes().filter(|node| !removed.contains(node)) {
            if let Some(parent) = self.parent(node) {
                copies.insert(node, tree.add(copies[&parent], self.tree[node].clone()));
            }
        }
        self.tree = tree;
        self.find_end();
    }
}
