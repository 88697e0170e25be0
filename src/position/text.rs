//! A position as one line of text.

use std::{fmt, str::FromStr};

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{alpha1, char, digit1, satisfy};
use nom::combinator::{opt, recognize};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::Position;
use crate::games::Variant;
use crate::types::{Colour, Grid, Move, ParseError};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let start = self.start();
        write!(f, "{}", self.variant())?;
        if start != Self::new(self.variant()) {
            write!(f, " {} {}", start.grid().to_cells(), start.side().symbol())?;
        }
        self.move_names().iter().try_for_each(|name| write!(f, " {name}"))
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (game, rest) = first_word(text);
        let (variant, rest): (Variant, _) = match first_word(rest) {
            (size, rest) if size.starts_with(|c: char| c.is_ascii_digit()) => {
                (format!("{game} {size}").parse()?, rest)
            }
            _ => (game.parse()?, rest),
        };
        let (cells, after_cells) = first_word(rest);
        let has_set_up = cells.parse::<Move>().is_err()
            && !cells.contains(|c: char| c.is_ascii_digit() || c == ':');
        if cells.is_empty() || !has_set_up {
            return Self::new(variant).after(rest);
        }
        let grid = Grid::from_cells(variant.size(), cells).map_err(ParseError::new)?;
        let (side, moves) = first_word(after_cells);
        Self::set_up(variant, grid, side.parse()?).after(moves)
    }
}

impl Position {
    /// The name of each move so far, with its side if it was out of turn: `H8` or `W:H8`.
    pub fn move_names(&self) -> Vec<String> {
        let name = |(&(colour, mv), &side): (&(Colour, Move), _)| match colour == side {
            true => mv.to_string(),
            false => format!("{}:{mv}", colour.initial()),
        };
        self.moves.iter().zip(&self.sides).map(name).collect()
    }

    /// The position after a list of moves.
    pub(crate) fn after(mut self, moves: &str) -> Result<Self, ParseError> {
        for read in read_moves(moves) {
            let (side, mv) = read?;
            let played = self.play_or_foul(side.unwrap_or_else(|| self.player_of(mv)), mv);
            let number = self.moves().len() + 1;
            played.map_err(|cause| ParseError::new(format!("move {number}, {mv}: {cause}")))?;
        }
        Ok(self)
    }

    /// Who plays a move that names no side: the side to move, unless its pass was left out.
    pub(crate) fn player_of(&self, mv: Move) -> Colour {
        if mv == Move::Pass { self.side() } else { self.mover() }
    }
}

/// Each move of a list, with its side if that is named. It ends at the first error.
pub fn read_moves(
    mut moves: &str,
) -> impl Iterator<Item = Result<(Option<Colour>, Move), ParseError>> {
    std::iter::from_fn(move || {
        let text = Some(std::mem::take(&mut moves).trim_start()).filter(|it| !it.is_empty())?;
        let read = turn(text).map_err(|_| ParseError::not("a move", text));
        Some(read.and_then(|(rest, (side, name))| {
            let read = (side.map(str::parse).transpose()?, name.parse()?);
            moves = rest;
            Ok(read)
        }))
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The side, if it is given, and the name of its move.
fn turn(text: &str) -> IResult<&str, (Option<&str>, &str)> {
    let point = recognize((satisfy(|c| c.is_ascii_alphabetic()), digit1));
    (opt(terminated(alpha1, char(':'))), tag_no_case("pass").or(point)).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Game;

    #[test]
    fn every_position_reads_back_from_its_text() {
        let mut rng = fastrand::Rng::with_seed(2);
        for game in Game::all().flat_map(|game| [game; 20]) {
            let size = rng.choice(Vec::from_iter(game.profile().sizes.all())).unwrap();
            let mut position = Position::new(Variant::new(game, size.into()).unwrap());
            for ply in 0..rng.usize(..60) {
                let colour = if rng.u8(..8) == 0 { !position.side() } else { position.side() };
                let point = rng.choice(position.legal_points(colour)).filter(|_| rng.u8(..20) > 0);
                let _ = position.play(colour, point.map_or(Move::Pass, Move::from));
                if ply == 5 && rng.bool() {
                    position = Position::with_stones(position.variant(), position.stones(), colour)
                        .unwrap();
                }
            }
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }

    #[test]
    fn text_that_is_no_position_says_why() {
        for (text, cause) in [
            ("", "unknown game"),
            ("reversi 7x7", "unacceptable size"),
            ("reversi 8x6", "is not a size"),
            ("reversi f5f5", "move 2, F5: the point is taken"),
            ("renju h8 ?", "\"?\" is not a move"),
            ("renju h8 z9", "\"z9\" is not a move"),
            ("renju h8 red:h9", "\"red\" is not a colour"),
            ("tictactoe XX- X", "the board has 3 cells"),
            ("tictactoe XX-OO----", "\"\" is not a colour"),
        ] {
            let error = text.parse::<Position>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
