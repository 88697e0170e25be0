//! `flipfive train`, and `--weights`.

use std::fs;

use tempfile::TempDir;

use super::{flipfive, output};

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Plays into a file, and gives all that the file then holds.
    fn play(&self, name: &str, games: &str, shard: &str) -> Vec<u8> {
        let out = self.path(name);
        output(&[
            "train",
            "play",
            "--games",
            games,
            "--shard",
            shard,
            "--depth",
            "1",
            "--threads",
            "1",
            "--out",
            &out,
        ]);
        fs::read(out).unwrap()
    }

    fn fit(&self, name: &str, more: &[&str]) -> String {
        output(&[&["train", "fit", "--fresh", "--out", &self.path(name)], more].concat())
    }
}

#[test]
fn a_run_that_was_cut_off_resumes_to_the_same_file() {
    let folder = Folder::new();
    let whole = folder.play("whole", "20", "1/1");
    fs::write(folder.path("torn"), &whole[..whole.len() / 2]).unwrap();
    assert_eq!(folder.play("torn", "20", "1/1"), whole);
    assert_eq!(folder.play("whole", "20", "1/1"), whole);
}

#[test]
fn shards_hold_each_game_once() {
    let folder = Folder::new();
    for (name, shard) in [("whole", "1/1"), ("first", "1/2"), ("second", "2/2")] {
        folder.play(name, "30", shard);
    }
    let games = |names: &[&str]| {
        let paths: Vec<_> = names.iter().map(|name| folder.path(name)).collect();
        let arguments: Vec<_> = paths.iter().map(String::as_str).chain(["--epochs", "1"]).collect();
        folder.fit("weights", &arguments).lines().next().unwrap().to_owned()
    };
    assert_eq!(games(&["first", "second"]), games(&["whole"]));
    assert_eq!(games(&["first", "whole"]), games(&["whole"]));
    assert_ne!(games(&["first"]), games(&["whole"]));
}

#[test]
fn weights_fitted_from_nothing_learn_and_load() {
    let folder = Folder::new();
    let engine = |games: &str, name: &str| {
        folder.play("games", games, "1/1");
        folder.fit(name, &[&folder.path("games"), "--epochs", "1"]);
        let command = [env!("CARGO_BIN_EXE_flipfive"), "--weights", &folder.path(name)];
        format!("--engine=gtp:{}", shlex::try_join(command).unwrap())
    };
    let (few, many) = (engine("20", "poor"), engine("1500", "weights"));
    let flags = "--games 60 --depth 1 --threads 1 --hash 1 --book off --seed 1";
    let report = output(&[vec!["match", &many, &few], flags.split(' ').collect()].concat());
    let score = report.lines().find_map(|line| line.strip_prefix("Score")?.split_once('%'));
    assert!(score.unwrap().0.trim().parse::<f64>().unwrap() > 65.0, "{report}");

    let hint =
        |more: &[&str]| flipfive(&[&["--depth", "2"], more].concat(), b"play b f5\nff-hint 3\n");
    let loaded = hint(&["--weights", &folder.path("weights")]);
    assert_eq!(loaded.code, 0);
    assert_ne!(loaded.stdout, hint(&[]).stdout);
}

#[test]
fn each_size_has_its_own_games_and_weights() {
    let folder = Folder::new();
    let (games, weights) = (folder.path("games"), folder.path("weights"));
    output(&["train", "play", "--size", "6", "--games", "50", "--depth", "1", "--out", &games]);
    folder.fit("weights", &[&games, "--size", "6"]);
    let unmade = folder.path("unmade");
    for on_eight in [
        &["train", "fit", &games, "--out", &unmade][..],
        &["train", "play", "--games", "1", "--out", &games],
        &["train", "play", "--games", "1", "--weights", &weights, "--out", &unmade],
    ] {
        let ran = flipfive(on_eight, b"");
        assert!(ran.code == 2 && ran.stderr.contains("another game or size"), "{}", ran.stderr);
    }
    assert!(!fs::exists(unmade).unwrap());
    // The first moves all have one value, which so small a fit may leave as it was.
    let opening = "genmove b\nff-hint 3\ngenmove w\nff-hint 3\n".repeat(5);
    for size in ["6", "8", "10"] {
        let flags = ["--size", size, "--depth", "2", "--threads", "1", "--book", "off"];
        let hint = |more: &[&str]| flipfive(&[&flags, more].concat(), opening.as_bytes()).stdout;
        assert_eq!(hint(&["--weights", &weights]) == hint(&[]), size != "6");
    }
}

