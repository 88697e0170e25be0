//! Matches that are interrupted.

use crate::check_gone;
use crate::common::{Folder, command, objects, quoted, wait_until};

/// Sends a signal during the third game, and checks that the two games before it are kept.
fn interrupt(signal: &str, reaches_engine: bool) {
    let action =
        r"n=$((n + 1)); if [ $n = 3 ]; then : >thinking; read -r _; fi; printf '= resign\n\n'";
    let engine = quoted(format!("gtp:sh bad.sh {}", quoted(action)));
    let line = format!(
        "match --engine {engine} --engine gtp:flipfive --game tictactoe --threads 1 --hash 1 \
         --nodes 50 --no-openings --timeout 600 --results r --sgf games --json"
    );
    let folder = Folder::new().with("bad.sh", include_str!("bad-engine.sh"));
    // The shell gives the status as a user sees it.
    let shell = quoted(format!("flipfive {line} & echo $! >pid; wait $!"));
    let mut running =
        crate::common::Process::spawn(&mut folder.command("sh", &format!("-c {shell}")));
    wait_until("the third game", || folder.path("thinking").exists());
    let engine = if reaches_engine { folder.read("starts") } else { String::new() };
    let targets = format!("-{signal} {engine} {}", folder.read("pid"));
    assert!(command("kill", &targets).status().unwrap().success());

    let exit = running.wait();
    assert_eq!(exit.code, Some(if signal == "INT" { 130 } else { 143 }), "{exit:?}");
    let rows = objects(&exit.stdout);
    assert_eq!(rows[2]["engines"][0]["losses_by"], serde_json::json!({ "resignation": 2 }));
    assert!(rows[2]["games"] == 2 && rows[2]["planned"] == 100, "{rows:?}");
    assert_eq!(folder.read("games").matches("RE[").count(), 2);
    assert_eq!(folder.json("report r"), rows);
    check_gone(&folder.read("starts"));
}

#[test]
fn ctrl_c_keeps_the_report_and_the_games() {
    interrupt("INT", false);
}

#[test]
fn a_signal_that_also_kills_an_engine_is_no_crash() {
    interrupt("TERM", true);
}
