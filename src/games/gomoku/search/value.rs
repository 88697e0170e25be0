//! Scores inside the search: an estimate in points, or a proven result that counts plies.

use crate::types::Score;

pub type Value = i32;

/// A five on the board at the root.
const FIVE: Value = 30_000;
pub const INFINITE: Value = FIVE + 1;
/// Values beyond this are proven.
const PROVEN: Value = FIVE - 1000;
/// Estimates stay within this.
pub const MAX_ESTIMATE: Value = 4000;

/// The side to move makes five this many plies from the root.
pub const fn win_at(ply: usize) -> Value {
    FIVE - ply as Value
}

pub const fn is_win(value: Value) -> bool {
    value > PROVEN
}

pub const fn is_loss(value: Value) -> bool {
    value < -PROVEN
}

pub const fn is_proven(value: Value) -> bool {
    value.abs() > PROVEN
}

/// The same value counted from a root this many plies later.
pub const fn rebased(value: Value, plies: i32) -> Value {
    if is_proven(value) { value + value.signum() * plies } else { value }
}

pub const fn to_score(value: Value) -> Score {
    let plies = (FIVE - value.abs()) as u16;
    match value {
        _ if is_win(value) => Score::Win(plies),
        _ if is_loss(value) => Score::Loss(plies),
        _ => Score::Points(value),
    }
}
