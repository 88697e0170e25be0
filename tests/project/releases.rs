//! The files that each release stored still open whole.
//!
//! Every expected value is one that the release itself gives. Weights of over 100 kB are not kept
//! here, and the conformance tests find them in `releases`, beside the reference data.

use serde_json::{Value, json};

use crate::common::{Folder, data, fixture};

fn small_files(release: &str) -> Folder {
    Folder::copy_of(&fixture("project").join(release))
}

fn all_files(release: &str) -> Folder {
    Folder::copy_of(&data("../releases").join(release))
}

/// Each game of an SGF text from its size on, which leaves out the version of the writer.
/// The fifth moves on offer were once called `5A`.
fn games(sgf: &str) -> Vec<String> {
    let games = sgf.split("(;GM[").skip(1);
    games
        .map(|game| game[game.find("SZ[").unwrap()..].replace('\n', "").replace("5A[", "FM["))
        .collect()
}

/// Checks that a file of training games has `count` games, and that a fit reads them all.
#[track_caller]
fn check_training_games(folder: &Folder, variant: &str, file: &str, count: u64) {
    let resumed = folder.ok(&format!("train play {variant} --games 0 --out {file}"));
    assert!(resumed.ends_with(&format!("has {count}\n")), "{resumed}");
    let fit = folder.ok(&format!("train fit {variant} {file} --epochs 1 --threads 1 --out new"));
    let counts = fit.lines().next().unwrap().split(' ').flat_map(str::parse::<u64>);
    assert_eq!(counts.sum::<u64>(), count, "{fit}");
}

/// How many moves there are after `moves`, and the sum of their scores at depth 1, where a score
/// is the evaluation that the weights give.
#[track_caller]
fn evaluations(folder: &Folder, flags: &str, moves: &str) -> (usize, String) {
    let mut engine = folder.start(&format!("{flags} --depth 1 --threads 1 --book off"));
    for (mv, colour) in moves.split(' ').zip(["b", "w"].iter().cycle()) {
        engine.ok(&format!("play {colour} {mv}"));
    }
    let hints = engine.ok("ff-hint 300");
    let score = |line: &str| line.split(' ').nth(1).unwrap().parse::<f64>().unwrap();
    (hints.lines().count(), format!("{:.2}", hints.lines().map(score).sum::<f64>()))
}

/// Checks the sum that a release gave with `gomoku.weights`. Releases ran part of the network in
/// floating point, so each score may be rounded another way.
#[track_caller]
fn check_renju_evaluations(folder: &Folder, expected: f64) {
    let flags = "--game renju --weights gomoku.weights";
    let (moves, sum) = evaluations(folder, flags, "H8 J9 G9 J7 J8 G8");
    assert_eq!(moves, 219);
    assert!((sum.parse::<f64>().unwrap() - expected).abs() < 0.5 * moves as f64, "{sum}");
}

mod release_30e78b6 {
    use super::*;

    #[test]
    fn matches_have_their_results_and_games() {
        let folder = small_files("30e78b6");
        for (game, wins, losses, to) in [("reversi", 2, 2, "transcript"), ("renju", 3, 1, "pos")] {
            let report = folder.json(&format!("report {game}-match.jsonl")).pop().unwrap();
            assert_eq!([&report["games"], &report["wins"], &report["losses"]], [4, wins, losses]);

            folder.ok(&format!("report {game}-match.jsonl --sgf again.sgf"));
            let moves = |file: &str| folder.ok(&format!("convert {file} --to {to}"));
            assert_eq!(moves(&format!("{game}-match.sgf")), moves("again.sgf"));
            assert_eq!(moves("again.sgf").lines().count(), 4);
        }
    }

    #[test]
    fn training_games_are_all_read() {
        let folder = small_files("30e78b6");
        check_training_games(&folder, "--game reversi", "reversi.games", 50);
        check_training_games(&folder, "--game renju", "renju.games", 50);
    }

    #[test]
    fn gomoku_weights_of_layout_1_evaluate_as_they_did() {
        let folder = small_files("30e78b6");
        check_renju_evaluations(&folder, -11991.0);
        let counts = folder.ok("bench --game gomoku --depth 4 --weights gomoku.weights");
        assert!(counts.contains("total"), "{counts}");
    }

    /// The sum is the one that release e4d6a2e gives with these weights.
    #[test]
    #[ignore = "needs FLIPFIVE_DATA"]
    fn conformance_reversi_weights_of_layout_1_evaluate_as_they_did() {
        let folder = all_files("30e78b6");
        assert_eq!(
            evaluations(&folder, "--weights reversi.weights", "F5 D6"),
            (5, "-16.49".into())
        );
        let counts = folder.ok("bench --game reversi --depth 4 --weights reversi.weights");
        assert!(counts.contains("total"), "{counts}");
    }
}

mod release_e4d6a2e {
    use super::*;

