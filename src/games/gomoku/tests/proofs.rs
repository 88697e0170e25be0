use super::*;
use crate::games::gomoku::board::cell::Set;
use crate::games::gomoku::search::proof_tree;
use crate::search::Purpose;
use crate::types::Score;

/// Checks the solver's verdicts against `wins`, and that both kinds came up often.
fn assert_agrees(cases: impl Iterator<Item = Case>, attack: Attack, wins: impl Fn(&Case) -> bool) {
    let mut long_wins = 0;
    let mut others = 0;
    for case in cases {
        match case.prove(attack, Limits::default()) {
            Proof::Win(line) => {
                case.assert_replays(&line, attack);
                assert!(wins(&case), "a false win: {case:?}");
                long_wins += u32::from(line.len() > 3);
            }
            proof => {
                assert_eq!((proof, wins(&case)), (Proof::None, false), "{case:?}");
                others += 1;
            }
        }
    }
    assert!(long_wins >= 20 && others >= 20, "{long_wins} long wins, {others} others");
}

/// Positions that are not won at a glance.
fn open_cases(
    count: usize,
    sizes: std::ops::RangeInclusive<u8>,
    share: f32,
) -> impl Iterator<Item = Case> {
    cases(count, sizes, share).filter(|case| case.board().best(case.side) < Threat::UNSTOPPABLE)
}

#[test]
fn wins_by_fours_agree_with_brute_force() {
    assert_agrees(open_cases(200, 6..=9, 0.4), Attack::Vcf, |case| case.wins_by_fours(usize::MAX));
}

#[test]
fn wins_by_threats_agree_with_brute_force() {
    // Brute force can take only the small trees.
    let is_small = |case: &Case| case.prove(Attack::Vct, nodes(128)) != Proof::Unknown;
    let cases = open_cases(240, 6..=7, 0.45).filter(is_small);
    let cases = cases.filter(|case| !case.wins_by_fours(usize::MAX));
    // Few have a win, so most of the others are left out.
    let has_win = |case: &Case| case.prove(Attack::Vct, Limits::default()) != Proof::None;
    let cases = (0..).zip(cases).filter_map(|(n, it)| (n % 4 == 0 || has_win(&it)).then_some(it));
    assert_agrees(cases, Attack::Vct, |case| case.wins_by_threats(&mut HashMap::new()));
}

/// The solver skips the replies that cannot matter, but a proof tree tries every one.
#[test]
fn every_win_has_a_proof_tree() {
    let mut trees = 0;
    for case in open_cases(150, 8..=11, 0.33) {
        let wins = case.solve(Attack::Vct, Stipulation::Win, nodes(2000));
        if wins[0].line().is_some() {
            let control = Control::within(Limits::default());
            let table = Table::new(1).unwrap();
            let task = Task::alone(&control, &table);
            let Case { rule, grid, side } = &case;
            let tree =
                proof_tree(*rule, grid, *side, Attack::Vct, &wins, &Weights::default(), &task);
            let plies = tree.map(|tree| tree.plies(tree.root()));
            assert!(plies.is_some_and(|plies| plies <= wins[0].plies), "{case:?}");
            trees += 1;
        }
    }
    assert!(trees >= 100, "{trees}");
}

#[test]
fn a_stone_outside_the_foul_zone_leaves_a_point_as_it_was() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut changes_off_the_lines = 0;
    for _ in 0..400 {
        let case = Case { side: Colour::Black, ..Case::random(Rule::Renju, 12, 40, &mut rng) };
        let mut board = case.board();
        let is_suspect = |&point: &Point| {
            use Threat::*;
            matches!(board.threat(point.into(), Colour::Black), Foul | DoubleThree | DoubtfulFour)
        };
        for point in Vec::from_iter(case.grid.empty_points().filter(is_suspect)) {
            for colour in Colour::BOTH {
                let mut zone = Set::EMPTY;
                board.add_foul_zone(point.into(), colour, &mut zone);
                for stone in case.grid.empty_points().filter(|&stone| stone != point) {
                    let mut next = case.clone();
                    next.grid.set(stone, Some(colour));
                    if next.allows(point) != case.allows(point) {
                        assert!(zone.contains(stone.into()), "{case:?} {point} {colour} {stone}");
                        let across = stone.column().abs_diff(point.column());
                        let up = stone.row().abs_diff(point.row());
                        changes_off_the_lines += u32::from(across * up != 0 && across != up);
                    }
                }
            }
        }
    }
    assert!(changes_off_the_lines >= 20, "{changes_off_the_lines}");
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    // White's four on row 8 can be blocked only on H8, which is a double three.
    let case = |rule| Case::new(rule, "c8 h6 h7 i7 j6", "d8 e8 f8", Colour::White);
    let Proof::Win(line) = case(Rule::Renju).prove(Attack::Vcf, Limits::default()) else {
        panic!("no win");
    };
    assert_eq!((line[0], line[2], line.len()), (point("g8"), point("h8"), 3));
    case(Rule::Renju).assert_replays(&line, Attack::Vcf);
    assert_eq!(case(Rule::Standard).prove(Attack::Vcf, Limits::default()), Proof::None);
    let report = case(Rule::Renju).search(nodes(5000), |_| ());
    assert_eq!((report.best_move(), report.lines[0].score), (point("g8").into(), Score::Win(3)));
}

