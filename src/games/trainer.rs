//! What `flipfive train` needs from a game. The command owns files, threads and progress bars.

use super::weight_file::{Family, WeightFile};
use crate::search::{Limits, Table};
use crate::types::{Line, Point};

/// Self-play and fitting for one game, size and set of weights.
pub trait Trainer: Sync {
    /// What marks its games and weights in files.
    fn family(&self) -> Family;

    /// This game and size's part in the training loop's games, beside others of its family.
    fn share(&self) -> usize;

    /// The weights that it plays with.
    fn weights(&self) -> WeightFile;

    /// The limit on a move in self-play.
    fn limits(&self) -> Limits;

    /// The size of table that one game of self-play needs.
    fn table_mebibytes(&self) -> usize;

    /// Plays one game on the calling thread and encodes it, beginning with a version byte.
    ///
    /// The same seed gives the same game. `table` is empty.
    fn self_play(&self, seed: u64, table: &mut Table) -> Vec<u8>;

    /// Encodes a game of a match in the same way: its opening, then the line behind each move.
    fn encode(&self, opening: &[Point], lines: &[Line]) -> Vec<u8>;

    /// Fits weights to games from [`Self::self_play`], on the current rayon pool.
    fn fit(&self, fit: &Fit) -> Result<Fitted, TrainingError>;
}

/// The inputs of a fit.
pub struct Fit<'a> {
    pub training: &'a [&'a [u8]],
    /// Games that only measure the error.
    pub held_out: &'a [&'a [u8]],
    /// Passes over the training games.
    pub epochs: u32,
    /// Start from nothing, not from the trainer's weights.
    pub fresh: bool,
    pub seed: u64,
    /// Takes a line of figures after each epoch, and weights that a later fit can go on from.
    pub epoch_done: &'a (dyn Fn(&Fitted) + Sync),
}

/// Weights and how good they are.
pub struct Fitted {
    /// A whole weights file.
    pub weights: Vec<u8>,
    /// The error on the held-out games, in words.
    pub summary: String,
    /// The same as one number, which the fit makes least, if any game was held out.
    pub loss: Option<f64>,
}

impl Fitted {
    /// `measured` is the loss and its words, if anything was held out.
    pub fn new(weights: &WeightFile, measured: Option<(f64, String)>) -> Self {
        let (loss, summary) = measured.unzip();
        let summary = summary.unwrap_or("nothing was held out, so the error is not known".into());
        Self { weights: weights.pack(), summary, loss }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error("a training game is damaged: {0}")]
    Damaged(&'static str),
    #[error("a training game has version {0}, which needs a newer flipfive")]
    Version(u8),
    #[error("the games hold no position to learn from")]
    Empty,
}
