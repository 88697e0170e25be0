//! `loadsgf` and `printsgf`.

use std::path::Path;

use super::reply::Reply;
use super::server::Session;
use crate::files;
use crate::records::{self, sgf};

impl Session {
    /// Takes the first game of a file, up to the move with the number `before`.
    pub(super) fn load(&mut self, path: &str, before: Option<usize>) -> Reply<()> {
        let read = || -> anyhow::Result<_> {
            let bytes = files::read(files::plain(Path::new(path))?)?;
            Ok(records::read_first(&bytes, self.engine.position().variant().into())?)
        };
        let record = read().map_err(|error| format!("cannot load file: {error:#}"))?;
        let mut position = record.into_position();
        while before.is_some_and(|number| position.moves().len() >= number)
            && position.undo().is_some()
        {}
        *self.engine.position_mut() = position;
        Ok(())
    }

    /// Writes the game to a file, or else to the reply.
    pub(super) fn print(&self, path: Option<&str>) -> Reply {
        let text = sgf::write(&self.engine.position().clone().into());
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(text.trim_end().to_owned());
        };
        let written =
            files::plain(Path::new(path)).and_then(|path| files::replace(path, text.as_bytes()));
        written.map(|()| String::new()).map_err(|error| format!("{error:#}").into())
    }
}
