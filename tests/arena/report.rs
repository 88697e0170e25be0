//! Reports, and the result files that they are made from.

use serde_json::{Value, json};

use crate::common::{Folder, objects};
use crate::{SEEDED, SELF, check_clean, standing};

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
fn the_first_format_version_still_opens() {
    let file = r#"{"format":"flipfive-match","version":1,"game":"tictactoe","size":3,"engines":[{"name":"a","command":"gtp:a","settings":{}},{"name":"b","command":"gtp:b","settings":{}}],"openings":"","draw_after":null,"sprt":null,"games":2}
{"type":"game","number":1,"result":"B+","reason":"rules","moves":"A1 B1 A2 B2 A3","times":[null,8,1,8,3]}
{"type":"game","number":2,"result":"W+T","reason":"time","moves":"A1 B1","times":[null,5]}
"#;
    let folder = Folder::new().with("1", file).with("2", file.replace(":1,\"game", ":3,\"game"));
    let report = folder.ok("report 1");
    assert!(report.contains("2 won, 0 lost") && report.contains("1 lost by time"), "{report}");
    assert!(report.contains("a: gtp:a\n  3.0 ms a move, 5.0 at most"), "{report}");
    assert!(folder.ok("report 1 --sgf -").ends_with(";B[ac];W[bc]MT[0.005])\n"));
    folder.refuses("report 2", "format version 3");
}

#[test]
fn a_damaged_result_is_reported_and_played_again() {
    let folder = Folder::new();
    let command = format!("{SEEDED} --games 4 --results r --json");
    folder.ok(&command);
    let damaged = folder.read("r").replace("\"number\":2", "\"number\":3");
    let folder = folder.with("r", &damaged);
    let run = folder.run(&command);
    assert!(run.code == Some(1) && run.stderr.contains("line 3 is damaged"), "{run:?}");
    let rows = objects(&run.stdout);
    assert_eq!((rows.len(), &rows[0]["number"], &rows[1]["games"]), (2, &json!(2), &json!(4)));
    assert!(folder.read("r").starts_with(&damaged));
}

#[test]
fn either_header_of_an_extended_match_can_be_damaged() {
    let folder = Folder::new();
    folder.ok(&format!("{SEEDED} --games 2 --results r"));
    folder.ok(&format!("{SEEDED} --games 4 --results r"));
    let clean = folder.read("r");
    for (at, _) in clean.match_indices("\"game\":\"tictactoe") {
        let damaged = clean[..at].to_owned() + &clean[at..].replacen("tictactoe", "tictactod", 1);
        folder.write("r", damaged);
        let run = folder.run("report r");
        assert!(run.code == Some(1) && run.stderr.contains("is damaged"), "{run:?}");
        assert!(run.stdout.contains("4 games"), "{run:?}");
    }
}

#[test]
fn the_games_are_written_in_the_format_that_the_extension_names() {
    let folder = Folder::new();
    let command = format!("{SELF} --depth 1 --no-openings --draw-after 10 --games 2");
    let run = folder.run(&format!("{command} --results r --sgf games.pgn"));
    assert!(run.success() && run.stderr.contains("left out"), "{run:?}");
    assert!(folder.read("games.pgn").starts_with('['));
    folder.ok("report r --sgf games.sgf");
    let moves = |file| folder.ok(&format!("convert {file} --to transcript"));
    assert_eq!(moves("games.pgn"), moves("games.sgf"));

    folder.refuses("report r --sgf x.svg", "cannot be written as .svg");
    for (flags, cause) in [
        ("--sgf x.svg", "cannot be written as .svg"),
        ("--sgf x.psq", "cannot hold reversi"),
        ("--sgf x.psq --game gomoku", "holds only one game"),
        ("--results x.sgf", "use --sgf"),
    ] {
        folder.refuses(&format!("{command} {flags}"), cause);
    }
}
