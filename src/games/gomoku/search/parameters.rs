//! The search's parameters. Depths are in plies, values in points, and -log p in bits,
//! where p is the policy's probability for a move.

use super::value::{INFINITE, Value};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::Swing;
use crate::search::parameters;

parameters! {
    /// Half the width of the first aspiration window.
    aspiration: Value = 29, in 4..=100, by 5;

    /// The share of an estimate that comes from the position before, or from the one before a four
    /// and its block, and a bonus for the move.
    parent_share: f32 = 0.1, in 0.0..=0.5, by 0.06;
    share_before_four: f32 = 0.27, in 0.0..=0.7, by 0.1;
    tempo: Value = 13, in -30..=50, by 8;

    /// The share of a searched node's error that its corrections take up for each ply, and the
    /// greatest error that counts.
    correction_per_ply: f32 = 0.048, in 0.0..=0.3, by 0.015;
    correction_error: Value = 150, in 30..=500, by 40;
    /// How much the corrections for the last stone, the last two and the last three count in an estimate.
    last_stone_correction: f32 = 0.5, in 0.0..=1.5, by 0.15;
    two_stone_correction: f32 = 0.35, in 0.0..=1.5, by 0.15;
    three_stone_correction: f32 = 0.35, in 0.0..=1.5, by 0.15;
    /// The same for the last stone with its point's patterns.
    pattern_correction: f32 = 0.6, in 0.0..=1.5, by 0.15;

    /// Reverse futility: the margin for each ply past `futility_offset`.
    futility_per_ply: f32 = 61.0, in 10.0..=200.0, by 10.0;
    futility_offset: f32 = 0.53, in -2.0..=2.0, by 0.3;
    /// Added to it when the opponent has a four-three or better to play.
    threatened_margin: f32 = 40.0, in -50.0..=200.0, by 20.0;
    /// How that margin grows with the expected fall, as a factor and in points, and how razoring's
    /// grows with the expected rise.
    futility_per_fall: f32 = 1.0, in -0.5..=1.5, by 0.25;
    futility_base_per_fall: f32 = 54.0, in -50.0..=150.0, by 20.0;
    razor_per_rise: f32 = 0.63, in -0.5..=1.5, by 0.25;
    /// How much of its lead over beta a futile node gives up, the more so near the leaves.
    cut_damping: f32 = 0.6, in 0.0..=1.5, by 0.3;
    /// Depth for a node whose value is expected to swing towards beta.
    swing_extension: f32 = 0.42, in -0.6..=1.0, by 0.12;
    /// Razoring: below this depth, with a margin that grows with it.
    razor_depth: f32 = 3.1, in 0.0..=8.0, by 0.6;
    razor_base: f32 = 39.0, in -50.0..=200.0, by 15.0;
    razor_per_ply: f32 = 59.0, in 0.0..=200.0, by 12.0;
    /// The reduction for each 100 points above beta, past a threshold that grows with depth.
    lead_reduction: f32 = 0.23, in 0.0..=2.0, by 0.15;
    lead_per_ply: f32 = 0.11, in 0.0..=1.0, by 0.06;

    /// Internal iterative reduction: above this depth, by this much.
    iir_depth: f32 = 3.4, in 1.0..=10.0, by 0.8;
    iir_reduction: f32 = 0.4, in 0.0..=1.0, by 0.2;
    /// The reduction for each ply that a principal node's entry is too shallow.
    stale_reduction: f32 = 0.09, in 0.0..=0.6, by 0.06;
    /// Taken off a principal node's other moves once one has raised alpha.
    alpha_raise_reduction: f32 = 0.62, in 0.0..=2.0, by 0.25;

    /// Late-move pruning: the moves that are searched, as a function of depth.
    lmp_base: f32 = 1.6, in 1.0..=12.0, by 0.8;
    lmp_per_ply: f32 = 1.33, in 0.2..=4.0, by 0.3;
    /// The share of those that is searched when the estimate is not improving.
    lmp_worsening: f32 = 0.68, in 0.3..=1.0, by 0.1;
    /// Policy pruning: the -log p past which no move is searched.
    policy_base: f32 = 4.0, in 1.0..=10.0, by 0.5;
    policy_per_ply: f32 = 0.7, in 0.1..=2.0, by 0.15;
    /// Added to that on the best line, and for each 100 points that the estimate is above alpha.
    policy_principal: f32 = 1.75, in -1.0..=5.0, by 0.9;
    policy_per_lead: f32 = 1.25, in -1.0..=3.0, by 0.6;
    /// Added to it at the root, in place of those two.
    root_policy_slack: f32 = 0.1, in -3.0..=8.0, by 1.0;
    /// Added to the -log p of a late four that prepares nothing.
    plain_four_bits: f32 = 0.5, in 0.0..=4.0, by 0.6;
    /// After our four and its block, added to a late four off the first one's lines.
    unrelated_four_bits: f32 = 7.5, in 0.0..=14.0, by 1.2;

    /// The reduction of a node's first move, for each bit of -log p.
    first_move_reduction: f32 = 0.07, in 0.0..=0.4, by 0.05;
    /// Late-move reductions: for log depth times log count, for -log p, and taken off them all.
    lmr_lateness: f32 = 0.265, in 0.0..=1.0, by 0.06;
    lmr_policy: f32 = 0.37, in 0.0..=1.5, by 0.08;
    lmr_offset: f32 = 1.4, in -1.0..=4.0, by 0.35;
    /// More at an expected cut node, and less on the best line.
    lmr_cut_node: f32 = 1.57, in 0.0..=3.0, by 0.35;
    lmr_principal: f32 = 1.26, in -1.0..=3.0, by 0.35;
    /// More for each 100 points that the estimate is below alpha.
    lmr_deficit: f32 = 0.22, in -0.5..=1.5, by 0.2;
    /// More for a four that only puts off a threat.
    lmr_delay: f32 = 0.58, in -1.0..=2.0, by 0.4;
    /// Less for a three.
    lmr_three: f32 = 0.5, in -1.0..=2.0, by 0.5;
    /// The most that a likely move gains instead.
    lmr_extension: f32 = 0.19, in 0.0..=0.9, by 0.2;
    /// At the root, -log p counts up to this.
    root_neg_log_p: f32 = 7.3, in 2.0..=16.0, by 1.5;

    /// Given back to the side that blocks a four, on top of the ply that the block does not cost.
    block_extension: f32 = 0.33, in 0.0..=0.9, by 0.15;
    /// For stopping an open three.
    defence_extension: f32 = 0.22, in 0.0..=0.9, by 0.15;
    /// For a hash move that is not tested for being singular, off and on the best line.
    hash_extension: f32 = 0.16, in 0.0..=0.7, by 0.1;
    principal_hash_extension: f32 = 0.18, in 0.0..=0.7, by 0.12;
    /// The least depth for the singular test, and how much shallower the entry may be.
    singular_depth: f32 = 8.7, in 3.0..=14.0, by 1.0;
    singular_entry_slack: f32 = 1.69, in 0.0..=6.0, by 0.6;
    /// How far the other moves must fall short, for each ply.
    singular_per_ply: f32 = 3.8, in 0.0..=12.0, by 1.0;
    singular_extension: f32 = 0.91, in 0.0..=1.5, by 0.2;
    /// If they fall short by this much more, the extension is this instead.
    double_margin: Value = 58, in 10..=200, by 15;
    double_extension: f32 = 1.56, in 1.0..=2.0, by 0.2;
    negative_extension: f32 = 1.2, in 0.0..=3.0, by 0.35;

    /// An entry this much deeper is not replaced by a bound.
    replacement_margin: f32 = 5.0, in 0.0..=12.0, by 1.0;

    /// The most that a move gains or loses by its history, and the share of the way there that it
    /// goes for each ply of a cut-off.
    history_bits: f32 = 4.0, in 0.0..=8.0, by 0.7;
    history_rate: f32 = 0.05, in 0.0..=0.12, by 0.012;
    /// How much these count beside that: a node with no cut-off, a cut-off from the table, the
    /// opponent's cut-off on the same point, and each 100 points that a move falls short of alpha.
    history_fail_low: f32 = 0.7, in 0.0..=2.0, by 0.25;
    history_table_cut: f32 = 0.6, in 0.0..=2.0, by 0.3;
    history_opponent: f32 = 0.5, in 0.0..=2.0, by 0.25;
    history_per_deficit: f32 = 1.0, in 0.0..=3.0, by 0.4;

    /// The threat solver gets a node for this many of the search's.
    nodes_per_solver_node: u64 = 19, in 2..=64, by 4;
}

