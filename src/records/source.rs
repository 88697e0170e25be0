//! A file of games, recognised by its content.

use super::error::ReadError;
use super::record::{FREESTYLE, Hint, Record};
use super::tree::{self, Escapes};
use super::wthor::Database;
use super::{Format, ggf, lists, piskvork, sgf, text};
use crate::games::Game;

/// How many lines or games vote on the format, so that a few bad ones do not decide it.
const VOTERS: usize = 64;

/// A recognised file. Its games are read one at a time.
pub struct Source {
    content: Content,
    hint: Hint,
}

enum Content {
    Text(Format, String),
    Wthor(Database),
}

impl Source {
    pub fn new(bytes: &[u8], hint: Hint) -> Result<Self, ReadError> {
        if let Some(database) = Database::recognise(bytes) {
            return Ok(Self { content: Content::Wthor(database), hint });
        }
        let text = text::decode(bytes);
        Ok(Self { content: Content::Text(recognise(&text, hint)?, text), hint })
    }

    pub fn format(&self) -> Format {
        match self.content {
            Content::Text(format, _) => format,
            Content::Wthor(_) => Format::Wthor,
        }
    }

    /// Gives a WTHOR database its files of players and of tournaments.
    pub fn name_from(&mut self, players: Vec<u8>, tournaments: Vec<u8>) {
        if let Content::Wthor(database) = &mut self.content {
            (database.players, database.tournaments) = (players, tournaments);
        }
    }

    /// Each game in turn. A bad one does not affect the others.
    pub fn games(&self) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + '_> {
        let hint = self.hint;
        let (format, text) = match &self.content {
            Content::Text(format, text) => (format, text),
            Content::Wthor(database) => return Box::new(database.games()),
        };
        match format {
            Format::Sgf => Box::new(sgf::games(text, hint)),
            Format::Ggf => Box::new(ggf::games(text)),
            Format::Transcript => Box::new(lists::games(text, Game::Reversi, hint)),
            Format::Pos => Box::new(lists::games(text, hint.game.unwrap_or(FREESTYLE), hint)),
            Format::Offsets => Box::new(lists::offset_games(text, hint)),
            Format::Psq => Box::new(piskvork::psq_games(text, hint)),
            Format::Rec => Box::new(std::iter::once(piskvork::rec(text, hint))),
            Format::Wthor => Box::new(std::iter::empty()),
        }
    }
}

/// The first game of a file in any format.
pub fn read_first(bytes: &[u8], hint: Hint) -> Result<Record, ReadError> {
    Source::new(bytes, hint)?.games().next().unwrap_or(Err(ReadError::Empty))
}

fn recognise(text: &str, hint: Hint) -> Result<Format, ReadError> {
    let lines = lists::lines(text).take(VOTERS);
    let count = |test: &dyn Fn(&str) -> bool| lines.clone().filter(|line| test(line)).count();
    if lines.clone().next().is_none() {
        return Err(ReadError::Empty);
    }
    if lines.clone().next().is_some_and(piskvork::is_header) {
        return Ok(Format::Psq);
    }
    let (stones, moves) = (count(&piskvork::is_timed_stone), count(&lists::is_move_list));
    // A title may stand before the first game, but a rec file's names may look like anything.
    let opens = |game: &str| stones == 0 || game.len() == text.trim_start().len();
    if tree::find_game(text).is_some_and(opens) {
        let mut games = tree::games(text, Escapes::No).take(VOTERS).flatten();
        let is_ggf = games.next().is_some_and(|game| ggf::recognises(&game));
        return Ok(if is_ggf { Format::Ggf } else { Format::Sgf });
    }
    let is_reversi = match hint.game {
        Some(game) => game == Game::Reversi,
        None => {
            2 * count(&|line| lists::is_reversi(line, hint)) >= moves
                || is_wrapped_reversi(text, hint)
        }
    };
    let votes = [
        (if is_reversi { Format::Transcript } else { Format::Pos }, moves),
        (Format::Offsets, count(&lists::is_offset_list)),
        (if count(&piskvork::is_header) > 0 { Format::Psq } else { Format::Rec }, stones),
    ];
    let winner = votes.into_iter().filter(|&(_, votes)| votes > 0).max_by_key(|&(_, votes)| votes);
    winner.map(|(format, _)| format).ok_or(ReadError::UnknownFormat)
}

/// Whether the first game is Reversi that runs over several lines, of which only one opens it.
fn is_wrapped_reversi(text: &str, hint: Hint) -> bool {
    let first = lists::lines(text).find(|line| lists::is_move_list(line));
    let is_pgn =
        text.trim_start().starts_with('[') || first.is_some_and(|line| line.starts_with("1."));
    is_pgn && first.is_some_and(|line| lists::is_reversi(line, hint))
}
