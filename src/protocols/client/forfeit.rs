//! How an engine can lose a game other than on the board.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Termination {
    Rules,
    StoneLimit,
    Adjudication,
    Resignation,
    Foul,
    IllegalMove,
    Time,
    Hang,
    Crash,
    Flood,
    Error,
}

impl Termination {
    /// Whether the loser misbehaved, and has to be restarted.
    pub fn is_fault(self) -> bool {
        self >= Self::IllegalMove
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Rules => "the rules",
            Self::StoneLimit => "the limit of stones",
            Self::Adjudication => "adjudication",
            Self::Resignation => "resignation",
            Self::Foul => "a forbidden point",
            Self::IllegalMove => "an illegal move",
            Self::Time => "time",
            Self::Hang => "a hang",
            Self::Crash => "a crash",
            Self::Flood => "a flood of output",
            Self::Error => "an error",
        }
    }
}

/// Why an engine loses a game that was not played out.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Forfeit {
    pub reason: Termination,
    pub detail: String,
}

impl Forfeit {
    pub fn new(reason: Termination, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }

    pub fn hang(timeout: Duration) -> Self {
        Self::new(Termination::Hang, format!("no reply in {:.2} s", timeout.as_secs_f64()))
    }

    pub fn refusal(command: &str, message: &str) -> Self {
        let detail = format!("it answered {} to {}", quote(message), quote(command));
        Self::new(Termination::Error, detail)
    }

    pub fn not_a_move(text: &str) -> Self {
        Self::new(Termination::IllegalMove, format!("{} is no move on this board", quote(text)))
    }
}

/// An engine's text, short and plain enough for a message.
pub fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(80).collect::<String>())
}
