use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::entry::{Unlisted, after};
use super::formats::text;
use super::storage::{Memory, Store};
use super::*;
use crate::engine::{Engine, Go, Setting};
use crate::games::{Game, Variant};
use crate::position::{Key, Position, View};
use crate::shard::Shard;
use crate::types::{Move, Point, Score};

fn legal(position: &Position) -> Vec<Move> {
    let points = position.legal_points(position.side()).into_iter().map(Move::from);
    points.chain(position.must_pass(position.side()).then_some(Move::Pass)).collect()
}

/// The eight images of a point, by quarter turns and one mirror.
fn plain_images(point: Point, size: u8) -> Vec<Point> {
    let turn = |&(x, y): &(u8, u8)| Some((size - 1 - y, x));
    let turns = std::iter::successors(Some((point.column(), point.row())), turn).take(4);
    turns.flat_map(|(x, y)| [Point::new(x, y), Point::new(y, x)]).flatten().collect()
}

fn plain_image(position: &Position, way: usize) -> Position {
    let variant = position.variant();
    let stones = position.stones();
    let stones = stones.map(|(point, colour)| (plain_images(point, variant.size())[way], colour));
    Position::with_stones(variant, stones, position.side()).unwrap()
}

/// Equal for the same position, however it is turned and whichever colour the mover has.
fn plain_name(position: &Position) -> String {
    let board_text = |way| {
        let image = plain_image(position, way);
        let cell =
            |point| image.stone(point).map_or('-', |it| if it == image.side() { 'm' } else { 'o' });
        String::from_iter(image.grid().points().map(cell))
    };
    (0..8).map(board_text).min().unwrap()
}

/// The positions of a random game, whose moves are among the first `width`.
fn random_game(variant: &str, plies: usize, width: usize, rng: &mut Rng) -> Vec<(Position, Move)> {
    let mut position = variant.parse::<Position>().unwrap();
    let mut game = Vec::new();
    while game.len() < plies && position.outcome().is_none() {
        let moves = legal(&position);
        let mv = moves[rng.usize(..moves.len().min(width))];
        let next = after(&position, mv).unwrap();
        game.push((std::mem::replace(&mut position, next), mv));
    }
    game
}

#[test]
fn all_symmetries_of_a_position_are_one_entry_and_no_other_position_shares_it() {
    let mut rng = Rng::with_seed(1);
    for variant in ["reversi", "reversi 10x10", "gomoku 22x22", "renju", "tictactoe"] {
        let mut names = HashMap::new();
        let mut editor = BookEditor::in_memory();
        for (position, mv) in (0..12).flat_map(|_| random_game(variant, 30, 999, &mut rng)) {
            let key = Key::of(&position);
            let name = plain_name(&position);
            assert_eq!(*names.entry(key.clone()).or_insert(name.clone()), name);
            assert_eq!(plain_name(&key.position()), name);
            #[cfg(feature = "book")]
            assert_eq!(Key::from_bytes(key.bytes()), Some(key));

            add(&mut editor, &position, mv, None, Unlisted::Unsearched);
            for way in 0..8 {
                let image = plain_image(&position, way);
                let size = position.variant().size();
                let mv = mv.point().map_or(mv, |point| plain_images(point, size)[way].into());
                let entry = editor.book().look_up(&image).unwrap();
                assert!(entry.choices.iter().any(|choice| choice.mv == mv), "{image}: {mv}");
            }
        }
        let stored = editor.store().entries(variant.parse().unwrap()).count();
        assert_eq!(stored, HashSet::<_>::from_iter(names.into_values()).len());
    }
}

#[test]
fn colours_count_only_where_black_has_fouls() {
    let key = |text: &str| Key::of(&text.parse().unwrap());
    assert_eq!(key("gomoku h8 h9"), key("gomoku W:h8 B:h9"));
    assert_ne!(key("renju h8 h9"), key("renju W:h8 B:h9"));
    assert_ne!(key("renju h8 h9"), key("gomoku h8 h9"));
}

fn add(
    editor: &mut BookEditor,
    position: &Position,
    mv: Move,
    score: Option<Score>,
    unlisted: Unlisted,
) {
    let view = View::of(position);
    let choices = vec![Choice::new(view.to_book(mv), score, 1)];
    editor.add(&view.key, Entry { choices, unlisted, ..Entry::default() }).unwrap();
}

/// For each position, the searched score of the move to each next one.
type Twin = HashMap<String, HashMap<String, (Position, i32)>>;

