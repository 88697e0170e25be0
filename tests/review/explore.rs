//! Searching collections.

use flipfive::{Collection, Colour, Query};
use serde_json::{Value, json};

use crate::common::{Folder, fixture, objects};

/// Three ways to one position of renju, and a game of each of two other kinds.
const CLUB: &str = "\
    (;GM[4]SZ[15]RU[renju]PB[Joanna]PW[Bo]EV[Zürich Open]DT[2019-05-01]RE[B+R];B[hh];W[hg];B[jf];W[gh]C[hm])\
    (;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bo]EV[Club]DT[12.03.2024]RE[0];B[jf];W[hg];B[hh];W[gh])\
    (;GM[4]SZ[15]RU[renju]PB[Bo]PW[ANN]EV[Zurich Open];B[hh];W[hi];B[jj];W[ii])\
    (;GM[4]SZ[15]RU[renju]AB[hh][jf]AW[hg]PL[W]PB[Cy]PW[Di]RE[W+R];W[gh])\
    (;GM[4]SZ[20]RU[gomoku]PB[Ann]PW[Cy];B[kk])\
    (;GM[2]PB[Di]PW[Ann]RE[W+2];B[fe];W[df])";

fn columns(rows: &[Value], keys: &str) -> Value {
    rows.iter().map(|row| Value::from_iter(keys.split(' ').map(|key| row[key].clone()))).collect()
}

#[track_caller]
fn numbers(flags: &str) -> Value {
    let rows = Folder::new().with("club", CLUB).json(&format!("explore club --list {flags}"));
    rows.iter().map(|row| row["number"].clone()).collect()
}

#[test]
fn transpositions_mirror_images_and_set_ups_reach_one_position() {
    let folder = Folder::new().with("club", CLUB);
    let keys = "move games wins draws losses unknown last_year";
    let rows = folder.json("explore club --after h8h9j10");
    let expected = json!([["G8", 3, 1, 1, 1, 0, 2024], ["I9", 1, 0, 0, 0, 1, null]]);
    assert_eq!(columns(&rows, keys), expected);
    let turned = folder.json("explore club --after 'h8, g8, f10'");
    assert_eq!(columns(&turned, "move opening"), json!([["H7", "D3 Sosei"], ["G9", "D3 Sosei"]]));
    folder.refuses("explore club --after h8h8", "move 2, H8: the point is taken");
    let named = folder.json("explore club --game renju --after sosei");
    assert_eq!(columns(&named, "games"), json!([[3], [1]]));
    folder.refuses("explore club --after tigger", "is not a move");
}

#[test]
fn each_kind_of_game_has_its_own_table() {
    let folder = Folder::new().with("club", CLUB);
    let rows = folder.json("explore club");
    let expected = json!([
        ["renju", "H8", 2],
        ["renju", "J10", 1],
        ["gomoku", "K10", 1],
        ["reversi", "F5", 1]
    ]);
    assert_eq!(columns(&rows, "game move games"), expected);
    assert_eq!(rows[3]["mirror_images"], json!(["D3", "C4", "E6"]));
    let table = folder.ok("explore club");
    assert!(table.starts_with("Found 6 of 6 games.") && table.matches("to move").count() == 3);
    assert_eq!(numbers("--game renju"), json!([1, 2, 3, 4]));
    assert_eq!(numbers("--size 20"), json!([5]));
}

#[test]
fn games_are_chosen_by_player_colour_event_and_years() {
    assert_eq!(numbers("--player an"), json!([1, 2, 3, 5, 6]));
    assert_eq!(numbers("--player ann"), json!([2, 3, 5, 6]));
    assert_eq!(numbers("--player ann --colour white"), json!([3, 6]));
    assert_eq!(numbers("--event zurich"), json!([1, 3]));
    assert_eq!(numbers("--years 2020-"), json!([2]));
    assert_eq!(numbers("--years -2019"), json!([1]));
    assert_eq!(numbers("--years 2019-2024 --player bo --after h8"), json!([1]));

    let folder = Folder::new().with("club", CLUB);
    let table = folder.ok("explore club --player ann");
    assert!(table.contains("Found 4 of") && table.contains("left out: Joanna"), "{table}");
    let said = folder.run("explore club --player an --json").stderr;
    assert!(said.contains("3 players match: Ann (2 as Black, 1 as White)"), "{said}");
    assert!(said.contains("Joanna (1 as Black, 0 as White)"), "{said}");
    folder.refuses("explore club --years 24", "give years as in");
    folder.refuses("explore club --colour black", "--player");
}

