//! Why a move is illegal, and what a legal one threatens.

use std::fmt;

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such point.
    #[error("the point is off the board")]
    OffBoard,
    /// The point has a stone on it.
    #[error("the point is taken")]
    Occupied,
    /// No stone may be played after the end.
    #[error("the game is over")]
    GameOver,
    /// In Reversi, the other side is to move and can.
    #[error("it is the other side's turn")]
    OutOfTurn,
    /// In Reversi, the move turns nothing.
    #[error("it flips no disc")]
    NoFlips,
    /// In Reversi, a side that can move passed.
    #[error("a side that can move may not pass")]
    UnforcedPass,
    /// In renju, Black would make an overline, a double four or a double three.
    #[error("the point is forbidden to Black")]
    Forbidden,
}

/// Why renju forbids a point to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The names of a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreatLabel {
    /// Such as `four-three`.
    pub name: &'static str,
    /// To fit on a point, such as `43`.
    pub short: &'static str,
}
