use fastrand::Rng;

use super::error::ReadError;
use super::*;
use crate::engine::Position;
use crate::games::Rule;
use crate::games::Variant;
use crate::types::{Colour, Grid, Move, Outcome};

/// Black has no move after it.
const BEFORE_A_PASS: &str = "f5f6d3g5h5h4f7h6";

fn read_all(bytes: impl AsRef<[u8]>, hint: Hint) -> Vec<Result<Record, ReadError>> {
    Source::new(bytes.as_ref(), hint).unwrap().games().collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Record {
    read_first(bytes.as_ref(), Hint::default()).unwrap()
}

fn moves(record: &Record) -> String {
    Vec::from_iter(record.turns().map(|(_, mv, _)| mv.to_string())).join(" ")
}

/// Each game's moves, or its error.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let games = read_all(bytes, Hint::default()).into_iter();
    games.map(|game| game.map_or_else(|error| error.to_string(), |game| moves(&game))).collect()
}

fn random_text(rng: &mut Rng, pieces: &[&str]) -> String {
    (0..rng.usize(1..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn random_game(rng: &mut Rng, is_set_up: bool) -> Record {
    let game =
        if rng.bool() { Game::Reversi } else { rng.choice(Vec::from_iter(Game::all())).unwrap() };
    let size = rng.choice(Vec::from_iter(game.profile().sizes.all())).unwrap();
    let variant = Variant::new(game, size.into()).unwrap();
    let mut position = Position::new(variant);
    if is_set_up {
        let mut grid = Grid::new(size);
        for point in grid.points() {
            grid.set(point, Colour::BOTH.get(rng.usize(..6)).copied());
        }
        position = Position::set_up(variant, grid, Colour::BOTH[rng.usize(..2)]);
    }
    for _ in 0..rng.usize(1..120) {
        let side = position.side();
        if position.outcome().is_none() {
            let mv = rng.choice(position.legal_points(side)).map_or(Move::Pass, Move::from);
            position.play(side, mv).unwrap();
        }
    }
    position.into()
}

#[test]
fn every_format_gives_a_random_game_back() {
    let (mut rng, mut written) = (Rng::with_seed(1), [0; Format::TEXT.len()]);
    for round in 0..500 {
        let game = random_game(&mut rng, round % 4 == 0);
        for (format, count) in Format::TEXT.into_iter().zip(&mut written) {
            let Ok(text) = format.write(&game) else { continue };
            let source = Source::new(text.as_bytes(), game.position().variant().into()).unwrap();
            assert_eq!(source.format(), format, "{text}");
            let mut expected = game.position().clone();
            // A transcript has no passes, and only a later move implies one.
            if format == Format::Transcript && moves(&game).ends_with("pass") {
                expected.undo();
            }
            let games: Vec<_> = source.games().map(|game| game.unwrap().with_passes()).collect();
            assert_eq!(Vec::from_iter(games.iter().map(Record::position)), [&expected], "{text}");
            *count += 1;
        }
    }
    assert!(written.iter().all(|&count| count > 3), "{written:?}");
}

#[test]
fn sgf_gives_any_text_back() {
    let pieces = ["]", "\\", "[", "(;GM[2]", ")", "<", "\"", "é", "表", ";B[aa]", "1,2,3", "x"];
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let mut game = random_game(&mut rng, false);
        let mut text = || random_text(&mut rng, &pieces);
        (game.players, game.event, game.comment) = ([text(), text()], text(), text() + "\n1,2,3\n");
        for note in game.notes_mut() {
            (note.comment, note.is_bad) = (text() + "\n" + &text(), true);
        }
        game.stated = game.result();
        assert_eq!(read_all(sgf::write(&game), Hint::default()), [Ok(game)]);
    }
}

#[test]
fn no_name_breaks_any_format() {
    let pieces = ["]", "\\", "(;GM[2]", "1,2", ",3", "-1", "Piskvorky 9x9", "\n", "#", "h8"];
    let mut rng = Rng::with_seed(3);
    let gomoku = Hint { game: None, size: Some(20) };
    for mut game in [read("f5d6c3"), read_first(b"h8i9h9", gomoku).unwrap()] {
        for _ in 0..300 {
            game.players = [(); 2].map(|()| random_text(&mut rng, &pieces));
            for format in [Format::Sgf, Format::Ggf, Format::Psq, Format::Rec] {
                let Ok(text) = format.write(&game) else { continue };
                assert_eq!(outline(&text), [moves(&game)], "{text}");
            }
        }
    }
}

#[test]
fn the_three_reversi_dialects_of_sgf_agree() {
    let quarry = "(;GM[2]FF[4]SZ[8]RE[W+4];B[cd];W[ce];B[df])";
    let edax = "(;GM[2]SZ[8]RE[Void]AB[e4][d5]AW[d4][e5]PL[B]B[c4];W[c5];B[d6];)";
    let twogtp = "(;FF[4]CA[UTF-8]SZ[8]KM[6.5];B[ce];W[cd];B[dc])";
    for text in [quarry, edax, twogtp, &quarry.to_lowercase(), &quarry.to_uppercase()] {
        assert_eq!(read(text).position(), read("c4c5d6").position(), "{text}");
    }
    assert_eq!([quarry, twogtp].map(|text| read(text).assumed), [false, true]);
    assert_eq!(read(quarry).result().unwrap().to_string(), "W+4");
}

#[test]
fn a_forced_pass_may_be_written_in_any_way_or_left_out() {
    let expected = read(format!("{BEFORE_A_PASS}pae7"));
    assert_eq!(expected.position().moves()[8], (Colour::Black, Move::Pass));
    for pass in ["", "ps", " PASS ", "--"] {
        assert_eq!(read(format!("{BEFORE_A_PASS}{pass}e7")).with_passes(), expected);
    }
    let opening = sgf::write(&read(BEFORE_A_PASS)).replace(")\n", "");
    for pass in ["", ";B[]", ";B[PA]", ";B[tt]"] {
        let game = read(format!("{opening}{pass};W[eg])")).with_passes();
        assert_eq!(game.position(), expected.position());
    }
    assert!(ggf::write(read(format!("{BEFORE_A_PASS}e7"))).ends_with("B[PA]W[E7];)"));
}

#[test]
fn only_the_main_line_of_each_game_is_read() {
    let text =
        "title\n(;GM[2];B[fe]C[a \\] (;W[aa\\])](;W[df](;B[cc])(;B[aa]))(;W[ff]))(;GM[2];B[dc])";
    assert_eq!(outline(text), ["F5 D6 C3", "D3"]);
}

#[test]
fn gomoku_formats_keep_the_picture() {
    // The top-left corner, then the point to its right.
    for text in ["(;GM[4]SZ[15];B[aa];W[ba])", "Piskvorky 15x15\n1,1\n2,1,5", "-7,-7, -6,-7"] {
        assert_eq!(outline(text), ["A15 B15"], "{text}");
    }
    assert_eq!(outline("a\nb\n0,0,1\n1,0,1"), ["A20 B20"]);
}

#[test]
fn a_stored_rule_beats_the_hint_and_the_hint_beats_a_guess() {
    let [renju, caro] = [Rule::Renju, Rule::Caro].map(Game::Gomoku);
    let league = "Piskvorky 15x15, 11:11, 0\n8,8,0\nA\nB\n-1\n1,Renju";
    for (text, hint, game, assumed) in [
        ("(;GM[4]SZ[15]RU[4];B[hh])", Some(caro), renju, false),
        ("(;GM[4]SZ[15];B[hh])", Some(caro), caro, true),
        ("(;SZ[15];B[hh])", Some(Game::Reversi), record::FREESTYLE, true),
        (league, None, renju, true),
        (league, Some(caro), caro, true),
        ("f5d6", None, Game::Reversi, true),
        ("f5d6", Some(renju), renju, true),
        ("h8i9", None, record::FREESTYLE, true),
    ] {
        let record = read_first(text.as_bytes(), Hint { game: hint, size: None }).unwrap();
        assert_eq!((record.position().variant().game(), record.assumed), (game, assumed), "{text}");
    }
}

#[test]
fn a_forbidden_last_move_loses() {
    let hint = Hint { game: Some(Game::Gomoku(Rule::Renju)), size: None };
    let record = read_first(b"g8a1f8a3h7a5h6a7h8", hint).unwrap();
    assert_eq!(record.position().outcome(), Some(Outcome::win(Colour::White)));
}

#[test]
fn ggf_has_boards_times_and_results() {
    let text =
        "2 (;GM[Othello]PB[a\\]TY[4]RE[-16.000:r]BO[4 ---- -O*- -*O- ---- O]w[c1/-2.39/1:01.5];)";
    let record = read(text);
    assert_eq!((&*record.players[0], &*moves(&record)), ("a\\", "C1"));
    assert_eq!(record.turns().next().unwrap().2.time.unwrap().as_millis(), 61_500);
    assert_eq!(record.result().unwrap().to_string(), "W+R");
    assert_eq!(outline("(;GM[Othello]TY[8a]B[f5];)"), ["anti-Reversi is not supported"]);
}

#[test]
fn transcripts_may_be_numbered_tagged_or_wrapped() {
    let tagged = "[Black \"Ann\"]\n[White \"Bo\"]\n1. F5 D6\n2. C3 D3\n33-31\n\n[Black \"Cy\"]\nd3";
    assert_eq!(outline(tagged), ["F5 D6 C3 D3", "D3"]);
    assert_eq!(read(tagged).players, ["Ann", "Bo"]);
    assert_eq!(outline("# two\n1. f5 d6\n2. c3 d3\n3. c4\n1. d3"), ["F5 D6 C3 D3 C4", "D3"]);
}

#[test]
fn wthor_has_games_and_names() {
    let header = |games: u8| vec![20, 24, 1, 31, games, 0, 0, 0, 0, 0, 0xE8, 7, 8, 0, 22, 0];
    let game =
        |moves: &[u8]| [&[0, 0, 1, 0, 0, 0, 33, 32], moves, &vec![0; 60 - moves.len()]].concat();
    let file = [header(4), game(&[56, 64, 33]), game(&[56, 99]), game(&[34]), vec![1; 9]].concat();
    let games = outline(&file);
    assert_eq!([&games[0], &games[2]], ["F5 D6 C3", "D3"]);
    assert!(games[1].starts_with("move 2: square 99") && games[3].contains("cut short"));

    let mut source = Source::new(&file, Hint::default()).unwrap();
    let names = [&header(0), &b"???\0................L\xE9vy\0..............."[..]].concat();
    source.name_from(names, Vec::new());
    let record = source.games().next().unwrap().unwrap();
    assert_eq!((&*record.players[0], &*record.date), ("Lévy", "2024"));
    assert_eq!(record.result().unwrap().to_string(), "B+2");
}

#[test]
fn a_bad_game_names_its_move_and_spares_the_others() {
    let sgf = |bad: &str| format!("(;GM[2];B[fe])\n(;GM[2];B[fe]{bad}\n(;GM[2];B[dc])");
    let ggf =
        |bad: &str| format!("(;GM[Othello]B[f5];)\n(;GM[Othello]B[f5]{bad}\n(;GM[Othello]B[d3];)");
    for (text, cause) in [
        (sgf(";W[aa])"), "flips no disc"),
        (sgf(";W[zz])"), "off the board"),
        (sgf(";W[?])"), "cannot read"),
        (sgf(";W;B[cc])"), "cannot read"),
        (sgf(";W[df)"), "no closing bracket"),
        (sgf(""), "no closing bracket"),
        (sgf(";AW[aa])"), "set up in mid-game"),
        (ggf("B[d3];)"), "other side's turn"),
        (ggf("W[PA];)"), "may not pass"),
        (ggf("W[d6"), "no closing bracket"),
        ("f5\nf5f5\nd3".to_owned(), "taken"),
        ("f5\nf5d999\nd3".to_owned(), "off the board"),
        ("f5\nf5d\nd3".to_owned(), "cannot read"),
    ] {
        let [first, bad, last] = &outline(&text)[..] else { panic!("{text}") };
        assert_eq!([first, last], ["F5", "D3"], "{text}");
        assert!(bad.starts_with("move 2: ") && bad.contains(cause), "{text}: {bad}");
    }
    for stone in ["9,x,0", "16,1,0", "0,1,0", "8,8,0"] {
        let bad = outline(format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{stone}\nA\nB\n-1\n"));
        assert!(bad[0].starts_with("move 2: "), "{bad:?}");
    }
}

#[test]
fn names_are_read_in_any_encoding() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    // In Shift JIS the last character of the Japanese names ends in the byte of a backslash.
    for (encoding, declared, name) in [
        (WINDOWS_1252, "", "José"),
        (WINDOWS_1252, "CA[UTF-8]", "Müller Åsa"),
        (WINDOWS_1251, "", "Владимир Сушков"),
        (SHIFT_JIS, "CA[Shift_JIS]", "代表"),
        (SHIFT_JIS, "", "にほんの代表"),
        (GBK, "CA[gb2312]", "曹冬"),
    ] {
        let text = format!("(;GM[2]{declared}\nPB[{name}]PW[x];B[fe])");
        assert_eq!(read(encoding.encode(&text).0), read(&text));
        assert_eq!(read(&text).players, [name, "x"]);
    }
}

#[test]
fn line_ends_marks_case_and_blank_lines_change_nothing() {
    let gomoku = read_first(b"h8i9h9", Hint { game: None, size: Some(20) }).unwrap();
    let written = |game: &Record| Format::TEXT.map(|format| format.write(game).ok());
    for text in [read("f5d6c3"), gomoku].iter().flat_map(written).flatten() {
        let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            (mark.to_owned() + &text).encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        for variant in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{FEFF}\n{}", text.replace('\n', " \n\n")).into_bytes(),
            text.to_uppercase().into_bytes(),
            text.to_lowercase().into_bytes(),
            wide("\u{FEFF}", u16::to_le_bytes),
            wide("\u{FEFF}", u16::to_be_bytes),
        ] {
            assert_eq!(read(&variant).position(), read(&text).position(), "{text}");
        }
    }
}

#[test]
fn sgf_may_nest_to_its_limit() {
    let nested =
        |depth: usize| format!("(;GM[2];B[fe]{}{}", "(;".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(outline(nested(10_000)), ["F5"]);
    let too_deep = nested(10_001) + "(;GM[2];B[dc])";
    assert_eq!(outline(too_deep), ["variations nest deeper than the limit of 10000", "D3"]);
}

#[test]
fn an_endless_game_is_refused() {
    let passes = "h8".to_owned() + &"pa".repeat(100_000);
    assert_eq!(outline(passes), ["the game is longer than the limit of 100000 moves"]);
    let values = format!("(;C{})", "[]".repeat(1_000_001));
    assert_eq!(outline(values), ["the game is longer than the limit of 1000000 values"]);
}

/// With quadratic time these would take hours.
#[test]
fn repetitive_damage_is_read_in_one_pass() {
    for piece in
        ["(;GM[", "(;C[", "(;?)", "(", "(;B[];", "\\", "f5", "1.", "[a \"b\"]\n", "1,1,1\n"]
    {
        let text = piece.repeat(200_000) + &" ".repeat(1 << 20);
        let source = Source::new(text.as_bytes(), Hint::default());
        assert_eq!(source.map_or(0, |source| source.games().flatten().count()), 0, "{piece}");
    }
}
