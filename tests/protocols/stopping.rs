//! Stops, clocks and the end of input, in the middle of searches that would not end by themselves.

use crate::PAUSE;
use crate::common::{Process, quoted, wait_until};

const ENDLESS: &str = "--threads 1 --book off --move-time 0";
const GOMOKU: &str = "set_game gomoku\nplay b h8\nplay w j9\nplay b a1\nplay w a15";
const GOMOCUP: &str = "START 20\nINFO timeout_turn 1000000\nBOARD\n2,2,1\n3,3,2\nDONE";

/// An engine in the middle of the search that the last line of `script` asks for.
fn searching(protocol: &str, script: &str) -> Process {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut engine =
        Process::flipfive(&format!("{protocol} {ENDLESS} --log {}", quoted(log.path())));
    engine.send(script);
    let last = format!("> {}\n", script.lines().last().unwrap());
    wait_until("the request's arrival", || std::fs::read_to_string(&log).unwrap().contains(&last));
    match protocol {
        "gtp" => script.lines().skip(1).for_each(|_| drop(engine.reply().unwrap())),
        "gomocup" => assert_eq!(engine.line(), "OK"),
        _ => assert_eq!(engine.line(), "set myname flipfive"),
    }
    assert_eq!(engine.line_within(PAUSE), None);
    engine
}

#[test]
fn an_interrupt_gets_the_best_move_so_far() {
    for script in ["genmove b", &format!("{GOMOKU}\ngenmove b")] {
        let mut engine = searching("gtp", script);
        engine.send("# interrupt");
        let vertex = engine.reply().unwrap();
        assert!(engine.ok("showboard").contains(&format!("Last move: black {vertex}")));
        assert_ne!(vertex, "pass");
    }
}

#[test]
fn an_interrupt_stops_earlier_searches_and_no_later_one() {
    let mut engine = Process::flipfive(ENDLESS);
    engine.send("# interrupt\nff-solve\nname\nff-solve\n# interrupt\nff-solve");
    assert_eq!(engine.reply().unwrap_err(), "interrupted");
    assert_eq!(engine.reply().unwrap(), "flipfive");
    assert_eq!(engine.reply().unwrap_err(), "interrupted");
    assert_eq!(engine.line_within(PAUSE), None);
    engine.send("#INTERRUPT\r");
    assert_eq!(engine.reply().unwrap_err(), "interrupted");
}

#[test]
fn the_end_of_input_ends_an_endless_search() {
    let mut engines = [
        (searching("gtp", "genmove b"), "= "),
        (searching("gtp", &format!("{GOMOKU}\nff-hint 2")), "= "),
        (searching("gomocup", GOMOCUP), ","),
        (searching("nboard", "nboard 2\nset depth 60\ngo"), "=== "),
    ];
    for (engine, reply) in &mut engines {
        let exit = engine.close();
        assert!(exit.success() && exit.lines().iter().any(|line| line.contains(*reply)));
    }
    let mut engine = Process::flipfive(ENDLESS);
    engine.send("lz-analyze");
    let exit = engine.close();
    assert!(exit.success() && exit.lines().last().unwrap().is_empty());
}

#[cfg(unix)]
#[test]
fn a_solve_ends_with_its_client() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let json = r#"{"jsonrpc":"2.0","id":1,"method":"position","params":{"game":"reversi"}}
        {"jsonrpc":"2.0","id":2,"method":"solve","params":{"game":"reversi"}}"#;
    for (protocol, script) in [("gtp", "name\nff-solve"), ("json", json)] {
        let mut command = crate::common::command(crate::common::FLIPFIVE, protocol);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{script}").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        wait_until("the engine's end", || child.try_wait().unwrap().is_some());
        assert!(child.wait().unwrap().success(), "{protocol}");
    }
}

#[test]
fn queued_searches_are_finished_even_after_the_end_of_input() {
    let start = || Process::flipfive("--threads 1 --book off --move-time 3600000 --nodes 300000");
    let script = ["ff-hint 1", "ff-hint 1", "boardsize 4", "ff-solve"];
    let mut engine = start();
    let one_by_one = script.map(|command| engine.ok(command));
    assert!(one_by_one[3].ends_with(" -10"));

    let mut engine = start();
    engine.send(&script.join("\n"));
    assert_eq!(engine.close().ok(), one_by_one.map(|reply| format!("= {reply}\n\n")).concat());
}

#[test]
fn every_clock_limits_a_search() {
    for clock in ["time_settings 2 0 0", "time_settings 0 0.1 1", "time_settings 0 1 10"] {
        let mut engine = Process::flipfive(ENDLESS);
        engine.ok(clock);
        assert_ne!(engine.ok("genmove b"), "pass");
    }
    let mut engine = Process::flipfive(ENDLESS);
    engine.ok("time_settings 1000000 0 0");
    engine.ok("time_left b -3 0");
    assert_ne!(engine.ok("genmove b"), "pass");
    // GoGui's way to say that there is no clock.
    searching("gtp", "time_settings 0 1 0\ngenmove b");

    for clock in ["timeout_turn 0", "timeout_match 500", "time_left -20"] {
        let mut engine = Process::flipfive(&format!("gomocup {ENDLESS}"));
        engine.send(&GOMOCUP.replace("BOARD", &format!("INFO {clock}\nBOARD")));
        assert!(engine.line() == "OK" && engine.line().contains(','));
    }

    let mut engine = Process::flipfive(&format!("nboard {ENDLESS}"));
    engine.send("set game (;GM[Othello]TI[99:00:00]TY[8]B[F5//356399]W[D6];)\ngo");
    assert!(engine.line().starts_with("nodestats ") && engine.line().starts_with("=== "));
}

