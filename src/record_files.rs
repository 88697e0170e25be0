//! Game records on the disk, for the commands, the terminal game and GTP.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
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
    store(path, None, record, hint).map(|written| written.losses())
}

/// Like [`save`]. With a `number` it replaces only that game, and the file keeps its format.
pub fn store(
    path: &Path,
    number: Option<NonZeroUsize>,
    record: &Record,
    hint: Hint,
) -> Result<Written> {
    let path = files::plain(path)?;
    let written = match number {
        Some(number) => open(path, None, hint)?.replace(number, record),
        None => Writer::new(Some(path), None, hint.encoding).and_then(|it| it.write(record)),
    };
    let written = written.with_context(|| format!("cannot write {}", path.display()))?;
    files::replace(path, &written.bytes)?;
    Ok(written)
}
