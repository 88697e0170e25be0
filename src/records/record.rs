//! One game, whatever file it came from.

use std::{fmt, mem::discriminant, time::Duration};

use super::error::{ReadError, excerpt};
use crate::engine::Position;
use crate::games::{Game, IllegalMove, Rule, Variant};
use crate::types::{Colour, Move, Outcome, Point};

/// Passes alone could make a game of any length.
const MAX_MOVES: usize = 100_000;

/// The game and size to assume where a file does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    pub game: Option<Game>,
    pub size: Option<usize>,
}

impl Hint {
    /// The hinted game if it is five in a row.
    pub(super) fn gomoku(self) -> Option<Game> {
        self.game.filter(|game| matches!(game, Game::Gomoku(_)))
    }

    /// The hinted size, unless it was meant for another kind of game.
    pub(super) fn size_of(self, game: Game) -> Option<usize> {
        let is_alike = |hinted| discriminant(&hinted) == discriminant(&game);
        self.size.filter(|_| self.game.is_none_or(is_alike))
    }

    /// `game` on the hinted board, or on its usual one.
    pub(super) fn variant(self, game: Game) -> Result<Variant, ReadError> {
        self.size_of(game).map_or(Ok(Variant::usual(game)), |size| sized(game, size))
    }
}

impl From<Variant> for Hint {
    fn from(variant: Variant) -> Self {
        Self { game: Some(variant.game()), size: Some(variant.size().into()) }
    }
}

pub(super) const FREESTYLE: Game = Game::Gomoku(Rule::Freestyle);

pub(super) fn sized(game: Game, size: usize) -> Result<Variant, ReadError> {
    Variant::new(game, size).map_err(ReadError::invalid)
}

/// What decided a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Score,
    Resignation,
    Time,
    Forfeit,
}

/// A result and what decided it. It displays as SGF has it: `B+12`, `W+`, `B+R` or `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub ending: Ending,
}

impl Verdict {
    /// The result that Black's lead in discs stands for.
    pub(super) fn from_lead(lead: f64, ending: Ending) -> Self {
        let winner = if lead > 0.0 { Colour::Black } else { Colour::White };
        let margin = (ending == Ending::Score).then_some(lead.abs().ceil() as u8);
        let outcome = if lead == 0.0 { Outcome::Draw } else { Outcome::Win { winner, margin } };
        Self { outcome, ending }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, ending: Ending::Score }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.outcome.winner().map(Colour::initial), self.ending) {
            (None, _) | (_, Ending::Score) => self.outcome.fmt(f),
            (Some(winner), Ending::Resignation) => write!(f, "{winner}+R"),
            (Some(winner), Ending::Time) => write!(f, "{winner}+T"),
            (Some(winner), Ending::Forfeit) => write!(f, "{winner}+F"),
        }
    }
}

/// What a file says of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub time: Option<Duration>,
    pub comment: String,
    /// Viewers mark such a move on the board.
    pub is_bad: bool,
}

/// A legal game and what is known of it. Text that the file lacks is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    position: Position,
    /// One for each move of `position`.
    notes: Vec<Note>,
    /// Black's name, then White's.
    pub players: [String; 2],
    pub event: String,
    pub date: String,
    pub comment: String,
    /// The result that the file states.
    pub stated: Option<Verdict>,
    /// The file left the rule or the size open.
    pub assumed: bool,
}

impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Self {
            notes: vec![Note::default(); position.moves().len()],
            position,
            players: Default::default(),
            event: String::new(),
            date: String::new(),
            comment: String::new(),
            stated: None,
            assumed: false,
        }
    }
}

impl Record {
    /// The start of a game whose variant the file does not give in full.
    pub(super) fn assuming(variant: Variant) -> Self {
        Self { assumed: true, ..Position::new(variant).into() }
    }

    /// The end of the game, with its history. Forced passes are there if the file had them.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn into_position(self) -> Position {
        self.position
    }

    /// Each move with its note.
    pub fn turns(&self) -> impl Iterator<Item = (Colour, Move, &Note)> {
        self.position.moves().iter().zip(&self.notes).map(|(&(side, mv), note)| (side, mv, note))
    }

    pub fn notes_mut(&mut self) -> &mut [Note] {
        &mut self.notes
    }

    /// The result on the board, unless the file states another way of ending or the game goes on.
    pub fn result(&self) -> Option<Verdict> {
        let off_the_board = self.stated.filter(|stated| stated.ending != Ending::Score);
        off_the_board.or(self.position.outcome().map(Verdict::from)).or(self.stated)
    }

    /// Adds a move. A forbidden point is played, and loses.
    pub fn push(&mut self, colour: Colour, mv: Move, note: Note) -> Result<(), IllegalMove> {
        self.position.play_or_foul(colour, mv)?;
        self.notes.push(note);
        Ok(())
    }

    /// The same game with every forced pass written out, and none after the end.
    pub fn with_passes(mut self) -> Self {
        let start = self.position.start();
        let played = std::mem::replace(&mut self.position, start);
        let is_reversi = played.variant().game() == Game::Reversi;
        for (&(colour, mv), note) in played.moves().iter().zip(std::mem::take(&mut self.notes)) {
            if self.position.outcome().is_some() {
                break;
            }
            // Neither move can be refused: both were legal the first time.
            if is_reversi && colour != self.position.side() {
                let _ = self.push(!colour, Move::Pass, Note::default());
            }
            let _ = self.push(colour, mv, note);
        }
        self
    }

    /// What was assumed to read the game, if anything was.
    pub fn assumption(&self) -> Option<String> {
        self.assumed.then(|| format!("assumed {}", self.position.variant()))
    }

    /// Whether the game starts as its variant does.
    pub fn has_usual_start(&self) -> bool {
        self.position.start() == Position::new(self.position.variant())
    }

    /// The points, if the sides placed them in turn from the usual start.
    pub fn plain_points(&self) -> Option<Vec<Point>> {
        let mut moves = self.position.moves();
        while let [rest @ .., (_, Move::Pass)] = moves {
            moves = rest;
        }
        let sides = Colour::BOTH.into_iter().cycle();
        let points =
            moves.iter().zip(sides).map(|(&(by, mv), side)| mv.point().filter(|_| by == side));
        points.collect::<Option<_>>().filter(|_| self.has_usual_start())
    }

    /// Adds the move that a file spells `text`, where `None` is a point off the board.
    /// With no `colour` it is the next side's, after a pass that may have been left out.
    pub(super) fn read_move(
        &mut self,
        colour: Option<Colour>,
        mv: Option<Move>,
        text: &str,
        note: Note,
    ) -> Result<(), ReadError> {
        if self.notes.len() == MAX_MOVES {
            let cause = format!("the game is longer than the limit of {MAX_MOVES} moves");
            return Err(ReadError::Invalid(cause));
        }
        let (variant, side) = (self.position.variant(), self.position.side());
        let colour = colour.unwrap_or_else(|| {
            let may_skip = variant.game() == Game::Reversi && mv != Some(Move::Pass);
            if may_skip && self.position.check_turn(!side).is_ok() { !side } else { side }
        });
        let played = mv.ok_or(IllegalMove::OffBoard).and_then(|mv| self.push(colour, mv, note));
        played.map_err(|cause| ReadError::Illegal {
            number: self.notes.len() + 1,
            text: excerpt(text),
            variant,
            assumed: self.assumed,
            cause,
        })
    }

    /// The error for `text` standing where the next move should.
    pub(super) fn unreadable(&self, text: &str) -> ReadError {
        ReadError::Unreadable { number: self.notes.len() + 1, text: excerpt(text) }
    }
}
