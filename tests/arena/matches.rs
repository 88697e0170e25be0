//! Matches between two engines.

use serde_json::{Value, json};

use crate::common::{Folder, objects};
use crate::{SEEDED, SELF, check_clean, standing};

#[test]
fn every_protocol_plays_its_games() {
    let folder = Folder::new();
    for (protocol, flags) in [
        ("nboard", "--depth 2"),
        ("nboard", "--depth 2 --time 60+0.5"),
        ("gtp", "--size 10 --depth 1 --time 60"),
        ("gomocup", "--size 20 --nodes 200 --draw-after 40"),
        ("gomocup", "--game renju --depth 2 --no-openings --time 60 --draw-after 40"),
        ("gomocup", "--game caro-exact --size 9 --move-time 5 --tolerance 30000"),
    ] {
        let first = format!("'{protocol}:flipfive {protocol} --threads 1'");
        let second = "'gtp:flipfive --threads 1'";
        check_clean(
            &folder.json(&format!("match --engine {first} --engine {second} --games 2 {flags}")),
            2,
        );
    }
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let folder = Folder::new().with("book", "0,0, 1,0\n0,0, 0,0\n-1,-1\n");
    let flags = "--game standard --nodes 50 --openings book --games 4 --draw-after 6 --sgf out";
    let run = folder.run(&format!("{SELF} {flags} --first name=A --second name=B --json"));
    assert!(run.code == Some(1) && run.stderr.contains("book: game 2: move 2"), "{run:?}");
    let rows = objects(&run.stdout);
    for (game, start) in rows.iter().zip(["H8 I8 ", "H8 I8 ", "G9 ", "G9 "]) {
        let moves = game["moves"].as_str().unwrap();
        assert!(moves.starts_with(start) && moves.split(' ').count() == 6, "{game}");
        assert_eq!((&game["result"], &game["reason"]), (&json!("0"), &json!("stone-limit")));
    }
    let sgf = folder.read("out");
    assert_eq!([sgf.matches("PB[A]PW[B]").count(), sgf.matches("PB[B]PW[A]").count()], [2, 2]);
}

#[test]
fn generated_openings_differ_and_are_the_same_in_every_shard() {
    let folder = Folder::new();
    let command = format!("{SELF} --size 6 --depth 1 --games 24 --draw-after 1");
    let whole = folder.json(&format!("{command} --results whole"));
    assert_eq!(whole[24]["repeated_pairs"], 0);
    let shard = folder.json(&format!("{command} --shard 4/4"));
    for game in &shard[..6] {
        assert_eq!(*game, whole[game["number"].as_u64().unwrap() as usize - 1]);
    }
}

#[test]
fn a_match_of_the_first_version_goes_on_with_openings_that_may_repeat() {
    let engine = |name| json!({"name": name, "command": "gtp:flipfive", "settings": {"threads": "1", "hash": "1"}});
    let header = json!({
        "format": "flipfive-match", "version": 1, "game": "reversi", "size": 6, "games": 1,
        "engines": [engine("flipfive-1"), engine("flipfive-2")], "draw_after": 1,
        "openings": "generated from seed 0",
    });
    let game =
        r#"{"type":"game","number":2,"result":"0","reason":"stone-limit","moves":"","times":[]}"#;
    let folder = Folder::new().with("r", format!("{header}\n{game}\n"));
    for games in [4, 8] {
        let flags = format!("--size 6 --draw-after 1 --games {games} --results r");
        folder.ok(&format!("{SELF} {flags}"));
    }
    // Which openings are chosen depends on the search. Only a new match lengthens those drawn before.
    let lengths = |rows: Vec<Value>| {
        [2, 4, 6].map(|at| rows[at]["moves"].as_str().unwrap().split(' ').count())
    };
    assert_eq!(lengths(folder.json("report r")), [4; 3]);
    let new = lengths(folder.json(&format!("{SELF} --size 6 --draw-after 1 --games 8")));
    assert!(new.iter().any(|&length| length > 4), "{new:?}");
}

#[test]
fn an_sprt_stops_the_match_for_good() {
    let folder = Folder::new();
    let command = format!("{SEEDED} --games 1000 --sprt -50,150 --results r");
    let rows = folder.json(&command);
    assert!(rows.len() < 200 && rows.last().unwrap()["sprt"]["accepted"] == "H1");
    assert_eq!(folder.json(&command).len(), 1);
}

#[test]
fn a_match_resumes_from_a_file_cut_anywhere() {
    let folder = Folder::new();
    let command = format!("{SEEDED} --games 6 --results r");
    let whole = standing(&folder.json(&command));
    let saved = folder.read("r");
    let fourth_line = saved.match_indices('\n').nth(3).unwrap().0;
    for (cut, played) in
        [(fourth_line - 5, 4), (fourth_line, 3), (fourth_line + 1, 3), (saved.len(), 0)]
    {
        folder.write("r", &saved[..cut]);
        let rows = folder.json(&command);
        assert_eq!((standing(&rows), rows.len() - 1), (whole.clone(), played));
        assert_eq!(objects(&folder.read("r")).len(), 7);
    }
    assert_eq!(folder.json(&format!("{SEEDED} --games 8 --results r")).len(), 3);
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    let folder = Folder::new().with("notes", "mine").with("book", "(;GM[2]SZ[6];B[ed])");
    folder.ok(&format!("{SEEDED} --games 2 --results r"));
    let saved = folder.read("r");
    for (arguments, cause) in [
        ("match --engine gtp:flipfive".to_owned(), "--engine twice"),
        ("match --engine flipfive --engine flipfive".to_owned(), "gtp:COMMAND"),
        (
            "match --engine gtp:./no --engine gtp:flipfive --sgf notes".to_owned(),
            "cannot start ./no",
        ),
        ("match --engine gomocup:a --engine nboard:b".to_owned(), "cannot play gomoku"),
        (format!("{SELF} --first depth=x"), "depth must be"),
        (format!("{SELF} --first colour=red"), "refuses `ff-set colour red`"),
        (format!("{SELF} --time 1e30"), "time must be"),
        (format!("{SELF} --shard 3/2"), "K from 1 to N"),
        (format!("{SELF} --openings book"), "it is reversi 6x6"),
        (format!("{SELF} --results notes"), "not a result file"),
        (format!("{SEEDED} --depth 3 --results r"), "another match"),
        (format!("{SEEDED} --results new --sgf ./new"), "also an input"),
        (format!("{SEEDED} --openings notes --sgf notes"), "also an input"),
        (format!("{SEEDED} --results r --log ./r"), "also an input"),
        (format!("{SEEDED} --timeout 0"), "above 0"),
        (format!("{SEEDED} --sgf nowhere/games"), "cannot write"),
        ("report r --sgf r".to_owned(), "also an input"),
        ("report r --sgf - --json".to_owned(), "an output each"),
    ] {
        folder.refuses(&arguments, cause);
    }
    assert_eq!((folder.read("notes"), folder.read("r")), ("mine".to_owned(), saved));
}

#[test]
fn a_mistyped_match_can_be_corrected() {
    let folder = Folder::new();
    folder.refuses("match --engine gtp:./typo --engine gtp:flipfive --results r", "cannot start");
    folder.ok(&format!("{SEEDED} --games 2 --results r"));
    assert_eq!(objects(&folder.read("r")).len(), 3);
    check_clean(&folder.json("report r"), 2);
}
