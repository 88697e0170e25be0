//! Matches among real signals, folders and engines written for other managers.

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use crate::common::{Folder, command, objects, quoted, wait_until};
use crate::{SEEDED, check_clean};

#[test]
fn a_game_lost_on_time_after_the_match_was_suspended_is_played_again() {
    // Black has no clock. It moves once the match has been suspended, and resigns when asked again.
    let black = r"if [ -e thinking ]; then printf '= resign\n\n'; else
        : >thinking; until [ -e resumed ]; do sleep 0.01; done; printf '= h8\n\n'; fi";
    let black = quoted(format!("gtp:sh bad.sh {}", quoted(black)));
    // White never moves, so the first try is lost on time at any speed.
    let white = "\"gomocup:sh bad.sh 'sleep 600'\" --second move-time=50 --tolerance 0";
    let folder = Folder::new().with("bad.sh", include_str!("bad-engine.sh"));
    let mut running = folder
        .start(&format!("match --engine {black} --engine {white} --no-openings --games 1 --json"));
    let signal = |name| command("kill", &format!("{name} {}", running.id())).status().unwrap();
    wait_until("a search", || folder.path("thinking").exists());
    assert!(signal("-STOP").success());
    // A match takes only a long silence for a suspension.
    std::thread::sleep(Duration::from_secs(1));
    assert!(signal("-CONT").success());
    folder.write("resumed", "");
    let exit = running.wait();
    assert!(exit.stderr.contains("game 1 is played again"), "{exit:?}");
    let rows = objects(&exit.ok());
    assert!(rows.len() == 2 && rows[0]["result"] == "W+R" && rows[1]["games"] == 1, "{rows:?}");
}

#[test]
fn a_match_in_which_an_engine_never_moved_does_not_claim_its_file() {
    let folder = Folder::new().with("bad.sh", include_str!("bad-engine.sh"));
    folder.ok(
        "match --engine gtp:flipfive --engine 'gtp:sh bad.sh exit' --games 2 --depth 1 --results r",
    );
    check_clean(&folder.json(&format!("{SEEDED} --games 2 --results r")), 2);
}

#[test]
fn a_gomocup_engine_is_managed_as_under_piskvork() {
    // It ends its lines with CR, only suggests its moves, and notes all that it hears.
    let brain = r#"#!/bin/sh
        while read -r line; do
            echo "$line" >>heard
            case $line in
            START*) printf 'OK\r' ;;
            BEGIN* | TURN* | DONE*) x=$((x + 2)); printf 'MESSAGE hm\rSUGGEST %s,0\r' $x ;;
            PLAY*) printf '%s,1\r' $x ;;
            esac
        done"#;
    let folder = Folder::new();
    ["home", "away"].iter().for_each(|name| std::fs::create_dir(folder.path(name)).unwrap());
    let folder = folder.with("home/brain", brain);
    std::fs::set_permissions(folder.path("home/brain"), PermissionsExt::from_mode(0o755)).unwrap();
    let engines = "--engine gomocup:home/brain --engine gtp:flipfive --second nodes=50,threads=1";
    for (settings, place) in [("", "home"), ("--first dir=away", "away")] {
        let flags = format!("--games 1 --no-openings --draw-after 3 {settings}");
        let rows = folder.json(&format!("match {engines} {flags}"));
        let moves = Vec::from_iter(rows[0]["moves"].as_str().unwrap().split(' '));
        assert_eq!([moves[0], moves[2]], ["C14", "E14"]);
        let heard = folder.read(&format!("{place}/heard"));
        assert!(heard.contains("INFO max_memory 367001600\r\n") && heard.contains("PLAY 2,0\r\n"));
    }
}

#[test]
fn an_nboard_engine_is_told_its_clock_as_ggf_writes_it() {
    let engines = "--engine 'nboard:flipfive nboard' --engine gtp:flipfive --depth 1 --games 1";
    for (time, told, least) in
        [("2.5+0.1", "TI[00:02", 0.0), ("5:00", "TI[05:00", 0.0), ("0.25", "TI[00:01", 0.75)]
    {
        let folder = Folder::new();
        let flags =
            format!("--time {time} --tolerance 60000 --no-openings --draw-after 7 --log log");
        folder.ok(&format!("match {engines} {flags}"));
        let log = folder.read("log");
        let (_, first_move) = log.split_once("> move ").unwrap().1.split_once("//").unwrap();
        let seconds: f64 = first_move.lines().next().unwrap().parse().unwrap();
        assert!(log.contains(told) && seconds >= least, "{log}");
    }
}
