//! `flipfive play`: a game in the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::flags::{Flags, Usage};
use crate::engine::Opening;
use crate::games::Game;
use crate::tui::{self, Start, Wishes};
use crate::types::Colour;

pub const USAGE: Usage = Usage::all_but(&["ponder", "columns", "log", "verbose"])
    .with(&[("game", "chosen on the first screen")]);

#[derive(Args, Debug)]
pub struct PlayArgs {
    /// A game to resume: a record, or its moves, such as f5d6c3
    file: Option<PathBuf>,
    /// Resume it before move N; passes are not counted
    #[arg(long = "move", value_name = "N", requires = "file")]
    before: Option<NonZeroUsize>,
    /// Who moves first, as Black or X [default: you]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,
    /// Play against a second person
    #[arg(long, conflicts_with = "first")]
    two_players: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum First {
    #[value(alias = "me")]
    You,
    Engine,
}

impl PlayArgs {
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        let variant = || {
            let has_size = |&game: &Game| flags.variant(game).is_ok();
            flags.variant(Game::all().find(has_size).unwrap_or(Game::Reversi))
        };
        let rule = flags.options.opening_rule();
        let start = match (&self.file, flags.game) {
            (Some(file), _) => Start::Saved(file.clone(), self.before),
            (None, _) if let Some(rule) = rule => {
                Start::Game(Opening::new(rule, variant()?)?.position().variant())
            }
            (None, Some(_)) => Start::Game(variant()?),
            (None, None) => Start::Menu(variant()?),
        };
        let engine = match self.first {
            Some(First::You) => Some(Some(Colour::White)),
            Some(First::Engine) => Some(Some(Colour::Black)),
            None => self.two_players.then_some(None),
        };
        let wishes = Wishes { start, engine, level: flags.options.level, assumed: flags.hint() };
        tui::run(flags.analyst()?, wishes)
    }
}
