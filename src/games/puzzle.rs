//! What can be asked of a solver, and the forms of its answers.

use std::cmp::Ordering;

use super::verdicts::{Attack, Proof};
use crate::types::{Point, Report, Score};

/// How much an endgame solver must find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Win, draw or loss is enough. Its scores are 1, 0 and -1.
    pub is_wld: bool,
    /// The least certainty of each cut, in percent.
    pub certainty: u8,
}

impl Goal {
    pub const EXACT: Self = Self { is_wld: false, certainty: 100 };

    /// A score as this goal has it: `+12`, or `win`, or for an estimate `win?`.
    pub fn spell(self, score: Score) -> String {
        if !self.is_wld {
            return score.to_string();
        }
        let word = match score.win_rate().total_cmp(&0.5) {
            Ordering::Greater => "win",
            Ordering::Equal => "draw",
            Ordering::Less => "loss",
        };
        format!("{word}{}", if matches!(score, Score::Exact(_)) { "" } else { "?" })
    }
}

/// What an endgame solver found.
#[derive(Clone, Debug)]
pub struct Solution {
    /// None of its scores is exact unless the solver finished.
    pub report: Report,
    /// It reached its goal before any limit.
    pub is_finished: bool,
}

/// A question about wins by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub attack: Attack,
    pub ask: Ask,
    /// Goes on until no shorter win can exist.
    pub shortest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// Whether the side to move wins.
    Win,
    /// For each of its moves, whether it wins by starting so.
    EveryWin,
    /// For each of its moves, whether the other side then wins.
    Defences,
}

/// Whether the attacker wins from the position, or after one move in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub first: Option<Point>,
    /// The line of a win starts with `first`.
    pub proof: Proof,
    /// No defence makes the win longer than this, `first` included.
    pub plies: u32,
    /// It is proved that no win of this kind is shorter.
    pub is_shortest: bool,
}

impl Finding {
    pub const fn unknown(first: Option<Point>) -> Self {
        Self { first, proof: Proof::Unknown, plies: 0, is_shortest: false }
    }

    pub fn line(&self) -> Option<&[Point]> {
        if let Proof::Win(line) = &self.proof { Some(line) } else { None }
    }
}

/// How to win: one move wherever the attacker is to move, and the replies that need an answer of
/// their own. Lines that transpose share their stages.
///
/// Where the defender faces no five and has replies that are not listed, the last one listed
/// stands for them all: the fours that follow it win after any of them too.
#[derive(Clone, Debug)]
pub struct Strategy(Vec<(Vec<(Point, Stage)>, u32)>);

/// A position in a [`Strategy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage(usize);

impl Stage {
    /// After the five.
    pub const END: Self = Self(0);
}

impl Default for Strategy {
    fn default() -> Self {
        Self(vec![(Vec::new(), 0)])
    }
}

impl Strategy {
    /// Adds a stage that has these moves, each with the stage that it leads to.
    pub fn add(&mut self, moves: Vec<(Point, Stage)>) -> Stage {
        let plies = moves.iter().map(|&(_, next)| self.plies(next) + 1).max().unwrap_or(0);
        self.0.push((moves, plies));
        Stage(self.0.len() - 1)
    }

    /// The stage that was added last, from which the others are reached.
    pub fn start(&self) -> Stage {
        Stage(self.0.len() - 1)
    }

    pub fn moves(&self, stage: Stage) -> &[(Point, Stage)] {
        &self.0[stage.0].0
    }

    /// The longest way from `stage` to the five.
    pub fn plies(&self, stage: Stage) -> u32 {
        self.0[stage.0].1
    }

    pub fn stages(&self) -> usize {
        self.0.len()
    }

    /// How many moves it has when every transposition is written out.
    pub fn unfolded_size(&self) -> u64 {
        let mut sizes: Vec<u64> = Vec::with_capacity(self.0.len());
        for (moves, _) in &self.0 {
            let below = moves.iter().map(|&(_, next)| sizes[next.0]);
            sizes.push(below.fold(moves.len() as u64, u64::saturating_add));
        }
        sizes[self.start().0]
    }
}
