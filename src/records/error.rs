//! Why a game could not be read or written.

use encoding_rs::Encoding;

use crate::games::Variant;

pub(super) const NAME_ENCODING: &str =
    "name the file's encoding with --encoding, such as gbk, big5, shift_jis or latin1";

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

/// Why a game could not be written. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct WriteError {
    message: String,
    /// The fault is in the text's encoding, so the next game is likely to have it too.
    pub(crate) is_about_encoding: bool,
}

impl WriteError {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), is_about_encoding: false }
    }
}

/// What stops a format's writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unwritable {
    ReadOnly,
    SecondGame,
    Variant(Variant),
    Irregular,
    SetUp,
    NoMoves,
    /// The text did not decode as this encoding.
    Garbled(&'static Encoding),
    /// This code page lacks a character.
    CodePage(&'static Encoding),
}

impl Unwritable {
    pub fn in_format(self, format: &str) -> WriteError {
        let cannot_hold = |what: &str| format!("the {format} format cannot hold {what}");
        let message = match self {
            Self::ReadOnly => format!("the {format} format is only read"),
            Self::SecondGame => format!("a {format} file holds one game; choose it with --only"),
            Self::Variant(variant) => cannot_hold(&variant.to_string()),
            Self::Irregular => cannot_hold("set-up stones, passes or moves out of turn"),
            Self::SetUp => cannot_hold("set-up stones or moves out of turn"),
            Self::NoMoves => cannot_hold("a game with no moves"),
            Self::Garbled(encoding) => {
                format!("its text is not {} and would be garbled; {NAME_ENCODING}", encoding.name())
            }
            Self::CodePage(encoding) => format!(
                "{} lacks some characters of its text; name another code page with --encoding",
                encoding.name()
            ),
        };
        let is_about_encoding = matches!(self, Self::Garbled(_) | Self::CodePage(_));
        WriteError { message, is_about_encoding }
    }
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
