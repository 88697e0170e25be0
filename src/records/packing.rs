//! Keeping a game of a collection in little memory, and getting its whole record back.

use super::error::ReadError;
use super::main_line::{MainLine, Whole};
use super::record::Record;

impl MainLine {
    /// The same game, to be kept among many.
    pub fn packed(self) -> Self {
        let Whole::Record(record) = &self.whole else { return self };
        let Record { failed_encoding, assumes_game, assumes_size, .. } = **record;
        let sgf = record.to_string();
        Self { whole: Whole::Packed { sgf, failed_encoding, assumes_game, assumes_size }, ..self }
    }

    /// The whole game, with its variations and comments.
    pub fn into_record(self) -> Result<Record, ReadError> {
        let mut record = match self.whole {
            Whole::Record(record) => *record,
            Whole::Packed { sgf, failed_encoding, assumes_game, assumes_size } => {
                let mut record: Record = sgf.parse()?;
                record.failed_encoding = failed_encoding;
                record.assumes_game = assumes_game;
                record.assumes_size = assumes_size;
                record
            }
            Whole::Bare { stated, is_assumed } => {
                let moves = self.stretches.first().ok_or_else(ReadError::no_game)?;
                let mut record = Record::from(moves.position(self.variant, usize::MAX));
                record.players = self.players;
                record.header.event = self.event;
                record.header.date = self.date;
                record.stated = stated;
                record.assumes_game = is_assumed;
                record.assumes_size = is_assumed;
                record
            }
        };
        record.line = self.line;
        Ok(record)
    }
}
