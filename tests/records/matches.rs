use serde_json::{Value, json};

use crate::{Folder, objects};

const SELF: &str = "match --engine gtp:flipfive --engine gtp:flipfive --threads 1 --hash 1";
/// Seeded engines, whose games repeat.
pub const SEEDED: &str = "match --engine 'gtp:flipfive --seed 1' --engine 'gtp:flipfive --seed 2' \
                          --game tictactoe --threads 1 --hash 1 --nodes 50 --second level=1";

/// What a report says of the games, without their times.
pub fn standing(rows: &[Value]) -> Value {
    let report = rows.last().unwrap();
    ["games", "wins", "losses", "draws", "pairs", "elo"].map(|key| report[key].clone()).into()
}

/// Checks that a match was played out, with no fault on either side.
pub fn check_clean(rows: &[Value], count: usize) {
    let (report, games) = rows.split_last().unwrap();
    assert_eq!((games.len(), &report["games"]), (count, &json!(count)));
    for game in games {
        assert!(game["reason"] == "rules" || game["reason"] == "stone-limit", "{game}");
    }
}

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
    assert!(run.code == Some(1) && run.err.contains("book: game 2: move 2"), "{run:?}");
    let rows = objects(&run.out);
    for (game, start) in rows.iter().zip(["H8 I8 ", "H8 I8 ", "G9 ", "G9 "]) {
        let moves = game["moves"].as_str().unwrap();
        assert!(moves.starts_with(start) && moves.split(' ').count() == 6, "{game}");
        assert_eq!((&game["result"], &game["reason"]), (&json!("0"), &json!("stone-limit")));
    }
    let sgf = folder.read("out");
    assert_eq!([sgf.matches("PB[A]PW[B]").count(), sgf.matches("PB[B]PW[A]").count()], [2, 2]);
}

#[test]
fn the_report_counts_for_the_first_engine() {
    let rows = Folder::new().json(&format!("{SELF} --size 6 --depth 2 --second level=1 --games 6"));
    let (report, games) = rows.split_last().unwrap();
    let lead = |(game, sign): (&Value, f64)| {
        let lead = game["result"].as_str().unwrap().replace("B+", "").replace("W+", "-");
        sign * lead.parse::<f64>().unwrap()
    };
    let leads: Vec<f64> = games.iter().zip([1.0, -1.0].into_iter().cycle()).map(lead).collect();
    assert_eq!(report["wins"], leads.iter().filter(|&&lead| lead > 0.0).count());
    assert!(
        (report["disc_margin"].as_f64().unwrap() - leads.iter().sum::<f64>() / 6.0).abs() < 1e-9
    );
    assert_eq!(report["engines"][1]["settings"]["level"], "1");
    assert!(report["engines"][0]["ms_per_move"].as_f64().unwrap() > 0.0);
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
fn shards_merge_into_the_whole_match() {
    let folder = Folder::new();
    let whole = standing(&folder.json(&format!("{SEEDED} --games 14 --concurrency 3")));
    for (shard, games) in [(1, 6), (2, 4), (3, 4)] {
        let flags = format!("--games 14 --shard {shard}/3 --results {shard}");
        check_clean(&folder.json(&format!("{SEEDED} {flags}")), games);
    }
    assert_eq!(standing(&folder.json("report 3 1 2 1")), whole);
    assert!(folder.ok("report 1 2").contains("10 of 14 games"));
    folder.ok(&format!("{SEEDED} --games 18 --shard 2/3 --results 2"));
    assert!(folder.ok("report 1 2 3").contains("16 of 18 games"));

    folder.ok(&format!("{SEEDED} --games 2 --seed 5 --results other"));
    folder.refuses("report 1 other", "differs in the openings");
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
        std::fs::write(folder.path("r"), &saved[..cut]).unwrap();
        let rows = folder.json(&command);
        assert_eq!((standing(&rows), rows.len() - 1), (whole.clone(), played));
        assert_eq!(objects(&folder.read("r")).len(), 7);
    }
    assert_eq!(folder.json(&format!("{SEEDED} --games 8 --results r")).len(), 3);
}

#[test]
fn the_first_format_version_still_opens() {
    let file = r#"{"format":"flipfive-match","version":1,"game":"tictactoe","size":3,"engines":[{"name":"a","command":"gtp:a","settings":{}},{"name":"b","command":"gtp:b","settings":{}}],"openings":"","draw_after":null,"sprt":null,"games":2}
{"type":"game","number":1,"result":"B+","reason":"rules","moves":"A1 B1 A2 B2 A3","times":[null,8,1,8,3]}
{"type":"game","number":2,"result":"W+T","reason":"time","moves":"A1 B1","times":[null,5]}
"#;
    let folder = Folder::new().with("1", file).with("2", file.replace(":1,\"game", ":2,\"game"));
    let report = folder.ok("report 1");
    assert!(report.contains("2 won, 0 lost") && report.contains("1 lost by time"), "{report}");
    assert!(report.contains("a: gtp:a\n  3.0 ms a move, 5.0 at most"), "{report}");
    assert!(folder.ok("report 1 --sgf -").ends_with(";B[ac];W[bc]MT[0.005])\n"));
    folder.refuses("report 2", "format version 2");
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
