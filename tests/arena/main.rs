//! `match` and `report`: matches, tournaments, and engines that misbehave.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod bad_engines;
#[cfg(unix)]
mod builds;
mod matches;
mod openings;
mod peers;
mod report;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod surroundings;
mod tournaments;
mod verdicts;

use serde_json::{Value, json};

const SELF: &str = "match --engine gtp:flipfive --engine gtp:flipfive --threads 1 --hash 1";
/// Seeded engines, whose games repeat.
const SEEDED: &str = "match --engine 'gtp:flipfive --seed 1' --engine 'gtp:flipfive --seed 2' \
                          --game tictactoe --threads 1 --hash 1 --nodes 50 --second level=1";

/// What a report says of the games, without their times.
fn standing(rows: &[Value]) -> Value {
    let report = rows.last().unwrap();
    ["games", "wins", "losses", "draws", "pairs", "elo"].map(|key| report[key].clone()).into()
}

/// Checks that a match was played out, with no fault on either side.
fn check_clean(rows: &[Value], count: usize) {
    let (report, games) = rows.split_last().unwrap();
    assert_eq!((games.len(), &report["games"]), (count, &json!(count)));
    for game in games {
        assert!(game["reason"] == "rules" || game["reason"] == "stone-limit", "{game}");
    }
}

/// Waits until the processes with these ids, one a line, have ended.
#[cfg(unix)]
fn check_gone(pids: &str) {
    for pid in pids.lines() {
        common::wait_until(&format!("the end of process {pid}"), || {
            let ps = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output();
            matches!(ps.unwrap().stdout.trim_ascii(), [] | [b'Z', ..])
        });
    }
}
