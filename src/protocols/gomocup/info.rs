//! What the manager has said with INFO. It lasts through START and RESTART.

use std::collections::BTreeMap;
use std::num::{IntErrorKind, ParseIntError};
use std::time::Duration;

use super::command::{RESERVED_MIB, UNLIMITED_MS, key};
use crate::engine::{Engine, Level, MAX_HASH_MIB, Options, Rule, Setting, TimeControl};
use crate::types::Colour;

/// The bit of `rule` for a game that goes on after a five.
const CONTINUOUS: i64 = 2;
/// "At once" is still long enough to see a threat.
const SHORTEST_TURN: Duration = Duration::from_millis(5);
/// Kept back from each turn, with a twentieth of it, for the reply to reach the manager.
const TURN_MARGIN: Duration = Duration::from_millis(10);
const LONGEST_MARGIN: Duration = Duration::from_millis(250);
/// Turns this long fill the usual table, and repay the page faults of a large one.
const LONG_TURN: Duration = Duration::from_secs(3);
const LARGE_HASH_MIB: usize = 256;

pub struct Info {
    /// The rule's number, or `None` until one is sent.
    rule: Option<i64>,
    default_rule: Rule,
    /// Whether the manager speaks Yixin-Board's dialect, in which rule 2 is renju.
    pub is_yixin: bool,
    /// Whether it is Yixin-Board itself, whose pairs are row,column.
    pub is_yixin_board: bool,
    /// Yixin-Board's bits: 1 draws the best move, and 2 shows each line.
    pub detail: i64,
    /// Whether `yxnbest` lists only one of the moves that are mirror images.
    pub is_distinct: bool,
    turn: Option<Duration>,
    /// The time for a game; `None` until it is sent, and zero for no limit.
    game: Option<Duration>,
    increment: Duration,
    /// The `time_left` for the next move, which for Yixin-Board comes before a START.
    time_left: Option<Option<Duration>>,
    /// The table size that the user chose, and the most that the manager allows, in MiB.
    hash: Option<usize>,
    hash_cap: usize,
    /// What is wrong with the last value of a key, to be told at the next move.
    ignored: BTreeMap<&'static str, String>,
}

type Apply = fn(&mut Info, &mut Engine, i64) -> Result<(), String>;

/// The keys that have an effect. All take a whole number.
const KEYS: &[(&str, Apply)] = &[
    (key::RULE, |info, _, number| store(&mut info.rule, Some(number))),
    (key::TIMEOUT_TURN, Info::set_turn),
    (key::TIMEOUT_MATCH, |info, engine, ms| {
        info.game = Some(millis(ms));
        info.new_game(engine);
        Ok(())
    }),
    (key::TIME_LEFT, |info, _, ms| {
        let has_no_limit = ms >= UNLIMITED_MS || ms <= 0 && info.game == Some(Duration::ZERO);
        store(&mut info.time_left, Some((!has_no_limit).then(|| millis(ms))))
    }),
    ("time_increment", |info, engine, ms| {
        info.increment = millis(ms);
        info.set_clocks(engine, engine.clock(Colour::Black).time_left());
        Ok(())
    }),
    (key::MAX_MEMORY, |info, _, bytes| {
        let cap = if bytes > 0 { mebibytes(bytes >> 20) } else { MAX_HASH_MIB };
        store(&mut info.hash_cap, cap.saturating_sub(RESERVED_MIB).max(1))
    }),
    (key::HASH_SIZE, |info, _, kibibytes| store(&mut info.hash, Some(mebibytes(kibibytes >> 10)))),
    (key::MAX_DEPTH, |_, engine, depth| set(engine, Setting::depth(depth.clamp(0, 1000) as u32))),
    (key::MAX_NODE, |_, engine, nodes| set(engine, Setting::nodes(nodes.max(0) as u64))),
    (key::THREAD_NUM, |_, engine, count| set(engine, Setting::threads(count.max(1) as usize))),
    (key::PONDERING, |_, engine, on| set(engine, Setting::ponder(on > 0))),
    ("strength", |_, engine, percent| {
        // Only 100 is full strength.
        let level = 1 + percent.clamp(0, 100) * i64::from(Level::FULL.get() - 1) / 100;
        set(engine, Setting::level(Level::new(level as u8).unwrap_or(Level::FULL)))
    }),
    ("usedatabase", |_, engine, on| set(engine, Setting::book(on > 0))),
    ("nbestsym", |info, _, on| store(&mut info.is_distinct, on > 0)),
    (key::SHOW_DETAIL, |info, _, bits| {
        info.is_yixin = true;
        store(&mut info.detail, bits)
    }),
];

