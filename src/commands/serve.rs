//! The commands that speak a protocol on stdin and stdout.

use std::fs::{File, OpenOptions};
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::EngineArgs;
use crate::engine::Change;
use crate::protocols::{Streams, gomocup, gtp, nboard};
use crate::types::{Columns, Game, Rule};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Protocol options")]
pub struct ProtocolArgs {
    /// Column letters in GTP [default: skip-i; with-i after `set_game Othello`]
    #[arg(long, global = true, value_name = "skip-i|with-i", value_parser = gtp::parse_columns)]
    columns: Option<Columns>,
    /// Add both sides of the conversation to this file
    #[arg(long, global = true, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Show search progress on stderr
    #[arg(long, global = true)]
    pub verbose: bool,
}

impl ProtocolArgs {
    pub fn gtp(&self, engine: &EngineArgs) -> Result<ExitCode> {
        gtp::serve(engine.build()?, self.columns, self.streams()?)?;
        Ok(ExitCode::SUCCESS)
    }

    pub fn gomocup(&self, args: &EngineArgs) -> Result<ExitCode> {
        let variant = args.variant(Game::Gomoku(Rule::Freestyle))?;
        let Game::Gomoku(rule) = variant.game() else {
            bail!("the Gomocup protocol cannot play {}", variant.game());
        };
        let mut engine = args.build_for(variant)?;
        // Managers share the cores among the engines that they run.
        if args.threads.is_none() {
            engine.set(Change::Threads(NonZeroUsize::MIN).into())?;
        }
        gomocup::serve(engine, rule, args.hash.is_some(), self.streams()?)?;
        Ok(ExitCode::SUCCESS)
    }

    pub fn nboard(&self, args: &EngineArgs) -> Result<ExitCode> {
        let game = args.game.unwrap_or(Game::Reversi);
        ensure!(game == Game::Reversi, "the NBoard protocol cannot play {game}");
        nboard::serve(args.build()?, self.streams()?)?;
        Ok(ExitCode::SUCCESS)
    }

    fn streams(&self) -> Result<Streams> {
        let (input, output) = (Box::new(io::stdin()), Box::new(io::stdout()));
        Ok(Streams { input, output, log: self.open_log()?, verbose: self.verbose })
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
