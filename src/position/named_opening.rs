//! The names that players give to openings.

use super::{Key, Position};
use crate::games::Variant;

/// The name of the last named opening that a game went through, in any order of moves and turned
/// any way.
pub fn opening_name(game: &Position) -> Option<&'static str> {
    let variant = game.variant();
    let named = variant.game().rules().named_openings(variant.size()).iter();
    let named =
        named.filter_map(|(moves, name)| Some((Position::new(variant).after(moves).ok()?, *name)));
    let named = Vec::from_iter(named);
    let longest = named.iter().map(|(position, _)| position.moves().len()).max()?;
    let named = Vec::from_iter(named.iter().map(|(position, name)| (Key::of(position), *name)));
    let name_of = |position: &Position| {
        let key = Key::of(position);
        named.iter().find(|(known, _)| *known == key).map(|&(_, name)| name)
    };
    let mut position = game.start();
    let mut name = name_of(&position);
    for &(colour, mv) in game.moves().iter().take(longest) {
        position.play_or_foul(colour, mv).ok()?;
        name = name_of(&position).or(name);
    }
    name
}

/// The moves of the opening with this name, in any case. One of renju's, such as `D3 Sosei`, also
/// goes by either word.
pub fn opening_moves(variant: Variant, name: &str) -> Option<&'static str> {
    let has_numbers = variant.game().rule().is_some();
    let is_meant = |own: &str| {
        let mut names = own.split(' ').filter(|_| has_numbers).chain([own]);
        names.any(|own| own.eq_ignore_ascii_case(name))
    };
    let mut named = variant.game().rules().named_openings(variant.size()).iter();
    named.find(|(_, own)| is_meant(own)).map(|&(moves, _)| moves)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::games::Game;

    fn name(position: &str) -> Option<&'static str> {
        opening_name(&position.parse().unwrap())
    }

    #[test]
    fn a_name_holds_when_turned_or_transposed_and_until_the_next() {
        assert_eq!(name("reversi f5"), None);
        assert_eq!(name("reversi f5d6c3"), Some("Perpendicular"));
        assert_eq!(name("reversi c4e3f6e6f5"), Some("Tiger"));
        assert_eq!(name("reversi f5d6c4d3c3f4"), Some("Tiger"));
        assert_eq!(name("renju h8i8i7a1"), Some("D4 Kagetsu"));
        assert_eq!(name("renju h8g7g9"), Some("I7 Hogetsu"));
        assert_eq!(name("renju h9h10i10"), None);
        assert_eq!(name("gomoku 20x20 h8h9i9"), None);
    }

    #[test]
    fn each_way_to_open_in_renju_has_one_of_26_names() {
        let start = "renju h8".parse::<Position>().unwrap();
        let mut names = HashSet::new();
        let within = |reach: u8| {
            let near = move |line: u8| line.abs_diff(7) <= reach;
            start.grid().empty_points().filter(move |it| near(it.column()) && near(it.row()))
        };
        for second in within(1) {
            let thirds = within(2).filter(|&third| third != second);
            names.extend(thirds.map(|third| name(&format!("renju h8 {second} {third}")).unwrap()));
        }
        assert_eq!(names.len(), 26);
    }

    #[test]
    fn every_named_opening_is_legal_and_gets_its_own_name() {
        for variant in Game::all().map(Variant::usual) {
            for &(moves, own) in variant.game().rules().named_openings(variant.size()) {
                assert_eq!(opening_moves(variant, own), Some(moves), "{own} names two lines");
                assert_eq!(name(&format!("{variant} {moves}")), Some(own));
            }
        }
    }
}
