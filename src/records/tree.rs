//! An ordered tree in one `Vec`. Nothing here recurses, so depth costs no stack.

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// A node of a [`Tree`]. It stays valid as the tree grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tree<T>(Vec<Slot<T>>);

#[derive(Clone, Debug, PartialEq)]
struct Slot<T> {
    value: T,
    parent: Option<NodeId>,
    /// The first and the last.
    children: Option<(NodeId, NodeId)>,
    next_sibling: Option<NodeId>,
}

impl<T> Tree<T> {
    pub fn new(root: T) -> Self {
        Self(vec![Slot { value: root, parent: None, children: None, next_sibling: None }])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Gives `parent` a last child. The readers' limits keep a tree far below 2^32 nodes.
    pub fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.0.len() as u32));
        self.0.push(Slot { value, parent: Some(parent), children: None, next_sibling: None });
        let children = self.0[parent.index()].children;
        if let Some((_, last)) = children {
            self.0[last.index()].next_sibling = Some(id);
        }
        self.0[parent.index()].children = Some((children.map_or(id, |(first, _)| first), id));
        id
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.0[id.index()].parent
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.0[id.index()].children.map(|(first, _)| first)
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.0[id.index()].next_sibling
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// Whether the node's parent has other children too.
    pub fn has_siblings(&self, id: NodeId) -> bool {
        self.parent(id).is_some_and(|parent| self.children(parent).nth(1).is_some())
    }

    /// `id`, its first child, that one's first child, and so on.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(Some(id), |&node| self.first_child(node))
    }

    /// The nodes from the root down to `id`.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    /// Every node with its depth, parents before children, from the root at depth 0.
    pub fn preorder(&self) -> impl Iterator<Item = (usize, NodeId)> {
        successors(Some((0, NodeId::ROOT)), |&(mut depth, mut id)| {
            if let Some(child) = self.first_child(id) {
                return Some((depth + 1, child));
            }
            loop {
                if let Some(sibling) = self.next_sibling(id) {
                    return Some((depth, sibling));
                }
                (id, depth) = (self.parent(id)?, depth - 1);
            }
        })
    }
}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.0[id.index()].value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.0[id.index()].value
    }
}
