//! The numbers that shape the tree. A [`Value`] is in 128ths of a disc, and a depth in plies.
//!
//! Those of the midgame change play, so a tuner can vary them. Those of the solver and the threads
//! change only the time taken, and are constants, which its innermost loops need.

use super::draft::Selectivity;
use crate::games::reversi::eval::{DISC, Value};
use crate::search::parameters;

parameters! {
    /// Half the width of the first aspiration window.
    aspiration: Value = 192, in 32..=768, by 48;
    /// ProbCut's margin in the midgame, in sixteenths of a standard deviation.
    probcut_margin: i32 = 14, in 4..=40, by 2;
    /// The least depth for a ProbCut search.
    probcut_depth: i32 = 3, in 2..=8, by 1;
    /// A static cut's margin grows by this many 32nds of a deviation a ply, for so many plies.
    static_cut_growth: i32 = 7, in 0..=24, by 2;
    static_cut_plies: i32 = 8, in 1..=16, by 2;
    /// The least depth for an enhanced transposition cut-off.
    etc_depth: i32 = 5, in 3..=12, by 1;
    /// From this depth, moves from these ranks lose one ply, and a little deeper, two.
    reduction_depth: i32 = 4, in 3..=10, by 1;
    late_rank: usize = 2, in 1..=8, by 1;
    very_late_rank: usize = 5, in 2..=16, by 1;
    /// What multiplying the replies by e costs a move in the order, in discs.
    reply_cost: i32 = 3, in 0..=12, by 1;
    /// From this depth moves are ordered by a search, one ply deeper for every three more.
    ordering_depth: i32 = 9, in 5..=16, by 1;
    /// There is no such search where the static value is further than this below alpha.
    ordering_margin: Value = 1024, in 0..=4096, by 256;
}

impl Parameters {
    /// ProbCut's margin, in sixteenths of a standard deviation.
    #[inline(always)]
    pub fn margin(&self, selectivity: Selectivity) -> Option<i32> {
        match selectivity {
            Selectivity::Midgame => Some(self.probcut_margin),
            Selectivity::Bold => Some(19),
            Selectivity::Firm => Some(28),
            Selectivity::Careful => Some(42),
            Selectivity::Exact => None,
        }
    }

    /// Added to the margin of a static cut: static errors have long tails, and a wrong cut costs
    /// more the deeper the search.
    #[inline(always)]
    pub fn static_cut_caution(&self, depth: i32) -> i32 {
        self.static_cut_growth * depth.min(self.static_cut_plies) / 2
    }

    /// The plies taken off the move of this `rank`.
    #[inline(always)]
    pub fn late_move_reduction(&self, depth: i32, rank: usize) -> Option<i32> {
        let is_very_late = rank >= self.very_late_rank && depth > self.reduction_depth + 1;
        (depth >= self.reduction_depth && rank >= self.late_rank)
            .then_some(1 + i32::from(is_very_late))
    }
}

/// How far below and above alpha the search that orders moves tells values apart.
pub const ORDERING_WINDOW: (Value, Value) = (10 * DISC, 16 * DISC);

/// The midgame search stops this far short of the end, where a bold solve costs about the same.
pub const LAST_PLIES: i32 = 8;
/// The empty squares from which each selective pass saves more than it costs.
pub const BOLD_FROM: i32 = 17;
pub const FIRM_FROM: i32 = 22;
pub const CAREFUL_FROM: i32 = 25;

/// As [`Parameters::reply_cost`] and [`Parameters::ordering_depth`], in a solve.
pub const SOLVE_REPLY_COST: i32 = 14;
pub const SOLVE_ORDERING_DEPTH: i32 = 19;

/// What a margin over alpha adds to a move's priority in a solve. Once a move is likely to cut,
/// speed matters more.
#[inline(always)]
pub fn solve_priority(margin: Value) -> Value {
    margin - (margin - 4 * DISC).max(0) * 3 / 8 - (margin - 16 * DISC).max(0) * 3 / 8
}

/// The most empty squares that the endgame routines take.
pub const ENDGAME_EMPTIES: i32 = 11;
/// Up to here, sorting moves costs more than it saves.
pub const UNSORTED_EMPTIES: i32 = 5;

// What a move costs in the fastest-first order.
pub const REPLY_COST: i32 = 16;
pub const CORNER_REPLY_COST: i32 = 12;
pub const X_SQUARE_COST: i32 = 4;
pub const ODD_QUADRANT_GAIN: i32 = 5;
pub const CORNER_GAIN: i32 = 6;

/// Whether a stability cut-off is likely enough to try, if all the opponent's discs being stable
/// would cap the score at `ceiling`. The more empty squares, the more of them will not be.
#[inline(always)]
pub fn may_be_stable(bound: i32, ceiling: i32, empties: i32) -> bool {
    bound >= 2 * empties - 2 && ceiling + 2 * empties <= bound
}

/// Below these, a node is too small to split among threads.
pub const SPLIT_EMPTIES: i32 = 12;
pub const SPLIT_DEPTH: i32 = 4;
