//! The two programs, and their subcommands.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};

use super::output::warn;
#[cfg(feature = "play")]
use super::play;
use super::{
    allocator, analyze, bench, book, completions, convert, explore, fourth_moves, matches, perft,
    report, serve, solve, train,
};
use crate::files::printable;
use crate::search::STACK_BYTES;

/// An engine for Reversi, gomoku, renju and tic-tac-toe. With no command it speaks GTP.
#[derive(Parser)]
#[command(name = "flipfive", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    gtp: serve::GtpArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Speak GTP on stdin and stdout
    Gtp(serve::GtpArgs),
    /// Speak the Gomocup protocol and the Yixin-Board dialect
    Gomocup(serve::GomocupArgs),
    /// Speak the NBoard protocol
    Nboard(serve::NboardArgs),
    /// Answer JSON-RPC requests on stdin and stdout
    Json(serve::JsonArgs),
    /// Play a game in the terminal
    #[cfg(feature = "play")]
    Play(play::PlayArgs),
    /// Solve Reversi endgames exactly, and prove forced wins in five in a row
    Solve(solve::SolveArgs),
    /// Count the leaves of Reversi's move tree
    Perft(perft::PerftArgs),
    /// Run a fixed search in each game, and print nodes and speed
    Bench(bench::BenchArgs),
    /// Grow an opening book, teach it games, and look into it
    Book(book::BookArgs),
    /// Make weights from self-play
    Train(train::TrainArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
    /// Play engines against each other, and say which is stronger
    Match(Box<matches::MatchArgs>),
    /// Report on a match from its result files
    Report(report::ReportArgs),
    /// Mark each move of a game record with its score, the best move and the loss
    Analyze(analyze::AnalyzeArgs),
    /// Search game records by player, event, year and position, and list the moves played next
    Explore(explore::ExploreArgs),
    /// List the fourth moves of a renju opening, with the best fifth moves against each
    FourthMoves(fourth_moves::FourthMovesArgs),
    /// Write game records in another format
    Convert(convert::ConvertArgs),
}

/// Runs `flipfive`.
pub fn main() -> ExitCode {
    let Cli { command, gtp } = parse(with_commands_first(std::env::args_os()));
    run(|| match command.unwrap_or(Command::Gtp(gtp)) {
        Command::Gtp(args) => args.run(),
        Command::Gomocup(args) => args.run(),
        Command::Nboard(args) => args.run(),
        Command::Json(args) => args.run(),
        #[cfg(feature = "play")]
        Command::Play(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Book(args) => args.run(),
        Command::Train(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Match(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Analyze(args) => args.run(),
        Command::Explore(args) => args.run(),
        Command::FourthMoves(args) => args.run(),
        Command::Convert(args) => args.run(),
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
    gomocup: serve::GomocupArgs,
}

/// Runs `pbrain-flipfive`.
pub fn pbrain() -> ExitCode {
    let Pbrain { gomocup, .. } = parse(std::env::args_os().collect());
    run(|| gomocup.run())
}

/// Moves the names of subcommands ahead of the engine's flags, which may be given before them.
fn with_commands_first(mut args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let program = Cli::command();
    let mut command = &program;
    let mut names = Vec::from_iter(args.next());
    let mut flags = Vec::new();
    while let Some(arg) = args.next() {
        if let Some(subcommand) = command.find_subcommand(&arg) {
            command = subcommand;
            names.push(arg);
            continue;
        }
        let long = arg.to_str().and_then(|arg| arg.strip_prefix("--"));
        let is_flag = long.is_some() && command.has_subcommands();
        let known = program.get_arguments().find(|known| known.get_long() == long);
        flags.push(arg);
        if !is_flag {
            break;
        } else if known.is_some_and(|known| known.get_action().takes_values()) {
            flags.extend(args.next());
        }
    }
    names.into_iter().chain(flags).chain(args).collect()
}

/// Parses the arguments. An error may quote one of them, so it is printed as plain text.
fn parse<T: Parser>(args: Vec<OsString>) -> T {
    T::try_parse_from(args).unwrap_or_else(|error| {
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
