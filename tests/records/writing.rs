//! What is written: its format, its text, and the list of what it leaves out.

use crate::common::{Folder, fixture};

const GAMES: &str = "(;GM[2]PB[=Ann]PW[Bo \"B\"]DT[2024-03]RE[W+R];B[fe]C[a (; b](;W[df]BM[1])(;W[ff]))\
    (;GM[4]SZ[19]RU[renju]EV[Open, 1]TM[60]RE[B+];B[hh];W[ii])";

fn cases() -> Folder {
    Folder::copy_of(&fixture("records/cases"))
}

#[test]
fn the_extension_is_the_format() {
    let folder = Folder::new().with("games", GAMES);
    assert_eq!(folder.run("convert games -o out.pgn").stderr, "");
    let pgn = folder.read("out.pgn");
    for part in ["[Date \"2024.03.??\"]", "1. f5 {a (; b} d6? (1... f6) 0-1\n", "[Size \"19\"]"] {
        assert!(pgn.contains(part), "{pgn}");
    }
    assert_eq!(folder.ok("convert out.pgn"), folder.ok("convert games"));

    for name in ["out.csv", "out.tsv"] {
        let losses = folder.run(&format!("convert games -o {name}")).stderr;
        assert!(losses.ends_with("hold them: variations, comments, marks\n"), "{losses}");
        let again = folder.ok(&format!("convert {name}"));
        assert!(again.contains("PB[=Ann]PW[Bo \"B\"]DT[2024-03]RE[W+R]"), "{again}");
        assert!(again.contains("SZ[19]RU[renju]EV[Open, 1]RE[B+]TM[60]\n;B[hh];W[ii])"), "{again}");
    }
    assert!(
        folder.read("out.csv").contains(",'=Ann,") && folder.read("out.tsv").contains("\tMoves")
    );

    for extension in ["png", "wtb", "rif", "JSON", "pdf"] {
        folder.refuses(&format!("convert games -o x.{extension}"), "cannot be written as");
        assert!(!folder.path(&format!("x.{extension}")).exists());
    }
    folder.ok("convert games --to pgn -o x.svg");
}

#[test]
fn printsgf_follows_the_extension() {
    let folder = Folder::new();
    let mut engine = folder.start("--game renju --hash 1");
    engine.ok("play b h8");
    assert_eq!(engine.ok("printsgf x.lib"), "");
    assert!(folder.bytes("x.lib").starts_with(b"\xFFRenLib"));
    assert!(engine.ok("printsgf x.pos").ends_with("the rule"));
    assert!(engine.fails("printsgf x.svg").contains("cannot be written as .svg"));
}

#[test]
fn stdin_is_not_replaced() {
    let folder = Folder::new().with("g.sgf", GAMES);
    for command in ["convert - -o g.sgf", "analyze - --sgf g.sgf", "solve - --sgf g.sgf"] {
        let stdin = std::fs::File::open(folder.path("g.sgf")).unwrap();
        let output = folder.command("flipfive", command).stdin(stdin).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("also an input"), "{command}");
        assert_eq!(folder.read("g.sgf"), GAMES);
    }
}

#[test]
fn a_result_a_rule_and_a_size_are_kept_or_listed() {
    let psq = "Piskvorky 20x20, 11:11, 0\n1,1,0\n9,9,0\n-1\n2,renju\n";
    let folder = Folder::new().with("g.psq", psq);
    assert_eq!(folder.ok("convert g.psq --to psq"), psq);
    assert!(folder.run("convert g.psq --to offsets").stderr.contains("the rule, the board's size"));
    for (result, written, is_listed) in [
        ("B+", "?", true),
        ("W+F", "-64.000:r", true),
        ("W+T", "-64.000:t", false),
        ("B+2", "+2.000", false),
    ] {
        let run = folder.pipe("convert - --to ggf", format!("(;GM[2]RE[{result}];B[fe])"));
        assert!(run.stdout.contains(&format!("RE[{written}]")), "{run:?}");
        assert_eq!(run.stderr.contains("the result"), is_listed, "{run:?}");
    }
}

