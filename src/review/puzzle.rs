//! The answer to a puzzle in five in a row.

use std::fmt;

use serde::{Serialize, Serializer};

use super::phrases::joined;
use crate::engine::{EngineError, Go, Searcher};
use crate::games::{Attack, Finding, Game, Proof, Puzzle, Stipulation};
use crate::position::Position;
use crate::search::Stopwatch;
use crate::types::{Colour, Point, as_text};

/// The answer to a puzzle. It displays as `flipfive solve` prints it, and serialises as with `--json`.
///
/// ```
/// use flipfive::{Attack, Go, Puzzle, PuzzleAnswer, PuzzleResult, Searcher, Stipulation};
///
/// let puzzle = Puzzle { attack: Attack::Vcf, stipulation: Stipulation::Win, shortest: true };
/// let position = "gomoku h8 a1 i8 a3 j8 a5".parse()?;
/// let answer = PuzzleAnswer::of(&mut Searcher::default(), &position, puzzle, &Go::now())?;
/// assert_eq!((answer.result, answer.best.and_then(|win| win.plies)), (PuzzleResult::Win, Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleAnswer {
    /// The game, with its rule.
    #[serde(serialize_with = "as_text")]
    pub game: Game,
    /// The side to move.
    pub side: Colour,
    /// The moves that the attacker could use.
    #[serde(serialize_with = "by_name")]
    pub by: Attack,
    /// The most plies that a win could take, if [`Go::win_within`] limited them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// What was found, in a word.
    pub result: PuzzleResult,
    /// Everything that was asked is settled.
    pub exact: bool,
    /// The shortest win that was found for the side to move.
    #[serde(flatten, serialize_with = "or_blank")]
    #[cfg_attr(test, schemars(with = "PuzzleMove"))]
    pub best: Option<PuzzleMove>,
    /// Each win or each defence, if the puzzle asks about every move. If it asks whether the win
    /// is unique, that win and any second one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<PuzzleMove>>,
    /// The moves that the limit left open, if the puzzle asks about every move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsettled: Option<Vec<Point>>,
    /// Whether only one first move wins, if there is a win and the puzzle asks about other moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<Uniqueness>,
    /// The positions that were searched.
    pub nodes: u64,
    /// How long the search took.
    pub seconds: f64,
    #[serde(skip)]
    puzzle: Puzzle,
    #[serde(skip)]
    findings: Vec<Finding>,
}

fn by_name<S: Serializer>(attack: &Attack, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(attack.name())
}

fn or_blank<S: Serializer>(best: &Option<PuzzleMove>, serializer: S) -> Result<S::Ok, S::Error> {
    best.clone().unwrap_or_default().serialize(serializer)
}

/// What the search of a puzzle came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PuzzleResult {
    /// The side to move wins.
    Win,
    /// It has a defence.
    Defence,
    /// It is proved to have no such win, or no defence.
    None,
    /// The limit came first.
    Unknown,
}

/// Whether a win's first move is the only one that wins by the same means, within the same depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Uniqueness {
    /// It is proved that every other move fails.
    Yes,
    /// Another move is proved to win.
    No,
    /// The limit came first.
    Unknown,
}

/// A winning move or a defence. A defence has only `first` and `pv`.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleMove {
    /// The move.
    #[serde(rename = "move")]
    pub first: Option<Point>,
    /// A win's score, such as `+M7`.
    pub score: Option<String>,
    /// No defence makes the win longer than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// It is proved that no win of this kind is shorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<bool>,
    /// The move, and the win against the longest defence that was found.
    pub pv: Vec<Point>,
}

impl PuzzleMove {
    fn win(finding: &Finding) -> Option<Self> {
        let line = finding.line()?;
        Some(Self {
            first: line.first().copied(),
            score: Some(format!("+M{}", finding.plies)),
            plies: Some(finding.plies),
            shortest: Some(finding.is_shortest),
            pv: line.to_vec(),
        })
    }

    fn defence(point: Point) -> Self {
        Self { first: Some(point), pv: vec![point], ..Self::default() }
    }
}

/// The first moves of the findings that have this proof.
fn moves_with(findings: &[Finding], proof: Proof) -> Vec<Point> {
    findings.iter().filter(|it| it.proof == proof).filter_map(|it| it.first).collect()
}

