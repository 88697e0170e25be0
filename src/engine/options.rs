//! The engine's options, with one spelling for flags and protocols.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::search::{Level, Simd};

pub const MAX_THREADS: usize = 256;
pub const MAX_HASH_MIB: usize = 1 << 20;
const DEFAULT_HASH_MIB: usize = 64;
const MAX_DEPTH: u64 = 1000;
/// Over a year, and far from any overflow.
const MAX_MOVE_TIME_MS: u64 = 1 << 35;
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// A checked value for one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting(pub(crate) Change);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Threads(NonZeroUsize),
    /// In MiB.
    Hash(usize),
    /// Zero is no limit; `None` restores the default.
    MoveTime(Option<Duration>),
    Depth(Option<u32>),
    Nodes(Option<u64>),
    Level(Level),
    /// `None` draws a new seed for each search.
    Seed(Option<u64>),
    Ponder(bool),
    Book(bool),
    Simd(Simd),
}

impl From<Change> for Setting {
    fn from(change: Change) -> Self {
        Self(change)
    }
}

/// An option that does not exist, or a value that it does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

impl Setting {
    /// Reads an option as `ff-set` and the flags spell it, such as `move-time` and `500`.
    pub fn parse(name: &str, value: &str) -> Result<Self, SettingError> {
        let (name, value) = (name.to_ascii_lowercase(), value.to_ascii_lowercase());
        let expected = |what: &str| SettingError(format!("{name} must be {what}"));
        let number = |range: RangeInclusive<u64>| {
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                expected(&format!("a whole number from {} to {}", range.start(), range.end()))
            })
        };
        let limit = |most: u64| number(0..=most).map(|limit| (limit > 0).then_some(limit));
        let switch = || match value.as_str() {
            "on" | "true" | "1" => Ok(true),
            "off" | "false" | "0" => Ok(false),
            _ => Err(expected("on or off")),
        };
        Ok(Self(match name.as_str() {
            "threads" => {
                let threads = number(1..=MAX_THREADS as u64)? as usize;
                Change::Threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN))
            }
            "hash" => Change::Hash(number(1..=MAX_HASH_MIB as u64)? as usize),
            "move-time" => {
                Change::MoveTime(Some(Duration::from_millis(number(0..=MAX_MOVE_TIME_MS)?)))
            }
            "depth" => Change::Depth(limit(MAX_DEPTH)?.map(|depth| depth as u32)),
            "nodes" => Change::Nodes(limit(u64::MAX)?),
            "level" => Change::Level(Level::new(number(1..=10)? as u8).unwrap_or(Level::FULL)),
            "seed" if value == "random" => Change::Seed(None),
            "seed" => Change::Seed(Some(number(0..=u64::MAX)?)),
            "ponder" => Change::Ponder(switch()?),
            "book" => Change::Book(switch()?),
            "simd" => Change::Simd(match Simd::best() {
                _ if value == "portable" => Simd::Portable,
                best if value == "auto" || value == best.name() => best,
                _ => return Err(expected("auto, portable, or avx2 on a CPU that has it")),
            }),
            _ => return Err(SettingError("unknown option".to_owned())),
        }))
    }
}

/// The value of every option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub threads: NonZeroUsize,
    pub hash: usize,
    move_time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub level: Level,
    pub seed: Option<u64>,
    /// The protocols do the pondering, since they know when the engine is idle.
    pub ponder: bool,
    pub book: bool,
    pub simd: Simd,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            hash: DEFAULT_HASH_MIB,
            move_time: None,
            depth: None,
            nodes: None,
            level: Level::FULL,
            seed: None,
            ponder: false,
            book: true,
            simd: Simd::best(),
        }
    }
}

impl Options {
    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Threads(threads) => self.threads = threads,
            Change::Hash(hash) => self.hash = hash,
            Change::MoveTime(time) => self.move_time = time,
            Change::Depth(depth) => self.depth = depth,
            Change::Nodes(nodes) => self.nodes = nodes,
            Change::Level(level) => self.level = level,
            Change::Seed(seed) => self.seed = seed,
            Change::Ponder(ponder) => self.ponder = ponder,
            Change::Book(book) => self.book = book,
            Change::Simd(simd) => self.simd = simd,
        }
    }

    /// The most time for a move: what was set, or a second when nothing else limits the search.
    pub(super) fn move_time(&self, has_clock: bool) -> Option<Duration> {
        let limited = has_clock || self.depth.is_some() || self.nodes.is_some();
        self.move_time.or((!limited).then_some(DEFAULT_MOVE_TIME)).filter(|time| !time.is_zero())
    }

    /// Each option's name and value, as [`Setting::parse`] reads them.
    pub fn entries(&self) -> [(&'static str, String); 10] {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        [
            ("threads", self.threads.to_string()),
            ("hash", self.hash.to_string()),
            ("move-time", self.move_time(false).unwrap_or_default().as_millis().to_string()),
            ("depth", self.depth.unwrap_or(0).to_string()),
            ("nodes", self.nodes.unwrap_or(0).to_string()),
            ("level", self.level.get().to_string()),
            ("seed", self.seed.map_or_else(|| "random".to_owned(), |seed| seed.to_string())),
            ("ponder", switch(self.ponder)),
            ("book", switch(self.book)),
            ("simd", self.simd.name().to_owned()),
        ]
    }
}
