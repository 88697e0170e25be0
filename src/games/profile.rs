//! A game's properties. The layers above read these, and never compare its name.

use std::fmt;

use super::interface::{ExactSolver, Rules, Search, ThreatSolver, Training};

#[derive(Clone, Copy)]
pub struct Profile {
    /// In lower case, as `--game` takes it.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The name that GUIs know it by.
    pub title: &'static str,
    /// The name that players know it by.
    pub full_name: &'static str,
    /// How to win, in one short sentence.
    pub aim: &'static str,
    pub sizes: Sizes,
    pub style: BoardStyle,
    pub has_row_one_on_top: bool,
    /// The sides move in turn, and one passes only when it has no move. In other games either
    /// side may move or pass at any time, which is how clients set up positions.
    pub keeps_turns: bool,
    /// The result is a lead in discs, and scores estimate it. Other games are only won or lost.
    pub counts_discs: bool,
    /// Some empty points can be forbidden to Black.
    pub has_fouls: bool,
    pub rules: &'static dyn Rules,
    pub search: &'static dyn Search,
    pub solver: Solver,
    /// `None` if the game has no weights, and on WebAssembly, where it would only be downloaded.
    pub training: Option<&'static dyn Training>,
}

/// How a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum BoardStyle {
    /// In the squares of a green board.
    Discs,
    /// On the crossings of a wooden one.
    Stones,
    /// As X and O, in boxes.
    Letters,
}

/// What can be proved about a position.
#[derive(Clone, Copy)]
pub enum Solver {
    /// Its exact score.
    Exact {
        solver: &'static dyn ExactSolver,
        /// With no more empty points than this, that takes a moment.
        at_once: usize,
        /// With no more than this, a person can wait for it.
        in_a_while: usize,
    },
    /// A win by threats.
    Threats(&'static dyn ThreatSolver),
}

impl Solver {
    pub fn is_by_threats(self) -> bool {
        matches!(self, Self::Threats(_))
    }
}

/// The board sizes that a game has. It displays as `5 to 22` or `4, 6, 8 or 10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub smallest: u8,
    pub largest: u8,
    pub step: usize,
    pub usual: u8,
}

impl Sizes {
    pub const fn only(size: u8) -> Self {
        Self { smallest: size, largest: size, step: 1, usual: size }
    }

    pub fn all(self) -> impl Iterator<Item = u8> {
        (self.smallest..=self.largest).step_by(self.step)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { smallest, largest, step, .. } = *self;
        let smaller = self.all().filter(|&size| size < largest).map(|size| size.to_string());
        match step {
            _ if smallest == largest => write!(f, "{largest}"),
            1 => write!(f, "{smallest} to {largest}"),
            _ => write!(f, "{} or {largest}", Vec::from_iter(smaller).join(", ")),
        }
    }
}
