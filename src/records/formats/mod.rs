//! A file for each format. The table in `table.rs` names their recognisers, readers and writers.

pub(super) mod csv;
pub mod ggf;
pub(super) mod lists;
pub(super) mod message;
pub(super) mod offsets;
pub(super) mod pgn;
pub(super) mod piskvork;
pub(super) mod playok;
pub(super) mod quest;
pub(super) mod renlib;
pub(super) mod rif;
pub(super) mod scoresheet;
pub mod sgf;
pub(super) mod wthor;
pub(super) mod yixin;
