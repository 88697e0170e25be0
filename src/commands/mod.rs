//! The command line. It is public only so that the binaries can call it.

mod analyze;
mod bench;
mod completions;
mod convert;
mod engine_args;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
mod matches;
mod perft;
#[cfg(feature = "play")]
mod play;
mod progress;
mod serve;
mod shard;
mod solve;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use engine_args::EngineArgs;
use serve::ProtocolArgs;

use crate::files;

/// An engine for Reversi, gomoku, renju and tic-tac-toe. With no command it speaks GTP.
#[derive(Parser)]
#[command(name = "flipfive", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    protocol: ProtocolArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Speak GTP on stdin and stdout
    Gtp,
    /// Speak the Gomocup protocol and the Yixin-Board dialect
    Gomocup,
    /// Speak the NBoard protocol
    Nboard,
    /// Play a game in the terminal
    #[cfg(feature = "play")]
    Play(play::PlayArgs),
    /// Solve each Reversi position of an OBF file exactly
    Solve(solve::SolveArgs),
    /// Count the leaves of Reversi's move tree
    Perft(perft::PerftArgs),
    /// Run a fixed search in each game, and print nodes and speed
    Bench,
    /// Make weights from self-play
    Train(train::TrainArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
    /// Play two engines against each other, and say which is stronger
    Match(Box<matches::MatchArgs>),
    /// Report on a match from its result files
    Report(matches::ReportArgs),
    /// Mark each move of a game record with its score, the best move and the loss
    Analyze(analyze::AnalyzeArgs),
    /// Write game records in another format
    Convert(convert::ConvertArgs),
}

/// Runs `flipfive`.
pub fn main() -> ExitCode {
    let Cli { command, engine, protocol } = Cli::parse();
    exit_code(match command.unwrap_or(Command::Gtp) {
        Command::Gtp => protocol.gtp(&engine),
        Command::Gomocup => protocol.gomocup(&engine),
        Command::Nboard => protocol.nboard(&engine),
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(&args, &engine),
        Command::Solve(args) => solve::run(&args, &engine),
        Command::Perft(args) => perft::run(&args, &engine),
        Command::Bench => bench::run(&engine),
        Command::Train(args) => train::run(&args, &engine),
        Command::Completions(args) => completions::run(&args),
        Command::Match(command) => command.run(&engine, &protocol),
        Command::Report(command) => command.run(),
        Command::Analyze(command) => command.run(&engine),
        Command::Convert(command) => command.run(&engine),
    })
}

/// A gomoku engine that speaks the Gomocup protocol and the Yixin-Board dialect.
#[derive(Parser)]
#[command(name = "pbrain-flipfive", version)]
struct Pbrain {
    /// Yixin-Board passes this on Windows.
    #[arg(long = "force-utf8", hide = true)]
    _force_utf8: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    protocol: ProtocolArgs,
}

/// Runs `pbrain-flipfive`.
pub fn pbrain() -> ExitCode {
    let Pbrain { engine, protocol, .. } = Pbrain::parse();
    exit_code(protocol.gomocup(&engine))
}

/// Reports an error. A closed stdout is none: the reader has all that it wanted.
fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        let cause = error.downcast_ref::<io::Error>();
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "flipfive: {error:#}");
        ExitCode::from(2)
    })
}
