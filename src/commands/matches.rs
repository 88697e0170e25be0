//! `flipfive match`: two or more engines play, and our rules referee.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Arg, Args, value_parser};
use indicatif::ProgressBar;

use super::engine_flags::{All, OptionArgs};
use super::flags::{LogArgs, RecordArgs, default_is};
use super::inputs::{Skipped, Walk, refuse};
use super::output::{self, Stdout, warn};
use super::report::{Output, show};
use super::signals::Signals;
use crate::arena::{
    self, Adjudication, EngineConfig, Event, MAX_ENGINES, MatchConfig, Openings, Threshold,
};
use crate::engine::{Declaration, Options};
use crate::games::{Game, Variant};
use crate::position::Opening;
use crate::protocols::client::SharedSettings;
use crate::records::Format;
use crate::shard::Shard;
use crate::stats::Sprt;
use crate::{files, record_files};

#[derive(Args)]
#[command(
    after_help = "The engine options go to every engine, but for the seed, which is the openings'.",
    mut_args(own_default),
    mut_arg("game", default_is("the first that the engines' protocols can play")),
    mut_arg("book", |arg| arg.value_name("on|off").help("Use an opening book [default: each engine's own]")),
    mut_arg("seed", default_is("0, and a file's openings in order"))
)]
pub struct MatchArgs {
    /// gtp:COMMAND, gomocup:COMMAND or nboard:COMMAND; give it twice, or more often for a tournament
    #[arg(long = "engine", required = true, value_name = "PROTOCOL:COMMAND")]
    engines: Vec<EngineConfig>,
    /// The first engine plays each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// How many games each pairing plays, over all shards; each opening takes two
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// Settings of the first engine alone: name, dir, time, or any option
    #[arg(long, value_name = "KEY=VALUE,...", value_delimiter = ',')]
    first: Vec<String>,
    /// Settings of the second engine alone
    #[arg(long, value_name = "KEY=VALUE,...", value_delimiter = ',')]
    second: Vec<String>,
    /// Settings of the Nth engine alone
    #[arg(long, value_name = "N:KEY=VALUE,...", value_parser = numbered)]
    nth: Vec<(usize, String)>,
    /// Each side's clock for a game, and what a move adds to it: 60, 5:00 or 10+0.1
    #[arg(long, value_name = "TIME[+TIME]")]
    time: Option<String>,
    /// How late a move may be before it loses on time
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    tolerance: u32,
    /// How long to wait for a reply that has no time limit
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = arena::parse_time)]
    timeout: Duration,
    /// A file of openings, in any record format [default: generated and balanced]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start every game from the usual start
    #[arg(long, conflicts_with = "openings")]
    no_openings: bool,
    /// Call a game drawn once it has this many stones; 0 is no limit [default: 200 in renju, else 0]
    #[arg(long, value_name = "N")]
    draw_after: Option<u16>,
    /// End a game once both engines have given one side a lead of SCORE for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_win: Option<Threshold>,
    /// Draw a game of at least STONES stones once both engines' scores have been within SCORE of 0
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_draw: Option<Threshold>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop when a sequential test says whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play only the Kth of N shares of the games
    #[arg(long, value_name = "K/N", default_value_t)]
    shard: Shard,
    /// Save each game here as it ends; the same command then resumes the match
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    options: OptionArgs<All>,
}

/// An option that is not given is left to each engine.
fn own_default(arg: Arg) -> Arg {
    let name = arg.get_id().as_str();
    let is_passed_on = Declaration::named(name).is_some() && name != "opening-rule";
    if is_passed_on { default_is("each engine's own")(arg) } else { arg }
}

fn numbered(text: &str) -> Result<(usize, String), &'static str> {
    let split =
        text.split_once(':').and_then(|(n, rest)| Some((n.trim().parse().ok()?, rest.to_owned())));
    split.ok_or("expected an engine's number, a colon and its settings")
}

