//! The patterns' weights. Their sum is the evaluation, before the network's correction.
//!
//! Each row has a weight for every phase of the game and each parity of the empty squares.
//! Lookups are bound by the cache, so a weight is one byte, a phase lasts several plies, and the
//! two parities lie side by side: a move leaves most indices as they were.

use std::sync::OnceLock;

use super::fold::{Fold, MOBILITY_ROWS, mobility_row};
use super::node::Node;
use super::patterns::{BLOCK, for_each_lane};
use super::sizes::{Evaluated, PHASES};
use super::value::{DISC, Value};
use crate::games::reversi::board::{Bits, Kernel};

/// A weight of this much is one disc.
pub const WEIGHT_DISC: Value = 8;

/// A position's pattern sum, and the network's other inputs on 8x8.
#[derive(Clone, Copy)]
pub struct Features {
    pub sum: Value,
    pub empty: u64,
    /// Of the side to move, and of the other.
    pub moves: [u64; 2],
    pub mobility_row: usize,
}

pub struct Linear {
    /// A plane of rows for each phase and parity.
    pub stored: Vec<i8>,
    fold: &'static Fold,
    phases: [OnceLock<Phase>; PHASES],
}

/// One phase's weights, unfolded, for the side to move.
struct Phase {
    /// By place in the blocks, then parity.
    blocks: Vec<[i8; 2]>,
    mobility: [[i8; 2]; MOBILITY_ROWS],
}

impl Linear {
    /// How many weights there are.
    pub const fn length(fold: &Fold) -> usize {
        2 * PHASES * fold.row_count()
    }

    pub fn new(fold: &'static Fold, stored: Vec<i8>) -> Self {
        Self { stored, fold, phases: [const { OnceLock::new() }; PHASES] }
    }

    /// A file holds each plane less the one before, which packs better.
    pub fn from_values(fold: &'static Fold, values: &[i16]) -> Self {
        let mut stored: Vec<i8> = values.iter().map(|&difference| difference as i8).collect();
        let rows = fold.row_count();
        for start in (rows..stored.len()).step_by(rows) {
            let (before, plane) = stored[start - rows..start + rows].split_at_mut(rows);
            plane.iter_mut().zip(before).for_each(|(now, before)| *now = now.wrapping_add(*before));
        }
        Self::new(fold, stored)
    }

    pub fn values(&self) -> impl Iterator<Item = i16> {
        let before = std::iter::repeat_n(&0, self.fold.row_count()).chain(&self.stored);
        self.stored.iter().zip(before).map(|(now, &before)| now.wrapping_sub(before).into())
    }

    /// `moves` are those of the side to move.
    #[inline(always)]
    pub fn features<G: Evaluated>(
        &self,
        kernel: impl Kernel,
        node: &Node<G>,
        moves: G::Bits,
    ) -> Features {
        let replies = node.board.passed().moves(kernel);
        let word = |set: G::Bits| set.halves()[0];
        let mobility_row = mobility_row::<G>([moves.count(), replies.count()]);
        let empty = word(node.board.empty());
        let moves = [word(moves), word(replies)];
        Features { sum: self.sum(node, mobility_row), empty, moves, mobility_row }
    }

    /// A copy at every call would gain no speed, and take minutes to compile.
    #[inline(never)]
    fn sum<G: Evaluated>(&self, node: &Node<G>, mobility_row: usize) -> Value {
        let phase = G::phase(node.empties);
        let parity = node.empties as usize % 2;
        let Phase { blocks, mobility } = self.phase(phase);
        let blocks = &blocks[..const { G::PATTERNS.blocks * BLOCK }];
        let mut sum = Value::from(mobility[mobility_row][parity]);
        for_each_lane!(lane < const { G::PATTERNS.count } => {
            let start = const { G::PATTERNS.block_starts }[lane];
            sum += Value::from(blocks[start + usize::from(node.indices.0[lane])][parity]);
        });
        sum * (DISC / WEIGHT_DISC)
    }

    /// Unfolds every phase now, so that no search has to stop for one near its deadline.
    pub fn prepare(&self) {
        for phase in 0..PHASES {
            self.phase(phase);
        }
    }

    #[inline(always)]
    fn phase(&self, phase: usize) -> &Phase {
        self.phases[phase].get_or_init(|| self.unfold(phase))
    }

    #[cold]
    fn unfold(&self, phase: usize) -> Phase {
        let Fold { rows, twins } = self.fold;
        let (even, odd) = self.stored[2 * phase * twins.len()..].split_at(twins.len());
        let weights = |&row: &u32| [even[row as usize], odd[twins[row as usize] as usize]];
        Phase {
            blocks: rows.iter().map(weights).collect(),
            mobility: std::array::from_fn(|row| [even[row], odd[row]]),
        }
    }
}
