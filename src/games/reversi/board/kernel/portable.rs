//! Moves and flips in plain Rust, for words of any width.
//!
//! These are too long to gain from inlining, and a copy at every call would double the build time.

use crate::games::reversi::board::bits::{Bits, Square};
use crate::games::reversi::board::rays::{rectangle, shifts};

/// The squares from which `player` outflanks a run of `opponent`, whether empty or not.
#[inline(never)]
pub fn pseudo_moves<B: Bits>(player: B, opponent: B) -> B {
    // A disc on a side column cannot be turned sideways; leaving it out stops runs from wrapping.
    let inner = B::from_mask(const { rectangle(B::STRIDE, (1, B::STRIDE - 1), (0, B::STRIDE)) });
    let mut moves = B::NONE;
    for shift in shifts(B::STRIDE) {
        let open = if shift == B::STRIDE { opponent } else { opponent & inner };
        let (mut up, mut down) = (open & (player << shift), open & (player >> shift));
        up |= open & (up << shift);
        down |= open & (down >> shift);
        // From here the runs grow two discs at a time.
        let pairs = open & (open << shift);
        for _ in 2..B::STRIDE / 2 {
            up |= pairs & (up << (2 * shift));
            down |= (pairs >> shift) & (down >> (2 * shift));
        }
        moves |= (up << shift) | (down >> shift);
    }
    moves
}

/// The discs that `player` turns by playing on `square`.
#[inline(never)]
pub fn flips<B: Bits>(player: B, opponent: B, square: Square) -> B {
    let masks = B::masks(square);
    let keep =
        |run, outflank: B| std::hint::select_unpredictable(outflank.is_empty(), B::NONE, run);
    let mut flips = B::NONE;
    for (up, down) in masks.up.into_iter().zip(masks.down) {
        // Along each ray, the nearest square that is not the opponent's must be the player's.
        let before = (up & !opponent).decremented();
        flips |= keep(before & up & opponent, up & player & !before);
        let nearest = B::of((down & !opponent).last());
        flips |= keep(down & !(nearest | nearest.decremented()), nearest & down & player);
    }
    flips
}