#[test]
fn damaged_files_are_reported_and_kept() {
    let folder = Folder::new();
    let mut games = folder.play("games", "3", "1/1");
    games[40] ^= 1;
    let weights = include_bytes!("../../src/games/reversi/eval/embedded/6x6.weights");
    let path = folder.path("file");
    let (resume, load) = (["train", "play", "--games", "5", "--out", &path], ["--weights", &path]);
    for (bytes, arguments, cause) in [
        (&b"my notes"[..], &resume[..], "not a file of training games"),
        (&weights[..1000], &load, "weights file is damaged"),
        (&games, &load, "not a flipfive weights file"),
    ] {
        fs::write(&path, bytes).unwrap();
        let ran = flipfive(arguments, b"");
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(&path, &games).unwrap();
    let ran = flipfive(&resume, b"");
    assert!(ran.code == 1 && ran.stderr.contains("game 1 is damaged"), "{}", ran.stderr);
    assert!(ran.stdout.contains("played 3 games") && fs::read(&path).unwrap().starts_with(&games));
}

#[test]
fn a_fit_never_writes_over_its_games() {
    let folder = Folder::new();
    let (games, path) = (folder.play("games", "3", "1/1"), folder.path("games"));
    let ran = flipfive(&["train", "fit", &path, "--out", &path], b"");
    assert!(ran.code == 2 && ran.stderr.contains("it is also an input"), "{}", ran.stderr);
    assert_eq!(fs::read(&path).unwrap(), games);
}

#[test]
fn a_fit_replaces_only_weights_and_says_when_nothing_was_held_out() {
    let folder = Folder::new();
    folder.play("a", "2", "1/1");
    let (games, a, b) = (folder.play("b", "3", "1/1"), folder.path("a"), folder.path("b"));
    let ran = flipfive(&["train", "fit", &a, "--out", &b], b"");
    assert!(ran.code == 2 && ran.stderr.contains("it holds training games"), "{}", ran.stderr);
    assert_eq!(fs::read(&b).unwrap(), games);

    let five = folder.path("five");
    output(&["train", "play", "--game", "renju", "--nodes", "50", "--games", "2", "--out", &five]);
    for (game, games) in [("reversi", &a), ("renju", &five)] {
        let report = folder.fit("weights", &[games, "--game", game, "--epochs", "1"]);
        assert!(report.contains("with 0 held out") && report.contains("nothing was held out"));
        assert!(!report.contains("0.000"), "{report}");
    }
}

fn json(path: &str) -> serde_json::Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_loop_that_was_cut_off_resumes_to_the_same_weights() {
    for (game, games) in [("reversi", 12), ("caro", 26)] {
        let folder = Folder::new();
        let run = |name: &str, generations: &str| {
            let flags = format!(
                "--game {game} --games {games} --generations {generations} --depth 1 --nodes 60 --epochs 1 --match-games 4 --match-nodes 100 --threads 1"
            );
            let (out, flags) = (folder.path(name), Vec::from_iter(flags.split(' ')));
            output(&[&["train", "loop", "--out", &out], &flags[..]].concat())
        };
        let read = |name: &str| fs::read(folder.path(name)).unwrap();
        assert_eq!(run("whole", "2").lines().count(), 3);
        let record = json(&folder.path("whole/generations.json"));
        let mut best = 0;
        for (generation, number) in record["generations"].as_array().unwrap().iter().zip(1..) {
            let pairs =
                |half_points: usize| generation["match"]["pairs"][half_points].as_u64().unwrap();
            let scored: u64 =
                (0..5).map(|half_points| half_points as u64 * pairs(half_points)).sum();
            assert_eq!(((0..5).map(pairs).sum::<u64>(), &generation["parent"]), (2, &best.into()));
            assert_eq!(generation["promoted"], scored > 4);
            assert!(
                generation["games"] == games && generation["core_seconds"].as_f64() > Some(0.0)
            );
            best = if scored > 4 { number } else { best };
        }
        assert_eq!(read("whole/best.weights"), read(&format!("whole/{best}.weights")));

        // Killed half-way through the second generation's games.
        run("cut", "1");
        let played = read("whole/2.games");
        fs::write(folder.path("cut/2.games"), &played[..played.len() / 2]).unwrap();
        run("cut", "2");
        assert!(read("cut/2.games") == played && read("cut/2.weights") == read("whole/2.weights"));
        let fit =
            folder.fit("weights", &[&folder.path("cut/2.games"), "--game", game, "--epochs", "1"]);
        let counts =
            fit.lines().next().unwrap().split(' ').filter_map(|word| word.parse::<u64>().ok());
        assert_eq!(counts.sum::<u64>(), games);

        let other = if game == "caro" { "reversi" } else { "caro" };
        let ran = flipfive(&["train", "loop", "--game", other, "--out", &folder.path("cut")], b"");
        assert!(ran.code == 2 && ran.stderr.contains("another game"), "{}", ran.stderr);
    }
}

#[test]
fn tuning_moves_the_numbers_alike_on_any_threads_and_spares_other_files() {
    for (game, nodes) in [("reversi", "5000"), ("gomoku", "300")] {
        let folder = Folder::new();
        let run = |name: &str, threads: &str| {
            let flags = ["--game", game, "--nodes", nodes, "--games", "24", "--match-games", "2"];
            let (out, kept) = (folder.path(name), folder.path("kept"));
            // Keeping the games must not change their results.
            let keep: &[&str] = if threads == "2" { &["--keep", &kept] } else { &[] };
            flipfive(
                &[&["train", "tune", "--threads", threads, "--out", &out], &flags[..], keep]
                    .concat(),
                b"",
            )
        };
        let report = run("one", "1").stdout;
        assert_eq!(
            (run("two", "2").stdout, run("one", "1").stdout),
            (report.clone(), report.clone())
        );
        assert!(report.contains("in 2 games"), "{report}");
        let first: Vec<_> = report.split_whitespace().take(2).collect();
        let tuned = json(&folder.path("one"))["values"][first[0]].as_f64();
        assert!(tuned.is_some() && tuned != first[1].parse().ok(), "{report}");

        // A stored match is shown again, unless it was against other built-in numbers.
        let mut record = json(&folder.path("one"));
        record["match"]["pairs"] = [0, 0, 0, 0, 7].into();
        fs::write(folder.path("one"), record.to_string()).unwrap();
        assert!(run("one", "1").stdout.contains("in 14 games"));
        record["built_in"][first[0]] = (-1).into();
        fs::write(folder.path("one"), record.to_string()).unwrap();
        assert_eq!(run("one", "1").stdout, report);

        let fit = folder.fit("weights", &[&folder.path("kept"), "--game", game, "--epochs", "1"]);
        // The two games of a pair can be the same, and then count once.
        let counts = fit.lines().next().unwrap().split(' ').flat_map(str::parse::<u64>);
        assert!((13..=24).contains(&counts.sum::<u64>()), "{fit}");

        fs::write(folder.path("notes"), "my notes").unwrap();
        assert_eq!(run("notes", "1").code, 2);
        assert_eq!(fs::read(folder.path("notes")).unwrap(), b"my notes");
    }
}
