//! Game records: one type, and a reader and a writer for each file format.
//!
//! [`Source`] recognises a file by its content and yields its games; [`Format::write`] is the
//! way back. A point keeps its place in the picture: the first row of a file is the top one,
//! which is row 1 in Reversi and the highest row in the other games.

mod error;
pub mod ggf;
mod lists;
pub mod obf;
mod piskvork;
mod record;
pub mod sgf;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod wthor;

use std::fmt;

use error::WriteError;
pub use record::{Ending, Hint, Note, Record, Verdict};
pub use source::{Source, read_first};

use crate::games::Game;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Smart Game Format, for every game.
    Sgf,
    /// The Reversi format of GGS and NBoard.
    Ggf,
    /// Reversi moves, a game a line: f5d6c3
    Transcript,
    /// Gomoku moves, a game a line: h8i9h9
    Pos,
    /// Gomoku moves from the centre, a game a line: 0,0, 1,-1
    Offsets,
    /// One gomoku game, as Piskvork and Gomocup save it.
    Psq,
    /// One gomoku game on 20x20, as old Gomocups saved it.
    Rec,
    /// The binary Reversi database, which is only read.
    Wthor,
}

impl Format {
    /// The formats that can be written.
    pub const TEXT: [Self; 7] =
        [Self::Sgf, Self::Ggf, Self::Transcript, Self::Pos, Self::Offsets, Self::Psq, Self::Rec];

    /// One game in this format, ending in a line break.
    pub fn write(self, record: &Record) -> Result<String, WriteError> {
        let variant = record.position().variant();
        match (self, variant.game()) {
            (Self::Sgf, _) => Ok(sgf::write(record)),
            (Self::Ggf, Game::Reversi) => Ok(ggf::write(record.clone()) + "\n"),
            (Self::Transcript, Game::Reversi) => Ok(lists::write_transcript(record)),
            (Self::Pos, Game::Gomoku(_) | Game::TicTacToe) => lists::write_pos(record),
            (Self::Offsets, Game::Gomoku(_)) => lists::write_offsets(record),
            (Self::Psq, Game::Gomoku(_)) => piskvork::write_psq(record),
            (Self::Rec, Game::Gomoku(_)) if usize::from(variant.size()) == piskvork::REC_SIZE => {
                piskvork::write_rec(record)
            }
            _ => Err(WriteError::Variant(self, variant)),
        }
    }

    /// Whether one file can hold more than one game.
    pub const fn holds_many(self) -> bool {
        !matches!(self, Self::Psq | Self::Rec)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Ggf => "ggf",
            Self::Transcript => "transcript",
            Self::Pos => "pos",
            Self::Offsets => "offsets",
            Self::Psq => "psq",
            Self::Rec => "rec",
            Self::Wthor => "wthor",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
