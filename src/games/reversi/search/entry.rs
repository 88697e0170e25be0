//! The search's entries in the transposition table.
//!
//! The table's line is chosen by other bits than the 64-bit check, so about one probe in 2^62
//! returns another position's entry.

use super::depth::{SearchDepth, Selectivity};
use super::parameters::ENDGAME_EMPTIES;
use crate::games::reversi::board::{Bits, Board, Geometry, Square};
use crate::games::reversi::eval::{INFINITE, Value};
use crate::search::{Key, Table};

const NO_SQUARE: u8 = u8::MAX;

/// Both halves of a 128-bit product, so that every bit of each factor reaches every bit.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
pub fn key_of<G: Geometry>(board: Board<G>) -> Key {
    let side = |discs: G::Bits, factor: u64| {
        let [low, high] = discs.halves();
        mix(low ^ mix(high ^ 0x2d35_8dcc_aa6c_78a5, factor), factor)
    };
    let player = side(board.player, 0x9e37_79b9_7f4a_7c15);
    let opponent = side(board.opponent, 0xc2b2_ae3d_27d4_eb4f);
    Key { line: player ^ opponent, check: mix(player, opponent) }
}

/// Whether a search of this depth uses the shared table.
#[inline(always)]
pub fn has_entry(empties: i32, depth: SearchDepth) -> bool {
    if depth.plies >= empties { empties > ENDGAME_EMPTIES } else { depth.plies >= 2 }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: Value,
    pub upper: Value,
    pub depth: SearchDepth,
    /// A move that holds `lower`, since lines are read from it. With no such bound, one to try first.
    pub best: Option<Square>,
}

impl Entry {
    /// The result of a search in the window from `alpha` to `beta`.
    #[inline(always)]
    pub fn new(
        value: Value,
        (alpha, beta): (Value, Value),
        depth: SearchDepth,
        best: Option<Square>,
    ) -> Self {
        Self {
            lower: if value > alpha { value } else { -INFINITE },
            upper: if value < beta { value } else { INFINITE },
            depth,
            best: best.filter(|_| value > alpha),
        }
    }

    /// The value that a search in this window may return at once, if there is one.
    #[inline(always)]
    pub fn cut(self, (alpha, beta): (Value, Value), depth: SearchDepth) -> Option<Value> {
        if !self.depth.covers(depth) {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// What to keep when a position with this entry has been searched again.
    #[inline(always)]
    fn merged(self, new: Self) -> Self {
        let (lower, upper) = (self.lower.max(new.lower), self.upper.min(new.upper));
        let (kept, dropped) = if self.depth > new.depth {
            (self, new)
        } else if self.depth != new.depth || lower > upper {
            (new, self)
        } else if self.lower > new.lower {
            (Self { upper, ..self }, new)
        } else {
            (Self { upper, ..new }, self)
        };
        let has_bound = kept.lower > -INFINITE;
        Self { best: if has_bound { kept.best } else { kept.best.or(dropped.best) }, ..kept }
    }

    #[inline(always)]
    fn pack(self, generation: u8) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | u64::from(self.best.map_or(NO_SQUARE, |square| square.index() as u8)) << 32
            | (self.depth.selectivity as u64) << 40
            | (self.depth.plies as u64) << 48
            | u64::from(generation) << 56
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let [_, _, _, _, best, selectivity, depth, _] = data.to_le_bytes();
        let selectivity =
            Selectivity::ALL[usize::from(selectivity).min(Selectivity::Exact as usize)];
        Self {
            lower: Value::from(data as i16),
            upper: Value::from((data >> 16) as i16),
            depth: SearchDepth { plies: depth.into(), selectivity },
            best: (best != NO_SQUARE).then_some(Square::new(best)),
        }
    }
}

/// The table that all threads share.
#[derive(Clone, Copy)]
pub struct SharedTable<'a>(pub &'a Table);

impl SharedTable<'_> {
    #[inline(always)]
    pub fn prefetch(self, key: Key) {
        self.0.prefetch(key.line);
    }

    #[inline(always)]
    pub fn get(self, key: Key) -> Option<Entry> {
        self.0.probe(key).map(Entry::unpack)
    }

    /// Stores over the same position, or else the shallowest entry, older searches first.
    #[inline(always)]
    pub fn put(self, key: Key, entry: Entry) {
        let generation = self.0.generation();
        self.0.store(
            key,
            #[inline(always)]
            |data| {
                i32::from((data >> 40) as u16) | i32::from((data >> 56) as u8 == generation) << 16
            },
            #[inline(always)]
            |old| old.map_or(entry, |old| Entry::unpack(old).merged(entry)).pack(generation),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_stays_only_with_the_bound_that_it_proved() {
        // Each move is named by the value and the depth that it proved.
        let entries = [1, 2].into_iter().flat_map(|plies| {
            let depth = SearchDepth::midgame(plies);
            let high = move |value, best| Entry::new(value, (0, 1), depth, best);
            let proved = move |value: Value| high(value, Some(Square::new((value + plies) as u8)));
            [proved(10), proved(20), high(10, None), high(20, None), high(-10, None)]
        });
        for (old, new) in entries.clone().flat_map(|old| entries.clone().map(move |new| (old, new)))
        {
            let Entry { lower, depth, best, .. } = old.merged(new);
            if let Some(square) = best.filter(|_| lower > -INFINITE) {
                assert_eq!(square.index() as Value, lower + depth.plies, "{old:?}, {new:?}");
            }
        }
    }
}
