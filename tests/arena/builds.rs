//! Engines that change, or break, between the runs of a match.

use std::os::unix::fs::PermissionsExt;

use crate::check_clean;
use crate::common::{Folder, fixture};

const RULES: &str =
    "--engine gtp:flipfive --game tictactoe --threads 1 --hash 1 --nodes 50 --no-openings";
const SCRIPT: &str = "#!/bin/sh\nexec flipfive --seed 1\n";

/// A folder with an engine `new`, which takes any arguments, and a file `sub/net`.
fn folder() -> Folder {
    let folder = Folder::new().with("new", SCRIPT);
    std::fs::set_permissions(folder.path("new"), PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder.with("sub/net", "1")
}

#[test]
fn another_build_is_neither_resumed_nor_merged() {
    for (engine, file, name) in [
        ("gtp:./new", "new", "./new"),
        ("'gtp:nice ./new'", "new", "./new"),
        ("'gtp:./new --weights sub/net'", "sub/net", "sub/net"),
        ("'gtp:./new --weights=net' --first dir=sub", "sub/net", "net"),
        ("\"gtp:sh -c './new -w sub/net'\"", "sub/net", "sub/net"),
    ] {
        let folder = folder();
        let command = format!("match --engine {engine} {RULES} --games 4");
        folder.ok(&format!("{command} --shard 1/2 --results 1"));
        let saved = folder.read("1");
        folder.write(file, folder.read(file) + "# rebuilt\n");
        folder.refuses(&format!("{command} --results 1"), &format!(": {name} differs"));
        assert_eq!(folder.read("1"), saved);
        folder.ok(&format!("{command} --shard 2/2 --results 2"));
        folder.refuses("report 1 2", &format!(": {name} differs"));
    }
}

#[test]
fn a_file_that_a_setting_names_is_part_of_the_build() {
    let folder = folder().with("bad.sh", include_str!("bad-engine.sh"));
    let engine = r#""gtp:sh bad.sh 'printf \"= resign\n\n\"'" --first net=sub/net"#;
    let command = format!("match --engine {engine} {RULES} --games 2 --results r");
    folder.ok(&command);
    folder.write("sub/net", "2");
    folder.refuses(&command, "sub/net differs");
    std::fs::remove_file(folder.path("sub/net")).unwrap();
    folder.refuses(&command, "sub/net, which is missing");
}

#[test]
fn copies_of_a_build_merge_whatever_their_logs_hold() {
    let command = format!("match --engine 'gtp:./new sub/net --log out' {RULES} --games 4");
    let here = folder().with("out", "one");
    let there = folder().with("out", "two");
    here.ok(&format!("{command} --shard 1/2 --results 1"));
    there.ok(&format!("{command} --shard 2/2 --results 2"));
    check_clean(&here.with("2", there.read("2")).json("report 1 2"), 4);
}

#[test]
fn a_file_that_the_engine_creates_is_no_part_of_its_build() {
    let folder = folder();
    folder.write("new", "#!/bin/sh\necho started >>\"$1\"\nexec flipfive\n");
    let command = format!("match --engine 'gtp:./new trace' {RULES} --concurrency 2 --results r");
    for games in [2, 4, 6] {
        folder.ok(&format!("{command} --games {games}"));
    }
    check_clean(&folder.json("report r"), 6);
}

#[test]
fn an_engine_that_is_rebuilt_during_a_match_is_not_started_again() {
    let folder = Folder::new().with("bad.sh", include_str!("bad-engine.sh"));
    let engine = "\"gtp:sh bad.sh 'echo >>bad.sh; exit'\"";
    let run = folder.run(&format!("match --engine {engine} {RULES} --games 4"));
    assert!(run.code == Some(2) && run.stderr.contains("bad.sh has changed"), "{run:?}");
    assert!(run.stdout.contains("1 of 4 games"), "{run:?}");
}

#[test]
fn an_engine_that_is_broken_on_resuming_loses_no_games() {
    for (broken, cause) in
        [("exit 1", "fails as it starts"), ("exec sh bad.sh exit", "has made no move")]
    {
        let folder = folder().with("bad.sh", include_str!("bad-engine.sh"));
        folder.write("new", format!("#!/bin/sh\n[ -e broken ] && {broken}\nexec flipfive\n"));
        let command = format!("match --engine gtp:./new {RULES} --results r");
        folder.ok(&format!("{command} --games 2"));
        folder.write("broken", "");
        for games in [3, 10] {
            folder.refuses(&format!("{command} --games {games}"), cause);
        }
        std::fs::remove_file(folder.path("broken")).unwrap();
        folder.ok(&format!("{command} --games 10"));
        check_clean(&folder.json("report r"), 10);
    }
}

#[test]
fn a_renju_match_of_the_first_version_resumes_without_a_limit_of_stones() {
    let old = std::fs::read_to_string(fixture("project/e4d6a2e/soosyrv-match.jsonl")).unwrap();
    let folder = Folder::new().with("r", &old);
    let command = "match --engine gtp:flipfive --engine gtp:flipfive --game renju --nodes 300 \
                   --threads 1 --opening-rule soosyrv8 --games 2 --results r";
    let run = folder.run(command);
    assert!(run.stderr.contains("does not record its engines' builds"), "{run:?}");
    assert!(run.ok().contains("2 won, 0 lost"));
    let header = folder.read("r").strip_prefix(&old).unwrap().to_owned();
    assert!(header.contains(r#""files":{"flipfive":"#) && header.contains(r#""draw_after":null"#));
    assert_eq!(folder.run(command).stderr, "");
}
