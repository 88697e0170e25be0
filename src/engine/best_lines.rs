//! The best lines of a position, in the forms that people read and compare.

use std::sync::{Mutex, PoisonError};

use super::{EngineError, Go, Searcher};
use crate::position::Position;
use crate::types::{Line, Report, Score};

/// The best `lines`, of which each exact one goes on to the end of the game.
pub fn whole_lines(
    searcher: &mut Searcher,
    position: &Position,
    lines: usize,
    go: &Go,
) -> Result<Vec<Line>, EngineError> {
    let mut lines = searcher.analyse(position, lines, go)?.lines;
    lines.iter_mut().try_for_each(|line| searcher.finish_line(position, line, go))?;
    Ok(lines)
}

/// The best `lines` of the last iteration that finished, so that their scores can be compared.
pub fn lines_of_one_depth(
    searcher: &mut Searcher,
    position: &Position,
    lines: usize,
    go: &Go,
) -> Result<Vec<Line>, EngineError> {
    let finished = Mutex::new(None);
    let keep = |report: &Report| {
        *finished.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.lines.clone());
    };
    let latest = searcher.analyse(position, lines, &go.clone().reporting(&keep))?.lines;
    let finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    // A proved win stands even if its iteration was cut short.
    let is_won = latest.first().is_some_and(|line| matches!(line.score, Score::Win(_)));
    Ok(finished.filter(|_| !is_won).unwrap_or(latest))
}
