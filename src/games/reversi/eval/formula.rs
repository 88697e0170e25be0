//! An evaluation for any size, from mobility, corners, frontier and stability.

use std::sync::LazyLock;

use super::error_model::{Deviations, ErrorModel};
use super::value::{DISC, Value};
use crate::games::reversi::board::{Bits, Board, Geometry, Kernel};

/// About 7 discs between a static score and one two plies deep, growing slowly with the gap.
pub const ERROR_MODEL: ErrorModel =
    ErrorModel { midgame: [1750, 350, -60, 0, 0], endgame: [1500, 400, -40, 0, 0] };

pub static DEVIATIONS: LazyLock<Deviations> = LazyLock::new(|| Deviations::new(&ERROR_MODEL));

const MOBILITY: Value = 24 * DISC;
const CORNER: Value = 5 * DISC;
/// For a disc beside an empty corner, and again if it is on the diagonal.
const GIVES_CORNER: Value = -2 * DISC;
const FRONTIER: Value = -DISC / 2;
const STABLE: Value = DISC;

#[inline(always)]
pub fn evaluate<G: Geometry>(kernel: impl Kernel, board: Board<G>, moves: G::Bits) -> Value {
    let lead = |set: G::Bits| (board.player & set).count() - (board.opponent & set).count();
    let (own, other) = (moves.count(), board.passed().moves(kernel).count());
    let risky = G::around(board.empty() & G::corners());
    let mut value = MOBILITY * (own - other) / (own + other + 4)
        + GIVES_CORNER * (lead(risky) + lead(risky & G::x_squares()))
        + FRONTIER * lead(G::around(board.empty()));
    // With every corner empty, next to nothing is stable.
    if !(G::corners() & !board.empty()).is_empty() {
        let stable = board.stable_opponent_discs() | board.passed().stable_opponent_discs();
        value += CORNER * lead(G::corners()) + STABLE * lead(stable);
    }
    value
}
