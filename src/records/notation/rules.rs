//! The names that files give to the rules of five in a row, and to its opening rules.

use crate::games::{Game, Rule};
use crate::records::hint::{FREESTYLE, RENJU};

/// How the names of opening rules start. These are played only in renju.
const RENJU_OPENINGS: [&str; 7] =
    ["rif", "yamaguchi", "soos", "taraguchi", "tarannikov", "sakata", "jonsson"];
const OTHER_OPENINGS: [&str; 4] = ["swap", "pro", "longpro", "long-pro"];

/// What a name such as `renju`, `4`, `Soosyrv-8` or `Standard gomoku (Swap2)` says.
#[derive(Clone, Copy, Default)]
pub struct Named {
    pub game: Option<Game>,
    pub has_opening_rule: bool,
}

pub fn named(text: &str) -> Named {
    if let Ok(number) = text.trim().parse() {
        return Named { game: Rule::numbered(number).map(Game::Gomoku), has_opening_rule: false };
    }
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphabetic() && c != '-').map(|w| w.trim_matches('-'));
    let has = |names: &[&str]| words.clone().any(|w| names.iter().any(|name| w.starts_with(name)));
    let games = words.clone().filter_map(|word| word.parse::<Game>().ok());
    // `gomoku` is a rule, and also the family of all the others.
    let game = games.filter(|game| !game.profile().counts_discs).min_by_key(|&g| g == FREESTYLE);
    let game = game.or(has(&RENJU_OPENINGS).then_some(RENJU));
    Named { game, has_opening_rule: has(&RENJU_OPENINGS) || has(&OTHER_OPENINGS) }
}
