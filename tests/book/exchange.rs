//! `book import` and `export`.

use std::collections::BTreeSet;

use flipfive::{Position, Record};

use crate::common::{Folder, data};
use crate::{LOST, QUICK, score};

/// Written by Edax 4.6, after `book new 4 6` and `book deviate 2 2`.
pub const EDAX: &[u8] = include_bytes!("edax.dat");

/// The two boards, the value, the level, the links in any order, and the leaf's score.
type EdaxPosition<'a> = (&'a [u8], &'a [u8], u8, BTreeSet<&'a [u8]>, u8);

fn edax_positions(file: &[u8]) -> BTreeSet<EdaxPosition<'_>> {
    let mut rest = &file[42..];
    let mut positions = BTreeSet::new();
    while !rest.is_empty() {
        let (links, leaf) = rest[40..].split_at(2 * usize::from(rest[38]));
        positions.insert((
            &rest[..16],
            &rest[32..34],
            rest[39],
            links.chunks(2).collect(),
            leaf[0],
        ));
        rest = &leaf[2..];
    }
    positions
}

#[test]
fn a_book_that_edax_wrote_has_the_moves_that_edax_shows_and_goes_back_the_same() {
    let folder = Folder::new();
    folder.write("book.dat", EDAX);
    folder.ok("book import b book.dat");
    let shown = |line| {
        let moves = folder.show(line);
        Vec::from_iter(
            moves.iter().map(|it| format!("{}:{}", it["move"].as_str().unwrap(), score(it))),
        )
    };
    assert_eq!(shown("b f5"), ["F6:-1", "D6:-1", "F4:-4"]);
    let sorted = BTreeSet::from_iter(shown("b f5d6"));
    assert_eq!(Vec::from_iter(sorted), ["C3:1", "C4:1", "C5:-5", "C6:-8", "C7:-8"]);

    folder.ok("book export b out.dat");
    let out = folder.bytes("out.dat");
    assert_eq!((&out[..10], &out[38..42]), (&EDAX[..10], &EDAX[38..42]));
    // A position whose moves are all links takes its depth from theirs.
    let without_levels = |file| {
        let positions = edax_positions(file).into_iter();
        Vec::from_iter(positions.map(|(boards, value, level, links, leaf)| {
            (boards, value, (leaf != 0x81).then_some(level), links, leaf)
        }))
    };
    assert_eq!(without_levels(&out), without_levels(EDAX));
}

#[test]
fn a_move_in_doubt_keeps_edax_from_taking_a_leaf_for_exact() {
    let folder = Folder::new();
    let game = folder.ok(&format!("convert {LOST}"));
    let replies = "BKR[-15.00](;W[gb]BKM[=-14][5])(;W[ea]BKM[-15.00][1]))";
    folder.write("t.sgf", format!("{}{replies}", game.trim_end().trim_end_matches(')')));
    folder.ok("book import a t.sgf");
    folder.ok("book export a a.dat");
    folder.ok(&format!("book import b a.dat {LOST}"));
    let last = &folder.show(&format!("b {}", &LOST[..LOST.len() - 2]))[0];
    assert!(score(last) == 14.0 && last["proven"] == false, "{last}");
}

#[test]
fn a_damaged_book_of_edaxs_adds_nothing() {
    let folder = Folder::new();
    let overlapping = [&EDAX[..42], &[0xFF; 16], &EDAX[58..]].concat();
    for bytes in [&EDAX[..EDAX.len() - 1], &EDAX[..20], &[EDAX, &[0]].concat(), &overlapping] {
        folder.write("book.dat", bytes);
        let said = folder.fails("book import b book.dat");
        assert!(said.contains("book.dat") && said.lines().count() == 1, "{said}");
        assert!(!folder.path("b").exists());
    }
}

#[test]
fn a_book_comes_back_from_its_sgf_with_every_score_and_proof() {
    for game in ["reversi", "reversi --size 4", "renju --from h8a1h9a3g9", "tictactoe"] {
        let folder = Folder::new();
        folder.ok(&format!("book grow a --game {game} --positions 120 {QUICK}"));
        folder.ok("book export a -o a.sgf");
        folder.ok("book import b a.sgf");
        assert_eq!(folder.ok("book export b"), folder.ok("book export a"), "{game}");
    }
}

#[test]
fn lines_meet_where_they_transpose_and_keep_their_comments_through_a_library() {
    let folder = Folder::new();
    let tree = "(;GM[4]RU[renju]SZ[15];B[hh];W[ig](;B[jg];W[hf];B[gg]C[one])(;B[gg];W[hf];B[jg]C[on];W[ih]))";
    folder.write("t.sgf", tree);
    folder.ok("book import a t.sgf");
    assert_eq!(folder.run("book export a a.lib").stderr, "");
    folder.ok("book import b a.lib");
    for book in ["a", "b"] {
        assert_eq!(folder.moves(&format!("{book} h8i9j9h10g9")), ["I8"]);
        let moves = folder.show(&format!("{book} h8i9g9h10"));
        assert!(moves[0]["comment"] == "one\non" && moves[0]["score"].is_null(), "{moves:?}");
    }
    folder.ok(&format!("book grow b --from h8i9 --positions 4 {QUICK}"));
    assert!(folder.show("b h8i9").iter().all(|it| it["score"].is_string()));
}

