//! How far a shallow search strays from a deep one: the standard deviation that ProbCut needs.

use super::value::{DISC, Value};

pub const TERMS: usize = 5;
/// Coefficients are stored as thousandths.
pub const UNIT: f32 = 1000.0;

/// The logarithm of the deviation, in discs, as a weighted sum of [`terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ErrorModel {
    /// Against a deeper search.
    pub midgame: [i16; TERMS],
    /// Against the exact score.
    pub endgame: [i16; TERMS],
}

pub fn terms(empties: i32, shallow: i32, deep: i32) -> [f32; TERMS] {
    let gap = ((deep - shallow).max(1) as f32).ln();
    // Against the exact score the gap already tells the stage of the game.
    let stage = if deep < empties { empties.min(60) as f32 / 30.0 } else { 0.0 };
    [1.0, gap, (1.0 + shallow as f32).ln(), stage, stage * stage]
}

impl ErrorModel {
    /// The deviation between searches of two depths; `deep` is exact if it reaches `empties`.
    fn deviation(&self, empties: i32, shallow: i32, deep: i32) -> Value {
        let coefficients = if deep < empties { self.midgame } else { self.endgame };
        let products = terms(empties, shallow, deep).into_iter().zip(coefficients);
        let log: f32 = products.map(|(term, weight)| term * f32::from(weight) / UNIT).sum();
        (log.exp().clamp(0.25, 64.0) * DISC as f32) as Value
    }
}

/// The depth of the search that ProbCut trusts in place of a deep one: about half, of equal parity.
#[inline(always)]
pub const fn probe_depth(depth: i32) -> i32 {
    depth / 4 * 2 + depth % 2
}

/// An [`ErrorModel`] as a table, by empty squares and depth.
pub struct Deviations(Vec<[i16; 2]>);

impl Deviations {
    /// More than any board's empty squares.
    const SIDE: i32 = 101;

    pub fn new(error_model: &ErrorModel) -> Self {
        let cell = |cell: i32| {
            let (empties, depth) = (cell / Self::SIDE, cell % Self::SIDE);
            let from = |shallow| error_model.deviation(empties, shallow, depth) as i16;
            if depth <= empties { [from(0), from(probe_depth(depth))] } else { [0; 2] }
        };
        Self((0..Self::SIDE * Self::SIDE).map(cell).collect())
    }

    /// How far the static score, and a search to [`probe_depth`], stray from one to `depth`.
    #[inline(always)]
    pub fn at(&self, empties: i32, depth: i32) -> [Value; 2] {
        self.0[(empties * Self::SIDE + depth) as usize].map(Value::from)
    }
}
