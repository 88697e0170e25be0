//! One judged move.

use std::fmt;

use serde::{Serialize, Serializer};

use super::phrases::{self, rounded};
use crate::games::Game;
use crate::types::{Colour, Depth, Drawishness, Move, Point, Score, schema_of_fields};

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// It lost much, or turned a draw into a loss.
    Blunder,
    /// The mover had a forced win, and after this move has none that the search can see.
    MissedWin,
    /// It seems to lose as much as a blunder, but only by an estimate that is near the limit.
    Mistake,
}

impl Mark {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::Mistake => "mistake",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.words())
    }
}

/// One stone, judged. Scores are the mover's.
///
/// It serialises as a `move` line of `flipfive analyze --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its number among the stones, from 1.
    pub number: usize,
    /// Its index among the game's moves, which count passes.
    pub ply: usize,
    /// The side that played it.
    pub colour: Colour,
    /// The point that it was played on.
    pub played: Point,
    /// The score of that move.
    pub score: Score,
    /// The best move that was found, which may be the one played.
    pub best: Move,
    /// The score of the best move.
    pub best_score: Score,
    /// The difference: discs in Reversi, and percentage points of winning elsewhere.
    pub loss: f64,
    /// Set on the moves that matter.
    pub mark: Option<Mark>,
    /// The best move, and what should follow it.
    pub best_line: Vec<Move>,
    /// The move played, and the best play after it. The game itself may have gone otherwise.
    pub played_line: Vec<Move>,
    /// How far the best move was searched.
    pub depth: Depth,
    /// The move was prescribed, or was a step of an opening rule, so it is never marked.
    pub is_opening: bool,
    pub(super) drawishness: Option<Drawishness>,
}

/// One stone, judged. Scores are the mover's.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename = "move")]
struct Fields<'a> {
    /// Its number among the stones, from 1.
    number: usize,
    colour: Colour,
    r#move: Point,
    score: String,
    win_rate: f64,
    /// The chance of a draw, in five in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_rate: Option<f64>,
    best: Move,
    best_score: String,
    /// Discs in Reversi, and percentage points of winning elsewhere.
    loss: f64,
    mark: Option<Mark>,
    /// It was prescribed, or was a step of an opening rule, so it is never marked.
    opening: bool,
    depth: u32,
    certainty: Option<u8>,
    /// The best move, and what should follow it.
    pv: &'a [Move],
    /// The move played, and the best play after it.
    played_pv: &'a [Move],
}
schema_of_fields!(Step, Fields);

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            number: self.number,
            colour: self.colour,
            r#move: self.played,
            score: self.score.to_string(),
            win_rate: rounded(self.score.win_rate(), 4),
            draw_rate: self.draw_rate().map(|rate| rounded(rate, 4)),
            best: self.best,
            best_score: self.best_score.to_string(),
            loss: rounded(self.loss, 2),
            mark: self.mark,
            opening: self.is_opening,
            depth: self.depth.plies,
            certainty: self.depth.certainty,
            pv: &self.best_line,
            played_pv: &self.played_line,
        };
        fields.serialize(serializer)
    }
}

impl Step {
    /// The chance of a draw after the move, in five in a row.
    pub fn draw_rate(&self) -> Option<f64> {
        self.drawishness.map(|it| it.draw_rate(self.score))
    }

    /// `blunder`, `opening` or nothing.
    pub(super) fn label(&self) -> &'static str {
        self.mark.map_or(if self.is_opening { "opening" } else { "" }, Mark::words)
    }

    /// `score -3.00; best D3, +4.00; loss 7.00; blunder`
    pub(super) fn comment(&self, game: Game) -> String {
        let Self { score, best, best_score, .. } = self;
        let mut text = format!("score {score}");
        if *best != self.played.into() {
            text +=
                &format!("; best {best}, {best_score}; loss {}", phrases::loss(game, self.loss));
        }
        if !self.label().is_empty() {
            text.extend(["; ", self.label()]);
        }
        text
    }
}
