//! `train fit`, and playing with the weights that it writes.

use crate::common::Folder;

#[test]
fn weights_fitted_from_nothing_learn_and_load() {
    let folder = Folder::new();
    for (name, games) in [("poor", 20), ("weights", 1500)] {
        folder.play("games", &format!("--games {games}"));
        folder.fit(name, "games --epochs 1");
    }
    let report = folder.ok(
        "match --engine 'gtp:flipfive --weights weights' --engine 'gtp:flipfive --weights poor' \
         --games 60 --depth 1 --threads 1 --hash 1 --book off --seed 1",
    );
    let score = report.lines().find_map(|line| line.strip_prefix("Score")?.split_once('%'));
    assert!(score.unwrap().0.trim().parse::<f64>().unwrap() > 65.0, "{report}");

    let hint = |flags| folder.pipe(&format!("--depth 2 {flags}"), "play b f5\nff-hint 3\n").ok();
    assert_ne!(hint("--weights weights"), hint(""));
}

#[test]
fn each_size_has_its_own_games_and_weights() {
    let folder = Folder::new();
    folder.ok("train play --size 6 --games 50 --depth 1 --out games");
    folder.fit("weights", "games --size 6");
    for on_eight in [
        "train fit games --out unmade",
        "train play --games 1 --out games",
        "train play --games 1 --weights weights --out unmade",
    ] {
        folder.refuses(on_eight, "another game or size");
    }
    assert!(!folder.path("unmade").exists());
    // The first moves all have one value, which so small a fit may leave as it was.
    let opening = "genmove b\nff-hint 3\ngenmove w\nff-hint 3\n".repeat(5);
    for size in [6, 8, 10] {
        let flags = format!("--size {size} --depth 2 --threads 1 --book off");
        let hint = |more| folder.pipe(&format!("{flags} {more}"), &opening).ok();
        assert_eq!(hint("--weights weights") == hint(""), size != 6);
    }
}

#[test]
fn a_fit_never_writes_over_its_games() {
    let folder = Folder::new();
    let games = folder.play("games", "--games 3");
    folder.refuses("train fit games --out games", "it is also an input");
    assert_eq!(folder.bytes("games"), games);
}

#[test]
fn a_fit_replaces_only_weights() {
    let folder = Folder::new();
    folder.play("a", "--games 2");
    let games = folder.play("b", "--games 3");
    folder.refuses("train fit a --out b", "it holds training games");
    assert_eq!(folder.bytes("b"), games);
}

#[test]
fn one_of_two_games_is_held_out_and_a_fit_of_one_says_that_none_was() {
    let folder = Folder::new();
    for (game, limit) in [("reversi", "--depth 1"), ("renju", "--nodes 50")] {
        let report_of = |games: u8| {
            folder.ok(&format!("train play --game {game} {limit} --games {games} --out {game}"));
            folder.fit("weights", &format!("{game} --game {game} --epochs 1"))
        };
        let (one, two) = (report_of(1), report_of(2));
        assert!(one.contains("with 0 held out") && one.contains("nothing was held out"), "{one}");
        assert!(!one.contains("0.000"), "{one}");
        assert!(two.contains("1 games, with 1 held out") && two.contains("held-out"), "{two}");
    }
}

#[test]
fn a_reversi_fit_keeps_no_change_that_nothing_has_checked() {
    let folder = Folder::new();
    for seed in ["1", "2"] {
        folder.play(seed, &format!("--games 1 --seed {seed}"));
        folder.ok(&format!("train fit {seed} --epochs 1 --out {seed}.weights"));
    }
    assert_eq!(folder.bytes("1.weights"), folder.bytes("2.weights"));
}
