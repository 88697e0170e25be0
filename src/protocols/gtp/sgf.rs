//! `loadsgf` and `printsgf`.

use std::path::Path;

use super::reply::Reply;
use super::server::Session;
use crate::files;
use crate::records::{Hint, Record, Source, sgf};

impl Session {
    /// Takes the first game of a file, up to the move with the number `before`.
    pub(super) fn load(&mut self, path: &str, before: Option<usize>) -> Reply<()> {
        let read = |hint| -> anyhow::Result<_> {
            Ok(Source::open(files::plain(Path::new(path))?, None, hint)?.first()?)
        };
        // Moves that do not fit the current game may be those of another.
        let record = read(self.hint.with_variant(self.engine.position().variant()))
            .or_else(|error| read(Hint { game: None, size: None, ..self.hint }).or(Err(error)))
            .map_err(|error| format!("cannot load file: {error:#}"))?;
        record.warnings().for_each(|warning| self.console.output.remark(warning));
        let position = record.position_before(before.unwrap_or(usize::MAX));
        self.opening = record.opening_at(&position);
        *self.engine.position_mut() = position;
        Ok(())
    }

    /// Writes the game to a file, or else to the reply.
    pub(super) fn print(&self, path: Option<&str>) -> Reply {
        let mut record = Record::from(self.engine.position().clone());
        self.opening().iter().for_each(|opening| record.note_opening(opening));
        let text = sgf::write(&record);
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(text.trim_end().to_owned());
        };
        let written =
            files::plain(Path::new(path)).and_then(|path| files::replace(path, text.as_bytes()));
        written.map(|()| String::new()).map_err(|error| format!("{error:#}").into())
    }
}
