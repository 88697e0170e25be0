//! The steps of opening rules in a review, and the table of fourth moves.

use flipfive::{Action, Opening, OpeningRule};
use serde_json::{Value, json};

use crate::common::Folder;

const QUICK: &str = "--threads 1 --hash 1 --nodes 200 --seed 1";

/// The decisions in a game with this header and these stones.
#[track_caller]
fn decisions(header: &str, stones: &str) -> Vec<Value> {
    let folder = Folder::new();
    let game = folder.ok(&format!("convert {stones} --game renju"));
    folder.write("game", game.replace("RU[renju]", &format!("RU[renju]{header}")));
    let mut rows = folder.json(&format!("analyze game {QUICK}"));
    rows.retain(|row| row["type"] == "decision");
    rows
}

fn columns(rows: &[Value], keys: &str) -> Value {
    rows.iter().map(|row| Value::from_iter(keys.split(' ').map(|key| row[key].clone()))).collect()
}

#[test]
fn each_decision_is_charged_to_the_player_who_made_it() {
    // White's stone is far away, so Black is winning. The first player ends as White after a swap.
    let kept = decisions("OR[swap2]OS[place H8 A1 I8 keep]", "h8a1i8");
    let expected = json!([["proposal", "black", "blunder"], ["swap", "white", "blunder"]]);
    assert_eq!(columns(&kept, "kind colour mark"), expected);
    assert_eq!(kept[1]["best"], "swap");
    let [win_rate, draw_rate] = ["win_rate", "draw_rate"].map(|key| kept[1][key].as_f64().unwrap());
    assert!(0.0 < draw_rate && draw_rate < 2.0 * win_rate, "{kept:?}");
    let swapped = decisions("OR[swap2]OS[place H8 A1 I8 swap]", "h8a1i8");
    let expected = json!([["proposal", "white", "blunder"], ["swap", "black", null]]);
    assert_eq!(columns(&swapped, "kind colour mark"), expected);

    let header = "OR[swap2]OS[place H8 A1 I8 A15 O1 keep]";
    let expected = json!([
        ["black", "place H8 A1 I8"],
        ["white", "place two more"],
        ["white", "place A15 O1"],
        ["black", "keep"]
    ]);
    assert_eq!(columns(&decisions(header, "h8a1i8a15o1"), "colour played"), expected);
}

#[test]
fn an_offer_is_worth_its_worst_move_which_white_should_choose() {
    let steps = "OR[soosyrv8]OS[place H8 H9 I9 swap place G7 declare 2 swap offer I8 A1 choose I8]";
    let rows = decisions(steps, "h8h9i9g7i8");
    // The second player swaps to Black, so the first proposes as White, and is swapped back.
    let expected = json!([
        ["swap", "white"],
        ["proposal", "black"],
        ["swap", "white"],
        ["offer", "black"],
        ["choice", "white"]
    ]);
    assert_eq!(columns(&rows, "kind colour"), expected);
    assert!(rows[0]["win_rate"].is_null());
    assert!(rows[3]["loss"].as_f64() > Some(25.0) && rows[4]["best"] == "choose A1", "{rows:?}");

    // Another program's file has only the other offer.
    let listed = decisions("5A[ao]", "h8h9i9g7i8");
    assert_eq!(columns(&listed, "kind mark"), columns(&rows[3..], "kind mark"));
}

#[test]
fn other_programs_files_give_the_decisions_of_the_steps_that_they_imply() {
    for (theirs, steps) in [
        ("OR[Soosyrv-8]SW[R-]5A[ao]", "soosyrv8]OS[place H8 H9 I9 swap place G7 declare 2 keep"),
        ("SW[YES]5A[ao]", "rif]OS[place H8 H9 I9 swap place G7"),
    ] {
        let ours = format!("OR[{steps} offer I8 A1 choose I8]");
        let found = decisions(theirs, "h8h9i9g7i8");
        assert!(found.len() > 3 && found == decisions(&ours, "h8h9i9g7i8"), "{theirs}");
    }
    // The first player swaps to White at the second chance, and back at the last.
    let taraguchi = decisions("OR[Taraguchi-10]SW[-R--R]", "h8h9i9g7i8");
    let expected = json!([
        ["white", "keep"],
        ["black", "swap"],
        ["black", "keep"],
        ["white", "keep"],
        ["white", "place I8"],
        ["black", "swap"]
    ]);
    assert_eq!(columns(&taraguchi, "colour played"), expected);

    // Swaps that do not fit the rule are charged to nobody.
    let unfit = decisions("OR[Soosyrv-8]SW[R]5A[ao]", "h8h9i9g7i8");
    assert_eq!(columns(&unfit, "kind"), json!([["offer"], ["choice"]]));
    assert!(decisions("OR[swap2]SW[YES]", "h8h9i9g7i8").is_empty());
}

#[test]
fn decisions_are_in_the_table_the_comments_and_the_report() {
    let game =
        "(;GM[4]SZ[15]RU[standard]PB[Ann]PW[Bo]OR[swap2]OS[place H8 A1 I8 keep];B[hh];W[ao];B[ih])";
    let folder = Folder::new().with("0.sgf", game);
    assert!(folder.ok(&format!("analyze 0.sgf --sgf 1.sgf {QUICK}")).contains("\nBo: keep, "));
    let report = folder.ok(&format!("analyze 1.sgf --sgf 2.sgf --player bo {QUICK}"));
    assert!(report.contains("In the opening rule"), "{report}");
    assert_eq!(folder.read("2.sgf").matches("decision by white: keep").count(), 1);
}

#[test]
fn the_fifth_moves_of_the_table_are_a_legal_offer() {
    let folder = Folder::new();
    let rows = folder.json("fourth-moves shogetsu --within 3 --nodes 1000 --threads 2 --hash 2");
    // The opening is a column, so its six neighbours are three pairs of mirror images.
    assert_eq!(rows.len(), 3);
    let point = |name: &Value| name.as_str().unwrap().parse().unwrap();
    let place = |name: &str| [Action::Place(name.parse().unwrap()), Action::Keep];
    let rule = OpeningRule::named("taraguchi10").unwrap();
    let opening = Opening::new(rule, "renju".parse().unwrap()).unwrap();
    let opening = opening.after(["h8", "h9", "h7"].into_iter().flat_map(place)).unwrap();
    for row in &rows {
        let fifth_moves = row["fifth_moves"].as_array().unwrap();
        let offer = Action::Offer(fifth_moves.iter().map(|line| point(&line["move"])).collect());
        opening.after([Action::Place(point(&row["move"])), offer]).unwrap();
        assert!(fifth_moves.is_sorted_by(|a, b| a["win_rate"].as_f64() >= b["win_rate"].as_f64()));
    }

    let symmetric = &folder.json(&format!("fourth-moves h8h9h7h6 {QUICK}"))[0];
    let lines = symmetric["fifth_moves"].as_array().unwrap();
    let offer = Action::Offer(lines.iter().map(|line| point(&line["move"])).collect());
    opening.after([Action::Place(point(&symmetric["move"])), offer]).unwrap();
    folder.refuses("fourth-moves h8h9", "the first three stones");
    folder.refuses("fourth-moves f5d6c3 --game reversi", "the first three stones");
}
