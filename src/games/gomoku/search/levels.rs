//! The weaker levels: they see less far, and misjudge the few moves that they consider.

use super::root::RootMove;
use super::value::is_proven;
use crate::search::Level;

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// At 0 the move scores alone decide.
    pub depth: u32,
    /// How many of the best moves are candidates.
    pub candidates: usize,
    /// The most points by which one of them is overrated.
    noise: f32,
    /// Whether it always notices that an open three or a four-three must be answered.
    pub sees_threes: bool,
}

impl Handicap {
    /// What a bit of -log p counts for when there is no search.
    const POINTS_PER_BIT: f32 = 100.0;

    pub fn of(level: Level) -> Option<Self> {
        let (depth, candidates, noise) = match level.get() {
            1 => (0, 16, 2400.0),
            2 => (0, 6, 600.0),
            3 => (1, 5, 500.0),
            4 => (2, 4, 300.0),
            5 => (3, 4, 180.0),
            6 => (4, 3, 100.0),
            7 => (6, 3, 60.0),
            8 => (8, 2, 30.0),
            9 => (11, 2, 15.0),
            _ => return None,
        };
        Some(Self { depth, candidates, noise, sees_threes: level.get() > 1 })
    }

    /// Brings the move with the best noisy value to the front.
    pub fn choose(self, moves: &mut [RootMove], seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut noisy_value = |root: &RootMove| match root.value {
            value if is_proven(value) => value,
            _ if self.depth == 0 => {
                (rng.f32() * self.noise - root.neg_log_p * Self::POINTS_PER_BIT) as i32
            }
            value => value + (rng.f32() * self.noise) as i32,
        };
        let candidates = 0..self.candidates.min(moves.len());
        moves.swap(0, candidates.min_by_key(|&index| -noisy_value(&moves[index])).unwrap_or(0));
    }
}
