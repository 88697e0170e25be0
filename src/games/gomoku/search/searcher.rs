//! The state of one search thread.

use arrayvec::ArrayVec;

use super::entry::SharedTable;
use super::histories::Histories;
use super::history::HistoryAt;
use super::parameters::Parameters;
use super::value::Value;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::eval::{Evaluator, Weights};
use crate::search::{Control, Task};
use crate::simd::Isa;

pub const MAX_PLY: usize = 128;
/// About a fifth of a millisecond.
const NODES_PER_POLL: u64 = 256;

/// The search stack's entry for one ply.
#[derive(Clone, Default)]
pub struct Frame {
    pub estimate: Value,
    /// Whether the side to move has a four to block.
    pub is_forced: bool,
    /// The ply, less two for each four that was blocked on the way here.
    pub unforced_ply: usize,
    /// The move that last caused a cut-off at a node whose `unforced_ply` is this ply.
    pub killer: Option<Cell>,
    /// The best line from here, at principal nodes.
    pub line: ArrayVec<Cell, MAX_PLY>,
}

/// One thread's search.
pub struct Searcher<'a, I> {
    pub board: Board<I>,
    pub evaluator: Evaluator<'a>,
    pub histories: Histories,
    pub parameters: Parameters,
    pub control: &'a Control,
    pub table: SharedTable<'a>,
    pub nodes: u64,
    /// The count that `control` has been told of.
    reported: u64,
    /// Once set, values mean nothing and none is stored.
    pub halted: bool,
    pub frames: Vec<Frame>,
}

impl<'a, I: Isa> Searcher<'a, I> {
    pub fn new(
        board: Board<I>,
        weights: &'a Weights,
        parameters: &Parameters,
        histories: Histories,
        task: &Task<'a>,
    ) -> Self {
        Self {
            evaluator: Evaluator::new(weights, &board),
            board,
            histories,
            parameters: *parameters,
            control: task.control,
            table: SharedTable(task.table),
            nodes: 0,
            reported: 0,
            halted: false,
            frames: vec![Frame::default(); MAX_PLY + 1],
        }
    }

    /// For a puzzle, which owes nothing to any earlier search.
    pub fn for_puzzle(board: Board<I>, weights: &'a Weights, task: &Task<'a>) -> Self {
        let histories = Histories::new(board.empty());
        Self::new(board, weights, &Parameters::DEFAULT, histories, task)
    }

    #[inline(always)]
    pub fn history(&mut self) -> HistoryAt<'_, I> {
        self.histories.moves.at(&self.board, &self.parameters)
    }

    /// Reports the nodes so far, and learns whether to end.
    pub fn poll(&mut self) {
        self.halted = self.control.poll(self.nodes - self.reported);
        self.reported = self.nodes;
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        // The first nodes wait for fresh pages of the table, and can be a thousand times slower.
        if self.nodes - self.reported >= NODES_PER_POLL.min(self.nodes / 16) {
            self.poll();
        }
    }

    /// The best line after the root move that was searched last.
    pub fn continuation(&self) -> &[Cell] {
        &self.frames[1].line
    }

    pub fn extend_line(&mut self, ply: usize, cell: Cell) {
        let [here, next, ..] = &mut self.frames[ply..] else { return };
        here.line.clear();
        here.line.push(cell);
        here.line.extend(next.line.iter().copied());
    }
}