/// A change in value beyond this is put down to the move, not to the network's error.
const MAX_GAP: Value = 200;
/// The most depth that a node gains by its swing.
const MAX_SWING_EXTENSION: f32 = 0.35;
/// For the move that last caused a cut-off at the same ply, in 64ths of a bit.
pub const KILLER_BONUS: i32 = 60;
/// The least depth with an aspiration window.
pub const ASPIRATION_DEPTH: u32 = 4;
/// For root moves that the policy does not compare with the rest: far ones, and those that lose.
pub const UNTRIED_NEG_LOG_P: f32 = 20.0;
/// The fours tried in one search for a win, so that no position can stall the search.
pub const MAX_FOURS: u32 = 48;
/// The threat solver is not started for fewer nodes.
pub const MIN_SOLVER_NODES: u64 = 16;
/// Iterations that go on after a proof, since they often shorten it.
pub const ITERATIONS_AFTER_PROOF: u32 = 4;

/// What a stone on a point must make for us, or else for the opponent, if the point is to be scored
/// at this depth. Most points near a stone make less, and the policy all but never chooses those.
/// These are not tuned, since a limit on nodes hides the time that they save.
#[inline(always)]
pub fn least_threats(depth: f32) -> Option<[Threat; 2]> {
    match depth {
        ..3.5 => Some([Threat::DoubleBuild, Threat::DoubleBuild]),
        ..9.0 => Some([Threat::Build, Threat::DoubleBuild]),
        _ => None,
    }
}

