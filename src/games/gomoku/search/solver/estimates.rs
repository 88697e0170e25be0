//! The proof numbers of new positions, and how those of a position's children combine.
//!
//! They change the order of the work, and never the answer. Most are powers of two, whose
//! exponents are linear in the attacker's lead and in a move's -log p, which is in bits.

use super::verdict::ProofNumbers;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::search::value::Value;
use crate::types::Score;

/// Added to the -log p of the attacker's moves that are listed last.
pub const UNLIKELY_BITS: f32 = 6.0;
/// Beyond this a move's -log p tells nothing more.
const MOST_BITS: f32 = 16.0;
/// The share of a position's proof that even the least likely defence is expected to take.
const LEAST_SHARE: f32 = 1.0 / 64.0;
/// The attacker's moves mostly fail for the same reason, so all but the hardest to refute count
/// for this much (weak proof-number search).
const SIBLING_SHARE: f32 = 0.15;
/// A child is searched until it is this many times harder than the runner-up, which saves switching
/// back and forth between the two (the 1 + ε trick).
const PAST_RUNNER_UP: f32 = 1.3;
/// A child's bounds are at least this many times its numbers, so that rounding cannot stall it.
const LEAST_GROWTH: f32 = 1.1;
/// Keeps every number finite.
const CEILING: f32 = 1e30;

/// Within 7% of two to this power, and the same on every machine.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}

/// Added to the -log p of an attacking move, since the network also likes moves that force nothing.
#[inline(always)]
pub fn penalty_bits(threat: Threat) -> f32 {
    match threat {
        _ if threat >= Threat::Four => 1.0,
        _ if threat >= Threat::Three => 0.0,
        _ => 3.0,
    }
}

/// A move whose position is still open.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: Cell,
    /// Those of the position after it.
    pub numbers: ProofNumbers,
    /// How many times harder than its numbers say the move is expected to be to justify.
    pub weight: f32,
    /// Whether its numbers are only a guess.
    pub is_new: bool,
}

/// What a position's value suggests about the work below it.
#[derive(Clone, Copy)]
pub struct Prior {
    is_attacking: bool,
    proof: f32,
    disproof: f32,
}

impl Prior {
    /// `value` is for the side to move. The greater the attacker's lead, the easier the proof.
    #[inline(always)]
    pub fn new(is_attacking: bool, value: Value) -> Self {
        let points = if is_attacking { value } else { -value };
        let lead = (points as f32 / Score::POINTS_PER_LOGIT as f32).clamp(-4.0, 8.0);
        Self { is_attacking, proof: 0.025 + exp2(-0.7 * lead), disproof: exp2(0.5 * lead) }
    }

    /// The weight of a move. It lasts, so an unlikely attack keeps a smaller share of the work.
    #[inline(always)]
    pub fn weight(self, neg_log_p: f32, other_threads: u8) -> f32 {
        let alone =
            if self.is_attacking { exp2(0.3 + 0.2 * neg_log_p.min(MOST_BITS)) } else { 1.0 };
        alone * (1.0 + f32::from(other_threads))
    }

    /// The numbers of the position after a move that has not been searched.
    #[inline(always)]
    pub fn guess(self, neg_log_p: f32) -> ProofNumbers {
        let bits = neg_log_p.min(MOST_BITS);
        if self.is_attacking {
            let success = self.disproof * exp2(-0.4 * bits);
            ProofNumbers { success, failure: self.proof * exp2(1.0 + 0.3 * bits) }
        } else {
            let success = self.proof * (LEAST_SHARE + exp2(-0.7 * bits));
            ProofNumbers { success, failure: self.disproof * exp2(0.3 + 0.5 * bits) }
        }
    }

    /// The numbers of the defender's position, where a quick look has found no threat. If the
    /// attack has to threaten, it most likely fails. If not, it has every reply to answer.
    #[inline(always)]
    pub fn without_threat(self, may_be_quiet: bool) -> ProofNumbers {
        let harder = if may_be_quiet { 48.0 } else { 256.0 };
        ProofNumbers { success: self.disproof, failure: self.proof * harder }
    }

    /// The position's numbers, from the children that are listed and the count of the others.
    ///
    /// The side to move succeeds by its easiest move, and fails only if all its moves do.
    #[inline(always)]
    pub fn select(self, children: &[Child], unlisted: usize, bounds: ProofNumbers) -> Selection {
        let mut index = 0;
        let mut easiest = f32::INFINITY;
        let mut runner_up = f32::INFINITY;
        for (at, child) in children.iter().enumerate() {
            let cost = child.numbers.failure * child.weight;
            runner_up = runner_up.min(cost.max(easiest));
            if cost < easiest {
                index = at;
                easiest = cost;
            }
        }
        let (share, mut others) = match self.is_attacking {
            true => (SIBLING_SHARE, 0.0),
            false => (1.0, self.proof * LEAST_SHARE * unlisted as f32),
        };
        let mut hardest_other = 0f32;
        for (at, child) in children.iter().enumerate() {
            if at != index {
                others += child.numbers.success;
                hardest_other = hardest_other.max(child.numbers.success);
            }
        }
        let Child { numbers, weight, .. } = children[index];
        let hardest = hardest_other.max(numbers.success);
        let failure = hardest + share * (others + numbers.success - hardest);

        // The child's numbers at which the position's reach their bounds, or another child is next.
        let mut success_bound = bounds.failure - share * others;
        if success_bound < hardest_other {
            success_bound = (bounds.failure - hardest_other) / share - (others - hardest_other);
        }
        let failure_bound = bounds.success.min(runner_up * PAST_RUNNER_UP) / weight;
        Selection {
            numbers: ProofNumbers { success: easiest.min(CEILING), failure: failure.min(CEILING) },
            index,
            bounds: ProofNumbers {
                success: success_bound.max(numbers.success * LEAST_GROWTH),
                failure: failure_bound.max(numbers.failure * LEAST_GROWTH),
            },
        }
    }
}

/// A position's numbers, the child to search next, and the bounds within which to search it.
pub struct Selection {
    pub numbers: ProofNumbers,
    pub index: usize,
    pub bounds: ProofNumbers,
}
