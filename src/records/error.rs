//! Why a game could not be read or written.

use super::Format;
use crate::games::{IllegalMove, Variant};

/// Why one game, or a whole file, could not be read. Moves are counted from 1, as the file has them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it holds no game")]
    Empty,
    #[error("it is not SGF, GGF, WTHOR, psq, rec or a list of moves")]
    UnknownFormat,
    #[error("move {number}: cannot read {text:?}")]
    Unreadable { number: usize, text: String },
    #[error("move {number}: {text} is illegal in {variant}{}: {cause}", caveat(*assumed))]
    Illegal { number: usize, text: String, variant: Variant, assumed: bool, cause: IllegalMove },
    /// Anything else, in words.
    #[error("{0}")]
    Invalid(String),
}

fn caveat(assumed: bool) -> &'static str {
    if assumed { " (assumed)" } else { "" }
}

impl ReadError {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// The move at fault, if one is.
    pub(super) fn move_number(&self) -> Option<usize> {
        match *self {
            Self::Unreadable { number, .. } | Self::Illegal { number, .. } => Some(number),
            _ => None,
        }
    }
}

/// What a format has no way to say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("the {0} format cannot hold {1}")]
    Variant(Format, Variant),
    #[error("the {0} format cannot hold set-up stones, passes or moves out of turn")]
    Irregular(Format),
    #[error("the {0} format cannot hold a game with no moves")]
    NoMoves(Format),
}

/// The start of a text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let line = text.trim_start().chars().take_while(|&c| c != '\n');
    super::text::one_line(&line.take(24).collect::<String>())
}
