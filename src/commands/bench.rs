//! `flipfive bench`: a fixed search in each game, whose node counts show any change to a search.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::engine_flags::{Analysis, EngineArgs};
use super::flags::{GameNames, default_is};
use super::output::Stdout;
use crate::engine::{Go, Setting};
use crate::games::{BenchCase, Game, Variant};
use crate::position::Position;

#[derive(Args)]
#[command(
    mut_arg("threads", default_is("1")),
    mut_arg("move-time", default_is("0")),
    mut_arg("depth", default_is("each search's own")),
    mut_arg("seed", default_is("1"))
)]
pub struct BenchArgs {
    /// The game [default: all]
    #[arg(long, value_parser = GameNames(|_| true))]
    game: Option<Game>,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl BenchArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let out = Stdout::ALONE;
        let mut total = 0;
        out.line("search                  nodes   seconds     nodes/s")?;
        for game in Game::all().filter(|&game| self.game.is_none_or(|asked| asked == game)) {
            for case in game.search().bench() {
                let (nodes, time) = self.measure(Variant::usual(game), case)?;
                let name = format!("{game}{}", case.suffix);
                let seconds = time.as_secs_f64();
                let speed = nodes as f64 / seconds;
                out.line(format!("{name:16} {nodes:12} {seconds:9.3} {speed:11.0}"))?;
                total += nodes;
            }
        }
        out.line(format!("{:16} {total:12}", "total"))?;
        out.line(format!("instruction set: {}", self.engine.options.given.simd().name()))?;
        Ok(ExitCode::SUCCESS)
    }

    fn measure(&self, variant: Variant, case: &BenchCase) -> Result<(u64, Duration)> {
        // The counts repeat unless a flag overrides one of these.
        let defaults = [
            Setting::threads(1),
            Setting::seed(Some(1)),
            Setting::move_time(Duration::ZERO),
            Setting::depth(case.depth),
        ];
        let mut searcher = self.engine.searcher_with(defaults.into_iter().collect(), None)?;
        searcher.prepare(variant);
        let mut nodes = 0;
        let mut time = Duration::ZERO;
        for moves in case.openings {
            let report = searcher.analyse(&Position::new(variant).after(moves)?, 1, &Go::now())?;
            nodes += report.nodes;
            time += report.elapsed;
        }
        Ok((nodes, time))
    }
}
