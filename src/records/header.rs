//! What a file says of a game as a whole, beyond its players and its result.

use std::time::Duration;

use super::error::one_line;
use super::note::append_line;

/// The opening rule of Reversi that starts from eight prescribed moves.
pub(super) const XOT: &str = "xot";
pub(super) const XOT_MOVES: usize = 8;

/// Text that the file lacks is empty. Pairs are Black's, then White's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub event: String,
    pub round: String,
    pub place: String,
    /// An ISO date, unless the file has more than a date or one that cannot be understood.
    pub date: String,
    pub ratings: [String; 2],
    pub clocks: [Option<Clock>; 2],
    pub opening_rule: String,
    /// Whether and when the players swapped colours, in the file's words.
    pub swaps: String,
    /// Anything else, a fact a line.
    pub remarks: String,
}

impl Header {
    /// Keeps a fact that has no field.
    pub(super) fn remark(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            append_line(&mut self.remarks, &one_line(&format!("{name}: {}", value.trim())));
        }
    }
}

/// A side's time for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub time: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// What GGS adds once, when the time has run out.
    pub grace: Option<Duration>,
}

impl Clock {
    /// `None` for no time, which is how files say that there was no clock.
    pub(super) fn new(time: Duration, increment: Duration) -> Option<Self> {
        (!time.is_zero()).then_some(Self { time, increment, grace: None })
    }
}

/// A finite number.
pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number of seconds, such as `1.5`.
pub(super) fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(number(text)?).ok()
}

/// The inverse of [`seconds`]. `as_secs_f64` rounds twice, and gives 1.6400000000000001.
pub(super) fn seconds_text(time: Duration) -> String {
    (time.as_nanos() as f64 / 1e9).to_string()
}

/// `1.5`, `02:10`, `1:00:00`, or with days `2.12:00:00`.
pub(super) fn duration(text: &str) -> Option<Duration> {
    let with_days = text.split_once('.').filter(|(_, rest)| rest.contains(':'));
    let (days, text) = with_days.unwrap_or(("0", text));
    let add = |sum: f64, part: &str| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?);
    let total = text.split(':').try_fold(0.0, add)? + days.parse::<f64>().ok()? * 86_400.0;
    Duration::try_from_secs_f64(total).ok()
}
