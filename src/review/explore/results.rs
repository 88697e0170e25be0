//! What a search of a collection finds.

use serde::Serialize;

use crate::games::Game;
use crate::position::Position;
use crate::review::phrases::rounded;
use crate::types::{Colour, Move, Outcome};

/// The answer to a [`Query`](super::Query). It displays as the tables of `flipfive explore`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Exploration {
    /// How many games were looked at.
    pub searched: usize,
    /// Everyone whom the player's name was taken to mean, from the one with most games.
    pub players: Vec<FoundPlayer>,
    /// The names that have it in them, but were left out since it is someone's whole name.
    pub other_players: Vec<String>,
    /// The position that was asked. With none, the start of each game and size, most played first.
    pub positions: Vec<PositionResults>,
}

/// A player whose name matched, and how many of the games that were found are theirs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FoundPlayer {
    /// The name as the records have it.
    pub name: String,
    /// Their games as Black.
    pub as_black: usize,
    /// Their games as White.
    pub as_white: usize,
}

/// The games that reached a position, and how they went on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PositionResults {
    #[serde(skip)]
    pub(super) position: Position,
    /// The game, with its rule.
    pub game: Game,
    /// The side of the board.
    pub size: u8,
    /// The side whose moves and results these are. It is the one to move, unless that must pass.
    pub side: Colour,
    /// The name of the opening so far.
    pub opening: Option<&'static str>,
    /// The results of all the games, including those that stop here.
    #[serde(flatten)]
    pub results: Results,
    /// The moves that were played, most often first.
    pub moves: Vec<NextMove>,
}

/// A move that was played in a position. It serialises as a line of `flipfive explore --json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "NextMove"))]
#[serde(tag = "type", rename = "move")]
#[non_exhaustive]
pub struct NextMove {
    /// The move, on the board as it was asked.
    #[serde(rename = "move")]
    pub played: Move,
    /// How its games ended for the side that made it.
    #[serde(flatten)]
    pub results: Results,
    /// The name of the opening after it.
    pub opening: Option<&'static str>,
    /// The other moves that come to the same in a symmetric position, and are counted with it.
    pub mirror_images: Vec<Move>,
    /// The latest year in which it was played, if its games have dates.
    pub last_year: Option<u16>,
    /// The game, with its rule.
    pub game: Game,
    /// The side of the board.
    pub size: u8,
}

/// How some games ended for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Results {
    /// How many games there are.
    pub games: usize,
    /// The games that it won.
    pub wins: usize,
    /// The games that were drawn.
    pub draws: usize,
    /// The games that it lost.
    pub losses: usize,
    /// The games that are unfinished, and have no stated result.
    pub unknown: usize,
    /// Its share of the points, from 0 to 1, in the games whose results are known.
    pub score: Option<f64>,
}

impl Results {
    pub(in crate::review) fn add(&mut self, outcome: Option<Outcome>, side: Colour) {
        self.games += 1;
        match outcome.map(Outcome::winner) {
            None => self.unknown += 1,
            Some(None) => self.draws += 1,
            Some(Some(winner)) if winner == side => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
        }
        let known = self.games - self.unknown;
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        self.score = (known > 0).then(|| rounded(points / known as f64, 4));
    }
}

/// A game that matched. It serialises as a line of `flipfive explore --list --json`.
///
/// Text that the record lacks is empty.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename = "game")]
#[non_exhaustive]
pub struct FoundGame {
    /// Its index among all the games that were searched.
    pub id: usize,
    /// The name of its file.
    pub file: String,
    /// Its number in that file, from 1.
    pub number: usize,
    /// The game, with its rule.
    pub game: Game,
    /// The side of the board.
    pub size: u8,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The tournament.
    pub event: String,
    /// When it was played.
    pub date: String,
    /// The result as SGF writes it, such as `B+12`.
    pub result: Option<String>,
    /// The rest of the game from the position, turned as that was asked, without forced passes.
    pub moves: Vec<Move>,
}
