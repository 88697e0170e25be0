//! The files that release 30e78b6 stored still open whole.

use std::path::Path;

use serde_json::Value;

use crate::common::{Folder, data, fixture};

/// Opens each kind of file in a copy of `release`, with the weights of these games.
fn check(release: &Path, weights: &[&str]) {
    let copy = Folder::copy_of(release);
    let run = |arguments: String| copy.ok(&arguments);

    for (game, wins, losses) in [("reversi", 2, 2), ("renju", 3, 1)] {
        let report = run(format!("report {game}-match.jsonl --json"));
        let report: Value = serde_json::from_str(report.lines().last().unwrap()).unwrap();
        assert_eq!([&report["games"], &report["wins"], &report["losses"]], [4, wins, losses]);

        // The SGF holds the same games as the results.
        run(format!("report {game}-match.jsonl --sgf again.sgf"));
        let to = if game == "reversi" { "transcript" } else { "pos" };
        let moves = |file: &str| run(format!("convert {file} --to {to}"));
        assert_eq!(moves(&format!("{game}-match.sgf")), moves("again.sgf"));
        assert_eq!(moves("again.sgf").lines().count(), 4);

        let resumed = run(format!("train play --game {game} --games 0 --out {game}.games"));
        assert!(resumed.ends_with("has 50\n"), "{resumed}");
        run(format!(
            "train fit --game {game} {game}.games --epochs 1 --threads 1 --out new.weights"
        ));
    }
    for game in weights {
        let counts = run(format!("bench --game {game} --depth 4 --weights {game}.weights"));
        assert!(counts.contains("total"), "{counts}");
    }
}

/// The Reversi weights are too large to keep a copy of here.
#[test]
fn the_small_files_open() {
    check(&fixture("project/30e78b6"), &["gomoku"]);
}

/// At depth 1 a score is the network's value. The sum is the one that the release gives.
#[test]
fn gomoku_weights_of_layout_1_evaluate_as_they_did() {
    let folder = Folder::copy_of(&fixture("project/30e78b6"));
    let mut engine = folder.start("--game renju --depth 1 --threads 1 --weights gomoku.weights");
    for stone in ["b H8", "w J9", "b G9", "w J7", "b J8", "w G8"] {
        engine.ok(&format!("play {stone}"));
    }
    let hints = engine.ok("ff-hint 300");
    let score = |line: &str| line.split(' ').nth(1).unwrap().parse::<i32>().unwrap();
    assert_eq!((hints.lines().count(), hints.lines().map(score).sum()), (219, -11991));
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_all_the_files_open() {
    check(&data("../releases/30e78b6"), &["gomoku", "reversi"]);
}
