//! The flags that commands share. Each is accepted before or after any command, and shown in the
//! help of those that use it.

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use encoding_rs::Encoding;

use super::output::warn;
use crate::engine::book::Book;
use crate::engine::{Engine, Options, Setting, Weights};
use crate::files;
use crate::games::{Game, Variant};
use crate::protocols::gtp;
use crate::records::Hint;
use crate::types::Columns;

/// The one option whose flag takes more than `ff-set` does: a file.
const BOOK: &str = "book";

#[derive(Clone, Debug)]
pub struct Flags {
    pub game: Option<Game>,
    pub size: Option<usize>,
    pub encoding: Option<&'static Encoding>,
    pub options: Options,
    pub weights: Option<PathBuf>,
    pub book: Option<PathBuf>,
    pub columns: Option<Columns>,
    pub log: Option<PathBuf>,
    pub verbose: bool,
}

/// Which of the shared flags a command uses, and its own defaults for them, in words.
pub struct Usage {
    shows: Shows,
    defaults: &'static [(&'static str, &'static str)],
    lists: fn(&Game) -> bool,
}

enum Shows {
    Only(&'static [&'static str]),
    AllBut(&'static [&'static str]),
}

impl Usage {
    pub const fn only(names: &'static [&'static str]) -> Self {
        Self { shows: Shows::Only(names), defaults: &[], lists: |_| true }
    }

    pub const fn all_but(names: &'static [&'static str]) -> Self {
        Self { shows: Shows::AllBut(names), defaults: &[], lists: |_| true }
    }

    /// Empty words leave a default out.
    pub const fn with(self, defaults: &'static [(&'static str, &'static str)]) -> Self {
        Self { defaults, ..self }
    }

    /// The games that the help of `--game` lists.
    pub const fn listing(self, lists: fn(&Game) -> bool) -> Self {
        Self { lists, ..self }
    }

    /// Every shared flag, as this command's help has it.
    pub fn args(&self) -> Vec<Arg> {
        let flag = |name: &'static str, help: &str, default: &str| {
            let own = self.defaults.iter().find(|(flag, _)| *flag == name);
            let help = match own.map_or(default, |(_, words)| words) {
                "" => help.to_owned(),
                default => format!("{help} [default: {default}]"),
            };
            let is_hidden = match self.shows {
                Shows::Only(names) => !names.contains(&name),
                Shows::AllBut(names) => names.contains(&name),
            };
            Arg::new(name).long(name).global(true).help(help).hide(is_hidden)
        };
        let file = |arg: Arg| arg.value_name("FILE").value_parser(value_parser!(PathBuf));
        let game = [
            flag("game", "The game", "reversi")
                .value_name("GAME")
                .value_parser(GameNames(self.lists)),
            flag("size", "Side of the board", "the game's usual one")
                .value_name("N")
                .value_parser(value_parser!(usize)),
        ];
        let options = Options::DECLARED.iter().map(|option| {
            if option.name == BOOK {
                let arg = flag(BOOK, "The opening book: the embedded one, none, or yours", "on");
                return file(arg).value_name("on|off|FILE");
            }
            let arg = flag(option.name, option.help, &option.default_words());
            arg.value_name(option.value_name).value_parser(|value: &str| option.parse(value))
        });
        let weights = file(flag("weights", "Weights to use in place of the embedded ones", ""));
        let protocol = [
            flag("columns", "Column letters in GTP", "skip-i; with-i after `set_game Othello`")
                .value_name("skip-i|with-i")
                .value_parser(gtp::parse_columns),
            file(flag("log", "Add both sides of the conversation to this file", "")),
            flag("verbose", "Show progress on stderr", "").action(ArgAction::SetTrue),
        ];
        let encoding =
            flag("encoding", "The encoding of records that do not name their own", "utf-8")
                .value_name("LABEL")
                .value_parser(|label: &str| {
                    Encoding::for_label_no_replacement(label.as_bytes())
                        .ok_or("unknown encoding; some are utf-8, latin1, gbk, big5 and shift_jis")
                });
        let engine = game.into_iter().chain(options).chain([weights]);
        let engine = engine.map(|arg| arg.help_heading("Engine options"));
        let protocol = protocol.map(|arg| arg.help_heading("Protocol options"));
        [encoding].into_iter().chain(engine).chain(protocol).collect()
    }
}

/// Parses as [`Game`] does, and gives the names to the help and to shells.
#[derive(Clone)]
struct GameNames(fn(&Game) -> bool);

impl TypedValueParser for GameNames {
    type Value = Game;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Game, clap::Error> {
        TypedValueParser::parse_ref(&str::parse::<Game>, command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Game::all().filter(self.0).map(|game| game.name().into())))
    }
}

/// The flags themselves come from each command's [`Usage`].
impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let others = Options::DECLARED.iter().filter(|option| option.name != BOOK);
        let settings = others.filter_map(|option| matches.get_one(option.name)).copied();
        let book = matches.get_one::<PathBuf>(BOOK);
        let switch = book.and_then(|word| Setting::parse(BOOK, word.to_str()?).ok());
        Ok(Self {
            game: matches.get_one("game").copied(),
            size: matches.get_one("size").copied(),
            encoding: matches.get_one("encoding").copied(),
            options: settings.chain(switch).collect(),
            book: book.filter(|_| switch.is_none()).cloned(),
            weights: matches.get_one("weights").cloned(),
            columns: matches.get_one("columns").copied(),
            log: matches.get_one("log").cloned(),
            verbose: matches.get_flag("verbose"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Flags {
    /// The game and size asked for, with `default` as the game if neither it nor an opening rule was.
    pub fn variant(&self, default: Game) -> Result<Variant> {
        let by_opening = self.options.opening_rule().map(|rule| rule.usual_game);
        let game = self.game.or(by_opening).unwrap_or(default);
        Ok(self.size.map_or(Ok(Variant::usual(game)), |size| Variant::new(game, size))?)
    }

    /// What to assume of a record that does not say.
    pub fn hint(&self) -> Hint {
        Hint { game: self.game, size: self.size, encoding: self.encoding }
    }

    /// An engine at the start of the game asked for, or of Reversi.
    pub fn engine(&self) -> Result<Engine> {
        self.engine_for(self.variant(Game::Reversi)?, Options::default())
    }

    /// An engine that will be given its positions.
    pub fn analyst(&self) -> Result<Engine> {
        self.engine_for(Variant::usual(Game::Reversi), Options::default())
    }

    /// An engine at the start of `variant`, with `defaults` for the options that were not given.
    pub fn engine_for(&self, variant: Variant, defaults: Options) -> Result<Engine> {
        let mut engine = Engine::new(variant);
        engine.set_all(self.options.or(defaults))?;
        if let Some(path) = &self.weights {
            let mut weights = Weights::default();
            weights.load(&files::read(path)?).with_context(|| path.display().to_string())?;
            engine.set_weights(weights);
        }
        if let Some(path) = &self.book {
            engine.set_book(Book::open(path, warn_of_book)?);
        }
        Ok(engine)
    }

    pub fn open_log(&self) -> Result<Option<File>> {
        // GoGui starts one command line several times, so the log is added to.
        let log = self.log.as_ref().map(|path| {
            let file = OpenOptions::new().create(true).append(true).open(path);
            file.with_context(|| format!("cannot write {}", path.display()))
        });
        log.transpose()
    }
}

pub fn warn_of_book(error: &anyhow::Error) {
    warn(format_args!("{error:#}; a search takes its place"));
}
