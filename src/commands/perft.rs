//! `flipfive perft`: counts the leaves of Reversi's move tree.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, value_parser};

use super::EngineArgs;

#[derive(Args)]
pub struct PerftArgs {
    /// Plies from the start. A pass is a ply, and a finished game is one leaf
    #[arg(value_name = "DEPTH", value_parser = value_parser!(u32).range(0..=200))]
    plies: u32,
}

pub fn run(args: &PerftArgs, engine: &EngineArgs) -> Result<ExitCode> {
    writeln!(io::stdout(), "{}", engine.build()?.perft(args.plies)?)?;
    Ok(ExitCode::SUCCESS)
}
