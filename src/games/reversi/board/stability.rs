//! Discs that can never be turned.
//!
//! A disc is safe along a line that is full, that ends at it, or in which it touches a stable
//! disc of its own colour. One that is safe along all four lines is stable.

use super::bits::Bits;
use super::rays::shifts;

/// For each of the four lines, the squares that have a neighbour on both sides along it.
pub type Interiors<B> = [B; 4];

/// Some of `discs` that no sequence of moves can turn.
#[inline(always)]
pub fn stable_discs<B: Bits>(discs: B, empty: B, interiors: Interiors<B>) -> B {
    let shifts = shifts(B::STRIDE);
    let mut safe = [B::NONE; 4];
    for line in 0..4 {
        // Spread the empty squares along the line, in steps that double.
        let (mut up, mut down) = (empty, empty);
        let (mut open_up, mut open_down) = (interiors[line], interiors[line]);
        for doubling in 0..(B::STRIDE - 2).ilog2() + 1 {
            let shift = shifts[line] << doubling;
            up |= open_up & (up << shift);
            down |= open_down & (down >> shift);
            open_up &= open_up << shift;
            open_down &= open_down >> shift;
        }
        safe[line] = !(interiors[line] & (up | down));
    }

    let mut stable = B::NONE;
    loop {
        let mut grown = discs;
        for line in 0..4 {
            grown &= safe[line] | (stable << shifts[line]) | (stable >> shifts[line]);
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}