#[test]
fn a_game_that_has_the_position_twice_counts_once() {
    let games = "(;GM[4];B[hh];W[];B[];W[aa])(;GM[4];B[hh];W[];B[ab])(;GM[4];B[hh])";
    let folder = Folder::new().with("games", games);
    assert_eq!(
        columns(&folder.json("explore games --after h8"), "move games"),
        json!([["pass", 2]])
    );
    assert!(folder.ok("explore games --after h8").contains("Found 3 of"));
    let rows = folder.json("explore games --after 'h8 pass'");
    assert_eq!(columns(&rows, "move games"), json!([["pass", 1], ["A14", 1]]));
}

#[test]
fn the_games_are_written_whole_and_a_damaged_one_costs_only_itself() {
    let folder = Folder::new().with("club", CLUB).with("list", "f5d6c3\nf5a1\nd3c5f6\nf5f6\n");
    folder.ok("explore club --player joanna -o out.sgf");
    assert_eq!(folder.read("out.sgf"), folder.ok("convert club --only 1"));

    let run = folder.run("explore list --after f5d6 --json -o out.transcript");
    assert!(run.code == Some(1) && run.stderr.contains("list: game 2: move 2: a1"), "{run:?}");
    assert_eq!(columns(&objects(&run.stdout), "move games"), json!([["C3", 2]]));
    assert_eq!(folder.read("out.transcript"), "f5d6c3\nd3c5f6\n");

    assert!(
        folder.run("explore club --player zed -o none.sgf").stderr.contains("no game to write")
    );
    assert!(!folder.path("none.sgf").exists());
    folder.refuses("explore club -o club", "also an input");
}

#[test]
fn a_collection_is_opened_once_and_asked_many_times() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let files = [("club.sgf", CLUB), ("notes.txt", "?"), ("list.txt", "f5d6\nf5a1\n")];
    let collection =
        shared(Collection::open(files.map(|(name, text)| (name.into(), text.into())), None, None));
    let contents = collection.contents();
    assert_eq!((contents.games, contents.left_out, contents.warnings.len()), (7, 2, 2));

    let mut query = Query::default();
    query.position = Some("renju h8 g8 f10".parse().unwrap());
    query.player = Some("bo".to_owned());
    query.colour = Some(Colour::White);
    assert_eq!(collection.explore(&query).positions[0].results.games, 2);
    let first = collection.games(&query).next().unwrap();
    assert_eq!((first.number, &first.moves[..]), (1, &["h7".parse().unwrap()][..]));
    assert_eq!(collection.record(first.id), Some(CLUB.parse().unwrap()));

    query.position = Some("tictactoe".parse().unwrap());
    assert!(collection.explore(&query).positions[0].moves.is_empty());
}

#[test]
fn the_game_that_is_asked_for_does_not_relabel_the_others() {
    let folder = Folder::copy_of(&fixture("records/cases"));
    for file in ["gomoku-overline.rif", "playok-overline.txt", "swap2-overline.sgf"] {
        let found = |game: &str| folder.json(&format!("explore {file} --list --game {game}")).len();
        assert_eq!(["renju", "gomoku", "standard"].map(found), [0, 0, 1], "{file}");
    }
}

#[test]
fn copies_of_games_and_variations_do_not_count_and_are_told_of() {
    let folder = Folder::new().with("club", CLUB).with("copy", CLUB);
    folder.write("tree", "(;GM[2];B[fe](;W[df])(;W[ff]))");
    let warnings = |files: &str| folder.run(&format!("explore {files}")).stderr;
    let remark = "copy: game 1 is also in club; such games count once, and there are 6";
    assert!(warnings("club copy").contains(remark));
    assert_eq!(folder.run("explore club copy").stdout, folder.run("explore club").stdout);
    let open = |names: &[&str]| {
        let files = names.iter().map(|&name| (name.to_owned(), CLUB.into()));
        flipfive::Collection::open(files, None, None).contents()
    };
    assert_eq!(open(&["club", "copy"]).games, open(&["club"]).games);
    assert_eq!(open(&["club", "copy"]).warnings, [remark]);
    folder.write("other", CLUB.replace("AB[hh][jf]", "AB[hh][jj]"));
    assert!(warnings("club other").ends_with("there are 5\n"));
    assert!(warnings("club tree").contains("1 of the games had variations"));
    assert_eq!(warnings("club"), "");
}
