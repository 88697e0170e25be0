//! How late a reply can be, over real pipes: `cargo bench --bench deadlines`.
//!
//! For each protocol and table size it prints the worst overrun of a limit, which is negative
//! while a margin is left, and the worst delay from a stop to the reply. Each process is new, so
//! its first search, which meets a table that has no pages yet, is among those measured.
//! Last come the time that a search gets when it has waited in the queue, and the time to a new
//! process's first Reversi move.

#[path = "../tests/common/mod.rs"]
mod common;

use std::thread::sleep;
use std::time::{Duration, Instant};

use common::Process;

const TABLES_MIB: [u32; 3] = [16, 256, 4096];
const PROCESSES: usize = 2;
const QUEUED: usize = 5;
const LIMIT: Duration = Duration::from_millis(100);
/// A stop comes this many milliseconds into each search in turn.
const STOPS_MS: [u64; 6] = [50, 1, 5, 20, 100, 400];

struct Protocol {
    name: &'static str,
    /// Sets up a position, and ends in a line that is answered by one that `is_ready`.
    set_up: &'static str,
    is_ready: fn(&str) -> bool,
    /// Asks for a move, with `MS` in place of the limit, or nothing where a flag must give it.
    search: &'static str,
    stop: &'static str,
    is_move: fn(&str) -> bool,
}

const PROTOCOLS: [Protocol; 3] = [
    Protocol {
        name: "gtp",
        set_up: "clear_board\nplay b f5\n1 play w d6",
        is_ready: |line| line.starts_with("=1"),
        search: "ff-set move-time MS\n2 reg_genmove b",
        stop: "# interrupt",
        is_move: |line| line.starts_with("=2"),
    },
    Protocol {
        name: "gomocup",
        set_up: "START 20\nINFO rule 0\nABOUT",
        is_ready: |line| line.starts_with("name="),
        search: "INFO timeout_turn MS\nBOARD\n9,9,2\n11,10,1\n7,11,2\nDONE",
        stop: "YXSTOP",
        is_move: |line| line.contains(','),
    },
    Protocol {
        name: "nboard",
        set_up: "nboard 2\nset game (;GM[Othello]TY[8]B[F5]W[D6];)\nping 1",
        is_ready: |line| line == "pong 1",
        search: "go",
        stop: "ping 2",
        is_move: |line| line.starts_with("==="),
    },
];

impl Protocol {
    /// Starts an engine, and gives the time that `wait` measures in each of a series of searches.
    fn searches(
        &self,
        flags: &str,
        limit: Duration,
        wait: impl Fn(&mut Process, u64) -> Instant,
    ) -> Vec<Duration> {
        let limit = limit.as_millis().to_string();
        let mut engine = Process::flipfive(&format!("{} {flags} --move-time {limit}", self.name));
        let search = |milliseconds| {
            engine.send(self.set_up);
            while !(self.is_ready)(&engine.line()) {}
            engine.send(&self.search.replace("MS", &limit));
            let started = wait(&mut engine, milliseconds);
            while !(self.is_move)(&engine.line()) {}
            // The opponent thinks, and the engine may ponder.
            let time = started.elapsed();
            sleep(Duration::from_millis(20));
            time
        };
        STOPS_MS.into_iter().map(search).collect()
    }
}

/// The shortest of several GTP searches that were asked for at once. Each should get its own limit.
fn shortest_queued_search() -> Duration {
    let limit = LIMIT.as_millis();
    let mut engine = Process::flipfive(&format!("--threads 1 --book off --move-time {limit}"));
    engine.send(&format!("name{}", "\nff-hint 1".repeat(QUEUED)));
    engine.reply().unwrap();
    let search = |_| {
        let started = Instant::now();
        engine.reply().unwrap();
        started.elapsed()
    };
    (0..QUEUED).map(search).min().unwrap_or_default()
}

/// The time to the first move, when it is asked for this long after the engine has given its name.
fn first_move(pause: Duration) -> Duration {
    let limit = LIMIT.as_millis();
    let mut engine = Process::flipfive(&format!("--threads 1 --book off --move-time {limit}"));
    engine.ok("name");
    sleep(pause);
    let started = Instant::now();
    engine.ok("genmove b");
    started.elapsed()
}

fn main() {
    println!("protocol  table, MiB  worst overrun, ms  worst stop, ms");
    for (protocol, table) in PROTOCOLS.iter().flat_map(|p| TABLES_MIB.map(|table| (p, table))) {
        let flags = format!("--hash {table} --threads 1 --book off --ponder on");
        let worst = |limit, wait: &dyn Fn(&mut Process, u64) -> Instant| {
            let times = (0..PROCESSES).flat_map(|_| protocol.searches(&flags, limit, wait));
            times.max().unwrap_or_default().as_secs_f64() * 1e3
        };
        let overrun = worst(LIMIT, &|_, _| Instant::now()) - LIMIT.as_secs_f64() * 1e3;
        let stop = worst(Duration::from_secs(10), &|engine, milliseconds| {
            sleep(Duration::from_millis(milliseconds));
            let stopped = Instant::now();
            engine.send(protocol.stop);
            stopped
        });
        println!("{:8} {table:11} {overrun:+18.1} {stop:15.1}", protocol.name);
    }
    println!("shortest queued search: {:.1?} of {LIMIT:?}", shortest_queued_search());
    for pause in [Duration::ZERO, 2 * LIMIT] {
        println!("first move, {pause:?} after `name`: {:.1?} of {LIMIT:?}", first_move(pause));
    }
}
