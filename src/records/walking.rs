//! A whole tree with the position at each node: read in one pass, or grown in one.

use anyhow::Result;

use super::note::Note;
use super::record::{Entry, Record, Step};
use super::tree::NodeId;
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
            let (entry, mut position) = (&self.tree[id], path[depth].without_history());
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
            let (mut own, first) = (record.note(node).clone(), to_grow.len());
            for (mv, note) in expand(&position, &mut own)? {
                let (step, mut next) =
                    (Step::Move(position.side(), mv), position.without_history());
                step.apply(&mut next)?;
                to_grow.insert(first, (record.tree.add(node, Entry::new(step, note)), next));
            }
            record.edit_note(node, |note| *note = own);
        }
        record.find_end();
        Ok(record)
    }

    /// Marks the end of the main line, after the tree has been built.
    pub(super) fn find_end(&mut self) {
        let last = self.tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        self.end = (last, self.position_at(last));
    }
}
