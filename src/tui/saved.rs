//! Saved games. The players' names say which side the engine has.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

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
    let (mut record, players) = (Record::from(session.position().clone()), session.players);
    session.opening.iter().for_each(|opening| record.note_opening(opening));
    record.players = Colour::BOTH.map(|colour| match players.engine {
        Some(engine) if engine == colour => format!("{ENGINE}{}", players.level.get()),
        _ => PERSON.to_owned(),
    });
    record
}

/// The file that a game was loaded from, and its number there.
pub type Origin = (PathBuf, NonZeroUsize);

/// Saves a game, in its old place if `file` is its origin. Returns what was left out, to follow a notice.
pub fn save(file: &Path, record: &Record, origin: Option<&Origin>, hint: Hint) -> Result<String> {
    ensure!(file != "-", "a game cannot be saved to stdout");
    let losses = match origin.filter(|(from, _)| file.exists() && files::is_same(from, file)) {
        Some(&(_, number)) => record_files::replace_game(file, number, record, hint)?,
        None => record_files::save(file, record, hint)?,
    };
    Ok(losses.map(|losses| format!(" ({losses})")).unwrap_or_default())
}

/// A game from a file.
pub struct Loaded {
    pub origin: Origin,
    pub position: Position,
    pub opening: Option<Opening>,
    pub players: Players,
    /// The whole tree, at that position.
    pub study: Study,
    /// The file, if [`save`] wrote it and all of it was taken. Any other may hold more.
    pub own_file: Option<PathBuf>,
    /// What was wrong with the file, or else what was assumed to read it.
    pub notice: Option<String>,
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

    let engine = Colour::BOTH.into_iter().zip(&record.players).find_map(|(colour, name)| {
        let level = Level::new(name.strip_prefix(ENGINE)?.parse().ok()?)?;
        Some(Players { engine: Some(colour), level })
    });
    let other = (record.players != [PERSON; 2]).then_some(!record.position().side());
    let players = engine.unwrap_or(Players { engine: other, ..Players::default() });
    let is_ours = engine.is_some() || other.is_none();
    let own_file =
        (is_ours && before.is_none() && !whole.has_variations()).then(|| file.to_owned());
    let assumed = record.assumption().map(|it| format!("The file leaves the game open: {it}."));
    let notice =
        record.warnings().next().map(|warning| format!("In the file, {warning}.")).or(assumed);
    let mut study = Study::new(whole, own_file.is_none());
    if let Some(number) = before {
        study.go_before_move(number.get());
    }
    Ok(Loaded {
        origin: (file.to_owned(), game),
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