    #[test]
    #[cfg(feature = "book")]
    fn a_book_has_both_games_and_its_exports_come_back() {
        let folder = small_files("e4d6a2e");
        let export = |arguments: &str| folder.ok(&format!("book export {arguments}"));
        let tree = games(&folder.read("reversi-book.sgf"));
        let text = folder.read("reversi-book.txt");
        let reversi = export("two-games.book --game reversi");
        assert_eq!((reversi.matches("BKR[").count(), &games(&reversi)), (30, &tree));
        assert_eq!(export("two-games.book --game reversi --to text"), text);

        let renju = export("two-games.book --game renju");
        assert_eq!(renju.matches("BKR[").count(), 13);
        assert!(renju.contains(";B[hh]BKM[+141][11]BKR[-141]C[The centre]"), "{renju}");
        assert!(renju.contains(";W[hi]BKM[-187][10]BKR[+187]C[A direct opening]"), "{renju}");

        folder.ok("book import from-sgf reversi-book.sgf");
        assert_eq!(games(&export("from-sgf")), tree);
        folder.ok("book merge from-text reversi-book.txt");
        assert_eq!(export("from-text --to text"), text);

        folder.ok("book grow two-games.book --game renju --positions 2 --nodes 300 --threads 1");
        assert_eq!(export("two-games.book --game renju").matches("BKR[").count(), 15);
    }

    #[test]
    fn a_tournament_has_its_standings() {
        let folder = small_files("e4d6a2e");
        let standings = folder.json("report tournament.jsonl").pop().unwrap();
        assert_eq!([&standings["size"], &standings["games"]], [6, 12]);
        let engines = standings["engines"].as_array().unwrap().iter();
        let rows = engines.map(|engine| json!([engine["name"], engine["wins"], engine["losses"]]));
        assert_eq!(Value::from_iter(rows), json!([["three", 5, 3], ["two", 4, 4], ["one", 3, 5]]));
        assert_eq!(games(&folder.ok("report tournament.jsonl --sgf -")).len(), 12);
    }

    #[test]
    fn a_match_under_an_opening_rule_keeps_its_steps_times_and_scores() {
        let folder = small_files("e4d6a2e");
        let report = folder.json("report soosyrv-match.jsonl").pop().unwrap();
        assert!(report["opening_rule"] == "soosyrv8" && report["wins"] == 2, "{report}");
        let stored = games(&folder.read("soosyrv-match.sgf"));
        assert_eq!(stored.len(), 2);
        assert_eq!(games(&folder.ok("report soosyrv-match.jsonl --sgf -")), stored);
        assert_eq!(games(&folder.ok("convert soosyrv-match.sgf")), stored);
    }

    #[test]
    fn a_proof_tree_keeps_every_move() {
        let folder = small_files("e4d6a2e");
        let tree = folder.ok("convert proof.sgf");
        assert_eq!(tree.matches(";B[").count() + tree.matches(";W[").count(), 473);
        assert_eq!(games(&tree), games(&folder.read("proof.sgf")));
    }

    #[test]
    fn training_games_are_all_read() {
        check_training_games(&small_files("e4d6a2e"), "--size 6", "reversi-6.games", 30);
    }

    #[test]
    fn a_training_loop_goes_on_from_its_first_generation() {
        let folder = small_files("e4d6a2e");
        for name in ["0", "1", "best"] {
            let flags = format!("--size 4 --weights loop-4x4/{name}.weights");
            assert_eq!(evaluations(&folder, &flags, "B1"), (3, "-15.87".into()));
        }
        let resumed = folder.ok("train play --size 4 --games 0 --out loop-4x4/1.games");
        assert!(resumed.ends_with("has 200\n"), "{resumed}");

        let generations = || {
            let record: Value = folder.read("loop-4x4/generations.json").parse().unwrap();
            record["generations"].as_array().unwrap().clone()
        };
        let stored = generations();
        let report = folder.ok("train loop --size 4 --out loop-4x4 --generations 2 --games 10 \
                                --depth 1 --epochs 1 --match-games 2 --match-nodes 50 --threads 1");
        assert!(report.starts_with("generation 1: 200 games"), "{report}");
        let [first, second] = &generations()[..] else { panic!("{report}") };
        for key in ["number", "parent", "games", "depth", "fit", "promoted"] {
            assert_eq!(first[key], stored[0][key], "{key}");
        }
        assert_eq!(first["match"]["pairs"], json!([0, 0, 5, 0, 0]));
        assert!(second["number"] == 2 && second["parent"] == 0, "{second}");
    }

    #[test]
    fn a_finished_tuning_keeps_its_values() {
        let folder = small_files("e4d6a2e");
        let record = || folder.read("gomoku-tune.json").parse::<Value>().unwrap();
        let stored = record();
        let report = folder.ok("train tune --game gomoku --games 64 --nodes 100 --match-games 2 \
                                --threads 1 --out gomoku-tune.json");
        assert!(record()["values"] == stored["values"] && record()["pairs_played"] == 32);
        for (name, value) in [("aspiration ", "-> 26"), ("parent_share ", "-> 0.095")] {
            let is_shown = |line: &str| line.starts_with(name) && line.ends_with(value);
            assert!(report.lines().any(is_shown), "{report}");
        }
    }

    #[test]
    #[ignore = "needs FLIPFIVE_DATA"]
    fn conformance_large_weights_evaluate_as_they_did() {
        let folder = all_files("e4d6a2e");
        check_renju_evaluations(&folder, -32210.0);
        let flags = "--size 6 --weights reversi-6.weights";
        assert_eq!(evaluations(&folder, flags, "D5 C5 B2 E6 C6"), (3, "-4.63".into()));
    }
}
