use serde_json::{Value, json};

use crate::{Folder, objects};

const QUICK: &str = "--threads 1 --hash 1 --depth 4";
/// White leaves an open three unanswered, and Black then plays elsewhere.
const GOMOKU: &str = "h8a1i8a15j8o1o15";

fn column(moves: &[Value], key: &str) -> Value {
    moves.iter().filter(|row| row["type"] == "move").map(|row| row[key].clone()).collect()
}

#[test]
fn tic_tac_toe_is_judged_exactly() {
    // An edge loses to the centre; the opposite edge then throws the win away.
    let rows = Folder::new().with("game", "b2b1b3").json("analyze game --game tictactoe");
    assert_eq!(column(&rows, "score"), json!(["+0", "-1", "+0"]));
    assert_eq!(column(&rows, "best_score"), json!(["+0", "+0", "+1"]));
    assert_eq!(column(&rows, "loss"), json!([0.0, 50.0, 50.0]));
    assert_eq!(column(&rows, "mark"), json!([null, "blunder", "missed-win"]));
}

#[test]
fn a_missed_open_four_is_marked() {
    let rows = Folder::new().with("game", GOMOKU).json(&format!("analyze game {QUICK}"));
    assert_eq!((&rows[0]["game"], &rows[0]["assumed"]), (&json!("gomoku"), &json!(true)));
    let missed = &rows[7];
    assert_eq!((&missed["move"], &missed["mark"]), (&json!("O15"), &json!("missed-win")));
    assert!(missed["best"] == "G8" || missed["best"] == "K8", "{missed}");
}

/// With exact scores, the result is the start's worth, less Black's losses, plus White's.
#[test]
fn reversi_losses_add_up_to_the_result() {
    let folder = Folder::new();
    let engines = "--engine gtp:flipfive --engine gtp:flipfive --level 1 --threads 1 --hash 1";
    folder.ok(&format!("match {engines} --size 4 --no-openings --games 12 --sgf games"));
    let rows = folder.json("analyze games --threads 1 --hash 1 --depth 30");
    for game in rows.chunk_by(|_, next| next["type"] == "move") {
        let gain = |row: &Value| {
            row["loss"].as_f64().unwrap() * if row["colour"] == "black" { -1.0 } else { 1.0 }
        };
        let lead = game[0]["result"].as_str().unwrap().replace("B+", "").replace("W+", "-");
        assert_eq!(-10.0 + game[1..].iter().map(gain).sum::<f64>(), lead.parse::<f64>().unwrap());
    }
    assert_eq!(rows.iter().filter(|row| row["type"] == "game").count(), 12);
}

#[test]
fn names_stay_text_in_every_output() {
    let name = r#"a]\<b>&"c'"#;
    let record = r#"(;GM[4]SZ[3]PB[a\]\\<b>&"c'];B[bb]C[mine];W[ba])"#;
    let folder = Folder::new().with("game", record);
    let rows = folder.json("analyze game --sgf out.sgf --svg out.svg");
    assert_eq!(rows[0]["black"], name);
    assert_eq!(folder.json("analyze out.sgf")[0]["black"], name);
    assert!(folder.read("out.sgf").contains(";B[bb]C[mine\nscore +0"));
    assert!(folder.read("out.sgf").contains(";W[ba]BM[1]C[score -1; best "));
    let svg = folder.read("out.svg");
    assert!(svg.contains(r#"a]\&lt;b&gt;&amp;"c'"#) && svg.contains("<polyline"), "{svg}");
    assert!(folder.ok("analyze game").contains(name));
    assert!(folder.ok("analyze game --svg -").starts_with("<svg"));
}

#[test]
fn a_bad_game_is_located_and_the_rest_are_analysed() {
    let folder = Folder::new().with("games", "h8h8\nh8i9\n");
    let run = folder.run(&format!("analyze games --json {QUICK}"));
    assert!(run.code == Some(1) && run.err.contains("games: game 1: move 2: h8"), "{run:?}");
    assert_eq!(column(&objects(&run.out), "move"), json!(["H8", "I9"]));
    folder.refuses("analyze games --json --svg -", "an output each");
    folder.refuses("analyze games --sgf out --svg ./out", "an output each");
}
