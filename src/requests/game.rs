//! The game that a request's fields describe, with its moves checked.

use std::fmt::Display;

use serde::Deserialize;

use super::error::{RequestError, Result};
use crate::games::{Game, Variant};
use crate::position::{Action, Opening, OpeningRule, Position, Setup, read_moves};
use crate::records::Record;
use crate::types::{Colour, Move, ParseError, Point};

/// Moves as a list, or as one text such as `h8h9 j10`. A move may name its side, as in `white:H8`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a list of moves such as [\"h8\"], or one text of them")]
pub enum Moves {
    List(Vec<String>),
    Text(String),
}

/// The fields that give a position, borrowed from a request.
pub struct GameFields<'a> {
    pub game: Option<Game>,
    pub size: Option<usize>,
    pub setup: Option<&'a Setup>,
    pub moves: Option<&'a Moves>,
    pub opening_rule: Option<&'a str>,
    pub steps: &'a [Action],
}

/// A position, and the opening that it began with or is still in.
pub struct GameSoFar {
    pub position: Position,
    pub opening: Option<Opening>,
}

/// The game and size that a request names.
pub fn variant(game: Option<Game>, size: Option<usize>) -> Result<Variant> {
    let game = game.ok_or_else(|| RequestError::whole("game", "missing field `game`"))?;
    let sized = |size| Variant::new(game, size).map_err(|it| RequestError::field("size", it));
    size.map_or(Ok(Variant::usual(game)), sized)
}

impl GameFields<'_> {
    pub fn variant(&self) -> Result<Variant> {
        variant(self.game, self.size)
    }

    /// Whether none of them is given.
    pub fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                game: None,
                size: None,
                setup: None,
                moves: None,
                opening_rule: None,
                steps: []
            }
        )
    }

    pub fn replay(&self) -> Result<GameSoFar> {
        let variant = self.variant()?;
        let opening = self.opening(variant)?;
        let position = match (&opening, self.setup) {
            (Some(_), Some(_)) => {
                return Err(RequestError::field("setup", "an opening rule needs an empty board"));
            }
            (Some(opening), None) => opening.position().clone(),
            (None, Some(setup)) => {
                setup.position(variant).map_err(|cause| RequestError::field("setup", cause))?
            }
            (None, None) => Position::new(variant),
        };
        let mut game = GameSoFar { position, opening };
        let at_move = |field: String, number, cause: String| RequestError {
            move_number: Some(number),
            ..RequestError::whole(field, format_args!("move {number}{cause}"))
        };
        match self.moves {
            Some(Moves::List(list)) => (1..).zip(list).try_for_each(|(number, text)| {
                let field = || format!("moves[{}]", number - 1);
                game.push(one_move(text)).map_err(|cause| at_move(field(), number, cause))
            }),
            Some(Moves::Text(text)) => {
                (1..).zip(read_moves(text)).try_for_each(|(number, read)| {
                    game.push(read).map_err(|cause| at_move("moves".to_owned(), number, cause))
                })
            }
            None => Ok(()),
        }?;
        Ok(game)
    }

    fn opening(&self, variant: Variant) -> Result<Option<Opening>> {
        let Some(name) = self.opening_rule else {
            let error = || RequestError::field("steps", "they need an opening_rule");
            return self.steps.is_empty().then_some(None).ok_or_else(error);
        };
        let names = OpeningRule::ALL.map(|rule| rule.name).join(", ");
        let unknown = || RequestError::field("opening_rule", format_args!("the rules are {names}"));
        let opening = Opening::new(OpeningRule::named(name).ok_or_else(unknown)?, variant);
        let mut opening = opening.map_err(|cause| RequestError::field("opening_rule", cause))?;
        for (index, action) in self.steps.iter().enumerate() {
            let at_step = |cause| RequestError::field(format_args!("steps[{index}]"), cause);
            opening.take(action.clone()).map_err(at_step)?;
        }
        Ok(Some(opening))
    }
}

type ReadMove = std::result::Result<(Option<Colour>, Move), ParseError>;

fn one_move(text: &str) -> ReadMove {
    let mut moves = read_moves(text);
    match (moves.next(), moves.next()) {
        (Some(read), None) => read,
        _ => Err(ParseError::not("a move", text)),
    }
}

impl GameSoFar {
    /// The opening, while it is not over.
    pub fn unfinished_opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.actor().is_some())
    }

    /// Refuses a point for the next stone, if the opening rule does not allow it there.
    pub fn check_opening_allows(&self, field: impl Display, point: Point) -> Result<()> {
        match self
            .unfinished_opening()
            .filter(|it| !it.next_points(&self.position).contains(&point))
        {
            Some(opening) => {
                let cause = format_args!("{point}: {} does not allow it", opening.rule());
                Err(RequestError::field(field, cause))
            }
            None => Ok(()),
        }
    }

    pub fn into_record(self) -> Record {
        let mut record = Record::from(self.position);
        self.opening.iter().for_each(|opening| record.note_opening(opening));
        record
    }

    /// Plays a move, after any forced pass that was left out. An error follows the move's number.
    fn push(&mut self, read: ReadMove) -> std::result::Result<(), String> {
        let (colour, mv) = read.map_err(|cause| format!(": {cause}"))?;
        if let Some(opening) = self.unfinished_opening() {
            return Err(format!(", {mv}: {}", opening.refusal()));
        }
        let position = &mut self.position;
        let side = position.side();
        let colour = colour.unwrap_or_else(|| position.player_of(mv));
        let is_after_pass = colour != side && position.must_pass(side);
        let passed = if is_after_pass { position.play(side, Move::Pass) } else { Ok(()) };
        let played = passed.and_then(|()| position.play_or_foul(colour, mv));
        played.map_err(|cause| format!(", {mv}: {cause}"))
    }
}
