//! The search's parameters. A [`Value`] is in 128ths of a disc, and a depth in plies.
//!
//! A tuner can vary those in the `parameters!` block, which serve the midgame and a solve's short
//! searches. The rest are constants, as the solver's innermost loops need. Those that measure the
//! size of a proof have their own unit, and are in `proof_size.rs`.

use super::depth::{SearchDepth, Selectivity};
use crate::games::reversi::eval::{DISC, Value};
use crate::search::parameters;

parameters! {
    /// Half the width of the first aspiration window.
    aspiration: Value = 320, in 32..=768, by 48;
    /// ProbCut's margin in the midgame, in sixteenths of a standard deviation.
    probcut_margin: i32 = 16, in 4..=40, by 2;
    /// What that margin gains below the window, and loses above it.
    probcut_skew: i32 = 2, in 0..=8, by 2;
    /// The least depth for a ProbCut search.
    probcut_depth: i32 = 5, in 2..=8, by 1;
    /// A static cut's margin grows by this many 32nds of a deviation a ply, for so many plies.
    static_cut_growth: i32 = 10, in 0..=24, by 2;
    static_cut_plies: i32 = 8, in 1..=16, by 2;
    /// Sixteenths of a deviation added to that margin below the window, and taken off it above.
    static_cut_skew: i32 = 7, in 0..=16, by 2;
    /// The least depth for an enhanced transposition cut-off.
    etc_depth: i32 = 5, in 3..=12, by 1;
    /// A late move's reduction, in 64ths of a ply: so much for ln depth times ln of its number in
    /// the order, and so much for each reply that it allows, less the offset.
    lmr_lateness: i32 = 65, in 0..=128, by 10;
    lmr_per_reply: i32 = 11, in 0..=32, by 4;
    lmr_offset: i32 = 136, in -64..=256, by 24;
    /// What multiplying the replies by e costs a move in the order, in discs.
    reply_cost: i32 = 3, in 0..=12, by 1;
    /// From this depth moves are ordered by a search, one ply deeper for every three more.
    ordering_depth: i32 = 11, in 5..=16, by 1;
    /// There is no such search where the static value is further than this below alpha.
    ordering_margin: Value = 1024, in 0..=4096, by 256;
    /// The network corrects a move's sum if that is at most this far below the window, or above it.
    network_below: Value = 570, in 0..=2048, by 96;
    network_above: Value = 1010, in 0..=2048, by 96;
    /// Both grow with each ply of depth, and with each move after the opening, as corrections do.
    network_per_ply: Value = 170, in 0..=768, by 48;
    network_per_move: Value = 25, in 0..=64, by 6;
    /// Up to this depth, a move is searched at once if its static value is this far above alpha
    /// for every two plies.
    eager_depth: i32 = 5, in 0..=12, by 1;
    eager_margin: Value = 78, in -256..=1024, by 64;
}

/// The opening lasts until this many squares are empty.
const OPENING_EMPTIES: i32 = 44;

/// The range of pattern sums that the network corrects. It takes longer than all the rest of a
/// node, and far from the window it would not change what the search does.
#[derive(Clone, Copy)]
pub struct NetworkRange {
    low: Value,
    high: Value,
}

impl NetworkRange {
    pub const ALL: Self = Self { low: Value::MIN, high: Value::MAX };
    pub const NONE: Self = Self { low: Value::MAX, high: Value::MIN };

    #[inline(always)]
    pub fn contains(self, sum: Value) -> bool {
        self.low <= sum && sum <= self.high
    }
}

impl Parameters {
    /// Where the children of a node with this window need the network, as they see it.
    #[inline(always)]
    pub fn network_range(
        &self,
        empties: i32,
        (alpha, beta): (Value, Value),
        depth: SearchDepth,
    ) -> NetworkRange {
        if depth.plies >= empties {
            // A solve runs it later, and only for the moves that may come first.
            NetworkRange::NONE
        } else if depth.selectivity == Selectivity::Exact {
            NetworkRange::ALL
        } else {
            let growth = self.network_per_ply * (depth.plies - 1)
                + self.network_per_move * (OPENING_EMPTIES - empties).max(0);
            let (low, high) = (alpha - self.network_below, beta + self.network_above);
            NetworkRange { low: -high - growth, high: -low + growth }
        }
    }

    #[inline(always)]
    pub fn eager_margin(&self, empties: i32, depth: SearchDepth) -> Option<Value> {
        (depth.plies <= self.eager_depth && depth.plies < empties)
            .then_some(self.eager_margin * depth.plies / 2)
    }

    /// ProbCut's margin, in sixteenths of a standard deviation.
    #[inline(always)]
    pub fn margin(&self, selectivity: Selectivity) -> Option<i32> {
        match selectivity {
            Selectivity::Midgame => Some(self.probcut_margin),
            Selectivity::Percent76 => Some(19),
            Selectivity::Percent92 => Some(28),
            Selectivity::Percent99 => Some(42),
            Selectivity::Exact => None,
        }
    }

