//! The commands that speak a protocol on stdin and stdout.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::flags::{Flags, Usage, warn_of_book};
use super::output::warn;
use crate::engine::Setting;
use crate::engine::book::Book;
use crate::games::{Game, Rule};
use crate::protocols::{Streams, gomocup, gtp, nboard};

pub const GTP_USAGE: Usage = Usage::all_but(&[]);
pub const GOMOCUP_USAGE: Usage = Usage::all_but(&["size", "opening-rule", "columns", "encoding"])
    .with(&[
        ("game", "gomoku, until `INFO rule` names another"),
        ("threads", "1"),
        ("hash", "64, or 256 with long turns, within `max_memory`"),
    ])
    .listing(|game| game.rule().is_some());
pub const NBOARD_USAGE: Usage = Usage::all_but(&["game", "opening-rule", "columns", "encoding"]);

pub fn gtp(flags: &Flags) -> Result<ExitCode> {
    gtp::serve(flags.engine()?, flags.columns, flags.hint(), streams(flags)?)?;
    Ok(ExitCode::SUCCESS)
}

pub fn gomocup(flags: &Flags) -> Result<ExitCode> {
    let variant = flags.variant(Game::Gomoku(Rule::Freestyle))?;
    let game = variant.game();
    let rule = game.rule().with_context(|| format!("the Gomocup protocol cannot play {game}"))?;
    // Managers share the cores among the engines that they run.
    let engine = flags.engine_for(variant, Setting::threads(1).into())?;
    gomocup::serve(engine, rule, streams(flags)?)?;
    Ok(ExitCode::SUCCESS)
}

pub fn nboard(flags: &Flags) -> Result<ExitCode> {
    let game = flags.game.unwrap_or(Game::Reversi);
    ensure!(game.profile().counts_discs, "the NBoard protocol cannot play {game}");
    // NBoard can fill a book from nothing.
    let new_book = flags.book.as_ref().filter(|path| !path.exists());
    let book = flags.book.clone().filter(|_| new_book.is_none());
    let mut engine = Flags { book, ..flags.clone() }.engine()?;
    if let Some(path) = new_book {
        warn(format_args!("there is no book {} yet; `learn` will make it", path.display()));
        engine.set_book(Book::unwritten(path, warn_of_book));
    }
    nboard::serve(engine, streams(flags)?)?;
    Ok(ExitCode::SUCCESS)
}

fn streams(flags: &Flags) -> Result<Streams> {
    Ok(Streams::standard(flags.open_log()?, flags.verbose))
}
