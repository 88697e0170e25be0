//! The result file: JSON lines, a header and then a line for each game as it ends.
//!
//! Damage stays in the file and is passed over. Only a torn end is ever cut.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Value};

use super::game_result::GameResult;
use super::header::{self, Header};
use super::scoreboard::Scoreboard;
use crate::files::{self, AppendFile, without_padding};

/// How every game's line starts. Inside a string, the quotes would be escaped.
const GAME_START: &[u8] = br#"{"type":"game","#;

/// A line of the file: a header or a game, and its checksum.
#[derive(Serialize, Deserialize)]
struct Checked<T> {
    #[serde(flatten)]
    fields: T,
    /// The first files of version 1 have none.
    check: Option<u32>,
}

/// An Adler-32 of a game as `--json` prints it.
fn checksum(game: &GameResult) -> Option<u32> {
    Some(adler2::adler32_slice(&serde_json::to_vec(game).ok()?))
}

/// An Adler-32 of a header's fields, in the order of their names.
fn header_checksum(fields: &Value) -> u32 {
    adler2::adler32_slice(fields.to_string().as_bytes())
}

fn read_header(mut fields: Value) -> Result<Header> {
    let check = fields.as_object_mut().and_then(|fields| fields.remove("check"));
    let is_intact = check.is_none_or(|check| check == header_checksum(&fields));
    let header = Header::from_json(fields)?;
    ensure!(is_intact, "its header is damaged");
    Ok(header)
}

/// Something in a result file that the user should know of.
pub enum Warning {
    /// Games may have been left out.
    Damage(String),
    Note(String),
}

/// What a result file holds.
pub struct Saved {
    pub header: Header,
    pub games: Vec<GameResult>,
    /// The numbers of the lines that are damaged.
    pub damaged: Vec<usize>,
    /// The length without a torn end.
    length: usize,
}

impl Saved {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bytes = without_padding(bytes);
        let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        let lines = text.split_inclusive(|&byte| byte == b'\n').zip(1..);
        let lines = lines.filter(|(line, _)| !line.trim_ascii().is_empty());
        // If the first header is damaged, a later one will do.
        let mut headers =
            lines.clone().map(|(line, _)| read_header(first_value(line).unwrap_or_default()));
        let first = headers.next().unwrap_or_else(|| read_header(Value::Null));
        let header = first.or_else(|error| headers.find_map(Result::ok).ok_or(error))?;
        let mut saved =
            Self { header, games: Vec::new(), damaged: Vec::new(), length: bytes.len() };
        for (line, number) in lines {
            let value = serde_json::from_slice::<Value>(line);
            let is_whole = match value {
                // The match may have been extended, or its files joined by `cat`.
                Ok(value) if value.get("format").is_some() => {
                    let other = read_header(value).ok();
                    let merged = other.map(|other| saved.header.merge(&other)).transpose();
                    merged.with_context(|| format!("line {number}"))?.is_some()
                }
                Ok(value) => saved.add(value),
                Err(error) => {
                    // A damaged line break leaves whole games on one line.
                    let starts = (0..line.len()).filter(|&at| line[at..].starts_with(GAME_START));
                    let whole = starts.filter_map(|at| first_value(&line[at..]));
                    let count =
                        whole.map(|value| saved.add(value)).filter(|&is_game| is_game).count();
                    let is_torn = count == 0 && error.is_eof() && !line.ends_with(b"\n");
                    saved.length -= if is_torn { line.len() } else { 0 };
                    is_torn
                }
            };
            saved.damaged.extend((!is_whole).then_some(number));
        }
        Ok(saved)
    }

    /// Takes a game, unless it is damaged.
    fn add(&mut self, value: Value) -> bool {
        let is_intact = |Checked { fields: game, check }: &Checked<GameResult>| {
            (check.is_none() || *check == checksum(game))
                && self.header.pairing_of(game.pairing.as_ref()).is_some()
        };
        let line = serde_json::from_value(value).ok().filter(is_intact);
        line.map(|line| self.games.push(line.fields)).is_some()
    }

    /// Whether the file must be kept. One in which an engine never moved, as after a mistyped
    /// command, holds nothing worth resuming.
    fn has_real_games(&self) -> bool {
        let has_moved = |engine| self.games.iter().any(|game| game.has_moved(engine));
        let has_real_game = self.games.iter().any(|game| !game.reason.is_fault());
        !self.damaged.is_empty() || has_real_game || has_moved(0) && has_moved(1)
    }

    /// What to tell the user. Builds matter only if these games are to join others.
    fn warnings(&self, name: impl Display, joins_others: bool) -> impl Iterator<Item = Warning> {
        let damage = self.damaged.split_first().map(|(first, more)| {
            let more =
                if more.is_empty() { String::new() } else { format!(", like {} more", more.len()) };
            Warning::Damage(format!(
                "{name}: line {first} is damaged{more}; the whole games are kept"
            ))
        });
        let text = "does not record its engines' builds, which are taken to be the same";
        let is_unsure = joins_others && !self.header.has_hashes();
        damage.into_iter().chain(is_unsure.then(|| Warning::Note(format!("{name} {text}"))))
    }
}

