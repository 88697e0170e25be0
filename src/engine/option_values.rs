//! The kinds of value that options take, and how each is written.

use std::time::Duration;

use crate::position::OpeningRule;
use crate::search::Level;
use crate::simd::Simd;

/// A set of values of type `T`.
pub trait Values<T> {
    /// Reads a value from lower-case text, or says what one must be.
    fn parse(&self, text: &str) -> Result<T, String>;

    fn to_text(&self, value: T) -> String;

    /// The value in the set that is nearest to `value`.
    fn nearest(&self, value: T) -> T {
        value
    }
}

/// The numbers from the first to the second.
pub struct Range<T>(pub T, pub T);

impl<T: Copy + Ord + std::str::FromStr + std::fmt::Display> Values<T> for Range<T> {
    fn parse(&self, text: &str) -> Result<T, String> {
        let number = text.parse().ok().filter(|number| (self.0..=self.1).contains(number));
        number.ok_or_else(|| format!("a whole number from {} to {}", self.0, self.1))
    }

    fn to_text(&self, number: T) -> String {
        number.to_string()
    }

    fn nearest(&self, number: T) -> T {
        number.clamp(self.0, self.1)
    }
}

/// Times of up to this many milliseconds.
pub struct Milliseconds(pub u64);

impl Values<Duration> for Milliseconds {
    fn parse(&self, text: &str) -> Result<Duration, String> {
        Range(0, self.0).parse(text).map(Duration::from_millis)
    }

    fn to_text(&self, time: Duration) -> String {
        time.as_millis().to_string()
    }

    fn nearest(&self, time: Duration) -> Duration {
        time.min(Duration::from_millis(self.0))
    }
}

pub struct Switch;

impl Values<bool> for Switch {
    fn parse(&self, text: &str) -> Result<bool, String> {
        match text {
            "on" | "true" | "1" => Ok(true),
            "off" | "false" | "0" => Ok(false),
            _ => Err("on or off".to_owned()),
        }
    }

    fn to_text(&self, is_on: bool) -> String {
        if is_on { "on" } else { "off" }.to_owned()
    }
}

pub struct Levels;

impl Values<Level> for Levels {
    fn parse(&self, text: &str) -> Result<Level, String> {
        Ok(Level::new(Range(1, Level::FULL.get()).parse(text)?).unwrap_or(Level::FULL))
    }

    fn to_text(&self, level: Level) -> String {
        level.get().to_string()
    }
}

/// A number, or `random` for a new one in each search.
pub struct Seeds;

impl Values<Option<u64>> for Seeds {
    fn parse(&self, text: &str) -> Result<Option<u64>, String> {
        (text != "random").then(|| Range(0, u64::MAX).parse(text)).transpose()
    }

    fn to_text(&self, seed: Option<u64>) -> String {
        seed.map_or_else(|| "random".to_owned(), |seed| seed.to_string())
    }
}

pub struct OpeningRules;

impl Values<Option<OpeningRule>> for OpeningRules {
    fn parse(&self, text: &str) -> Result<Option<OpeningRule>, String> {
        let names = || OpeningRule::ALL.map(|rule| rule.name).join(", ") + " or none";
        (text != "none").then(|| OpeningRule::named(text).ok_or_else(names)).transpose()
    }

    fn to_text(&self, rule: Option<OpeningRule>) -> String {
        rule.map_or("none", |rule| rule.name).to_owned()
    }
}

pub struct InstructionSets;

impl Values<Simd> for InstructionSets {
    fn parse(&self, text: &str) -> Result<Simd, String> {
        let named = Simd::available().find(|simd| simd.name() == text);
        named.or((text == "auto").then(Simd::best)).ok_or_else(|| {
            let names = Vec::from_iter(Simd::available().map(Simd::name));
            format!("auto, or a set that this CPU has: {}", names.join(", "))
        })
    }

    fn to_text(&self, simd: Simd) -> String {
        simd.name().to_owned()
    }
}
