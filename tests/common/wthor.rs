//! Made-up files of the WTHOR database.

use flipfive::{Colour, Position};

/// The bytes of a game of random moves between two of the first `players`.
pub fn random_game(rng: &mut fastrand::Rng, players: u16) -> Vec<u8> {
    let mut position: Position = "reversi".parse().unwrap();
    let mut squares = Vec::new();
    while position.outcome().is_none() {
        let side = position.side();
        let side = if position.must_pass(side) { !side } else { side };
        let point = rng.choice(position.legal_points(side)).unwrap();
        position.play(side, point.into()).unwrap();
        squares.push(10 * (point.row() + 1) + point.column() + 1);
    }
    squares.resize(60, 0);
    let [black, white] = [Colour::Black, Colour::White].map(|colour| position.count(colour));
    let discs = black
        + position.empties() * usize::from(black >= white) / (1 + usize::from(black == white));
    let numbers = [0, rng.u16(..players), rng.u16(..players)].map(u16::to_le_bytes).concat();
    [&numbers[..], &[discs as u8, 0], &squares].concat()
}

/// A `.wtb` file.
pub fn games_file<'a>(year: u16, games: impl ExactSizeIterator<Item = &'a Vec<u8>>) -> Vec<u8> {
    let mut file = header(games.len() as u32, 0, year);
    games.for_each(|game| file.extend(game));
    file
}

/// A `.JOU` file. Each name is in Latin-1.
pub fn players_file(names: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut file = header(0, names.len() as u16, 0);
    for name in names {
        file.extend(name.as_ref().iter().chain([&0].into_iter().cycle()).take(20));
    }
    file
}

fn header(games: u32, names: u16, year: u16) -> Vec<u8> {
    let counts = [&games.to_le_bytes()[..], &names.to_le_bytes(), &year.to_le_bytes()].concat();
    [&[20, 25, 1, 1], &counts[..], &[8, 0, 0, 0]].concat()
}
