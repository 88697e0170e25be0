//! `book grow`, `learn`, `merge` and `show`.

use crate::common::Folder;
use crate::{QUICK, score};

/// Follows the best moves to the end of the book, each worth what the best reply is not.
fn best_line(folder: &Folder, book: &str) -> String {
    let mut line = String::new();
    let mut moves = folder.show(book);
    loop {
        line += moves[0]["move"].as_str().unwrap();
        let replies = folder.show(&format!("{book} {line}"));
        let Some(reply) = replies.first() else { return line };
        assert_eq!(score(&moves[0]), -score(reply), "{line}");
        assert!(replies.is_sorted_by(|a, b| score(a) >= score(b)), "{replies:?}");
        moves = replies;
    }
}

#[test]
fn each_run_adds_the_positions_that_were_asked_for_on_any_number_of_threads() {
    for (game, threads) in [("reversi", 1), ("reversi --size 6", 4), ("renju", 3)] {
        let folder = Folder::new();
        let limits = format!("--nodes 300 --hash 1 --threads {threads}");
        let said = folder.ok(&format!("book grow b --game {game} --positions 30 {limits}"));
        assert_eq!(said, "saved 30 new positions in b\n");
        folder.ok(&format!("book grow b --positions 25 {limits}"));
        assert_eq!(folder.searched("b"), 55);
        assert!(best_line(&folder, "b").len() >= 4);
    }
}

#[test]
fn growth_from_a_line_backs_its_values_up_to_the_start() {
    let folder = Folder::new();
    folder.ok(&format!("book grow b --from f5f4e3 --positions 20 {QUICK}"));
    assert_eq!(folder.searched("b"), 23);
    let of = |line, mv: &str| score(folder.show(line).iter().find(|it| it["move"] == mv).unwrap());
    assert_eq!(of("b f5f4", "E3"), -score(&folder.show("b f5f4e3")[0]));
    assert_eq!(of("b f5", "F4"), -score(&folder.show("b f5 f4")[0]));
    assert_eq!(folder.moves("b"), ["D3", "C4", "F5", "E6"]);
    assert!(folder.ok("book show b f5f4").starts_with("reversi 8x8 F5 F4 (Parallel), black to"));
}

#[test]
fn a_game_is_learnt_with_its_alternatives_and_its_passes_and_only_once() {
    let folder = Folder::new();
    // Black must pass before the last move.
    folder.write("games", "d3c3b3b2f5a3a1c1e3\nf5d6c3d3c4\n");
    assert_eq!(folder.ok(&format!("book learn b games {QUICK}")), "saved 15 new positions in b\n");
    assert_eq!(folder.moves("b d3c3b3b2f5a3a1c1"), ["pass"]);
    assert!(folder.moves("b d3c3b3b2f5a3a1c1pass").contains(&"E3".to_owned()));
    let moves = folder.show("b f5d6c3d3");
    assert!(moves.len() == 2 && moves.iter().any(|it| it["opening"] == "Tiger"), "{moves:?}");
    best_line(&folder, "b");
    let before = folder.ok("book export b");
    assert_eq!(folder.ok(&format!("book learn b games {QUICK}")), "saved 0 new positions in b\n");
    assert_eq!(folder.ok("book export b"), before);
    folder.ok(&format!("book learn short games --plies 2 {QUICK}"));
    assert_eq!(folder.searched("short"), 4);
}

#[test]
fn shards_merge_into_a_larger_book_in_either_order() {
    let folder = Folder::new();
    for shard in [1, 2] {
        folder.ok(&format!("book grow s{shard} --positions 40 --shard {shard}/2 {QUICK}"));
    }
    folder.ok("book merge ab s1 s2");
    folder.ok("book merge ba s2 s1");
    assert!(folder.searched("ab") > 65);
    assert_eq!(best_line(&folder, "ab"), best_line(&folder, "ba"));
    assert_eq!(folder.ok("book merge ab ba ab"), "saved 0 new positions in ab\n");
}

#[test]
fn one_file_keeps_its_games_apart() {
    let folder = Folder::new();
    for game in ["renju", "tictactoe"] {
        folder.ok(&format!("book grow b --game {game} --positions 3 {QUICK}"));
    }
    assert_eq!(folder.show("b --game tictactoe")[0]["proven"], true);
    assert_eq!(folder.show("b --game renju")[0]["proven"], false);
    assert!(folder.fails("book grow b --positions 1").contains("choose with --game"));
    let other = folder.run("book show b --game gomoku --json");
    assert!(other.stdout.is_empty() && other.stderr.contains("it has renju 15x15, tictactoe 3x3"));
}

#[test]
fn bad_arguments_make_no_book() {
    let folder = Folder::new();
    folder.write("notes", "not a game");
    for (arguments, cause) in [
        ("grow b --positions 1 --from f5f5", "move 2"),
        ("grow b --positions 1 --size 7", "size"),
        ("learn b notes", "format"),
        ("import b f5 notes", "format"),
        ("merge b notes", "not a flipfive book"),
        ("show b", "cannot use the book b"),
    ] {
        assert!(folder.fails(&format!("book {arguments}")).contains(cause), "{arguments}");
        assert!(!folder.path("b").exists(), "{arguments}");
    }
}
