use super::*;
use crate::search::{Level, Pool, Purpose};
use crate::types::Score;

fn middle_game(rule: Rule) -> Case {
    Case::new(rule, "h8 i7 g7 j9", "h7 i8 i9 f6", Colour::Black)
}

fn at_level(level: u8, seed: u64) -> impl FnOnce(&mut Task) {
    move |task| (task.purpose, task.seed) = (Purpose::Play(Level::new(level).unwrap()), seed)
}

#[test]
fn instruction_sets_search_the_same_tree() {
    let sets = Simd::to_test();
    for rule in Rule::ALL {
        let search = |simd| {
            let report = middle_game(rule).search(nodes(20_000), |task| task.simd = simd);
            (report.nodes, report.lines)
        };
        let reports = Vec::from_iter(sets.iter().copied().map(search));
        assert!(reports.iter().all(|report| *report == reports[0]), "{reports:?}");
    }
}

#[test]
fn forced_moves_need_no_search() {
    for (black, white) in [("e8 f8 g8 i8", "a1 a2 a3 a4"), ("d8", "e8 f8 g8 i8")] {
        for level in 1..=10 {
            let case = Case::new(Rule::Renju, black, white, Colour::Black);
            let report = case.search(Limits::default(), at_level(level, 1));
            assert_eq!((report.best_move(), report.nodes), (point("h8").into(), 0));
        }
    }
}

#[test]
fn black_keeps_off_a_forbidden_block() {
    let case = Case::new(Rule::Renju, "c8 h6 h7 i7 j6", "d8 e8 f8 g8", Colour::Black);
    let report = case.search(nodes(1000), |_| ());
    assert!(case.allows(report.best_move().point().unwrap()));
    assert_eq!(report.lines[0].score, Score::Loss(2));
}

#[test]
fn a_search_stopped_at_once_gives_a_legal_move() {
    for (index, case) in cases(12, 5..=22, 0.3).enumerate() {
        let report = case.search(Limits::default(), |task| {
            task.control.halt();
            at_level(index as u8 % 10 + 1, 1)(task);
        });
        assert!(case.allows(report.best_move().point().unwrap()), "{case:?}");
    }
}

#[test]
fn analysis_gives_distinct_legal_lines_from_the_best_down() {
    let empty = Case { rule: Rule::Renju, grid: Grid::new(5), side: Colour::Black };
    let one_block = Case::new(Rule::Standard, "d8", "e8 f8 g8 i8", Colour::Black);
    for (case, lines) in
        [(middle_game(Rule::Renju), 6), (middle_game(Rule::Caro), 999), (empty, 25), (one_block, 4)]
    {
        let limits = Limits { depth: Some(4), ..Limits::default() };
        let report = case.search(limits, |task| task.purpose = Purpose::Analyse { lines });
        let firsts: std::collections::HashSet<_> =
            report.lines.iter().map(|line| line.first()).collect();
        assert_eq!(firsts.len(), lines.min(case.legal().count()));
        assert!(report.lines.is_sorted_by(|a, b| a.score.win_rate() >= b.score.win_rate()));
        for line in report.lines {
            line.moves.iter().fold(case.clone(), |case, mv| {
                assert!(case.allows(mv.point().unwrap()), "{line:?}");
                case.after(mv.point().unwrap())
            });
        }
    }
}

#[test]
fn threads_share_a_search_and_all_end() {
    let pool = Pool::new(3).unwrap();
    let case = Case::new(Rule::Freestyle, "h8 i8 h9 j10", "a1 a15 o1 o15", Colour::Black);
    let report = pool.run(|| case.search(nodes(2_000_000), |task| task.threads = 3));
    assert!(matches!(report.lines[0].score, Score::Win(_)), "{report:?}");
}

/// The winner of a game between two levels, Black's first.
fn winner(rule: Rule, levels: [u8; 2], seed: u64) -> Option<Colour> {
    let mut case = Case { rule, grid: Grid::new(13), side: Colour::Black };
    for turn in 0.. {
        let level = at_level(levels[case.side.index()], seed << 16 | turn);
        let point = case.search(nodes(3000), level).best_move().point()?;
        assert!(case.allows(point));
        if rules::wins(rule, &case.grid, point, case.side) {
            break;
        }
        case = case.after(point);
    }
    Some(case.side)
}

#[test]
fn higher_levels_win_even_with_white() {
    for levels in [[1, 4], [3, 10]] {
        let games = (0..10).map(|seed| winner(Rule::ALL[seed as usize % 5], levels, seed));
        assert!(games.filter(|&winner| winner == Some(Colour::White)).count() >= 7, "{levels:?}");
    }
}

#[test]
fn openings_are_legal_and_repeat() {
    for (rule, size) in Rule::ALL.into_iter().zip([20, 5, 15, 8, 22]) {
        let balanced = || {
            let table = Table::new(1).unwrap();
            let mut rng = fastrand::Rng::with_seed(7);
            random_opening::balanced(rule, size, 20_000, &Weights::default(), &table, &mut rng)
        };
        let opening = balanced();
        assert!(opening.len() >= 3 && opening == balanced());
        let start = Case { rule, grid: Grid::new(size), side: Colour::Black };
        let case = opening.iter().fold(start, |case, &point| {
            assert!(case.grid.contains(point) && case.allows(point));
            case.after(point)
        });
        assert!(!case.wins_by_fours(9));
    }
}
