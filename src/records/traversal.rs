//! Passes over a whole tree: visiting it, building it, and reducing it to moves.

use anyhow::Result;

use super::error::Unwritable;
use super::note::Note;
use super::record::{Entry, Record, Step};
use super::tree::{NodeId, Tree};
use crate::position::Position;
use crate::types::{Colour, Move};

impl Record {
    /// Shows `visit` each node, parents first: the position before it, its move if it has one, the
    /// position after it, and its note. The positions have no history.
    pub(crate) fn each_position(
        &self,
        mut visit: impl FnMut(&Position, Option<(Colour, Move)>, &Position, &Note) -> Result<()>,
    ) -> Result<()> {
        let mut path = vec![self.start().clone()];
        for (depth, id) in self.tree.preorder() {
            path.truncate(depth + 1);
            let entry = &self.tree[id];
            let mut position = path[depth].without_history();
            entry.step.apply(&mut position)?;
            visit(&path[depth], entry.played(), &position, entry.note())?;
            path.push(position);
        }
        Ok(())
    }

    /// The tree in which `expand` gives each position's moves with their notes, and adds to its own
    /// note. It meets the nodes in the order of a file.
    pub(crate) fn grown(
        start: Position,
        mut expand: impl FnMut(&Position, &mut Note) -> Result<Vec<(Move, Note)>>,
    ) -> Result<Self> {
        let mut record = Self::from(start.clone());
        let mut to_grow = vec![(NodeId::ROOT, start)];
        while let Some((node, position)) = to_grow.pop() {
            let mut own = record.note(node).clone();
            let first = to_grow.len();
            for (mv, note) in expand(&position, &mut own)? {
                let step = Step::Move(position.side(), mv);
                let mut next = position.without_history();
                step.apply(&mut next)?;
                to_grow.insert(first, (record.tree.add(node, Entry::new(step, note)), next));
            }
            record.edit_note(node, |note| *note = own);
        }
        record.find_end();
        Ok(record)
    }

    /// The tree for a format that has only moves, with the sides in turn. Each node has its move
    /// and its notes, among which are those of the nodes after it that have no move.
    pub(super) fn move_tree(&self) -> Result<Tree<(Move, Vec<&Note>)>, Unwritable> {
        let may_omit_passes = self.start().variant().game().profile().keeps_turns;
        let mut tree = Tree::new((Move::Pass, Vec::new()));
        // For each node on the way to the one being copied, its copy and the side to move there.
        let mut path = Vec::new();
        for (depth, id) in self.tree.preorder() {
            path.truncate(depth);
            let (parent, side) =
                path.last().copied().unwrap_or((NodeId::ROOT, self.start().side()));
            let (copy, side) = match self.tree[id].step {
                Step::Stay => (parent, side),
                Step::Move(colour, mv) if colour == side || may_omit_passes => {
                    (tree.add(parent, (mv, Vec::new())), !colour)
                }
                Step::Move(..) | Step::SetUp(_) => return Err(Unwritable::SetUp),
            };
            path.push((copy, side));
            tree[copy].1.extend(self.tree[id].kept_note());
        }
        Ok(tree)
    }

    /// Marks the end of the main line, after the tree has been built.
    pub(super) fn find_end(&mut self) {
        let last = self.tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        self.end = (last, self.position_at(last));
    }
}
