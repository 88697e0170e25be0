//! The threat solver, which proves wins for the search and answers puzzles.
//!
//! It asks whether the attacker wins within so many plies. `threats` is the proof-number search,
//! `moves` lists what it must try, and `estimates` says where to look first. `fours` finds VCFs,
//! `table` stores what is proved, and `proof` turns a win into a line or a proof tree.

mod estimates;
mod fours;
mod moves;
mod proof;
mod table;
mod threats;
mod verdict;

use std::sync::atomic::AtomicU8;

use estimates::Child;
pub use verdict::Verdict;

use super::searcher::Searcher;
use crate::games::Attack;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::simd::Isa;
use crate::types::Colour;

/// More plies than any win takes from here, and odd, as they are when the attacker is to move.
///
/// They fall as the board fills, so what failed earlier in a game is still known to fail.
pub fn unlimited_plies<I: Isa>(board: &Board<I>) -> u32 {
    (board.empty().into_iter().count() as u32 + 1) | 1
}

/// How many threads are at work on each position, by its hash. Others then prefer another move.
pub struct Occupancy([AtomicU8; 4096]);

impl Occupancy {
    pub const fn new() -> Self {
        Self([const { AtomicU8::new(0) }; _])
    }

    #[inline(always)]
    fn of(&self, hash: u64) -> &AtomicU8 {
        &self.0[hash as usize % self.0.len()]
    }
}

/// One thread's search for one side's win. A later solver goes on from what is in the table.
pub struct Solver<'s, 'a, I> {
    searcher: &'s mut Searcher<'a, I>,
    attacker: Colour,
    attack: Attack,
    /// There is none if this thread works alone.
    occupancy: Option<&'s Occupancy>,
    /// The searcher's node count at which a search is left open.
    last_node: u64,
    /// The searcher's node count at which a quick look for a VCF ends.
    last_quick_node: u64,
    /// The open children of every position on the current line.
    children: Vec<Child>,
}

impl<'s, 'a, I: Isa> Solver<'s, 'a, I> {
    pub fn new(searcher: &'s mut Searcher<'a, I>, attacker: Colour, attack: Attack) -> Self {
        Self {
            searcher,
            attacker,
            attack,
            occupancy: None,
            last_node: u64::MAX,
            last_quick_node: 0,
            children: Vec::new(),
        }
    }

    /// The same, as one of the threads that share `occupancy`.
    pub fn sharing(self, occupancy: Option<&'s Occupancy>) -> Self {
        Self { occupancy, ..self }
    }

    pub fn board(&self) -> &Board<I> {
        &self.searcher.board
    }

    pub fn is_halted(&self) -> bool {
        self.searcher.halted
    }

    #[inline(always)]
    pub fn is_attacking(&self) -> bool {
        self.searcher.board.side() == self.attacker
    }

    pub fn legal_cells(&mut self) -> Vec<Cell> {
        let board = &mut self.searcher.board;
        board.empty().into_iter().filter(|&cell| board.allows(cell, board.side())).collect()
    }

    /// What `look` sees after a stone of the side to move.
    #[inline(always)]
    pub fn after<R>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> R) -> R {
        self.searcher.board.play(cell);
        let seen = look(self);
        self.searcher.board.undo();
        seen
    }

    /// What `look` sees if the side to move passes. It must not evaluate.
    #[inline(always)]
    fn after_pass<R>(&mut self, look: impl FnOnce(&mut Self) -> R) -> R {
        self.searcher.board.pass();
        let seen = look(self);
        self.searcher.board.pass();
        seen
    }

    /// Gives `work` about this many nodes.
    fn within<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.last_node;
        self.last_node = self.searcher.nodes.saturating_add(nodes);
        let result = work(self);
        self.last_node = outer;
        result
    }

    #[inline(always)]
    fn must_stop(&self) -> bool {
        self.searcher.halted || self.searcher.nodes >= self.last_node
    }
}
