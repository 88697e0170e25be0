//! The weaker levels: a shallow search, with noise added to its values.

use crate::games::reversi::eval::{DISC, Value};
use crate::search::Level;

#[derive(Clone, Copy)]
pub struct Handicap {
    pub depth: u32,
    /// The standard deviation of the noise.
    noise: Value,
}

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        /// Plies, and noise in quarters of a disc.
        const LEVELS: [(u32, Value); 9] =
            [(1, 88), (1, 40), (2, 18), (2, 11), (3, 7), (4, 4), (6, 3), (8, 2), (12, 1)];
        let &(depth, noise) = LEVELS.get(usize::from(level.get()) - 1)?;
        Some(Self { depth, noise: noise * DISC / 4 })
    }

    /// Bell-shaped and bounded, so that a move far worse than the best is never chosen.
    pub fn noise(self, rng: &mut fastrand::Rng) -> Value {
        (0..3).map(|_| rng.i32(-self.noise..=self.noise)).sum()
    }
}
