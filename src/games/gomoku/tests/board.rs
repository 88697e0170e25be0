use super::*;
use crate::games::gomoku::eval::Evaluator;
use crate::simd::Isa;

/// Everything that a search can learn from a board.
fn view<I: Isa>(board: &Board<I>, evaluator: &mut Evaluator) -> String {
    let per_colour = Colour::BOTH.map(|colour| {
        let threats: Vec<_> =
            board.empty().into_iter().map(|cell| board.threat(cell, colour)).collect();
        (board.best(colour), board.at_least(colour, Threat::Three), threats)
    });
    let ids: Vec<_> = board.empty().into_iter().map(|cell| board.ids(cell)).collect();
    format!("{:?}", (board.hash(), board.near(), ids, per_colour, evaluator.evaluate(board)))
}

#[test]
fn incremental_equals_rebuilt_on_every_instruction_set() {
    let mut sets = Simd::to_test().into_iter().cycle();
    let mut rng = fastrand::Rng::with_seed(1);
    let weights = Weights::default();
    for (rule, size) in
        Rule::ALL.into_iter().flat_map(|rule| [5, 9, 15, 22].map(|size| (rule, size)))
    {
        let mut line = vec![Case::random(rule, size, 6, &mut rng)];
        with_isa!(sets.next().unwrap(), isa => {
            let mut board = Board::new(isa, rule, &line[0].grid, line[0].side);
            let mut evaluator = Evaluator::new(&weights, &board);
            for _ in 0..150 {
                let now = line.last().unwrap();
                match rng.choice(now.grid.empty_points().collect::<Vec<_>>()) {
                    Some(point) if line.len() == 1 || rng.u32(..4) > 0 => {
                        board.play(point.into());
                        line.push(now.after(point));
                    }
                    _ => {
                        board.undo();
                        line.pop();
                    }
                }
                // Looking only now and then makes the evaluator catch up over several stones.
                if rng.bool() {
                    let rebuilt = line.last().unwrap().board();
                    let expected = view(&rebuilt, &mut Evaluator::new(&weights, &rebuilt));
                    assert_eq!(view(&board, &mut evaluator), expected);
                }
            }
        });
    }
}

#[test]
fn fives_fours_and_fouls_agree_with_the_plain_rules() {
    let mut seen = [0; Threat::COUNT];
    for case in cases(60, 7..=11, 0.55) {
        // One more stone brings in fives to make.
        let case = case.legal().nth(3).map_or(case.clone(), |point| case.after(point).passed());
        let mut board = case.board();
        let is_quiet = Colour::BOTH.iter().all(|&colour| !case.has_five_to_make(colour));
        for point in case.grid.empty_points() {
            let threat = board.true_threat(point.into(), case.side);
            seen[threat as usize] += 1;
            assert_eq!(
                board.allows(point.into(), case.side),
                case.allows(point),
                "{case:?} {point}"
            );
            assert_eq!(threat != Threat::Foul, case.allows(point), "{case:?} {point}");
            assert_eq!(
                threat == Threat::Five,
                rules::wins(case.rule, &case.grid, point, case.side)
            );
            if is_quiet && threat != Threat::Foul {
                let next = case.after(point);
                let stands = |reply| next.after(reply).has_five_to_make(case.side);
                let is_four = next.has_five_to_make(case.side);
                assert_eq!(threat >= Threat::Four, is_four, "{case:?} {point}");
                let is_unstoppable = is_four && next.grid.empty_points().all(stands);
                assert_eq!(threat >= Threat::UNSTOPPABLE, is_unstoppable, "{case:?} {point}");
            }
        }
    }
    let kinds = [Threat::Foul, Threat::Four, Threat::DoubleFour, Threat::OpenFour, Threat::Five];
    assert!(kinds.iter().all(|&kind| seen[kind as usize] >= 10), "{seen:?}");
}

#[test]
fn every_move_that_is_not_a_defence_loses_in_time() {
    let mut seen = [0; 7];
    for case in cases(250, 7..=9, 0.4) {
        let passed = case.passed();
        let with_four = passed.legal().map(|point| passed.after(point));
        let with_four = with_four.filter(|next| next.has_five_to_make(!case.side)).last();
        for case in with_four.into_iter().chain([case.clone()]) {
            let Some(defences) = case.board().defences() else { continue };
            seen[defences.plies] += 1;
            for point in case.legal().filter(|&point| !defences.moves.contains(point.into())) {
                assert!(case.after(point).wins_by_fours(defences.plies - 1), "{case:?} {point}");
            }
        }
    }
    assert!(seen[2].min(seen[4]).min(seen[6]) >= 30, "{seen:?}");
}

#[test]
fn threats_are_named() {
    let named = |rule: Rule, black, white, at| {
        let found = rule.threats(&Case::new(rule, black, white, Colour::Black).grid, Colour::Black);
        found.iter().find(|threat| threat.0 == point(at)).map(|threat| threat.1.name.to_owned())
    };
    for (rule, black, white, expected) in [
        (Rule::Freestyle, "f8 g8", "", Some("three")),
        (Rule::Freestyle, "f8 g8", "e8", None),
        (Rule::Freestyle, "f8 g8 h6 h7", "", Some("double-three")),
        (Rule::Renju, "f8 g8 h6 h7", "", None),
        (Rule::Renju, "f8 g8 h6 h7", "d8 j8", Some("three")),
        (Rule::Freestyle, "e8 f8 g8", "d8", Some("four")),
        (Rule::Renju, "e8 f8 g8 h6 h7", "d8", Some("four-three")),
        (Rule::Standard, "e8 f8 g8 h5 h6 h7", "d8 h4", Some("double-four")),
        (Rule::Freestyle, "e8 f8 g8", "", Some("open-four")),
        (Rule::Caro, "e8 f8 g8", "j8", Some("four")),
        (Rule::Freestyle, "e8 f8 g8 i8 j8", "", Some("five")),
        (Rule::Standard, "e8 f8 g8 i8 j8", "", None),
        (Rule::Caro, "e8 f8 g8 i8", "d8 j8", None),
    ] {
        assert_eq!(named(rule, black, white, "h8").as_deref(), expected, "{rule:?} {black}");
    }
}
