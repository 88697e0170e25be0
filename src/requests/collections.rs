//! `collect`, `explore` and `forget`: searching many games, which are read only once.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::{ErrorKind, RequestError, Result};
use super::fields::request_with_position;
use super::game::variant;
use super::records::{Bytes, hint};
use crate::games::Game;
use crate::records::Tree;
use crate::review::{Collection, Contents, FoundGame, FoundPlayer, NextMove, Query, Results};
use crate::types::Colour;

/// A program that never forgets one must not take all the memory.
const MOST_COLLECTIONS: usize = 16;

/// The collections that a responder keeps, by name.
#[derive(Debug, Default)]
pub struct Collections {
    kept: BTreeMap<String, Collection>,
    /// How many have been given a number for a name.
    numbered: usize,
}

/// Reads files of games, and keeps them for `explore`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CollectRequest {
    /// WTHOR's `.JOU` and `.TRN` files go among them, under those names.
    files: Vec<NamedFile>,
    /// The name to keep them by, in place of any others that have it. The default is a new one.
    collection: Option<String>,
    /// The game to assume where a file does not say.
    game: Option<Game>,
    /// The size of that game.
    size: Option<usize>,
    /// The encoding of the files, such as `gbk`.
    encoding: Option<String>,
}

/// A file of games.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NamedFile {
    /// Its bytes, in base64.
    data: Bytes,
    /// Its name, which is never opened.
    #[serde(default)]
    name: String,
}

/// A collection that has been read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CollectAnswer {
    /// The name that `explore` and `forget` take.
    collection: String,
    #[serde(flatten)]
    contents: Contents,
}

impl CollectRequest {
    pub fn answer(&self, collections: &mut Collections) -> Result<CollectAnswer> {
        hint(None, None, self.encoding.as_deref())?;
        let is_assumed = self.game.is_some() || self.size.is_some();
        let assumed = is_assumed.then(|| variant(self.game, self.size)).transpose()?;
        let Collections { kept, numbered } = collections;
        let replaces = self.collection.as_ref().is_some_and(|name| kept.contains_key(name));
        if kept.len() >= MOST_COLLECTIONS && !replaces {
            let message = format!("{MOST_COLLECTIONS} collections are kept; forget one first");
            return Err(RequestError::new(ErrorKind::Failed, message));
        }
        let files = self.files.iter().map(|file| (file.name.clone(), file.data.0.clone()));
        let collection = Collection::open(files, assumed, self.encoding.as_deref());
        let contents = collection.contents();
        if contents.games == 0 {
            let causes = [vec!["no game could be read".to_owned()], contents.warnings].concat();
            return Err(RequestError::whole("files", causes.join("; ")));
        }
        let name = self.collection.clone().unwrap_or_else(|| {
            loop {
                *numbered += 1;
                if !kept.contains_key(&numbered.to_string()) {
                    return numbered.to_string();
                }
            }
        });
        kept.insert(name.clone(), collection);
        Ok(CollectAnswer { collection: name, contents })
    }
}

request_with_position! {
    /// Asks what was played in a position. With none, it is about the start of the commonest game.
    pub struct ExploreRequest {
        game: Option<Game>,
        /// The name that `collect` gave.
        collection: String,
        /// Part of a player's name, in any case, with or without accents.
        player: Option<String>,
        /// That player's colour.
        colour: Option<Colour>,
        /// Part of an event's name.
        event: Option<String>,
        from_year: Option<u16>,
        to_year: Option<u16>,
        /// How many of the matching games to list, from the last in the files back.
        #[serde(default)]
        list: usize,
        /// How many of them to pass over first.
        #[serde(default)]
        skip: usize,
        /// Gives each listed game's `record`.
        #[serde(default)]
        records: bool,
    }
}

/// What was played in a position, in the games that match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ExploreAnswer {
    /// How many games match.
    total: usize,
    /// Whose results and moves these are: the side to move, after any forced pass.
    side: Colour,
    opening: Option<&'static str>,
    results: Results,
    /// Most played first.
    moves: Vec<NextMove>,
    /// The names that `player` was taken to mean.
    players: Vec<FoundPlayer>,
    /// The names that it is only a part of, which were left out.
    other_players: Vec<String>,
    games: Vec<ListedGame>,
}

/// A game that matches.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedGame {
    #[serde(flatten)]
    game: FoundGame,
    /// Its main line as the file has it, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Tree>,
}

impl ExploreRequest {
    pub fn answer(&self, collections: &Collections) -> Result<ExploreAnswer> {
        let collection = collections.kept.get(&self.collection).ok_or_else(unknown)?;
        if self.colour.is_some() && self.player.is_none() {
            return Err(RequestError::field("colour", "it needs a player"));
        }
        let game = (!self.game().is_empty()).then(|| self.game().replay()).transpose()?;
        let query = Query {
            position: game.map(|game| game.position),
            player: self.player.clone(),
            colour: self.colour,
            event: self.event.clone(),
            first_year: self.from_year,
            last_year: self.to_year,
            ..Query::default()
        };
        let listed = |game: FoundGame| {
            let record = self.records.then(|| collection.record(game.id)).flatten();
            ListedGame { game, record: record.as_ref().map(Tree::from) }
        };
        let games = (self.list > 0).then(|| collection.games(&query)).into_iter().flatten();
        let games = games.rev().skip(self.skip).take(self.list).map(listed).collect();
        let found = collection.explore(&query);
        let total = found.positions.iter().map(|it| it.results.games).sum();
        let first = found.positions.into_iter().next();
        Ok(ExploreAnswer {
            total,
            side: first.as_ref().map_or(Colour::Black, |it| it.side),
            opening: first.as_ref().and_then(|it| it.opening),
            results: first.as_ref().map(|it| it.results).unwrap_or_default(),
            moves: first.map(|it| it.moves).unwrap_or_default(),
            players: found.players,
            other_players: found.other_players,
            games,
        })
    }
}

/// Gives back the memory of a collection.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ForgetRequest {
    /// The name that `collect` gave.
    collection: String,
}

/// Says that a collection is gone.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ForgetAnswer {}

impl ForgetRequest {
    pub fn answer(&self, collections: &mut Collections) -> Result<ForgetAnswer> {
        collections.kept.remove(&self.collection).map(|_| ForgetAnswer {}).ok_or_else(unknown)
    }
}

fn unknown() -> RequestError {
    RequestError::field("collection", "there is none of that name; `collect` makes one")
}
