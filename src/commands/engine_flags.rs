//! The engine's options as flags. Each command takes the group of them that it uses.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::output::warn;
use crate::book::Book;
use crate::engine::{Options, Searcher, Setting};
use crate::files;
use crate::games::{Game, Weights};

/// The only option whose flag takes a file as well as the values of `ff-set`.
const BOOK: &str = "book";
const HEADING: &str = "Engine options";

/// A set of options.
pub trait Group {
    fn has(option: &str) -> bool;
}

/// Every option.
pub struct All;
/// The options of a protocol that has its own way to name an opening rule, or none.
pub struct NoOpeningRule;
/// The options of a player that never thinks on the opponent's time.
#[cfg_attr(not(feature = "play"), expect(dead_code))]
pub struct NoPonder;
/// The options of a search at full strength.
pub struct Analysis;
/// The options that a JSON-RPC request does not bring itself.
pub struct Resources;
/// The instruction set alone.
pub struct SimdOnly;

impl Group for All {
    fn has(_: &str) -> bool {
        true
    }
}

impl Group for NoOpeningRule {
    fn has(option: &str) -> bool {
        option != "opening-rule"
    }
}

impl Group for NoPonder {
    fn has(option: &str) -> bool {
        option != "ponder"
    }
}

impl Group for Analysis {
    fn has(option: &str) -> bool {
        !["level", "ponder", BOOK, "opening-rule"].contains(&option)
    }
}

impl Group for Resources {
    fn has(option: &str) -> bool {
        ["threads", "hash", BOOK, "simd"].contains(&option)
    }
}

impl Group for SimdOnly {
    fn has(option: &str) -> bool {
        option == "simd"
    }
}

/// A flag for each option of a group.
pub struct OptionArgs<G> {
    pub given: Options,
    pub book: Option<PathBuf>,
    group: PhantomData<G>,
}

impl<G> OptionArgs<G> {
    /// The game to play if none is named: that of the opening rule, or else `usual`.
    pub fn game_or(&self, usual: Game) -> Game {
        self.given.opening_rule().map_or(usual, |rule| rule.usual_game)
    }
}

impl<G: Group> Args for OptionArgs<G> {
    fn augment_args(command: Command) -> Command {
        let options = Options::DECLARED.iter().filter(|option| G::has(option.name));
        command.args(options.map(|option| {
            let arg = Arg::new(option.name).long(option.name).help_heading(HEADING);
            if option.name == BOOK {
                let help = "The opening book: the embedded one, none, or yours [default: on]";
                return arg
                    .help(help)
                    .value_name("on|off|FILE")
                    .value_parser(value_parser!(PathBuf));
            }
            let help = format!("{} [default: {}]", option.help, option.default_words());
            arg.help(help)
                .value_name(option.value_name)
                .value_parser(|value: &str| option.parse(value))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<G: Group> FromArgMatches for OptionArgs<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let names = Options::DECLARED.iter().map(|option| option.name);
        let others = names.filter(|&name| G::has(name) && name != BOOK);
        let settings = others.filter_map(|name| matches.get_one(name)).copied();
        let book = G::has(BOOK).then(|| matches.get_one::<PathBuf>(BOOK)).flatten();
        let switch = book.and_then(|word| Setting::parse(BOOK, word.to_str()?).ok());
        Ok(Self {
            given: settings.chain(switch).collect(),
            book: book.filter(|_| switch.is_none()).cloned(),
            group: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

#[derive(Args)]
pub struct EngineArgs<G: Group> {
    #[command(flatten)]
    pub options: OptionArgs<G>,
    /// Weights to use in place of the embedded ones
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub weights: Option<PathBuf>,
}

impl<G: Group> EngineArgs<G> {
    /// A searcher with these options, weights and book.
    pub fn searcher(&self) -> Result<Searcher> {
        self.searcher_with(Options::default(), self.book()?.as_ref())
    }

    /// A searcher with `defaults` for the options that were not given, and with `book`.
    pub fn searcher_with(&self, defaults: Options, book: Option<&Book>) -> Result<Searcher> {
        let mut searcher = Searcher::default();
        searcher.set_all(self.options.given.or(defaults))?;
        if let Some(path) = &self.weights {
            searcher.set_weights(read_weights(path)?);
        }
        if let Some(book) = book {
            searcher.set_book(book.clone());
        }
        Ok(searcher)
    }

    /// The user's book, if one was named.
    pub fn book(&self) -> Result<Option<Book>> {
        self.options.book.as_deref().map(|path| Book::open(path, warn_of_book)).transpose()
    }
}

pub fn read_weights(path: &Path) -> Result<Weights> {
    let mut weights = Weights::default();
    weights.load(&files::read(path)?).with_context(|| path.display().to_string())?;
    Ok(weights)
}

pub fn warn_of_book(error: &anyhow::Error) {
    warn(format_args!("{error:#}; a search takes its place"));
}
