//! The two programs, and their subcommands.

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};

use super::flags::{Flags, Usage};
use super::output::warn;
#[cfg(feature = "play")]
use super::play;
use super::{
    allocator, analyze, bench, book, completions, convert, matches, perft, report, serve, solve,
    train,
};
use crate::files::printable;
use crate::search::STACK_BYTES;

/// An engine for Reversi, gomoku, renju and tic-tac-toe. With no command it speaks GTP.
#[derive(Parser)]
#[command(name = "flipfive", version, args(serve::GTP_USAGE.args()))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Speak GTP on stdin and stdout
    Gtp,
    /// Speak the Gomocup protocol and the Yixin-Board dialect
    #[command(args(serve::GOMOCUP_USAGE.args()))]
    Gomocup,
    /// Speak the NBoard protocol
    #[command(args(serve::NBOARD_USAGE.args()))]
    Nboard,
    /// Play a game in the terminal
    #[cfg(feature = "play")]
    #[command(args(play::USAGE.args()))]
    Play(play::PlayArgs),
    /// Solve each Reversi position of an OBF file exactly
    #[command(args(solve::USAGE.args()))]
    Solve(solve::SolveArgs),
    /// Count the leaves of Reversi's move tree
    #[command(args(perft::USAGE.args()))]
    Perft(perft::PerftArgs),
    /// Run a fixed search in each game, and print nodes and speed
    #[command(args(bench::USAGE.args()))]
    Bench,
    /// Grow an opening book, teach it games, and look into it
    #[command(args(Usage::only(&[]).args()))]
    Book(book::BookArgs),
    /// Make weights from self-play
    #[command(args(Usage::only(&[]).args()))]
    Train(train::TrainArgs),
    /// Print a completion script for a shell
    #[command(args(Usage::only(&[]).args()))]
    Completions(completions::CompletionsArgs),
    /// Play engines against each other, and say which is stronger
    #[command(args(matches::USAGE.args()))]
    Match(Box<matches::MatchArgs>),
    /// Report on a match from its result files
    #[command(args(Usage::only(&[]).args()))]
    Report(report::ReportArgs),
    /// Mark each move of a game record with its score, the best move and the loss
    #[command(args(analyze::USAGE.args()))]
    Analyze(analyze::AnalyzeArgs),
    /// Write game records in another format
    #[command(args(convert::USAGE.args()))]
    Convert(convert::ConvertArgs),
}

/// Runs `flipfive`.
pub fn main() -> ExitCode {
    let Cli { command, flags } = parse();
    run(|| match command.unwrap_or(Command::Gtp) {
        Command::Gtp => serve::gtp(&flags),
        Command::Gomocup => serve::gomocup(&flags),
        Command::Nboard => serve::nboard(&flags),
        #[cfg(feature = "play")]
        Command::Play(args) => args.run(&flags),
        Command::Solve(args) => args.run(&flags),
        Command::Perft(args) => args.run(&flags),
        Command::Bench => bench::run(&flags),
        Command::Book(args) => args.run(&flags),
        Command::Train(args) => args.run(&flags),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Match(args) => args.run(&flags),
        Command::Report(args) => args.run(),
        Command::Analyze(args) => args.run(&flags),
        Command::Convert(args) => args.run(&flags),
    })
}

/// A gomoku engine that speaks the Gomocup protocol and the Yixin-Board dialect.
#[derive(Parser)]
#[command(name = "pbrain-flipfive", version, args(serve::GOMOCUP_USAGE.args()))]
struct Pbrain {
    /// Yixin-Board passes this on Windows.
    #[arg(long = "force-utf8", hide = true)]
    _force_utf8: bool,
    #[command(flatten)]
    flags: Flags,
}

/// Runs `pbrain-flipfive`.
pub fn pbrain() -> ExitCode {
    let Pbrain { flags, .. } = parse();
    run(|| serve::gomocup(&flags))
}

/// Parses the arguments. An error may quote one of them, so it is printed as plain text.
fn parse<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let _ = io::stderr().write_all(printable(error.render()).as_bytes());
        std::process::exit(error.exit_code())
    })
}

/// Runs a command and reports its error. A closed stdout is none: the reader has all that it wanted.
fn run(command: impl FnOnce() -> anyhow::Result<ExitCode> + Send) -> ExitCode {
    allocator::share_one_heap();
    // A search on one thread runs on the command's, and Windows gives a main thread only 1 MiB.
    let result = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, command)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    result.unwrap_or_else(|error| {
        let cause = error.downcast_ref::<io::Error>();
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(format_args!("{error:#}"));
        ExitCode::from(2)
    })
}
