//! The two sides, and how a game between them ended.

use std::{fmt, ops::Not, str::FromStr};

use super::ParseError;

/// A side. Black moves first in every game, and is X in tic-tac-toe.
///
/// It parses from its name, its initial, or the `X` or `O` of a diagram, in any case.
///
/// ```
/// use flipfive::Colour;
///
/// assert_eq!("W".parse(), Ok(Colour::White));
/// assert_eq!((!Colour::White).to_string(), "black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// 0 for Black and 1 for White, for arrays that hold a value per side.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// `B` or `W`.
    pub(crate) const fn initial(self) -> char {
        match self {
            Self::Black => 'B',
            Self::White => 'W',
        }
    }

    /// The character for this side's stones in a diagram.
    pub(crate) const fn symbol(self) -> char {
        match self {
            Self::Black => 'X',
            Self::White => 'O',
        }
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "black" | "b" | "x" => Ok(Self::Black),
            "white" | "w" | "o" => Ok(Self::White),
            _ => Err(ParseError::not("a colour", text)),
        }
    }
}

/// The result of a finished game. It displays as `B+12`, `W+` or `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// One side won.
    Win {
        /// The side that won.
        winner: Colour,
        /// The lead in discs, with the empty squares. Only Reversi has one.
        margin: Option<u8>,
    },
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// A win with no margin.
    pub(crate) const fn win(winner: Colour) -> Self {
        Self::Win { winner, margin: None }
    }

    /// The side that won, if any.
    pub const fn winner(self) -> Option<Colour> {
        match self {
            Self::Win { winner, .. } => Some(winner),
            Self::Draw => None,
        }
    }

    /// The result for `side`: its lead in discs, or else 1, 0 or -1.
    pub(crate) fn lead(self, side: Colour) -> i32 {
        let Self::Win { winner, margin } = self else { return 0 };
        i32::from(margin.unwrap_or(1)) * if winner == side { 1 } else { -1 }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Win { winner, margin: Some(discs) } => write!(f, "{}+{discs}", winner.initial()),
            Self::Win { winner, margin: None } => write!(f, "{}+", winner.initial()),
            Self::Draw => f.write_str("0"),
        }
    }
}
