//! A reply: `=` or `?`, the id, text that may run over several lines, and a blank line.

use crate::engine::{EngineError, IllegalMove};

/// Why a command failed.
pub struct Failure {
    /// The text of the `?` reply.
    pub message: String,
    /// The reason, where GTP prescribes the message and so leaves no place for one.
    pub cause: Option<String>,
}

impl Failure {
    pub fn fixed(message: &str, cause: impl ToString) -> Self {
        Self { message: message.to_owned(), cause: Some(cause.to_string()) }
    }

    pub fn illegal(cause: IllegalMove) -> Self {
        Self::fixed("illegal move", cause)
    }

    pub fn of_engine(error: EngineError) -> Self {
        match error {
            EngineError::Illegal(cause) => Self::illegal(cause),
            other => other.into(),
        }
    }
}

impl<E: ToString> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { message: error.to_string(), cause: None }
    }
}

pub type Reply<T = String> = Result<T, Failure>;

/// The text to send for a reply, without its last line break.
pub fn framed(id: &str, reply: &Reply) -> String {
    match reply {
        Ok(text) => format!("={id} {text}\n"),
        // A line break from a user's file could end the reply early.
        Err(failure) => format!("?{id} {}\n", failure.message.replace(char::is_control, " ")),
    }
}

/// Gathers a reply that has no id.
#[derive(Default)]
pub struct Reader(Option<Reply>);

impl Reader {
    /// Takes a trimmed line, and gives the reply once it is whole.
    pub fn take(&mut self, line: &str) -> Option<Reply> {
        match (&mut self.0, line.split_at_checked(1)) {
            (Some(_), None) if line.is_empty() => return self.0.take(),
            (Some(Ok(text) | Err(Failure { message: text, .. })), _) => text.extend(["\n", line]),
            (None, Some(("=", text))) => self.0 = Some(Ok(text.trim().to_owned())),
            (None, Some(("?", text))) => self.0 = Some(Err(text.trim().into())),
            // Edax can print a warning ahead of a reply.
            (None, _) => {}
        }
        None
    }
}
