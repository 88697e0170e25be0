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
fn analyze_adds_its_best_line_to_a_variation_that_has_the_move() {
    // The main line overlooks a four, and the variation blocks it.
    let tree = "(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[gh][aa][ac]PL[W](;W[ae])(;W[lh]C[c]))";
    let folder = Folder::new().with("tree", tree);
    folder.json(&format!("analyze tree --sgf out {QUICK}"));
    let out = folder.read("out");
    assert!(out.contains("(;W[lh]C[c\nscore") && out.matches("W[lh]").count() == 1, "{out}");
}
