//! Every command reads what `convert` reads.

use crate::common::Folder;

const QUICK: &str = "--threads 1 --hash 1 --depth 2";
const TREE: &str =
    "(;GM[4]SZ[15]RU[renju]BR[2d]GN[a];B[hh]TR[aa](;W[hg]C[b];AB[aa];W[gg]TE[1])(;W[ig]C[c]))";

/// The replies to some GTP commands.
fn gtp(folder: &Folder, flags: &str, commands: &str) -> String {
    folder.pipe(&format!("gtp --hash 1 {flags}"), commands).stdout
}

#[test]
fn moves_may_stand_for_a_file_that_is_not_there() {
    let folder = Folder::new().with("d3", "f5f6");
    assert_eq!(folder.ok("convert f5d6c3 'c4 c3' d3 --to transcript"), "f5d6c3\nc4c3\nf5f6\n");
    assert_eq!(folder.json(&format!("analyze f5d6c3 {QUICK}")).len(), 4);
    assert_eq!(folder.json("solve b1a1 --size 4")[0]["empties"], 10);
    assert!(gtp(&folder, "", "loadsgf f5d6\nprintsgf\n").contains(";B[fe];W[df])"));
    assert!(gtp(&folder, "", "loadsgf h8j9\nprintsgf\n").contains(";B[hh];W[ig])"));
    folder.refuses("convert f5.sgf", "cannot read f5.sgf");
}

#[test]
fn a_typed_list_has_gtps_columns_and_a_file_its_own() {
    let folder = Folder::new().with("game", "h8h9j10");
    let mut engine = folder.start("--game renju --hash 1");
    for (source, taken) in [("h8h9j10", "j10"), ("game", "k10")] {
        engine.ok(&format!("loadsgf {source}"));
        engine.fails(&format!("play w {taken}"));
    }
    assert!(engine.fails("loadsgf h8i9").contains("no column I"));
}

#[test]
fn loadsgf_changes_the_rule_only_as_the_file_declares() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n0,Standard";
    let folder = Folder::new().with("foul", "g8a1f8a3h7a5h6a7h8o1").with("league", psq);
    let mut engine = folder.start("--game renju --hash 1");
    assert!(engine.fails("loadsgf foul").contains("by a foul"));
    assert!(engine.ok("printsgf").contains("RU[renju]"));
    engine.ok("loadsgf league");
    assert!(engine.ok("printsgf").contains("RU[standard]"));
}

#[test]
fn move_n_is_the_position_before_it() {
    let folder = Folder::new().with("game", "(;GM[2]SZ[4]RE[B+R];B[ba];W[aa];B[ab])");
    assert_eq!(folder.ok("convert game --move 2 --to obf"), "-X---XX--XO----- O;\n");
    assert!(folder.ok("convert game --move 3").ends_with("SZ[4]\n;B[ba];W[aa])\n"));
    let start = &folder.json("solve game --move 1")[0];
    assert_eq!([&start["empties"], &start["score"]], [12, -10]);
    assert!(folder.run("solve game --move 5").stderr.contains("its last is move 3"));
    #[cfg(feature = "play")]
    {
        folder.refuses("play f5d6 --move 4", "its last is move 2");
        folder.refuses("play f5d6 --only 2", "it has no game 2");
        folder.refuses("play f5d6 --move 3", "needs a terminal");
    }
}

#[test]
fn from_names_the_format_where_content_does_not_tell() {
    let folder = Folder::new().with("game", "f5d6");
    assert!(folder.ok("convert game --from pos").contains("RU[gomoku]"));
    assert!(folder.run("convert game --from lib").stderr.contains("no header of a RenLib file"));
    folder.refuses("convert game --to wthor", "invalid value");
}

#[test]
fn the_encoding_reaches_every_command() {
    let wide = Vec::from_iter("b1a1".encode_utf16().flat_map(u16::to_le_bytes));
    let folder = Folder::new().with("game", wide);
    let flags = "--encoding utf-16le --size 4";
    folder.refuses("solve game", "--encoding utf-16le");
    assert_eq!(folder.json(&format!("solve game {flags}"))[0]["empties"], 10);
    assert_eq!(folder.json(&format!("analyze game {flags} {QUICK}")).len(), 3);
    assert!(gtp(&folder, flags, "loadsgf game\nprintsgf\n").contains(";B[ba];W[aa])"));
    let engines = "--engine gtp:flipfive --engine gtp:flipfive --games 2";
    let games = folder.json(&format!("match {engines} --openings game {flags} {QUICK}"));
    assert!(games[0]["moves"].as_str().unwrap().starts_with("B1 A1"));
    #[cfg(feature = "play")]
    folder.refuses(&format!("play game {flags}"), "needs a terminal");
    folder.refuses("convert game --encoding klingon", "unknown encoding");
}

#[test]
fn loadsgf_counts_moves_across_a_set_up() {
    let folder = Folder::new().with("tree", TREE);
    for (before, end) in
        [("2", "\n;B[hh])"), ("3", "AB[hh][aa]AW[hg]PL[W])"), ("", "PL[W]\n;W[gg])")]
    {
        let replies = gtp(&folder, "", &format!("loadsgf tree {before}\nprintsgf\n"));
        assert!(replies.trim_end().ends_with(end), "{replies}");
    }
}

/// A match resumes only with the openings that it began with, and knows them by this hash.
#[test]
fn openings_have_the_hash_that_the_first_release_stored() {
    let folder = Folder::new().with("openings", "id,moves\n1,f5d6\n2,d3c5\n");
    let engines = "--engine gtp:flipfive --engine gtp:flipfive --games 2";
    folder.ok(&format!("match {engines} --openings openings --results results {QUICK}"));
    assert!(folder.read("results").contains("2 listed, hash 395d7b3c3a0ee9c3"));
}