#[test]
fn garbled_text_is_never_written() {
    let folder = cases();
    let quick = "--depth 1 --hash 1";
    for command in [
        "convert big5-names.sgf -o out".to_owned(),
        "convert big5-names.sgf --to psq -o out".to_owned(),
        "convert says-utf8-is-gbk.sgf --to lib -o out".to_owned(),
        format!("analyze big5-names.sgf {quick} --sgf out"),
        format!("analyze big5-names.sgf {quick} --svg out"),
    ] {
        folder.refuses(&command, "would be garbled; name the file's encoding with --encoding");
        assert!(!folder.path("out").exists(), "{command}");
    }
    assert_eq!(folder.ok("convert big5-names.sgf --to pos"), "h8h9\n");
    for form in ["", "--json"] {
        assert!(folder.ok(&format!("analyze big5-names.sgf {quick} {form}")).is_ascii());
    }
}

#[test]
fn the_encoding_is_the_code_page_of_a_library() {
    let folder = Folder::new().with("tree", "(;GM[4]CA[UTF-8]SZ[15]RU[renju];B[hh]C[中心])");
    folder.ok("convert tree --encoding gbk -o tree.lib");
    assert!(folder.bytes("tree.lib").ends_with(b"\xD6\xD0\xD0\xC4\0\0"));
    folder.refuses("convert tree --encoding latin1 -o other.lib", "another code page");
    for (flag, is_told) in [("", true), ("--encoding utf-8", false), ("--encoding gbk", false)] {
        let said = folder.run(&format!("convert tree -o plain.lib {flag}")).stderr;
        assert_eq!(said.contains("name a code page with --encoding"), is_told, "{said}");
    }
}

#[test]
fn a_return_game_keeps_its_players() {
    let folder = Folder::new().with("game", "(;GM[4]SZ[20]PB[Ann]PW[Bo];B[hh])");
    for name in ["0102AaBb01.rec", "0102AaBb02.rec"] {
        folder.ok(&format!("convert game -o {name}"));
        assert!(folder.ok(&format!("convert {name}")).contains("PB[Ann]PW[Bo]"), "{name}");
    }
}

/// Each parser prints every game's count of nodes on its main line, and the root's `FM` and `PB`.
#[test]
#[ignore = "needs sgfmill from PyPI and @sabaki/sgf from npm"]
fn sgfmill_and_sabaki_parse_what_we_write() {
    const SGFMILL: &str = "from sgfmill import sgf, sgf_grammar
for tree in sgf_grammar.parse_sgf_collection(open('out.sgf', 'rb').read()):
    game = sgf.Sgf_game.from_coarse_game_tree(tree)
    root = game.get_root()
    offers = root.get_raw_list('FM') if root.has_property('FM') else []
    name = root.get('PB') if root.has_property('PB') else ''
    print(len(game.get_main_sequence()), b''.join(offers).decode(), name, sep='|')";
    const SABAKI: &str = "for (const root of require('@sabaki/sgf').parseFile('out.sgf')) {
        let count = 0;
        for (let node = root; node; node = node.children[0]) count++;
        console.log([count, (root.data.FM || []).join(''), root.data.PB].join('|'));
    }";
    let awkward = r"(;GM[4]SZ[15]PB[a\]b\\ \[c]5B[x]LB[aa:x:y];B[hh]C[(;)](;W[ii]TR[aa])(;W[]))";
    let folder = cases().with("awkward", awkward).with("a.py", SGFMILL).with("a.js", SABAKI);
    folder.ok("convert fifth-moves.sgf playok-renju.txt awkward edax-fen.pgn -o out.sgf");
    let expected = "4|ggii|Black player\n7|gi|Black player\n3||a]b\\ [c\n4||Black player\n";
    for (program, script) in [("python3", "a.py"), ("node", "a.js")] {
        let output = folder.command(program, script).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{program}: {errors}");
    }
}
