//! The trained weights of the 8x8 evaluation: as stored, and as the search reads them.
//!
//! Each row is stored at a few knots along the game, for each parity of the empty squares. The
//! search reads a table for its phase, interpolated between two knots when it is first needed.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::fold::{FOLD, MOBILITY_ROWS, mobility_row};
use super::patterns::{BLOCK, BLOCK_OF, BLOCKS, Indices, PATTERNS};
use super::spread::{Deviations, Spread, TERMS};
use super::{DISC, Value};
use crate::learning::{Family, WeightFile, WeightsError};

const LAYOUT: u8 = 1;
pub const KNOTS: usize = 6;
const FIRST_KNOT_EMPTIES: f32 = 4.0;
const EMPTIES_PER_KNOT: f32 = 9.0;
/// A stored weight of this much is one disc.
pub const STORED_DISC: f32 = 32.0;
/// One table serves this many counts of empty squares that have the same parity.
const PLIES_PER_PHASE: usize = 2;
const PHASES: usize = 2 * (64 / (2 * PLIES_PER_PHASE) + 1);

static EMBEDDED: LazyLock<Model> = LazyLock::new(|| {
    let file = WeightFile::unpack(include_bytes!("weights.bin"));
    file.and_then(|file| Model::from_file(&file))
        .unwrap_or_else(|_| Model::new(vec![0; 2 * KNOTS * FOLD.row_count], super::formula::SPREAD))
});

/// The weights for 8x8. The default is the embedded set, unpacked on first use.
#[derive(Clone, Default)]
pub struct Weights(Option<Arc<Model>>);

impl Weights {
    pub fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        Model::from_file(file).map(Self::from)
    }

    pub fn model(&self) -> &Model {
        self.0.as_deref().unwrap_or_else(|| &EMBEDDED)
    }
}

impl From<Model> for Weights {
    fn from(model: Model) -> Self {
        Self(Some(Arc::new(model)))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_some() { "loaded weights" } else { "embedded weights" })
    }
}

pub struct Model {
    /// By parity, then knot, then row.
    pub stored: Vec<i16>,
    pub spread: Spread,
    pub deviations: Deviations,
    phases: [OnceLock<Phase>; PHASES],
}

/// The knot at or before a count of empty squares, and the share that the next knot has.
pub fn knot_at(empties: f32) -> (usize, f32) {
    let place = ((empties - FIRST_KNOT_EMPTIES) / EMPTIES_PER_KNOT).clamp(0.0, (KNOTS - 1) as f32);
    let knot = (place as usize).min(KNOTS - 2);
    (knot, place - knot as f32)
}

/// The phase of a count of empty squares.
#[inline(always)]
const fn phase_of(empties: usize) -> usize {
    empties / (2 * PLIES_PER_PHASE) * 2 + empties % 2
}

/// The mean count of empty squares in the phase that `empties` is in.
pub fn phase_centre(empties: usize) -> f32 {
    (phase_of(empties) / 2 * 2 * PLIES_PER_PHASE + empties % 2 + PLIES_PER_PHASE - 1) as f32
}

impl Model {
    pub fn new(stored: Vec<i16>, spread: Spread) -> Self {
        let deviations = Deviations::new(&spread);
        Self { stored, spread, deviations, phases: [const { OnceLock::new() }; PHASES] }
    }

    /// The file holds the spread, then each plane of rows as its difference from the one before.
    fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        if file.layout != LAYOUT {
            return Err(WeightsError::Newer);
        }
        let rows = FOLD.row_count;
        let split = file.values.split_first_chunk().and_then(|(&midgame, rest)| {
            let (&endgame, planes) = rest.split_first_chunk::<TERMS>()?;
            (planes.len() == 2 * KNOTS * rows).then_some((Spread { midgame, endgame }, planes))
        });
        let (spread, planes) = split.ok_or(WeightsError::Damaged("it has the wrong length"))?;
        let mut stored = planes.to_vec();
        for start in (rows..stored.len()).step_by(rows) {
            let (before, plane) = stored[start - rows..start + rows].split_at_mut(rows);
            plane.iter_mut().zip(before).for_each(|(now, before)| *now = now.wrapping_add(*before));
        }
        Ok(Self::new(stored, spread))
    }

    pub fn to_file(&self) -> WeightFile {
        let before = std::iter::repeat_n(&0, FOLD.row_count).chain(&self.stored);
        let planes = self.stored.iter().zip(before).map(|(now, &before)| now.wrapping_sub(before));
        let values = self.spread.midgame.into_iter().chain(self.spread.endgame).chain(planes);
        WeightFile { family: Family::Reversi, layout: LAYOUT, values: values.collect() }
    }

    #[inline(always)]
    pub fn phase(&self, empties: i32) -> &Phase {
        self.phases[phase_of(empties as usize)].get_or_init(|| self.unfold(empties as usize))
    }

    #[cold]
    fn unfold(&self, empties: usize) -> Phase {
        let (knot, share) = knot_at(phase_centre(empties));
        let plane = |knot: usize| {
            &self.stored[(empties % 2 * KNOTS + knot) * FOLD.row_count..][..FOLD.row_count]
        };
        // In 1/256, so that every machine gets the same table.
        let [early, late] =
            [share, 1.0 - share].map(|share| (share * 256.0 * DISC as f32 / STORED_DISC) as i32);
        let mix = |(&a, &b): (&i16, &i16)| {
            ((i32::from(a) * late + i32::from(b) * early + 128) >> 8) as i16
        };
        let rows: Vec<i16> = plane(knot).iter().zip(plane(knot + 1)).map(mix).collect();

        let blocks = vec![0; BLOCKS * BLOCK].into_boxed_slice().try_into();
        let mut blocks: Box<[i16; BLOCKS * BLOCK]> = blocks.expect("the length is the same");
        for (weight, &row) in blocks.iter_mut().zip(&FOLD.rows[empties % 2]) {
            *weight = rows[row as usize];
        }
        Phase { blocks, mobility: std::array::from_fn(|row| rows[row]) }
    }
}

/// The weights for a few counts of empty squares, in [`Value`]s for the side to move.
pub struct Phase {
    blocks: Box<[i16; BLOCKS * BLOCK]>,
    mobility: [i16; MOBILITY_ROWS],
}

impl Phase {
    #[inline(always)]
    pub fn evaluate(&self, indices: &Indices, mobility: [i32; 2]) -> Value {
        // Plain loads from memory beat both gathers and extracting lanes from registers.
        let indices = std::hint::black_box(indices);
        let mut sum = Value::from(self.mobility[mobility_row(mobility)]);
        for pattern in 0..PATTERNS {
            sum += Value::from(
                self.blocks[BLOCK_OF[pattern] * BLOCK + usize::from(indices.0[pattern])],
            );
        }
        sum
    }
}
