//! `loadsgf` and `printsgf` change no rule, and lose nothing, in silence.

use crate::common::Folder;

/// Black's last move makes two threes.
const FOUL: &str = "g8a1f8a3h7a5h6a7h8";

#[test]
fn a_foul_does_not_change_the_rule() {
    let sgf = "(;GM[4]SZ[15];B[gh];W[ao];B[fh];W[am];B[hi];W[ak];B[hj];W[ai];B[hh];W[oo])";
    let folder = Folder::new().with("ends", FOUL).with("goes-on.sgf", sgf);
    let mut engine = folder.start("--game renju");
    for source in [FOUL, "ends"] {
        engine.ok(&format!("loadsgf {source}"));
        assert_eq!(engine.ok("final_score"), "W+");
    }
    for source in [&format!("{FOUL}o1"), "goes-on.sgf"] {
        assert!(engine.fails(&format!("loadsgf {source}")).contains("foul"));
    }
    engine.ok("clear_board");
    assert_eq!(engine.ok("gogui-rules_game_id"), "Renju");
}

#[test]
fn a_move_list_has_the_columns_of_the_session() {
    let folder = Folder::new();
    for arguments in ["", "--game renju", "--game gomoku --columns with-i"] {
        let mut engine = folder.start(arguments);
        engine.ok("loadsgf h8h9j10");
        assert_eq!(engine.fails("play w j10"), "illegal move");
        engine.ok("play w k10");
    }
}

#[test]
fn the_reply_to_loadsgf_has_the_warnings_and_a_guess_that_changes_the_game() {
    let five = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]";
    let folder = Folder::new()
        .with("right.sgf", format!("(;GM[4]SZ[15]RU[renju]RE[B+]{five})"))
        .with("wrong.sgf", format!("(;GM[4]SZ[15]RU[renju]RE[W+]{five})"));
    let mut engine = folder.start("");
    assert_eq!(engine.ok("loadsgf f5d6"), "");
    assert!(engine.ok("loadsgf h8h9j10").starts_with("assumed gomoku"));
    assert_eq!(engine.ok("loadsgf right.sgf"), "");
    let warning = engine.ok("loadsgf wrong.sgf");
    assert!(warning.contains("result"), "{warning}");
    assert!(folder.run("convert wrong.sgf").stderr.contains(&warning));
}

#[test]
fn printsgf_writes_a_library_or_refuses_and_says_what_it_left_out() {
    let folder = Folder::new();
    let mut engine = folder.start("--game standard");
    engine.ok("loadsgf h8h9j10");
    let board = engine.ok("showboard");
    assert!(engine.ok("printsgf x.lib").contains("the rule"));
    let library = folder.bytes("x.lib");
    assert!(library.starts_with(b"\xFFRenLib"));
    engine.ok("loadsgf x.lib");
    assert_eq!(engine.ok("showboard"), board);

    for change in ["boardsize 20", "set_game reversi"] {
        engine.ok(change);
        assert!(engine.fails("printsgf x.lib").contains("cannot write x.lib"));
        assert_eq!(folder.bytes("x.lib"), library);
    }
}

#[test]
fn printsgf_does_not_replace_a_loaded_file_with_less() {
    let one = "(;GM[2];B[fe];W[df])";
    for richer in [&one.repeat(2), "(;GM[2];B[fe](;W[df])(;W[ff]))", "(;GM[2];B[fe]C[mine])"] {
        let folder = Folder::new().with("rich.sgf", richer).with("bare.sgf", one);
        let mut engine = folder.start("");
        engine.ok("loadsgf rich.sgf");
        engine.ok("loadsgf bare.sgf");
        assert!(engine.fails("printsgf ./rich.sgf").contains("would be lost"));
        assert_eq!(folder.read("rich.sgf"), richer);
        for mv in ["b c3", "w d3"] {
            engine.ok(&format!("play {mv}"));
            engine.ok("printsgf bare.sgf");
            engine.ok("loadsgf bare.sgf");
        }
        assert_eq!(folder.ok("convert bare.sgf --to transcript"), "f5d6c3d3\n");
    }
}
