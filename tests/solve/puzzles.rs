//! `flipfive solve` in five in a row.

use flipfive::{Colour, Point, Position, Record};
use rayon::prelude::*;
use serde_json::Value;

use crate::common::{data, joined};
use crate::referee::{after, check_proof, empty_points, wins_by_fours, wins_by_threats};
use crate::{RENJU, attempt, json, run};

fn file_of(positions: &[Position]) -> String {
    positions.iter().map(|position| Record::from(position.clone()).to_string()).collect()
}

/// Small crowded boards under each rule, where nobody wins within three plies.
fn small_puzzles(count: usize, size: u8, stones: usize) -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    let rules = ["gomoku", "standard", "renju", "caro", "caro-exact"].into_iter().cycle();
    let draw = |rule| {
        let variant = format!("{rule} {size}x{size}").parse().unwrap();
        let mut points = empty_points(&Position::new(variant));
        rng.shuffle(&mut points);
        let (side, share) = ([Colour::Black, Colour::White][rng.usize(..2)], 0.3 + 0.5 * rng.f32());
        let placed =
            points[..stones].iter().map(|&it| (it, if rng.f32() < share { side } else { !side }));
        let mut position = Position::with_stones(variant, Vec::from_iter(placed), side).unwrap();
        let is_open = position.outcome().is_none()
            && !wins_by_fours(&mut position, side, 3)
            && !wins_by_fours(&mut position, !side, 1);
        is_open.then_some(position)
    };
    rules.filter_map(draw).take(count).collect()
}

/// Checks that the line is legal, and ends in a five of the side to move.
fn assert_replays(position: &Position, answer: &Value) {
    let mut end = position.clone();
    for name in joined(&answer["pv"]).split(' ') {
        end.play(end.side(), name.parse().unwrap()).unwrap();
    }
    assert_eq!(end.outcome().and_then(|it| it.winner()), Some(position.side()), "{position}");
}

fn check_proofs(arguments: &str, file: &str) -> usize {
    let trees = run(&format!("solve - {arguments} --sgf -"), file);
    let records = Record::read_all(trees.as_bytes(), None).unwrap();
    records.par_iter().for_each(|record| check_proof(record.as_ref().unwrap()).unwrap());
    records.len()
}

#[test]
fn a_threat_need_not_be_a_three() {
    let answer = &json("solve - --game renju --shortest --nodes 5000000", RENJU)[0];
    assert_eq!((&answer["move"], &answer["plies"]), (&"I11".into(), &7.into()), "{answer}");
    assert!(answer["shortest"] == true && answer["exact"] == true, "{answer}");
    assert_eq!(answer["pv"].as_array().unwrap().len(), 7);
    assert_eq!(json("solve - --game renju --by vcf", RENJU)[0]["result"], "none");
    assert_eq!(check_proofs("--game renju --nodes 5000000", RENJU), 1);
}

#[test]
fn shortest_wins_agree_with_brute_force() {
    type Twin = fn(&mut Position, Colour, u64) -> bool;
    let twins: [(&str, Twin, u64); 2] = [("vcf", wins_by_fours, 49), ("vct", wins_by_threats, 7)];
    let mut puzzles = small_puzzles(100, 7, 22);
    for (by, wins, reach) in twins {
        let answers = json(
            &format!("solve - --by {by} --shortest --nodes 0 --move-time 0"),
            &file_of(&puzzles),
        );
        let mut found = 0;
        for (position, answer) in puzzles.iter_mut().zip(&answers) {
            let side = position.side();
            let plies = answer["plies"].as_u64().unwrap_or(u64::MAX);
            assert!(!wins(position, side, reach.min(plies - 2)), "{position} {answer}");
            if plies <= reach {
                assert!(wins(position, side, plies), "{position} {answer}");
                assert_eq!(answer["pv"].as_array().unwrap().len() as u64, plies, "{position}");
                assert_replays(position, answer);
                found += 1;
            }
        }
        assert!(answers.len() == 100 && (10..90).contains(&found), "{found} wins by {by}");
    }
}

#[test]
fn every_win_and_every_defence_agree_with_brute_force() {
    let mut puzzles = small_puzzles(40, 6, 16);
    let answers =
        |flag| json(&format!("solve - --by vcf {flag} --move-time 0"), &file_of(&puzzles));
    let (wins, defences, mut counts) = (answers("--all"), answers("--defences"), [0; 2]);
    let listed = |answer: &Value| {
        let moves = answer["moves"].as_array().unwrap().iter();
        let mut moves =
            Vec::<Point>::from_iter(moves.map(|it| it["move"].as_str().unwrap().parse().unwrap()));
        moves.sort();
        moves
    };
    for (index, position) in puzzles.iter_mut().enumerate() {
        let (us, legal) = (position.side(), position.legal_points(position.side()));
        let mut those = |test: &dyn Fn(&mut Position) -> bool| {
            Vec::from_iter(
                legal.iter().copied().filter(|&it| after(position, (us, it), test).unwrap()),
            )
        };
        let winning = those(&|next| {
            let holds = |next: &mut Position, reply| {
                after(next, (!us, reply), |it| it.outcome().is_some() || !wins_by_fours(it, us, 49))
            };
            wins_by_fours(next, us, 1)
                && empty_points(next).into_iter().all(|it| holds(next, it) != Some(true))
        });
        let saving = those(&|next| !wins_by_fours(next, !us, 49));
        counts[0] += usize::from(winning.len() > 1);
        counts[1] += usize::from(!saving.is_empty() && saving.len() < legal.len());
        assert_eq!(
            (listed(&wins[index]), listed(&defences[index])),
            (winning, saving),
            "{position}"
        );
    }
    assert!(counts.iter().all(|&count| count >= 1), "{counts:?}");
}

