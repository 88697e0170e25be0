//! Finds the mistakes in a game: `cargo run --release --example review -- "renju h8 i9 j7 a1 j9"`.

use flipfive::{Engine, Position, Review, Setting};

const GAME: &str = "reversi f5 d6 c3 d3 c4 f4 f6 g5 e6 f7 g7";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game: Position = std::env::args().nth(1).as_deref().unwrap_or(GAME).parse()?;
    let mut engine = Engine::new(game.variant());
    engine.set(Setting::nodes(100_000))?;
    for step in Review::of(&mut engine, game)?.steps() {
        if let Some(mark) = step.mark {
            println!("{} {} is a {mark}: {} is better", step.colour, step.played, step.best);
        }
    }
    Ok(())
}
