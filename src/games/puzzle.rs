//! The solvers' requests and results.

use std::cmp::Ordering;

use serde::Serialize;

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
    /// The exact score, with no selectivity.
    pub const EXACT: Self = Self { is_wld: false, certainty: 100 };

    /// A score as text for this goal: `+12`, or `win`, or for an estimate `win?`.
    pub(crate) fn score_text(self, score: Score) -> String {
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
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// None of its scores is exact unless the solver finished.
    #[serde(flatten)]
    pub report: Report,
    /// It reached its goal before any limit.
    #[serde(rename = "finished")]
    pub is_finished: bool,
}

/// The moves that an attacker may use in a win by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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

/// A question about wins by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The moves that the attacker may use.
    pub attack: Attack,
    /// What is to be found.
    pub stipulation: Stipulation,
    /// Goes on until no shorter win can exist.
    pub shortest: bool,
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stipulation {
    /// Whether the side to move wins.
    Win,
    /// For each of its moves, whether it wins by starting so.
    EveryWin,
    /// For each of its moves, whether the other side then wins.
    Defences,
    /// Whether the side to move wins and, if it does, whether it can also win with another first
    /// move. That is a second finding.
    UniqueWin,
}

/// Whether the attacker wins from the position, or after one move in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The move after which this holds, if the puzzle asks about each move.
    pub first: Option<Point>,
    /// The line of a win starts with `first`.
    #[serde(flatten)]
    pub proof: Proof,
    /// No defence makes the win longer than this, `first` included.
    pub plies: u32,
    /// It is proved that no win of this kind is shorter.
    #[serde(rename = "shortest")]
    pub is_shortest: bool,
}

impl Finding {
    pub(crate) const fn unknown(first: Option<Point>) -> Self {
        Self { first, proof: Proof::Unknown, plies: 0, is_shortest: false }
    }

    /// The winning line, if there is one.
    pub fn line(&self) -> Option<&[Point]> {
        if let Proof::Win(line) = &self.proof { Some(line) } else { None }
    }
}

/// How to win: one move wherever the attacker is to move, and the replies that need an answer of
/// their own. Lines that transpose share their nodes.
///
/// Where the defender faces no five and has replies that are not listed, the last one listed
/// stands for them all: the fours that follow it win after any of them too.
#[derive(Clone, Debug)]
pub struct ProofTree(Vec<(Vec<(Point, ProofNode)>, u32)>);

/// A position in a [`ProofTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProofNode(usize);

impl ProofNode {
    /// After the five.
    pub const END: Self = Self(0);
}

impl Default for ProofTree {
    fn default() -> Self {
        Self(vec![(Vec::new(), 0)])
    }
}

impl ProofTree {
    /// Adds a node that has these moves, each with the node that it leads to.
    pub(crate) fn add(&mut self, moves: Vec<(Point, ProofNode)>) -> ProofNode {
        let plies = moves.iter().map(|&(_, next)| self.plies(next) + 1).max().unwrap_or(0);
        self.0.push((moves, plies));
        ProofNode(self.0.len() - 1)
    }

    /// The position of the puzzle, from which the other nodes are reached.
    pub fn root(&self) -> ProofNode {
        ProofNode(self.0.len() - 1)
    }

    /// The moves at a node, each with the node that it leads to.
    pub fn moves(&self, node: ProofNode) -> &[(Point, ProofNode)] {
        &self.0[node.0].0
    }

    /// The longest way from `node` to the five.
    pub fn plies(&self, node: ProofNode) -> u32 {
        self.0[node.0].1
    }

    pub(crate) fn nodes(&self) -> usize {
        self.0.len()
    }

    /// How many moves it has when every transposition is written out.
    pub fn unfolded_size(&self) -> u64 {
        let mut sizes: Vec<u64> = Vec::with_capacity(self.0.len());
        for (moves, _) in &self.0 {
            let below = moves.iter().map(|&(_, next)| sizes[next.0]);
            sizes.push(below.fold(moves.len() as u64, u64::saturating_add));
        }
        sizes[self.root().0]
    }
}