impl MatchArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let bar = output::bar(0);
        let mut skipped = Skipped::default();
        let config = self.config(bar.clone(), &mut skipped)?;
        let signals = Signals::storing_in(config.shared.signal.clone());
        signals.catch()?;
        let out = Stdout { has_files: self.results.is_some() || self.output.has_file() };
        let mut has_played = false;
        let ended = arena::run(config, &mut |warning| show(warning, &mut skipped), |event| {
            match event {
                Event::Started { total, saved } => {
                    bar.set_length(total);
                    bar.set_position(saved);
                    bar.reset_eta();
                }
                Event::GameEnded(game, tally) => {
                    has_played = true;
                    if self.output.json {
                        bar.suspend(|| out.json(game))?;
                    } else if self.log.verbose || game.reason.is_fault() {
                        bar.suspend(|| warn(game.describe(&tally.header)));
                    }
                    let pairing =
                        game.pairing_title().map(|title| title + ": ").unwrap_or_default();
                    bar.set_message(files::printable(pairing + &tally.progress()));
                    bar.inc(1);
                }
            }
            Ok(())
        });
        bar.finish_and_clear();
        let result = ended.and_then(|(scoreboard, result)| match result {
            Err(error) if !has_played => Err(error),
            _ => result.and(self.output.finish(&scoreboard, out, &mut skipped)),
        });
        let message = "the match was interrupted, and the games in play do not count";
        signals.exit(result.map(|()| skipped.exit_code()), message)
    }

    fn config(&self, bar: ProgressBar, skipped: &mut Skipped) -> Result<MatchConfig> {
        let mut engines = self.engines.clone();
        let count = engines.len();
        ensure!(
            (2..=MAX_ENGINES).contains(&count),
            "a match needs --engine twice, and a tournament up to {MAX_ENGINES} times"
        );
        ensure!(count == 2 || self.sprt.is_none(), "--sprt is a test between two engines");
        for (number, _) in &self.nth {
            ensure!((1..=count).contains(number), "--nth {number}: the engines are 1 to {count}");
        }
        ensure!(
            self.options.book.is_none(),
            "--book is on or off here; a file belongs in an engine's own command"
        );
        ensure!(!self.timeout.is_zero(), "--timeout must be above 0");
        self.output.check(self.results.iter().chain(&self.openings))?;
        if let Some(path) = self.results.as_ref().filter(|path| !path.exists()) {
            let is_json = path.extension().is_some_and(|name| name.eq_ignore_ascii_case("json"));
            ensure!(
                is_json || Format::of_path(path).is_none(),
                "--results writes JSON lines; to have the games in {}, use --sgf",
                path.display()
            );
        }
        if let Some(log) = &self.log.log {
            let others = [&self.results, &self.openings, &self.output.sgf];
            files::check_output(log, others.into_iter().flatten())?;
        }
        let first_game = |engine: &EngineConfig| {
            Game::all().position(|game| (engine.protocol.check)(Variant::usual(game)).is_ok())
        };
        let game = engines.iter().filter_map(first_game).max().and_then(|at| Game::all().nth(at));
        let variant =
            self.records.variant.or(self.options.game_or(game.unwrap_or(Game::Reversi)))?;
        self.output.check_format(variant, self.games > 1 || count > 2)?;
        let opening_rule = self.options.given.opening_rule();
        if let Some(rule) = opening_rule {
            Opening::new(rule, variant)?;
            ensure!(
                self.openings.is_none(),
                "--openings and --opening-rule cannot both start the games"
            );
        }
        let time = self.time.as_ref().map(|time| format!("time={time}"));
        for (engine, number) in engines.iter_mut().zip(1..) {
            (engine.protocol.check)(variant)?;
            engine.set_all(Options { seed: None, opening_rule: None, ..self.options.given });
            time.as_deref()
                .into_iter()
                .chain(self.settings_of(number))
                .try_for_each(|setting| engine.set(setting))?;
            engine.read_files();
        }
        arena::make_unique(engines.iter_mut().map(|engine| &mut engine.settings.name));
        // An engine draws the same warnings each time that it is started.
        let shown = Mutex::new(BTreeSet::new());
        let warn = Box::new(move |message: String| {
            if shown.lock().unwrap_or_else(PoisonError::into_inner).insert(message.clone()) {
                bar.suspend(|| warn(message));
            }
        });
        Ok(MatchConfig {
            openings: self.openings(variant, skipped)?,
            shared: SharedSettings {
                variant,
                opening_rule,
                timeout: self.timeout,
                log: self.log.open()?,
                warn,
                signal: Arc::default(),
            },
            engines,
            gauntlet: self.gauntlet,
            games: self.games,
            shard: self.shard,
            sprt: self.sprt,
            concurrency: self.concurrency,
            results: self.results.clone(),
            draw_after: self.draw_after,
            adjudication: Adjudication { win: self.adjudicate_win, draw: self.adjudicate_draw },
            tolerance: Duration::from_millis(self.tolerance.into()),
        })
    }

    /// What was given for the engine with this number alone.
    fn settings_of(&self, number: usize) -> impl Iterator<Item = &str> {
        let named = [&self.first, &self.second].into_iter().nth(number - 1).into_iter().flatten();
        let numbered = self.nth.iter().filter(move |(nth, _)| *nth == number);
        named.map(String::as_str).chain(numbered.flat_map(|(_, settings)| settings.split(',')))
    }

    fn openings(&self, variant: Variant, skipped: &mut Skipped) -> Result<Openings> {
        let seed = self.options.given.seed.map(|seed| seed.unwrap_or_else(|| fastrand::u64(..)));
        let path = match &self.openings {
            Some(path) => path,
            None if self.no_openings || self.options.given.opening_rule().is_some() => {
                return Ok(Openings::listed(vec![Vec::new()], None));
            }
            None => {
                return Ok(Openings::Generated {
                    variant,
                    seed: seed.unwrap_or(0),
                    may_repeat: false,
                });
            }
        };
        let source = record_files::open(path, None, self.records.hint().with_variant(variant))?;
        let mut list = Vec::new();
        Walk::new(path, &source).each(skipped, |found| {
            list.push(arena::opening_of(found.record, variant).map_err(refuse)?);
            Ok(())
        })?;
        ensure!(!list.is_empty(), "{} has no opening for {variant}", path.display());
        let pairs = self.games.div_ceil(2);
        if pairs > list.len() as u64 {
            warn(format_args!("{pairs} pairs of games repeat the {} openings", list.len()));
        }
        Ok(Openings::listed(list, seed))
    }
}