/// The JSON value that `bytes` start with.
fn first_value(bytes: &[u8]) -> Option<Value> {
    Deserializer::from_slice(bytes).into_iter().next()?.ok()
}

/// Whether the file holds nothing, or a header that was cut short.
fn is_blank(bytes: &[u8]) -> bool {
    let bytes = without_padding(bytes).trim_ascii_start();
    let start = header::START.as_bytes();
    let is_cut = || serde_json::from_slice::<Value>(bytes).is_err_and(|error| error.is_eof());
    start.starts_with(bytes) || bytes.starts_with(start) && !bytes.contains(&b'\n') && is_cut()
}

/// A result file, locked against other matches.
pub struct ResultFile {
    file: AppendFile,
    path: PathBuf,
}

impl ResultFile {
    /// Starts the file, or resumes it and gives the games that it holds.
    /// See [`Header::resume`].
    pub fn open(
        path: &Path,
        header: &mut Header,
        has_default_limit: bool,
        warn: &mut dyn FnMut(Warning),
    ) -> Result<(Self, Vec<GameResult>)> {
        let mut open = || -> Result<_> {
            let (mut file, bytes) = AppendFile::open(path, "match")?;
            let saved = (!is_blank(&bytes)).then(|| Saved::parse(&bytes)).transpose()?;
            let Some(saved) = saved.filter(Saved::has_real_games) else {
                file.cut(0)?;
                write_header(&mut file, header)?;
                return Ok((file, Vec::new()));
            };
            header.resume(&saved.header, has_default_limit)?;
            saved.warnings(path.display(), true).for_each(&mut *warn);
            file.cut(saved.length)?;
            if !bytes[..saved.length].ends_with(b"\n") {
                file.append(b"\n")?;
            }
            // A report needs the new number of games, and the next run needs the hashes.
            if header.games > saved.header.games
                || header.has_hashes() && !saved.header.has_hashes()
            {
                write_header(&mut file, header)?;
            }
            Ok((file, saved.games))
        };
        let (file, games) = open().with_context(|| path.display().to_string())?;
        Ok((Self { file, path: path.to_owned() }, games))
    }

    pub fn append(&mut self, game: &GameResult) -> Result<()> {
        write_line(&mut self.file, game, checksum(game))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn write_header(file: &mut AppendFile, header: &Header) -> Result<()> {
    // By way of text, as a reader will have it.
    let fields = serde_json::from_str(&serde_json::to_string(header)?)?;
    write_line(file, header, Some(header_checksum(&fields)))
}

fn write_line(file: &mut AppendFile, fields: impl Serialize, check: Option<u32>) -> Result<()> {
    file.append((serde_json::to_string(&Checked { fields, check })? + "\n").as_bytes())?;
    Ok(file.sync()?)
}

/// The games of several files.
pub fn merge(paths: &[PathBuf], warn: &mut dyn FnMut(Warning)) -> Result<Scoreboard> {
    let read = |path: &PathBuf| {
        let name = path.display().to_string();
        let saved = Saved::parse(&files::read(path)?).context(name.clone())?;
        saved.warnings(&name, paths.len() > 1).for_each(&mut *warn);
        Ok((name, saved.header, saved.games))
    };
    let (scoreboard, duplicates) =
        Scoreboard::merge(paths.iter().map(read).collect::<Result<_>>()?)?;
    if duplicates > 0 {
        warn(Warning::Note(format!("{duplicates} games are given more than once, and count once")));
    }
    Ok(scoreboard)
}
