//! The flags that set up an engine. They may stand before or after any command.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::files;
use crate::engine::{Engine, Setting, SettingError};
use crate::types::{Game, Variant};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Engine options")]
pub struct EngineArgs {
    /// reversi, gomoku, standard, renju, caro, caro-exact or tictactoe [default: reversi]
    #[arg(long, global = true)]
    pub game: Option<Game>,
    /// Side of the board [default: the game's usual one]
    #[arg(long, global = true, value_name = "N")]
    pub size: Option<usize>,
    /// Search threads [default: all cores; 1 under Gomocup]
    #[arg(long, global = true, value_name = "N", value_parser = option("threads"))]
    pub threads: Option<Setting>,
    /// Table memory [default: 64]
    #[arg(long, global = true, value_name = "MIB", value_parser = option("hash"))]
    pub hash: Option<Setting>,
    /// Most time for a move; 0 is no limit [default: 1000 when nothing else limits the search]
    #[arg(long, global = true, value_name = "MS", value_parser = option("move-time"))]
    pub move_time: Option<Setting>,
    /// Most plies for a search; 0 is no limit
    #[arg(long, global = true, value_name = "N", value_parser = option("depth"))]
    pub depth: Option<Setting>,
    /// Most nodes for a search; 0 is no limit
    #[arg(long, global = true, value_name = "N", value_parser = option("nodes"))]
    pub nodes: Option<Setting>,
    /// From 1, which a beginner beats, to 10 [default: 10]
    #[arg(long, global = true, value_name = "N", value_parser = option("level"))]
    pub level: Option<Setting>,
    /// Seed for every random choice [default: random]
    #[arg(long, global = true, value_name = "N", value_parser = option("seed"))]
    pub seed: Option<Setting>,
    /// Think during the opponent's time [default: off]
    #[arg(long, global = true, value_name = "on|off", value_parser = option("ponder"))]
    pub ponder: Option<Setting>,
    /// Use the Reversi opening book [default: on]
    #[arg(long, global = true, value_name = "on|off", value_parser = option("book"))]
    pub book: Option<Setting>,
    /// Instruction set: auto, avx2 or portable [default: auto]
    #[arg(long, global = true, value_name = "SET", value_parser = option("simd"))]
    pub simd: Option<Setting>,
    /// Weights to use in place of the embedded ones
    #[arg(long, global = true, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

fn option(name: &'static str) -> impl Fn(&str) -> Result<Setting, SettingError> + Clone {
    move |value| Setting::parse(name, value)
}

impl EngineArgs {
    /// The game and size asked for, with `default` as the game if none was.
    pub fn variant(&self, default: Game) -> Result<Variant> {
        let game = self.game.unwrap_or(default);
        Ok(self.size.map_or(Ok(Variant::usual(game)), |size| Variant::new(game, size))?)
    }

    /// An engine with these options, at the start of the game asked for, or of Reversi.
    pub fn build(&self) -> Result<Engine> {
        self.build_for(self.variant(Game::Reversi)?)
    }

    /// An engine with these options, at the start of `variant`.
    pub fn build_for(&self, variant: Variant) -> Result<Engine> {
        let mut engine = Engine::new(variant);
        let Self {
            threads, hash, move_time, depth, nodes, level, seed, ponder, book, simd, ..
        } = *self;
        let settings = [threads, hash, move_time, depth, nodes, level, seed, ponder, book, simd];
        for setting in settings.into_iter().flatten() {
            engine.set(setting)?;
        }
        if let Some(path) = &self.weights {
            let bytes = files::read(path)?;
            engine.load_weights(&bytes).with_context(|| path.display().to_string())?;
        }
        Ok(engine)
    }
}
