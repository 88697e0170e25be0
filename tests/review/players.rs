//! `analyze --player`, and reviewing many games at once.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::common::{Folder, objects};

/// Ann answers the centre with an edge twice, turned two ways, and once opens. Joanna is another.
const GAMES: &str = "\
    (;GM[4]SZ[3]PB[Bo]PW[Ann]RE[B+R];B[bb];W[ba])\
    (;GM[4]SZ[3]PB[Cy]PW[Joanna];B[bb];W[ab])\
    (;GM[4]SZ[3]PB[Cy]PW[ANN]RE[0];B[bb];W[cb];B[ab])\
    (;GM[4]SZ[3]PB[Ann]PW[Bo]RE[B+R];B[bb];W[ba];B[aa])";

fn of_type(rows: &[Value], kind: &str, keys: &str) -> Value {
    let rows = rows.iter().filter(|row| row["type"] == kind);
    rows.map(|row| Value::from_iter(keys.split(' ').map(|key| row[key].clone()))).collect()
}

#[test]
fn a_player_gets_their_own_games_moves_and_report() {
    let folder = Folder::new().with("games", GAMES);
    let run = folder.run("analyze games --player ann --json");
    assert!(run.stderr.contains("left out: Joanna"), "{run:?}");
    let rows = objects(&run.ok());
    assert_eq!(of_type(&rows, "game", "number"), json!([[1], [3], [4]]));
    assert_eq!(of_type(&rows, "move", "move"), json!([["B3"], ["C2"], ["B2"], ["A3"]]));
    let totals = of_type(&rows, "player", "name games moves blunders mean_loss");
    assert_eq!(totals, json!([["Ann", 3, 4, 2, 25.0]]));

    let report = rows.last().unwrap();
    let groups = |key: &str| {
        let groups = report[key].as_array().unwrap().iter();
        Value::from_iter(groups.map(|it| json!([it["name"], it["games"], it["mean_loss"]])))
    };
    assert_eq!(groups("by_colour"), json!([["black", 1, 0.0], ["white", 2, 50.0]]));
    assert_eq!(groups("by_phase"), json!([["opening", 3, 25.0]]));
    assert_eq!(report["results"]["score"], 0.5);
    assert_eq!(report["worst"].as_array().unwrap().len(), 1);
    let repeated = &report["repeated"][0];
    assert_eq!(repeated["games"], json!(["games, game 1", "games, game 3"]));
    assert_eq!(repeated["played"], json!(["B3", "B3"]));

    let text = folder.ok("analyze games --player ann");
    assert!(text.starts_with("Ann, 3 games of tictactoe: won 1, drew 1, lost 1\n"), "{text}");
    assert!(text.contains("B3 in 2 games") && !text.contains("Better line"), "{text}");
}

#[test]
fn different_people_are_never_one_report() {
    let folder = Folder::new().with("games", GAMES);
    let names =
        |flags| of_type(&folder.json(&format!("analyze games {flags}")), "player", "name games");
    assert_eq!(names("--player an"), json!([["Ann", 3], ["Joanna", 1]]));
    assert_eq!(names("--player ann --colour black"), json!([["Ann", 1]]));
    assert_eq!(names("--colour white"), json!([["White", 4]]));
    folder.refuses("analyze games --player zed", "no player's name has \"zed\"");
    folder.refuses("analyze games --player cy --colour white", "no game as white");
}

#[test]
fn any_number_of_threads_gives_the_same_reviews_in_the_same_order() {
    let games = "h8a1i8a15j8o1o15\nh8i9\nh8h9j10g8i9\nh8h8\nh8\nh8i9i8g8\n";
    let folder = Folder::new().with("games", games);
    let [one, three] = [1, 3].map(|threads| {
        folder.run(&format!("analyze games --json --nodes 300 --seed 1 --threads {threads}"))
    });
    assert_eq!(of_type(&objects(&one.stdout), "game", "number"), json!([[1], [2], [3], [5], [6]]));
    assert_eq!((one.code, one.stdout), (three.code, three.stdout));
}

#[test]
fn a_small_loss_is_a_repeated_mistake_only_if_a_deeper_review_agrees() {
    let games = [
        "f5f6d3f4g5h4g3e3f3d2e2c4c3g6g4h3h6e6e1h5",
        "f5f6e6f4g5g6e7c5g4h6h5h4f3e3d3e2c3c4c2d7",
        "f5f4d3d6g4g3f6h4d7f7g6h5f8e6e7d8e8g8h2f3",
    ];
    assert!(games.map(clears_a_move).contains(&true), "the deeper review clears no move");
}

/// Checks the repeated mistakes of a game played twice, and tells whether a short search saw more.
fn clears_a_move(game: &str) -> bool {
    let review = |game: &str, flags| {
        let folder = Folder::new().with("games", format!("{game}\n").repeat(2));
        folder.json(&format!("analyze games --colour white --seed 1 --hash 2 {flags}"))
    };
    let loses = |row: &Value| row["loss"].as_f64() >= Some(2.0);
    let loses_when_deeper = |row: &Value| {
        // The move comes last, so that the searches of later ones leave nothing in the table.
        let moves = &game[..2 * row["number"].as_u64().unwrap() as usize];
        // Sixteen times the limit is four more plies.
        let deep = review(moves, "--depth 5 --only 1 --opening 20");
        loses(deep.iter().rfind(|row| row["type"] == "move").unwrap())
    };
    let short = review(game, "--depth 1");
    let suspects = Vec::from_iter(short.iter().filter(|row| loses(row)));
    let upheld = suspects.iter().filter(|row| row["mark"].is_string() || loses_when_deeper(row));
    let expected = HashSet::<_>::from_iter(upheld.map(|row| &row["move"]));
    let repeated = short.last().unwrap()["repeated"].as_array().unwrap();
    assert_eq!(HashSet::from_iter(repeated.iter().map(|it| &it["played"][0])), expected);
    expected.len() < HashSet::<_>::from_iter(suspects.iter().map(|row| &row["move"])).len()
}
