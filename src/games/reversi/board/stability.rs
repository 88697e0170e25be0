//! Discs that can never be turned.

use super::bits::Bits;
use super::geometry::Geometry;
use super::position::Board;
use super::rays::shifts;

impl<G: Geometry> Board<G> {
    /// Some of the opponent's discs that no sequence of moves can turn.
    ///
    /// A disc is safe along a line that is full, that ends at it, or in which it touches a stable
    /// disc of its own colour. One that is safe along all four lines is stable.
    #[inline(always)]
    pub fn stable_opponent_discs(self) -> G::Bits {
        let inner = G::inset::<1, 1>();
        let interiors = [G::inset::<1, 0>(), G::inset::<0, 1>(), inner, inner];
        let shifts = shifts(G::Bits::STRIDE);
        let empty = self.empty();

        let mut safe = [G::Bits::NONE; 4];
        for line in 0..4 {
            // Spread the empty squares along the line, in steps that double.
            let (mut up, mut down) = (empty, empty);
            let (mut open_up, mut open_down) = (interiors[line], interiors[line]);
            for doubling in 0..(G::SIZE - 2).ilog2() + 1 {
                let shift = shifts[line] << doubling;
                up |= open_up & (up << shift);
                down |= open_down & (down >> shift);
                open_up &= open_up << shift;
                open_down &= open_down >> shift;
            }
            safe[line] = !(interiors[line] & (up | down));
        }

        let mut stable = G::Bits::NONE;
        loop {
            let mut grown = self.opponent;
            for line in 0..4 {
                grown &= safe[line] | (stable << shifts[line]) | (stable >> shifts[line]);
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}
