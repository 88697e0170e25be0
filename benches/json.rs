//! How `flipfive json` compares with the library on many short searches, and how soon it stops one.
//!
//! `cargo bench --bench json` gives both the same 10,000 positions of each game, on one thread.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use common::Process;
use cpu_time::ProcessTime;
use flipfive::{Go, Position, Searcher, Setting};
use serde_json::{Value, json};

const REQUESTS: usize = 10_000;
const NODES: u64 = 1000;
/// The library and the server take turns, so that a busy machine slows both alike.
const ROUNDS: usize = 10;
const STOPS: usize = 50;

/// A position after 4 to 19 random moves, which in five in a row are near the centre.
fn random_position(game: &str, rng: &mut fastrand::Rng) -> Option<Position> {
    let mut position: Position = game.parse().unwrap();
    let centre = position.variant().size() / 2;
    for _ in 0..rng.usize(4..20) {
        let mut points = position.legal_points(position.side());
        points.retain(|it| it.column().abs_diff(centre) <= 4 && it.row().abs_diff(centre) <= 4);
        position.play(position.side(), rng.choice(points)?.into()).ok()?;
    }
    position.outcome().is_none().then_some(position)
}

fn request(id: usize, method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string() + "\n"
}

/// The CPU time of all of a process's threads so far, where Linux tells it.
fn cpu_time(process: &Process) -> Option<Duration> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", process.id())).ok()?;
    let time = |thread: std::io::Result<std::fs::DirEntry>| {
        let stats = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        stats.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    threads.map(time).sum()
}

/// The time by the clock, and the CPU's.
#[derive(Default)]
struct Times {
    wall: Duration,
    cpu: Duration,
}

fn compare_rates(game: &str) {
    let mut rng = fastrand::Rng::with_seed(1);
    let positions = std::iter::repeat_with(|| random_position(game, &mut rng)).flatten();
    let positions = Vec::from_iter(positions.take(REQUESTS));
    let analyse = |(id, position): (usize, &Position)| {
        let moves = position.move_names();
        request(id, "analyse", json!({"game": game, "moves": moves, "nodes": NODES, "seed": 1}))
    };
    let mut searcher = Searcher::default();
    for setting in [Setting::threads(1), Setting::nodes(NODES), Setting::seed(Some(1))] {
        searcher.set(setting).unwrap();
    }
    let mut server = Process::flipfive("json --threads 1");
    // Both unpack their weights before the clock starts.
    searcher.prepare(positions[0].variant());
    server.write(analyse((0, &positions[0])));
    server.line();

    let mut library = Times::default();
    let mut served = Times::default();
    let mut resident = Vec::new();
    for round in positions.chunks(REQUESTS / ROUNDS) {
        let began = Instant::now();
        let cpu_began = ProcessTime::now();
        let search = |position| searcher.analyse(position, 1, &Go::now()).unwrap().nodes;
        let nodes = Vec::from_iter(round.iter().map(search));
        library.wall += began.elapsed();
        library.cpu += cpu_began.elapsed();

        let input = String::from_iter(round.iter().enumerate().map(analyse));
        let began = Instant::now();
        let cpu_before = cpu_time(&server).unwrap_or_default();
        server.write(input);
        let replies = Vec::from_iter(round.iter().map(|_| server.line()));
        served.wall += began.elapsed();
        served.cpu += cpu_time(&server).unwrap_or_default() - cpu_before;
        resident.push(server.memory_kib("VmRSS").unwrap_or(0) >> 10);
        for (reply, nodes) in common::objects(&replies.join("\n")).iter().zip(nodes) {
            assert_eq!(reply["result"]["nodes"], nodes, "the searches differ");
        }
    }
    let rate = |time: Duration| REQUESTS as f64 / time.as_secs_f64();
    let [own, theirs] = [&library, &served].map(|times| [rate(times.wall), rate(times.cpu)]);
    println!(
        "{game:8} {:9.0} {:8.0} {:7.1}% {:11.1}% {:12} {:9}",
        own[0],
        theirs[0],
        100.0 * theirs[0] / own[0],
        100.0 * theirs[1] / own[1],
        resident[0],
        resident[ROUNDS - 1],
    );
}

fn time_stops(game: &str, moves: &str) {
    let mut server = Process::flipfive("json --threads 1");
    let search =
        |time| request(1, "analyse", json!({"game": game, "moves": moves, "move_time": time}));
    server.write(search(1));
    server.line();
    let mut times = [(); STOPS].map(|()| {
        server.write(search(0));
        std::thread::sleep(Duration::from_millis(100));
        let began = Instant::now();
        server.write(request(2, "stop", json!({"id": 1})));
        // The stop's own reply and the search's.
        server.line();
        server.line();
        began.elapsed().as_secs_f64() * 1000.0
    });
    times.sort_by(f64::total_cmp);
    println!("{game:8} {:9.1} {:8.1}", times[STOPS / 2], times[STOPS - 1]);
}

fn main() {
    println!("Game     Library/s   JSON/s    Share  By CPU time  MiB at first  At last");
    ["reversi", "renju"].into_iter().for_each(compare_rates);
    println!("\nGame       Stop ms    Worst");
    time_stops("reversi", "f5d6");
    time_stops("renju", "h8h9");
}
