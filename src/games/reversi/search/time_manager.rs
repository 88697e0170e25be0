//! How long a move takes on a clock: longer while its choice is in doubt, and longest to solve.

use std::time::Duration;

use super::depth::{SearchDepth, Selectivity};
use crate::search::Budget;
use crate::types::Point;

/// The share of the target after which no iteration starts, if the best move has never changed.
const SETTLED_SHARE: f64 = 0.6;
/// What a change of the best move adds to that, and how much of it lasts to the next iteration.
const CHANGE_SHARE: f64 = 0.7;
const INSTABILITY_DECAY: f64 = 0.7;
/// An iteration is cut off at this multiple of the share. One that takes longer is rare, and what
/// it has found by then still counts.
const OVERRUN: f64 = 2.0;

pub struct TimeManager {
    budget: Budget,
    best: Point,
    instability: f64,
    /// When the last iteration ended.
    elapsed: Duration,
}

impl TimeManager {
    pub fn new(budget: Budget, best: Point, elapsed: Duration) -> Self {
        Self { budget, best, instability: 0.0, elapsed }
    }

    /// After an iteration, when the first of those `left` must end, if it is to start at all.
    pub fn next_deadline(
        &mut self,
        best: Point,
        now: Duration,
        left: &[SearchDepth],
    ) -> Option<Duration> {
        let has_changed = std::mem::replace(&mut self.best, best) != best;
        self.instability =
            self.instability * INSTABILITY_DECAY + f64::from(has_changed) * CHANGE_SHARE;
        let last = now - std::mem::replace(&mut self.elapsed, now);
        // A solve that finishes makes every later move free, so it is worth the whole limit.
        // Each of its passes takes about three times as long as the one before.
        let solve_fits = left.last().is_some_and(|depth| depth.selectivity == Selectivity::Exact)
            && left.len() <= 4
            && now + last * 3u32.pow(left.len() as u32) * 3 / 2 < self.budget.limit;
        let share = self.budget.target.mul_f64(SETTLED_SHARE + self.instability);
        solve_fits.then_some(self.budget.limit).or((now < share).then(|| share.mul_f64(OVERRUN)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const BUDGET: Budget =
        Budget { target: Duration::from_secs(10), limit: Duration::from_secs(40) };

    /// The deadline after iterations that end a second apart, with these best moves.
    fn deadline(moves: &[usize], left: &[SearchDepth]) -> Option<Duration> {
        let point = |index| Point::from_index(index, 8);
        let mut manager = TimeManager::new(BUDGET, point(0), Duration::ZERO);
        let note = |(&best, seconds)| manager.next_deadline(point(best), SECOND * seconds, left);
        moves.iter().zip(1..).map(note).fold(None, |_, deadline| deadline)
    }

    #[test]
    fn a_move_that_never_changes_ends_near_its_target_and_one_in_doubt_later() {
        let left = [SearchDepth::midgame(20); 9];
        assert_eq!(deadline(&[0; 5], &left), Some(12 * SECOND));
        assert_eq!(deadline(&[0; 7], &left), None);
        assert!(deadline(&[0, 0, 0, 0, 0, 0, 1], &left) > Some(20 * SECOND));
        assert_eq!(deadline(&[1; 7], &left), None);
    }

    #[test]
    fn a_solve_that_should_finish_has_the_whole_limit() {
        let exact = SearchDepth { plies: 24, selectivity: Selectivity::Exact };
        assert_eq!(deadline(&[0; 7], &[exact; 2]), Some(BUDGET.limit));
        assert_eq!(deadline(&[0; 7], &[exact; 3]), None);
    }
}
