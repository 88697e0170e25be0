//! `flipfive solve` on files of Reversi problems.

use serde_json::Value;

use crate::common::{Exit, Folder, data, objects, quoted};

/// The start of 4x4, which Black loses by 10 with any of its four moves.
const SMALL: &str = "-----OX--XO----- X";

fn solve(file: &str) -> Exit {
    Folder::new().pipe("solve - --json --threads 1", file)
}

fn field(exit: &Exit, name: &str) -> Vec<Value> {
    objects(&exit.stdout).iter().map(|object| object[name].clone()).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_score() {
    let file = format!(
        "\u{feff}% a comment\r\n{SMALL}; B1:-10; --:-127;\r\n\r\n.... .o*. .*o. .... b;a2 : -10\r\n{SMALL}"
    );
    let exit = solve(&file);
    assert_eq!((exit.code, exit.stderr.as_str()), (Some(0), ""));
    assert_eq!(field(&exit, "score"), [-10, -10, -10]);
    assert_eq!(field(&exit, "line"), [2, 4, 5]);
}

#[test]
fn a_wrong_score_on_any_move_gives_status_one() {
    for claim in ["B1:-8", "B1:-12", "A2:-12", "D3:-12", "C4:-12"] {
        let exit = solve(&format!("{SMALL}; {claim};"));
        assert_eq!(exit.code, Some(1));
        assert!(
            exit.stderr.contains(&format!("line 1: the file's {claim} is wrong")),
            "{}",
            exit.stderr
        );
    }
}

#[test]
fn flippys_scores_are_checked_and_may_leave_out_the_empty_squares() {
    // Black's one move is C1, which ends the game 3-0.
    for (answer, code) in
        [("2 3", 0), ("2 16", 0), ("2 -3", 1), ("2 0", 1), ("2 18", 1), ("3 3", 1)]
    {
        let exit = solve(&format!("XO-------------- Black {answer}"));
        assert_eq!((exit.code, field(&exit, "score")), (Some(code), vec![16.into()]), "{answer}");
    }
    assert_eq!(solve("OX-------------- White 2 -3").code, Some(0));
}

#[test]
fn passes_and_finished_games_are_scored() {
    let exit = solve("XO-------------- O; PA:-16\nXX-------------- X\n");
    assert_eq!(exit.code, Some(0), "{}", exit.stderr);
    assert_eq!(field(&exit, "move"), ["pass", "pass"]);
    assert_eq!(field(&exit, "score"), [-16, 16]);
}

#[test]
fn no_move_is_searched_after_one_that_takes_every_disc() {
    // Black ends the shortest game at C5, with 52 squares still empty.
    let exit = Folder::new().run("solve e6f4e3f6g5d6e7f5 --json --nodes 100000");
    assert_eq!((exit.code, exit.stderr.as_str()), (Some(0), ""));
    assert_eq!(field(&exit, "score"), [64]);
    assert_eq!(field(&exit, "exact"), [true]);
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_solved() {
    for (line, cause) in [
        ("--- X", "3 cells"),
        ("-----OX--XO-----", "side to move"),
        ("-----OX--XO----? X", "cell 16"),
        ("-----OX--XO----- X; B1:-10; B1", "item 2"),
        ("-----OX--XO----- X; B1:+99999999999", "item 1"),
        ("-----OX--XO----- X; A1:+2", "A1 is scored, but is not a legal move"),
    ] {
        let exit = solve(&format!("\n{line}\n{SMALL}\n"));
        assert_eq!((exit.code, field(&exit, "line")), (Some(1), vec![3.into()]));
        assert!(exit.stderr.contains("line 2: ") && exit.stderr.contains(cause), "{}", exit.stderr);
    }
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_ffo_1_to_39() {
    for (name, count) in [("fforum-1-19.obf", 19), ("fforum-20-39.obf", 20)] {
        let path = data("reversi").join(name);
        let best = |line: &str| line.split([':', ';']).nth(2)?.parse::<i32>().ok();
        let published: Vec<_> =
            std::fs::read_to_string(&path).unwrap().lines().filter_map(best).collect();
        let exit = Folder::new().run(&format!("solve {} --json", quoted(path)));
        assert_eq!((exit.code, published.len()), (Some(0), count), "{}", exit.stderr);
        assert_eq!(field(&exit, "score"), published);
    }
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_the_wipe_out_of_ffo_59_is_found_early() {
    let path = quoted(data("reversi").join("fforum-40-59.obf"));
    let exit = Folder::new().run(&format!("solve {path} --only 20 --nodes 10000000 --json"));
    assert_eq!(field(&exit, "score"), [64]);
    assert_eq!(field(&exit, "exact"), [true]);
}
