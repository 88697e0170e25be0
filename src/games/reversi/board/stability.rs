//! Discs that can never be turned.

use super::bits::Bits;
use super::geometry::Geometry;
use super::position::Board;
use super::rays::shifts;

impl<G: Geometry> Board<G> {
    /// Some of the opponent's discs that no sequence of moves can turn.
    #[inline(always)]
    pub fn stable_opponent_discs(self) -> G::Bits {
        stable_discs::<G, 1>([self.opponent], [self.empty()])[0]
    }
}

/// For each of `N` boards, some of `discs` that no sequence of moves can turn. The loops over the
/// boards are vectorised.
///
/// A disc is safe along a line that is full, that ends at it, or in which it touches a stable
/// disc of its own colour. One that is safe along all four lines is stable.
#[inline(always)]
pub fn stable_discs<G: Geometry, const N: usize>(
    discs: [G::Bits; N],
    empty: [G::Bits; N],
) -> [G::Bits; N] {
    let inner = G::inset::<1, 1>();
    let interiors = [G::inset::<1, 0>(), G::inset::<0, 1>(), inner, inner];
    let shifts = shifts(G::Bits::STRIDE);

    let mut safe = [[G::Bits::NONE; N]; 4];
    for (board, empty) in empty.into_iter().enumerate() {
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
            safe[line][board] = !(interiors[line] & (up | down));
        }
    }

    let mut stable = [G::Bits::NONE; N];
    loop {
        let mut gained = G::Bits::NONE;
        for (board, stable) in stable.iter_mut().enumerate() {
            let mut grown = discs[board];
            for line in 0..4 {
                grown &= safe[line][board] | (*stable << shifts[line]) | (*stable >> shifts[line]);
            }
            gained |= grown ^ *stable;
            *stable = grown;
        }
        if gained.is_empty() {
            return stable;
        }
    }
}