/// What is known of a node that bears on how hard its moves are searched.
#[derive(Clone, Copy)]
pub struct NodeKind {
    /// Whether the estimate is better than it was two plies ago.
    pub improving: bool,
    /// Whether the position is, or has been, on the best line.
    pub was_pv: bool,
    pub expects_cut: bool,
    /// How far the estimate is above alpha, in hundreds of points, and at most two either way.
    pub lead: f32,
}

impl NodeKind {
    pub const ROOT: Self = Self { improving: true, was_pv: true, expects_cut: false, lead: 0.0 };
}

impl Parameters {
    /// A network's `value`, given the estimate `before` the last move, both for the side to move.
    #[inline(always)]
    pub fn smoothed(&self, value: Value, before: Value, follows_block: bool) -> Value {
        let gap = (before - value).clamp(-MAX_GAP, MAX_GAP);
        let share = if follows_block { self.share_before_four } else { self.parent_share };
        value + (share * gap as f32) as Value + self.tempo
    }

    /// What a node's corrections gain when its search ends `error` above its estimate.
    #[inline(always)]
    pub fn correction(&self, depth: f32, error: Value) -> f32 {
        let error = error.clamp(-self.correction_error, self.correction_error);
        error as f32 * self.correction_per_ply * evidence(depth)
    }

    /// How far a cut-off at this depth takes a move's history towards its limit.
    #[inline(always)]
    pub fn history_share(&self, depth: f32) -> f32 {
        self.history_rate * evidence(depth)
    }

    /// Taken off an estimate that stands `lead` above beta. It leaves the estimate at beta or more.
    #[inline(always)]
    pub fn cut_damping(&self, depth: f32, lead: Value) -> Value {
        (lead as f32 * self.cut_damping / (depth + 1.5)) as Value
    }

    /// How far above beta an estimate must be to stand without a search.
    #[inline(always)]
    pub fn futility_margin(
        &self,
        depth: f32,
        improving: bool,
        threatened: bool,
        swing: Swing,
    ) -> Value {
        let plies = (depth - self.futility_offset - f32::from(improving)).max(0.0);
        let margin = self.futility_per_ply * plies * growth(self.futility_per_fall * swing.fall);
        let extra = self.threatened_margin * f32::from(threatened)
            + self.futility_base_per_fall * swing.fall;
        (margin + extra).clamp(0.0, INFINITE as f32) as Value
    }

    /// How far below alpha an estimate must be for only a win by fours to be tried.
    #[inline(always)]
    pub fn razor_margin(&self, depth: f32, swing: Swing) -> Option<Value> {
        let margin = (self.razor_base + self.razor_per_ply * depth)
            * growth(self.razor_per_rise * swing.rise);
        (depth < self.razor_depth).then_some(margin as Value)
    }

    /// Added to a node whose estimate is `lead` above beta. A calm one loses depth instead.
    #[inline(always)]
    pub fn swing_extension(&self, depth: f32, lead: Value, swing: Swing) -> f32 {
        let towards = if lead >= 0 { swing.fall } else { swing.rise };
        (self.swing_extension * towards.max(-2.0)).min(MAX_SWING_EXTENSION).max(-depth / 2.0)
    }

