//! Illegal moves, fouls, threats, and proofs of a win by threats.

use std::fmt;

use serde::Serialize;

use crate::types::Point;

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

/// The moves that an attacker may use in a win by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Attack {
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats: each move leaves a VCF standing.
    Vct,
    /// Any moves, threats or not.
    Any,
}

impl Attack {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("vcf", Self::Vcf), ("vct", Self::Vct), ("any", Self::Any)];

    pub(crate) const fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// The answer of the threat solver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "result", content = "pv", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Proof {
    /// Both sides' moves in turn, all legal, ending in the attacker's five.
    Win(Vec<Point>),
    /// No win of that kind exists.
    None,
    /// A limit was reached first.
    Unknown,
}
