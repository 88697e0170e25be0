//! Saved games. The players' names say which side the engine has.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::session::{Players, Session};
use super::study::Study;
use crate::games::Game;
use crate::position::{Opening, Position};
use crate::records::{Hint, Record};
use crate::search::Level;
use crate::types::Colour;
use crate::{files, record_files};

const PERSON: &str = "Player";
/// The level follows it.
const ENGINE: &str = "flipfive level ";

pub fn record_of(session: &Session) -> Record {
    let mut record = Record::from(session.position().clone());
    let players = session.players;
    session.opening.iter().for_each(|opening| record.note_opening(opening));
    record.players = Colour::BOTH.map(|colour| match players.engine {
        Some(engine) if engine == colour => format!("{ENGINE}{}", players.level.get()),
        _ => PERSON.to_owned(),
    });
    record
}

/// The files that the game in hand was loaded from or saved to, each with the game's number there.
#[derive(Default)]
pub struct Origins(HashMap<PathBuf, NonZeroUsize>);

/// What a save left out.
pub struct Saved {
    /// Empty, or the words to end a notice with.
    pub losses: String,
    pub has_every_move: bool,
}

impl Origins {
    pub fn number_in(&self, file: &Path) -> Option<NonZeroUsize> {
        let is_file = |known: &Path| file.exists() && files::is_same(known, file);
        self.0.iter().find_map(|(known, &number)| is_file(known).then_some(number))
    }

    /// The game in hand as `file` has it now.
    fn stored(&self, file: &Path, hint: Hint) -> Option<Record> {
        record_files::open(file, None, hint).ok()?.game(self.number_in(file)?.get()).ok()
    }

    /// The warning before a save replaces something, or the error if it must not.
    pub fn check(&self, file: &Path, hint: Hint) -> Result<Option<String>> {
        let name = file.display();
        if !file.is_file() {
            return Ok(None);
        }
        let source = record_files::open(file, None, hint).ok();
        let games = Vec::from_iter(source.iter().flat_map(|source| source.games().take(2)));
        Ok(Some(match (self.number_in(file), &games[..]) {
            (Some(number), [_, _]) => format!("This changes game {number} of {name}."),
            (Some(_), _) => format!("This changes {name}."),
            (None, [Ok(_), _] | [_, Ok(_)]) => {
                bail!("{name} holds other games. Choose a new name.")
            }
            (None, [Ok(game)]) if game.has_variations() => {
                bail!("{name} holds another tree of variations. Choose a new name.")
            }
            (None, _) => format!("This replaces {name}."),
        }))
    }

    /// Saves a game in play. Where the file has more than its moves and our names for the players,
    /// the moves are added to what is there.
    pub fn save_game(&mut self, file: &Path, session: &Session, hint: Hint) -> Result<Saved> {
        let Some(stored) = self.stored(file, hint).filter(|stored| !is_bare(stored)) else {
            return self.save(file, &record_of(session), hint);
        };
        let mut study = Study::new(stored, true);
        let name = file.display();
        ensure!(study.follow(session.position())?, "{name} starts elsewhere. Choose a new name.");
        self.save(file, &study.record, hint)
    }

    /// Saves a tree, in the game's old place if it has one in `file`.
    pub fn save(&mut self, file: &Path, record: &Record, hint: Hint) -> Result<Saved> {
        ensure!(file != "-", "a game cannot be saved to stdout");
        self.check(file, hint)?;
        let number = self.number_in(file);
        let written = record_files::store(file, number, record, hint)?;
        self.0.insert(file.to_owned(), number.unwrap_or(NonZeroUsize::MIN));
        let losses = written.losses().map(|losses| format!(" ({losses})")).unwrap_or_default();
        Ok(Saved { has_every_move: written.has_every_move(), losses })
    }
}

/// The players, if `record` has the names that [`record_of`] gives them.
fn our_players(record: &Record) -> Option<Players> {
    let engine = Colour::BOTH.into_iter().zip(&record.players).find_map(|(colour, name)| {
        let level = Level::new(name.strip_prefix(ENGINE)?.parse().ok()?)?;
        Some(Players { engine: Some(colour), level })
    });
    let people = Players { engine: None, ..Players::default() };
    engine.or((record.players == [PERSON; 2]).then_some(people))
}

/// Whether `record` is a game that we saved, to which nobody has added anything.
fn is_bare(record: &Record) -> bool {
    let mut bare = Record::from(record.position().clone());
    record.opening().iter().for_each(|opening| bare.note_opening(opening));
    bare.players.clone_from(&record.players);
    our_players(record).is_some() && bare.to_string() == record.to_string()
}

/// A game from a file.
pub struct Loaded {
    pub origins: Origins,
    pub position: Position,
    pub opening: Option<Opening>,
    pub players: Players,
    /// The whole tree, at that position.
    pub study: Study,
    /// The file, if we saved it and all of it was taken. A bare `save` goes there.
    pub own_file: Option<PathBuf>,
    /// What was assumed to read the file, and what was wrong with it.
    pub notice: String,
}

/// One game of a file in any format, up to the move `before`. In one that we did not
/// save, the person is to move.
pub fn load(
    file: &Path,
    game: NonZeroUsize,
    hint: Hint,
    before: Option<NonZeroUsize>,
) -> Result<Loaded> {
    ensure!(file != "-", "a game cannot be resumed from stdin");
    let record = record_files::open(files::plain(file)?, None, hint)?.game(game.get());
    let whole = record.with_context(|| file.display().to_string())?;
    let record = whole.clone().before_stone(before);
    let record = record.with_context(|| file.display().to_string())?.with_passes();

    let ours = our_players(&record);
    let players =
        ours.unwrap_or(Players { engine: Some(!record.position().side()), ..Players::default() });
    let own_file =
        (ours.is_some() && before.is_none() && !whole.has_variations()).then(|| file.to_owned());
    let assumed = record.assumption().map(|it| format!("The file leaves the game open: {it}."));
    let warnings = record.warnings().map(|warning| format!("In the file, {warning}."));
    let notice = Vec::from_iter(assumed.into_iter().chain(warnings)).join(" ");
    let keeps_tree = own_file.is_none() || !is_bare(&whole);
    let mut study = Study::new(whole, keeps_tree);
    if let Some(number) = before {
        study.go_before_move(number.get());
    }
    Ok(Loaded {
        origins: Origins(HashMap::from([(file.to_owned(), game)])),
        opening: record.opening(),
        position: record.into_position(),
        players,
        study,
        own_file,
        notice,
    })
}

/// `reversi-1.sgf`, or the first such name that is free.
pub fn new_name(game: Game) -> PathBuf {
    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("{game}-{number}.sgf")));
    names.find(|name| !name.exists()).unwrap_or_default()
}
