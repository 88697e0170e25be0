//! A proved win as a game tree.

use std::collections::HashSet;

use super::note::Note;
use super::record::{Entry, Record, Step};
use crate::games::{ProofNode, ProofTree};
use crate::position::Position;

/// A larger tree writes each position out once, and refers to it where lines transpose.
const MOST_UNFOLDED: u64 = 100_000;

const LEGEND: &str = "A reply that is not shown loses at once to a five, or else to the fours of \
                      the last reply that is.";
const TRANSPOSES: &str = "Transposes to an earlier line.";

impl Record {
    /// A win from [`Searcher::proof_tree`](crate::Searcher::proof_tree) as a record: the stones of
    /// `position` as a set-up, and then every line of the proof.
    pub fn of_proof(position: &Position, proof: &ProofTree) -> Self {
        let grid = position.grid().clone();
        Self::of_moves_and_proof(Position::set_up(position.variant(), grid, position.side()), proof)
    }

    /// The same after the game's own moves, for the formats that cannot set stones up.
    pub(crate) fn of_moves_and_proof(position: Position, proof: &ProofTree) -> Self {
        let side = position.side();
        let start = proof.root();
        let mut record = Self::from(position);
        let legend = format!("A win for {side} within {} plies. {LEGEND}", proof.plies(start));
        record.edit_note(record.last_node(), |note| note.remark(&legend));

        let is_folded = proof.unfolded_size() > MOST_UNFOLDED;
        let mut written = HashSet::new();
        let mut to_write = vec![(record.last_node(), side, start)];
        while let Some((node, colour, stage)) = to_write.pop() {
            if is_folded && stage != ProofNode::END && !written.insert(stage) {
                record.edit_note(node, |note| note.remark(TRANSPOSES));
                continue;
            }
            let first = to_write.len();
            for &(point, next) in proof.moves(stage) {
                let entry = Entry::new(Step::Move(colour, point.into()), Note::default());
                to_write.push((record.tree.add(node, entry), !colour, next));
            }
            to_write[first..].reverse();
        }
        record.find_end();
        record
    }
}
