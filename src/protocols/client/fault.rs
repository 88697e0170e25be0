//! How an engine can lose a game other than on the board.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    NotAMove,
    Hang,
    Crash,
    Flood,
    Refusal,
    /// The match was interrupted, and the game does not count.
    Interrupted,
}

#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }

    pub fn hang(timeout: Duration) -> Self {
        Self::new(FaultKind::Hang, format!("no reply in {:.2} s", timeout.as_secs_f64()))
    }

    pub fn refusal(command: &str, message: &str) -> Self {
        let detail = format!("it answered {} to {}", quote(message), quote(command));
        Self::new(FaultKind::Refusal, detail)
    }

    pub fn not_a_move(text: &str) -> Self {
        Self::new(FaultKind::NotAMove, format!("{} is no move on this board", quote(text)))
    }
}

/// An engine's text, short and plain enough for a message.
pub fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(80).collect::<String>())
}
