//! `explore` on WTHOR's files, against a plain count that shares no code with it.

use std::collections::BTreeMap;
use std::fs;

use crate::common::wthor::{games_file, players_file, random_game};
use crate::common::{Folder, data};

/// A square is its column and its row, from 0.
type Square = (i32, i32);
/// Each disc: 1 for Black and -1 for White.
type Board = BTreeMap<Square, i32>;
/// For each move: its games, wins, draws and losses.
type Counts = BTreeMap<Square, [u64; 4]>;

fn flips(board: &Board, (x, y): Square, side: i32) -> Vec<Square> {
    let mut flips = Vec::new();
    for (dx, dy) in (0..9).map(|way| (way % 3 - 1, way / 3 - 1)).filter(|&way| way != (0, 0)) {
        let at = |steps| (x + steps * dx, y + steps * dy);
        let end = (1..).find(|&steps| board.get(&at(steps)) != Some(&-side)).unwrap();
        flips.extend((1..end).map(at).filter(|_| board.get(&at(end)) == Some(&side)));
    }
    flips
}

/// The board before each move, with the side that makes it.
fn turns(moves: &[Square]) -> Vec<(Board, i32)> {
    let mut board = Board::from([((3, 3), -1), ((4, 4), -1), ((3, 4), 1), ((4, 3), 1)]);
    let mut side = 1;
    let mut turns = Vec::new();
    for &square in moves {
        side *= if flips(&board, square, side).is_empty() { -1 } else { 1 };
        turns.push((board.clone(), side));
        board.extend(flips(&board, square, side).into_iter().chain([square]).map(|at| (at, side)));
        side = -side;
    }
    turns
}

fn turned((x, y): Square, way: usize) -> Square {
    [(x, y), (7 - x, y), (x, 7 - y), (7 - x, 7 - y), (y, x), (7 - y, x), (y, 7 - x), (7 - y, 7 - x)]
        [way]
}

/// The symmetries that turn one board into the other.
fn ways(from: &Board, to: &Board) -> Vec<usize> {
    let fits = |&way: &usize| from.iter().all(|(&at, disc)| to.get(&turned(at, way)) == Some(disc));
    (0..8).filter(fits).collect()
}

struct Game {
    players: [String; 2],
    black_discs: i32,
    moves: Vec<Square>,
    turns: Vec<(Board, i32)>,
}

fn read(folder: &Folder, file: &str) -> Vec<Game> {
    let names = folder.bytes("WTHOR.JOU");
    let game = |bytes: &[u8]| {
        let name = |at: usize| {
            let start = 16 + 20 * usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
            names[start..].iter().take_while(|&&byte| byte > 0).map(|&it| char::from(it)).collect()
        };
        let squares = bytes[8..].iter().take_while(|&&byte| byte > 0).map(|&it| i32::from(it));
        let moves = Vec::from_iter(squares.map(|square| (square % 10 - 1, square / 10 - 1)));
        Game {
            players: [2, 4].map(name),
            black_discs: bytes[6].into(),
            turns: turns(&moves),
            moves,
        }
    };
    folder.bytes(file)[16..].chunks(68).map(game).collect()
}