impl Info {
    /// `hash` is the table size from the command line, if it had one.
    pub fn new(default_rule: Rule, hash: Option<usize>) -> Self {
        Self {
            rule: None,
            default_rule,
            is_yixin: false,
            is_yixin_board: false,
            detail: 0,
            is_distinct: false,
            turn: None,
            game: None,
            increment: Duration::ZERO,
            time_left: None,
            hash,
            hash_cap: MAX_HASH_MIB,
            ignored: BTreeMap::new(),
        }
    }

    /// Takes an INFO line. Unknown keys are ignored, as the protocol asks.
    pub fn set(&mut self, engine: &mut Engine, key: &str, value: &str) {
        let known = KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        let Some(&(key, apply)) = known else { return };
        match integer(value).and_then(|number| apply(self, engine, number)) {
            Ok(()) => self.ignored.remove(key),
            Err(cause) => self.ignored.insert(key, cause),
        };
    }

    pub fn rule(&self) -> Result<Rule, String> {
        let Some(number) = self.rule else { return Ok(self.default_rule) };
        match number {
            2 if self.is_yixin => Ok(Rule::Renju),
            // Renju, with the bit for exactly five.
            5 => Ok(Rule::Renju),
            0..16 if number & CONTINUOUS != 0 => Err("continuous games are not supported".into()),
            _ => Rule::numbered(number).ok_or_else(|| format!("rule {number} is not supported")),
        }
    }

    /// Restarts the clock.
    pub fn new_game(&self, engine: &mut Engine) {
        self.set_clocks(engine, self.game.filter(|game| !game.is_zero()));
    }

    /// Sets the engine's table and clock for a move, and gives the values that were ignored.
    pub fn prepare(&mut self, engine: &mut Engine) -> Vec<String> {
        let is_long = self.turn.is_some_and(|turn| turn >= LONG_TURN);
        let usual = if is_long { LARGE_HASH_MIB } else { Options::default().hash() };
        engine.searcher.suggest_hash(usual.min(self.hash_cap));
        if let Some(hash) = self.hash
            && let Err(cause) = set(engine, Setting::hash(hash.min(self.hash_cap)))
        {
            self.hash = engine.options().hash;
            self.ignored.insert(key::HASH_SIZE, cause);
        }
        if let Some(left) = self.time_left.take() {
            self.set_clocks(engine, left);
        }
        let ignored = std::mem::take(&mut self.ignored).into_iter();
        ignored.map(|(key, cause)| format!("INFO {key} was ignored: {cause}")).collect()
    }

    /// The time is the engine's whichever colour it has, so both clocks always show it.
    fn set_clocks(&self, engine: &mut Engine, left: Option<Duration>) {
        let Some(left) = left else { return engine.set_time_control(TimeControl::Unlimited) };
        let main = self.game.unwrap_or_default().max(left);
        engine.set_time_control(TimeControl::Absolute { main, increment: self.increment });
        Colour::BOTH.into_iter().for_each(|colour| engine.clock_mut(colour).set_time_left(left, 0));
    }

    fn set_turn(&mut self, engine: &mut Engine, ms: i64) -> Result<(), String> {
        let turn = *self.turn.insert(millis(ms));
        let margin = (TURN_MARGIN + turn / 20).min(LONGEST_MARGIN);
        set(engine, Setting::move_time(turn.saturating_sub(margin).max(SHORTEST_TURN)))
    }
}

fn store<T>(field: &mut T, value: T) -> Result<(), String> {
    *field = value;
    Ok(())
}

fn set(engine: &mut Engine, setting: Setting) -> Result<(), String> {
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
