//! `train play`.

use crate::common::Folder;

#[test]
fn a_run_that_was_cut_off_resumes_to_the_same_file() {
    let folder = Folder::new();
    let whole = folder.play("whole", "--games 20");
    folder.write("torn", &whole[..whole.len() / 2]);
    assert_eq!(folder.play("torn", "--games 20"), whole);
    assert_eq!(folder.play("whole", "--games 20"), whole);
}

#[test]
fn a_run_does_not_go_on_with_other_weights_or_limits() {
    let folder = Folder::new();
    let games = folder.play("games", "--size 6 --games 5");
    folder.fit("weights", "games --size 6 --epochs 1");
    let resume = "train play --size 6 --games 5 --out games";
    folder.refuses(&format!("{resume} --depth 1 --weights weights"), "its games have depth 1 and");
    folder.refuses(&format!("{resume} --depth 2"), "not depth 2");
    assert_eq!(folder.bytes("games"), games);
    let other_run = folder.ok(&format!("{resume} --depth 1 --weights weights --seed 1"));
    assert_eq!(other_run.trim(), "played 5 games; games has 10");
}

#[test]
fn a_limit_that_the_game_does_not_use_gets_a_warning() {
    for (game, unused) in [("--size 4", "--nodes"), ("--game gomoku --size 7", "--depth")] {
        let run = Folder::new().run(&format!("train play {game} --games 1 --out games {unused} 2"));
        assert!(
            run.success() && run.stderr.contains(&format!("{unused} has no effect")),
            "{run:?}"
        );
    }
}

#[test]
fn games_whose_weights_are_unknown_get_a_warning() {
    let folder = Folder::new();
    let games = folder.play("games", "--size 4 --games 2");
    // The first frame has the settings, which version 1 lacks.
    let settings_end = 9 + 13 + usize::from(games[9 + 9]) + 4;
    folder.write("games", [b"flip5trn\x01", &games[settings_end..]].concat());
    let resume = "train play --size 4 --games 3 --depth 1 --threads 1 --out games";
    let run = folder.run(resume);
    assert!(run.success() && run.stderr.contains("does not record"), "{run:?}");
    assert!(folder.bytes("games").starts_with(b"flip5trn\x02"));
    assert_eq!(folder.run(resume).stderr, "");
}

#[test]
fn shards_hold_each_game_once() {
    let folder = Folder::new();
    for (name, shard) in [("whole", "1/1"), ("first", "1/2"), ("second", "2/2")] {
        folder.play(name, &format!("--games 30 --shard {shard}"));
    }
    let games = |names: &str| {
        folder.fit("weights", &format!("{names} --epochs 1")).lines().next().unwrap().to_owned()
    };
    assert_eq!(games("first second"), games("whole"));
    assert_eq!(games("first whole"), games("whole"));
    assert_ne!(games("first"), games("whole"));
}

#[test]
fn damaged_files_are_reported_and_kept() {
    let folder = Folder::new();
    let mut games = folder.play("games", "--games 3");
    let in_last_game = games.len() - 10;
    games[in_last_game] ^= 1;
    folder.play("small", "--games 3 --size 6");
    folder.fit("weights", "small --size 6 --epochs 1");
    let weights = folder.bytes("weights");
    let resume = "train play --games 5 --depth 1 --out file";
    for (bytes, arguments, cause) in [
        (&b"my notes"[..], resume, "not a file of training games"),
        (&weights[..weights.len() / 2], "--weights file", "weights file is damaged"),
        (&games, "--weights file", "not a flipfive weights file"),
    ] {
        folder.write("file", bytes);
        folder.refuses(arguments, cause);
        assert_eq!(folder.bytes("file"), bytes);
    }
    folder.write("file", &games);
    let exit = folder.run(resume);
    assert!(exit.code == Some(1) && exit.stderr.contains("game 3 is damaged"), "{exit:?}");
    assert!(exit.stdout.contains("played 3 games") && folder.bytes("file").starts_with(&games));
}
