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
    let error = |games: &str| {
        folder.play("games", games, "1/1");
        let report = folder.fit("weights", &[&folder.path("games"), "--epochs", "1"]);
        let late = report.split('(').next_back().unwrap().split(' ').next().unwrap();
        late.parse::<f64>().unwrap()
    };
    let (few, many) = (error("100"), error("1500"));
    assert!(0.0 < many && many < few, "{many} against {few}");

    let hint =
        |more: &[&str]| flipfive(&[&["--depth", "2"], more].concat(), b"play b f5\nff-hint 3\n");
    let loaded = hint(&["--weights", &folder.path("weights")]);
    assert_eq!(loaded.code, 0);
    assert_ne!(loaded.stdout, hint(&[]).stdout);
}

#[test]
fn damaged_files_are_reported_and_kept() {
    let folder = Folder::new();
    let mut games = folder.play("games", "3", "1/1");
    games[40] ^= 1;
    let weights = include_bytes!("../../src/games/reversi/eval/weights.bin");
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