#[test]
fn proof_trees_hold_against_every_reply() {
    let file = file_of(&small_puzzles(50, 8, 22));
    let counts = ["vcf --all", "vct", "any"]
        .map(|by| check_proofs(&format!("--by {by} --nodes 3000"), &file));
    assert!(5 <= counts[0] && counts[0] < counts[1] && counts[0] < counts[2], "{counts:?}");
}

#[test]
fn a_win_by_any_means_may_start_quietly() {
    let puzzle = "(;GM[4]SZ[9]AB[ff][cf][ec]AW[cc][gc]PL[B])";
    let result = |by| json(&format!("solve - --by {by} --nodes 5000000"), puzzle).remove(0);
    assert_eq!([&result("vct")["result"], &result("any")["result"]], ["none", "win"]);
}

#[test]
fn the_checker_finds_a_missing_defence() {
    // An open three proves nothing, though White loses by playing elsewhere.
    let tree = "(;GM[4]SZ[15]AB[hh][ih]AW[aa][ao]PL[B];B[jh];W[oo];B[kh];W[lh];B[gh])";
    assert!(check_proof(&tree.parse().unwrap()).unwrap_err().contains("is not answered"));
}

#[test]
fn a_limit_is_told_and_flags_of_another_game_are_refused() {
    let answer = &json("solve - --game renju --nodes 1", RENJU)[0];
    assert!(answer["result"] == "unknown" && answer["exact"] == false, "{answer}");
    for (arguments, code, cause) in [
        ("--game renju --wld", 2, "for endgames"),
        ("--game reversi --shortest", 2, "for five in a row"),
        ("--game gomoku", 1, "the game is over"),
    ] {
        let exit = attempt(&format!("solve - {arguments}"), "h8a1i8a3j8a5k8a7l8");
        assert!(exit.code == Some(code) && exit.stderr.contains(cause), "{exit:?}");
    }
}

/// The positions of one kind, each with the length of a known win.
fn known_wins(kind: &str) -> (Vec<Position>, Vec<u64>) {
    let text = std::fs::read_to_string(data("gomoku/wins.tsv")).unwrap();
    let rows = text.lines().map(|line| Vec::from_iter(line.split('\t')));
    let puzzle = |row: Vec<&str>| {
        let stones = [(row[1], Colour::Black), (row[2], Colour::White)].into_iter();
        let stones = stones.flat_map(|(names, colour)| {
            names.split(' ').map(move |it| (it.parse().unwrap(), colour))
        });
        let position =
            Position::with_stones(row[0].parse().unwrap(), stones, row[3].parse().unwrap());
        (position.unwrap(), row[5].parse::<u64>().unwrap())
    };
    rows.filter(|row| row.get(4) == Some(&kind)).map(puzzle).unzip()
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_shortest_wins() {
    for kind in ["vcf", "vct"] {
        let (puzzles, lengths) = known_wins(kind);
        let solve = |puzzles: &[Position], nodes: u32| {
            json(&format!("solve - --by {kind} --shortest --nodes {nodes}"), &file_of(puzzles))
        };
        let answers = solve(&puzzles, 200_000);
        assert!(answers.len() == puzzles.len() && answers.len() >= 100);
        for ((position, length), mut answer) in puzzles.iter().zip(lengths).zip(answers) {
            // To rule out a shorter win takes all the nodes that there are, so few get many.
            if answer["plies"].as_u64().is_none_or(|plies| plies > length) {
                answer = solve(std::slice::from_ref(position), 4_000_000).remove(0);
            }
            let plies = answer["plies"].as_u64().unwrap();
            assert!(plies == length || kind == "vct" && plies < length, "{position} {answer}");
            assert_replays(position, &answer);
        }
    }
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_proof_trees() {
    for kind in ["vcf", "vct"] {
        let (puzzles, _) = known_wins(kind);
        assert_eq!(
            check_proofs(&format!("--by {kind} --nodes 5000000"), &file_of(&puzzles)),
            puzzles.len()
        );
    }
}

#[test]
fn moves_that_are_no_reversi_are_a_puzzle_with_no_flag() {
    assert_eq!(json("solve h8a1i8a3j8a5", "")[0]["result"], "win");
}
