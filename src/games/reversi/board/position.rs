//! A position on bitboards, and the moves in it.

use super::bits::{Bits, Square};
use super::geometry::Geometry;
use super::kernel::{Bitboard, Kernel};
use super::stability::stable_discs;
use crate::games::reversi::rules;
use crate::types::{Colour, Grid, Point};

/// A lead in discs, for the side to move.
pub type Discs = i32;

/// A position as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<G: Geometry> {
    pub player: G::Bits,
    pub opponent: G::Bits,
}

impl<G: Geometry> Board<G> {
    pub fn new(grid: &Grid, side: Colour) -> Self {
        let mut discs = [G::Bits::NONE; 2];
        for point in (0..G::SIZE * G::SIZE).map(|index| Point::from_index(index, G::SIZE)) {
            if let Some(stone) = grid.get(point) {
                discs[stone.index()] |= G::Bits::of(G::square(point));
            }
        }
        Self { player: discs[side.index()], opponent: discs[(!side).index()] }
    }

    pub fn start() -> Self {
        Self::new(&rules::start(G::SIZE as u8), Colour::Black)
    }

    #[inline(always)]
    pub fn empty(self) -> G::Bits {
        G::all() & !(self.player | self.opponent)
    }

    #[inline(always)]
    pub fn empties(self) -> i32 {
        self.empty().count()
    }

    #[inline(always)]
    pub fn moves(self, kernel: impl Kernel) -> G::Bits {
        G::Bits::pseudo_moves(kernel, self.player, self.opponent) & self.empty()
    }

    /// The discs that a move on the empty `square` turns; none if it is illegal.
    #[inline(always)]
    pub fn flips(self, kernel: impl Kernel, square: Square) -> G::Bits {
        G::Bits::flips(kernel, self.player, self.opponent, square)
    }

    /// The position after a move whose flips are known.
    #[inline(always)]
    pub fn after(self, square: Square, flips: G::Bits) -> Self {
        Self { player: self.opponent ^ flips, opponent: self.player ^ flips ^ G::Bits::of(square) }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn play(self, kernel: impl Kernel, square: Square) -> Self {
        self.after(square, self.flips(kernel, square))
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { player: self.opponent, opponent: self.player }
    }

    /// The score if the game ends here: the empty squares go to the winner.
    #[inline(always)]
    pub fn final_score(self) -> Discs {
        let lead = self.player.count() - self.opponent.count();
        lead + lead.signum() * self.empties()
    }

    /// Some of the opponent's discs that no sequence of moves can turn.
    #[inline(always)]
    pub fn stable_opponent_discs(self) -> G::Bits {
        stable_discs(self.opponent, self.empty(), G::interiors())
    }

    /// The position under one of the eight symmetries.
    pub fn reflected(self, symmetry: usize) -> Self {
        let reflect = |set: G::Bits| {
            let images = set.squares().map(|square| G::Bits::of(G::reflect(square, symmetry)));
            images.fold(G::Bits::NONE, |set, image| set | image)
        };
        Self { player: reflect(self.player), opponent: reflect(self.opponent) }
    }

    /// The leaves of the move tree at `depth`. A pass is a ply, and a finished game is one leaf.
    pub fn perft(self, kernel: impl Kernel, depth: u32) -> u64 {
        kernel.enter(
            #[inline(always)]
            move || {
                let moves = self.moves(kernel);
                match depth {
                    0 => 1,
                    1 => moves.count().max(1) as u64,
                    _ if !moves.is_empty() => {
                        let mut leaves = 0;
                        for square in moves.squares() {
                            leaves += self.play(kernel, square).perft(kernel, depth - 1);
                        }
                        leaves
                    }
                    _ if self.passed().moves(kernel).is_empty() => 1,
                    _ => self.passed().perft(kernel, depth - 1),
                }
            },
        )
    }
}
