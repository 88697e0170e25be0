//! The names that files give to the rules of five in a row, and to its opening rules.

use crate::games::{Game, Rule};
use crate::records::hint::{FREESTYLE, RENJU, STANDARD};

/// How the names of opening rules start. These are played only in renju.
pub const RENJU_OPENINGS: [&str; 7] =
    ["rif", "yamaguchi", "soos", "taraguchi", "tarannikov", "sakata", "jonsson"];
const OTHER_OPENINGS: [&str; 4] = ["swap", "pro", "longpro", "long-pro"];

/// What a name such as `renju`, `4`, `Soosyrv-8` or `Standard gomoku (Swap2)` says.
#[derive(Clone, Copy, Default)]
pub struct RuleName {
    pub game: Option<Game>,
    pub has_opening_rule: bool,
    /// It names freestyle by that word or by its number. `gomoku` may be the whole family.
    pub is_freestyle: bool,
    /// It is standard gomoku only because Swap2 usually is.
    pub is_implied: bool,
}

pub fn read(text: &str) -> RuleName {
    if let Ok(number) = text.trim().parse() {
        let game = Rule::numbered(number).map(Game::Gomoku);
        return RuleName { game, is_freestyle: game == Some(FREESTYLE), ..RuleName::default() };
    }
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphabetic() && c != '-').map(|w| w.trim_matches('-'));
    // A hyphen may be within a name, as in `caro-exact`, or between two, as in `Renju-RIF`.
    let words =
        words.flat_map(|it| [it.trim_end_matches("-swap")].into_iter().chain(it.split('-')));
    let has = |names: &[&str]| words.clone().any(|w| names.iter().any(|name| w.starts_with(name)));
    let is_freestyle = has(&["free"]);
    let is_swap2 = text.replace([' ', '-', '_'], "").contains("swap2");
    let games = words.clone().filter_map(|word| word.parse::<Game>().ok());
    let game = games.filter(|game| !game.profile().counts_discs).min_by_key(|&g| g == FREESTYLE);
    let is_implied = is_swap2 && !is_freestyle && matches!(game, None | Some(FREESTYLE));
    let game = match game {
        None if has(&RENJU_OPENINGS) => Some(RENJU),
        None | Some(FREESTYLE) if is_swap2 => Some(if is_freestyle { FREESTYLE } else { STANDARD }),
        game => game,
    };
    let has_opening_rule = is_swap2 || has(&RENJU_OPENINGS) || has(&OTHER_OPENINGS);
    RuleName { game, has_opening_rule, is_freestyle, is_implied }
}
