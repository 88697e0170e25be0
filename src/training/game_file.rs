//! The file that self-play games are kept in.
//!
//! Eight magic bytes and a version byte, then a frame for each game: a family byte, the game's
//! seed (8 bytes), its length (4), the game, and an Adler-32 of all that (4), little-endian.
//! Version 2 adds frames of family 0, which say in words what a run's games are played with.
//!
//! Frames are only appended, so a crash can tear at most the last one, and only that is ever cut.
//! Damage stays in the file, and reading goes on at the next frame whose checksum holds.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{AppendFile, without_padding};
use crate::games::Family;

const MAGIC: &[u8; 8] = b"flip5trn";
const VERSION: u8 = 2;
/// The family of a frame that holds [`Settings`], and no game.
const SETTINGS: Family = Family(0);
const FRAME_HEAD: usize = 13;
const CHECKSUM: usize = 4;
/// Far beyond any game. It bounds the work of looking for a frame after damage.
const LONGEST_GAME: usize = 1 << 16;
/// What is wrong with a file of another family.
pub const FOREIGN: &str = "for another game or size; give --game and --size";

pub struct Frame<'a> {
    pub family: Family,
    pub seed: u64,
    pub game: &'a [u8],
}

impl<'a> Frame<'a> {
    /// The frame that `bytes` start with, if it is whole. `length` overrules the one in its head.
    fn read(bytes: &'a [u8], length: usize) -> Option<Self> {
        let (&[family, ref seed @ .., _, _, _, _], rest) =
            bytes.split_first_chunk::<FRAME_HEAD>()?;
        let (game, rest) = rest.split_at_checked(length).filter(|_| length <= LONGEST_GAME)?;
        let frame = Self { family: Family(family), seed: u64::from_le_bytes(*seed), game };
        rest.starts_with(&frame.checksum()).then_some(frame)
    }

    fn head(&self) -> Vec<u8> {
        let length = self.game.len() as u32;
        [&[self.family.0][..], &self.seed.to_le_bytes(), &length.to_le_bytes()].concat()
    }

    fn checksum(&self) -> [u8; CHECKSUM] {
        adler2::adler32_slice(&[&self.head(), self.game].concat()).to_le_bytes()
    }

    fn to_bytes(&self) -> Vec<u8> {
        [&self.head(), self.game, &self.checksum()].concat()
    }
}

/// The length of the game in the frame that `bytes` start with, as its head has it.
fn stated_length(bytes: &[u8]) -> Option<usize> {
    let &[.., a, b, c, d] = bytes.first_chunk::<FRAME_HEAD>()?;
    Some(u32::from_le_bytes([a, b, c, d]) as usize)
}

/// Whether the end of a file, in which there is no whole frame, is the start of one.
fn is_torn(tail: &[u8]) -> bool {
    let written = without_padding(tail).len();
    let stated = stated_length(&tail[..written]);
    let is_short = |length| length <= LONGEST_GAME && written < FRAME_HEAD + length + CHECKSUM;
    // A damaged length can make a frame that is all there look unfinished.
    let mut lengths =
        (written..written + CHECKSUM).filter_map(|end| end.checked_sub(FRAME_HEAD + CHECKSUM));
    stated.is_none_or(is_short) && !lengths.any(|length| Frame::read(tail, length).is_some())
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &[VERSION]].concat()
}

/// What the games of one run are played with. A file can hold several runs.
pub struct Settings {
    /// Tells the run from those of other variants and seeds.
    pub run: u64,
    pub words: String,
}

/// What a file of games holds.
#[derive(Default)]
pub struct Contents<'a> {
    pub frames: Vec<Frame<'a>>,
    settings: Vec<Frame<'a>>,
    /// For each stretch of damage, how many whole games come before it.
    damage: Vec<usize>,
    /// The length without a torn end.
    length: usize,
}

impl<'a> Contents<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header = header();
        let mut contents = Self::default();
        let frame_at =
            |rest: &'a [u8], at: usize| Frame::read(&rest[at..], stated_length(&rest[at..])?);
        let mut rest = match bytes.strip_prefix(MAGIC) {
            Some([1..=VERSION, rest @ ..]) => rest,
            _ if header.starts_with(without_padding(bytes)) => return Ok(contents),
            Some([version, ..]) => bail!("it has version {version}, which needs a newer flipfive"),
            // The magic bytes can be damaged too.
            _ if bytes.len() > header.len() && frame_at(bytes, header.len()).is_some() => bytes,
            _ => bail!("it is not a file of training games"),
        };
        while let Some((at, frame)) = (0..rest.len()).find_map(|at| Some((at, frame_at(rest, at)?)))
        {
            // Files that are joined by `cat` have a header each.
            if at > 0 && !matches!(rest[..at].strip_prefix(MAGIC), Some([1..=VERSION])) {
                contents.damage.push(contents.frames.len());
            }
            rest = &rest[at + FRAME_HEAD + frame.game.len() + CHECKSUM..];
            if frame.family == SETTINGS {
                contents.settings.push(frame);
            } else {
                contents.frames.push(frame);
            }
        }
        contents.length = bytes.len();
        if is_torn(rest) {
            contents.length -= rest.len();
        } else {
            contents.damage.push(contents.frames.len());
        }
        Ok(contents)
    }

    /// What to tell the user, if the file is damaged.
    pub fn warning(&self, path: &Path) -> Option<String> {
        let first = self.damage.first()? + 1;
        let places = self.damage.len();
        let whole = self.frames.len();
        let others =
            if places > 1 { format!(", and {} more places", places - 1) } else { String::new() };
        Some(format!(
            "{}: game {first} is damaged{others}; {whole} whole games are kept",
            path.display()
        ))
    }
}

