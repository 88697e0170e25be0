//! An engine in a match: how to start it, and its limits.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::engine::Setting;
use crate::records::rule_number;
use crate::types::{Game, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Gtp,
    Gomocup,
    NBoard,
}

impl Protocol {
    /// Refuses a game that the protocol has no words for.
    pub fn check(self, variant: Variant) -> Result<()> {
        match self {
            Self::Gtp => {}
            Self::Gomocup => ensure!(
                gomocup_rule(variant).is_some(),
                "the Gomocup protocol cannot play {}",
                variant.game()
            ),
            Self::NBoard => ensure!(
                variant == Variant::usual(Game::Reversi),
                "the NBoard protocol cannot play {variant}"
            ),
        }
        Ok(())
    }
}

/// The value of `INFO rule`, if the game has one.
pub fn gomocup_rule(variant: Variant) -> Option<i64> {
    let Game::Gomoku(rule) = variant.game() else { return None };
    rule_number(rule)
}

/// The time for a whole game.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    pub main: Duration,
    pub increment: Duration,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    /// As the user gave it, protocol included.
    pub command: String,
    pub protocol: Protocol,
    pub program: String,
    pub arguments: Vec<String>,
    pub move_time: Option<Duration>,
    pub clock: Option<GameClock>,
    /// Every limit and option, as the engine is to be told.
    pub settings: BTreeMap<String, String>,
}

impl FromStr for Entrant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (protocol, command) = text.split_once(':').unwrap_or_default();
        let protocol = match protocol.to_ascii_lowercase().as_str() {
            "gtp" => Protocol::Gtp,
            "gomocup" => Protocol::Gomocup,
            "nboard" => Protocol::NBoard,
            _ => return Err("an engine is gtp:COMMAND, gomocup:COMMAND or nboard:COMMAND"),
        };
        // On Windows a backslash parts folders, and escapes nothing.
        let command = if cfg!(windows) { &command.replace('\\', "\\\\") } else { command };
        let mut words = shlex::split(command).ok_or("a quote is not closed")?.into_iter();
        let program = words.next().ok_or("the command is empty")?;
        Ok(Self {
            name: Path::new(&program).file_stem().unwrap_or_default().display().to_string(),
            command: text.to_owned(),
            protocol,
            program,
            arguments: words.collect(),
            move_time: None,
            clock: None,
            settings: BTreeMap::new(),
        })
    }
}

impl Entrant {
    /// Takes one setting. A limit of 0 lifts that limit.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_control);
        let is_plain = is_word(key) && is_word(value) && !key.contains(' ');
        ensure!(is_plain, "{key:?}={value:?} is not KEY=VALUE");
        let key = key.to_ascii_lowercase();
        let is_lifted = match key.as_str() {
            "name" => {
                self.name = value.to_owned();
                return Ok(());
            }
            "time" => {
                let (main, increment) = value.split_once('+').unwrap_or((value, "0"));
                let clock = seconds(main).and_then(|main| Ok((main, seconds(increment)?)));
                let (main, increment) = clock.context("time must be SECONDS or SECONDS+SECONDS")?;
                ensure!(!main.is_zero() || increment.is_zero(), "a clock cannot start at 0");
                self.clock = (!main.is_zero()).then_some(GameClock { main, increment });
                self.clock.is_none()
            }
            "move-time" | "depth" | "nodes" | "threads" | "hash" => {
                Setting::parse(&key, value)?;
                let number: u64 = value.parse()?;
                if key == "move-time" {
                    self.move_time = (number > 0).then(|| Duration::from_millis(number));
                }
                number == 0
            }
            _ => false,
        };
        if is_lifted {
            self.settings.remove(&key);
        } else {
            self.settings.insert(key, value.to_owned());
        }
        Ok(())
    }

    /// Each setting but the clock, which every protocol tells in its own way.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.settings.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        all.filter(|&(key, _)| key != "time")
    }

    pub fn has_limit(&self) -> bool {
        ["time", "move-time", "depth", "nodes"].iter().any(|&key| self.settings.contains_key(key))
    }
}

/// Numbers two engines of the same name.
pub fn tell_apart(entrants: &mut [Entrant; 2]) {
    if entrants[0].name == entrants[1].name {
        entrants[0].name += "-1";
        entrants[1].name += "-2";
    }
}

/// A time in seconds, small enough that no sum of them overflows.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| anyhow!("{text:?} is not 0 to 10000000 s"))
}
