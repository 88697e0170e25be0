//! The commands that speak a protocol on stdin and stdout.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use super::engine_flags::{All, EngineArgs, NoOpeningRule, Resources, read_weights, warn_of_book};
use super::flags::{GameNames, LogArgs, RecordArgs, VariantArgs, default_is};
use super::output::warn;
use crate::book::Book;
use crate::engine::{Engine, Options, Searcher, Setting};
use crate::games::{Game, Rule, Variant};
use crate::position::Position;
use crate::protocols::{Streams, gomocup, gtp, json, nboard};
use crate::requests::Responder;
use crate::types::Columns;

#[derive(Args)]
#[command(mut_arg("game", default_is("reversi")))]
pub struct GtpArgs {
    #[command(flatten)]
    records: RecordArgs,
    /// Column letters [default: skip-i; with-i after `set_game Othello`]
    #[arg(long, value_name = "skip-i|with-i", value_parser = gtp::parse_columns)]
    columns: Option<Columns>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    engine: EngineArgs<All>,
}

impl GtpArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let variant = self.records.variant.or(self.engine.options.game_or(Game::Reversi))?;
        let engine = Engine::with_searcher(Position::new(variant), self.engine.searcher()?);
        gtp::serve(engine, self.columns, self.records.hint(), streams(&self.log)?)?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
#[command(
    mut_arg("threads", default_is("1")),
    mut_arg("hash", default_is("64, or 256 with long turns, within `max_memory`"))
)]
pub struct GomocupArgs {
    /// The game [default: gomoku, until `INFO rule` names another]
    #[arg(long, value_parser = GameNames(|game| game.rule().is_some()))]
    game: Option<Game>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    engine: EngineArgs<NoOpeningRule>,
}

impl GomocupArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let game = self.game.unwrap_or(Game::Gomoku(Rule::Freestyle));
        let rule =
            game.rule().with_context(|| format!("the Gomocup protocol cannot play {game}"))?;
        let book = self.engine.book()?;
        // Managers share the cores among the engines that they run.
        let searcher = self.engine.searcher_with(Setting::threads(1).into(), book.as_ref())?;
        let engine = Engine::with_searcher(Position::new(Variant::usual(game)), searcher);
        gomocup::serve(engine, book, rule, streams(&self.log)?)?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
pub struct NboardArgs {
    /// Side of the board, until a game is set [default: 8]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    engine: EngineArgs<NoOpeningRule>,
}

impl NboardArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let variant = VariantArgs { game: None, size: self.size }.or(Game::Reversi)?;
        let book = match &self.engine.options.book {
            // NBoard can fill a book from nothing.
            Some(path) if !path.exists() => {
                warn(format_args!("there is no book {} yet; `learn` will make it", path.display()));
                Some(Book::unwritten(path, warn_of_book))
            }
            _ => self.engine.book()?,
        };
        let searcher = self.engine.searcher_with(Options::default(), book.as_ref())?;
        let engine = Engine::with_searcher(Position::new(variant), searcher);
        nboard::serve(engine, book, streams(&self.log)?)?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
#[command(
    mut_arg("threads", |arg| arg.help("Searches to run side by side, each on one thread [default: all cores]")),
    mut_arg("hash", |arg| arg.help("Table memory in MiB, for each of those [default: 64]")),
    after_help = "Each request brings its own game, limits, level and seed."
)]
pub struct JsonArgs {
    /// Add both sides of the conversation to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs<Resources>,
}

impl JsonArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let given = self.engine.options.given;
        let weights = self.engine.weights.as_deref().map(read_weights).transpose()?;
        let book = self.engine.book()?;
        let responder = |_| {
            let mut searcher = Searcher::default();
            searcher.set_all(Options { threads: Some(1), ..given })?;
            searcher.set_weights(weights.clone().unwrap_or_default());
            book.iter().for_each(|book| searcher.set_book(book.clone()));
            Ok(Responder::new(searcher))
        };
        // One more than the searches, for the requests that need none.
        let responders = (0..=given.threads()).map(responder).collect::<Result<_>>()?;
        json::serve(responders, streams(&LogArgs { log: self.log.clone(), verbose: false })?)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn streams(args: &LogArgs) -> Result<Streams> {
    Ok(Streams::standard(args.open()?, args.verbose))
}
