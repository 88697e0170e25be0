//! The public view of a record's tree.

use std::fmt;
use std::time::Duration;

use super::record::Record;
use super::tree::NodeId;
use crate::position::Position;
use crate::types::{Colour, Move};

impl Record {
    /// The start of the game, before any move.
    pub fn root(&self) -> Node<'_> {
        Node { record: self, id: NodeId::ROOT }
    }

    /// The nodes after the root along the game as it was played.
    ///
    /// ```
    /// let record: flipfive::Record = "(;GM[2];B[fe](;W[df])(;W[ff]))".parse()?;
    /// let moves = record.main_line().filter_map(|node| Some(node.played()?.1.to_string()));
    /// assert_eq!(Vec::from_iter(moves), ["F5", "D6"]);
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.line_from(NodeId::ROOT).skip(1).map(|id| Node { record: self, id })
    }
}

/// A place in a [`Record`]'s tree.
///
/// ```
/// let record: flipfive::Record = "(;GM[2];B[fe](;W[df];B[cc])(;W[ff]))".parse()?;
/// let mut to_visit = vec![record.root()];
/// let mut lines = 0;
/// while let Some(node) = to_visit.pop() {
///     lines += usize::from(node.children().next().is_none());
///     to_visit.extend(node.children());
/// }
/// assert_eq!(lines, 2);
/// # Ok::<(), flipfive::ReadError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    record: &'a Record,
    id: NodeId,
}

impl<'a> Node<'a> {
    /// The move that leads here. The root has none, nor has a node that only sets up stones or
    /// holds a comment.
    pub fn played(self) -> Option<(Colour, Move)> {
        self.record.tree[self.id].played()
    }

    /// The node that continues this line, and then its variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.record.tree.children(self.id).map(move |id| Self { id, ..self })
    }

    /// The position here, which is replayed from the start.
    pub fn position(self) -> Position {
        self.record.position_at(self.id)
    }

    /// The comment on this node.
    pub fn comment(self) -> Option<&'a str> {
        Some(&*self.record.note(self.id).comment).filter(|comment| !comment.is_empty())
    }

    /// How long the move took, if the file says.
    pub fn time(self) -> Option<Duration> {
        self.record.note(self.id).time
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Node").field("played", &self.played()).finish_non_exhaustive()
    }
}
