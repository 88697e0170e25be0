//! `flipfive play`: a game in the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::engine_flags::{EngineArgs, NoPonder};
use super::flags::{RecordArgs, default_is};
use crate::games::Game;
use crate::position::Opening;
use crate::tui::{self, Options, Start};
use crate::types::Colour;

#[derive(Args)]
#[command(mut_arg("game", default_is("chosen on the first screen")))]
pub struct PlayArgs {
    /// A game to resume or study: a record, or its moves, such as f5d6c3
    file: Option<PathBuf>,
    /// Take the Nth game of the file [default: 1]
    #[arg(long, value_name = "N", requires = "file")]
    only: Option<NonZeroUsize>,
    /// Resume it before move N; passes are not counted
    #[arg(long = "move", value_name = "N", requires = "file")]
    before: Option<NonZeroUsize>,
    /// Who moves first, as Black or X [default: you]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,
    /// Play against a second person
    #[arg(long, conflicts_with = "first")]
    two_players: bool,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    engine: EngineArgs<NoPonder>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum First {
    You,
    Engine,
}

impl PlayArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let options = &self.engine.options;
        let asked = self.records.variant;
        let variant = || {
            let has_size = |&game: &Game| asked.or(game).is_ok();
            asked.or(options.game_or(Game::all().find(has_size).unwrap_or(Game::Reversi)))
        };
        let rule = options.given.opening_rule();
        let start = match (&self.file, asked.game) {
            (Some(file), _) => Start::Saved {
                file: file.clone(),
                game: self.only.unwrap_or(NonZeroUsize::MIN),
                before: self.before,
            },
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
        let choices =
            Options { start, engine, level: options.given.level, record_hint: self.records.hint() };
        tui::run(self.engine.searcher()?, choices)
    }
}
