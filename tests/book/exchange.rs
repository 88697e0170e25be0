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
    let (mut rest, mut positions) = (&file[42..], BTreeSet::new());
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
    assert!(folder.run("book export a a.lib").stderr.contains("left out"));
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
    let (mut to_visit, mut checked) = (vec![record.root()], 0);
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
