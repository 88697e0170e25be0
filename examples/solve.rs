//! Solves a Reversi endgame: `cargo run --release --example solve -- "reversi 4x4"`.

use flipfive::{Engine, Go, Position};

const ENDGAME: &str =
    "reversi f5f4c3c6f3d3e3d2c4b4d1g2f2c5b3c2b1c1a4a1e6e1d6a3b6g6f6e2h1g3h2a5h6h4g1f1h3g5b2g4";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position: Position = std::env::args().nth(1).as_deref().unwrap_or(ENDGAME).parse()?;
    let report = Engine::from(position).solve(&Go::now())?;
    for line in &report.lines {
        println!("{} scores {}, in {} nodes", line.first(), line.score, report.nodes);
    }
    Ok(())
}