    /// Taken off a node whose estimate is `lead` above beta, but not enough to stand.
    #[inline(always)]
    pub fn lead_reduction(&self, depth: f32, lead: Value) -> f32 {
        let excess = (lead as f32 / 100.0 - self.lead_per_ply * depth).clamp(0.0, 1.5);
        if depth > 2.0 { self.lead_reduction * excess } else { 0.0 }
    }

    /// Taken off a principal node whose hash move comes from a search this much shallower.
    #[inline(always)]
    pub fn stale_reduction(&self, shortfall: f32) -> f32 {
        (self.stale_reduction * shortfall).clamp(0.0, 3.0)
    }

    #[inline(always)]
    pub fn alpha_raise_reduction(&self, depth: f32) -> f32 {
        if depth > 2.0 && depth < 12.0 { self.alpha_raise_reduction } else { 0.0 }
    }

    /// How far the other moves must fall short for the hash move to be singular.
    #[inline(always)]
    pub fn singular_margin(&self, depth: f32) -> Value {
        (self.singular_per_ply * depth) as Value
    }

    /// Whether the move with this number, and all after it, are not worth a search.
    #[inline(always)]
    pub fn is_pruned(&self, kind: NodeKind, depth: f32, count: f32, neg_log_p: f32) -> bool {
        let share = if kind.improving { 1.0 } else { self.lmp_worsening };
        let most = (self.lmp_base + depth * (self.lmp_per_ply + depth / 12.0)) * share;
        let slack =
            self.policy_principal * f32::from(kind.was_pv) + self.policy_per_lead * kind.lead;
        count > most || neg_log_p > self.policy_base + self.policy_per_ply * depth + slack
    }

    /// Added to the -log p of a move that is not the node's first. A four leaves us the move, so
    /// without this every move would be searched again after each set of fours. A four that
    /// `is_unrelated` to the four before it would have done about as well without it.
    #[inline(always)]
    pub fn redundancy_bits(&self, threat: Threat, is_unrelated: bool) -> f32 {
        self.plain_four_bits * f32::from(threat == Threat::Four)
            + self.unrelated_four_bits * f32::from(threat >= Threat::Four && is_unrelated)
    }

    /// Taken off a node's first move if the policy is unsure of it.
    #[inline(always)]
    pub fn first_move_reduction(&self, neg_log_p: f32) -> f32 {
        self.first_move_reduction * neg_log_p.min(3.0)
    }

    /// Whether a root move is too unlikely for this iteration. A later one will come to it.
    pub fn is_pruned_at_root(&self, depth: u32, neg_log_p: f32) -> bool {
        neg_log_p > self.policy_base + self.root_policy_slack + self.policy_per_ply * depth as f32
    }

    /// Taken off a move that is not the node's first. A likely one gains a little instead.
    #[inline(always)]
    pub fn late_move_reduction(
        &self,
        kind: NodeKind,
        depth: f32,
        count: f32,
        neg_log_p: f32,
    ) -> f32 {
        let lateness = self.lmr_lateness * log2(depth.max(1.0)) * log2(count)
            + self.lmr_policy * neg_log_p
            - self.lmr_offset;
        let doubts = self.lmr_cut_node * f32::from(kind.expects_cut) - self.lmr_deficit * kind.lead;
        (lateness + doubts - self.lmr_principal * f32::from(kind.was_pv)).max(-self.lmr_extension)
    }

    /// A late move's reduction, given the threat that it makes.
    #[inline(always)]
    pub fn reduction_for_threat(&self, late: f32, threat: Threat, is_defending: bool) -> f32 {
        if threat >= Threat::Four {
            late + self.lmr_delay * f32::from(is_defending)
        } else {
            (late - self.lmr_three * f32::from(threat >= Threat::Three)).max(-self.lmr_extension)
        }
    }
}

/// The plies that a search of this depth counts as, in the histories.
#[inline(always)]
fn evidence(depth: f32) -> f32 {
    depth.clamp(0.5, 8.0)
}

/// Close to e to the `x` near zero, but bounded, and the same on every machine.
#[inline(always)]
fn growth(x: f32) -> f32 {
    let root = 1.0 + x.clamp(-1.2, 1.2) / 2.0;
    root * root
}

/// Within 0.09 of the binary logarithm, and the same on every machine.
#[inline(always)]
pub fn log2(x: f32) -> f32 {
    x.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