impl PuzzleAnswer {
    /// Answers a puzzle about `position`, within the limits of [`Searcher::puzzle`].
    pub fn of(
        searcher: &mut Searcher,
        position: &Position,
        puzzle: Puzzle,
        go: &Go,
    ) -> Result<Self, EngineError> {
        let stopwatch = Stopwatch::start();
        let (findings, nodes) = searcher.puzzle_and_nodes(position, puzzle, go)?;
        let is_defending = puzzle.stipulation == Stipulation::Defences;
        let moves: Vec<_> = match is_defending {
            true => {
                moves_with(&findings, Proof::None).into_iter().map(PuzzleMove::defence).collect()
            }
            false => findings.iter().filter_map(PuzzleMove::win).collect(),
        };
        let is_open = findings.iter().any(|finding| finding.proof == Proof::Unknown);
        let may_shorten = findings.iter().any(|it| it.line().is_some() && !it.is_shortest);
        let asks_of_other_moves = puzzle.stipulation != Stipulation::Win;
        let asks_of_every_move =
            asks_of_other_moves && puzzle.stipulation != Stipulation::UniqueWin;
        let unique = match moves.len() {
            _ if is_defending || !asks_of_other_moves => None,
            0 => None,
            1 if is_open => Some(Uniqueness::Unknown),
            1 => Some(Uniqueness::Yes),
            _ => Some(Uniqueness::No),
        };
        Ok(Self {
            game: position.variant().game(),
            side: position.side(),
            by: puzzle.attack,
            depth: go.win_plies,
            result: match moves.first() {
                Some(_) if is_defending => PuzzleResult::Defence,
                Some(_) => PuzzleResult::Win,
                None if is_open => PuzzleResult::Unknown,
                None => PuzzleResult::None,
            },
            exact: !(is_open || puzzle.shortest && may_shorten),
            best: moves.first().filter(|_| !is_defending).cloned(),
            moves: asks_of_other_moves.then_some(moves),
            unsettled: asks_of_every_move.then(|| moves_with(&findings, Proof::Unknown)),
            unique,
            nodes,
            seconds: stopwatch.elapsed().as_secs_f64(),
            puzzle,
            findings,
        })
    }

    /// What the solver found, from which [`Searcher::proof_tree`] builds the whole proof.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

impl fmt::Display for PuzzleAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { side, findings, puzzle, .. } = self;
        let within = self.depth.map_or(String::new(), |depth| format!(" within {depth} plies"));
        let by = format!("{}{within}", self.by.name());
        let is_defending = puzzle.stipulation == Stipulation::Defences;
        let defences = joined(moves_with(findings, Proof::None));
        match self.result {
            PuzzleResult::Win => write!(f, "{side} wins by {}", self.by.name()),
            PuzzleResult::Defence if findings.iter().all(|it| it.proof == Proof::None) => {
                write!(f, "no move of {side}'s loses by {by}")
            }
            PuzzleResult::Defence => write!(f, "{side} defends against {by} with {defences}"),
            PuzzleResult::None if is_defending => write!(f, "{side} has no defence against {by}"),
            PuzzleResult::None => write!(f, "{side} has no win by {by}"),
            PuzzleResult::Unknown if is_defending => {
                write!(f, "no defence of {side}'s against {by} is proved")
            }
            PuzzleResult::Unknown => {
                write!(f, "the limit came before {side}'s win by {by} was settled")
            }
        }?;
        let gap = if self.moves.is_some() { "\n  " } else { " " };
        for finding in findings.iter().filter(|_| !is_defending) {
            let Some(line) = finding.line() else { continue };
            let remark = match finding.is_shortest {
                _ if !puzzle.shortest => "",
                true => ", the shortest",
                false => " (the limit came before a shorter win was ruled out)",
            };
            write!(f, "{gap}within {} plies{remark}: {}", finding.plies, joined(line))?;
        }
        match self.unique {
            Some(Uniqueness::Yes) => write!(f, "\n  no other first move wins by {by}"),
            // The list of every move says the rest.
            _ if puzzle.stipulation != Stipulation::UniqueWin => Ok(()),
            Some(Uniqueness::No) => write!(f, "\n  more than one first move wins"),
            Some(Uniqueness::Unknown) => {
                write!(f, "\n  the limit came before another winning first move was ruled out")
            }
            None => Ok(()),
        }?;
        match &self.unsettled {
            Some(open) if !open.is_empty() => {
                write!(f, "\n  not settled within the limit: {}", joined(open))
            }
            _ => Ok(()),
        }
    }
}
