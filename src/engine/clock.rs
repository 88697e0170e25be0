//! The game clock, and how much of it a move may use.
//!
//! The engine keeps its own, since some clients never say how much time is left.

use std::time::Duration;

use crate::search::Budget;
use crate::types::Colour;

/// Longer times are cut to this, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 30);
/// Kept back for each move still to play, for the reply to travel and the client to read it.
const MOVE_OVERHEAD: Duration = Duration::from_millis(8);

/// The time that each side has for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    /// `main` for the whole game, and `increment` more after each move.
    Absolute { main: Duration, increment: Duration },
    /// `main`, then `period` for every `stones` moves. One stone gives a time per move.
    Canadian { main: Duration, period: Duration, stones: u32 },
}

/// One side's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Remaining {
    time: Duration,
    /// Moves to make in that time during a Canadian period; 0 in main time.
    stones: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Clock {
    control: TimeControl,
    /// `None` with no limit.
    sides: [Option<Remaining>; 2],
}

impl Clock {
    /// Sets the control and restarts both sides.
    pub fn set_control(&mut self, control: TimeControl) {
        self.control = control;
        self.restart();
    }

    /// Gives both sides their full time.
    pub fn restart(&mut self) {
        for colour in Colour::BOTH {
            self.sides[colour.index()] = None;
            if let TimeControl::Absolute { main, .. } | TimeControl::Canadian { main, .. } =
                self.control
            {
                self.set_remaining(colour, main, 0);
            }
        }
    }

    /// Takes the client's word for a side's time; `stones` is 0 in main time.
    pub fn set_remaining(&mut self, colour: Colour, time: Duration, stones: u32) {
        let main_is_spent = time.is_zero() && stones == 0;
        let given = Remaining { time: time.min(LONGEST), stones };
        self.sides[colour.index()] = self.period().filter(|_| main_is_spent).or(Some(given));
    }

    /// Charges a side for a move.
    pub fn charge(&mut self, colour: Colour, used: Duration) {
        let (period, increment) = (self.period(), self.increment());
        let Some(side) = &mut self.sides[colour.index()] else { return };
        let mut used = used + MOVE_OVERHEAD;
        if let Some(period) = period.filter(|_| side.stones == 0 && used >= side.time) {
            used -= side.time;
            *side = period;
        }
        side.time = (side.time.saturating_sub(used) + increment).min(LONGEST);
        match (side.stones, period) {
            (1, Some(period)) => *side = period,
            (2.., _) => side.stones -= 1,
            _ => {}
        }
    }

    /// The time for a move, when the side expects to think about `moves_to_go` more.
    pub fn budget(&self, colour: Colour, moves_to_go: u32) -> Option<Budget> {
        let Remaining { time, stones } = self.sides[colour.index()]?;
        if stones == 1 {
            return Some(Budget::fixed(less_margin(time)));
        }
        let moves = if stones == 0 { moves_to_go.max(2) } else { stones };
        let usable = less_margin(time).saturating_sub(MOVE_OVERHEAD.saturating_mul(moves));
        // Main time that runs out costs nothing when a period follows it.
        let next_period = self.period().filter(|_| stones == 0);
        let overtime =
            next_period.map_or(Duration::ZERO, |next| less_margin(next.time) / next.stones);
        let target = usable / moves + overtime + self.increment();
        let limit = (target * 4).min(usable * 2 / 3 + overtime);
        Some(Budget { target: target.min(limit), limit })
    }

    fn period(&self) -> Option<Remaining> {
        let TimeControl::Canadian { period, stones, .. } = self.control else { return None };
        Some(Remaining { time: period.min(LONGEST), stones: stones.max(1) })
    }

    fn increment(&self) -> Duration {
        let TimeControl::Absolute { increment, .. } = self.control else { return Duration::ZERO };
        increment.min(LONGEST)
    }
}

/// What may be used of a time that loses the game when it runs out.
fn less_margin(time: Duration) -> Duration {
    time.saturating_sub(MOVE_OVERHEAD + (time / 12).min(Duration::from_millis(250)))
}

/// What a search may use of `move-time`, so that the reply is out before it ends.
pub fn move_time_budget(time: Duration) -> Budget {
    let margin = (time / 50).clamp(Duration::from_millis(1), Duration::from_millis(20));
    Budget::fixed(time.saturating_sub(margin))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    /// What the referee sees a move take beyond the search.
    const LAG: Duration = Duration::from_millis(5);

    /// Plays 200 moves that each use all they may, and gives the time that a referee sees.
    fn greedy_moves(control: TimeControl) -> Vec<Duration> {
        let mut clock = Clock::default();
        clock.set_control(control);
        let play = |_| {
            let budget = clock.budget(Colour::Black, 20).unwrap();
            assert!(budget.target <= budget.limit);
            clock.charge(Colour::Black, budget.limit);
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
    fn huge_times_do_not_overflow() {
        let (main, most) = (Duration::MAX, u32::MAX);
        assert!(greedy_moves(TimeControl::Absolute { main, increment: main })[0] > SECOND);
        assert!(
            greedy_moves(TimeControl::Canadian { main, period: main, stones: most })[0] > SECOND
        );
    }
}
