//! The types of a record as plain data. What is empty is left out of their JSON.

use serde::{Deserialize, Serialize};

use crate::games::Game;
use crate::position::{Action, Setup};
use crate::records::note::{Property, Quality};
use crate::types::{Colour, Move, Point, is_default};

/// A game with its variations and comments, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// The game, with its rule.
    pub game: Game,
    /// The side of the board, which is the usual one unless it is given.
    pub size: Option<usize>,
    /// What is known of the game as a whole.
    #[serde(default)]
    pub header: TreeHeader,
    /// The root is first, and a parent is before its children. The first of these continues the line.
    pub nodes: Vec<TreeNode>,
    /// What was wrong with the file, short of keeping the game from being read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warnings: Vec<String>,
    /// Some lines of the file were illegal, and are not among the nodes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut: bool,
    /// The file left the game or its rule open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assumes_game: bool,
    /// The file left the size open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assumes_size: bool,
    /// The encoding as which the text did not decode. Such text is never written.
    #[serde(default, skip_serializing_if = "is_default")]
    pub garbled: Option<String>,
    /// What a problem's file says that moves score, for the side to move at the end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claims: Vec<Claim>,
    /// The same of the best move, in a file that gives the empty squares to nobody.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claim_without_empties: Option<Claim>,
}

/// What a file says of a game as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Header"))]
#[serde(default, deny_unknown_fields)]
pub struct TreeHeader {
    /// Black's name.
    #[serde(skip_serializing_if = "is_default")]
    pub black: String,
    /// White's name.
    #[serde(skip_serializing_if = "is_default")]
    pub white: String,
    /// As SGF writes it: `B+12`, `W+R` or `0`.
    #[serde(skip_serializing_if = "is_default")]
    pub result: String,
    /// Black's rating or rank.
    #[serde(skip_serializing_if = "is_default")]
    pub black_rating: String,
    /// White's rating or rank.
    #[serde(skip_serializing_if = "is_default")]
    pub white_rating: String,
    /// The tournament.
    #[serde(skip_serializing_if = "is_default")]
    pub event: String,
    /// Its round.
    #[serde(skip_serializing_if = "is_default")]
    pub round: String,
    /// Where it was played.
    #[serde(skip_serializing_if = "is_default")]
    pub place: String,
    /// An ISO date, or else the file's own words.
    #[serde(skip_serializing_if = "is_default")]
    pub date: String,
    /// Anything else, a fact a line.
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: String,
    /// The rule that the game started by.
    #[serde(skip_serializing_if = "is_default")]
    pub opening_rule: String,
    /// Whether and when the players swapped colours, in the file's words.
    #[serde(skip_serializing_if = "is_default")]
    pub swaps: String,
    /// What the players did under the opening rule, if that is known.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<Action>,
    /// Black's time.
    #[serde(skip_serializing_if = "is_default")]
    pub black_clock: Option<TreeClock>,
    /// White's time.
    #[serde(skip_serializing_if = "is_default")]
    pub white_clock: Option<TreeClock>,
}

/// A side's time for the game, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Clock"))]
#[serde(deny_unknown_fields)]
pub struct TreeClock {
    /// What it starts with.
    pub time: f64,
    /// What each move adds.
    #[serde(default)]
    pub increment: f64,
    /// What is added once, when the time has run out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grace: Option<f64>,
}

/// A place in a tree. It has a move, or a set-up, or neither.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TreeNode {
    /// The index of the node before it. Only the root has none.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<usize>,
    /// The move that leads here. A forced pass before it may be left out.
    #[serde(skip_serializing_if = "is_default")]
    pub r#move: Option<Move>,
    /// Who played it, which is the side to move unless it is given.
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    /// The whole board from here on.
    #[serde(skip_serializing_if = "is_default")]
    pub setup: Option<Setup>,
    /// The comment.
    #[serde(skip_serializing_if = "is_default")]
    pub comment: String,
    /// Text on the board.
    #[serde(skip_serializing_if = "is_default")]
    pub labels: Vec<Label>,
    /// Shapes on the board.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Vec<Marker>,
    /// How good the move is.
    #[serde(skip_serializing_if = "is_default")]
    pub quality: Option<Quality>,
    /// The seconds that the move took.
    #[serde(skip_serializing_if = "is_default")]
    pub time: Option<f64>,
    /// Black's lead after the move, as its player or an analyst judged it.
    #[serde(skip_serializing_if = "is_default")]
    pub score: Option<f64>,
    /// The node is one to jump to.
    #[serde(skip_serializing_if = "is_default")]
    pub hotspot: bool,
    /// RenLib opens the tree here.
    #[serde(skip_serializing_if = "is_default")]
    pub start: bool,
    /// The moves that an opening rule had a player offer.
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Vec<Point>,
    /// The SGF properties that we do not know.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Vec<Property>,
}

/// Text on a point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// Where it is.
    pub point: Point,
    /// What it says.
    pub text: String,
}

/// A shape on a point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// Where it is.
    pub point: Point,
    /// What is drawn.
    pub shape: MarkerShape,
}

/// A shape that can be drawn on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each case's name describes it")]
pub enum MarkerShape {
    Circle,
    Cross,
    Square,
    Triangle,
}

/// A move, and the score that a problem's file gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The move.
    pub r#move: Move,
    /// The mover's final lead in discs.
    pub score: i32,
}
