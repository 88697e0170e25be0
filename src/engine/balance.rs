//! Moves that leave the game even, as opening rules ask for.

use super::{EngineError, Go, Searcher, lines_of_one_depth};
use crate::position::Position;
use crate::sorting;
use crate::types::{Line, Score};

/// The moves that get a second, deeper search.
const FINALISTS: usize = 6;

/// The next `stones` moves, one side's and then the other's, after which the score for the side
/// now to move is nearest to `aim`. All of it takes one search's limits.
pub fn balancing_moves(
    searcher: &mut Searcher,
    position: &Position,
    stones: usize,
    mut aim: Score,
    go: &Go,
) -> Result<Vec<Line>, EngineError> {
    let share = searcher.limits(position, go).scaled(0.5 / stones as f64);
    let go = go.clone().silent().within(share);
    let mut position = position.clone();
    let mut moves = Vec::new();
    for _ in 0..stones {
        let Some(line) = nearest(searcher, &position, aim, &go)? else { break };
        position.play(position.side(), line.first())?;
        moves.push(line);
        aim = -aim;
    }
    Ok(moves)
}

fn nearest(
    searcher: &mut Searcher,
    position: &Position,
    aim: Score,
    go: &Go,
) -> Result<Option<Line>, EngineError> {
    let distance = |line: &Line| (line.score.win_rate() - aim.win_rate()).abs();
    let by_distance = |a: &Line, b: &Line| distance(a).total_cmp(&distance(b));
    let count = go.candidates(position).len();
    let mut lines = lines_of_one_depth(searcher, position, count, &go.restarted().distinct(true))?;
    sorting::by(&mut lines, by_distance);
    let finalists = lines.iter().take(FINALISTS).filter_map(|line| line.first().point());
    let finalists = Vec::from_iter(finalists);
    let lines =
        lines_of_one_depth(searcher, position, FINALISTS, &go.restarted().among(&finalists))?;
    Ok(lines.into_iter().min_by(by_distance))
}
