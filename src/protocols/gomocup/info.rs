//! What the manager has said with INFO. It lasts through START and RESTART.

use std::collections::BTreeMap;
use std::num::{IntErrorKind, ParseIntError};
use std::time::Duration;

use crate::engine::{Change, Engine, MAX_HASH_MIB, MAX_THREADS, Setting, TimeControl};
use crate::records::numbered_rule;
use crate::types::Rule;

/// The bit of `rule` for a game that goes on after a five.
const CONTINUOUS: i64 = 2;
/// The `time_left` of a game with no limit.
const UNLIMITED_MS: i64 = i32::MAX as i64;
/// "At once" is still long enough to see a threat.
const SHORTEST_TURN: Duration = Duration::from_millis(5);
/// Kept back from each turn, with a twentieth of it, for the reply to reach the manager.
const TURN_MARGIN: Duration = Duration::from_millis(10);
const LONGEST_MARGIN: Duration = Duration::from_millis(250);
/// The part of `max_memory` that is left for everything but the table.
const RESERVED_MIB: usize = 48;
/// Turns this long fill the usual table, and repay the page faults of a large one.
const LONG_TURN: Duration = Duration::from_secs(3);
const LARGE_HASH_MIB: usize = 256;

pub struct Info {
    /// The rule's number, or `None` until one is sent.
    rule: Option<i64>,
    default_rule: Rule,
    /// Whether the manager has shown itself to be Yixin-Board, whose rule 2 is renju.
    pub is_yixin: bool,
    /// Yixin-Board's bits: 1 draws the best move, and 2 shows each line.
    pub detail: i64,
    turn: Option<Duration>,
    /// Zero is no limit.
    game: Option<Duration>,
    increment: Duration,
    left: TimeLeft,
    /// The table size that the user chose, and the most that the manager allows, in MiB.
    hash: Option<usize>,
    hash_cap: usize,
    default_hash: usize,
    /// What is wrong with the last value of a key, to be told at the next move.
    complaints: BTreeMap<&'static str, String>,
}

#[derive(Clone, Copy)]
enum TimeLeft {
    /// Nothing has been used.
    All,
    /// By our own count, since the manager need not send it.
    Counted(Duration),
    /// Sent for the next move, which for Yixin-Board comes after a START. `None` is no limit.
    Told(Option<Duration>),
}

type Apply = fn(&mut Info, &mut Engine, i64) -> Result<(), String>;

/// The keys that have an effect. All take a whole number.
const KEYS: &[(&str, Apply)] = &[
    ("rule", |info, _, number| store(&mut info.rule, Some(number))),
    ("timeout_turn", Info::set_turn),
    ("timeout_match", |info, _, ms| {
        info.new_game();
        store(&mut info.game, Some(millis(ms)))
    }),
    ("time_left", |info, _, ms| {
        let has_no_limit = ms >= UNLIMITED_MS || ms <= 0 && info.game == Some(Duration::ZERO);
        store(&mut info.left, TimeLeft::Told((!has_no_limit).then(|| millis(ms))))
    }),
    ("time_increment", |info, _, ms| store(&mut info.increment, millis(ms))),
    ("max_memory", |info, _, bytes| {
        let cap = if bytes > 0 { mebibytes(bytes >> 20) } else { MAX_HASH_MIB };
        store(&mut info.hash_cap, cap.saturating_sub(RESERVED_MIB).max(1))
    }),
    ("hash_size", |info, _, kibibytes| store(&mut info.hash, Some(mebibytes(kibibytes >> 10)))),
    ("max_depth", |_, engine, depth| set(engine, "depth", depth.clamp(0, 1000))),
    ("max_node", |_, engine, nodes| set(engine, "nodes", nodes.max(0))),
    ("thread_num", |_, engine, count| set(engine, "threads", count.clamp(1, MAX_THREADS as i64))),
    ("pondering", |_, engine, on| set(engine, "ponder", on.clamp(0, 1))),
    ("show_detail", |info, _, bits| {
        info.is_yixin = true;
        store(&mut info.detail, bits)
    }),
];

