//! `flipfive completions`: a script that teaches a shell the commands and flags.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args, Debug)]
pub struct CompletionsArgs {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(&self, mut program: Command) -> Result<ExitCode> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "flipfive", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
