//! Commands among real pipes, terminals, signals and folders.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::faults::wait_until;
use crate::matches::{SEEDED, check_clean};
use crate::{Folder, objects};

#[test]
fn a_closed_stdout_costs_no_output_file() {
    let folder = Folder::new().with("games", "f5d6\nf5f6\n");
    folder.ok("train play --games 30 --depth 1 --threads 1 --out played");
    folder.ok(&format!("{SEEDED} --games 2 --results saved"));
    for (arguments, file, text, count) in [
        ("analyze games --depth 1 --sgf a".to_owned(), "a", "GM[2]", 2),
        (format!("{SEEDED} --games 4 --json --sgf b"), "b", "RE[", 4),
        (format!("{SEEDED} --games 4 --json --results c"), "c", "\"number\"", 4),
        ("report saved --json --sgf d".to_owned(), "d", "RE[", 2),
        ("train fit played --epochs 1 --threads 1 --out e".to_owned(), "e", "flip5wts", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let status = folder.command(&format!("flipfive {arguments}")).stdout(closed).status();
        assert!(status.unwrap().success(), "{arguments}");
        let written = std::fs::read(folder.path(file)).unwrap();
        assert_eq!(String::from_utf8_lossy(&written).matches(text).count(), count, "{arguments}");
    }
}

#[test]
fn escape_codes_in_names_do_not_reach_the_terminal() {
    let name = "a\x1b[2J\u{9b}b";
    let folder = Folder::new().with(name, "f5d6\nf5f5\n");
    std::os::unix::fs::symlink(crate::FLIPFIVE, folder.path(&format!("{name}.exe"))).unwrap();
    let engines = format!("--engine 'gtp:./{name}.exe' --engine gtp:flipfive --game tictactoe");
    for arguments in [
        format!("analyze '{name}' --depth 1"),
        format!("analyze '{name}' --depth 1 --json"),
        format!("convert '{name}-absent'"),
        format!("solve '{name}-absent'"),
        format!("match {engines} --games 2 --verbose --results r"),
        "report r".to_owned(),
        format!("train play --games 1 --depth 1 --out '{name}.games'"),
    ] {
        let run = folder.run(&arguments);
        let printed = run.out + &run.err;
        assert!(printed.contains(r"a\u001b[2J\u009bb"), "{printed:?}");
        assert!(!printed.contains(['\x1b', '\u{9b}']), "{printed:?}");
    }
    // This makes the parser of arguments write as it does to a terminal.
    let mut command = folder.command(&format!("flipfive perft 1 '{name}'"));
    let refusal = String::from_utf8(command.env("CLICOLOR_FORCE", "1").output().unwrap().stderr);
    assert!(
        refusal
            .as_ref()
            .is_ok_and(|text| text.contains("error") && !text.contains(['\x1b', '\u{9b}'])),
        "{refusal:?}"
    );
}

#[test]
fn a_game_lost_on_time_while_the_match_was_suspended_is_played_again() {
    // The engine's first move waits until the match is suspended. After that it is quick.
    let gate = "while read -r line; do
        case $line in genmove*) : >thinking; until [ -e suspended ]; do sleep 0.01; done;; esac
        echo \"$line\"; done | flipfive";
    let folder = Folder::new().with("gate.sh", gate);
    let line = "flipfive match --engine 'gtp:sh gate.sh' --engine gtp:flipfive --game tictactoe \
                --threads 1 --no-openings --games 1 --move-time 3000 --tolerance 0 --json";
    let child = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let signal =
        |name: &str| Command::new("kill").args([name, &child.id().to_string()]).status().unwrap();
    wait_until("a search", || folder.path("thinking").exists());
    signal("-STOP");
    std::fs::write(folder.path("suspended"), "").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(3100));
    signal("-CONT");
    let output = child.wait_with_output().unwrap();
    check_clean(&objects(&String::from_utf8(output.stdout).unwrap()), 1);
    assert!(String::from_utf8(output.stderr).unwrap().contains("game 1 is played again"));
}

#[test]
fn a_match_in_which_an_engine_never_moved_does_not_claim_its_file() {
    let folder = Folder::new();
    folder.ok("match --engine gtp:flipfive --engine gtp:false --games 2 --depth 1 --results r");
    check_clean(&folder.json(&format!("{SEEDED} --games 2 --results r")), 2);
}

#[test]
fn a_damaged_result_is_reported_and_played_again() {
    let folder = Folder::new();
    let command = format!("{SEEDED} --games 4 --results r --json");
    folder.ok(&command);
    let damaged = folder.read("r").replace("\"number\":2", "\"number\":3");
    let folder = folder.with("r", &damaged);
    let run = folder.run(&command);
    assert!(run.code == Some(1) && run.err.contains("line 3 is damaged"), "{run:?}");
    let rows = objects(&run.out);
    assert_eq!((rows.len(), &rows[0]["number"], &rows[1]["games"]), (2, &json!(2), &json!(4)));
    assert!(folder.read("r").starts_with(&damaged));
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
fn an_nboard_engine_is_told_its_clock_as_ggf_spells_it() {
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

#[test]
fn either_header_of_an_extended_match_can_be_damaged() {
    let folder = Folder::new();
    folder.ok(&format!("{SEEDED} --games 2 --results r"));
    folder.ok(&format!("{SEEDED} --games 4 --results r"));
    let clean = folder.read("r");
    for (at, _) in clean.match_indices("\"game\":\"tictactoe") {
        let damaged = clean[..at].to_owned() + &clean[at..].replacen("tictactoe", "tictactod", 1);
        std::fs::write(folder.path("r"), damaged).unwrap();
        let run = folder.run("report r");
        assert!(run.code == Some(1) && run.err.contains("is damaged"), "{run:?}");
        assert!(run.out.contains("4 games"), "{run:?}");
    }
}
