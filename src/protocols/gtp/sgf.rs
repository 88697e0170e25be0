//! `loadsgf` and `printsgf`.

use std::path::Path;

use super::reply::Reply;
use super::server::Session;
use crate::protocols::syntax::stacked;
use crate::records::{Hint, Record};
use crate::{files, record_files};

impl Session {
    /// Takes the first game of a file, up to the move with the number `before`. The reply has the
    /// record's warnings, and the game if a guess has changed it.
    pub(super) fn load(&mut self, path: &str, before: Option<usize>) -> Reply {
        let path = Path::new(path);
        let (record, is_alone) =
            self.read(path).map_err(|error| format!("cannot load file: {error:#}"))?;
        self.protected_files.retain(|file| !files::is_same(file, path));
        if path.is_file() && !(is_alone && is_bare(&record)) {
            self.protected_files.push(path.to_owned());
        }
        let position = record.position_before(before.unwrap_or(usize::MAX));
        let is_other_game = position.variant() != self.engine.position().variant();
        let assumption = record.assumption().filter(|_| is_other_game);
        self.opening = record.opening_at(&position);
        *self.engine.position_mut() = position;
        self.engine.prepare();
        // A line break from the file could end the reply early.
        let notes = record.warnings().chain(assumption.as_deref());
        let reply = stacked(notes.map(|note| note.replace(char::is_control, " ")));
        self.loaded = Some(record);
        Ok(reply)
    }

    /// What a file declares counts first, and then the current game and size. It also says whether
    /// the game is the file's only one.
    fn read(&self, path: &Path) -> anyhow::Result<(Record, bool)> {
        let current = self.engine.position().variant();
        let read = |game, size| -> anyhow::Result<_> {
            let hint = Hint { game, size, columns: self.columns(), ..self.hint };
            let source = record_files::open(files::plain(path)?, None, hint)?;
            Ok((source.game(1)?, source.games().nth(1).is_none()))
        };
        // Moves that do not fit may be those of another size or kind of game, but a foul is no
        // reason to change the rule.
        let is_other_kind = |(record, _): &(Record, bool)| {
            record.position().variant().game().rule().is_some() != current.game().rule().is_some()
        };
        match read(None, None) {
            Ok(read) if !read.0.is_assumed() => Ok(read),
            unhinted => read(Some(current.game()), Some(current.size().into())).or_else(|error| {
                let resized = || read(Some(current.game()), None).ok();
                unhinted.ok().filter(is_other_kind).or_else(resized).ok_or(error)
            }),
        }
    }

    /// The game so far, with the steps of its opening.
    pub(super) fn record(&self) -> Record {
        let mut record = Record::from(self.engine.position().clone());
        self.opening().iter().for_each(|opening| record.note_opening(opening));
        record
    }

    /// Writes the game to the reply as SGF, or to a file in the format of its extension. Then the
    /// reply lists what that format left out.
    pub(super) fn print(&self, path: Option<&str>) -> Reply {
        let record = self.record();
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(record.to_string().trim_end().to_owned());
        };
        if self.protected_files.iter().any(|file| files::is_same(file, Path::new(path))) {
            let cause = "it has other games, variations or notes, which would be lost";
            return Err(format!("cannot write {path}: {cause}").into());
        }
        let losses = record_files::save(Path::new(path), &record, self.hint);
        losses.map(Option::unwrap_or_default).map_err(|error| format!("{error:#}").into())
    }
}

/// Whether `printsgf` would write all that the record has.
fn is_bare(record: &Record) -> bool {
    let mut bare = Record::from(record.position().clone());
    record.opening_at(record.position()).iter().for_each(|opening| bare.note_opening(opening));
    bare.to_string() == record.to_string()
}
