//! What a review says of a game as a whole.

use serde::{Serialize, Serializer};

use super::decisions::Decision;
use super::game::Review;
use super::step::Step;
use crate::games::Game;
use crate::types::{Colour, Move, Score, as_text, schema_of_fields};

/// The facts of a reviewed game. It serialises as a `game` line of `flipfive analyze --json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename = "game")]
#[non_exhaustive]
pub struct Overview {
    /// The game, with its rule.
    #[serde(serialize_with = "as_text")]
    pub game: Game,
    /// The side of the board.
    pub size: u8,
    /// The record left the game or the size open.
    pub assumed: bool,
    /// Black's name, which is empty if the record has none.
    pub black: String,
    /// White's name, likewise.
    pub white: String,
    /// The result as SGF writes it, such as `B+12`.
    pub result: Option<String>,
    /// The name of the opening, if it has one.
    pub opening_name: Option<&'static str>,
    /// The number of the move that lost the game.
    pub lost_at: Option<usize>,
    /// The best next moves, unless the game is over.
    pub best_moves: Vec<Suggestion>,
    /// The review was not stopped before its end.
    pub complete: bool,
}

/// A good move at the end of an unfinished game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Suggestion {
    /// The move.
    #[serde(rename = "move")]
    pub first: Move,
    /// Its score for the mover.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub score: Score,
    /// The plies that it was searched to.
    pub depth: u32,
    /// The move, and the best play after it.
    pub pv: Vec<Move>,
}

impl Review {
    /// The game as a whole: its players, its result, where it was lost, and how it might go on.
    pub fn overview(&self) -> Overview {
        let record = &self.record;
        let name = |colour| record.player(colour).unwrap_or_default().to_owned();
        let suggestions = self.suggestions.iter().map(|line| Suggestion {
            first: line.first(),
            score: line.score,
            depth: line.depth.plies,
            pv: line.moves.clone(),
        });
        Overview {
            game: self.game(),
            size: record.position().variant().size(),
            assumed: record.is_assumed(),
            black: name(Colour::Black),
            white: name(Colour::White),
            result: record.result().map(|result| result.to_string()),
            opening_name: self.opening_name(),
            lost_at: self.losing_move().map(|index| index + 1),
            best_moves: suggestions.collect(),
            complete: self.is_complete(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Fields<'a> {
    #[serde(flatten)]
    overview: Overview,
    /// The stones in playing order. Passes are not judged.
    moves: &'a [Step],
    /// The steps of an opening rule, judged.
    decisions: &'a [Decision],
}
schema_of_fields!(Review, Fields);

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields { overview: self.overview(), moves: &self.steps, decisions: &self.decisions }
            .serialize(serializer)
    }
}
