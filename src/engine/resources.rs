//! The threads, table and weights that an engine's searches run on, made when first needed.

use super::{EngineError, Options};
use crate::games::{gomoku, reversi};
use crate::learning::{Family, WeightFile, WeightsError};
use crate::search::{Budget, Pool, Table};
use crate::types::Variant;

/// The weights in use. They are the embedded ones until a file replaces them.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    pub reversi: reversi::Weights,
    pub gomoku: gomoku::Weights,
}

impl Weights {
    /// Replaces the weights of the games that the file is for.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), WeightsError> {
        let file = WeightFile::unpack(bytes)?;
        match file.family {
            Family::Reversi => self.reversi = reversi::Weights::from_file(&file)?,
            Family::Gomoku => self.gomoku = gomoku::Weights::from_file(&file)?,
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub struct Resources {
    pub pool: Option<Pool>,
    pub table: Option<Table>,
    pub contents: Contents,
}

/// What the table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    #[default]
    Nothing,
    Entries(Variant),
    /// Entries that the next search must not see.
    Stale,
}

impl Resources {
    /// The pool, and a table that holds nothing of another variant.
    pub fn ready(
        &mut self,
        options: &Options,
        variant: Variant,
        time: Option<Budget>,
    ) -> Result<(&Pool, &Table), EngineError> {
        if ![Contents::Nothing, Contents::Entries(variant)].contains(&self.contents) {
            // Fresh pages are zero, and cost time only as the search reaches them.
            self.table = None;
        }
        let pool = match &mut self.pool {
            Some(pool) => pool,
            none => none.insert(Pool::new(options.threads)?),
        };
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(Table::new(options.hash)?),
        };
        table.fit(time.map(|time| time.limit));
        table.next_generation();
        self.contents = Contents::Entries(variant);
        Ok((pool, table))
    }

    pub fn forget(&mut self) {
        if self.contents != Contents::Nothing {
            self.contents = Contents::Stale;
        }
    }
}
