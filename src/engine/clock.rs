//! The game clock, and how much of it a move may use.
//!
//! The engine runs the clock itself, since some clients never say how much time is left, and the
//! protocols correct it when they are told.

use std::time::Duration;

use crate::games::Game;
use crate::search::Budget;

/// Longer times are cut to this, so that no sum of them overflows.
const MAX_TIME: Duration = Duration::from_secs(1 << 30);
/// Kept back for each move still to play, for the reply to travel and the client to read it.
const MOVE_OVERHEAD: Duration = Duration::from_millis(8);

/// The time that each side has for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControl {
    /// No limit.
    #[default]
    Unlimited,
    /// Sudden death, or with an increment Fischer's clock.
    Absolute {
        /// The time at the start.
        main: Duration,
        /// What each move adds.
        increment: Duration,
    },
    /// Main time, and then periods. One stone a period gives a time for each move.
    Canadian {
        /// The time before the first period.
        main: Duration,
        /// The length of each period.
        period: Duration,
        /// The moves to make in each.
        stones: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Remaining {
    time: Duration,
    /// Moves to make in that time during a Canadian period; 0 in main time.
    stones: u32,
}

/// One side's clock.
///
/// ```
/// use flipfive::{Colour, Engine, Game, Go, TimeControl, Variant};
/// use std::time::Duration;
///
/// let main = Duration::from_secs(2);
/// let mut engine = Engine::new(Variant::usual(Game::TicTacToe));
/// engine.set_time_control(TimeControl::Absolute { main, increment: Duration::ZERO });
/// engine.play_best(Colour::Black, &Go::now())?;
/// assert!(engine.clock(Colour::Black).time_left() < Some(main));
/// assert_eq!(engine.clock(Colour::White).time_left(), Some(main));
/// # Ok::<(), flipfive::EngineError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// `None` with no limit.
    remaining: Option<Remaining>,
}

impl Clock {
    /// A clock with all its time.
    pub fn new(control: TimeControl) -> Self {
        let mut clock = Self { control, remaining: None };
        if let TimeControl::Absolute { main, .. } | TimeControl::Canadian { main, .. } = control {
            clock.set_time_left(main, 0);
        }
        clock
    }

    pub(super) fn restart(&mut self) {
        *self = Self::new(self.control);
    }

    pub(crate) fn control(&self) -> TimeControl {
        self.control
    }

    /// What is left of the main time, or of the period after it; `None` with no limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.remaining.map(|remaining| remaining.time)
    }

    /// Sets the time left, and the moves to make in it, which are 0 in main time.
    pub fn set_time_left(&mut self, time: Duration, stones: u32) {
        let main_is_spent = time.is_zero() && stones == 0;
        let given = Remaining { time: time.min(MAX_TIME), stones };
        self.remaining = self.period().filter(|_| main_is_spent).or(Some(given));
    }

    /// Counts a move that took this long.
    pub fn charge(&mut self, mut used: Duration) {
        let period = self.period();
        let increment = self.increment();
        let Some(left) = &mut self.remaining else { return };
        if let Some(period) = period.filter(|_| left.stones == 0 && used >= left.time) {
            used -= left.time;
            *left = period;
        }
        left.time = (left.time.saturating_sub(used) + increment).min(MAX_TIME);
        match (left.stones, period) {
            (1, Some(period)) => *left = period,
            (2.., _) => left.stones -= 1,
            _ => {}
        }
    }

    /// Counts a move that took this long here, and that the referee has yet to read.
    pub(crate) fn charge_reply(&mut self, used: Duration) {
        self.charge(used + MOVE_OVERHEAD);
    }

    /// The time for a move of `game` on a board with so many empty points.
    pub(super) fn budget(&self, game: Game, empties: u32) -> Option<Budget> {
        let Remaining { time, stones } = self.remaining?;
        if stones == 1 {
            return Some(Budget::fixed(less_margin(time)));
        }
        let moves = if stones == 0 { game.search().moves_to_go(empties).max(2) } else { stones };
        let mut reserve = MOVE_OVERHEAD.saturating_mul(moves);
        if stones == 0 {
            let quick_moves = game.search().quick_moves(empties);
            // A drawn game of five in a row goes on far beyond the moves that are planned for.
            let unplanned = empties.div_ceil(2).saturating_sub(moves + quick_moves);
            let for_a_draw = (MOVE_OVERHEAD * unplanned).min(self.main_time().max(time) / 10);
            reserve += MOVE_OVERHEAD * quick_moves + for_a_draw;
        }
        let usable = less_margin(time).saturating_sub(reserve);
        // Main time that runs out costs nothing when a period follows it.
        let next_period = self.period().filter(|_| stones == 0);
        let overtime =
            next_period.map_or(Duration::ZERO, |next| less_margin(next.time) / next.stones);
        let target = usable / moves + overtime + self.increment();
        let limit = (target * 4).min(usable * 2 / 3 + overtime);
        Some(Budget { target: target.min(limit), limit })
    }

    fn main_time(&self) -> Duration {
        match self.control {
            TimeControl::Absolute { main, .. } | TimeControl::Canadian { main, .. } => main,
            TimeControl::Unlimited => Duration::ZERO,
        }
    }

    fn period(&self) -> Option<Remaining> {
        let TimeControl::Canadian { period, stones, .. } = self.control else { return None };
        Some(Remaining { time: period.min(MAX_TIME), stones: stones.max(1) })
    }

    fn increment(&self) -> Duration {
        let TimeControl::Absolute { increment, .. } = self.control else { return Duration::ZERO };
        increment.min(MAX_TIME)
    }
}