#[test]
fn a_limit_gives_unknown() {
    let case = Case::new(Rule::Freestyle, "c3 d3 c9 d9 k3 l3 k9 l9 h14 i14", "h6", Colour::Black);
    assert_eq!(case.prove(Attack::Vct, nodes(1)), Proof::Unknown);
}

/// Whether the side to move can force five within `plies`, over every legal move.
fn forces_five(case: &Case, plies: u16, known: &mut HashMap<(Case, u16), bool>) -> bool {
    let has_five = case.has_five_to_make(case.side);
    if has_five || plies < 3 {
        return has_five;
    } else if let Some(&wins) = known.get(&(case.clone(), plies)) {
        return wins;
    }
    let wins = case.wins_by_fours(plies.into())
        || plies > 3 && case.legal().any(|point| is_lost(&case.after(point), plies - 1, known));
    known.insert((case.clone(), plies), wins);
    wins
}

fn is_lost(case: &Case, plies: u16, known: &mut HashMap<(Case, u16), bool>) -> bool {
    // A side with no legal point has to pass.
    !case.has_five_to_make(case.side)
        && (case.legal().next().is_some() || forces_five(&case.passed(), plies - 1, known))
        && case.legal().all(|point| forces_five(&case.after(point), plies - 1, known))
}

#[test]
fn the_winning_moves_within_a_depth_agree_with_brute_force() {
    // How many positions had no winning move, one, and more.
    let mut counts = [0; 3];
    for (case, depth) in cases(60, 6..=6, 0.5).zip([3, 5, 6, 7].into_iter().cycle()) {
        let known = &mut HashMap::new();
        let wins = |&point: &Point| is_lost(&case.after(point), (depth - 1) & !1, known);
        let winning = Vec::from_iter(case.legal().filter(wins));
        let found = |stipulation| {
            let limits = Limits { depth: Some(depth.into()), ..Limits::default() };
            let findings = case.solve(Attack::Any, stipulation, limits);
            assert!(
                findings.iter().all(|it| it.proof != Proof::Unknown && it.plies <= depth.into())
            );
            let firsts = Vec::from_iter(findings.iter().filter_map(|it| Some(it.line()?[0])));
            let right = winning.iter().filter(|point| firsts.contains(point));
            assert_eq!(right.count(), firsts.len(), "{case:?} {depth}");
            firsts.len()
        };
        assert_eq!(
            [Stipulation::Win, Stipulation::UniqueWin, Stipulation::EveryWin].map(found),
            [1, 2, usize::MAX].map(|most| winning.len().min(most)),
            "{case:?} {depth}"
        );
        counts[winning.len().min(2)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn every_win_and_loss_that_the_search_reports_is_true() {
    let mut wins = 0;
    let mut losses = 0;
    for case in open_cases(150, 6..=6, 0.5) {
        let known = &mut HashMap::new();
        let analyse = |task: &mut Task| task.purpose = Purpose::Analyse { lines: 3 };
        for line in case.search(nodes(4000), analyse).lines {
            let next = case.after(line.first().point().unwrap());
            match line.score {
                // Longer ones are beyond brute force.
                Score::Win(plies @ ..=7) => {
                    assert!(is_lost(&next, plies - 1, known), "{case:?} {line:?}");
                    wins += 1;
                }
                Score::Loss(plies @ ..=8) => {
                    assert!(forces_five(&next, plies - 1, known), "{case:?} {line:?}");
                    losses += u32::from(plies > 4);
                }
                _ => {}
            }
        }
    }
    assert!(wins >= 20 && losses >= 20, "{wins} wins, {losses} losses");
}
