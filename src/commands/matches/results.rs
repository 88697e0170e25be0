//! The result file: JSON lines, a header and then one line for each game as it ends.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::openings::{Opening, Openings};
use super::referee::{Conditions, End};
use super::stats::Sprt;
use crate::engine::Position;
use crate::records::{Ending, Note, Record, Verdict, ggf, sgf};
use crate::types::{Colour, Game, Outcome, Variant};

const FORMAT: &str = "flipfive-match";
const VERSION: u64 = 1;

/// Which engine, 0 or 1, has `colour` in the game with this index.
pub fn engine_of(index: u64, colour: Colour) -> usize {
    (index % 2) as usize ^ colour.index()
}

/// What makes two files parts of one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    pub game: String,
    pub size: usize,
    pub engines: [Contestant; 2],
    openings: String,
    draw_after: Option<u16>,
    pub sprt: Option<Sprt>,
    /// How many were planned. A match may be resumed with more.
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    pub command: String,
    pub settings: BTreeMap<String, String>,
}

impl Header {
    pub fn new(
        conditions: &Conditions,
        openings: &Openings,
        games: u64,
        sprt: Option<Sprt>,
    ) -> Self {
        let contestant =
            |Entrant { name, command, settings, .. }| Contestant { name, command, settings };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: conditions.variant.game().to_string(),
            size: conditions.variant.size().into(),
            engines: conditions.entrants.clone().map(contestant),
            openings: openings.identity(),
            draw_after: conditions.draw_after,
            sprt,
            games,
        }
    }

    fn variant(&self) -> Result<Variant> {
        Ok(Variant::new(self.game.parse()?, self.size)?)
    }

    /// Takes in the header of another part of the same match.
    fn absorb(&mut self, other: &Self) -> Result<()> {
        self.check_same_match(other)?;
        self.games = self.games.max(other.games);
        Ok(())
    }

    fn check_same_match(&self, other: &Self) -> Result<()> {
        let differences = [
            ("game", (&self.game, self.size) != (&other.game, other.size)),
            ("first engine or its settings", self.engines[0] != other.engines[0]),
            ("second engine or its settings", self.engines[1] != other.engines[1]),
            ("openings", self.openings != other.openings),
            ("--draw-after", self.draw_after != other.draw_after),
            ("--sprt", self.sprt != other.sprt),
        ];
        match differences.iter().find(|(_, differs)| *differs) {
            Some((what, _)) => bail!("it holds another match, which differs in the {what}"),
            None => Ok(()),
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Rules,
    StoneLimit,
    Resignation,
    Foul,
    IllegalMove,
    Time,
    Hang,
    Crash,
    Flood,
    Error,
}

impl Reason {
    /// Whether the loser misbehaved, and has to be restarted.
    pub fn is_fault(self) -> bool {
        self >= Self::IllegalMove
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Rules => "the rules",
            Self::StoneLimit => "the limit of stones",
            Self::Resignation => "resignation",
            Self::Foul => "a forbidden point",
            Self::IllegalMove => "an illegal move",
            Self::Time => "time",
            Self::Hang => "a hang",
            Self::Crash => "a crash",
            Self::Flood => "a flood of output",
            Self::Error => "an error",
        }
    }
}

/// A finished game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename = "game")]
pub struct Played {
    /// From 1. The first engine has Black in odd games.
    number: std::num::NonZeroU64,
    #[serde(with = "result")]
    result: Verdict,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    detail: String,
    /// Both sides' in turn, parted by spaces, passes included.
    moves: String,
    /// The milliseconds of each move; none for the opening and for passes.
    times: Vec<Option<f64>>,
}

impl Played {
    pub fn new(index: u64, game: &Record, End { outcome, reason, detail }: End) -> Self {
        let ending = match reason {
            Reason::Rules | Reason::StoneLimit | Reason::Foul => Ending::Score,
            Reason::Resignation => Ending::Resignation,
            Reason::Time => Ending::Time,
            _ => Ending::Forfeit,
        };
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        Self {
            number: std::num::NonZeroU64::MIN.saturating_add(index),
            result: Verdict { outcome, ending },
            reason,
            detail,
            moves: game.turns().map(|(_, mv, _)| mv.to_string()).collect::<Vec<_>>().join(" "),
            times: game.turns().map(|(_, _, note)| note.time.map(milliseconds)).collect(),
        }
    }

    pub fn index(&self) -> u64 {
        self.number.get() - 1
    }

    pub fn outcome(&self) -> Outcome {
        self.result.outcome
    }

    pub fn is_fault(&self) -> bool {
        self.reason.is_fault()
    }

    /// The milliseconds of each move that an engine thought about.
    pub fn times_of(&self, engine: usize) -> impl Iterator<Item = f64> {
        let first = usize::from(engine_of(self.index(), Colour::Black) != engine);
        self.times.iter().skip(first).step_by(2).flatten().copied()
    }

    /// The moves before the first that an engine made.
    pub fn opening(&self, variant: Variant) -> Result<Opening> {
        let length = self.times.iter().take_while(|time| time.is_none()).count();
        Ok(self.replay(variant)?.position().moves().iter().take(length).copied().collect())
    }

    fn replay(&self, variant: Variant) -> Result<Record> {
        let mut record = Record::from(Position::new(variant));
        for name in self.moves.split_whitespace() {
            let mv = ggf::read_move(name).ok_or_else(|| anyhow!("{name:?} is no move"))?;
            let played = record.push(record.position().side(), mv, Note::default());
            played.with_context(|| format!("game {}: {name}", self.number))?;
        }
        Ok(record)
    }

