//! How long a search of a large collection takes, and the memory that it needs.
//!
//! `cargo bench --bench explore` makes WTHOR files of random games, and asks the real program.
//! Processor time and memory are read from Linux's `/proc`, and are 0 elsewhere.

#[path = "../tests/common/mod.rs"]
mod common;

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use common::wthor::{games_file, players_file, random_game};
use common::{FLIPFIVE, Folder};
use flipfive::{Collection, Query};

/// About as many as WTHOR has.
const GAMES: usize = 150_000;
const PLAYERS: u16 = 4000;
/// The files repeat this many games, since making one takes far longer than searching it.
const DIFFERENT_GAMES: usize = 15_000;
const RUNS: usize = 3;

/// The processor time of the children that have ended.
fn children_time() -> Option<Duration> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    let ticks: Option<u64> = ticks.map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(10 * ticks?))
}

fn peak_kib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// The time on the clock, the processor time, and the peak memory in KiB.
fn measure(folder: &Folder, arguments: &str) -> (Duration, Duration, u64) {
    let before = children_time().unwrap_or_default();
    let began = Instant::now();
    let mut child = folder.command(FLIPFIVE, arguments).stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        peak = peak_kib(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    (began.elapsed(), children_time().unwrap_or_default() - before, peak)
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let games = Vec::from_iter((0..DIFFERENT_GAMES).map(|_| random_game(&mut rng, PLAYERS)));
    let file = |count| games_file(2025, (0..count).map(|index| &games[index % games.len()]));
    let names = Vec::from_iter((0..PLAYERS).map(|number| format!("Player {number}")));
    let folder = Folder::new().with("WTHOR.JOU", players_file(&names));
    folder.write("few.wtb", file(DIFFERENT_GAMES));
    folder.write("all.wtb", file(GAMES));
    folder.write("many.wtb", file(10 * GAMES));
    let transcripts = folder.ok("convert few.wtb --to transcript");
    folder.write("all.txt", transcripts.repeat(GAMES / DIFFERENT_GAMES));
    folder.ok("convert few.wtb -o few.sgf");

    println!("    Games  Seconds  Processor  Peak MiB  Search");
    for (count, search) in [
        (DIFFERENT_GAMES, "few.wtb --after f5d6"),
        (GAMES, "all.wtb --after f5d6"),
        (10 * GAMES, "many.wtb --after f5d6"),
        (GAMES, "all.wtb --after f5d6c3d3c4 --player 'player 12' --colour white"),
        (GAMES, "all.wtb --list"),
        (GAMES, "all.txt --after f5d6"),
        (DIFFERENT_GAMES, "few.sgf --after f5d6"),
    ] {
        let runs = (0..RUNS).map(|_| measure(&folder, &format!("explore {search}")));
        let (clock, processor, peak) = runs.min().unwrap();
        let [clock, processor] = [clock, processor].map(|time| time.as_secs_f64());
        println!("{count:9} {clock:8.2} {processor:10.2} {:9}  {search}", peak >> 10);
    }

    let began = Instant::now();
    let files = ["all.wtb", "WTHOR.JOU"].map(|name| (name.to_owned(), folder.bytes(name)));
    let collection = Collection::open(files, None, None);
    println!("A Collection opens all.wtb in {:.2?}.", began.elapsed());
    for text in ["reversi", "reversi f5d6", "reversi f5d6c3d3c4f4"] {
        let mut query = Query::default();
        query.position = text.parse().ok();
        let began = Instant::now();
        let games = collection.explore(&query).games();
        println!("It finds {games} games for {text:?} in {:.2?}.", began.elapsed());
    }
}
