//! `flipfive completions`: a script that teaches a shell the commands and flags.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::types::Game;

#[derive(Args, Debug)]
pub struct CompletionsArgs {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &CompletionsArgs) -> Result<ExitCode> {
    // The generator panics if a write fails, so it writes to memory.
    io::stdout().write_all(&script(args.shell))?;
    Ok(ExitCode::SUCCESS)
}

fn script(shell: Shell) -> Vec<u8> {
    // `--game` has a parser of its own, whose names clap cannot see.
    let games = Game::ALL.map(Game::name);
    let mut command = Cli::command().mut_arg("game", |game| game.value_parser(games));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "flipfive", &mut script);
    script
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn every_shell_learns_the_commands_and_flags() {
        for &shell in Shell::value_variants() {
            let script = String::from_utf8(script(shell)).unwrap();
            assert!(script.contains("gtp") && script.contains("move-time"), "{shell}");
        }
        assert!(String::from_utf8(script(Shell::Bash)).unwrap().contains("renju caro caro-exact"));
    }
}
