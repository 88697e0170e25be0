//! Iterative deepening over the root moves, with aspiration windows and several best lines.

use std::cmp::Reverse;

use super::entry::Entry;
use super::node::Window;
use super::ordering::MovePicker;
use super::parameters::{self, NodeKind};
use super::searcher::{MAX_PLY, Searcher};
use super::solver::{Solver, unlimited_plies};
use super::value::{self, INFINITE, Value, is_loss, is_proven, win_at};
use crate::games::Attack;
use crate::games::gomoku::board::cell::{CELLS, Cell, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::simd::Isa;
use crate::sorting;
use crate::types::{Depth, Line};

pub const MAX_DEPTH: u32 = MAX_PLY as u32 - 28;

#[derive(Clone, Debug)]
pub struct RootMove {
    pub cell: Cell,
    /// From the last search that gave this move a value of its own, or else the estimate.
    pub value: Value,
    pub depth: u32,
    /// The replies that `value` expects.
    pub line: Vec<Cell>,
    /// Whether it is proven to lose. `value` then says how soon.
    pub is_lost: bool,
    /// Far from every stone, so searched only when all else loses.
    is_far: bool,
    /// In bits, where p is the policy's probability for the move.
    pub neg_log_p: f32,
    /// What its searches have cost, in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn to_line(&self) -> Line {
        let cells = std::iter::once(&self.cell).chain(&self.line);
        let moves = cells.map(|cell| cell.point().into()).collect();
        Line::new(moves, value::to_score(self.value), Depth::plies(self.depth))
    }
}

