//! The engine plays a game against itself: `cargo run --release --example self_play -- renju`.

use std::error::Error;

use flipfive::{Colour, Engine, Game, Go, Point, Setting, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let game: Game = std::env::args().nth(1).as_deref().unwrap_or("reversi").parse()?;
    let variant = Variant::usual(game);
    let mut engine = Engine::new(variant);
    engine.set(Setting::parse("move-time", "50")?)?;

    let outcome = loop {
        if let Some(outcome) = engine.position().outcome() {
            break outcome;
        }
        let side = engine.position().side();
        let report = engine.choose(side, &Go::now())?;
        engine.position_mut().play(side, report.best_move())?;
        let score = report.lines.first().map(|line| line.score.to_string()).unwrap_or_default();
        println!("{side} {:4} {score:>7} {:>9} nodes", report.best_move(), report.nodes);
    };

    for row in 0..variant.size() {
        let points = (0..variant.size()).filter_map(|column| Point::new(column, row));
        let cells = points.map(|point| match engine.position().stone(point) {
            Some(Colour::Black) => " X",
            Some(Colour::White) => " O",
            None => " .",
        });
        println!("{:2}{}", row + 1, cells.collect::<String>());
    }
    println!("{variant}: {outcome}");
    Ok(())
}
