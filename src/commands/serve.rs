//! The commands that speak a protocol on stdin and stdout.

use std::fs::OpenOptions;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use super::EngineArgs;
use crate::protocols::{Transcript, gtp};
use crate::types::Columns;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Protocol options")]
pub struct ProtocolArgs {
    /// Column letters in GTP [default: skip-i; with-i after `set_game Othello`]
    #[arg(long, global = true, value_name = "skip-i|with-i", value_parser = gtp::parse_columns)]
    columns: Option<Columns>,
    /// Add both sides of the conversation to this file
    #[arg(long, global = true, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Show search progress on stderr
    #[arg(long, global = true)]
    verbose: bool,
}

impl ProtocolArgs {
    pub fn gtp(&self, engine: &EngineArgs) -> Result<ExitCode> {
        gtp::serve(engine.build()?, self.columns, self.transcript()?)?;
        Ok(ExitCode::SUCCESS)
    }

    pub fn transcript(&self) -> Result<Transcript> {
        // GoGui starts one command line several times, so the log is added to.
        let log = self.log.as_ref().map(|path| {
            let file = OpenOptions::new().create(true).append(true).open(path);
            file.with_context(|| format!("cannot write {}", path.display()))
        });
        Ok(Transcript { log: log.transpose()?, verbose: self.verbose })
    }
}
