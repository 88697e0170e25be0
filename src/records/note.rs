//! What a file says of one node of a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::types::Point;

/// Separates a comment's title from its body in RenLib's files, and in SGF that was made from them.
pub(super) const END_OF_TITLE: char = '\u{8}';

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// How long the move took.
    pub time: Option<Duration>,
    /// Black's lead after the move, as its player or an analyst judged it.
    pub score: Option<f64>,
    pub comment: String,
    pub quality: Option<Quality>,
    /// What is drawn on the board, in sorted order.
    pub marks: Vec<(Shape, Point)>,
    /// The node is one to jump to: SGF's hotspot and RenLib's mark.
    pub is_hotspot: bool,
    /// RenLib opens the tree here.
    pub is_start: bool,
    /// The moves that an opening rule had a player offer. Files list the fifth moves at the root.
    pub offers: Vec<Point>,
    /// The SGF properties that we do not know, to be written back.
    pub properties: Vec<Property>,
}

impl Note {
    pub const EMPTY: &Self = &Self {
        time: None,
        score: None,
        comment: String::new(),
        quality: None,
        marks: Vec::new(),
        is_hotspot: false,
        is_start: false,
        offers: Vec::new(),
        properties: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        self == Self::EMPTY
    }

    /// Adds `text` to the comment, on a line of its own.
    pub fn remark(&mut self, text: &str) {
        let text = text.strip_prefix(END_OF_TITLE).unwrap_or(text);
        append_line(&mut self.comment, &text.replace(END_OF_TITLE, "\n"));
    }
}

pub(super) fn append_line(lines: &mut String, text: &str) {
    if !lines.is_empty() && !text.is_empty() {
        lines.push('\n');
    }
    lines.push_str(text);
}

/// How good a move is. Viewers mark it on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each case's name describes it")]
pub enum Quality {
    VeryBad,
    Bad,
    Doubtful,
    Interesting,
    Good,
    VeryGood,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Circle,
    Cross,
    Square,
    Triangle,
    Label(String),
}

/// An SGF property that we do not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Property {
    /// Capital letters and digits.
    pub name: String,
    /// Plain text, without SGF's escapes.
    pub values: Vec<String>,
}
