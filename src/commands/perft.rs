//! `flipfive perft`: counts the leaves of Reversi's move tree.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, value_parser};

use super::flags::{Flags, Usage};
use super::output::Stdout;

pub const USAGE: Usage = Usage::only(&["size", "simd"]);

#[derive(Args)]
pub struct PerftArgs {
    /// Plies from the start. A pass is a ply, and a finished game is one leaf
    #[arg(value_name = "DEPTH", value_parser = value_parser!(u32).range(0..=200))]
    plies: u32,
}

impl PerftArgs {
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        Stdout::ALONE.line(flags.engine()?.perft(self.plies)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
