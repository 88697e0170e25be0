//! Deadlines, through each protocol's server. A node counts as a microsecond, so these hold on any
//! machine, however busy.

use std::io::{self, BufRead, BufReader, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::console::{Console, Framing};
use super::{Streams, gomocup, gtp, nboard};
use crate::engine::{Engine, Rule, Setting, Stopwatch};

const REVERSI: &str = "(;GM[Othello]TY[8]TI[TIME]BO[8 ---------------------------O*------*O--------------------------- *]B[F5]W[D6];)";
const STONES: &str = "BOARD\n7,7,2\n9,8,1\n5,9,2\nDONE";

type Serve = fn(Engine, Streams) -> io::Result<()>;

/// The milliseconds that the one search of `script` takes, until a line that `is_move`.
fn milliseconds(serve: Serve, variant: &str, script: &str, is_move: fn(&str) -> bool) -> u128 {
    let mut engine = Engine::new(variant.parse().unwrap());
    let settings = [Setting::threads(1), Setting::hash(2), Setting::book(false)];
    engine.searcher.set_all(settings.into_iter().collect()).unwrap();
    let (input, mut commands) = io::pipe().unwrap();
    let (replies, output) = io::pipe().unwrap();
    let nodes = Arc::new(AtomicU64::new(0));
    let counter = nodes.clone();
    let server = std::thread::spawn(move || {
        let stopwatch = Box::new(move |_| Stopwatch::ByNodes(counter.clone()));
        let input = Box::new(input);
        let output = Box::new(output);
        serve(engine, Streams { input, output, stopwatch, ..Streams::standard(None, false) })
    });
    writeln!(commands, "{script}").unwrap();
    let mut replies = BufReader::new(replies).lines();
    assert!(replies.any(|line| is_move(&line.unwrap())));
    drop(commands);
    server.join().unwrap().unwrap();
    Duration::from_micros(nodes.load(Relaxed)).as_millis()
}

#[test]
fn work_that_is_off_the_clock_puts_off_the_start_of_a_requests_time() {
    const WORK: Duration = Duration::from_millis(20);
    let sent = Instant::now();
    let streams = Streams { input: Box::new(&b"genmove b"[..]), ..Streams::standard(None, false) };
    let framing = Framing { signal: |_| None, ends_at_cr: false };
    let mut console = Console::open(streams, framing).unwrap();
    let request = console.next(&Engine::new("tictactoe".parse().unwrap())).unwrap();
    let request = console.off_the_clock(request, || std::thread::sleep(WORK));
    let Stopwatch::Since(started) = request.stopwatch else { panic!("not a real stopwatch") };
    assert!(sent + WORK <= started && started <= Instant::now());
}

#[test]
fn gtp_keeps_to_each_kind_of_limit() {
    for (limit, least, most) in [
        ("ff-set move-time 100", 90, 100),
        ("time_settings 0 0.1 1", 70, 95),
        ("time_settings 10 0 0", 100, 2000),
        ("time_settings 600 0 0\ntime_left w 0.050 0", 0, 5),
        ("time_settings 600 0 0\nff-set move-time 30", 25, 31),
    ] {
        for (variant, first) in [("reversi", "f5"), ("renju", "h8")] {
            let script = format!("play b {first}\n{limit}\n9 genmove w");
            let serve: Serve =
                |engine, streams| gtp::serve(engine, None, Default::default(), streams);
            let used = milliseconds(serve, variant, &script, |line| line.starts_with("=9"));
            assert!((least..=most).contains(&used), "{variant}, {limit}: {used} ms");
        }
    }
}

#[test]
fn gomocup_keeps_to_each_kind_of_limit() {
    for (limit, least, most) in [
        ("INFO timeout_turn 100", 70, 90),
        ("INFO timeout_turn 0", 1, 6),
        ("INFO timeout_turn 30000\nINFO timeout_match 10000", 100, 2000),
        ("INFO timeout_turn 30000\nINFO timeout_match 600000\nINFO time_left 50", 0, 5),
        ("INFO timeout_turn 30000\nINFO time_left 50\nSTART 15", 0, 5),
    ] {
        let script = format!("START 15\n{limit}\n{STONES}");
        let serve: Serve = |engine, streams| gomocup::serve(engine, None, Rule::Freestyle, streams);
        let used = milliseconds(serve, "gomoku", &script, |line| line.contains(','));
        assert!((least..=most).contains(&used), "{limit}: {used} ms");
    }
}

#[test]
fn nboard_keeps_to_a_running_clock_and_plays_on_after_the_flag() {
    for (clock, moves, least, most) in [
        ("00:10", "", 100, 2000),
        ("00:01", "move C3//0.950\nmove D3\n", 0, 3),
        ("00:01", "move C3//0.995\nmove D3\n", 0, 3),
        ("00:01", "move C3//5\nmove D3\n", 1, 50),
    ] {
        let script = format!("set game {}\n{moves}go", REVERSI.replace("TIME", clock));
        let serve: Serve = |engine, streams| nboard::serve(engine, None, streams);
        let used = milliseconds(serve, "reversi", &script, |line| line.starts_with("==="));
        assert!((least..=most).contains(&used), "{clock} {moves}: {used} ms");
    }
}
