//! What a report makes of repeated games, games that share a number, and late moves.

use serde_json::{Value, json};

use crate::common::{Folder, objects};

const BLACK_WINS: (&str, &str) = ("B+", "A1 B1 A2 B2 A3");
const MIRRORED: (&str, &str) = ("B+", "C1 B1 C2 B2 C3");
const WHITE_WINS: (&str, &str) = ("W+", "A1 B1 A2 B2 C3 B3");

/// A result file of tic-tac-toe, with an SPRT. Every move takes 100 ms.
fn results(names: [&str; 2], settings: Value, games: &[(&str, &str)]) -> String {
    let engines = names
        .map(|name| json!({"name": name, "command": format!("gtp:{name}"), "settings": settings}));
    let header = json!({
        "format": "flipfive-match", "version": 1, "game": "tictactoe", "size": 3, "engines": engines,
        "openings": "", "games": games.len(),
        "sprt": {"elo0": 0.0, "elo1": 20.0, "alpha": 0.05, "beta": 0.05},
    });
    let games = games.iter().zip(1..).map(|((result, moves), number)| {
        let times = vec![100; moves.split(' ').count()];
        json!({"type": "game", "number": number, "result": result, "reason": "rules", "moves": moves, "times": times})
    });
    [header].into_iter().chain(games).map(|line| format!("{line}\n")).collect()
}

fn a_against_b(games: &[(&str, &str)]) -> String {
    results(["a", "b"], json!({}), games)
}

#[test]
fn a_repeated_pair_counts_once_in_elo_and_sprt() {
    let many = [BLACK_WINS, WHITE_WINS, MIRRORED, WHITE_WINS].repeat(100);
    let folder =
        Folder::new().with("one", a_against_b(&many[..2])).with("many", a_against_b(&many));
    let [one, many] =
        ["one", "many"].map(|file| folder.json(&format!("report {file}")).pop().unwrap());
    for key in ["pairs", "elo", "sprt"] {
        assert_eq!(one[key], many[key]);
    }
    assert!(
        many["wins"] == 400 && many["repeated_pairs"] == 199 && many["sprt"]["accepted"].is_null()
    );
    assert!(folder.ok("report many").contains("Repeats 199 of 200 pairs"));
}

#[test]
fn another_order_of_an_openings_moves_is_a_repeat() {
    let transposed = ("B+", "A2 B1 A1 B2 A3");
    let file = a_against_b(&[BLACK_WINS, BLACK_WINS, transposed, transposed]);
    let given = file.replace("[100,100,100,", "[null,null,null,");
    let folder = Folder::new().with("played", file).with("given", given);
    assert_eq!(folder.json("report played")[4]["repeated_pairs"], 0);
    assert_eq!(folder.json("report given")[4]["repeated_pairs"], 1);
}

#[test]
fn a_repeated_pair_counts_once_in_ratings_whichever_engine_is_named_first() {
    let folder = Folder::new()
        .with("ab", a_against_b(&[BLACK_WINS, WHITE_WINS]))
        .with("ba", results(["b", "a"], json!({}), &[WHITE_WINS, BLACK_WINS].repeat(9)))
        .with("bc", results(["b", "c"], json!({}), &[BLACK_WINS, BLACK_WINS]));
    let [once, often] =
        ["ab bc", "ab ba bc"].map(|files| folder.json(&format!("report {files}")).pop().unwrap());
    assert_eq!(once["engines"][0]["elo"], often["engines"][0]["elo"]);
    assert!(often["repeated_pairs"] == 9 && often["engines"][0]["wins"] == 20, "{often}");
}

#[test]
fn different_games_with_one_number_are_all_counted() {
    let folder = Folder::new()
        .with("1", a_against_b(&[BLACK_WINS, WHITE_WINS, BLACK_WINS]))
        .with("2", a_against_b(&[BLACK_WINS, BLACK_WINS, WHITE_WINS]))
        .with("begun", a_against_b(&[BLACK_WINS]));
    folder.write("joined", folder.read("1") + &folder.read("2"));
    for files in ["1 2", "2 1", "begun 2 1 2", "joined"] {
        let report = folder.json(&format!("report {files}")).pop().unwrap();
        let counts = ["wins", "losses", "pairs"].map(|key| report[key].clone());
        assert_eq!(counts, [json!(4), json!(2), json!([0, 0, 1, 0, 1])], "{files}");
        assert_eq!(folder.ok(&format!("report {files} --sgf -")).matches("RE[").count(), 6);
    }
}

#[test]
fn overruns_that_the_tolerance_excused_are_counted() {
    // Black makes three moves, and White two.
    for (settings, counts, longest) in [
        (json!({"move-time": "100"}), [0, 0], Value::Null),
        (json!({"move-time": "60"}), [3, 2], json!(40.0)),
        (json!({"time": "0.15"}), [2, 1], json!(150.0)),
        (json!({"time": "0.15+0.06"}), [1, 0], json!(30.0)),
    ] {
        let folder = Folder::new().with("r", results(["a", "b"], settings, &[BLACK_WINS]));
        let engines = &folder.json("report r")[1]["engines"];
        assert_eq!([&engines[0]["overruns"], &engines[1]["overruns"]], counts);
        assert_eq!(engines[0]["ms_longest_overrun"], longest);
        assert_eq!(folder.ok("report r").contains("overrun"), counts[0] > 0);
    }
}

#[test]
fn renju_is_drawn_at_200_stones_unless_that_is_lifted() {
    // Rows of `XXOO`, shifted by two in every other row, have no line longer than two.
    let points = |colour| {
        let all = (0..15u8).flat_map(|row| (0..15u8).map(move |column| (column, row)));
        let own = all.filter(move |(column, row)| (column / 2 + row) % 2 == colour);
        own.map(|(column, row)| format!("{}{}", char::from(b'a' + column), row + 1))
    };
    let opening = String::from_iter(points(0).zip(points(1)).take(100).flat_map(<[_; 2]>::from));
    let folder = Folder::new().with("opening.pos", opening);
    for (flags, is_drawn) in [("renju", true), ("renju --draw-after 0", false), ("gomoku", false)] {
        let flags = format!("--game {flags} --openings opening.pos --games 1 --nodes 10 --json");
        let game = objects(&folder.ok(&format!("{} {flags}", crate::SELF))).remove(0);
        assert_eq!(game["reason"] == "stone-limit", is_drawn, "{game}");
        assert_eq!(game["moves"].as_str().unwrap().split(' ').count() == 200, is_drawn, "{game}");
    }
}
