//! Victory by continuous threats within so many plies: depth-first proof-number search.

use super::{Attempt, Breadth, PuzzleSolver};
use crate::games::gomoku::board::MoveList;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::Kernel;
use crate::games::gomoku::search::ordering::MovePicker;
use crate::games::gomoku::search::solver::{Child, ProofNumbers, Step, next_step};
use crate::games::gomoku::search::value::win_at;

/// The nodes spent on a win by threes in a position, before quiet moves are tried in it.
const NODES_BEFORE_QUIET: u64 = 256;

impl<I: Kernel> PuzzleSolver<'_, I> {
    /// Goes on from what the table holds, for about `nodes`.
    pub(super) fn threats(&mut self, breadth: Breadth, plies: u32, nodes: u64) -> Attempt {
        let known = self.length_bounds(self.searcher.board.hash()).lookup(breadth, plies);
        if known != Attempt::Open {
            return known;
        }
        let numbers =
            self.within(nodes, |this| this.visit(breadth, plies, ProofNumbers::UNBOUNDED));
        self.verdict(numbers)
    }

    pub(super) fn within<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer =
            std::mem::replace(&mut self.last_node, self.searcher.nodes.saturating_add(nodes));
        let result = work(self);
        self.last_node = outer;
        result
    }

    /// What the numbers of this position mean for the attacker.
    #[inline(always)]
    pub(super) fn verdict(&self, numbers: ProofNumbers) -> Attempt {
        match numbers.is_settled() {
            true if (numbers.success == 0) == self.is_attacking() => Attempt::Won(numbers.plies),
            true => Attempt::Failed,
            false => Attempt::Open,
        }
    }

    /// Works on the position until it is settled or a number reaches its bound.
    fn visit(&mut self, breadth: Breadth, plies: u32, bounds: ProofNumbers) -> ProofNumbers {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                self.searcher.count_node();
                let since = self.searcher.nodes;
                let numbers = match self.quick_win(breadth, plies) {
                    Some(length) => ProofNumbers::settled(true, length as usize),
                    None => self.explore(breadth, plies, bounds).0,
                };
                match self.verdict(numbers) {
                    Attempt::Won(length) => self.store_result(breadth, plies, Some(length), since),
                    Attempt::Failed => self.store_result(breadth, plies, None, since),
                    Attempt::Open => self.store_numbers(breadth, numbers, since),
                }
                numbers
            },
        )
    }

    #[inline(always)]
    pub(super) fn quick_win(&mut self, breadth: Breadth, plies: u32) -> Option<u32> {
        if !self.is_attacking() {
            return None;
        }
        let ply = self.searcher.board.ply();
        let plain = self.searcher.immediate_win().map(|length| length as u32);
        let seen = plain.or_else(|| Some((win_at(ply) - self.searcher.win_by_fours()?) as u32));
        match seen.filter(|&length| length <= plies) {
            None if breadth == Breadth::Quiet => {
                let attempt = self.threats(Breadth::Threes, plies, NODES_BEFORE_QUIET);
                if let Attempt::Won(length) = attempt { Some(length) } else { None }
            }
            seen => seen,
        }
    }

    /// The numbers of the position, and the move that comes out best.
    pub(super) fn explore(
        &mut self,
        breadth: Breadth,
        plies: u32,
        bounds: ProofNumbers,
    ) -> (ProofNumbers, Option<Cell>) {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                let is_attacking = self.is_attacking();
                let candidates = match is_attacking {
                    true => self.attacks(breadth, plies),
                    false => self.defences(breadth, plies),
                };
                let Some(MoveList { moves, plies: unlisted }) = candidates else {
                    return (ProofNumbers::settled(!is_attacking, 0), None);
                };
                let mut children = self.children(moves, breadth, plies - 1);
                loop {
                    let stop = self.searcher.halted || self.searcher.nodes >= self.last_node;
                    match next_step(&children, unlisted, bounds, stop) {
                        Step::Return(numbers, cell) => return (numbers, cell),
                        Step::Search(index, bounds) => {
                            let (cell, numbers) = &mut children[index];
                            *numbers = self.after(*cell, |it| it.visit(breadth, plies - 1, bounds));
                        }
                    }
                }
            },
        )
    }

    /// The legal `moves`, with numbers from the table or else from the network.
    #[inline(always)]
    fn children(&mut self, moves: Set, breadth: Breadth, plies: u32) -> Vec<Child> {
        for cell in moves {
            self.searcher.table.prefetch(self.key(self.searcher.board.hash_after(cell)));
        }
        let is_attacking = self.is_attacking();
        let only = moves.only();
        let mut picker = MovePicker::new();
        let mut lead = 0.0;
        if only.is_none() && !moves.is_empty() {
            let searcher = &mut self.searcher;
            lead = searcher.evaluate() as f32 * if is_attacking { 1.0 } else { -1.0 };
            picker.fill(moves, &searcher.board, &mut searcher.evaluator, &searcher.history);
        }
        let mut children = Vec::with_capacity(8);
        let mut forced = only.map(|cell| (cell, 0.0));
        while let Some((cell, neg_log_p)) = forced.take().or_else(|| picker.take()) {
            let board = &mut self.searcher.board;
            if !board.allows(cell, board.side()) {
                continue;
            }
            let hash = board.hash_after(cell);
            let numbers = match self.length_bounds(hash).lookup(breadth, plies) {
                Attempt::Won(length) => ProofNumbers::settled(!is_attacking, length as usize),
                Attempt::Failed => ProofNumbers::settled(is_attacking, 0),
                Attempt::Open => self.numbers(hash, breadth).unwrap_or_else(|| match only {
                    Some(_) => ProofNumbers::FORCED,
                    None => ProofNumbers::guess(is_attacking, lead, neg_log_p),
                }),
            };
            children.push((cell, numbers));
        }
        children
    }
}
