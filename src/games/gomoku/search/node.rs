//! The principal variation search below the root, with its pruning, reductions and extensions.
//!
//! Depth is fractional. A move is pruned only once another has escaped a proven loss, and no
//! margin returns a proven value, so a win or loss that comes out of here is a proof.
//!
//! Techniques marked (Rapfi) are in its `search/ab/search.cpp`, and those marked (Reckless) in
//! that chess engine's `src/search.rs`.

use arrayvec::ArrayVec;

use super::entry::Entry;
use super::ordering::MovePicker;
use super::parameters::{NodeKind, least_threats};
use super::searcher::{Frame, MAX_PLY, Searcher};
use super::value::{INFINITE, Value, is_loss, is_proven, win_at};
use crate::games::gomoku::board::cell::{Cell, STARS, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::simd::Isa;

/// A node's alpha-beta window.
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

    const fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The window as the other side sees it.
    const fn flipped(self) -> Self {
        let expects_cut = !self.is_pv() && !self.expects_cut;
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
    kind: NodeKind,
}

impl<I: Isa> Searcher<'_, I> {
    /// The value of a move. Unless it is the node's first, a null-window search comes first, with a
    /// late-move reduction (LMR; Reckless).
    #[inline(always)]
    pub fn try_move(
        &mut self,
        cell: Cell,
        window: Window,
        depth: f32,
        reduction: Option<f32>,
    ) -> Value {
        // A leaf does not use the table.
        if depth > 0.0 {
            self.table.prefetch(self.board.hash_after(cell));
        }
        self.board.play(cell);
        let mut value = INFINITE;
        if let Some(reduction) = reduction {
            // Any depth above zero still probes the table and prunes, which a leaf does not.
            let reduced = (depth - reduction).max(depth.min(0.1));
            value = -self.search(Window::at(-window.alpha, true), reduced, None);
            if value > window.alpha && reduced < depth && !is_proven(value) {
                value = -self.search(Window::at(-window.alpha, !window.expects_cut), depth, None);
            }
        }
        if reduction.is_none() || window.is_pv() && value > window.alpha {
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
        let ply = self.board.ply();
        let side = self.board.side();
        let Window { alpha, beta, .. } = window;
        self.count_node();
        self.frames[ply].line.clear();
        let is_forced = self.board.best(!side) == Threat::Five;
        self.frames[ply].is_forced = is_forced;
        let Frame { unforced_ply, is_forced: follows_block, .. } = self.frames[ply - 1];
        self.frames[ply].unforced_ply =
            if follows_block { unforced_ply.saturating_sub(1) } else { unforced_ply + 1 };
        if let Some(plies) = self.immediate_win() {
            return win_at(ply + plies);
        } else if self.halted || self.board.empty().is_empty() {
            return 0;
        } else if ply >= MAX_PLY {
            return self.evaluate();
        } else if is_forced {
            return self.block_four(window, depth);
        } else if win_at(ply + 3) <= alpha {
            // Mate-distance pruning.
            return win_at(ply + 3);
        } else if depth <= 0.0 {
            // Quiescence: stand pat, or win by continuous fours (Rapfi).
            let estimate = self.estimate();
            return if estimate >= beta {
                estimate
            } else {
                self.win_by_fours().unwrap_or(estimate)
            };
        }

        let entry = Entry::load(self.table, self.board.hash(), ply);
        if let Some(entry) = entry
            && !window.is_pv()
            && excluded.is_none()
            && (entry.depth >= depth || entry.is_proof())
            && entry.decides(beta)
        {
            if let Some(best) = entry.best.filter(|_| entry.value >= beta) {
                self.history().table_cut_off(best, depth);
            }
            return entry.value;
        }

        let estimate = self.estimate();
        self.frames[ply].estimate = estimate;
        let improving = ply >= 2 && estimate > self.frames[ply - 2].estimate;
        let swing = self.evaluator.swing(&self.board);
        if !window.is_pv() && excluded.is_none() {
            let threatened = self.board.best(!side) >= Threat::FourThree;
            let bound = entry.filter(|entry| !is_proven(entry.value) && entry.decides(estimate));
            let estimate = bound.map_or(estimate, |entry| entry.value);
            // Reverse futility pruning (Rapfi).
            if !is_proven(beta)
                && estimate - self.parameters.futility_margin(depth, improving, threatened, swing)
                    >= beta
            {
                return estimate - self.parameters.cut_damping(depth, estimate - beta);
            }
            if entry.is_none()
                && let Some(win) = self.win_by_fours().filter(|&win| win >= beta)
            {
                self.histories.corrections.add(&self.board, self.parameters.correction(depth, win));
                return win;
            }
            // Razoring (Rapfi): the fours have been tried, and nothing else will reach alpha.
            if self
                .parameters
                .razor_margin(depth, swing)
                .is_some_and(|margin| estimate + margin < alpha)
            {
                return estimate;
            }
        }

        // Internal iterative reduction (Reckless): a node with no hash move is new, as is a
        // principal one whose hash move is stale (Rapfi).
        match entry.filter(|entry| entry.best.is_some()) {
            Some(entry) if window.is_pv() => {
                depth -= self.parameters.stale_reduction(depth - entry.depth);
            }
            None if depth > self.parameters.iir_depth => depth -= self.parameters.iir_reduction,
            _ => {}
        }

        // A softer futility: an estimate well above beta needs less proof.
        if !window.is_pv() && !is_proven(beta) && excluded.is_none() {
            depth -= self.parameters.lead_reduction(depth, estimate - beta);
            // A value that is expected to swing across beta needs more.
            depth += self.parameters.swing_extension(depth, estimate - beta, swing);
        }
        let was_pv = window.is_pv() || entry.is_some_and(|entry| entry.was_pv);
        let lead = ((estimate - alpha) as f32 / 100.0).clamp(-2.0, 2.0);
        let kind = NodeKind { improving, was_pv, expects_cut: window.expects_cut, lead };
        self.try_moves(Node { window, depth, entry, excluded, kind })
    }

    /// The forced-reply extension (Rapfi): blocking a four costs no depth.
    #[inline(always)]
    fn block_four(&mut self, mut window: Window, depth: f32) -> Value {
        let ply = self.board.ply();
        self.frames[ply].estimate = -self.frames[ply - 1].estimate;
        let mut best = -win_at(ply + 2);
        for cell in self.board.blocks() {
            if best < window.beta && self.board.allows(cell, self.board.side()) {
                let value =
                    self.try_move(cell, window, depth + self.parameters.block_extension, None);
                if value > window.alpha && window.is_pv() {
                    self.extend_line(ply, cell);
                }
                best = best.max(value);
                window.alpha = window.alpha.max(value - 1).min(window.beta - 1);
            }
        }
        best
    }

    /// The moves that are worth scoring when there is no threat to answer.
    #[inline(always)]
    fn candidates(&self, depth: f32) -> Set {
        let (board, side) = (&self.board, self.board.side());
        let Some([ours, theirs]) = least_threats(depth) else { return board.near() };
        board.near() & (board.at_least(side, ours) | board.at_least(!side, theirs))
    }

    #[inline(always)]
    fn try_moves(&mut self, mut node: Node) -> Value {
        let ply = self.board.ply();
        let side = self.board.side();
        let is_pv = node.window.is_pv();
        let defences = self.board.defences();
        let moves = defences.map_or(self.board.near(), |defences| defences.moves);
        // The other points are tried only to complete the proof of a loss.
        let mut batches = if defences.is_some() {
            [moves, Set::EMPTY].into_iter()
        } else {
            let candidates = self.candidates(node.depth);
            [candidates, self.board.empty() - candidates].into_iter()
        };
        let mut best_value = defences.map_or(-INFINITE, |defences| -win_at(ply + defences.plies));
        let hash_move =
            node.entry.and_then(|entry| entry.best).filter(|&cell| moves.contains(cell));
        let killer_ply = self.frames[ply].unforced_ply;
        let own_four = self.board.recent(2).filter(|_| self.frames[ply - 1].is_forced);
        let mut first = hash_move;
        let mut picker = MovePicker::new();
        let mut failed = ArrayVec::<Cell, 16>::new();
        let mut best = None;
        let mut count = 0.0;
        loop {
            let (cell, mut neg_log_p) = if let Some(cell) = first.take() {
                (cell, 0.0)
            } else if let Some(next) = picker.take() {
                if Some(next.0) == hash_move {
                    continue;
                }
                next
            } else if (batches.len() == 2 || is_loss(best_value))
                && let Some(batch) = batches.next()
            {
                let killer = self.frames[killer_ply].killer;
                picker.fill(batch, &self.board, &mut self.evaluator, &self.histories.moves, killer);
                continue;
            } else {
                break;
            };
            if Some(cell) == node.excluded || !self.board.allows(cell, side) {
                continue;
            }
            // Late-move pruning and policy pruning (Rapfi).
            let is_pruned = |neg_log_p| {
                !is_loss(best_value)
                    && self.parameters.is_pruned(node.kind, node.depth, count + 1.0, neg_log_p)
            };
            if is_pruned(neg_log_p) {
                break;
            }
            let mut depth = node.depth - 1.0;
            let threat = self.board.threat(cell, side);
            if count == 0.0 {
                depth -= self.parameters.first_move_reduction(neg_log_p);
            } else {
                let is_unrelated = own_four.is_some_and(|four| !STARS[four].contains(cell));
                neg_log_p += self.parameters.redundancy_bits(threat, is_unrelated);
                if is_pruned(neg_log_p) {
                    continue;
                }
            }
            count += 1.0;

            let is_four = threat >= Threat::Four;
            if defences.is_some_and(|defences| defences.plies == 4) && !is_four {
                depth += self.parameters.defence_extension;
            }
            if Some(cell) == hash_move {
                match self.extension(&node, cell) {
                    Some(extension) => depth += extension,
                    None => return node.window.beta,
                }
            }
            let reduction = (count > 1.0).then(|| {
                let late =
                    self.parameters.late_move_reduction(node.kind, node.depth, count, neg_log_p);
                self.parameters.reduction_for_threat(late, threat, defences.is_some())
            });
            let value = self.try_move(cell, node.window, depth, reduction);
            if self.halted {
                return 0;
            }
            best_value = best_value.max(value);
            if value > node.window.alpha {
                best = Some(cell);
                if is_pv {
                    self.extend_line(ply, cell);
                }
                if value >= node.window.beta {
                    self.frames[killer_ply].killer = Some(cell);
                    self.history().cut_off(cell, &failed, node.depth);
                    break;
                }
                node.window.alpha = value;
                // Alpha-raise reduction (Rapfi): the other moves are now less likely to matter.
                if !is_proven(value) {
                    node.depth -= self.parameters.alpha_raise_reduction(node.depth);
                }
            }
            let _ = failed.try_push(cell);
            if value < node.window.alpha {
                self.history().fall_short(cell, node.window.alpha - value, node.depth);
            }
        }

        if node.excluded.is_some() {
            return best_value;
        } else if best_value == -INFINITE {
            // Every point left is forbidden.
            return 0;
        }
        if best.is_none() {
            self.history().fail_low(&failed, node.depth);
        }
        self.conclude(&node, best_value, best, hash_move)
    }

    /// Learns from a node's result, stores it and returns its value. `best` is the move that raised alpha.
    #[inline(always)]
    fn conclude(
        &mut self,
        node: &Node,
        value: Value,
        best: Option<Cell>,
        hash_move: Option<Cell>,
    ) -> Value {
        let ply = self.board.ply();
        let cut = value >= node.window.beta;
        let (is_lower_bound, is_upper_bound) = (cut || best.is_some(), !cut);
        let error = value - self.frames[ply].estimate;
        let is_certain = if error > 0 { is_lower_bound } else { is_upper_bound };
        if is_certain {
            self.histories
                .corrections
                .add(&self.board, self.parameters.correction(node.depth, error));
        }
        let entry = Entry {
            value,
            is_lower_bound,
            is_upper_bound,
            depth: node.depth,
            best: best.or(hash_move),
            was_pv: node.kind.was_pv,
        };
        // A much deeper bound is worth more than this one.
        if node.window.is_pv()
            || entry.is_proof()
            || node
                .entry
                .is_none_or(|old| old.depth < node.depth + self.parameters.replacement_margin)
        {
            entry.save(self.table, self.board.hash(), ply);
        }
        value
    }

    /// Extra depth for the hash move, most of all when no other comes close to it.
    ///
    /// `None` if other moves reach beta too, so that the node can be cut.
    #[inline(always)]
    fn extension(&mut self, node: &Node, cell: Cell) -> Option<f32> {
        let trusted = |entry: &Entry| {
            entry.is_lower_bound
                && !is_proven(entry.value)
                && entry.depth >= node.depth - self.parameters.singular_entry_slack
        };
        let Some(entry) =
            node.entry.filter(trusted).filter(|_| node.depth >= self.parameters.singular_depth)
        else {
            return Some(if node.window.is_pv() {
                self.parameters.principal_hash_extension
            } else {
                self.parameters.hash_extension
            });
        };
        let singular_beta = entry.value - self.parameters.singular_margin(node.depth);
        let others = self.search(
            Window::at(singular_beta, node.window.expects_cut),
            node.depth / 2.0,
            Some(cell),
        );
        if others < singular_beta {
            // Singular extension (Rapfi), and more of it for a wide gap.
            let is_wide =
                !node.window.is_pv() && others < singular_beta - self.parameters.double_margin;
            Some(if is_wide {
                self.parameters.double_extension
            } else {
                self.parameters.singular_extension
            })
        } else if singular_beta >= node.window.beta && !is_proven(node.window.beta) {
            // Multi-cut (Reckless).
            None
        } else {
            // Negative extension (Reckless): the move is expected to cut, and is not alone.
            Some(if entry.value >= node.window.beta {
                -self.parameters.negative_extension
            } else {
                0.0
            })
        }
    }
}