/// What may be used of a time that loses the game when it runs out.
fn less_margin(time: Duration) -> Duration {
    time.saturating_sub(MOVE_OVERHEAD + (time / 12).min(Duration::from_millis(250)))
}

/// What a search may use of `move-time`, so that the reply is out before it ends.
pub fn move_time_budget(time: Duration) -> Budget {
    // On a busy machine, another process may have the core for up to 10 ms at the very end. A short
    // move cannot spare all of that.
    let least = (time / 5).clamp(Duration::from_millis(1), Duration::from_millis(5));
    let margin = (time / 20).clamp(least, Duration::from_millis(20));
    Budget::fixed(time.saturating_sub(margin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Rule;

    const RENJU: Game = Game::Gomoku(Rule::Renju);
    const SECOND: Duration = Duration::from_secs(1);
    /// What the referee sees a move take beyond the search.
    const LAG: Duration = Duration::from_millis(5);

    /// Plays 200 moves that each use all they may, and gives the time that a referee sees.
    fn greedy_moves(control: TimeControl) -> Vec<Duration> {
        let mut clock = Clock::new(control);
        let play = |_| {
            let budget = clock.budget(RENJU, 40).unwrap();
            assert!(budget.target <= budget.limit);
            clock.charge_reply(budget.limit);
            budget.limit + LAG
        };
        (0..200).map(play).collect()
    }

    #[test]
    fn absolute_time_lasts_a_game_without_time_left() {
        for main in [SECOND, 10 * SECOND, 600 * SECOND] {
            let moves = greedy_moves(TimeControl::Absolute { main, increment: Duration::ZERO });
            let used: Duration = moves[..50].iter().sum();
            assert!(main / 2 < used && used < main, "{used:?} of {main:?}");
        }
    }

    #[test]
    fn time_is_left_to_send_the_last_moves_of_reversi() {
        for main in [SECOND / 2, SECOND, 10 * SECOND] {
            let mut clock = Clock::new(TimeControl::Absolute { main, increment: Duration::ZERO });
            for empties in (1..=60).rev().step_by(2) {
                let budget = clock.budget(Game::Reversi, empties);
                let thought = if empties > 14 { budget.unwrap().limit } else { Duration::ZERO };
                clock.charge(thought + LAG);
            }
            assert!(clock.time_left() > Some(Duration::ZERO), "{main:?}");
        }
    }

    /// Gomocup draws renju at 200 stones, and other managers play on to a full board.
    #[test]
    fn time_is_left_to_send_every_move_of_a_drawn_game() {
        for (main, size) in [(10 * SECOND, 15), (180 * SECOND, 15), (120 * SECOND, 20)] {
            let mut clock = Clock::new(TimeControl::Absolute { main, increment: Duration::ZERO });
            for empties in (1..=size * size).rev().step_by(2) {
                clock.charge(clock.budget(RENJU, empties).unwrap().limit + LAG);
                assert!(clock.time_left() > Some(Duration::ZERO), "{main:?}, {empties} empty");
            }
            assert!(clock.time_left() < Some(main / 10));
        }
    }

    #[test]
    fn every_canadian_period_is_met() {
        for stones in [1, 2, 10] {
            let control = TimeControl::Canadian { main: Duration::ZERO, period: SECOND, stones };
            for period in greedy_moves(control).chunks(stones as usize) {
                let used: Duration = period.iter().sum();
                assert!(SECOND / 2 < used && used < SECOND, "{used:?} for {stones} stones");
            }
        }
    }

    #[test]
    fn main_time_runs_over_into_a_period() {
        let control = TimeControl::Canadian { main: 5 * SECOND, period: SECOND, stones: 1 };
        let mut main = 5 * SECOND;
        for used in greedy_moves(control) {
            assert!(used < main + SECOND);
            main = main.saturating_sub(used);
        }
        assert_eq!(main, Duration::ZERO);
    }

    #[test]
    fn a_move_time_leaves_room_for_the_scheduler() {
        for (time, usable) in [(2, 1), (25, 20), (100, 95), (200, 190), (2000, 1980)] {
            let budget = move_time_budget(Duration::from_millis(time));
            assert_eq!(budget.limit, Duration::from_millis(usable));
        }
    }

    #[test]
    fn huge_times_do_not_overflow() {
        let main = Duration::MAX;
        let most = u32::MAX;
        assert!(greedy_moves(TimeControl::Absolute { main, increment: main })[0] > SECOND);
        assert!(
            greedy_moves(TimeControl::Canadian { main, period: main, stones: most })[0] > SECOND
        );
    }
}
