//! The error of parsing a colour, point, move, variant or position.

/// Why text is not a colour, point, move, variant or position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }

    /// `text` is not `what`. Only its start is quoted.
    pub(crate) fn not(what: &str, text: &str) -> Self {
        Self(format!("{:?} is not {what}", String::from_iter(text.chars().take(24))))
    }
}