/// A win is a million, less its plies. A move that is proven to lose leaves the rest, which the
/// tests put at `REST`.
fn minimax(twin: &Twin, position: &Position) -> Option<i32> {
    let values = twin.get(&plain_name(position))?.values().map(|(next, searched)| {
        match next.outcome().map(|outcome| outcome.lead(!next.side())) {
            Some(1) if next.variant().game() != Game::Reversi => 999_999,
            Some(lead) => 100 * lead,
            None => minimax(twin, next).map_or(*searched, |value| -value + value / 999_000),
        }
    });
    values.max().map(|best| if best < -999_000 { REST } else { best })
}

const REST: i32 = -9000;

#[test]
fn backed_up_values_are_those_of_plain_minimax() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut twin = Twin::new();
        let mut editor = BookEditor::in_memory();
        let variant = ["reversi 4x4", "tictactoe", "reversi 6x6", "gomoku 5x5"][seed as usize % 4];
        let plies = rng.usize(4..=14);
        let mut moves =
            Vec::from_iter((0..25).flat_map(|_| random_game(variant, plies, 3, &mut rng)));
        rng.shuffle(&mut moves);
        for (position, mv) in &moves {
            let next = after(position, *mv).unwrap();
            let score = rng.i32(-800..800);
            let known = twin.entry(plain_name(position)).or_default();
            let (_, score) = known.entry(plain_name(&next)).or_insert((next, score));
            let unlisted = Unlisted::AtMost(Score::CentiDiscs(REST));
            add(&mut editor, position, *mv, Some(Score::CentiDiscs(*score)), unlisted);
            if rng.u8(..10) == 0 {
                editor.back_up().unwrap();
            }
        }
        editor.back_up().unwrap();
        for (position, _) in moves.iter().take(20) {
            let entry = editor.book().look_up(position).unwrap();
            let value = entry.value(position.variant().game()).map(Score::rank);
            assert_eq!(value, minimax(&twin, position), "seed {seed}: {position}");
        }
    }
}

fn engine(position: &str, nodes: u64) -> Engine {
    let mut engine = Engine::from(position.parse::<Position>().unwrap());
    let settings = [Setting::threads(1), Setting::hash(1), Setting::nodes(nodes)];
    engine.searcher.set_all(settings.into_iter().collect()).unwrap();
    engine
}

/// Gives the positions in the order that they were added.
fn grow(editor: &mut BookEditor, engine: &mut Engine, shard: &str, count: usize) -> Vec<Key> {
    let root = Key::of(engine.position());
    let shard = shard.parse::<Shard>().unwrap();
    let mut added = vec![];
    while added.len() < count
        && let Some(job) = editor.next_job(&root, shard, &HashSet::new()).unwrap()
    {
        editor.add(&job.key, job.run(&mut engine.searcher, &Go::now()).unwrap()).unwrap();
        added.extend(job.is_first.then_some(job.key));
    }
    editor.back_up().unwrap();
    added
}

fn solved(position: &Position) -> i32 {
    let best =
        || legal(position).into_iter().map(|mv| -solved(&after(position, mv).unwrap())).max();
    position.outcome().map(|outcome| outcome.lead(position.side())).or_else(best).unwrap()
}

#[test]
fn a_small_game_grows_to_its_end_and_every_move_is_proven() {
    // Tic-tac-toe has 765 positions up to symmetry, of which 138 end the game.
    for (start, count) in [("tictactoe", Some(627)), ("reversi 4x4 b1 a1 a2 c1", None)] {
        let mut editor = BookEditor::in_memory();
        let mut engine = engine(start, 20);
        let added = grow(&mut editor, &mut engine, "1/1", usize::MAX);
        assert!(count.is_none_or(|count| added.len() == count), "{}", added.len());
        for position in added.iter().map(Key::position) {
            let entry = editor.book().look_up(&position).unwrap();
            assert_eq!(entry.choices.len(), legal(&position).len());
            for Choice { mv, score, .. } in entry.choices {
                let lead = match score.unwrap() {
                    Score::Exact(lead) => lead,
                    Score::Win(_) => 1,
                    Score::Loss(_) => -1,
                    estimate => panic!("{position} {mv}: {estimate}"),
                };
                assert_eq!(lead, -solved(&after(&position, mv).unwrap()), "{position} {mv}");
            }
        }
    }
}

/// The least cost to a search, by trying every way through the book.
fn cheapest(store: &dyn Store, position: &Position, to: Option<&Key>) -> Option<u32> {
    let key = Key::of(position);
    let entry = store.get(&key).unwrap().unwrap_or_default();
    let total = |(cost, choice): (u32, Option<&Choice>)| match choice {
        None => to.is_none_or(|to| *to == key).then_some(cost),
        Some(choice) => Some(cost + cheapest(store, &after(&key.position(), choice.mv).ok()?, to)?),
    };
    entry.expansions().filter_map(total).min()
}

