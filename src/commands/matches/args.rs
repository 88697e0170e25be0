//! The flags of `match` and `report`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};

use super::entrant::{self, Entrant, Protocol};
use super::openings::Openings;
use super::referee::Conditions;
use super::stats::Sprt;
use crate::commands::games::Skipped;
use crate::commands::shard::Shard;
use crate::commands::{EngineArgs, ProtocolArgs};
use crate::engine::{Change, Setting};
use crate::files;
use crate::types::{Game, Rule, Variant};

#[derive(Args)]
#[command(
    after_help = "The engine options set the game, and the limits and options of both engines."
)]
pub struct MatchArgs {
    /// gtp:COMMAND, gomocup:COMMAND or nboard:COMMAND; give it twice
    #[arg(long = "engine", required = true, value_name = "PROTOCOL:COMMAND")]
    engines: Vec<Entrant>,
    /// How many games to play, over all shards; each opening takes two
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=10_000_000))]
    pub(super) games: u64,
    /// Settings of the first engine alone: name, move-time, depth, nodes, time, or any option
    #[arg(long, value_name = "KEY=VALUE,...", value_delimiter = ',')]
    first: Vec<String>,
    /// Settings of the second engine alone
    #[arg(long, value_name = "KEY=VALUE,...", value_delimiter = ',')]
    second: Vec<String>,
    /// Each side's clock for a game, and what a move adds to it: 60 or 10+0.1
    #[arg(long, value_name = "SECONDS[+SECONDS]")]
    time: Option<String>,
    /// How late a move may be before it loses on time
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    tolerance: u32,
    /// How long to wait for a reply that has no time limit
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = entrant::seconds)]
    timeout: Duration,
    /// A file of openings, in any record format [default: generated and balanced]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start every game from the usual start
    #[arg(long, conflicts_with = "openings")]
    no_openings: bool,
    /// Call a game drawn once it has this many stones
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) concurrency: u16,
    /// Stop when a sequential test says whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// Play only the Kth of N shares of the games
    #[arg(long, value_name = "K/N", default_value_t)]
    pub(super) shard: Shard,
    /// Save each game here as it ends; the same command then resumes the match
    #[arg(long, value_name = "FILE")]
    pub(super) results: Option<PathBuf>,
    #[command(flatten)]
    pub(super) output: Output,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Result files of one match, as `match --results` writes them
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) output: Output,
}

#[derive(Args)]
pub(super) struct Output {
    /// Write all the games to this SGF file; - is stdout, in place of the report
    #[arg(long, value_name = "FILE")]
    pub sgf: Option<PathBuf>,
    /// Print an object a line: each game, then the report
    #[arg(long)]
    pub json: bool,
}

impl MatchArgs {
    pub(super) fn conditions(
        &self,
        engine: &EngineArgs,
        protocol: &ProtocolArgs,
    ) -> Result<Conditions> {
        let Ok(mut entrants) = <[Entrant; 2]>::try_from(self.engines.clone()) else {
            bail!("a match needs --engine twice");
        };
        ensure!(engine.weights.is_none(), "--weights belongs in an engine's own command");
        ensure!(!self.timeout.is_zero(), "--timeout must be above 0");
        self.output.check(self.results.iter().chain(&self.openings))?;
        if let Some(log) = &protocol.log {
            files::check_output(
                log,
                [&self.results, &self.openings, &self.output.sgf].into_iter().flatten(),
            )?;
        }
        let is_gomocup = entrants.iter().any(|entrant| entrant.protocol == Protocol::Gomocup);
        let game = if is_gomocup { Game::Gomoku(Rule::Freestyle) } else { Game::Reversi };
        let variant = engine.variant(game)?;
        let mut shared = shared_settings(engine)?;
        shared.extend(self.time.clone().map(|time| ("time", time)));
        for (entrant, own) in entrants.iter_mut().zip([&self.first, &self.second]) {
            entrant.protocol.check(variant)?;
            shared.iter().try_for_each(|(key, value)| entrant.set(key, value))?;
            for setting in own {
                let pair = setting.split_once('=');
                let (key, value) = pair.with_context(|| format!("{setting:?} is not KEY=VALUE"))?;
                entrant.set(key.trim(), value.trim())?;
            }
        }
        entrant::tell_apart(&mut entrants);
        Ok(Conditions {
            variant,
            entrants,
            draw_after: self.draw_after,
            tolerance: Duration::from_millis(self.tolerance.into()),
            timeout: self.timeout,
            log: protocol.open_log()?,
            warned: Default::default(),
        })
    }

    pub(super) fn openings(
        &self,
        engine: &EngineArgs,
        variant: Variant,
        skipped: &mut Skipped,
    ) -> Result<Openings> {
        let seed = match engine.seed {
            Some(Setting(Change::Seed(seed))) => Some(seed.unwrap_or_else(|| fastrand::u64(..))),
            _ => None,
        };
        match &self.openings {
            Some(path) => Openings::read(path, variant, seed, self.games.div_ceil(2), skipped),
            None if self.no_openings => Ok(Openings::Listed(vec![Vec::new()])),
            None => Ok(Openings::Generated { variant, seed: seed.unwrap_or(0) }),
        }
    }
}

/// The engine options that were given, but for the seed, which is the openings'.
fn shared_settings(engine: &EngineArgs) -> Result<Vec<(&'static str, String)>> {
    let given = [
        ("threads", engine.threads),
        ("hash", engine.hash),
        ("move-time", engine.move_time),
        ("depth", engine.depth),
        ("nodes", engine.nodes),
        ("level", engine.level),
        ("ponder", engine.ponder),
        ("book", engine.book),
        ("simd", engine.simd),
    ];
    let is_given = |name| given.iter().any(|(flag, setting)| *flag == name && setting.is_some());
    let options = engine.build_for(Variant::usual(Game::TicTacToe))?.options().entries();
    Ok(options.into_iter().filter(|(name, _)| is_given(*name)).collect())
}
