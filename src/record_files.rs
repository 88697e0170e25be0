//! Game records on the disk, for the commands, the terminal game and GTP.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};

use crate::files;
use crate::records::{Format, Hint, Record, Source, Writer, Written};
use crate::types::Columns;

/// Reads a file, or stdin for `-`. A name that is no file but reads as moves is that game.
pub fn open(path: &Path, from: Option<Format>, hint: Hint) -> Result<Source> {
    let source = match path.to_str().filter(|text| Source::is_game(text) && !path.exists()) {
        Some(moves) => Source::new(moves.into(), None, from, Hint { encoding: None, ..hint }),
        None => {
            let hint = Hint { columns: Columns::WithI, ..hint };
            Source::new(files::read(path)?, Some(path), from, hint)
        }
    };
    let mut source = source.with_context(|| path.display().to_string())?;
    source.load_names(|extension| name_file(path, extension));
    Ok(source)
}

/// The file beside `games` with this extension: `WTHOR.JOU`, or else `WTH.JOU` or any other.
fn name_file(games: &Path, extension: &str) -> Option<Vec<u8>> {
    let entries = games.with_file_name(".").read_dir().ok()?.flatten().map(|entry| entry.path());
    let is = |part: Option<&OsStr>, text| part.is_some_and(|it| it.eq_ignore_ascii_case(text));
    let found = entries.filter(|path| is(path.extension(), extension) && path.is_file());
    files::read(&found.min_by_key(|path| (!is(path.file_stem(), "wthor"), path.clone()))?).ok()
}

/// Makes `path` a file of this one game, in the format of its extension. Returns the sentence
/// that lists what the format left out, if anything.
pub fn save(path: &Path, record: &Record, hint: Hint) -> Result<Option<String>> {
    let writer = Writer::new(Some(files::plain(path)?), None, hint.encoding);
    store(path, writer.and_then(|writer| writer.write(record)).map_err(Into::into))
}

/// Like [`save`], but in place of one game of a file, which keeps its format and its other games.
#[cfg(feature = "play")]
pub fn replace_game(
    path: &Path,
    number: std::num::NonZeroUsize,
    record: &Record,
    hint: Hint,
) -> Result<Option<String>> {
    let source = open(files::plain(path)?, None, hint)?;
    store(path, source.replace(number, record).map_err(Into::into))
}

fn store(path: &Path, written: Result<Written>) -> Result<Option<String>> {
    let written = written.with_context(|| format!("cannot write {}", path.display()))?;
    files::replace(path, &written.bytes)?;
    Ok(written.losses())
}
