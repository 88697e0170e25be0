//! `flipfive perft`: counts the leaves of Reversi's move tree.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use super::engine_flags::{OptionArgs, SimdOnly};
use super::flags::VariantArgs;
use super::output::Stdout;
use crate::games::Game;
use crate::types::Colour;

#[derive(Args)]
pub struct PerftArgs {
    /// Plies from the start. A pass is a ply, and a finished game is one leaf
    #[arg(value_name = "DEPTH", value_parser = value_parser!(u32).range(0..=200))]
    plies: u32,
    /// Side of the board [default: 8]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    options: OptionArgs<SimdOnly>,
}

impl PerftArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let variant = VariantArgs { game: None, size: self.size }.or(Game::Reversi)?;
        let rules = variant.game().rules();
        let start = rules.start(variant.size());
        let leaves = rules.perft(&start, Colour::Black, self.plies, self.options.given.simd());
        Stdout::ALONE.line(leaves.with_context(|| format!("{variant} has no perft"))?)?;
        Ok(ExitCode::SUCCESS)
    }
}