impl Info {
    /// `hash` is the table size from the command line, if it had one.
    pub fn new(default_rule: Rule, hash: Option<usize>, default_hash: usize) -> Self {
        Self {
            rule: None,
            default_rule,
            is_yixin: false,
            detail: 0,
            turn: None,
            game: None,
            increment: Duration::ZERO,
            left: TimeLeft::All,
            hash,
            hash_cap: MAX_HASH_MIB,
            default_hash,
            complaints: BTreeMap::new(),
        }
    }

    /// Takes an INFO line. Unknown keys are ignored, as the protocol asks.
    pub fn set(&mut self, engine: &mut Engine, key: &str, value: &str) {
        let known = KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        let Some(&(key, apply)) = known else { return };
        match integer(value).and_then(|number| apply(self, engine, number)) {
            Ok(()) => self.complaints.remove(key),
            Err(cause) => self.complaints.insert(key, cause),
        };
    }

    pub fn rule(&self) -> Result<Rule, String> {
        let Some(number) = self.rule else { return Ok(self.default_rule) };
        match number {
            2 if self.is_yixin => Ok(Rule::Renju),
            // Renju, with the bit for exactly five.
            5 => Ok(Rule::Renju),
            0..16 if number & CONTINUOUS != 0 => Err("continuous games are not supported".into()),
            _ => numbered_rule(number).ok_or_else(|| format!("rule {number} is not supported")),
        }
    }

    /// Restarts the clock.
    pub fn new_game(&mut self) {
        if let TimeLeft::Counted(_) = self.left {
            self.left = TimeLeft::All;
        }
    }

    /// Sets the engine's table and clock for a move, and gives the values that were ignored.
    pub fn prepare(&mut self, engine: &mut Engine) -> Vec<String> {
        let is_long = self.turn.is_some_and(|turn| turn >= LONG_TURN);
        let wanted = self.hash.unwrap_or(if is_long { LARGE_HASH_MIB } else { self.default_hash });
        if let Err(error) = engine.set(Change::Hash(wanted.min(self.hash_cap)).into()) {
            self.hash = Some(engine.options().hash);
            self.complaints.insert("hash_size", error.to_string());
        }
        let increment = self.increment;
        let control = self.time_left().map(|main| TimeControl::Absolute { main, increment });
        engine.clock_mut().set_control(control.unwrap_or_default());
        let complaints = std::mem::take(&mut self.complaints).into_iter();
        complaints.map(|(key, cause)| format!("INFO {key} was ignored: {cause}")).collect()
    }

    /// Takes a move's time off the clock.
    pub fn charge(&mut self, used: Duration) {
        let left = self.time_left().map(|left| left.saturating_sub(used + TURN_MARGIN));
        let left = left.map(|left| TimeLeft::Counted(left.saturating_add(self.increment)));
        self.left = left.unwrap_or(TimeLeft::All);
    }

    fn time_left(&self) -> Option<Duration> {
        match self.left {
            TimeLeft::All => self.game.filter(|game| !game.is_zero()),
            TimeLeft::Counted(left) => Some(left),
            TimeLeft::Told(left) => left,
        }
    }

    fn set_turn(&mut self, engine: &mut Engine, ms: i64) -> Result<(), String> {
        let turn = *self.turn.insert(millis(ms));
        let margin = (TURN_MARGIN + turn / 20).min(LONGEST_MARGIN);
        set(engine, "move-time", turn.saturating_sub(margin).max(SHORTEST_TURN).as_millis() as i64)
    }
}

fn store<T>(field: &mut T, value: T) -> Result<(), String> {
    *field = value;
    Ok(())
}

fn set(engine: &mut Engine, option: &str, value: i64) -> Result<(), String> {
    let setting = Setting::parse(option, &value.to_string()).map_err(|error| error.to_string())?;
    engine.set(setting).map_err(|error| error.to_string())
}

/// A whole number. Managers say "no limit" with huge ones, so those saturate.
fn integer(text: &str) -> Result<i64, String> {
    text.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i64::MAX),
        _ => Err("its value is not a whole number".to_owned()),
    })
}

fn millis(ms: i64) -> Duration {
    Duration::from_millis(ms.clamp(0, UNLIMITED_MS).unsigned_abs())
}

fn mebibytes(count: i64) -> usize {
    count.clamp(1, MAX_HASH_MIB as i64) as usize
}
