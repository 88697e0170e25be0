//! The engine's options. One declaration gives an option its flag and help, its name in GTP and in
//! a match's settings, and its typed [`Setting`].

use std::time::Duration;

use super::option_values::{
    InstructionSets, Levels, Milliseconds, OpeningRules, Range, Seeds, Switch, Values,
};
use crate::position::OpeningRule;
use crate::search::{Level, MAX_THREADS, available_threads};
use crate::simd::Simd;

pub const MAX_HASH_MIB: usize = 1 << 20;

/// A checked value for one option.
///
/// A number beyond an option's range gives the nearest one within it. [`Self::parse`] refuses it.
///
/// ```
/// use flipfive::Setting;
/// use std::time::Duration;
///
/// assert_eq!(Setting::parse("move-time", "500"), Ok(Setting::move_time(Duration::from_millis(500))));
/// assert!(Setting::parse("threads", "0").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting(Options);

/// An option that does not exist, or a value that it does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

/// An option's name and help, and how its value is read and written.
pub struct Declaration {
    pub name: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
    /// Words for a default that depends on the machine or on other options.
    default_words: Option<&'static str>,
    parse: fn(&str) -> Result<Setting, String>,
    to_text: fn(&Options) -> String,
    is_given: fn(&Options) -> bool,
}

macro_rules! options {
    ($(
        #[doc = $help:literal]
        $vis:vis $field:ident: $type:ty = $name:literal $value_name:literal in $values:expr,
        default $($words:literal,)? |$options:pat_param| $default:expr;
    )*) => {
        /// The options that were given a value. The method of the same name adds the default.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Options {
            $(pub $field: Option<$type>,)*
        }

        impl Options {
            pub const DECLARED: &[Declaration] = &[$(Declaration {
                name: $name,
                value_name: $value_name,
                help: $help.trim_ascii(),
                default_words: [$(Some($words),)? None][0],
                parse: |text| $values.parse(text).map(Setting::$field),
                to_text: |options| $values.to_text(options.$field()),
                is_given: |options| options.$field.is_some(),
            }),*];

            $(pub fn $field(&self) -> $type {
                self.$field.unwrap_or_else(|| {
                    let $options = self;
                    $default
                })
            })*

            /// These values, and those of `other` where there is none.
            pub fn or(self, other: Self) -> Self {
                Self { $($field: self.$field.or(other.$field),)* }
            }
        }

        impl Setting {
            $(#[doc = $help]
            $vis fn $field(value: $type) -> Self {
                Self(Options { $field: Some($values.nearest(value)), ..Options::default() })
            })*
        }
    };
}

options! {
    /// Search threads
    pub threads: usize = "threads" "N" in Range(1, MAX_THREADS),
        default "all cores", |_| available_threads();
    /// Table memory in MiB
    pub hash: usize = "hash" "MIB" in Range(1, MAX_HASH_MIB),
        default |_| 64;
    /// Most time for a move; 0 is no limit
    pub move_time: Duration = "move-time" "MS" in Milliseconds(1 << 35),
        default "1000 when nothing else limits the search",
        |options| Duration::from_secs((options.depth() == 0 && options.nodes() == 0).into());
    /// Most plies for a search; 0 is no limit
    pub depth: u32 = "depth" "N" in Range(0, 1000),
        default |_| 0;
    /// Most nodes for a search; 0 is no limit
    pub nodes: u64 = "nodes" "N" in Range(0, u64::MAX),
        default |_| 0;
    /// Strength, from 1, which a beginner beats, to 10
    pub level: Level = "level" "N" in Levels,
        default |_| Level::FULL;
    /// Seed for every random choice
    pub seed: Option<u64> = "seed" "N" in Seeds,
        default |_| None;
    /// Think during the opponent's time
    pub(crate) ponder: bool = "ponder" "on|off" in Switch,
        default |_| false;
    /// Use an opening book
    pub book: bool = "book" "on|off" in Switch,
        default |_| true;
    /// How five in a row starts: swap2, rif, yamaguchi, soosyrv8 or taraguchi10
    pub(crate) opening_rule: Option<OpeningRule> = "opening-rule" "RULE" in OpeningRules,
        default |_| None;
    /// Instruction set: auto, avx512, avx2, neon or portable
    pub(crate) simd: Simd = "simd" "SET" in InstructionSets,
        default "auto", |_| Simd::best();
}

impl Setting {
    /// Reads an option as `ff-set` and the flags write it, such as `move-time` and `500`.
    pub fn parse(name: &str, value: &str) -> Result<Self, SettingError> {
        let unknown = || SettingError("unknown option".to_owned());
        Declaration::named(name).ok_or_else(unknown)?.parse(value)
    }
}

impl From<Setting> for Options {
    fn from(Setting(options): Setting) -> Self {
        options
    }
}

impl FromIterator<Setting> for Options {
    /// The last value of each option stands.
    fn from_iter<T: IntoIterator<Item = Setting>>(settings: T) -> Self {
        settings.into_iter().fold(Self::default(), |earlier, Setting(later)| later.or(earlier))
    }
}

impl Options {
    /// Each option's name and value, as [`Setting::parse`] reads them.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        Self::DECLARED.iter().map(|option| (option.name, (option.to_text)(self)))
    }

    /// The same, for the options that were given a value.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let given = Self::DECLARED.iter().filter(|option| (option.is_given)(self));
        given.map(|option| (option.name, (option.to_text)(self)))
    }
}

impl Declaration {
    pub fn named(name: &str) -> Option<&'static Self> {
        Options::DECLARED.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn parse(&self, value: &str) -> Result<Setting, SettingError> {
        let setting = (self.parse)(&value.to_ascii_lowercase());
        setting.map_err(|expected| SettingError(format!("{} must be {expected}", self.name)))
    }

    /// The default, for a person to read.
    pub fn default_words(&self) -> String {
        self.default_words.map_or_else(|| (self.to_text)(&Options::default()), str::to_owned)
    }
}
