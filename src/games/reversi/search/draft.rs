//! How thoroughly a position is searched.

/// How sure ProbCut must be before it cuts. Later variants cut less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selectivity {
    /// For every search that stops short of the end.
    Midgame,
    /// The passes that lead up to an exact solve.
    Bold,
    Firm,
    Careful,
    /// No cuts and no reductions.
    Exact,
}

impl Selectivity {
    pub const ALL: [Self; 5] = [Self::Midgame, Self::Bold, Self::Firm, Self::Careful, Self::Exact];

    /// The share of a normal distribution within its margin, as other engines quote it.
    pub const fn percent(self) -> u8 {
        [68, 76, 92, 99, 100][self as usize]
    }
}

/// A depth and a selectivity. A depth equal to the empty squares reaches the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft {
    pub depth: i32,
    pub selectivity: Selectivity,
}

impl Draft {
    /// The draft of a search in the midgame.
    #[inline(always)]
    pub const fn midgame(depth: i32) -> Self {
        Self { depth, selectivity: Selectivity::Midgame }
    }

    #[inline(always)]
    pub const fn less(self, plies: i32) -> Self {
        Self { depth: self.depth - plies, ..self }
    }

    /// Whether a result at this draft will do for a search at `other`.
    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.selectivity >= other.selectivity
    }
}
