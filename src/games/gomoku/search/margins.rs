//! The numbers that shape the tree, in plies and points. They were tuned in fast self-play.

use super::ordering::log2;
use super::value::Value;

/// Given back to the side that blocks a four, on top of the ply that the block does not cost.
pub const BLOCK_EXTENSION: f32 = 0.25;
/// For stopping an open three.
pub const DEFENCE_EXTENSION: f32 = 0.15;
/// The least depth at which the remembered move is tested for being the only good one.
pub const SINGULAR_DEPTH: f32 = 7.0;
/// Taken off a principal node's other moves once one has raised alpha.
pub const RAISED_ALPHA_REDUCTION: f32 = 0.9;
/// The first aspiration window reaches this far each way.
pub const ASPIRATION: Value = 20;

/// What is known of a node that bears on how hard its moves are searched.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Whether the estimate is better than it was two plies ago.
    pub improving: bool,
    /// Whether the position is, or has been, on the best line.
    pub was_principal: bool,
    pub expects_cut: bool,
}

/// How far above beta an estimate must be to stand without a search.
#[inline(always)]
pub fn futility(depth: f32, improving: bool) -> Value {
    (58.0 * (depth - 0.5 - f32::from(improving))).max(0.0) as Value
}

/// How far below alpha an estimate must be for only a win by fours to be tried.
#[inline(always)]
pub fn razor(depth: f32) -> Option<Value> {
    (depth < 3.0).then_some((10.0 + 55.0 * depth) as Value)
}

/// Taken off a node whose estimate is `lead` above beta, but not enough to stand.
#[inline(always)]
pub fn lead_reduction(depth: f32, lead: Value) -> f32 {
    0.35 * (lead as f32 / 100.0 - 0.15 * depth).clamp(0.0, 1.5)
}

/// Taken off a principal node whose remembered move comes from a search this much shallower.
#[inline(always)]
pub fn stale_reduction(shortfall: f32) -> f32 {
    (0.18 * shortfall).clamp(0.0, 3.0)
}

/// How far the other moves must fall short for the remembered one to be singular.
#[inline(always)]
pub fn singular(depth: f32) -> Value {
    (2.0 * depth) as Value
}

impl Outlook {
    pub const ROOT: Self = Self { improving: true, was_principal: true, expects_cut: false };

    /// Whether the move with this number and surprise, and all after it, are not worth a search.
    #[inline(always)]
    pub fn is_too_late(self, depth: f32, count: f32, surprise: f32) -> bool {
        let most = (3.0 + depth * (1.3 + depth / 12.0)) * if self.improving { 1.0 } else { 0.6 };
        count > most || surprise > 3.9 + 0.7 * depth
    }

    /// Taken off a move that is not the node's first. A likely one gains a little instead.
    #[inline(always)]
    pub fn reduction(self, depth: f32, count: f32, surprise: f32) -> f32 {
        let lateness = 0.33 * log2(depth.max(1.0)) * log2(count) + 0.5 * surprise - 1.25;
        let doubts = 1.2 * f32::from(self.expects_cut) + 0.5 * f32::from(!self.improving);
        (lateness + doubts - f32::from(self.was_principal)).max(-0.5)
    }
}
