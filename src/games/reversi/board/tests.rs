//! The bitboards against the plain rules.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::games::reversi::rules;
use crate::simd::{Portable, Simd, with_isa};
use crate::types::{Colour, Grid};

/// A quick property test that is the same on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A random game, stopped at `empties` or at its end, and the side to move.
pub fn random_game(size: usize, empties: usize, seed: u64) -> (Grid, Colour) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut grid = rules::start(size as u8);
    let mut side = Colour::Black;
    while grid.empty_points().count() > empties && rules::outcome(&grid).is_none() {
        if let Some(point) = rng.choice(rules::moves(&grid, side).collect::<Vec<_>>()) {
            rules::play(&mut grid, point, side);
        }
        side = !side;
    }
    (grid, side)
}

/// Discs with no regard to play, which gives the long runs that games seldom have.
pub fn scattered(size: usize, empties: usize, seed: u64) -> Grid {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut grid = Grid::new(size as u8);
    let mut points: Vec<_> = grid.points().collect();
    rng.shuffle(&mut points);
    let black_share = rng.f32();
    for point in points.into_iter().skip(empties) {
        grid.set(point, Some(if rng.f32() < black_share { Colour::Black } else { Colour::White }));
    }
    grid
}

fn set_of<G: Geometry>(points: impl Iterator<Item = crate::types::Point>) -> G::Bits {
    points.fold(G::Bits::NONE, |set, point| set | G::Bits::of(G::square(point)))
}

fn check_kernel<G: Geometry>(kernel: impl Kernel, grid: &Grid) {
    for side in Colour::BOTH {
        let board = Board::<G>::new(grid, side);
        assert_eq!(board.moves(kernel), set_of::<G>(rules::moves(grid, side)));
        for point in grid.empty_points() {
            let square = G::square(point);
            let flips = set_of::<G>(rules::flips(grid, point, side));
            assert_eq!(G::point(square), point);
            assert_eq!(board.flips(kernel, square), flips);
            if board.empties() == 1 {
                assert_eq!(G::Bits::last_flips(board.player, square), flips.count());
            }
        }
    }
}

/// A ranking gives each move as it is played alone, in the order of its stable discs and flips.
fn check_ranking<G: Geometry>(kernel: impl Kernel, board: Board<G>) {
    let moves = board.moves(Portable);
    let gain = StableGain { interiors: G::interiors(), per_disc: 40, needed: 20, per_flip: 3 };
    let none = (G::Bits::NONE, 0);
    let costs =
        Costs { base: 100, by_reply: [none; 2], by_square: [none; 3], by_stability: Some(gain) };
    let stable = |square| board.play(Portable, square).stable_opponent_discs().count();
    let mut squares = Vec::from_iter(moves.squares());
    squares.sort_by_key(|&it| 3 * board.flips(Portable, it).count() - stable(it).min(20) * 40 / 16);

    // What the ranking held before must leave no trace.
    let mut ranking = Ranking::EMPTY;
    let cheaper = Costs { base: 0, by_stability: None, ..costs };
    let sets = [board.player, board.opponent, board.empty()];
    G::Bits::rank(kernel, sets, board.empty(), &cheaper, &mut ranking);
    G::Bits::rank(kernel, sets, moves, &costs, &mut ranking);
    assert!(moves.squares().map(stable).max().is_none_or(|most| most == ranking.most_stable));
    for square in squares {
        let played = ranking.take();
        assert_eq!((played.square, played.flips), (square, board.flips(Portable, square)));
        assert_eq!(played.replies, board.play(Portable, square).moves(Portable));
        ranking.advance();
    }
}

fn check_kernels<G: Geometry>(simd: Simd, empties: usize, seed: u64) {
    let grids = [1, empties].map(|empties| scattered(G::SIZE, empties, seed));
    for grid in grids.iter().chain([&random_game(G::SIZE, empties, seed).0]) {
        with_isa!(simd, kernel => check_kernel::<G>(kernel, grid));
    }
    let ending = Board::<G>::new(&scattered(G::SIZE, 1 + empties % 12, seed), Colour::Black);
    with_isa!(simd, kernel => check_ranking(kernel, ending));
}

/// Every disc that some sequence of moves turns, with the sides moving in any order.
fn ever_turned<G: Geometry>(board: Board<G>) -> G::Bits {
    let mut turned = G::Bits::NONE;
    for board in [board, board.passed()] {
        for square in board.moves(Portable).squares() {
            turned |= board.flips(Portable, square) | ever_turned(board.play(Portable, square));
        }
    }
    turned
}

fn check_stability<G: Geometry>(seed: u64) {
    for grid in [scattered(G::SIZE, 5, seed), random_game(G::SIZE, 5, seed).0] {
        let board = Board::<G>::new(&grid, Colour::Black);
        let stable = board.stable_opponent_discs();
        let corners = board.opponent & G::corners();
        assert_eq!(stable & (ever_turned(board) | !board.opponent), G::Bits::NONE);
        assert_eq!(stable & corners, corners);
    }
    let full = Board::<G>::new(&scattered(G::SIZE, 0, seed), Colour::Black);
    assert_eq!(full.stable_opponent_discs(), full.opponent);
}

#[test]
fn every_kernel_matches_the_plain_rules() {
    for simd in Simd::to_test() {
        proptest!(seeded(200), |(empties in 1..40usize, seed in any::<u64>())| {
            check_kernels::<Four>(simd, empties / 4, seed);
            check_kernels::<Six>(simd, empties / 2, seed);
            check_kernels::<Eight>(simd, empties, seed);
            check_kernels::<Ten>(simd, empties, seed);
        });
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn stable_discs_are_never_turned(seed: u64) {
        check_stability::<Four>(seed);
        check_stability::<Six>(seed);
        check_stability::<Eight>(seed);
        check_stability::<Ten>(seed);
    }
}
