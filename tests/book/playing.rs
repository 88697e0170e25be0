//! `--book FILE` in each protocol.

use std::collections::HashSet;

use crate::common::{Folder, Process};
use crate::{LOST, QUICK};

/// With these a move that is not from the book never comes.
const ENDLESS: &str = "--move-time 0 --threads 1 --hash 1";

#[test]
fn several_engines_play_at_once_from_one_book_with_seeded_variety() {
    let folder = Folder::new();
    // A grown book would have equal moves only if the weights happened to see it so.
    let equals = ["hh", "hg", "gg"].map(|point| format!("(;B[{point}]BKM[+10][9])")).concat();
    folder.write("t.sgf", format!("(;GM[4]SZ[15]RU[renju]{equals})"));
    folder.ok("book import b t.sgf");
    let start = |seed| {
        folder.start(&format!("--game renju --book b --columns with-i --seed {seed} {ENDLESS}"))
    };
    let mut engines = [1, 1, 2, 3, 4, 5, 6, 7].map(start);
    let moves = engines.each_mut().map(|engine| engine.ok("genmove b"));
    assert!(moves[0] == moves[1] && HashSet::from(moves.clone()).len() > 2, "{moves:?}");
    assert!(moves.iter().all(|mv| folder.moves("b").contains(mv)));
}

#[test]
fn a_book_is_consulted_only_for_its_own_game_and_size() {
    let folder = Folder::new();
    folder.ok("book import b a1b2 --game gomoku");
    let first = |flags| folder.start(&format!("--book b {flags} {QUICK}")).ok("genmove b");
    assert!(["A1", "A15", "P1", "P15"].contains(&&*first("--game gomoku")));
    assert_eq!([first("--game standard"), first("--game gomoku --size 9")], ["H8", "E5"]);
    assert_eq!(first("--game gomoku --level 9"), "H8");
}

#[test]
fn a_line_that_is_known_to_lose_is_never_played() {
    let folder = Folder::new();
    // The book is told that the natural move loses, which no search here would find.
    let natural = folder.start(&format!("--game gomoku --columns with-i {QUICK}"));
    let reply = |mut engine: Process| {
        for mv in ["b h8", "w a2", "b h9", "w a5", "b h10"] {
            engine.ok(&format!("play {mv}"));
        }
        engine.ok("genmove w")
    };
    let natural = reply(natural);
    let (point, other) = if natural == "H11" { ("he", "H7") } else { ("hi", "H11") };
    folder.write(
        "t.sgf",
        format!("(;GM[4]SZ[15];B[hh];W[an];B[hg];W[ak];B[hf];W[{point}]BKM[-M20][9])"),
    );
    folder.ok("book import b t.sgf");
    assert_eq!(folder.moves("b h8a2h9a5h10"), [natural]);
    assert_eq!(reply(folder.start(&format!("--game gomoku --book b {QUICK}"))), other);
}

#[test]
fn where_every_move_loses_the_best_is_played() {
    for after in ["W[ea]BKM[=-4][5]", "BKR[=-4](;W[ea]BKM[=-4][5])(;W[gb])"] {
        let folder = Folder::new();
        let game = folder.ok(&format!("convert {LOST}"));
        let node = if after.starts_with('W') { ";" } else { "" };
        folder.write("t.sgf", format!("{}{node}{after})", game.trim_end().trim_end_matches(')')));
        folder.ok("book import b t.sgf");
        let mut engine = folder.start(&format!("--book b {QUICK}"));
        folder.write("game.sgf", game);
        engine.ok("loadsgf game.sgf");
        assert_eq!(engine.ok("genmove w"), "E1", "{after}");
    }
}

#[test]
fn nboard_learns_a_game_into_a_new_book_and_plays_from_it() {
    let folder = Folder::new();
    let mut engine = folder.start(&format!("nboard --book b {QUICK}"));
    engine.send("move F5\nmove F4\nmove E3\nlearn\nping 1");
    assert_eq!([engine.line(), engine.line()], ["learned", "pong 1"]);
    assert_eq!(folder.searched("b"), 4);
    engine.send("go");
    assert_eq!(engine.line().split(' ').nth(1), Some("0"));
    assert!(engine.line().starts_with(&format!("=== {}/", folder.moves("b f5f4e3")[0])));
}