#[test]
fn a_book_grows_where_the_way_from_its_root_costs_least() {
    for start in ["reversi", "renju h8 i9"] {
        let mut editor = BookEditor::in_memory();
        let mut engine = engine(start, 300);
        let root = engine.position().clone();
        for _ in 0..80 {
            let next = editor.next_job(&Key::of(&root), Shard::default(), &HashSet::new());
            let job = next.unwrap().unwrap();
            let cost = cheapest(editor.store(), &root, Some(&job.key));
            assert_eq!(cost, cheapest(editor.store(), &root, None));
            editor.add(&job.key, job.run(&mut engine.searcher, &Go::now()).unwrap()).unwrap();
        }
    }
}

#[test]
fn shards_grow_different_lines() {
    // With the stones of the first positions that make eight lines or more.
    for (start, dealt_at) in [("reversi", 7), ("gomoku", 1)] {
        let [one, two] = ["1/2", "2/2"].map(|shard| {
            HashSet::<_>::from_iter(grow(
                &mut BookEditor::in_memory(),
                &mut engine(start, 300),
                shard,
                60,
            ))
        });
        assert_eq!([one.len(), two.len()], [60, 60]);
        // Both need the positions before those, and lines may transpose after them.
        let is_dealt = |key: &&Key| key.position().stones().count() == dealt_at;
        assert!(one.iter().any(|key| is_dealt(&key)) && two.iter().any(|key| is_dealt(&key)));
        assert_eq!(one.intersection(&two).filter(is_dealt).count(), 0, "{start}");
    }
}

#[test]
fn a_move_that_is_yet_to_be_scored_keeps_a_position_from_being_proven_lost() {
    let mut editor = BookEditor::in_memory();
    let position = "gomoku h8 a1 h9 a3 h10".parse::<Position>().unwrap();
    let lost = Score::Loss(4);
    add(&mut editor, &position, "b1".parse().unwrap(), Some(lost), Unlisted::AtMost(lost));
    let value = |editor: &BookEditor| {
        editor.book().look_up(&position).unwrap().value(position.variant().game())
    };
    assert_eq!(value(&editor), Some(lost));
    add(&mut editor, &position, "h7".parse().unwrap(), None, Unlisted::Unsearched);
    assert_eq!(value(&editor), None);
}

#[test]
fn every_line_of_the_embedded_book_is_found() {
    let variant = Variant::usual(Game::Reversi);
    let text = include_str!("../games/reversi/book.txt");
    let store: &dyn Store = &Memory::from_iter(text::read(text).unwrap());
    let mut count = 0;
    for (key, entry) in store.entries(variant).map(Result::unwrap) {
        let position = key.position();
        let least = entry.choices[0].score.unwrap().rank() - 50;
        let choices = store.look_up(&position).unwrap().choices.into_iter();
        let good = choices.map(|it| (it.mv, it.score.unwrap().rank())).filter(|it| it.1 >= least);
        let found = Game::Reversi.search().book_moves(position.grid(), position.side());
        let found = found.iter().map(|line| (line.first(), line.score.rank()));
        assert_eq!(HashSet::<_>::from_iter(found), good.collect());
        count += 1;
    }
    assert_eq!(count, text.lines().count() - 1);
    let written = text::write(store, variant, &mut Default::default()).unwrap();
    assert_eq!(written.lines().count(), text.lines().count());
}

#[test]
fn seeds_repeat_and_vary_the_opening() {
    let opening = |seed: u64| {
        let mut engine = engine("reversi", 1);
        engine.set(Setting::seed(Some(seed))).unwrap();
        while engine.play_best(engine.position().side(), &Go::now()).unwrap().nodes == 0 {}
        engine.position().to_string()
    };
    assert_eq!(opening(1), opening(1));
    let openings = HashSet::<_>::from_iter((0..40).map(opening));
    assert!(openings.len() > 4 && openings.iter().all(|line| line.split(' ').count() > 7));
}

#[test]
fn a_move_from_a_book_has_the_draw_rate_that_a_search_gives_it() {
    let mut engine = engine("renju h8 h9 j10 g7", 2000);
    engine.set(Setting::seed(Some(1))).unwrap();
    let position = engine.position().clone();
    let mut editor = BookEditor::in_memory();
    grow(&mut editor, &mut engine, "1/1", 1);
    engine.searcher.set_book(editor.book().clone());
    let played = engine.searcher.choose(&position, &Go::now()).unwrap();
    assert_eq!(played.nodes, 0);

    let only = [played.best_move().point().unwrap()];
    let searched = engine.searcher.analyse(&position, 1, &Go::now().among(&only)).unwrap();
    let [played, searched] = [played, searched].map(|it| it.lines[0].draw_rate().unwrap());
    assert!((played / searched).ln().abs() < 0.7, "{played} and {searched}");
}
