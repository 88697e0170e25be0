//! A proved win as a game tree.

use std::collections::HashSet;

use super::note::Note;
use super::record::{Entry, Record, Step};
use super::tree::NodeId;
use crate::games::{ProofNode, ProofTree};
use crate::position::Position;

/// A larger tree writes each position out once, and refers to it where lines transpose.
const MOST_UNFOLDED: u64 = 100_000;

const LEGEND: &str = "A reply that is not shown loses at once to a five, or else to the fours of \
                      the last reply that is.";
const TRANSPOSES: &str = "Transposes to an earlier line.";

impl Record {
    /// The stones of `position` as a set-up, and every line of the side to move's `strategy`.
    pub(crate) fn of_proof(position: &Position, strategy: &ProofTree) -> Self {
        let side = position.side();
        let start = strategy.root();
        let mut record =
            Self::from(Position::set_up(position.variant(), position.grid().clone(), side));
        let plies = strategy.plies(start);
        record.remark(&format!("A win for {side} within {plies} plies. {LEGEND}"));

        let is_folded = strategy.unfolded_size() > MOST_UNFOLDED;
        let mut written = HashSet::new();
        let mut to_write = vec![(NodeId::ROOT, side, start)];
        while let Some((node, colour, stage)) = to_write.pop() {
            if is_folded && stage != ProofNode::END && !written.insert(stage) {
                record.edit_note(node, |note| note.remark(TRANSPOSES));
                continue;
            }
            let first = to_write.len();
            for &(point, next) in strategy.moves(stage) {
                let entry = Entry::new(Step::Move(colour, point.into()), Note::default());
                to_write.push((record.tree.add(node, entry), !colour, next));
            }
            to_write[first..].reverse();
        }
        record.find_end();
        record
    }
}