impl<I: Isa> Searcher<'_, I> {
    /// Every legal move, the likeliest first. `near` are the ones worth a search.
    pub fn root_moves(&mut self, near: Set, sees_threes: bool) -> Vec<RootMove> {
        let side = self.board.side();
        let fives = self.board.at_least(side, Threat::Five);
        let defences = self.board.defences().filter(|defences| sees_threes || defences.plies == 2);
        let estimate = self.evaluate();
        // The policy has learnt to compare only the moves that a search would try.
        let tried = defences.map_or(near, |defences| defences.moves) & self.board.empty();
        let mut likely = MovePicker::new();
        let mut others = MovePicker::new();
        self.board.isa.enter(
            #[inline(always)]
            || {
                for (picker, moves) in
                    [(&mut likely, tried), (&mut others, self.board.empty() - tried)]
                {
                    picker.fill(
                        moves,
                        &self.board,
                        &mut self.evaluator,
                        &self.histories.moves,
                        None,
                    );
                }
            },
        );
        let others = others.sorted().map(|(cell, _)| (cell, parameters::UNTRIED_NEG_LOG_P));
        let mut moves = Vec::with_capacity(CELLS);
        for (cell, neg_log_p) in likely.sorted().chain(others) {
            let (value, is_lost) = match defences.filter(|defences| !defences.moves.contains(cell))
            {
                _ if fives.contains(cell) => (win_at(1), false),
                Some(defences) => (-win_at(defences.plies), true),
                None => (estimate, false),
            };
            if self.board.allows(cell, side) {
                moves.push(RootMove {
                    cell,
                    value,
                    depth: 0,
                    line: Vec::new(),
                    is_lost,
                    is_far: !near.contains(cell),
                    neg_log_p,
                    nodes: 0,
                });
            }
        }
        // When nothing helps, it is still natural to take the opponent's best point.
        let urgency = |root: &RootMove| root.is_lost.then(|| self.board.threat(root.cell, !side));
        moves.sort_by_key(|root| (Reverse((root.value, urgency(root))), root.is_far));
        moves
    }

    /// Searches one depth, and leaves the best `lines` moves in order at the front.
    pub fn deepen(&mut self, moves: &mut [RootMove], depth: u32, lines: usize) {
        self.frames[0].estimate = self.evaluate();
        for found in 0..lines.min(moves.len()) {
            self.aspiration_search(&mut moves[found..], depth);
            if self.halted {
                break;
            }
        }
        let lines = lines.min(moves.len());
        sorting::by_key(&mut moves[..lines], |root| -root.value);
    }

    /// Brings the best move to the front, from an aspiration window around its last value.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].value;
        let mut width = self.parameters.aspiration;
        let (mut alpha, mut beta) = (guess - width, guess + width);
        if depth < parameters::ASPIRATION_DEPTH || is_proven(guess) {
            (alpha, beta) = (-INFINITE, INFINITE);
        }
        loop {
            let value = self.search_root(moves, Window::new(alpha, beta), depth);
            width += width / 2;
            if self.halted || alpha < value && value < beta {
                break;
            } else if is_proven(value) {
                (alpha, beta) = (-INFINITE, INFINITE);
            } else if value <= alpha {
                (alpha, beta) = ((value - width).max(-INFINITE), (alpha + beta) / 2 + 1);
            } else {
                beta = (value + width).min(INFINITE);
            }
        }
        demote_lost(moves);
    }

    /// Gives the threat solver `nodes` to find a win for us, and as many to refute the best move.
    pub fn consult_solver(&mut self, moves: &mut [RootMove], lines: usize, nodes: u64) {
        if self.halted || nodes < parameters::MIN_SOLVER_NODES || is_proven(moves[0].value) {
            return;
        }
        let side = self.board.side();
        let mut solver = Solver::new(self, side, Attack::Vct);
        let attempt =
            |solver: &mut Solver<I>| solver.attempt(unlimited_plies(solver.board()), nodes);
        if let Some(win) = attempt(&mut solver).win()
            && let Some(line) = solver.line(win)
            && let Some(index) = moves.iter().position(|root| root.cell == line[0].into())
        {
            moves[index].value = win_at(win.plies as usize);
            moves[index].line = line[1..].iter().map(|&point| point.into()).collect();
            moves[index].depth = moves[0].depth;
            moves[..=index].rotate_right(1);
            return;
        }
        let mut solver = Solver::new(self, !side, Attack::Vct);
        if let Some(win) = solver.after(moves[0].cell, attempt).win() {
            moves[0].value = -win_at(win.plies as usize + 1);
            moves[0].is_lost = true;
            moves[0].line.clear();
            self.deepen(moves, moves[0].depth, lines);
        }
    }

    /// The best replies to the move just searched. Where the search stopped, the table goes on.
    fn line_after(&mut self, first: Cell) -> Vec<Cell> {
        let mut line = self.continuation().to_vec();
        self.board.play(first);
        line.iter().for_each(|&cell| self.board.play(cell));
        while line.len() < MAX_PLY && self.board.best(self.board.side()) < Threat::Five {
            let hash_move =
                Entry::load(self.table, self.board.hash(), 0).and_then(|entry| entry.best);
            let must_block = self.board.best(!self.board.side()) == Threat::Five;
            let next = if must_block { self.board.blocks().first() } else { hash_move };
            let is_legal = |&cell: &Cell| {
                self.board.empty().contains(cell) && self.board.allows(cell, self.board.side())
            };
            let Some(cell) = next.filter(is_legal) else { break };
            self.board.play(cell);
            line.push(cell);
        }
        (0..=line.len()).for_each(|_| self.board.undo());
        line
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window, depth: u32) -> Value {
        let mut best = -INFINITE;
        let mut count = 0.0;
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let is_unlikely = self.parameters.is_pruned_at_root(depth, root.neg_log_p)
                && self.board.threat(root.cell, self.board.side()) < Threat::FourPlus;
            if (root.is_far || is_unlikely) && !is_loss(best) {
                continue;
            }
            let is_known = root.is_lost || root.value == win_at(1);
            let mut value = root.value;
            if !is_known {
                count += 1.0;
                let plies = depth as f32;
                let neg_log_p = root.neg_log_p.min(self.parameters.root_neg_log_p);
                let late =
                    self.parameters.late_move_reduction(NodeKind::ROOT, plies, count, neg_log_p);
                let reduction = (count > 1.0).then_some(late.max(0.0));
                let before = self.nodes;
                value = self.try_move(root.cell, window, plies - 1.0, reduction);
                root.nodes += self.nodes - before;
                if self.halted {
                    break;
                }
                // A win, once proven, stands even if a later search has lost sight of it.
                if value::is_win(root.value) && value < root.value {
                    value = root.value;
                } else if value > window.alpha {
                    root.value = value;
                    root.line = self.line_after(root.cell);
                }
                if is_loss(value) && value < window.beta {
                    root.value = value;
                    root.is_lost = true;
                }
            }
            best = best.max(value);
            if value > window.alpha {
                root.depth = depth;
                moves[..=index].rotate_right(1);
                if value >= window.beta {
                    break;
                }
                window.alpha = value;
            }
        }
        best
    }
}

/// If time ran out just as the best move proved to lose, any other is a better try.
fn demote_lost(moves: &mut [RootMove]) {
    if let Some(other) = moves.iter().position(|root| !root.is_lost) {
        moves[..=other].rotate_right(1);
    }
}