/// A file that games are being added to, from any thread.
pub struct Appender {
    file: Mutex<AppendFile>,
    family: Family,
    /// Whether the file had games, and nothing to say what they were played with.
    pub lacked_settings: bool,
}

impl Appender {
    /// Creates the file or goes on with it, and gives the seeds of the games that it has.
    ///
    /// It refuses a run that the file has under other `settings`, since its games would stand in
    /// for those that are asked for.
    pub fn open(
        path: &Path,
        family: Family,
        settings: Option<&Settings>,
        warn: &dyn Fn(String),
    ) -> Result<(Self, HashSet<u64>)> {
        let open = || {
            let (mut file, bytes) = AppendFile::open(path, "run")?;
            let contents = Contents::parse(&bytes)?;
            ensure!(contents.frames.iter().all(|frame| frame.family == family), "it is {FOREIGN}");
            let mut opening = if contents.length == 0 { header() } else { Vec::new() };
            if let Some(Settings { run, words }) = settings {
                let stored = Vec::from_iter(contents.settings.iter().filter(|it| it.seed == *run));
                if let Some(other) = stored.iter().find(|it| it.game != words.as_bytes()) {
                    let other = String::from_utf8_lossy(other.game);
                    bail!("its games have {other}, not {words}; give another --out or --seed");
                } else if stored.is_empty() {
                    opening.extend(
                        Frame { family: SETTINGS, seed: *run, game: words.as_bytes() }.to_bytes(),
                    );
                }
            }
            contents.warning(path).into_iter().for_each(warn);
            if let Some([1..VERSION, ..]) = bytes.strip_prefix(MAGIC) {
                file.set_byte(MAGIC.len(), VERSION)?;
            }
            file.cut(contents.length)?;
            file.append(&opening)?;
            let seeds = contents.frames.iter().map(|frame| frame.seed).collect();
            let lacked_settings = contents.settings.is_empty() && !contents.frames.is_empty();
            Ok((Self { file: Mutex::new(file), family, lacked_settings }, seeds))
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub fn add(&self, seed: u64, game: &[u8]) -> Result<()> {
        ensure!(game.len() <= LONGEST_GAME, "a game is too long to save");
        let frame = Frame { family: self.family, seed, game };
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.append(&frame.to_bytes()).context("cannot save a game")
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::files::tests::{Harm, harmed};

    fn game(seed: u64) -> Vec<u8> {
        let mut rng = fastrand::Rng::with_seed(seed);
        (0..rng.usize(1..90)).map(|_| rng.u8(..) * u8::from(rng.bool())).collect()
    }

    /// A file of `count` games, and where each of them lies.
    fn written(path: &Path, count: u64) -> (Vec<u8>, Vec<std::ops::Range<usize>>) {
        let length = || std::fs::metadata(path).unwrap().len() as usize;
        let (appender, _) = Appender::open(path, Family(1), None, &|_| ()).unwrap();
        let add = |seed| {
            let start = length();
            appender.add(seed, &game(seed)).unwrap();
            start..length()
        };
        let spans = (0..count).map(add).collect();
        drop(appender);
        (std::fs::read(path).unwrap(), spans)
    }

    #[test]
    fn no_whole_game_is_lost_whatever_happens_to_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let (clean, spans) = written(&path, 20);
        for Harm { bytes, is_torn_only } in harmed(&clean, 1000) {
            std::fs::write(&path, &bytes).unwrap();
            let has_warned = Cell::new(false);
            let Ok((appender, seeds)) =
                Appender::open(&path, Family(1), None, &|_| has_warned.set(true))
            else {
                assert!(!is_torn_only && !bytes.starts_with(&header()));
                assert_eq!(std::fs::read(&path).unwrap(), bytes, "a refusal changes nothing");
                continue;
            };
            let whole = spans
                .iter()
                .zip(0..)
                .filter(|&(at, _)| bytes.get(at.clone()) == clean.get(at.clone()));
            let whole: Vec<u64> = whole.map(|(_, seed)| seed).collect();
            assert_eq!(seeds, whole.iter().copied().collect());
            let has_gap = whole.iter().zip(0..).any(|(&seed, index)| seed != index);
            assert!(if has_warned.get() { !is_torn_only } else { !has_gap });
            appender.add(20, &game(20)).unwrap();
            drop(appender);
            let bytes = std::fs::read(&path).unwrap();
            let games =
                Contents::parse(&bytes).unwrap().frames.into_iter().map(|f| f.game.to_vec());
            assert!(games.eq(whole.into_iter().chain([20]).map(game)));
        }
    }

    #[test]
    fn a_flipped_bit_anywhere_is_reported_and_cuts_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let (clean, spans) = written(&folder.path().join("games"), 3);
        for bit in (0..8 * MAGIC.len()).chain(8 * spans[0].start..8 * clean.len()) {
            let mut bytes = clean.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let Contents { frames, damage, length, .. } = Contents::parse(&bytes).unwrap();
            let whole = if bit / 8 < MAGIC.len() { 3 } else { 2 };
            assert_eq!((frames.len(), damage.len(), length), (whole, 1, clean.len()), "bit {bit}");
        }
    }
}
