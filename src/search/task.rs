//! What the engine hands to a game's search.

use super::{Control, Table};
use crate::simd::Simd;
use crate::types::{Line, Point, Report};

/// Playing strength, from 1, which a beginner beats, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const FULL: Self = Self(10);

    /// The level with this number, if there is one.
    pub const fn new(level: u8) -> Option<Self> {
        if level >= 1 && level <= Self::FULL.0 { Some(Self(level)) } else { None }
    }

    /// Its number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

/// Why a search is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To choose a move: one line, and a forced move at once.
    Play(Level),
    /// To score this many of the best moves, at full strength.
    Analyse { lines: usize },
}

impl Purpose {
    pub fn lines(self) -> usize {
        match self {
            Self::Play(_) => 1,
            Self::Analyse { lines } => lines.max(1),
        }
    }

    pub const fn level(self) -> Level {
        match self {
            Self::Play(level) => level,
            Self::Analyse { .. } => Level::FULL,
        }
    }
}

/// Everything about one search but the position.
///
/// A search returns a legal move even if `control` ends it before it starts.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub purpose: Purpose,
    /// The only moves to consider, of which at least one is legal. `None` is every move.
    pub among: Option<&'a [Point]>,
    pub control: &'a Control,
    /// It holds entries of this game, size and weights only.
    pub table: &'a Table,
    /// How many threads of the current rayon pool to use.
    pub threads: usize,
    pub simd: Simd,
    /// For every random choice.
    pub seed: u64,
    /// Takes each finished iteration.
    pub progress: &'a (dyn Fn(&Report) + Sync),
}

impl<'a> Task<'a> {
    /// A silent, full-strength search for one move, on the calling thread.
    pub fn alone(control: &'a Control, table: &'a Table) -> Self {
        Self {
            purpose: Purpose::Play(Level::FULL),
            among: None,
            control,
            table,
            threads: 1,
            simd: Simd::best(),
            seed: 0,
            progress: &|_| (),
        }
    }

    /// Whether a move at the root is one to consider.
    pub fn considers(&self, point: Point) -> bool {
        self.among.is_none_or(|among| among.contains(&point))
    }

    /// `lines`, with the nodes and time so far.
    pub fn report(&self, lines: Vec<Line>) -> Report {
        Report { lines, nodes: self.control.nodes(), elapsed: self.control.elapsed() }
    }
}
