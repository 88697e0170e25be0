//! `position`: what the rules say of a position.

use serde::{Deserialize, Serialize};

use super::error::{RequestError, Result};
use super::fields::request_with_position;
use super::game::GameSoFar;
use super::opening_state::OpeningState;
use crate::games::{Game, Variant};
use crate::position::{Action, Opening, Position, Setup, opening_name};
use crate::types::{Colour, Move, Outcome, Point};

request_with_position! {
    /// Asks what the rules say of a position.
    pub struct PositionRequest {
        game: Game,
        /// The fifth moves that have been picked so far for an offer.
        #[serde(default)]
        offering: Vec<Point>,
        /// Answers about the game turned in this way.
        symmetry: Option<NamedSymmetry>,
    }
}

/// A way to turn the board as it is drawn. The diagonal runs down from the top left.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Symmetry"))]
#[serde(rename_all = "kebab-case")]
enum NamedSymmetry {
    Clockwise,
    HalfTurn,
    Anticlockwise,
    MirrorLeftRight,
    MirrorTopBottom,
    Diagonal,
    Antidiagonal,
}

/// What the rules say of a position.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PositionAnswer {
    game: Game,
    size: u8,
    /// The side to move.
    side: Colour,
    stones: Stones,
    /// Only `pass` if the side must pass. During an opening rule, where a stone may go now.
    legal: Vec<Move>,
    /// The points that are forbidden to Black, whoever is to move.
    forbidden: Vec<Point>,
    /// `B+12`, `W+` or `0`, once the game is over.
    result: Option<String>,
    winner: Option<Colour>,
    /// The stones of the rows that won.
    winning_line: Vec<Point>,
    /// The kind of foul by which the last move lost.
    foul: Option<String>,
    /// The name of the opening.
    opening: Option<&'static str>,
    /// The board before `moves`, unless it is the usual start.
    setup: Option<Setup>,
    /// Every move, with forced passes and an opening rule's stones. One out of turn names its side.
    moves: Vec<String>,
    /// The same as one text, which a request takes as `moves`.
    text: String,
    last: Option<LastMove>,
    opening_rule: Option<OpeningState>,
}

/// Each side's stones or discs.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Stones {
    black: Vec<Point>,
    white: Vec<Point>,
}

/// The move that led to a position.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LastMove {
    colour: Colour,
    r#move: Move,
}

impl PositionRequest {
    pub fn answer(&self) -> Result<PositionAnswer> {
        let mut game = self.game().replay()?;
        let mut offering = self.offering.clone();
        match game.unfinished_opening().map(|opening| opening.check_offers(&offering)) {
            Some(Err(cause)) => return Err(RequestError::field("offering", cause)),
            None if !offering.is_empty() => {
                return Err(RequestError::field("offering", "no opening is in progress"));
            }
            _ => {}
        }
        if let Some(symmetry) = self.symmetry {
            let variant = game.position.variant();
            let image = |&point: &Point| symmetry.image(variant, point);
            offering = offering.iter().map(image).collect();
            game = turned(&game, image).unwrap_or(game);
        }
        let GameSoFar { position, opening } = game;
        let opening_rule = opening.map(|it| OpeningState::of(&it, &offering));
        let Setup { black, white, side } = Setup::of(&position);
        let legal = match opening_rule.as_ref().and_then(|state| state.next.as_ref()) {
            Some(next) => next.stones().iter().copied().map(Move::from).collect(),
            None => position.legal_moves(),
        };
        Ok(PositionAnswer {
            game: position.variant().game(),
            size: position.variant().size(),
            side,
            stones: Stones { black, white },
            legal,
            forbidden: position.forbidden_points(),
            result: position.outcome().map(|outcome| outcome.to_string()),
            winner: position.outcome().and_then(Outcome::winner),
            winning_line: position.winning_stones(),
            foul: losing_foul(&position),
            opening: opening_name(&position),
            setup: Setup::at_start_of(&position),
            moves: position.move_names(),
            text: text(&position),
            last: position.moves().last().map(|&(colour, r#move)| LastMove { colour, r#move }),
            opening_rule,
        })
    }
}

fn losing_foul(position: &Position) -> Option<String> {
    let mut before = position.outcome().map(|_| position.clone())?;
    let (colour, mv) = std::iter::from_fn(|| before.undo()).find(|&(_, mv)| mv != Move::Pass)?;
    before.foul(colour, mv.point()?).map(|foul| foul.to_string())
}

/// The moves run together, as players share them, unless one is a pass or is out of turn.
fn text(position: &Position) -> String {
    let keeps_turns = position.variant().game().profile().keeps_turns;
    let moves = position.moves();
    let is_implied = |index: usize| {
        keeps_turns && matches!(moves[index..], [(_, Move::Pass), (_, Move::Place(_)), ..])
    };
    let names = position.move_names().into_iter().enumerate();
    let names = Vec::from_iter(names.filter(|it| !is_implied(it.0)).map(|it| it.1.to_lowercase()));
    let is_plain = names.iter().all(|name| name.parse::<Point>().is_ok());
    names.join(if is_plain { "" } else { " " })
}

impl NamedSymmetry {
    /// Where a point of the board goes.
    fn image(self, variant: Variant, point: Point) -> Point {
        let last = i64::from(variant.size()) - 1;
        let (x, y) = variant.place_of(point);
        let (x, y) = (i64::from(x), i64::from(y));
        let (x, y) = match self {
            Self::Clockwise => (last - y, x),
            Self::HalfTurn => (last - x, last - y),
            Self::Anticlockwise => (y, last - x),
            Self::MirrorLeftRight => (last - x, y),
            Self::MirrorTopBottom => (x, last - y),
            Self::Diagonal => (y, x),
            Self::Antidiagonal => (last - y, last - x),
        };
        variant.point_at(x, y).unwrap_or(point)
    }
}

/// Every game's rules have all the symmetries, so no move or step is refused.
fn turned(game: &GameSoFar, image: impl Fn(&Point) -> Point) -> Option<GameSoFar> {
    let start = game.position.start();
    let stones = start.stones().map(|(point, colour)| (image(&point), colour));
    let mut position = Position::with_stones(start.variant(), stones, start.side()).ok()?;
    for &(colour, mv) in game.position.moves() {
        position.play_or_foul(colour, mv.point().map_or(mv, |it| image(&it).into())).ok()?;
    }
    let action = |action: &Action| match action {
        Action::Place(point) => Action::Place(image(point)),
        Action::Choose(point) => Action::Choose(image(point)),
        Action::Offer(points) => Action::Offer(points.iter().map(&image).collect()),
        Action::Swap | Action::Keep | Action::Declare(_) => action.clone(),
    };
    let opening = game.opening.as_ref().map(|opening| {
        Opening::new(opening.rule(), start.variant())?.after(opening.actions().iter().map(action))
    });
    Some(GameSoFar { position, opening: opening.transpose().ok()? })
}
