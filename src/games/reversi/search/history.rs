//! The history heuristic. A square that is good or bad in one position tends to be so in those
//! around it, and looking that up costs far less than evaluating the move.

use super::parameters::HISTORY_SHIFT;
use crate::games::reversi::board::{Bits, Square};
use crate::games::reversi::eval::Value;

/// One thread's running means of what a move adds to the static value, by parity and square.
pub struct History([[Value; 128]; 2]);

impl History {
    pub const fn new() -> Self {
        Self([[0; _]; _])
    }

    #[inline(always)]
    pub fn update(&mut self, empties: i32, square: Square, gain: Value) {
        let mean = &mut self.0[empties as usize % 2][square.index() % 128];
        *mean += (gain - *mean) >> HISTORY_SHIFT;
    }

    /// Takes out of `moves` the one that has gained most.
    #[inline(always)]
    pub fn take_best<B: Bits>(&self, empties: i32, moves: &mut B) -> Option<Square> {
        let means = &self.0[empties as usize % 2];
        // With the square in the low byte, a plain maximum finds both.
        let key = |square: Square| means[square.index() % 128] << 8 | square.index() as i32;
        let square = Square::new(moves.squares().map(key).max()? as u8);
        *moves ^= B::of(square);
        Some(square)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_in_the_order_of_their_gains_for_that_side() {
        let mut history = History::new();
        let mut moves = 0b1111u64;
        for (square, gain) in [(0, 40), (1, -400), (3, 400), (9, 800)] {
            history.update(30, Square::new(square), gain);
            history.update(31, Square::new(square), -gain);
        }
        let order = std::iter::from_fn(|| history.take_best(28, &mut moves));
        assert_eq!(Vec::from_iter(order), [3, 0, 2, 1].map(Square::new));
    }
}