    /// Added to the margin of a static cut: static errors have long tails, and a wrong cut costs
    /// more the deeper the search. A wrong cut below the window costs most, since it makes the
    /// parent take a bad move for a good one.
    #[inline(always)]
    pub fn static_cut_extra(&self, depth: i32, is_high: bool) -> i32 {
        let skew = if is_high { -self.static_cut_skew } else { self.static_cut_skew };
        self.static_cut_growth * depth.min(self.static_cut_plies) / 2 + skew
    }

    /// The plies taken off the move of this `rank`. The first loses none, and each keeps one.
    #[inline(always)]
    pub fn late_move_reduction(&self, depth: i32, rank: usize, replies: i32) -> Option<i32> {
        let lateness = self.lmr_lateness * ln(depth) * ln(rank as i32 + 1) / (LN_UNIT * LN_UNIT);
        let plies = (lateness + self.lmr_per_reply * replies - self.lmr_offset) / 64;
        Some(plies.min(depth - 2)).filter(|&plies| rank > 0 && plies > 0)
    }
}

const LN_UNIT: i32 = 128;

/// The natural logarithm in 128ths, the same on every machine. It stops growing at a count of 33.
#[inline(always)]
pub fn ln(count: i32) -> i32 {
    const TABLE: [i32; 34] = {
        let mut table = [0; _];
        let mut count = 2;
        while count < table.len() {
            // ln(n) - ln(n - 1) is close to 2 / (2n - 1).
            table[count] = table[count - 1] + 2 * LN_UNIT / (2 * count as i32 - 1);
            count += 1;
        }
        table
    };
    TABLE[(count as usize).min(TABLE.len() - 1)]
}

/// A move's history goes a quarter of the way to each new gain.
pub const HISTORY_SHIFT: u32 = 2;

/// How far below and above alpha the search that orders moves tells values apart.
pub const ORDERING_WINDOW: (Value, Value) = (10 * DISC, 16 * DISC);

/// The midgame search stops this far short of the end, where a selective solve costs about the same.
pub const LAST_PLIES: i32 = 8;
/// The empty squares from which each selective pass saves more than it costs. Where only one
/// does, the 92% pass leaves better moves than the 76% one.
pub const MIN_EMPTIES_92: i32 = 17;
pub const MIN_EMPTIES_76: i32 = 22;
pub const MIN_EMPTIES_99: i32 = 25;

/// A wipe-out is sought if the estimate is this close to one.
pub const WIPE_OUT_MARGIN: Value = 6 * DISC;

/// The endgame routines take every position with this many empty squares.
pub const ENDGAME_EMPTIES: i32 = 11;
/// They take one with one more too, if its static value is this far above alpha. Nearly any move
/// will do there, so evaluating them gains nothing.
pub const EASY_MARGIN: Value = 18 * DISC;
/// Up to here, sorting moves costs more than it saves.
pub const UNSORTED_EMPTIES: i32 = 5;

// What a move costs in the fastest-first order.
pub const REPLY_COST: i32 = 16;
pub const CORNER_REPLY_COST: i32 = 12;
pub const X_SQUARE_COST: i32 = 4;
pub const ODD_QUADRANT_GAIN: i32 = 5;
pub const CORNER_GAIN: i32 = 6;

/// Whether the side to move has so little to prove that stable discs are the quickest way. Nearly
/// any move would do, but the proof ends as soon as enough discs are stable.
#[inline(always)]
pub fn needs_few_discs(bound: i32, empties: i32) -> bool {
    bound <= -2 * empties - 6
}
/// Then a move gains this if it makes all the discs stable that it needs, or its share of this.
pub const STABLE_GAIN: i32 = 60;
pub const FLIP_COST: i32 = 2;

/// Whether a stability cut-off is likely enough to try, if the opponent has `discs` of which it needs
/// `needed` to be stable. The more empty squares, the more of them will not be.
#[inline(always)]
pub fn may_be_stable(bound: i32, discs: i32, needed: i32, empties: i32) -> bool {
    bound >= 2 * empties - 2 && discs >= needed + empties.min(needed / 4)
}

/// The most table that a solve gains from: 16 MiB at 20 empty squares. Fresh pages take time.
pub fn useful_mebibytes(empties: i32) -> usize {
    1 << (empties - 16).clamp(1, 30)
}

/// Below these, a node is too small to split among threads.
pub const SPLIT_EMPTIES: i32 = 12;
pub const SPLIT_DEPTH: i32 = 7;
/// From here a node is split even if no thread is idle yet.
pub const LARGE_SPLIT_EMPTIES: i32 = 16;
/// A node is split before its first move, unless a move's static value is this far above alpha.
pub const CUT_MARGIN: Value = 6 * DISC;
/// Such a split is speculative, unless they are all this far below alpha.
pub const FAIL_LOW_MARGIN: Value = 2 * DISC;
/// In the midgame, threads claim the moves of nodes that are at least this deep.
pub const CLAIM_DEPTH: i32 = 5;
