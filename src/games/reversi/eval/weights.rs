//! The trained weights of the 8x8 evaluation: as stored, and as the search reads them.
//!
//! Each row has a weight for every phase of the game and each parity of the empty squares.
//! Lookups are bound by the cache, so a weight is one byte, a phase lasts several plies, and the
//! two parities lie side by side: a move leaves most indices as they were.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::error_model::{Deviations, ErrorModel, TERMS};
use super::fold::{FOLD, MOBILITY_ROWS, mobility_row};
use super::patterns::{BLOCK, BLOCK_OF, BLOCKS, Indices, PATTERNS};
use super::value::{DISC, Value};
use crate::games::{Family, WeightFile, WeightsError};

pub const FAMILY: Family = Family(1);
const LAYOUT: u8 = 1;
/// A weight of this much is one disc.
pub const WEIGHT_DISC: Value = 8;
/// The empty squares at which each phase but the first begins.
const PHASE_STARTS: [usize; 6] = [10, 16, 22, 28, 35, 43];
pub const PHASES: usize = PHASE_STARTS.len() + 1;

/// The phase of each count of empty squares.
pub const PHASE_OF: [u8; 65] = {
    let (mut phases, mut empties) = ([0; 65], 1);
    while empties < phases.len() {
        let phase = phases[empties - 1];
        let begins =
            (phase as usize) < PHASE_STARTS.len() && empties == PHASE_STARTS[phase as usize];
        phases[empties] = phase + begins as u8;
        empties += 1;
    }
    phases
};

static EMBEDDED: LazyLock<Model> = LazyLock::new(|| {
    let file = WeightFile::unpack(include_bytes!("weights.bin"));
    file.and_then(|file| Model::from_file(&file)).expect("every test of the search reads them")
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
    /// By phase, then parity, then row.
    pub stored: Vec<i8>,
    pub error_model: ErrorModel,
    pub deviations: Deviations,
    phases: [OnceLock<Phase>; PHASES],
}

/// One phase's weights, unfolded, for the side to move.
struct Phase {
    /// By place in the blocks, then parity.
    blocks: Box<[[i8; 2]; BLOCKS * BLOCK]>,
    mobility: [[i8; 2]; MOBILITY_ROWS],
}

impl Model {
    pub fn new(stored: Vec<i8>, error_model: ErrorModel) -> Self {
        let deviations = Deviations::new(&error_model);
        Self { stored, error_model, deviations, phases: [const { OnceLock::new() }; PHASES] }
    }

    /// The file holds the error model, then each plane of rows less the one before.
    fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        if file.layout != LAYOUT {
            return Err(WeightsError::Newer);
        }
        let rows = FOLD.row_count;
        let split = file.values.split_first_chunk().and_then(|(&midgame, rest)| {
            let (&endgame, planes) = rest.split_first_chunk::<TERMS>()?;
            (planes.len() == 2 * PHASES * rows).then_some((ErrorModel { midgame, endgame }, planes))
        });
        let (error_model, planes) =
            split.ok_or(WeightsError::Damaged("it has the wrong length"))?;
        let mut stored: Vec<i8> = planes.iter().map(|&difference| difference as i8).collect();
        for start in (rows..stored.len()).step_by(rows) {
            let (before, plane) = stored[start - rows..start + rows].split_at_mut(rows);
            plane.iter_mut().zip(before).for_each(|(now, before)| *now = now.wrapping_add(*before));
        }
        Ok(Self::new(stored, error_model))
    }

    pub fn to_file(&self) -> WeightFile {
        let before = std::iter::repeat_n(&0, FOLD.row_count).chain(&self.stored);
        let planes = self.stored.iter().zip(before).map(|(now, &before)| now.wrapping_sub(before));
        let error_model = self.error_model.midgame.into_iter().chain(self.error_model.endgame);
        let values = error_model.chain(planes.map(i16::from)).collect();
        WeightFile { family: FAMILY, layout: LAYOUT, values }
    }

    /// `mobility` counts the moves of the side to move, and of the other.
    #[inline(always)]
    pub fn evaluate(&self, empties: usize, indices: &Indices, mobility: [i32; 2]) -> Value {
        let (phase, parity) = (usize::from(PHASE_OF[empties]), empties % 2);
        let Phase { blocks, mobility: by_mobility } =
            self.phases[phase].get_or_init(|| self.unfold(phase));
        // Plain loads from memory beat extracting lanes from registers.
        let indices = std::hint::black_box(indices);
        let blocks: &[[i8; 2]; BLOCKS * BLOCK] = blocks;
        let mut sum = Value::from(by_mobility[mobility_row(mobility)][parity]);
        // The compiler unrolls loops of eight, which makes each block a constant offset.
        macro_rules! add_from {
            ($($first:literal)*) => {$(
                for pattern in $first..PATTERNS.min($first + 8) {
                    let place = BLOCK_OF[pattern] * BLOCK + usize::from(indices.0[pattern]);
                    sum += Value::from(blocks[place][parity]);
                }
            )*};
        }
        const { assert!(PATTERNS <= 64) };
        add_from!(0 8 16 24 32 40 48 56);
        sum * (DISC / WEIGHT_DISC)
    }

    #[cold]
    fn unfold(&self, phase: usize) -> Phase {
        let (even, odd) = self.stored[2 * phase * FOLD.row_count..].split_at(FOLD.row_count);
        let rows = FOLD.rows[0].iter().zip(&FOLD.rows[1]);
        let blocks: Vec<_> = rows.map(|(&a, &b)| [even[a as usize], odd[b as usize]]).collect();
        Phase {
            blocks: blocks.try_into().expect("the fold has a row for every place"),
            mobility: std::array::from_fn(|row| [even[row], odd[row]]),
        }
    }
}
