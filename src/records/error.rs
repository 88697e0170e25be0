//! Why a game could not be read or written.

/// Why one game, or a whole file, could not be read. It displays as a sentence for the user.
///
/// ```
/// let error = "f5d6a1".parse::<flipfive::Record>().unwrap_err();
/// assert!(error.to_string().starts_with("move 3: a1 is illegal in reversi"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", move_number.map(|number| format!("move {number}: ")).unwrap_or_default())]
pub struct ReadError {
    cause: String,
    /// The move at fault, counted from 1 as the file has them.
    pub(super) move_number: Option<usize>,
    /// Where the game starts, in a format that has a game a line.
    pub(crate) line: Option<usize>,
}

impl ReadError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), move_number: None, line: None }
    }

    pub(super) fn at_move(number: usize, cause: impl ToString) -> Self {
        Self { move_number: Some(number), ..Self::new(cause) }
    }

    pub(super) fn no_game() -> Self {
        Self::new("it holds no game")
    }

    pub(super) fn too_long(limit: usize, unit: &str) -> Self {
        Self::new(format_args!("the game is longer than the limit of {limit} {unit}"))
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// A format has no way to say a game.
///
/// ```
/// use flipfive::{Format, Record};
///
/// let error = "ggf".parse::<Format>()?.write(&"h8i9".parse::<Record>()?).unwrap_err();
/// assert_eq!(error.to_string(), "the ggf format cannot hold gomoku 15x15");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format {cause}")]
pub struct WriteError {
    pub(super) format: &'static str,
    pub(super) cause: Unfit,
}

/// What stops a writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Unfit {
    #[error("is only read")]
    ReadOnly,
    #[error("cannot hold {0}")]
    Variant(crate::games::Variant),
    #[error("cannot hold set-up stones, passes or moves out of turn")]
    Irregular,
    #[error("cannot hold set-up stones or moves out of turn")]
    SetUp,
    #[error("cannot hold a game with no moves")]
    NoMoves,
}

/// `text` on one line, with nothing that a terminal would obey.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

/// The start of a text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let line = text.trim_start().chars().take_while(|&c| c != '\n');
    one_line(&line.take(24).collect::<String>())
}
