//! The quick readers of main lines give what the full readers give.

use crate::games::{Game, Variant};
use crate::position::Position;
use crate::records::main_line::Whole;
use crate::records::{Hint, MainLine, Source};
use crate::types::{Outcome, Point};

/// A random game, which may stop early and may have one wrong point.
fn random_game(variant: Variant, rng: &mut fastrand::Rng) -> (Vec<Point>, Option<Outcome>) {
    let mut position = Position::new(variant);
    let mut points = Vec::new();
    let length = if variant.game() == Game::Reversi && rng.bool() { 100 } else { rng.usize(1..50) };
    while points.len() < length
        && let Some(point) = rng.choice(position.legal_points(position.mover()))
    {
        position.play(position.mover(), point.into()).unwrap();
        points.push(point);
    }
    if rng.u8(..3) == 0 {
        let wrong = Point::new(rng.u8(..=variant.size()), rng.u8(..variant.size())).unwrap();
        points.insert(rng.usize(..=points.len()), wrong);
    }
    (points, position.outcome())
}

/// Checks that both readers agree, and that the quick one took some games and left some.
#[track_caller]
fn compare(bytes: Vec<u8>, variant: Variant) {
    let source = Source::new(bytes, None, None, Hint::from(variant)).unwrap();
    let full = Vec::from_iter(source.games());
    let quick = Vec::from_iter(source.main_lines());
    let bare = quick.iter().flatten().filter(|it| matches!(it.whole, Whole::Bare { .. })).count();
    assert!(0 < bare && bare < full.len() && full.len() == quick.len(), "{variant}: {bare}");
    for (quick, full) in quick.into_iter().zip(full) {
        let facts = |game: MainLine| (game.result, game.stretches[0].moves.clone(), game.date);
        assert_eq!(quick.clone().map(facts), full.clone().map(MainLine::from).map(facts));
        assert_eq!(quick.and_then(MainLine::into_record), full);
    }
}

#[test]
fn lists_of_moves_read_alike() {
    let mut rng = fastrand::Rng::with_seed(1);
    let variants = "reversi 4x4,reversi 6x6,reversi,reversi 10x10,renju 7x7,caro 12x12,tictactoe";
    for variant in variants.split(',').map(|text| text.parse().unwrap()) {
        let line = |_| {
            let gap = if rng.bool() { " " } else { "" };
            let points = random_game(variant, &mut rng).0;
            Vec::from_iter(points.iter().map(Point::to_string)).join(gap) + "\n"
        };
        compare(String::from_iter((0..30).map(line)).into_bytes(), variant);
    }
}

#[test]
fn wthor_reads_alike() {
    let mut rng = fastrand::Rng::with_seed(2);
    let variant = Variant::usual(Game::Reversi);
    let mut file = vec![20, 25, 1, 1, 60, 0, 0, 0, 0, 0, 0xE9, 7, 8, 0, 0, 0];
    for _ in 0..60 {
        let (points, outcome) = random_game(variant, &mut rng);
        let lead =
            outcome.filter(|_| rng.u8(..5) > 0).map_or(2, |it| it.lead(crate::Colour::Black));
        file.extend([1, 0, 2, 0, 3, 0, (32 + lead / 2) as u8, 0]);
        let squares = points.iter().map(|point| 10 * point.row() + point.column() + 11);
        file.extend(squares.chain(std::iter::repeat(0)).take(60));
    }
    compare(file, variant);
}
