//! What is written can be read again.

use std::time::Duration;

use fastrand::Rng;

use super::super::header::{Clock, Header};
use super::super::note::{Property, Shape};
use super::super::raw_file::Input;
use super::super::record::{SetUp, Step};
use super::*;
use crate::types::{Grid, Point};

const AWKWARD: [&str; 14] =
    ["]", "\\", "[", "(;GM[2]", ")", "<", "\"", "é", "表", ";B[aa]", "1,2,3", ":", "CA[big5]", "x"];

fn random_text(rng: &mut Rng, pieces: &[&str]) -> String {
    (0..rng.usize(1..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn random_start(rng: &mut Rng, is_set_up: bool) -> Position {
    let game =
        if rng.bool() { Game::Reversi } else { rng.choice(Vec::from_iter(Game::all())).unwrap() };
    let size = rng.choice(Vec::from_iter(game.profile().sizes.all())).unwrap();
    let variant = Variant::new(game, size.into()).unwrap();
    let mut grid = Grid::new(size);
    for point in grid.points() {
        grid.set(point, Colour::BOTH.get(rng.usize(..6)).copied());
    }
    let set_up = Position::set_up(variant, grid, Colour::BOTH[rng.usize(..2)]);
    if is_set_up { set_up } else { Position::new(variant) }
}

fn random_game(rng: &mut Rng, is_set_up: bool) -> Record {
    let mut position = random_start(rng, is_set_up);
    for _ in 0..rng.usize(1..120) {
        let side = position.side();
        if position.outcome().is_none() {
            let mv = rng.choice(position.legal_points(side)).map_or(Move::Pass, Move::from);
            position.play(side, mv).unwrap();
        }
    }
    position.into()
}

/// A few different points, in order.
fn random_points(rng: &mut Rng, position: &Position) -> Vec<Point> {
    let count = rng.usize(1..4);
    let mut points = rng.choose_multiple(position.grid().points(), count);
    points.sort();
    points
}

/// What RenLib can say of a node.
fn random_lib_note(rng: &mut Rng, position: &Position) -> Note {
    let lines = [&AWKWARD[..], &["\n"]].concat();
    let points = random_points(rng, position);
    let labels = points.into_iter().map(|at| (Shape::Label(random_text(rng, &AWKWARD)), at));
    let mut marks = Vec::from_iter(labels);
    marks.sort();
    let comment = random_text(rng, &lines);
    Note { comment, marks, is_hotspot: rng.bool(), is_start: rng.bool(), ..Note::default() }
}

fn random_note(rng: &mut Rng, position: &Position) -> Note {
    let mut note = random_lib_note(rng, position);
    let shape = rng.choice([Shape::Circle, Shape::Cross, Shape::Square, Shape::Triangle]).unwrap();
    note.marks.extend(random_points(rng, position).into_iter().map(|at| (shape.clone(), at)));
    note.marks.sort();
    let values = Vec::from_iter((0..rng.usize(1..3)).map(|_| random_text(rng, &AWKWARD)));
    Note {
        time: rng.bool().then(|| Duration::from_millis(rng.u64(..1_000_000))),
        score: rng.bool().then(|| f64::from(rng.i32(-6400..6400)) / 100.0),
        quality: rng.choice([Quality::VeryBad, Quality::Doubtful, Quality::Good]),
        offers: random_points(rng, position),
        properties: vec![Property { name: rng.choice(["N", "XYZ"]).unwrap().to_owned(), values }],
        ..note
    }
}

/// A tree that grows from anywhere along its last line.
fn random_tree(rng: &mut Rng, start: Position, is_for_lib: bool) -> Record {
    let mut game = Builder::new(start);
    let note = |rng: &mut Rng, position: &Position| match is_for_lib {
        true => random_lib_note(rng, position),
        false => random_note(rng, position),
    };
    let root = if rng.bool() { note(rng, game.position()) } else { Note::default() };
    game.edit_note(|it| *it = root);
    for _ in 0..rng.usize(..150) {
        let depth = if rng.u8(..5) == 0 { rng.usize(..=game.depth()) } else { game.depth() };
        let grow = |game: &mut Builder| {
            let position = game.position();
            let kind = rng.u8(..20);
            let may_skip = position.must_pass(position.side());
            let side = if may_skip { !position.side() } else { position.side() };
            let (step, has_note) = match rng.choice(position.legal_points(side)) {
                _ if kind == 0 && !is_for_lib => (Step::Stay, true),
                _ if kind == 1 && !is_for_lib => {
                    let points = random_points(rng, position).into_iter();
                    let stones = points.map(|at| (at, Colour::BOTH.get(rng.usize(..3)).copied()));
                    (Step::SetUp(Box::new(SetUp { stones: stones.collect(), side })), rng.bool())
                }
                Some(_)
                    if kind == 2
                        && (may_skip || !position.variant().game().profile().keeps_turns) =>
                {
                    (Step::Move(position.side(), Move::Pass), true)
                }
                Some(point) => (Step::Move(side, point.into()), kind > 15),
                None => return Ok(()),
            };
            let note = if has_note { note(rng, position) } else { Note::default() };
            game.add(step, "", note)
        };
        assert_eq!(game.branch(depth, grow), Ok(true));
    }
    game.finish(&Input::new(Vec::new(), None, Hint::default()))
}

#[test]
fn sgf_gives_a_random_tree_back() {
    let mut rng = Rng::with_seed(2);
    let mut with_variations = 0;
    for round in 0..300 {
        let start = random_start(&mut rng, round % 4 == 0);
        let mut game = random_tree(&mut rng, start, false);
        let mut clock = || Clock {
            time: Duration::from_millis(rng.u64(1..3) * 1500),
            increment: Duration::from_secs(rng.u64(..2)),
            grace: rng.bool().then_some(Duration::from_secs(120)),
        };
        let clocks = [Some(clock()), Some(clock())];
        let mut text = || random_text(&mut rng, &AWKWARD);
        game.players = [text(), text()];
        game.header = Header {
            event: text(),
            round: text(),
            place: text(),
            date: ["1999-12-31".to_owned(), "2003.12.15_12:33:18.MST".to_owned(), text()]
                [round % 3]
                .clone(),
            ratings: [text(), text()],
            clocks,
            opening_rule: text(),
            swaps: text(),
            remarks: text() + "\n" + &text(),
        };
        game.stated = game.result();
        with_variations += usize::from(Part::all_in(&game).any(|part| part == Part::Variations));
        let text = sgf::write(&game);
        assert_eq!(read_all(&text, Hint::default()), [Ok(game)], "{text}");
    }
    assert!(with_variations > 240, "{with_variations}");
}

#[test]
fn lib_gives_a_random_tree_back() {
    let mut rng = Rng::with_seed(4);
    let mut nodes = 0;
    for _ in 0..200 {
        let mut game = random_tree(&mut rng, Position::new(Variant::usual(RENJU)), true);
        assert_eq!(left_out("lib", &game), []);
        game.assumes_game = true;
        nodes += game.tree.len();
        assert_eq!(read(format("lib").export(&game).unwrap().bytes), game);
    }
    assert!(nodes > 12_000, "{nodes}");
}

#[test]
fn pgn_gives_the_moves_of_a_random_tree_back() {
    let mut rng = Rng::with_seed(5);
    let shape = |game: &Record| {
        Vec::from_iter(game.tree.preorder().map(|(depth, id)| (depth, game.tree[id].played())))
    };
    for _ in 0..100 {
        let start = random_start(&mut rng, false);
        let game = random_tree(&mut rng, start, true);
        let text = write("pgn", &game);
        assert_eq!(shape(&read(&text)), shape(&game), "{text}");
    }
}

#[test]
fn every_format_gives_a_random_game_back() {
    let mut rng = Rng::with_seed(1);
    let mut formats = Vec::from_iter(Format::all().filter(|it| it.is_written()).map(|it| (it, 0)));
    for round in 0..1200 {
        let game = random_game(&mut rng, round % 4 == 0);
        for (format, count) in &mut formats {
            let Ok(Written { bytes, .. }) = format.export(&game) else { continue };
            let text = String::from_utf8_lossy(&bytes);
            let mut expected = game.position().clone();
            // A transcript has no passes, and only a later move implies one.
            if ["transcript", "csv"].contains(&format.name()) && moves(&game).ends_with("pass") {
                expected.undo();
            } else if format.name() == "obf" {
                expected =
                    Position::set_up(expected.variant(), expected.grid().clone(), expected.side());
            }
            let games = read_all(&bytes, expected.variant().into()).into_iter();
            let games = games.map(|game| game.unwrap().with_passes().into_position());
            assert_eq!(Vec::from_iter(games), [expected], "{text}");
            *count += 1;
        }
    }
    assert!(formats.iter().all(|&(_, count)| count > 3), "{formats:?}");
}

#[test]
fn no_name_breaks_any_format() {
    let pieces = [
        "]",
        "\\",
        "(;GM[2]",
        "1,2",
        ",3",
        "-1",
        "Piskvorky 9x9",
        "\n",
        "#",
        "h8",
        "<database>",
        "{\"position\"",
        "[a \"b\"]",
    ];
    let mut rng = Rng::with_seed(3);
    for mut game in [read("f5d6c3"), read_first(b"h8i9h9", ON_20X20).unwrap()] {
        for _ in 0..300 {
            game.players = [(); 2].map(|()| random_text(&mut rng, &pieces));
            for name in ["sgf", "ggf", "psq", "rec", "pgn"] {
                let Ok(Written { bytes, .. }) = format(name).export(&game) else { continue };
                assert_eq!(outline(&bytes), [moves(&game)], "{name}: {:?}", game.players);
            }
        }
    }
}

#[test]
fn all_of_a_ggf_game_passes_through_sgf() {
    let board = "BO[8 ---------------------------OX------XO--------------------------- *]";
    let moves = "B[F5/1.50/0.010]W[F6/-2.39]B[D3]W[G5]B[H5]W[H4]B[F7]W[H6]B[PA/-3.00/0.250]W[E7]";
    for clocks in ["TI[05:00//02:00]", "TB[1:00:00/00:05]TW[00:30]"] {
        let text = format!(
            "(;GM[Othello]PC[GGS/os]DT[2003.12.15_12:33:18.MST]PB[a]PW[b]RB[2196.37]RW[2200]\
             RE[-64.000:t]{clocks}TY[8k]KB[1]KW[2]KM[1.5]{}{moves};)\n",
            board.replace('X', "*")
        );
        let as_sgf = sgf::write(&read(&text));
        assert!(as_sgf.contains("DT[2003-12-15]") && !as_sgf.contains("B[]"), "{as_sgf}");
        assert_eq!(write("ggf", &read(&as_sgf)), text);
        assert_eq!(left_out("ggf", &read(as_sgf)), []);
    }
}

#[test]
fn psq_keeps_its_rule() {
    for game in Game::all().filter(|game| game.rule().is_some()) {
        let record = read_first(b"h8i9", Variant::usual(game).into()).unwrap();
        assert_eq!(read(write("psq", &record)).position(), record.position());
    }
}

#[test]
fn a_format_knows_what_it_leaves_out() {
    let game = read("(;GM[4]SZ[15]RU[renju]PB[a]RE[B+R];B[hh]C[x]MT[1](;W[ii]TR[aa])(;W[ig]ZZ[]))");
    let left_out = |name| left_out(name, &game);
    use Part::*;
    assert_eq!(left_out("sgf"), []);
    assert_eq!(left_out("lib"), [Marks, Times, Names, Result, Other]);
    assert_eq!(left_out("psq"), [Variations, Comments, Marks, Result, Other]);
    assert_eq!(left_out("pos"), [Variations, Comments, Marks, Times, Rule, Names, Result, Other]);
}

/// NBoard reads a clock as whole numbers of `days.hours:minutes:seconds`.
#[test]
fn a_match_clock_is_written_in_whole_seconds() {
    for (time, increment, written) in [
        (2.5, 0.1, "TI[00:02//00:00]"),
        (0.3, 0.0, "TI[00:01//00:00]"),
        (300.0, 2.0, "TI[05:00/00:02/00:00]"),
        (3661.0, 60.0, "TI[1:01:01/01:00/00:00]"),
    ] {
        let clock = (Duration::from_secs_f64(time), Duration::from_secs_f64(increment));
        let text = ggf::write_timed(read("f5"), Some(clock));
        assert!(text.contains(written), "{text}");
    }
    let [black, _] = ggf::clocks("(;GM[Othello]TI[1.02:00:00/5];)");
    assert_eq!(black.map(|it| (it.time.as_secs(), it.increment.as_secs())), Some((93_600, 5)));
}

#[test]
fn an_added_line_joins_the_tree() {
    let mut game = read("f5d6");
    let mut add = |line: &str| game.add_line(NodeId::ROOT, read(line).position().moves()).is_ok();
    assert!(add("f5f6e6") && add("f5d6c3") && add("f5f6") && !add("h8"));
    assert_eq!(sgf_body(&game), ";B[fe](;W[df];B[cc])(;W[ff];B[ef]))");
    assert_eq!(game.position(), read("f5d6c3").position());
}
