//! The groups of flags that several commands share, apart from the engine's.

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};
use encoding_rs::Encoding;

use crate::files;
use crate::games::{Game, Variant};
use crate::records::Hint;

/// Gives a shared flag a command's own default in its help. Pass it to `mut_arg`.
pub fn default_is(words: &'static str) -> impl FnOnce(Arg) -> Arg {
    move |arg| {
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        let help = help.split(" [default: ").next().unwrap_or_default();
        arg.help(format!("{help} [default: {words}]"))
    }
}

#[derive(Args, Clone, Copy)]
pub struct VariantArgs {
    /// The game [default: reversi]
    #[arg(long, value_parser = GameNames(|_| true))]
    pub game: Option<Game>,
    /// Side of the board [default: the game's usual one]
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
}

impl VariantArgs {
    /// The game and size that were asked for, with `default` as the game if none was.
    pub fn or(self, default: Game) -> Result<Variant> {
        let game = self.game.unwrap_or(default);
        Ok(self.size.map_or(Ok(Variant::usual(game)), |size| Variant::new(game, size))?)
    }
}

// What to assume of a record that does not say.
#[derive(Args)]
#[command(mut_arg("game", default_is("what the file shows")))]
pub struct RecordArgs {
    #[command(flatten)]
    pub variant: VariantArgs,
    /// The encoding of records, even if they declare another, and of a .lib file that is written
    /// [default: what the file declares, or utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

impl RecordArgs {
    pub fn hint(&self) -> Hint {
        let VariantArgs { game, size } = self.variant;
        Hint { game, size, encoding: self.encoding, ..Hint::default() }
    }
}

pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("unknown encoding; some are utf-8, latin1, gbk, big5 and shift_jis")
}

#[derive(Args)]
pub struct LogArgs {
    /// Add both sides of the conversation to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Show progress on stderr
    #[arg(long)]
    pub verbose: bool,
}

impl LogArgs {
    pub fn open(&self) -> Result<Option<File>> {
        // GoGui starts one command line several times, so the log is added to.
        let log = self.log.as_ref().map(|path| {
            let is_input = path.is_file() && files::is_stdin(path);
            ensure!(!is_input, "cannot write {}: it is also an input", path.display());
            let file = OpenOptions::new().create(true).append(true).open(path);
            file.with_context(|| format!("cannot write {}", path.display()))
        });
        log.transpose()
    }
}

/// Parses as [`Game`] does, and lists the games that pass a test in the help and for shells.
#[derive(Clone)]
pub struct GameNames(pub fn(&Game) -> bool);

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
