use super::*;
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
fn wins_by_threes_and_fours_agree_with_brute_force() {
    // Brute force can take only the small trees.
    let is_small = |case: &Case| case.prove(Attack::Vct, nodes(256)) != Proof::Unknown;
    let cases = open_cases(240, 6..=7, 0.45).filter(is_small);
    let cases = cases.filter(|case| !case.wins_by_fours(usize::MAX));
    assert_agrees(cases, Attack::Vct, |case| case.wins_by_threats(&mut HashMap::new()));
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
