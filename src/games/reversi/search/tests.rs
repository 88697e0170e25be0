//! The search against plain minimax.

use proptest::prelude::*;

use super::parameters::NetworkRange;
use super::*;
use crate::games::reversi::board::tests::{random_game, scattered, seeded};
use crate::games::reversi::board::{Discs, Eight, Four, Six, Ten};
use crate::games::reversi::eval::Node;
use crate::games::reversi::rules;
use crate::search::{Control, Pool, Table};
use crate::simd::Portable;
use crate::types::{Colour, Grid, Score};

/// Minimax on the plain rules, with no pruning.
fn minimax(grid: &Grid, side: Colour) -> Discs {
    let scores = rules::moves(grid, side).map(|point| {
        let mut next = grid.clone();
        rules::play(&mut next, point, side);
        -minimax(&next, !side)
    });
    let end = || rules::outcome(grid).map_or_else(|| -minimax(grid, !side), |end| end.lead(side));
    scores.max().unwrap_or_else(end)
}

/// Textbook alpha-beta, which reaches the sizes at which threads share nodes.
fn alpha_beta<G: Evaluated>(board: Board<G>, mut alpha: Discs, beta: Discs) -> Discs {
    let moves = board.moves(Portable);
    if moves.is_empty() {
        let is_over = board.passed().moves(Portable).is_empty();
        return if is_over {
            board.final_score()
        } else {
            -alpha_beta(board.passed(), -beta, -alpha)
        };
    }
    let mut children: Vec<_> = moves.squares().map(|square| board.play(Portable, square)).collect();
    children.sort_by_cached_key(|child| child.moves(Portable).count());
    for child in children {
        alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn run<G: Evaluated>(
    board: Board<G>,
    lines: usize,
    limits: Limits,
    threads: usize,
    simd: Simd,
) -> Report {
    let control = Control::within(limits);
    let table = Table::new(1).unwrap();
    let purpose = Purpose::Analyse { lines };
    let task = Task { purpose, threads, simd, ..Task::alone(&control, &table) };
    let pool = Pool::new(threads).unwrap();
    pool.run(|| search(board, &Weights::default(), &Parameters::DEFAULT, &task))
}

fn check_every_move<G: Evaluated>(empties: usize, seed: u64) {
    for (grid, side) in
        [random_game(G::SIZE, empties, seed), (scattered(G::SIZE, empties, seed), Colour::White)]
    {
        if rules::outcome(&grid).is_some() {
            continue;
        }
        let report = run(Board::<G>::new(&grid, side), 99, Limits::default(), 1, Simd::best());
        assert_eq!(report.lines.len(), rules::moves(&grid, side).count().max(1));
        assert_eq!(report.lines[0].score, Score::Exact(minimax(&grid, side)));
        for line in &report.lines {
            let mut next = grid.clone();
            assert!(line.first().point().is_none_or(|point| rules::play(&mut next, point, side)));
            assert_eq!(line.score, Score::Exact(-minimax(&next, !side)));
        }
    }
}

/// The score that is left after `line`, which must be legal.
fn score_at_end<G: Evaluated>(board: Board<G>, line: &Line) -> Discs {
    let end = line.moves.iter().fold(board, |board, mv| match mv.point() {
        Some(point) if board.moves(Portable).has(G::square(point)) => {
            board.play(Portable, G::square(point))
        }
        None if board.moves(Portable).is_empty() => board.passed(),
        _ => panic!("{mv} is illegal"),
    });
    let sign = if line.moves.len().is_multiple_of(2) { 1 } else { -1 };
    sign * alpha_beta(end, -G::SQUARES, G::SQUARES)
}

fn check_threads<G: Evaluated>(empties: usize, seed: u64) {
    let (grid, side) = random_game(G::SIZE, empties, seed);
    if rules::outcome(&grid).is_some() {
        return;
    }
    let board = Board::<G>::new(&grid, side);
    let score = alpha_beta(board, -G::SQUARES, G::SQUARES);
    for (threads, simd) in [(1, Simd::Portable(Portable)), (2, Simd::best()), (5, Simd::best())] {
        let line = run(board, 1, Limits::default(), threads, simd).lines.remove(0);
        assert_eq!(line.score, Score::Exact(score));
        assert_eq!(score_at_end(board, &line), score);
    }
}

#[test]
fn every_moves_line_keeps_its_score() {
    let cells = "XXXXX-XXXXXOXXX-XX-XXXO-O-X----XOXXXXXXXOXX-X-XXO--XXXXXXX-OXXXX";
    let one_sided = (Grid::from_cells(8, cells).unwrap(), Colour::White);
    for (grid, side) in (0..40).map(|seed| random_game(8, 14, seed)).chain([one_sided]) {
        let board = Board::<Eight>::new(&grid, side);
        for line in run(board, 99, Limits::default(), 1, Simd::best()).lines {
            assert_eq!(Score::Exact(score_at_end(board, &line)), line.score, "{line:?}");
        }
    }
}

#[test]
fn a_solve_that_is_cut_short_is_best_first_and_claims_no_pass_that_it_did_not_finish() {
    for (seed, lines) in (0..8).flat_map(|seed| [(seed, 1), (seed, 3), (seed, 99)]) {
        let (grid, side) = random_game(8, 16, seed);
        let board = Board::<Eight>::new(&grid, side);
        let within = |nodes| {
            run(board, lines, Limits { nodes: Some(nodes), ..Limits::default() }, 1, Simd::best())
        };
        let whole = within(1 << 40);
        let scores = |report: &Report| Vec::from_iter(report.lines.iter().map(|line| line.score));
        for report in (1..8).map(|eighths| within(whole.nodes * eighths / 8)) {
            assert!(scores(&report).is_sorted_by(|a, b| a.rank() >= b.rank()), "{report:?}");
            // With 16 empty squares, the only pass to the end is the exact one.
            let is_solved = |line: &Line| line.score.is_proven() || line.depth.certainty.is_some();
            assert!(!report.lines.iter().any(is_solved) || scores(&report) == scores(&whole));
        }
    }
}

#[test]
fn one_sided_endings_score_as_in_plain_alpha_beta() {
    fn check<G: Evaluated>() {
        let boards = (0..).map(|seed| random_game(G::SIZE, 6 + seed as usize % 8, seed));
        let boards = boards.filter(|(grid, _)| rules::outcome(grid).is_none());
        let scored = boards.map(|(grid, side)| {
            let board = Board::<G>::new(&grid, side);
            (board, alpha_beta(board, -G::SQUARES, G::SQUARES))
        });
        for (board, score) in scored.filter(|(_, score)| score.abs() > G::SQUARES / 3).take(24) {
            let report = run(board, 1, Limits::default(), 1, Simd::best());
            assert_eq!(report.lines[0].score, Score::Exact(score));
        }
    }
    check::<Six>();
    check::<Eight>();
    check::<Ten>();
}

#[test]
fn a_wipe_out_that_is_found_holds_against_every_defence() {
    fn is_wiped_out(board: Board<Six>) -> bool {
        alpha_beta(board, -36, -35) == -36
    }
    let (control, table) = (Control::within(Limits::default()), Table::new(1).unwrap());
    let (weights, task) = (Weights::default(), Task::alone(&control, &table));
    let shared = Shared::new(&weights, &Parameters::DEFAULT, &task);
    let mut found = 0;
    for seed in 0..3000 {
        let (grid, side) = random_game(6, 14 + seed as usize % 6, seed);
        let board = Board::<Six>::new(&grid, side);
        let searcher = &mut Searcher::new(&shared, Portable);
        let mut search = wipe_out::WipeOut { searcher, nodes_left: 2000 };
        if let Some(square) = search.first_move(board, board.moves(Portable)) {
            assert!(is_wiped_out(board.play(Portable, square)), "{seed}");
            found += 1;
        }
    }
    assert!(found >= 5, "{found}");
}

fn static_minimax(
    searcher: &mut Searcher<Eight, Portable>,
    board: Board<Eight>,
    depth: i32,
) -> Value {
    let eval = searcher.static_eval(&Node::new(board), NetworkRange::ALL);
    if depth == 0 || (eval.moves | board.passed().moves(Portable)) == 0 {
        return eval.value;
    }
    let values = eval
        .moves
        .squares()
        .map(|square| -static_minimax(searcher, board.play(Portable, square), depth - 1));
    values.max().unwrap_or_else(|| -static_minimax(searcher, board.passed(), depth))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_move_scores_as_in_plain_minimax(empties in 1..=7usize, seed: u64) {
        check_every_move::<Four>(empties, seed);
        check_every_move::<Six>(empties, seed);
        check_every_move::<Eight>(empties, seed);
        check_every_move::<Ten>(empties, seed);
    }

    #[test]
    fn a_full_width_search_finds_the_minimax_value(empties in 8..50usize, depth in 1..=4, seed: u64) {
        let (grid, side) = random_game(8, empties, seed);
        prop_assume!(rules::can_move(&grid, side));
        let control = Control::within(Limits::default());
        let table = Table::new(1).unwrap();
        let task = Task::alone(&control, &table);
        let weights = Weights::default();
        let board = Board::new(&grid, side);
        let shared = Shared::new(&weights, &Parameters::DEFAULT, &task);
        let expected = static_minimax(&mut Searcher::new(&shared, Portable), board, depth);
        prop_assert_eq!(full_width_value(board, depth, &weights, &task), expected);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn any_number_of_threads_finds_the_exact_score(empties in 12..=17usize, seed: u64) {
        check_threads::<Six>(empties, seed);
        check_threads::<Eight>(empties, seed);
        check_threads::<Ten>(empties.min(15), seed);
    }
}

/// A benchmark, though it counts nodes and not time: no number of cores can speed a solve by more.
#[test]
#[ignore = "needs FLIPFIVE_DATA, and is slow unless it is built with --release"]
fn strength_as_work_over_span_of_ffo_40_to_44() {
    let folder = std::env::var("FLIPFIVE_DATA").unwrap();
    let problems = std::fs::read_to_string(format!("{folder}/reversi/fforum-40-59.obf")).unwrap();
    let (mut work, mut overlap) = (0, 0);
    for problem in problems.lines().filter(|line| line.contains(';')).take(5) {
        let side = if &problem[65..66] == "X" { Colour::Black } else { Colour::White };
        let board = Board::<Eight>::new(&Grid::from_cells(8, &problem[..64]).unwrap(), side);
        let (control, table) = (Control::within(Limits::default()), Table::new(64).unwrap());
        let purpose = Purpose::Analyse { lines: 1 };
        let (weights, task) =
            (Weights::default(), Task { purpose, ..Task::alone(&control, &table) });
        let shared = Shared::new(&weights, &Parameters::DEFAULT, &task);
        // With no limit on the cores, one is always idle.
        shared.splits.idle.store(1, Relaxed);
        let mut searcher = Searcher::new(&shared, Portable);
        searcher.sharing = searcher::Sharing::Splits;
        work += deepen(searcher, board, Goal::EXACT, &task).0.nodes;
        overlap += shared.splits.overlap.load(Relaxed);
    }
    println!("work over span: {:.1}", work as f64 / (work - overlap) as f64);
    assert!(work >= 50 * (work - overlap));
}

#[test]
fn threads_that_share_the_midgame_finish_every_line_at_the_depth() {
    for seed in 0..6 {
        let (grid, side) = random_game(8, 30 + 3 * seed as usize, seed);
        let limits = Limits { depth: Some(9), ..Limits::default() };
        let lines =
            |threads| run(Board::<Eight>::new(&grid, side), 99, limits, threads, Simd::best());
        let (alone, shared) = (lines(1).lines, lines(5).lines);
        assert_eq!(alone.len(), shared.len());
        assert!(shared.is_sorted_by(|a, b| a.score.discs() >= b.score.discs()), "{shared:?}");
        for line in &alone {
            let other = shared.iter().find(|other| other.first() == line.first()).unwrap();
            let gap = line.score.discs().unwrap() - other.score.discs().unwrap();
            // Selective searches differ with the order of their moves, but not by much.
            assert!(other.depth == line.depth && gap.abs() < 10.0, "{line:?}, {other:?}");
        }
    }
}

#[test]
fn instruction_sets_search_the_same_tree() {
    let sets = Simd::to_test();
    proptest!(seeded(10), |(empties in 14..50usize, seed in any::<u64>())| {
        let (grid, side) = random_game(8, empties, seed);
        prop_assume!(rules::outcome(&grid).is_none());
        let limits = Limits { nodes: Some(100_000), ..Limits::default() };
        let search = |&simd| run(Board::<Eight>::new(&grid, side), 2, limits, 1, simd);
        let reports = Vec::from_iter(sets.iter().map(search).map(|it| (it.nodes, it.lines)));
        prop_assert!(reports.iter().all(|report| *report == reports[0]), "{reports:?}");
    });
}

#[test]
fn four_by_four_is_lost_by_ten() {
    let report = run(Board::<Four>::start(), 1, Limits::default(), 1, Simd::best());
    assert_eq!(report.lines[0].score, Score::Exact(-10));
}

#[test]
fn a_selective_solve_gives_the_moves_that_follow_its_first() {
    let lengths = (0..12).map(|seed| {
        let (grid, side) = random_game(8, 20, seed);
        let (control, table) = (Control::within(Limits::default()), Table::new(4).unwrap());
        let task = Task { purpose: Purpose::Analyse { lines: 1 }, ..Task::alone(&control, &table) };
        let goal = Goal { certainty: 76, ..Goal::EXACT };
        let solution = solve(Board::<Eight>::new(&grid, side), goal, &Weights::default(), &task);
        solution.report.lines[0].moves.len()
    });
    let lengths = Vec::from_iter(lengths);
    assert!(lengths.iter().all(|&length| length >= 4), "{lengths:?}");
}
