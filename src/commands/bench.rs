//! `flipfive bench`: a fixed search in each game, whose node counts show any change to a search.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use super::flags::{Flags, Usage};
use super::output::Stdout;
use crate::engine::{Engine, Go, Position, Setting};
use crate::games::{BenchCase, Game, Variant};

pub const USAGE: Usage = Usage::all_but(&[
    "size",
    "level",
    "ponder",
    "book",
    "opening-rule",
    "columns",
    "log",
    "verbose",
])
.with(&[
    ("game", "all"),
    ("threads", "1"),
    ("move-time", "0"),
    ("depth", "each search's own"),
    ("seed", "1"),
]);

pub fn run(flags: &Flags) -> Result<ExitCode> {
    let (out, mut total) = (Stdout::ALONE, 0);
    out.line("search                  nodes   seconds     nodes/s")?;
    for game in Game::all().filter(|&game| flags.game.is_none_or(|asked| asked == game)) {
        for case in game.play().bench() {
            // The counts repeat unless a flag overrides one of these.
            let defaults = [
                Setting::threads(1),
                Setting::seed(Some(1)),
                Setting::move_time(Duration::ZERO),
                Setting::depth(case.depth),
            ];
            let mut engine =
                flags.engine_for(Variant::usual(game), defaults.into_iter().collect())?;
            let (nodes, time) = measure(&mut engine, case)?;
            let (name, seconds) = (format!("{game}{}", case.suffix), time.as_secs_f64());
            out.line(format!(
                "{name:16} {nodes:12} {seconds:9.3} {:11.0}",
                nodes as f64 / seconds
            ))?;
            total += nodes;
        }
    }
    out.line(format!("{:16} {total:12}", "total"))?;
    out.line(format!("instruction set: {}", flags.options.simd().name()))?;
    Ok(ExitCode::SUCCESS)
}

fn measure(engine: &mut Engine, case: &BenchCase) -> Result<(u64, Duration)> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    engine.prepare();
    for moves in case.openings {
        *engine.position_mut() = Position::new(engine.position().variant()).after(moves)?;
        let report = engine.analyse(engine.position().side(), 1, &Go::now())?;
        (nodes, time) = (nodes + report.nodes, time + report.elapsed);
    }
    Ok((nodes, time))
}
