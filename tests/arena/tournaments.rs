//! Three or more engines, and the scores that engines give.

use serde_json::{Value, json};

use crate::common::{Folder, objects};

const TERMS: &str = "--size 6 --threads 1 --hash 1 --book off";

/// A match of seeded engines that search to these depths.
fn among(depths: &[u32], flags: &str) -> String {
    let engines =
        depths.iter().map(|depth| format!("--engine 'gtp:flipfive --seed 1 --depth {depth}' "));
    format!("match {} {TERMS} {flags}", String::from_iter(engines))
}

/// Each engine's command, results and rating, best first.
fn ranking(rows: &[Value]) -> Vec<Value> {
    let standings = rows.last().unwrap();
    assert_eq!(standings["type"], "standings");
    let rounded = |elo: &Value| elo.as_f64().map(|elo| (elo * 1000.0).round() as i64);
    let row = |it: &Value| {
        json!([
            it["command"],
            it["games"],
            it["points"],
            rounded(&it["elo"]["estimate"]),
            rounded(&it["elo"]["low"])
        ])
    };
    standings["engines"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_round_robin_credits_every_game_and_fits_one_list() {
    let folder = Folder::new();
    let names = "--first name=a --second name=b --nth 3:name=c";
    let rows =
        folder.json(&among(&[1, 6, 2], &format!("--games 6 --concurrency 2 --results r {names}")));
    assert_eq!(rows.len(), 18 + 3 + 1);
    let engines = rows[21]["engines"].as_array().unwrap();
    let elo = |engine: &Value| engine["elo"]["estimate"].as_f64().unwrap();
    assert!(engines.is_sorted_by(|a, b| elo(a) >= elo(b) - 1e-6) && engines[0]["name"] == "b");
    assert!(engines.iter().map(elo).sum::<f64>().abs() < 1e-6);
    for engine in engines {
        let has_won = |game: &&Value| {
            let is_odd = game["number"].as_u64().unwrap() % 2 == 1;
            let winner =
                ["B", "W"].iter().position(|c| game["result"].as_str().unwrap().starts_with(c));
            winner.is_some_and(|colour| {
                game["pairing"][colour ^ usize::from(!is_odd)] == engine["name"]
            })
        };
        assert_eq!(
            (&engine["wins"], &engine["games"]),
            (&json!(rows[..18].iter().filter(has_won).count()), &json!(12))
        );
    }
    let text = folder.ok("report r --sgf games");
    assert!(
        text.starts_with("3 engines: reversi 6x6, 18 games") && text.contains("\n1  b  "),
        "{text}"
    );
    assert_eq!(folder.read("games").matches("PB[c]PW[a]").count(), 3);
}

#[test]
fn equal_engines_stand_in_the_order_of_their_names() {
    let flags = "--games 2 --first name=c --second name=a --nth 3:name=b";
    let rows = Folder::new().json(&among(&[2, 2, 2], flags));
    let engines = rows.last().unwrap()["engines"].as_array().unwrap();
    assert!(engines.iter().all(|engine| engine["score"] == 0.5));
    assert_eq!(Vec::from_iter(engines.iter().map(|engine| &engine["name"])), ["a", "b", "c"]);
}

#[test]
fn a_gauntlet_pairs_only_the_first_engine() {
    let rows = Folder::new().json(&among(&[1, 2, 3, 4], "--games 2 --gauntlet"));
    assert_eq!(rows.len(), 6 + 3 + 1);
    assert!(rows[..6].iter().all(|game| game["pairing"][0] == "flipfive-1"));
}

#[test]
fn shards_resumed_files_and_separate_pairings_give_the_same_standings() {
    let folder = Folder::new();
    let run = |flags: &str| folder.json(&among(&[1, 2, 3], flags));
    let whole = ranking(&run("--games 4"));
    run("--games 4 --shard 1/2 --results 1");
    run("--games 4 --shard 2/2 --results 2");
    assert_eq!(ranking(&folder.json("report 2 1 2")), whole);
    assert!(folder.ok("report 1").contains("6 of 12 games"));

    run("--games 2 --results r");
    let saved = folder.read("r");
    folder.write("r", &saved[..saved.len() - 9]);
    let rows = run("--games 4 --results r");
    assert_eq!((ranking(&rows), rows.len()), (whole.clone(), 7 + 3 + 1));

    for (file, depths) in [("x", [1, 2]), ("y", [2, 3]), ("z", [1, 3])] {
        folder.ok(&among(&depths, &format!("--games 4 --results {file}")));
    }
    assert_eq!(ranking(&folder.json("report x y z")), whole);
    assert_eq!(ranking(&folder.json("report y r")), whole);

    folder.ok(&among(&[4, 5], "--games 2 --results apart"));
    assert!(folder.ok("report x apart").contains("no chain of games"));
    folder.ok(&among(&[1, 4], "--games 2 --results small").replace("size 6", "size 4"));
    folder.refuses("report x small", "differs in the game");
    folder.refuses(&among(&[1, 2, 3], "--gauntlet --results r"), "differs in the --gauntlet");
    folder.refuses(&among(&[1, 2, 4], "--results r"), "further engines");
}

#[test]
fn a_tournament_that_cannot_be_played_does_not_begin() {
    let folder = Folder::new();
    folder.refuses(&among(&[1, 2], "--engine gtp:./no --json --results r"), "cannot start ./no");
    let mistyped = "--engine 'gtp:flipfive --typo' --json --results r";
    folder.refuses(&among(&[1, 2], mistyped), "flipfive-3 fails as it starts");
    assert!(!folder.path("r").exists());
    folder.refuses(&among(&[1, 2, 3], "--sprt 0,5"), "between two engines");
    folder.refuses(&among(&[1, 2, 3], "--nth 4:name=d"), "the engines are 1 to 3");
    folder.refuses(&among(&[1, 2], "--adjudicate-win 5,0"), "MOVES must be above 0");
}

#[test]
fn scores_that_agree_end_a_game() {
    for (protocol, game, lead) in [("nboard", "reversi", 6.0), ("gomocup", "gomoku", 300.0)] {
        let engines = format!(
            "--engine '{protocol}:flipfive {protocol} --threads 1' --engine 'gtp:flipfive --threads 1'"
        );
        let flags =
            format!("--game {game} --depth 3 --games 4 --adjudicate-win {lead},1 --results r");
        let folder = Folder::new();
        let rows = folder.json(&format!("match {engines} {flags}"));
        let adjudicated =
            Vec::from_iter(rows.iter().filter(|game| game["reason"] == "adjudication"));
        assert!(!adjudicated.is_empty(), "{rows:?}");
        for game in adjudicated {
            let winner = usize::from(game["result"] == "W+");
            let scores = game["scores"].as_array().unwrap();
            let last =
                |side| scores.iter().skip(side).step_by(2).filter_map(Value::as_f64).next_back();
            assert!(last(winner).unwrap() >= lead && last(1 - winner).unwrap() <= -lead, "{game}");
        }
        assert_eq!(objects(&folder.ok("report r --json")), rows);
    }
}
