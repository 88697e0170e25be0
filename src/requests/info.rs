//! `info`: the games, levels, opening rules and formats that the engine has.

use serde::{Deserialize, Serialize};

use crate::games::{BoardStyle, Game, Solver, Variant};
use crate::position::{Opening, OpeningRule};
use crate::records::Format;
use crate::search::Level;

/// Asks what the engine has.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct InfoRequest {}

/// What the engine has.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Info {
    version: &'static str,
    /// The levels run from 1 to this, which is full strength.
    levels: u8,
    games: Vec<GameInfo>,
    opening_rules: Vec<OpeningRuleInfo>,
    formats: Vec<FormatInfo>,
}

/// A game, and how it is drawn.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GameInfo {
    name: Game,
    title: &'static str,
    /// How to win, in one short sentence.
    aim: &'static str,
    sizes: Vec<u8>,
    usual_size: u8,
    style: BoardStyle,
    /// A1 is at the top left, and not at the bottom left.
    row_one_on_top: bool,
    /// The result is a lead in discs.
    counts_discs: bool,
    /// Some points can be forbidden to Black.
    has_fouls: bool,
    solver: SolverKind,
    /// The most empty points with which a person can wait for an endgame to be solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    solves_up_to: Option<usize>,
}

/// The `type` of what `solve` gives in a game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum SolverKind {
    Endgame,
    Puzzle,
}

/// An opening rule, and what it can be played with.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct OpeningRuleInfo {
    name: &'static str,
    title: &'static str,
    usual_game: Game,
    games: Vec<Game>,
    sizes: Vec<u8>,
}

/// A format of game records. All of them are read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FormatInfo {
    name: Format,
    description: &'static str,
    extensions: &'static [&'static str],
    writes: bool,
    /// A file that is written in it can have several games.
    holds_many: bool,
}

impl InfoRequest {
    pub fn answer(&self) -> Info {
        let format = |format: Format| FormatInfo {
            name: format,
            description: format.help(),
            extensions: format.extensions(),
            writes: format.is_written(),
            holds_many: format.holds_many(),
        };
        Info {
            version: env!("CARGO_PKG_VERSION"),
            levels: Level::FULL.get(),
            games: Game::all().map(game).collect(),
            opening_rules: OpeningRule::ALL.into_iter().map(opening_rule).collect(),
            formats: Format::all().map(format).collect(),
        }
    }
}

fn game(game: Game) -> GameInfo {
    let profile = game.profile();
    let (solver, solves_up_to) = match profile.solver {
        Solver::Exact { in_a_while, .. } => (SolverKind::Endgame, Some(in_a_while)),
        Solver::Threats(_) => (SolverKind::Puzzle, None),
    };
    GameInfo {
        name: game,
        title: profile.full_name,
        aim: profile.aim,
        sizes: profile.sizes.all().collect(),
        usual_size: profile.sizes.usual,
        style: profile.style,
        row_one_on_top: profile.has_row_one_on_top,
        counts_discs: profile.counts_discs,
        has_fouls: profile.has_fouls,
        solver,
        solves_up_to,
    }
}

fn opening_rule(rule: OpeningRule) -> OpeningRuleInfo {
    let fits = |variant| Opening::new(rule, variant).is_ok();
    let has_size = |&size: &u8| Variant::new(rule.usual_game, size.into()).is_ok_and(fits);
    OpeningRuleInfo {
        name: rule.name,
        title: rule.title,
        usual_game: rule.usual_game,
        games: Game::all().filter(|&game| fits(Variant::usual(game))).collect(),
        sizes: rule.usual_game.profile().sizes.all().filter(has_size).collect(),
    }
}
