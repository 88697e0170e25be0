//! The files that `analyze` writes.

use crate::common::Folder;

const QUICK: &str = "--threads 1 --hash 1 --depth 2";
const TREE: &str =
    "(;GM[4]SZ[15]RU[renju]BR[2d]GN[a];B[hh]TR[aa](;W[hg]C[b];AB[aa];W[gg]TE[1])(;W[ig]C[c]))";

#[test]
fn names_stay_text_in_every_output() {
    let name = r#"a]\<b>&"c'"#;
    let record = r#"(;GM[4]SZ[3]PB[a\]\\<b>&"c'];B[bb]C[mine];W[ba])"#;
    let folder = Folder::new().with("game", record);
    let rows = folder.json("analyze game --sgf out.sgf --svg out.svg");
    assert_eq!(rows[0]["black"], name);
    assert_eq!(folder.json("analyze out.sgf")[0]["black"], name);
    assert!(folder.read("out.sgf").contains(";B[bb]C[mine\nscore +0"));
    assert!(folder.read("out.sgf").contains(";W[ba]BM[1]C[score -1; best "));
    let svg = folder.read("out.svg");
    assert!(svg.contains(r#"a]\&lt;b&gt;&amp;"c'"#) && svg.contains("<polyline"), "{svg}");
    assert!(folder.ok("analyze game").contains(name));
    assert!(folder.ok("analyze game --svg -").starts_with("<svg"));
}

#[test]
fn analyze_keeps_the_tree() {
    let folder = Folder::new().with("tree", TREE);
    assert_eq!(folder.json(&format!("analyze tree --sgf out {QUICK}")).len(), 4);
    let out = folder.read("out");
    for kept in [
        "BR[2d]GN[a]",
        "TR[aa]C[score",
        "C[b\nscore",
        ";AB[aa]",
        ";W[gg]TE[1]C[score",
        "(;W[ig]C[c",
    ] {
        assert!(out.contains(kept), "{kept}: {out}");
    }
}

#[test]
fn analyze_comments_on_a_variation_that_has_the_move() {
    // The main line overlooks a four, and the variation blocks it.
    let tree = "(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[gh][aa][ac]PL[W](;W[ae])(;W[lh]C[c]))";
    let folder = Folder::new().with("tree", tree);
    folder.json(&format!("analyze tree --sgf out {QUICK}"));
    let out = folder.read("out");
    assert!(out.contains("(;W[lh]C[c\nscore") && out.matches("W[lh]").count() == 1, "{out}");
}

#[test]
fn analysing_again_replaces_our_notes_and_keeps_the_users() {
    let game = "(;GM[4]SZ[3];B[bb]C[score draw](;W[ba]BM[1]C[mine];B[bc];W[ab])(;W[aa])(;W[cb]))";
    let reversi = "(;GM[2];B[fe]C[my score +2 is a guess];W[df];B[cc];W[fc];B[ce]C[hm])";
    let folder = Folder::new().with("0.sgf", game).with("reversi", reversi);
    for format in ["sgf", "pgn"] {
        let game = if format == "sgf" { "0.sgf" } else { "reversi" };
        let flags = format!("{QUICK} --seed 1 --sgf");
        folder.ok(&format!("analyze {game} {flags} 1.{format}"));
        folder.ok(&format!("analyze 1.{format} {flags} 2.{format}"));
        assert_eq!(folder.read(&format!("1.{format}")), folder.read(&format!("2.{format}")));
    }
    assert!(folder.read("2.pgn").contains("{my score +2 is a guess score "));
    assert!(folder.read("2.sgf").matches("BM[").count() > 1);

    folder.ok("analyze 2.sgf --opening 9 --sgf 3.sgf");
    let last = folder.read("3.sgf");
    assert!(last.matches("BM[").count() == 1 && !last.contains("blunder"), "{last}");
    for kept in ["C[score draw\n", "W[ba]BM[1]C[mine\n", "(;W[aa]", "(;W[cb])"] {
        assert!(last.contains(kept), "{kept}: {last}");
    }
}

#[test]
fn an_earlier_releases_review_is_replaced_but_not_what_the_user_added_to_it() {
    let game = "(;GM[4]SZ[3];B[bb]C[score +0](;W[aa]BM[1]C[score -1; best C1, +0; loss 50.0%; blunder])\
                (;W[cc]C[score +0 at depth 8];B[ab])(;W[ac]C[score +0 at depth 8];B[ba]C[why?];W[bc]))";
    let out = Folder::new().with("game", game).ok("analyze game --sgf -");
    assert!(["BM[", "blunder", "W[cc]", "W[bc]"].iter().all(|gone| !out.contains(gone)), "{out}");
    assert!(out.contains("(;W[ac]\n;B[ba]C[why?])"), "{out}");
}

#[test]
fn an_outputs_extension_is_its_format() {
    let folder = Folder::new().with("game", "f5d6c3");
    folder.ok(&format!("analyze game --sgf x.pgn {QUICK}"));
    assert!(folder.read("x.pgn").starts_with('[') && folder.read("x.pgn").contains("score"));
    let run = folder.run(&format!("analyze game --sgf x.ggf {QUICK}"));
    assert!(run.code == Some(0) && run.stderr.contains("left out"), "{run:?}");
    folder.refuses("analyze game --svg x.sgf", "not .sgf");
    folder.refuses("analyze game --sgf x.svg", "cannot be written as .svg");

    folder.ok("solve h8a1i8a3j8a5 --game renju --by vcf --sgf x.lib");
    assert!(folder.bytes("x.lib").starts_with(b"\xFFRenLib"));
    let proof: flipfive::Record = folder.ok("convert x.lib").parse().unwrap();
    assert_eq!(proof.outcome().and_then(|it| it.winner()), Some(flipfive::Colour::Black));
}

/// The first game or puzzle takes no time, and the second would never end.
#[test]
#[cfg(unix)]
fn ctrl_c_keeps_what_was_finished() {
    let reviews = ("analyze", "(;GM[4]SZ[3];B[bb];W[ba])(;GM[4]SZ[20];B[kk])");
    let puzzles = ("solve --by any", "(;GM[4]SZ[15]AB[hh][ih][jh]PL[B])(;GM[4]SZ[20];B[kk])");
    for (command, games) in [reviews, puzzles] {
        let folder = Folder::new().with("in.sgf", games);
        let mut running = folder
            .start(&format!("{command} in.sgf --nodes 99999999999 --threads 1 --sgf out.sgf"));
        running.line();
        assert!(
            folder.command("kill", &format!("-INT {}", running.id())).status().unwrap().success()
        );
        let exit = running.wait();
        assert!(!exit.success() && exit.stderr.contains("interrupted"), "{exit:?}");
        assert_eq!(folder.read("out.sgf").matches("GM[").count(), 1);
    }
}
