//! The principal variation search below the root, with its pruning, reductions and extensions.
//!
//! Depth is fractional. A move is pruned only once another has escaped a proven loss, and no
//! margin returns a proven value, so a win or loss that comes out of here is a proof.

use arrayvec::ArrayVec;

use super::entry::Entry;
use super::margins::{self, Outlook};
use super::ordering::{History, Ranking};
use super::value::{INFINITE, Value, is_loss, is_proven, win_at};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::cell::{Cell, Set};
use crate::games::gomoku::evaluation::Evaluator;
use crate::games::gomoku::evaluation::Weights;
use crate::games::gomoku::kernels::Kernels;
use crate::games::gomoku::store::Store;
use crate::games::gomoku::threat::Threat;
use crate::search::{Control, Task};

pub const MAX_PLY: usize = 128;
/// About a fifth of a millisecond.
const NODES_PER_POLL: u64 = 256;

/// What a position on the current line tells those below it.
#[derive(Clone, Default)]
struct Frame {
    estimate: Value,
    /// The best line from here, at principal nodes.
    line: ArrayVec<Cell, MAX_PLY>,
}

/// What is asked of a node.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
    /// Whether a null-window node is expected to fail high.
    pub expects_cut: bool,
}

impl Window {
    pub const fn new(alpha: Value, beta: Value) -> Self {
        Self { alpha, beta, expects_cut: false }
    }

    /// The null window that asks whether the value is at least `beta`.
    pub const fn at(beta: Value, expects_cut: bool) -> Self {
        Self { alpha: beta - 1, beta, expects_cut }
    }

    const fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The window as the other side sees it.
    const fn flipped(self) -> Self {
        let expects_cut = !self.is_principal() && !self.expects_cut;
        Self { alpha: -self.beta, beta: -self.alpha, expects_cut }
    }
}

/// What a node knows by the time that it tries its moves.
struct Node {
    window: Window,
    depth: f32,
    entry: Option<Entry>,
    /// A move to leave out, in the test of whether it is the only good one.
    excluded: Option<Cell>,
    outlook: Outlook,
}

/// One thread's search.
pub struct Searcher<'a, I> {
    pub board: Board<I>,
    pub evaluator: Evaluator<'a>,
    pub history: History,
    pub control: &'a Control,
    pub store: Store<'a>,
    pub nodes: u64,
    /// The count that `control` has been told of.
    reported: u64,
    /// Once set, values mean nothing and none is stored.
    pub halted: bool,
    frames: Vec<Frame>,
}