/// Compares the moves after the first `length` of `line`, in the games that `is_wanted` takes.
#[track_caller]
fn compare(
    (folder, games): (&Folder, &[Game]),
    (line, length): (&[Square], usize),
    flags: &str,
    is_wanted: impl Fn(&Game) -> bool,
) {
    let (board, side) = &turns(line)[length];
    let least = |square| ways(board, board).into_iter().map(|way| turned(square, way)).min();
    let mut expected = Counts::new();
    for game in games.iter().filter(|game| is_wanted(game)) {
        let Some((own, _)) = game.turns.get(length).filter(|it| it.1 == *side) else { continue };
        let Some(&way) = ways(own, board).first() else { continue };
        let counts = expected.entry(least(turned(game.moves[length], way)).unwrap()).or_default();
        counts[0] += 1;
        counts[(2 - ((game.black_discs - 32) * side).signum()) as usize] += 1;
    }

    let name = |&(x, y): &Square| format!("{}{}", char::from(b'a' + x as u8), y + 1);
    let after = String::from_iter(line[..length].iter().map(name));
    let rows = folder.json(&format!("explore games.wtb --after '{after}' {flags}"));
    let found = Counts::from_iter(rows.iter().map(|row| {
        let name = row["move"].as_str().unwrap().as_bytes();
        let square = (i32::from(name[0] - b'A'), i32::from(name[1] - b'1'));
        let counts = ["games", "wins", "draws", "losses"].map(|key| row[key].as_u64().unwrap());
        (least(square).unwrap(), counts)
    }));
    assert!(!expected.is_empty() && found.len() == rows.len(), "{after} {flags}");
    assert_eq!(found, expected, "{after} {flags}");
    assert!(rows.is_sorted_by(|a, b| a["games"].as_u64() >= b["games"].as_u64()));
}

/// Ten positions, each asked one of the four ways round, and each player with either colour.
fn compare_all(folder: &Folder, players: [(&str, &str); 3]) {
    let games = read(folder, "games.wtb");
    let source = (folder, &games[..]);
    for (index, length) in [0, 1, 2, 3, 4, 5, 7, 10, 16].into_iter().enumerate() {
        let way = [0, 3, 4, 7][index % 4];
        let line = Vec::from_iter(games[7 * index].moves.iter().map(|&at| turned(at, way)));
        compare(source, (&line, length), "", |_| true);
    }
    let first_pass = |game: &Game| game.turns.windows(2).position(|two| two[0].1 == two[1].1);
    let (game, pass) = games.iter().find_map(|game| Some((game, first_pass(game)?))).unwrap();
    compare(source, (&game.moves, pass + 1), "", |_| true);

    for (typed, name) in players {
        let flags = format!("--player '{typed}'");
        let is_theirs = |game: &Game| game.players.iter().any(|player| player == name);
        compare(source, (&games[0].moves, 1), &flags, is_theirs);
        for (side, colour) in ["black", "white"].into_iter().enumerate() {
            let is_theirs = |game: &Game| game.players[side] == name;
            let line = &games.iter().find(|game| is_theirs(game)).unwrap().moves;
            compare(source, (line, 2 + side), &format!("{flags} --colour {colour}"), is_theirs);
        }
    }
}

#[test]
fn random_games_are_counted_as_a_plain_count_has_them() {
    let mut rng = fastrand::Rng::with_seed(3);
    let games = Vec::from_iter((0..120).map(|_| random_game(&mut rng, 4)));
    let names: [&[u8]; 4] = [b"L\xE9vy \xC9ric", b"Ann", b"Joanna Berg", b"Bo"];
    let folder = Folder::new().with("games.wtb", games_file(2024, games.iter()));
    let lacking = folder.run("explore games.wtb --player levy").stderr;
    assert!(lacking.contains("WTHOR.JOU is not with it") && lacking.contains("no player's name"));
    folder.write("WTHOR.JOU", players_file(&names));
    compare_all(&folder, [("eric LEVY", "Lévy Éric"), ("ann", "Ann"), ("oanna", "Joanna Berg")]);
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn conformance_wthor_2025_is_counted_as_a_plain_count_has_it() {
    let file = |name| fs::read(data("reversi/records").join(name)).unwrap();
    let folder = Folder::new().with("games.wtb", file("WTH_2025.wtb"));
    let folder = folder.with("WTHOR.JOU", file("WTHOR.JOU"));
    let players = [
        ("kashiwabara", "Kashiwabara Takuji"),
        ("Marc Tastet", "Tastet Marc"),
        ("RÖSSLER", "Rossler Daniel"),
    ];
    compare_all(&folder, players);
}
