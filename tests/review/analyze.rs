//! The scores and marks that `analyze` gives.

use flipfive::Record;
use serde_json::{Value, json};

use crate::common::{Folder, REVERSI, data, joined, objects, quoted};

const QUICK: &str = "--threads 1 --hash 1 --depth 4";
/// White leaves an open three unanswered, and Black then plays elsewhere.
const GOMOKU: &str = "h8a1i8a15j8o1o15";

fn column(moves: &[Value], key: &str) -> Value {
    moves.iter().filter(|row| row["type"] == "move").map(|row| row[key].clone()).collect()
}

/// The stdout of `flipfive` on one thread, with `input` as its stdin.
#[track_caller]
fn run(arguments: &str, input: &str) -> String {
    Folder::new().pipe(&format!("{arguments} --threads 1 --hash 16"), input).ok()
}

#[track_caller]
fn json(arguments: &str, input: &str) -> Vec<Value> {
    objects(&run(&format!("{arguments} --json"), input))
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

/// With exact scores, the result is the start's score, less Black's losses, plus White's.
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
fn a_bad_game_is_located_and_the_rest_are_analysed() {
    let folder = Folder::new().with("games", "h8h8\nh8i9\n");
    let run = folder.run(&format!("analyze games --json {QUICK}"));
    assert!(run.code == Some(1) && run.stderr.contains("games: game 1: move 2: h8"), "{run:?}");
    assert_eq!(column(&objects(&run.stdout), "move"), json!(["H8", "I9"]));
    folder.refuses("analyze games --json --svg -", "an output each");
    folder.refuses("analyze games --sgf out --svg ./out", "an output each");
}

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

/// How many moves of the game in `text` count as its opening.
#[track_caller]
fn opening_length(text: &str, flags: &str) -> usize {
    let rows = json(&format!("analyze - --depth 1 {flags}"), text);
    let opening = Vec::from_iter(rows.iter().filter(|row| row["opening"] == true));
    assert!(opening.iter().all(|row| row["mark"].is_null()));
    opening.len()
}

#[test]
fn untimed_moves_are_an_opening_only_before_a_timed_game() {
    let points = ["8,8", "1,1", "9,8", "1,15", "10,8", "15,1", "15,15", "4,1", "12,15"];
    for (untimed, opening) in [(0, 0), (3, 3), (4, 4), (7, 0), (8, 0), (9, 0)] {
        let line = |(ply, point)| format!("{point},{}\n", if ply < untimed { 0 } else { 70 });
        let moves = String::from_iter(points.iter().enumerate().map(line));
        let game = format!("Piskvorky 15x15, 11:11, 0\n{moves}");
        assert_eq!(opening_length(&game, ""), opening, "{game}");
        assert_eq!(opening_length(&game, "--opening 2"), 2);
    }
    let game = "(;GM[4]SZ[3]RU[tictactoe];B[bb];W[bc];B[ac];W[ca];B[aa];W[ab];B[cc]MT[1])";
    assert_eq!(json("analyze -", game)[2]["mark"], "blunder");
}

#[test]
fn moves_that_a_player_did_not_freely_choose_are_the_opening() {
    let xot = "[Variant \"xot\"]\n\n1. f5 d6 2. c3 f3 3. c5 e6 4. d3 g5 5. d7 c7 *";
    assert_eq!(opening_length(xot, ""), 8);
    for (header, opening) in [
        ("RU[renju]", 0),
        ("RU[renju]OR[Soosyrv-8]", 5),
        ("RU[renju]5A[gg]", 5),
        ("RU[standard]OR[swap2]", 3),
        ("RU[standard]OR[swap2]OS[place H8 H9 J10 keep]", 3),
        ("RU[standard]OR[swap2]OS[place H8 H9 J10 G8 A1 swap]", 5),
    ] {
        let game = format!("(;GM[4]SZ[15]{header};B[hh];W[hg];B[jf];W[gh];B[ao];W[aa];B[oa])");
        assert_eq!(opening_length(&game, ""), opening, "{header}");
    }
}

#[test]
fn no_move_is_advised_that_the_opening_rule_forbids() {
    let (centre, anywhere) = (0..=0, 0..=7);
    for (header, moves, zones) in [
        ("RU[renju]OR[rif]", ";B[hh];W[hg]", [centre.clone(), 0..=1, 0..=2, anywhere.clone()]),
        (
            "RU[renju]OR[Taraguchi-5]",
            ";B[hh];W[ig];B[fj];W[ke]",
            [centre.clone(), 0..=1, 0..=2, 0..=3],
        ),
        (
            "RU[standard]OR[Pro]",
            ";B[hh];W[hg]",
            [centre.clone(), anywhere.clone(), 3..=7, anywhere.clone()],
        ),
        (
            "RU[standard]OR[Long Pro]",
            ";B[hh];W[hg];B[lh]",
            [centre, anywhere.clone(), 4..=7, anywhere],
        ),
    ] {
        let rows = json("analyze - --depth 4", &format!("(;GM[4]SZ[15]{header}{moves})"));
        let played = rows.iter().filter(|row| row["type"] == "move").enumerate();
        let next = rows[0]["best_moves"].as_array().unwrap().iter();
        for (first, line) in played.chain(next.map(|line| (moves.matches(';').count(), line))) {
            for (point, zone) in line["pv"].as_array().unwrap().iter().zip(&zones[first.min(4)..]) {
                let point: flipfive::Point = point.as_str().unwrap().parse().unwrap();
                let distance = point.column().abs_diff(7).max(point.row().abs_diff(7));
                assert!(zone.contains(&distance), "{header}: {line}");
            }
        }
    }
}

#[test]
fn the_next_moves_are_solved_from_twenty_empties_whatever_the_limits() {
    let game = "f5f6e6f4g5c6g3f7e7g4f3e2f2h5h6g6h4h2e3d3d1e1f1d7d6c5f8e8d8g7h3h7c8c7c3c2h8g8d2c1";
    let best = &json("analyze - --depth 2", game)[0]["best_moves"][0];
    assert_eq!((&best["move"], &best["score"]), (&json!("C4"), &json!("+4")));
}

#[test]
fn the_line_called_played_is_the_games() {
    let game = "b2b1a1c3a3c1a2";
    let table = run("analyze - --game tictactoe", game);
    let played = table.lines().find(|line| line.starts_with("  played"));
    assert!(played.is_some_and(|line| line.ends_with("-1  B1 A1 C3 A3 C1 A2")), "{table}");
    assert!(run("analyze - --game tictactoe --svg -", game).contains("Played: B1 A1 C3 A3 C1 A2<"));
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
fn sides_with_no_name_are_not_one_player() {
    let games = "(;GM[4]SZ[3]PW[Bo];B[bb];W[ba])(;GM[4]SZ[3]PB[?];B[bb];W[aa])(;GM[4]SZ[3];B[bb])";
    let names = |flags: &str| {
        let rows = json(&format!("analyze - --summary {flags}"), games);
        Value::from_iter(
            rows.iter().filter(|it| it["type"] == "player").map(|it| it["name"].clone()),
        )
    };
    assert_eq!(names(""), json!(["Bo"]));
    assert_eq!(names("--only 1"), json!(["Black", "Bo"]));
    assert!(run("analyze -", games).ends_with("Left out: 5 sides with no name.\n"));
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_a_gomocup_game() {
    let game = quoted(data("gomoku/records/2024-freestyle15-0_0_10_2.psq"));
    let rows = json(&format!("analyze {game} --nodes 200000"), "");
    assert!(rows[1..=13].iter().all(|row| row["mark"].is_null() && row["opening"] == true));
    assert!(rows[14]["opening"] == false && rows[39]["mark"].is_null(), "{}", rows[39]);
}

#[test]
fn a_seeded_review_learns_from_the_later_moves_as_any_other_does() {
    let game = "d5f5b6c5e7e4e9d3c2c7c8e6d8g4d7h3i2d4f4e3f3e5e2g6h7g7d9d6d10d11f6g5g8g3";
    let review = |seed: &str| {
        Folder::new().ok(&format!("analyze {game} --game renju --nodes 1000 --threads 1 {seed}"))
    };
    assert_eq!(review("--seed 0"), review(""));
}