impl<'a, I: Kernels> Searcher<'a, I> {
    pub fn new(board: Board<I>, weights: &'a Weights, task: &Task<'a>) -> Self {
        Self {
            evaluator: Evaluator::new(weights, &board),
            board,
            history: History::new(),
            control: task.control,
            store: Store(task.table),
            nodes: 0,
            reported: 0,
            halted: false,
            frames: vec![Frame::default(); MAX_PLY + 1],
        }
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

    /// The value of a move: first by a reduced null-window search, unless it is the node's first.
    #[inline(always)]
    pub fn try_move(
        &mut self,
        cell: Cell,
        window: Window,
        depth: f32,
        reduction: Option<f32>,
    ) -> Value {
        self.store.prefetch(self.board.hash_after(cell));
        self.board.play(cell);
        let mut value = INFINITE;
        if let Some(reduction) = reduction {
            // A sliver of depth still gets the table and the margins, which a leaf does not.
            let reduced = (depth - reduction).max(depth.min(0.1));
            value = -self.search(Window::at(-window.alpha, true), reduced, None);
            if value > window.alpha && reduced < depth && !is_proven(value) {
                value = -self.search(Window::at(-window.alpha, !window.expects_cut), depth, None);
            }
        }
        if reduction.is_none() || window.is_principal() && value > window.alpha {
            value = -self.search(window.flipped(), depth, None);
        }
        self.board.undo();
        value
    }

    fn search(&mut self, window: Window, depth: f32, excluded: Option<Cell>) -> Value {
        self.board.isa.enter(
            #[inline(always)]
            || self.visit(window, depth, excluded),
        )
    }

    /// Everything that can settle a node without trying its moves.
    #[inline(always)]
    fn visit(&mut self, window: Window, mut depth: f32, excluded: Option<Cell>) -> Value {
        let (ply, side) = (self.board.ply(), self.board.side());
        let Window { alpha, beta, .. } = window;
        self.count_node();
        self.frames[ply].line.clear();
        if let Some(plies) = self.plain_win() {
            return win_at(ply + plies);
        } else if self.halted || self.board.empty().is_empty() {
            return 0;
        } else if ply >= MAX_PLY {
            return self.evaluate();
        } else if self.board.best(!side) == Threat::Five {
            return self.block_four(window, depth);
        } else if win_at(ply + 3) <= alpha {
            return win_at(ply + 3);
        } else if depth <= 0.0 {
            let estimate = self.evaluate();
            return if estimate >= beta {
                estimate
            } else {
                self.win_by_fours().unwrap_or(estimate)
            };
        }

        let entry = Entry::load(self.store, self.board.hash(), ply);
        if let Some(entry) = entry
            && !window.is_principal()
            && excluded.is_none()
            && (entry.depth >= depth || entry.is_proof())
            && entry.decides(beta)
        {
            return entry.value;
        }

        let estimate = self.evaluate();
        self.frames[ply].estimate = estimate;
        let improving = ply >= 2 && estimate > self.frames[ply - 2].estimate;
        if !window.is_principal() && excluded.is_none() {
            let informed = entry.filter(|entry| !is_proven(entry.value) && entry.decides(estimate));
            let estimate = informed.map_or(estimate, |entry| entry.value);
            if !is_proven(beta) && estimate - margins::futility(depth, improving) >= beta {
                return estimate;
            }
            if entry.is_none()
                && let Some(win) = self.win_by_fours().filter(|&win| win >= beta)
            {
                return win;
            }
            if margins::razor(depth).is_some_and(|margin| estimate + margin < alpha) {
                return estimate;
            }
        }

        // A best move from a much shallower search, or none, means that this node is new.
        match entry.filter(|entry| entry.best.is_some()) {
            Some(entry) if window.is_principal() => {
                depth -= margins::stale_reduction(depth - entry.depth);
            }
            None if depth > 3.0 => depth -= 0.5,
            _ => {}
        }

        if !window.is_principal() && !is_proven(beta) && depth > 2.0 && excluded.is_none() {
            depth -= margins::lead_reduction(depth, estimate - beta);
        }
        let was_principal = window.is_principal() || entry.is_some_and(|entry| entry.was_principal);
        let outlook = Outlook { improving, was_principal, expects_cut: window.expects_cut };
        self.try_moves(Node { window, depth, entry, excluded, outlook })
    }

    /// The reply to a four costs no depth.
    #[inline(always)]
    fn block_four(&mut self, mut window: Window, depth: f32) -> Value {
        let ply = self.board.ply();
        self.frames[ply].estimate = -self.frames[ply - 1].estimate;
        let mut best = -win_at(ply + 2);
        for cell in self.board.blocks() {
            if best < window.beta && self.board.allows(cell, self.board.side()) {
                let value = self.try_move(cell, window, depth + margins::BLOCK_EXTENSION, None);
                if value > window.alpha && window.is_principal() {
                    self.extend_line(ply, cell);
                }
                best = best.max(value);
                window.alpha = window.alpha.max(value - 1).min(window.beta - 1);
            }
        }
        best
    }

    #[inline(always)]
    fn try_moves(&mut self, mut node: Node) -> Value {
        let (ply, side) = (self.board.ply(), self.board.side());
        let is_principal = node.window.is_principal();
        let defences = self.board.defences();
        let moves = defences.map_or(self.board.near(), |defences| defences.moves);
        // Far points are tried only to complete the proof of a loss.
        let mut batches =
            [moves, defences.map_or(self.board.empty() - moves, |_| Set::EMPTY)].into_iter();
        let mut best_value = defences.map_or(-INFINITE, |defences| -win_at(ply + defences.plies));
        let remembered =
            node.entry.and_then(|entry| entry.best).filter(|&cell| moves.contains(cell));
        let mut first = remembered;
        let (mut ranking, mut failed) = (Ranking::new(), ArrayVec::<Cell, 16>::new());
        let (mut best, mut count) = (None, 0.0);
        loop {
            let (cell, surprise) = if let Some(cell) = first.take() {
                (cell, 0.0)
            } else if let Some(next) = ranking.take() {
                if Some(next.0) == remembered {
                    continue;
                }
                next
            } else if (batches.len() == 2 || is_loss(best_value))
                && let Some(batch) = batches.next()
            {
                ranking.fill(batch, &self.board, &mut self.evaluator, &self.history);
                continue;
            } else {
                break;
            };
            if Some(cell) == node.excluded || !self.board.allows(cell, side) {
                continue;
            }
            count += 1.0;
            if !is_loss(best_value) && node.outlook.is_too_late(node.depth, count, surprise) {
                break;
            }

            let mut depth = node.depth - 1.0;
            if defences.is_some_and(|defences| defences.plies == 4)
                && self.board.threat(cell, side) < Threat::Four
            {
                depth += margins::DEFENCE_EXTENSION;
            }
            if Some(cell) == remembered {
                match self.extension(&node, cell) {
                    Some(extension) => depth += extension,
                    None => return node.window.beta,
                }
            }
            let reduction =
                (count > 1.0).then(|| node.outlook.reduction(node.depth, count, surprise));
            let value = self.try_move(cell, node.window, depth, reduction);
            if self.halted {
                return 0;
            }
            best_value = best_value.max(value);
            if value > node.window.alpha {
                best = Some(cell);
                if is_principal {
                    self.extend_line(ply, cell);
                }
                if value >= node.window.beta {
                    self.history.reward(&self.board, cell, &failed, node.depth);
                    break;
                }
                node.window.alpha = value;
                // The moves that remain now have less chance of mattering.
                if node.depth > 2.0 && node.depth < 12.0 && !is_proven(value) {
                    node.depth -= margins::RAISED_ALPHA_REDUCTION;
                }
            }
            let _ = failed.try_push(cell);
        }

        if node.excluded.is_some() {
            return best_value;
        } else if best_value == -INFINITE {
            // Every point left is forbidden.
            return 0;
        }
        let cut = best_value >= node.window.beta;
        let entry = Entry {
            value: best_value,
            at_least: cut || best.is_some(),
            at_most: !cut,
            depth: node.depth,
            best: best.or(remembered),
            was_principal: node.outlook.was_principal,
        };
        // A much deeper bound is worth more than this one.
        if is_principal
            || entry.is_proof()
            || node.entry.is_none_or(|old| old.depth < node.depth + 4.0)
        {
            entry.save(self.store, self.board.hash(), ply);
        }
        best_value
    }

    /// Extra depth for the remembered move, most of all when no other comes close to it.
    ///
    /// `None` if other moves reach beta too, so that the node can be cut.
    #[inline(always)]
    fn extension(&mut self, node: &Node, cell: Cell) -> Option<f32> {
        let trusted = |entry: &Entry| {
            entry.at_least && !is_proven(entry.value) && entry.depth >= node.depth - 2.5
        };
        let Some(entry) =
            node.entry.filter(trusted).filter(|_| node.depth >= margins::SINGULAR_DEPTH)
        else {
            return Some(if node.window.is_principal() { 0.25 } else { 0.1 });
        };
        let bar = entry.value - margins::singular(node.depth);
        let others =
            self.search(Window::at(bar, node.window.expects_cut), node.depth / 2.0, Some(cell));
        if others < bar {
            Some(if !node.window.is_principal() && others < bar - 60 { 1.5 } else { 1.0 })
        } else if bar >= node.window.beta && !is_proven(node.window.beta) {
            None
        } else {
            Some(if entry.value >= node.window.beta { -1.0 } else { 0.0 })
        }
    }

    fn extend_line(&mut self, ply: usize, cell: Cell) {
        let [here, next, ..] = &mut self.frames[ply..] else { return };
        here.line.clear();
        here.line.push(cell);
        here.line.extend(next.line.iter().copied());
    }
}
