//! How thoroughly a position is searched.

/// How sure ProbCut must be before it cuts. Later variants cut less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selectivity {
    /// For every search that stops short of the end.
    Midgame,
    /// The passes that lead up to an exact solve, named by their [`Self::percent`].
    Percent76,
    Percent92,
    Percent99,
    /// No cuts and no reductions.
    Exact,
}

impl Selectivity {
    pub const ALL: [Self; 5] =
        [Self::Midgame, Self::Percent76, Self::Percent92, Self::Percent99, Self::Exact];

    /// The share of a normal distribution within its margin, as other engines quote it.
    pub const fn percent(self) -> u8 {
        [68, 76, 92, 99, 100][self as usize]
    }
}

/// A depth and a selectivity. As many plies as empty squares reach the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SearchDepth {
    pub plies: i32,
    pub selectivity: Selectivity,
}

impl SearchDepth {
    #[inline(always)]
    pub const fn midgame(plies: i32) -> Self {
        Self { plies, selectivity: Selectivity::Midgame }
    }

    #[inline(always)]
    pub const fn minus(self, plies: i32) -> Self {
        Self { plies: self.plies - plies, ..self }
    }

    /// Whether a result at this depth will do for a search at `other`.
    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.plies >= other.plies && self.selectivity >= other.selectivity
    }
}
