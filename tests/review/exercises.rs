//! `analyze --exercises`.

use flipfive::{Colour, Move, Outcome, Position, Record};

use crate::common::{Folder, REVERSI};

/// The result of perfect play in tic-tac-toe for the side to move, by brute force.
fn solved(position: &Position) -> i32 {
    match position.outcome() {
        Some(Outcome::Draw) => 0,
        Some(_) => -1,
        None => values(position).into_iter().map(|(_, value)| value).max().unwrap(),
    }
}

fn values(position: &Position) -> Vec<(flipfive::Point, i32)> {
    let value = |point: flipfive::Point| {
        let mut next = position.clone();
        next.play(position.side(), point.into()).unwrap();
        (point, -solved(&next))
    };
    position.legal_points(position.side()).into_iter().map(value).collect()
}

fn random_games(count: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(4);
    let game = |_| {
        let mut position: Position = "tictactoe".parse().unwrap();
        while let Some(point) = rng.choice(position.legal_points(position.side())) {
            position.play(position.side(), point.into()).unwrap();
        }
        Record::from(position).to_string().replace("(;", "(;PB[Ann]PW[<b>Bo]")
    };
    (0..count).map(game).collect()
}

fn problems(folder: &Folder, name: &str) -> Vec<Record> {
    Record::read_all(&folder.bytes(name), None).unwrap().into_iter().map(Result::unwrap).collect()
}

#[test]
fn each_problem_has_one_answer_which_was_not_played() {
    let folder = Folder::new().with("games", random_games(12).repeat(2));
    folder.ok("analyze games --exercises all.sgf --hash 2");
    let all = problems(&folder, "all.sgf");
    assert!(all.len() > 6);
    for (index, problem) in all.iter().enumerate() {
        let position = problem.root().position();
        let mut values = values(&position);
        values.sort_by_key(|&(_, value)| -value);
        let moves = Vec::from_iter(problem.root().children().map(|node| node.played().unwrap()));
        assert!(values[0].1 > values[1].1, "{problem}");
        assert_eq!((moves.len(), moves[0]), (2, (position.side(), values[0].0.into())));
        let task = problem.root().comment().unwrap();
        assert!(task.contains(["and draw", "and win"][values[0].1 as usize]), "{task}");
        assert!(all[..index].iter().all(|earlier| earlier.root().position() != position));
    }

    folder.ok("analyze games --player bo --exercises bo.sgf --hash 2");
    let is_white = |problem: &&Record| problem.root().position().side() == Colour::White;
    assert_eq!(problems(&folder, "bo.sgf"), Vec::from_iter(all.iter().filter(is_white).cloned()));

    folder.ok("analyze games --exercises all.html --hash 2");
    let html = folder.read("all.html");
    let (sheets, answers) = html.split_once("<h1>Answers").unwrap();
    let pages =
        Vec::from_iter(sheets.split("<section>").skip(1).map(|it| it.matches("<svg").count()));
    assert_eq!((pages[0], pages.iter().sum()), (6, all.len()));
    assert_eq!(answers.matches("<li>").count(), all.len());
    assert!(answers.contains("&lt;b&gt;Bo") && !sheets.contains("scores"));
}

/// The last 14 squares of a game of Reversi, filled with no thought.
pub fn endgame() -> String {
    let board = Folder::new().ok(&format!("convert {REVERSI} --move 47 --to obf"));
    let board = board.trim_end().trim_end_matches(';');
    let mut position: Position = format!("reversi {board}").parse().unwrap();
    while position.outcome().is_none() {
        let point = position.legal_points(position.side()).first().copied();
        position.play(position.side(), point.map_or(Move::Pass, Move::from)).unwrap();
    }
    Record::from(position).to_string()
}

#[test]
fn a_reversi_problem_is_solved_to_the_end() {
    let folder = Folder::new().with("game", endgame());
    folder.ok("analyze game --depth 2 --threads 1 --hash 1 --exercises out.sgf");
    for (problem, number) in problems(&folder, "out.sgf").iter().zip(1..) {
        assert!(problem.position().outcome().is_some(), "{problem}");
        let solved =
            &folder.json(&format!("solve out.sgf --only {number} --move 1 --all --threads 1"))[0];
        let answer = problem.main_line().next().unwrap().played().unwrap().1.to_string();
        assert_eq!(solved["moves"][0]["move"], answer);
        assert!(solved["moves"][0]["score"].as_i64() > solved["moves"][1]["score"].as_i64());
    }
}

#[test]
fn a_forced_win_is_shown_to_the_five() {
    // Black has a four-three at K8, and White two open threes.
    let game = "(;GM[4]SZ[15]AB[hh][ih][jh][kg][kf]AW[gh][cc][dc][ec][cm][dm][em]PL[B];B[oo])";
    let folder = Folder::new().with("game", game);
    folder.ok("analyze game --nodes 300 --threads 1 --hash 1 --exercises out.sgf");
    let end = problems(&folder, "out.sgf")[0].position().clone();
    assert_eq!(end.outcome().and_then(Outcome::winner), Some(Colour::Black));
    assert_eq!(end.moves().len(), 5);
}

#[test]
fn an_answer_that_a_player_misses_again_is_one_problem() {
    // X twice fails to finish the top row.
    let game = "(;GM[4]SZ[3];B[aa];W[ab];B[ba];W[bb];B[ac];W[bc];B[cc])";
    let folder = Folder::new().with("game", game);
    let run = folder.run("analyze game --colour black --exercises out.sgf --hash 2");
    assert!(run.stderr.contains("1 of the 2 marked moves"), "{run:?}");
}

#[test]
fn a_mistake_with_two_answers_is_no_problem() {
    let quick = "--threads 1 --hash 1 --depth 2 --exercises out.sgf";
    let folder = Folder::new();
    // Black could have made five at either end of the four.
    folder.write("two", "(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[aa][ac][ae][oo]PL[B];B[oa])");
    folder.write("one", "(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[gh][ab][ac][ad][ae]PL[B];B[oa];W[af])");
    let run = folder.run(&format!("analyze two {quick}"));
    assert!(run.stderr.contains("was not written") && !folder.path("out.sgf").exists(), "{run:?}");
    folder.ok(&format!("analyze one {quick}"));
    assert!(folder.read("out.sgf").contains("(;B[lh]TE[1]"));
    folder.refuses("analyze one --exercises x.pdf", "cannot be written as .pdf");
    folder.refuses("analyze one --exercises x --sgf x", "an output each");
}
