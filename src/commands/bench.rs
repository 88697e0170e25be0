//! `flipfive bench`: a fixed search in each game, whose node counts show any change to a search.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use super::EngineArgs;
use crate::engine::{Engine, Go, Position, Setting};
use crate::records::{Hint, read_first};
use crate::types::{Game, Rule, Variant};

/// A search to one depth from the end of each line of moves.
struct Case {
    name: &'static str,
    game: Game,
    depth: &'static str,
    lines: &'static [&'static str],
}

const REVERSI_MIDGAMES: &[&str] =
    &["f5d6c3d3c4f4f6f3e6e7", "f5f6e6f4e3c5c4d3c3e7", "f5f4e3f6d3d2e2f2"];
const REVERSI_ENDGAMES: &[&str] = &[
    "f5f4c3c6f3d3e3d2c4b4d1g2f2c5b3c2b1c1a4a1e6e1d6a3b6g6f6e2h1g3h2a5h6h4g1f1h3g5b2g4",
    "e6d6c7f4d3c4f5e2b4f6g6a4g3c6c5d7f3f7e3g5h5h6b3b6c3h4a3b5d2g4a5a6a7h3d8c1f1e1f2e8",
    "d3c5c6e3c4d6e6c3d2b5c2b4a5a3f6b3b6c7c8a7f5e2f4g4f3f2d1g3f1b8a8g5d7d8h2h3a6f7h4h5",
];
const GOMOKU_OPENINGS: &[&str] = &["h8i9j7g9h10", "c3e4d6f6e7d4", "h8h9j10g7f9i7k8"];

const fn gomoku(name: &'static str, rule: Rule) -> Case {
    Case { name, game: Game::Gomoku(rule), depth: "16", lines: GOMOKU_OPENINGS }
}

const CASES: [Case; 8] = [
    Case { name: "reversi", game: Game::Reversi, depth: "20", lines: REVERSI_MIDGAMES },
    Case { name: "reversi endgame", game: Game::Reversi, depth: "60", lines: REVERSI_ENDGAMES },
    gomoku("gomoku", Rule::Freestyle),
    gomoku("standard", Rule::Standard),
    gomoku("renju", Rule::Renju),
    gomoku("caro", Rule::Caro),
    gomoku("caro-exact", Rule::CaroExact),
    Case { name: "tictactoe", game: Game::TicTacToe, depth: "0", lines: &[""] },
];

pub fn run(args: &EngineArgs) -> Result<ExitCode> {
    let mut out = io::stdout();
    let mut total = 0;
    writeln!(out, "search                  nodes   seconds     nodes/s")?;
    for case in CASES.iter().filter(|case| args.game.is_none_or(|game| game == case.game)) {
        let mut engine = args.build_for(Variant::usual(case.game))?;
        // The counts repeat unless a flag overrides one of these.
        let defaults = [
            ("threads", "1", args.threads),
            ("seed", "1", args.seed),
            ("move-time", "0", args.move_time),
            ("depth", case.depth, args.depth),
        ];
        for (name, value, given) in defaults {
            engine.set(given.map_or_else(|| Setting::parse(name, value), Ok)?)?;
        }
        let (nodes, time) = measure(&mut engine, case)?;
        let (name, seconds) = (case.name, time.as_secs_f64());
        writeln!(out, "{name:16} {nodes:12} {seconds:9.3} {:11.0}", nodes as f64 / seconds)?;
        total += nodes;
    }
    writeln!(out, "{:16} {total:12}", "total")?;
    writeln!(out, "instruction set: {}", args.build()?.options().simd.name())?;
    Ok(ExitCode::SUCCESS)
}

fn measure(engine: &mut Engine, case: &Case) -> Result<(u64, Duration)> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for &moves in case.lines {
        *engine.position_mut() = if moves.is_empty() {
            Position::new(Variant::usual(case.game))
        } else {
            let hint = Hint { game: Some(case.game), ..Hint::default() };
            read_first(moves.as_bytes(), hint).context(moves)?.position().clone()
        };
        let report = engine.analyse(engine.position().side(), 1, &Go::now())?;
        (nodes, time) = (nodes + report.nodes, time + report.elapsed);
    }
    Ok((nodes, time))
}