#[test]
fn yixin_board_sees_the_books_moves_and_comment_and_gomocup_plays_them() {
    let folder = Folder::new();
    let tree =
        "(;GM[4]SZ[15];B[hh];W[jg]C[a \"trap\"\n7,7](;B[aa]BKM[-M6][9])(;B[bc]BKM[+200][4]))";
    folder.write("t.sgf", tree);
    folder.ok("book import b t.sgf");
    let mut engine = folder.start(&format!("gomocup --book b {ENDLESS}"));
    engine.send("START 15\nyxquerydatabaseallt\n7,7\n9,8\ndone\nBOARD\n7,7,1\n9,8,2\nDONE");
    let tag = |label: &[u8; 4]| u32::from_be_bytes(*label);
    for line in [
        "OK".to_owned(),
        "MESSAGE DATABASE REFRESH".to_owned(),
        format!("MESSAGE DATABASE 1 12 {} 200 4 3 0", tag(b"\x0073%")),
        format!("MESSAGE DATABASE 0 14 {} -29994 9 3 0", tag(b"\0\0L6")),
        "MESSAGE DATABASE DONE".to_owned(),
        r#"MESSAGE DATABASE TEXT "a \"trap\" 7,7""#.to_owned(),
        "1,12".to_owned(),
    ] {
        assert_eq!(engine.line(), line);
    }
}

#[test]
fn a_swap_goes_by_the_books_value() {
    for (score, reply) in [("-900", "SWAP"), ("+900", "0,14")] {
        let folder = Folder::new();
        let tree = format!("(;GM[4]SZ[15];B[hh];W[hg];B[jf]BKR[{score}];W[aa]BKM[{score}][9])");
        folder.write("t.sgf", tree);
        folder.ok("book import b t.sgf");
        let mut engine = folder.start(&format!("gomocup --book b {QUICK}"));
        engine.send("START 15\nSWAP2BOARD\n7,7\n7,8\n9,9\nDONE");
        assert_eq!([engine.line(), engine.line()], ["OK", reply]);
    }
}

#[test]
fn a_book_in_text_can_be_played_from_and_merged() {
    let folder = Folder::new();
    folder.ok("book grow grown --positions 12 --depth 3 --threads 1");
    folder.ok("book export grown --to text -o text");
    let text = folder.read("text");
    assert!(text.starts_with("flipfive book 1\n- ") && text.lines().count() == 13, "{text}");
    folder.write("saved", format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
    folder.start(&format!("--book saved {ENDLESS}")).ok("genmove b");
    assert_eq!(folder.ok("book merge b text"), "saved 12 new positions in b\n");
    assert_eq!(folder.moves("b f5"), folder.moves("text f5"));
    folder.write("text", text.replace("d3", "a1"));
    assert!(folder.fails("--book text").contains("line 2 is damaged"));
}

#[test]
fn a_book_never_misses_a_short_win_or_allows_one() {
    for (game, line, book_move, right) in [
        // To make five, to block it, to make an open four, and to block a three.
        ("gomoku", "h8 a1 i8 a3 j8 a5 k8 a7", "b1", &["G8", "L8"][..]),
        ("renju", "h8 g8 i8 a3 j8 a5 k8", "b1", &["L8"]),
        ("gomoku", "h8 a1 i8 a3 j8 a5", "b1", &["G8", "K8"]),
        ("standard", "h8 a1 i8 a3 j8", "b1", &["G8", "K8"]),
        ("tictactoe", "a1 b1 a2 b2", "c1", &["A3"]),
        ("tictactoe", "a1 b2 a2", "c1", &["A3"]),
    ] {
        for score in ["", "BKM[+500][9]"] {
            let folder = Folder::new().with("moves", format!("{line} {book_move}"));
            let tree = folder.ok(&format!("convert moves --game {game}"));
            folder.write("t.sgf", tree.replace(')', &format!("{score})")));
            folder.ok("book import b t.sgf");
            let mut engine =
                folder.start(&format!("--game {game} --book b --columns with-i {QUICK}"));
            let mut sides = ["b", "w"].into_iter().cycle();
            for (mv, side) in line.split(' ').zip(&mut sides) {
                engine.ok(&format!("play {side} {mv}"));
            }
            let played = engine.ok(&format!("genmove {}", sides.next().unwrap()));
            assert!(right.contains(&&*played), "{game} {line} {score}: {played}");
        }
    }
}