#[test]
fn positions_that_the_start_does_not_lead_to_are_exported_too() {
    let folder = Folder::new();
    folder.write(
        "t.sgf",
        "(;GM[4]SZ[9];B[ee])(;GM[4]SZ[9]AB[aa][ab][ac][ad]AW[ii]PL[B];B[ae]C[five])",
    );
    folder.ok("book import a t.sgf");
    let trees = folder.ok("book export a");
    assert!(trees.matches("GM[4]").count() == 2 && trees.contains("BKM[+M1]"), "{trees}");
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_a_real_library_keeps_every_move() {
    let library = std::fs::read(data("gomoku/libraries/I7.lib")).unwrap();
    let folder = Folder::new().with("I7.lib", &library);
    folder.ok("book import a I7.lib");
    folder.ok("book export a a.lib");
    folder.ok("book import b a.lib");
    let record = Record::read(&library).unwrap();
    let mut to_visit = vec![record.root()];
    let mut checked = 0;
    while let Some(node) = to_visit.pop() {
        to_visit.extend(node.children());
        let position: Position = node.position();
        let names = position.moves().iter().map(|(_, mv)| mv.to_string());
        let is_plain = |child: &flipfive::Node| {
            child.played().is_some_and(|(side, mv)| {
                mv.point().is_some() && position.clone().play(side, mv).is_ok()
            })
        };
        if node.children().filter(is_plain).count() > 1 {
            let moves = folder.moves(&format!("b {}", String::from_iter(names)));
            for (_, mv) in node.children().filter(is_plain).filter_map(|child| child.played()) {
                assert!(moves.contains(&mv.to_string()), "{position}: {mv}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "{checked}");
    assert!(folder.ok("book show b h8i9i7").contains("I7 Hogetsu"));
}

#[test]
fn a_repertoire_comes_back_the_way_round_that_it_went_in() {
    for (game, line) in [
        ("reversi", "f5d6c3"),
        ("reversi", "e6f4c3"),
        ("reversi", "c4e3f6"),
        ("renju", "h8i9j10g7"),
        ("renju", "h8h9f10"),
        ("gomoku", "n3b2"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("book import a {line} --game {game}"));
        assert_eq!(folder.ok("book export a"), folder.ok(&format!("convert {line} --game {game}")));
        // Moves that a search found first, and a merge, make no difference.
        folder.ok(&format!("book grow b --game {game} --positions 4 {QUICK}"));
        folder.ok("book merge b a");
        let tree: Record = folder.ok("book export b").parse().unwrap();
        let moves = Record::read(folder.ok("book export a").as_bytes()).unwrap();
        moves.main_line().fold(tree.root(), |node, step| {
            node.children().find(|child| child.played() == step.played()).expect(line)
        });
    }
    let folder = Folder::new().with("t.sgf", "(;GM[4]SZ[9]AB[ih][hh][gf]AW[bc]PL[B];B[ee])");
    folder.ok("book import b t.sgf");
    let set_up = Record::read_all(folder.ok("book export b").as_bytes(), None).unwrap().remove(1);
    assert_eq!(
        set_up.unwrap().position(),
        Record::read(&folder.bytes("t.sgf")).unwrap().position()
    );
}

#[test]
fn importing_again_does_not_double_a_comment() {
    let folder = Folder::new();
    for comment in ["a\nb", "c", "a\nb", "c\nb ", "a\u{8}c", "b\nd"] {
        folder.write("t.sgf", format!("(;GM[4]RU[renju]SZ[15];B[hh]C[{comment}])"));
        folder.ok("book import b t.sgf");
        folder.ok("book export b b.lib");
        folder.ok("book import b b.lib");
    }
    assert_eq!(folder.show("b")[0]["comment"], "a\nb\nc\nd");
}

#[test]
fn whatever_is_left_out_is_listed() {
    let tree = "(;GM[2]PB[Ann];B[fe]C[note]LB[df:A]TR[ff](;W[df]BKM[+0.50][9])(;W[ff]))";
    let folder = Folder::new().with("t.sgf", tree);
    let said = |command: &str| {
        let exit = folder.run(&format!("book {command}"));
        assert!(exit.success(), "{exit:?}");
        exit.stderr
    };
    assert!(said("import b t.sgf").ends_with("hold them: labels, marks, names\n"));
    assert_eq!(said("export b b.sgf") + &said("import c b.sgf"), "");
    for (output, parts) in [
        ("b.dat", "comments, fractions of a disc, moves that have no score"),
        ("--to text", "comments, depths, moves that have no score"),
        ("b.ggf", "variations"),
        ("b.ggf", "scores"),
    ] {
        assert!(said(&format!("export b {output}")).contains(parts), "{output}");
    }
    assert!(folder.read("b.ggf").starts_with("(;GM[Othello]"));
    folder.ok("book import b h8 --game renju");
    assert!(said("export b").contains("left out renju 15x15"));
    for output in ["b.svg", "b.edax", "--to dat"] {
        folder.fails(&format!("book export b {output}"));
    }
}

#[test]
fn a_library_is_written_in_the_code_page_that_is_named() {
    let folder = Folder::new().with("t.sgf", "(;GM[4]RU[renju]SZ[15];B[hh]C[中心])");
    folder.ok("book import b t.sgf");
    folder.ok("book export b b.lib --encoding gbk");
    assert!(folder.bytes("b.lib").ends_with(b"\xD6\xD0\xD0\xC4\0\0"));
    assert!(folder.fails("book export b c.lib --encoding latin1").contains("--encoding"));
    assert!(folder.fails("book export b b.sgf --encoding gbk").contains("for a .lib"));
    assert!(folder.fails("book import c b.lib").contains("--encoding"));
}

#[test]
fn a_game_that_is_only_assumed_is_the_books_own() {
    let folder =
        Folder::new().with("foul.lib", include_bytes!("../records/cases/foul-in-variation.lib"));
    let said = folder.run("book import b foul.lib").stderr;
    assert!(said.contains("1 line was cut") && said.contains("assumed renju"), "{said}");
    for exit in [
        folder.run(&format!("book learn b h8h9i9 {QUICK}")),
        folder.run("book import b h8g7"),
        folder.pipe("book import b -", "h8g7f6"),
    ] {
        assert!(exit.success() && exit.stderr.contains("assumed renju 15x15"), "{exit:?}");
    }
    assert!(folder.run("book show b --game gomoku").stderr.ends_with("it has renju 15x15\n"));
    assert!(folder.run("book import b f5d6c3").stderr.contains("assumed reversi"));
    assert!(folder.run("book import b h8i9").stderr.contains("assumed renju"));
    folder.ok("book import b h8 --game standard");
    assert!(folder.fails("book import b h8h9").contains("choose with --game"));

    folder.ok(&format!("book grow small --size 6 --positions 1 {QUICK}"));
    assert!(folder.run("book import small c2b2").stderr.contains("assumed reversi 6x6"));
}

/// The text without the variation that starts at `start`.
fn without_variation(tree: &str, start: usize) -> String {
    let mut depth = 0;
    let length = tree[start..].find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    format!("{}{}", &tree[..start], &tree[start + length.unwrap() + 1..])
}

#[test]
fn a_tree_with_a_variation_deleted_is_no_false_proof() {
    let solve = "--depth 20 --threads 1 --hash 1";
    let folder = Folder::new();
    folder.ok(&format!("book grow whole --size 4 --positions 12 {solve}"));
    let whole = folder.ok("book export whole");
    let pruned = whole.match_indices("\n(;").map(|(at, _)| without_variation(&whole, at + 1));
    let trees = Vec::from_iter(pruned.chain([include_str!("pruned.sgf").to_owned()]));
    assert!(trees.len() > 8);
    for (number, tree) in trees.iter().enumerate() {
        folder.write("t.sgf", tree);
        let said = folder.run(&format!("book import {number} t.sgf")).stderr;
        assert!(said.contains("a variation may have been deleted"), "{tree}");
        assert_eq!(folder.show(&number.to_string())[0]["score"], "-10", "{tree}");
        folder.ok(&format!("book grow {number} --positions 20 {solve}"));
        assert_eq!(folder.show(&number.to_string())[0]["score"], "-10", "{tree}");
    }
}

#[test]
fn edax_takes_only_proofs_for_exact_solves() {
    // The empty squares from which each of these levels solves, as Edax's own table has them.
    let solves_from = |level| match level {
        0..=10 => 2 * level,
        11..=18 => 21,
        19..=24 => 24,
        25..=29 => 27,
        30..=35 => 30,
        36..=59 => level - 6,
        _ => 60,
    };
    for empties in [20, 24, 25, 27, 28, 30, 31, 36] {
        for (score, is_exact) in [("+2.00", false), ("=+2", true)] {
            let folder = Folder::new();
            let game = folder.ok(&format!("convert {}", &LOST[..2 * (61 - empties)]));
            let (before, last) = game.trim_end().trim_end_matches(')').rsplit_once(';').unwrap();
            let played = &LOST[2 * (60 - empties)..][..2];
            let leaf = format!("BKR[{score}]BKL[{played}];{last}BKM[{score}][{}]", empties + 1);
            folder.write("t.sgf", format!("{before}{leaf})"));
            folder.ok("book import b t.sgf");
            folder.ok("book export b b.dat");
            let file = folder.bytes("b.dat");
            let has_leaf = |it: &EdaxPosition| it.4 == 2 && it.3.is_empty();
            let level = edax_positions(&file).into_iter().find(has_leaf).unwrap().2;
            assert_eq!(empties <= solves_from(level.into()), is_exact, "{empties}: level {level}");
        }
    }
}
