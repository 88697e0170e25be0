//! `flipfive solve` in five in a row.

use flipfive::{Colour, Point, Position, Record};
use rayon::prelude::*;
use serde_json::Value;

use crate::common::{Folder, data, joined, objects};
use crate::referee::{
    after, check_proof, empty_points, threat_wins, wins_by_fours, wins_by_threats,
};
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
fn the_depth_and_the_only_move_agree_with_brute_force() {
    let mut puzzles = small_puzzles(120, 7, 22);
    let mut counts = [0; 3];
    for (depth, puzzles) in [5, 7].into_iter().zip(puzzles.chunks_mut(80)) {
        let file = file_of(puzzles);
        let answers = |flag| json(&format!("solve - --depth {depth} {flag} --move-time 0"), &file);
        let answers = answers("--unique").into_iter().zip(answers("--all"));
        assert_eq!(answers.len(), puzzles.len());
        for (position, answers) in puzzles.iter_mut().zip(answers) {
            let side = position.side();
            let mut winning = empty_points(position);
            winning.retain(|&point| threat_wins(position, (side, point), depth));
            let count = winning.len().min(2);
            counts[count] += 1;
            for answer in [answers.0, answers.1] {
                let unique = [None, Some("yes"), Some("no")][count];
                assert_eq!(answer["unique"].as_str(), unique, "{position} {answer}");
                assert!(answer["exact"] == true && answer["depth"] == depth, "{answer}");
                assert_eq!(answer["result"] == "none", count == 0, "{position} {answer}");
                for win in answer["moves"].as_array().unwrap() {
                    let first: Point = win["move"].as_str().unwrap().parse().unwrap();
                    assert!(winning.contains(&first), "{position} {answer}");
                    assert!(win["plies"].as_u64().unwrap() <= depth, "{position} {answer}");
                    assert_replays(position, win);
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 2), "{counts:?}");
}

#[test]
fn the_text_says_what_is_proved_of_the_depth_and_of_other_moves() {
    let text = |flags, game| run(&format!("solve - --game renju {flags}"), game);
    assert!(text("--depth 6", RENJU).ends_with("white has no win by vct within 6 plies\n"));
    let only = text("--depth 7 --unique", RENJU);
    assert!(only.contains("within 7 plies: I11 "), "{only}");
    assert!(only.ends_with("no other first move wins by vct within 7 plies\n"), "{only}");
    assert!(text("--unique", "h8a1i8a3j8a5").ends_with("more than one first move wins\n"));
    // The five is found with the first node, and the limit leaves no more.
    let open = text("--unique --nodes 2", "h8g8i8a3j8a5k8a7");
    assert!(open.ends_with("before another winning first move was ruled out\n"), "{open}");
}

#[test]
fn a_short_win_is_found_among_many_threats() {
    let game = "g10i11g9j11h9h10j9f9g8k9h7h8h6g7";
    assert_eq!(check_proofs("--game renju --nodes 200000", game), 1);
}

#[test]
fn threads_give_the_same_verdicts_in_the_same_order() {
    let puzzles = small_puzzles(30, 7, 22);
    // Many puzzles have a thread each, and few have several.
    for puzzles in [&puzzles[..], &puzzles[1..3], &puzzles[1..2]] {
        let count = puzzles.len();
        let verdicts = |flags: &str, threads: u32| {
            let arguments =
                format!("solve - {flags} --depth 9 --move-time 0 --threads {threads} --json");
            let answers = objects(&Folder::new().pipe(&arguments, file_of(puzzles)).ok());
            let verdict = |answer: Value| {
                let moves = answer["moves"].as_array().map(Vec::len);
                (["line", "result", "plies", "exact"].map(|field| answer[field].clone()), moves)
            };
            Vec::from_iter(answers.into_iter().map(verdict))
        };
        for flags in ["--shortest", "--all --shortest", "--defences"] {
            let alone = verdicts(flags, 1);
            assert!(alone.len() == count && alone == verdicts(flags, 3), "{flags} {count}");
        }
    }
    let arguments = "solve - --game renju --move-time 0 --threads 3 --sgf -";
    check_proof(&Folder::new().pipe(arguments, RENJU).ok().parse().unwrap()).unwrap();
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

/// Each file of composed puzzles, how it is solved, and the least percentage that must be won.
const COMPOSED: [(&str, &str, usize); 2] = [
    ("renju-win-in-three", "--by any --nodes 50000", 97),
    ("renju-vct", "--by vct --nodes 200000", 85),
];

fn composed(name: &str) -> String {
    std::fs::read_to_string(data(&format!("gomoku/puzzles/{name}.sgf"))).unwrap()
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_composed_puzzles_are_won() {
    for (name, arguments, percent) in COMPOSED {
        let file = composed(name);
        let answers = json(&format!("solve - {arguments}"), &file);
        assert_eq!(answers.len(), file.lines().count());
        let won = answers.iter().filter(|answer| answer["result"] == "win").count();
        assert!(100 * won >= percent * answers.len(), "{name}: {won} of {}", answers.len());
    }
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_proofs_of_composed_puzzles() {
    for (name, arguments, _) in COMPOSED {
        let file = composed(name);
        let puzzles = Vec::from_iter(file.lines().step_by(8));
        let proved = check_proofs(arguments, &puzzles.join("\n"));
        // A sample is too small to hold to the whole file's share.
        assert!(4 * proved >= 3 * puzzles.len(), "{name}: {proved} of {}", puzzles.len());
    }
}

#[test]
fn moves_that_are_no_reversi_are_a_puzzle_with_no_flag() {
    assert_eq!(json("solve h8a1i8a3j8a5", "")[0]["result"], "win");
}