    pub fn record(&self, header: &Header) -> Result<Record> {
        let mut record = self.replay(header.variant()?)?;
        record.players = Colour::BOTH.map(|colour| self.name(header, colour).to_owned());
        (record.stated, record.comment) = (Some(self.result), self.describe(header));
        Ok(record)
    }

    fn name<'a>(&self, header: &'a Header, colour: Colour) -> &'a str {
        &header.engines[engine_of(self.index(), colour)].name
    }

    /// `game 3: edax (white) loses by a crash: exit status: 1`
    pub fn describe(&self, header: &Header) -> String {
        let how = match (self.outcome().winner(), self.reason) {
            (None, reason) => format!("drawn by {}", reason.words()),
            (Some(winner), Reason::Rules) => {
                format!("{} ({winner}) wins, {}", self.name(header, winner), self.result)
            }
            (Some(winner), reason) => {
                format!("{} ({}) loses by {}", self.name(header, !winner), !winner, reason.words())
            }
        };
        let colon = if self.detail.is_empty() { "" } else { ": " };
        format!("game {}: {how}{colon}{}", self.number, self.detail)
    }
}

/// A result is stored as SGF spells it.
mod result {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Game, Verdict, sgf};

    pub fn serialize<S: Serializer>(result: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(result)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
        let text = String::deserialize(deserializer)?;
        sgf::verdict(&text, Game::Reversi).ok_or_else(|| Error::custom("it has no result"))
    }
}

/// A result file, locked against other matches.
pub struct ResultFile {
    file: File,
    path: PathBuf,
}

impl ResultFile {
    /// Starts the file, or resumes it and gives the games that it holds.
    pub fn open(path: &Path, header: &Header) -> Result<(Self, Vec<Played>)> {
        let open = || -> Result<_> {
            // Not in append mode, in which Windows would not let the file be cut.
            let mut options = OpenOptions::new();
            let mut file =
                options.read(true).write(true).create(true).truncate(false).open(path)?;
            // A cluster's file system may have no locks, and that is no reason to stop.
            if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
                bail!("another match is writing to it");
            }
            ensure!(file.metadata()?.is_file(), "it is not a plain file");
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let saved = (!bytes.trim_ascii().is_empty()).then(|| parse(&bytes)).transpose()?;
            // A match that played no game, as after a mistyped command, has no claim to the file.
            let Some((saved, games, whole)) = saved.filter(|(_, games, _)| !games.is_empty())
            else {
                file.set_len(0)?;
                file.rewind()?;
                write_line(&mut file, header)?;
                return Ok((file, Vec::new()));
            };
            header.check_same_match(&saved)?;
            file.set_len(whole as u64)?;
            file.seek(SeekFrom::End(0))?;
            if !bytes[..whole].ends_with(b"\n") {
                file.write_all(b"\n")?;
            }
            // A report must know that the match has grown, to say which games are missing.
            if header.games > saved.games {
                write_line(&mut file, header)?;
            }
            Ok((file, games))
        };
        let (file, games) = open().with_context(|| path.display().to_string())?;
        Ok((Self { file, path: path.to_owned() }, games))
    }

    pub fn append(&mut self, game: &Played) -> Result<()> {
        write_line(&mut self.file, game)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn write_line(file: &mut File, value: &impl Serialize) -> Result<()> {
    file.write_all((serde_json::to_string(value)? + "\n").as_bytes())?;
    Ok(file.sync_data()?)
}

/// The header, the games, and the length of the file without a last line that a kill cut short.
pub fn parse(bytes: &[u8]) -> Result<(Header, Vec<Played>, usize)> {
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let lines = text.split_inclusive(|&byte| byte == b'\n').zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.trim_ascii().is_empty());
    let mut header = parse_header(lines.next().map_or(&[], |(line, _)| line))?;
    let (mut games, mut whole) = (Vec::new(), bytes.len());
    for (line, number) in lines {
        match serde_json::from_slice(line) {
            Ok(game) => games.push(game),
            Err(_) if !line.ends_with(b"\n") => whole -= line.len(),
            // The match may have been extended, or its files joined by `cat`.
            Err(error) => match parse_header(line) {
                Ok(other) => header.absorb(&other).with_context(|| format!("line {number}"))?,
                Err(_) => bail!("line {number} is damaged: {error}"),
            },
        }
    }
    Ok((header, games, whole))
}

fn parse_header(line: &[u8]) -> Result<Header> {
    let value: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
    ensure!(value["format"] == FORMAT, "it is not a result file of `flipfive match`");
    let version = &value["version"];
    ensure!(
        *version == VERSION,
        "it has format version {version}, and this release reads {VERSION}"
    );
    serde_json::from_value(value).context("its header is damaged")
}

/// The games of several files of one match, in the order in which they count.
pub fn merge(paths: &[PathBuf]) -> Result<(Header, Vec<Played>)> {
    let (mut merged, mut all) = (None::<Header>, Vec::new());
    for path in paths {
        let name = || path.display().to_string();
        let (header, games, _) = parse(&crate::files::read(path)?).with_context(name)?;
        let first = merged.get_or_insert_with(|| header.clone());
        first.absorb(&header).with_context(name)?;
        all.extend(games);
    }
    // One file keeps the order in which its games ended, and so the verdict that stopped it.
    if paths.len() > 1 {
        all.sort_by_key(Played::index);
    }
    Ok((merged.context("no result file was given")?, all))
}
