//! How long a large book takes to open and to look into, and the memory that needs.
//!
//! `cargo bench --bench book` makes books of random Reversi lines, and asks the real program.

#[path = "../tests/common/mod.rs"]
mod common;

use std::process::Command;
use std::time::{Duration, Instant};

use common::{FLIPFIVE, Process};
use flipfive::{Colour, Point, Position};

const PLIES: usize = 24;
/// The first moves of such lines meet, so each brings at least this many positions.
const NEW_IN_A_LINE: usize = 15;
const STARTS: usize = 21;
const LOOK_UPS: usize = 20_000;

fn random_line(rng: &mut fastrand::Rng) -> Option<Vec<(Colour, Point)>> {
    let mut position: Position = "reversi".parse().unwrap();
    let play = |_| {
        let side = position.side();
        let point = rng.choice(position.legal_points(side))?;
        position.play(side, point.into()).ok().map(|()| (side, point))
    };
    (0..PLIES).map(play).collect()
}

fn start(book: &str) -> Process {
    // A move that is not in the book would never come.
    Process::spawn(Command::new(FLIPFIVE).args(["--book", book, "--move-time", "0"]))
}

/// From the start of the program to its first reply.
fn median_start(book: &str) -> Duration {
    let mut times = [(); STARTS].map(|()| {
        let began = Instant::now();
        start(book).ok("name");
        began.elapsed()
    });
    times.sort();
    times[STARTS / 2]
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("Positions  File MiB  Start ms  With no book  Look-up ms  Worst in 100  Peak MiB");
    for wanted in [100_000, 1_000_000] {
        let mut rng = fastrand::Rng::with_seed(1);
        let lines = std::iter::repeat_with(|| random_line(&mut rng)).flatten();
        let lines = Vec::from_iter(lines.take(wanted / NEW_IN_A_LINE));
        let transcript = |line: &Vec<(_, Point)>| {
            line.iter().map(|(_, point)| point.to_string()).collect::<String>() + "\n"
        };
        let [games, book] =
            ["games", "book"].map(|name| folder.path().join(format!("{name}{wanted}")));
        std::fs::write(&games, String::from_iter(lines.iter().map(transcript))).unwrap();
        let made = Command::new(FLIPFIVE).args(["book", "import"]).args([&book, &games]).output();
        let said = String::from_utf8(made.unwrap().stdout).unwrap();
        let positions = said.split(' ').nth(1).unwrap();
        let name = book.to_str().unwrap();

        let mut engine = start(name);
        let mut times = Vec::new();
        while times.len() < LOOK_UPS {
            engine.ok("clear_board");
            for (side, point) in rng.choice(&lines).unwrap() {
                let began = Instant::now();
                engine.ok(&format!("reg_genmove {side}"));
                times.push(began.elapsed());
                engine.ok(&format!("play {side} {point}"));
            }
        }
        times.sort();
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        println!(
            "{positions:>9} {:9} {:9.1} {:13.1} {:11.3} {:13.3} {:9}",
            book.metadata().unwrap().len() >> 20,
            ms(median_start(name)),
            ms(median_start("off")),
            ms(times[times.len() / 2]),
            ms(times[times.len() * 99 / 100]),
            engine.memory_kib("VmHWM").unwrap_or(0) >> 10,
        );
    }
}
