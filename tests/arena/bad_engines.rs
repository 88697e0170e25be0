//! Engines that misbehave, and matches that are killed.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{FLIPFIVE, Folder, objects, quoted, wait_until};
use crate::{SEEDED, check_gone, standing};

fn folder() -> Folder {
    Folder::new().with("bad.sh", include_str!("bad-engine.sh"))
}

/// A match between flipfive and an engine that runs `action` in place of each move.
fn against(protocol: &str, action: &str, flags: &str) -> String {
    let bad = format!("{protocol}:sh bad.sh {}", quoted(action));
    let good = "'gtp:flipfive --threads 1 --hash 1 --depth 1'";
    format!("match --engine {good} --engine {} --games 2 {flags}", quoted(bad))
}

/// Checks that the bad engine loses both games, and is started anew for the second.
#[track_caller]
fn check_loses(protocol: &str, action: &str, flags: &str, reason: &str, detail: &str) {
    let folder = folder();
    let run = folder.run(&against(protocol, action, &format!("--no-openings --json {flags}")));
    let rows = objects(&run.stdout);
    assert_eq!((run.code, &rows[2]["wins"]), (Some(0), &json!(2)), "{run:?}");
    assert_eq!(rows[2]["engines"][1]["losses_by"], json!({ reason: 2 }), "{run:?}");
    assert!(rows[1]["detail"].as_str().unwrap().contains(detail), "{run:?}");
    assert_eq!(folder.read("starts").lines().count(), 2);
    check_gone(&folder.read("starts"));
}

#[test]
fn a_crash_loses() {
    for protocol in ["gtp", "gomocup", "nboard"] {
        check_loses(protocol, "echo oops >&2; exit 3", "", "crash", "3, after saying \"oops\"");
    }
    check_loses("gtp", "kill -KILL $$", "", "crash", "SIGKILL");
    // A child that keeps the output open does not hide the crash.
    check_loses("gtp", "sleep 600 & exit 4", "", "crash", "4");
}

#[test]
fn a_hang_loses() {
    check_loses("gtp", "sleep 600", "--timeout 4", "hang", "no reply in 4.00 s");
}

#[test]
fn a_late_move_loses_on_time() {
    check_loses("gomocup", "sleep 600", "--second move-time=50 --tolerance 50", "time", "0.10 s");
    check_loses("nboard", "sleep 600", "--second time=0.1+5 --tolerance 0", "time", "0.10 s");
}

#[test]
fn a_clock_runs_down_over_the_game() {
    let slow = "sleep 0.2; x=$((x + 2)); echo $x,0";
    let flags = "--no-openings --second time=0.5 --tolerance 0";
    let rows = folder().json(&against("gomocup", slow, flags));
    assert_eq!(rows[2]["engines"][1]["losses_by"], json!({ "time": 2 }));
}

#[test]
fn a_flood_loses() {
    check_loses("gtp", "yes", "", "flood", "no reply");
    check_loses("gomocup", "yes MESSAGE thinking", "", "flood", "no reply");
    check_loses("nboard", "cat /dev/zero", "", "flood", "1 MiB");
}

#[test]
fn an_illegal_move_loses() {
    check_loses("gtp", r"printf '= a1\n\n'", "", "illegal-move", "A1: it flips no disc");
    check_loses("gtp", r"printf '= pass\n\n'", "", "illegal-move", "passed");
    check_loses("gtp", r"printf '= \377\n\n'", "", "illegal-move", "no move");
    check_loses("gomocup", "echo 0,0", "", "illegal-move", "taken");
    check_loses("gomocup", "echo -1,-1", "", "illegal-move", "no move");
    check_loses("nboard", "echo === J9", "", "illegal-move", "off the board");
}

#[test]
fn an_error_for_a_move_loses() {
    check_loses("gtp", r"printf '? no\n\n'", "", "error", "genmove");
    check_loses("gomocup", "echo ERROR no", "", "error", "ERROR no");
}

#[test]
fn resigning_and_fouling_lose_without_a_restart() {
    let folder = folder().with("book", "g8a1f8a3h7a5h6a7");
    let rows = folder.json(&against("gtp", r"printf 'warning\n= resign\r\n\r\n'", "--no-openings"));
    assert_eq!([&rows[0]["result"], &rows[1]["result"]], ["B+R", "W+R"]);
    assert_eq!(folder.read("starts").lines().count(), 1);

    let rows = folder.json(&against("gomocup", "echo 7,7", "--game renju --openings book"));
    let ending = ["result", "reason", "detail"].map(|key| &rows[1][key]);
    assert_eq!(ending, ["W+", "foul", "H8: double three"]);
}

#[test]
fn an_engine_that_dies_at_once_ends_the_match() {
    let command = "match --engine gtp:false --engine gtp:flipfive --games 2 --no-openings";
    folder().refuses(command, "false fails as it starts");
}

#[test]
fn an_engine_that_cannot_be_restarted_ends_the_match_with_its_report() {
    let folder = folder();
    let script = format!("[ -e starts ] && exit 1\n{}", folder.read("bad.sh"));
    folder.write("bad.sh", script);
    let run = folder.run(&against("gtp", "exit 3", "--no-openings --sgf games"));
    assert!(run.code == Some(2) && run.stderr.contains("sh fails as it starts"), "{run:?}");
    assert!(run.stdout.contains("1 of 2 games"), "{run:?}");
    assert_eq!(folder.read("games").matches("RE[").count(), 1);
}

#[test]
fn no_process_outlives_a_match_however_it_ends() {
    let stubborn = "trap '' HUP INT TERM; sleep 600 & echo $! >>starts; : >thinking; wait";
    let killed = folder();
    let line = against("gtp", stubborn, "--no-openings");
    let mut child = killed.command(FLIPFIVE, &line).spawn().unwrap();
    wait_until("a search", || killed.path("thinking").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    check_gone(&killed.read("starts"));

    let folder = folder();
    folder.ok(&against(
        "gtp",
        r"sleep 600 & echo $! >>starts; printf '= resign\n\n'",
        "--no-openings",
    ));
    check_gone(&folder.read("starts"));
}

#[test]
fn a_killed_match_resumes_with_nothing_lost_or_counted_twice() {
    let folder = Folder::new().with("r", "");
    let flags = "--games 60 --concurrency 2";
    // Until the gate is open, the second engine stalls in its eighth game.
    let gated = SEEDED.replace("gtp:flipfive --seed 2", "gtp:sh gate.sh");
    let gate = "n=0; while read -r line; do
        case $line in clear_board) n=$((n + 1)); [ $n = 8 ] && [ ! -e open ] && sleep 600;; esac
        echo \"$line\"; done | flipfive --seed 2";
    let folder = folder.with("gate.sh", gate);
    let line = format!("{gated} {flags} --results r");
    let mut child = folder.command(FLIPFIVE, &line).stdout(Stdio::null()).spawn().unwrap();
    wait_until("some games", || folder.read("r").lines().count() > 10);
    folder.refuses(&line, "another match is writing");
    assert!(folder.ok("report r").contains(" of 60 games"));
    child.kill().unwrap();
    child.wait().unwrap();

    let folder = folder.with("open", "");
    let resumed = folder.json(&line);
    assert!(resumed.len() <= 51);
    assert_eq!(standing(&resumed), standing(&folder.json(&format!("{SEEDED} {flags}"))));
    let saved = objects(&folder.read("r"));
    let mut numbers: Vec<u64> =
        saved.iter().map(|row| &row["number"]).filter_map(Value::as_u64).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=60));
}
