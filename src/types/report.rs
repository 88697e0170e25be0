//! What a search found.

use std::fmt;
use std::time::Duration;

use super::{Drawishness, Move, Score};

/// How far a line was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depth {
    /// Plies searched; 0 for a move that needed no search.
    pub plies: u32,
    /// For a Reversi search to the end of the game, how sure each cut was, in percent.
    /// 100 is exact.
    pub certainty: Option<u8>,
}

impl Depth {
    pub(crate) const fn plies(plies: u32) -> Self {
        Self { plies, certainty: None }
    }
}

impl fmt::Display for Depth {
    /// `14`, or for a selective search to the end, `24@92%`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self.certainty {
            Some(percent @ ..100) => format!("{}@{percent}%", self.plies),
            _ => self.plies.to_string(),
        })
    }
}

/// A move, what should follow it, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move, then both sides' best replies in turn, passes included.
    pub moves: Vec<Move>,
    /// The score of the first move, for the side that plays it.
    pub score: Score,
    /// How far the first move was searched.
    pub depth: Depth,
    pub(crate) drawishness: Option<Drawishness>,
}

impl Line {
    pub(crate) const fn new(moves: Vec<Move>, score: Score, depth: Depth) -> Self {
        Self { moves, score, depth, drawishness: None }
    }

    /// The chance of a draw, from 0 to 1. A search of five in a row gives one.
    pub fn draw_rate(&self) -> Option<f64> {
        self.drawishness.map(|it| it.draw_rate(self.score))
    }

    /// The move that starts the line.
    pub fn first(&self) -> Move {
        self.moves.first().copied().unwrap_or(Move::Pass)
    }
}

/// The state of a search, at its end or on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. A finished game has none.
    pub lines: Vec<Line>,
    /// Positions visited, on all threads.
    pub nodes: u64,
    /// Time since the request.
    pub elapsed: Duration,
}

impl Report {
    /// The move to play; a pass if there is none.
    pub fn best_move(&self) -> Move {
        self.lines.first().map_or(Move::Pass, Line::first)
    }

    /// The score of the best move, unless the game is over.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }
}
