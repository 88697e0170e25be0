//! `flipfive analyze`.

use flipfive::Record;
use serde_json::{Value, json};

use crate::{REVERSI, data, joined, json, run};

#[test]
fn mirror_images_cost_nothing() {
    let rows = json("analyze - --depth 14", "f5d6c3d3c4");
    assert_eq!((&rows[1]["best"], &rows[1]["loss"]), (&json!("F5"), &json!(0.0)));
    assert_eq!(rows[1]["depth"], 14);
}

#[test]
fn reversi_is_exact_from_twenty_empties_and_the_losses_add_up() {
    let rows = json("analyze - --nodes 20000", REVERSI);
    let fields =
        ["move", "score", "best", "best_score", "loss", "mark"].map(|key| rows[42][key].clone());
    assert_eq!(Value::from_iter(fields), json!(["A4", "+2", "G3", "+8", 6.0, "blunder"]));

    let for_black = |row: &Value, value: f64| if row["colour"] == "black" { value } else { -value };
    let start = for_black(&rows[41], rows[41]["best_score"].as_str().unwrap().parse().unwrap());
    let lost: f64 = rows[41..].iter().map(|it| for_black(it, it["loss"].as_f64().unwrap())).sum();
    let result = rows[0]["result"].as_str().unwrap().replace("B+", "").replace("W+", "-");
    assert_eq!(start - lost, result.parse::<f64>().unwrap());
    let better = format!("reversi {} {}", &REVERSI[..82], joined(&rows[42]["pv"]));
    assert!(better.parse::<flipfive::Position>().unwrap().outcome().is_some());
}

#[test]
fn the_game_is_lost_where_the_loser_last_had_a_chance() {
    // White loses with its first move, is let off twice, and loses for good with its third.
    let game = "b2b1b3a2a1a3c3";
    let rows = json("analyze - --game tictactoe", game);
    assert_eq!((&rows[2]["mark"], &rows[0]["lost_at"]), (&json!("blunder"), &json!(6)));
    assert!(run("analyze - --game tictactoe", game).contains("White lost the game at move 6."));
    assert!(run("analyze - --game tictactoe --svg -", game).contains("6. white A3: lost the game"));
}

#[test]
fn better_lines_are_variations() {
    let (flags, game) = ("analyze - --game tictactoe", "b2b1");
    let record: Record = run(&format!("{flags} --sgf -"), game).parse().unwrap();
    let better = record.main_line().next().unwrap().children().nth(1).unwrap();
    let line = std::iter::successors(Some(better), |node| node.children().next());
    let names = Vec::from_iter(line.map(|node| node.played().unwrap().1.to_string()));
    assert_eq!(names.join(" "), joined(&json(flags, game)[2]["pv"]));
    assert_eq!((names.len(), record.position().moves().len()), (8, 2));
}

#[test]
fn moves_that_took_no_time_at_the_start_are_the_prescribed_opening() {
    let game = "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n9,8,0\n1,15,0\n10,8,0\n15,1,0\n15,15,0\n4,1,0\n12,15,70\n";
    let marks = |flags: &str| {
        let rows = json(&format!("analyze - --depth 4 {flags}"), game);
        Vec::from_iter(
            rows[1..].iter().filter(|it| !it["mark"].is_null()).map(|it| it["number"].clone()),
        )
    };
    assert_eq!(marks(""), [9]);
    assert!(marks("--opening 0").len() > 1 && marks("--opening 9").is_empty());
}

#[test]
fn a_bare_position_gets_its_best_moves() {
    let rows = json("analyze -", "-----OX--XO----- X");
    let best = rows[0]["best_moves"].as_array().unwrap();
    assert!(rows.len() == 1 && best.len() == 1 && best[0]["score"] == "-10", "{rows:?}");
}

#[test]
fn players_are_summed_over_their_games() {
    let games = "(;GM[4]SZ[3]PB[Ann]PW[Bo];B[bb];W[ba])(;GM[4]SZ[3]PB[Bo]PW[Ann];B[bb];W[aa])";
    let rows = json("analyze - --summary", games);
    let players = rows.iter().filter(|row| row["type"] == "player");
    let totals =
        players.map(|it| json!([it["name"], it["games"], it["blunders"], it["mean_loss"]]));
    assert_eq!(Value::from_iter(totals), json!([["Ann", 2, 0, 0.0], ["Bo", 2, 1, 25.0]]));
    assert!(run("analyze -", games).contains("Missed wins  Player"));
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_a_gomocup_game() {
    let rows =
        json("analyze - --nodes 200000", &data("gomoku/records/2024-freestyle15-0_0_10_2.psq"));
    assert!(rows[1..=13].iter().all(|row| row["mark"].is_null() && row["opening"] == true));
    assert!(rows[14]["opening"] == false && rows[39]["mark"].is_null(), "{}", rows[39]);
}