#[test]
fn yxstop_gets_a_move_and_is_silent_when_idle() {
    let mut engine = searching("gomocup", GOMOCUP);
    // Piskvork sends INFO during a search.
    engine.send("INFO timeout_match 0");
    assert_eq!(engine.line_within(PAUSE), None);
    engine.send("yxstop");
    assert!(engine.line().contains(','));
    engine.send("yxstop\nTURN 19,19");
    assert_eq!(engine.line_within(PAUSE), None);
}

#[test]
fn end_during_a_search_is_silent_but_a_script_gets_its_move() {
    for script in [GOMOCUP, "START 15\nINFO timeout_turn 1000000\nSWAP2BOARD\nDONE"] {
        let mut engine = searching("gomocup", script);
        engine.send("END");
        let exit = engine.wait();
        assert!(exit.success() && exit.stdout.is_empty(), "{exit:?}");
    }

    let mut engine = Process::flipfive("gomocup");
    engine.send(&format!("{GOMOCUP}\nEND\nABOUT"));
    let exit = engine.wait();
    assert!(exit.success() && exit.lines().len() == 2, "{exit:?}");
}

#[test]
fn ping_and_quit_stop_nboard_searches() {
    for command in ["go", "hint 4", "analyze"] {
        let mut engine = Process::flipfive(&format!("nboard {ENDLESS}"));
        engine.send(&format!("set depth 60\nmove F5\nping 1\n{command}"));
        assert_eq!(engine.line(), "pong 1");
        std::thread::sleep(PAUSE);
        engine.send("ping 2");
        while engine.line() != "pong 2" {}
        engine.send("ping 3");
        assert_eq!(engine.line(), "pong 3");
        engine.send(&format!("{command}\nquit"));
        assert!(engine.wait().success());
    }
}

/// The CPU time that a process has used, in hundredths of a second.
#[cfg(target_os = "linux")]
fn ticks(process: &Process) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}

/// Whether all of a process's threads sleep. One that waits for a core does not.
#[cfg(target_os = "linux")]
fn is_idle(process: &Process) -> bool {
    std::fs::read_dir(format!("/proc/{}/task", process.id())).unwrap().all(|thread| {
        let stat = thread.and_then(|thread| std::fs::read_to_string(thread.path().join("stat")));
        stat.is_ok_and(|stat| stat.contains(") S "))
    })
}

/// Unpacked weights show in a process's memory.
#[test]
#[cfg(target_os = "linux")]
fn weights_are_unpacked_while_the_client_is_silent() {
    let peak_kib = |engine: &Process| engine.memory_kib("VmHWM").unwrap();
    let ready = |arguments| {
        let mut engine = Process::flipfive(arguments);
        engine.ok("clear_board");
        peak_kib(&engine)
    };
    let without = ready("--game tictactoe");
    let with = ready("");
    assert!(with > without + 4096);
    for (protocol, script) in [
        ("gtp", "boardsize 8"),
        ("nboard", "set depth 4"),
        ("nboard --size 4", "set game (;GM[Othello]TY[8]B[F5];)"),
    ] {
        let mut engine = Process::flipfive(protocol);
        engine.send(script);
        wait_until(script, || peak_kib(&engine) > with.midpoint(without));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn pondering_runs_from_a_move_to_the_next_line_and_only_when_on() {
    for (protocol, request, reply, question, answer) in [
        ("gtp", "genmove b", "", "name", "= flipfive"),
        ("gomocup", "START 15\nTURN 7,7", "OK", "RESTART", "OK"),
        ("nboard", "go\nping 1\nmove F5", "pong 1", "ping 2", "pong 2"),
    ] {
        for flag in ["", "--ponder on"] {
            let mut engine = Process::flipfive(&format!("{protocol} --threads 1 --depth 2 {flag}"));
            engine.send(request);
            while engine.line() != reply {}
            if flag.is_empty() {
                wait_until(&format!("{protocol} is idle after its move"), || is_idle(&engine));
            } else {
                let before = ticks(&engine);
                wait_until(&format!("{protocol} ponders"), || ticks(&engine) > before + 2);
            }
            engine.send(question);
            while engine.line() != answer {}
            wait_until(&format!("{protocol} {flag} is idle after a line"), || is_idle(&engine));
        }
    }
}

#[test]
fn the_weights_are_unpacked_before_the_first_reply() {
    let mut engine = Process::flipfive("");
    engine.ok("name");
    let Some(at_first) = engine.memory_kib("VmHWM") else { return };
    engine.ok("clear_board");
    // Unpacking takes over 20 MiB.
    assert!(engine.memory_kib("VmHWM").unwrap() < at_first + 4096);
}
