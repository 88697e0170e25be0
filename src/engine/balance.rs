//! Moves that leave the game even, as opening rules ask for.

use super::{Engine, EngineError, Go};
use crate::types::{Line, Score};

/// The moves that get a second, deeper look.
const FINALISTS: usize = 6;

impl Engine {
    /// The next `stones` moves, one side's and then the other's, after which the worth of the
    /// position to the side now to move is nearest to `aim`. All of it takes one search's limits.
    pub(crate) fn balancing_moves(
        &mut self,
        stones: usize,
        aim: Score,
        go: &Go,
    ) -> Result<Vec<Line>, EngineError> {
        let start = self.position.clone();
        let share = go.limits.unwrap_or(self.limits(None)).scaled(0.5 / stones as f64);
        let go = go.clone().reporting(&|_| ()).within(share);
        let (mut moves, mut aim) = (Vec::new(), aim);
        let mut choose = || {
            for _ in 0..stones {
                let Some(line) = self.nearest(aim, &go)? else { break };
                self.position.play(self.position.side(), line.first())?;
                moves.push(line);
                aim = -aim;
            }
            Ok(())
        };
        let chosen = choose();
        self.position = start;
        chosen.map(|()| moves)
    }

    fn nearest(&mut self, aim: Score, go: &Go) -> Result<Option<Line>, EngineError> {
        let side = self.position.side();
        let distance = |line: &Line| (line.score.win_rate() - aim.win_rate()).abs();
        let by_distance = |a: &Line, b: &Line| distance(a).total_cmp(&distance(b));
        let count = self.candidates(side, go).len();
        let mut lines = self.level_lines(side, count, &go.afresh().distinct(true))?;
        lines.sort_by(by_distance);
        let finalists = lines.iter().take(FINALISTS).filter_map(|line| line.first().point());
        let finalists = Vec::from_iter(finalists);
        let lines = self.level_lines(side, FINALISTS, &go.afresh().among(&finalists))?;
        Ok(lines.into_iter().min_by(by_distance))
    }
}
