//! The moves that may save a side that is under attack, in five in a row.

use super::{EngineError, Go, Searcher};
use crate::games::{Attack, Puzzle, Stipulation};
use crate::position::Position;
use crate::search::Limits;
use crate::types::{Line, Point, Score};

/// What the threat solver gets, if neither time nor nodes are limited.
const SOLVER_NODES: u64 = 2_000_000;

/// The lines of the moves that may save the side to move, best first, and the moves that lose.
///
/// The threat solver gets half of the limits, and a search of the moves that it leaves the rest.
pub fn defences(
    searcher: &mut Searcher,
    position: &Position,
    go: &Go,
) -> Result<(Vec<Line>, Vec<Point>), EngineError> {
    let half = searcher.limits(position, go).scaled(0.5);
    let ends = half.nodes.is_some() || half.time.is_some();
    let bounded =
        if ends { half } else { Limits { nodes: Some(SOLVER_NODES), ..Limits::default() } };
    let puzzle =
        Puzzle { attack: Attack::Vct, stipulation: Stipulation::Defences, shortest: false };
    let findings = searcher.puzzle(position, puzzle, &go.clone().within(bounded))?;
    let mut lost = Vec::from_iter(findings.iter().filter_map(|it| it.line().and(it.first)));
    let mut left = go.candidates(position);
    left.retain(|point| !lost.contains(point));
    let go = go.restarted().within(half).among(&left);
    let mut lines = searcher.analyse(position, left.len(), &go)?.lines;
    let is_lost = |line: &Line| matches!(line.score, Score::Loss(_));
    let refuted = lines.iter().filter(|line| is_lost(line) && !left.is_empty());
    lost.extend(refuted.filter_map(|line| line.first().point()));
    // The best move is kept even if it loses, since one has to be played.
    lines.truncate(lines.iter().filter(|line| !is_lost(line)).count().max(1));
    Ok((lines, lost))
}
