//! What is known of the attacker's win from a position.

use crate::games::gomoku::board::cell::Cell;

/// Whether the attacker wins within the plies that were asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Won(Win),
    Failed,
    Open(ProofNumbers),
}

impl Verdict {
    /// Open, with no estimate.
    pub const UNKNOWN: Self = Self::Open(ProofNumbers::ZERO);

    #[inline(always)]
    pub const fn won(plies: u32, first: Option<Cell>) -> Self {
        Self::Won(Win { plies, first })
    }

    #[inline(always)]
    pub const fn win(self) -> Option<Win> {
        if let Self::Won(win) = self { Some(win) } else { None }
    }

    #[inline(always)]
    pub const fn is_open(self) -> bool {
        matches!(self, Self::Open(_))
    }
}

/// A proven win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// No defence makes it longer than this.
    pub plies: u32,
    /// The winning move, if the attacker is to move.
    pub first: Option<Cell>,
}

/// Proof and disproof numbers: estimates of the work that it takes to show that the side to move
/// succeeds, and that it fails. The attacker succeeds by winning, and the defender by not losing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProofNumbers {
    pub success: f32,
    pub failure: f32,
}

impl ProofNumbers {
    /// Below every bound, so a position with these numbers is searched at once.
    pub const ZERO: Self = Self { success: 0.0, failure: 0.0 };
    pub const UNBOUNDED: Self = Self { success: f32::INFINITY, failure: f32::INFINITY };

    /// The same for the other side.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self { success: self.failure, failure: self.success }
    }

    /// Whether either number has reached its bound.
    #[inline(always)]
    pub fn reach(self, bounds: Self) -> bool {
        self.success >= bounds.success || self.failure >= bounds.failure
    }
}
