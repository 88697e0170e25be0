//! Games that are read once, and searched many times.

use std::cmp::Reverse;
use std::fmt::Display;
use std::path::Path;

use encoding_rs::Encoding;
use serde::Serialize;

use super::copies::Copies;
use super::explorer::Explorer;
use super::query::Query;
use super::results::{Exploration, FoundGame};
use crate::games::{Game, Variant};
use crate::records::{Hint, MainLine, NO_WTHOR_NAMES, Record, Source};
use crate::sorting;

/// Further warnings are only counted.
const MOST_WARNINGS: usize = 20;

/// The games of some files, in any of the formats that `flipfive convert` reads.
///
/// ```
/// use flipfive::{Collection, Query};
///
/// let file = ("games.txt".to_owned(), b"f5d6c3\ne6f4c3\nf5f6\n".to_vec());
/// let collection = Collection::open([file], None, None);
/// let mut query = Query::default();
/// query.position = Some("reversi f5".parse()?);
/// let most_played = &collection.explore(&query).positions[0].moves[0];
/// assert_eq!((most_played.played, most_played.results.games), ("d6".parse()?, 2));
/// # Ok::<(), flipfive::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Collection {
    files: Vec<String>,
    games: Vec<Entry>,
    left_out: usize,
    warnings: Vec<String>,
    unsaid_warnings: usize,
}

#[derive(Clone, Debug)]
struct Entry {
    file: usize,
    /// From 1.
    number: usize,
    game: MainLine,
}

/// What a [`Collection`] holds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Contents {
    /// How many games were read.
    pub games: usize,
    /// Their games and sizes, from the one with most.
    pub variants: Vec<VariantCount>,
    /// How many games, or whole files, could not be read.
    pub left_out: usize,
    /// What was wrong with the files, in sentences for the user.
    pub warnings: Vec<String>,
}

/// How many games of one kind a [`Collection`] has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct VariantCount {
    /// The game, with its rule.
    pub game: Game,
    /// The side of the board.
    pub size: u8,
    /// How many there are.
    pub games: usize,
}

impl Collection {
    /// Reads files, each a name and its bytes. WTHOR's `.JOU` and `.TRN` files may be among them.
    ///
    /// `assume` is the game and size where a file does not say, and `encoding` is a label such as
    /// `gbk`. What cannot be read is left out, as is a copy of an earlier file's game, and
    /// [`Self::contents`] says why.
    pub fn open(
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
        assume: Option<Variant>,
        encoding: Option<&str>,
    ) -> Self {
        let mut collection = Self::default();
        let mut hint = Hint { overrides_rule: false, ..assume.map(Hint::from).unwrap_or_default() };
        if let Some(label) = encoding {
            hint.encoding = Encoding::for_label_no_replacement(label.as_bytes());
            if hint.encoding.is_none() {
                collection.warn(label, "unknown encoding");
            }
        }
        let (name_files, game_files): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|(name, _)| has_extension(name, "jou") || has_extension(name, "trn"));
        let name_file = |extension: &str| {
            let file = name_files.iter().find(|(name, _)| has_extension(name, extension));
            file.map(|(_, bytes)| bytes.clone())
        };
        let mut copies = Copies::default();
        for (name, bytes) in game_files {
            match Source::new(bytes, Some(Path::new(&name)), None, hint) {
                Ok(mut source) => {
                    source.load_names(name_file);
                    collection.add(name, &source, &mut copies);
                }
                Err(error) => {
                    collection.left_out += 1;
                    collection.warn(name, error);
                }
            }
        }
        collection.warnings.extend(copies.remark(|file| &collection.files[file]));
        collection
    }

    fn add(&mut self, name: String, source: &Source, copies: &mut Copies) {
        if source.lacks_names() && !self.warnings.iter().any(|it| it.ends_with(NO_WTHOR_NAMES)) {
            self.warn(&name, NO_WTHOR_NAMES);
        }
        for (read, number) in source.main_lines().zip(1..) {
            source.take_warnings().into_iter().for_each(|warning| self.warn(&name, warning));
            match read {
                Ok(game) if copies.is_copy(&game, self.files.len(), number) => {}
                Ok(game) => {
                    for warning in game.warnings() {
                        self.warn(format_args!("{name}: game {number}"), warning);
                    }
                    self.games.push(Entry { file: self.files.len(), number, game: game.packed() });
                }
                Err(error) => {
                    self.left_out += 1;
                    self.warn(format_args!("{name}: game {number}"), error);
                }
            }
        }
        self.files.push(name);
    }

    fn warn(&mut self, subject: impl Display, warning: impl Display) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(format!("{subject}: {warning}"));
        } else {
            self.unsaid_warnings += 1;
        }
    }

    /// How many games of which kinds it has, and what went wrong in reading them.
    pub fn contents(&self) -> Contents {
        let mut variants = Vec::<VariantCount>::new();
        for entry in &self.games {
            let game = entry.game.variant.game();
            let size = entry.game.variant.size();
            match variants.iter_mut().find(|it| it.game == game && it.size == size) {
                Some(count) => count.games += 1,
                None => variants.push(VariantCount { game, size, games: 1 }),
            }
        }
        sorting::by_key(&mut variants, |count| Reverse(count.games));
        let more = self.unsaid_warnings;
        let more = (more > 0).then(|| format!("{more} more warnings"));
        let warnings = self.warnings.iter().cloned().chain(more).collect();
        Contents { games: self.games.len(), variants, left_out: self.left_out, warnings }
    }

    /// The moves that were played next in the games that match, and how they scored.
    pub fn explore(&self, query: &Query) -> Exploration {
        let mut explorer = Explorer::new(query);
        for entry in &self.games {
            explorer.add(&entry.game);
        }
        explorer.exploration()
    }

    /// The games that match, in the order of the files.
    pub fn games(
        &self,
        query: &Query,
    ) -> impl ExactSizeIterator<Item = FoundGame> + DoubleEndedIterator + use<'_> {
        let mut explorer = Explorer::new(query);
        let mut hits = Vec::from_iter(self.games.iter().filter_map(|it| explorer.add(&it.game)));
        hits.retain(|&hit| explorer.holds(hit));
        hits.into_iter().map(|hit| {
            let Entry { file, number, game } = &self.games[hit.id()];
            hit.describe(game, &self.files[*file], *number)
        })
    }

    /// The whole record of the game with this [`FoundGame::id`], the way round that it was played.
    pub fn record(&self, id: usize) -> Option<Record> {
        self.games.get(id)?.game.clone().into_record().ok()
    }
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}
