//! Fits the 8x8 network to what the patterns' sum gets wrong.
//!
//! A position uses few of the patterns' rows, so they learn at once, by plain gradient descent.
//! The dense rows learn by Adam, a batch at a time.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice_mut, must_cast};

use super::inputs::Inputs;
use crate::games::reversi::board::{Bits, Eight, Kernel};
use crate::games::reversi::eval::Evaluated;
use crate::games::reversi::eval::fold::Fold;
use crate::games::reversi::eval::layout::*;
use crate::games::reversi::eval::network::{CHANNEL_UNIT, DENSE_UNIT, Network};
use crate::games::reversi::eval::patterns::for_each_lane;
use crate::nn::Adam;
use crate::nn::vector::{add_scaled, dot, gated, scaled, sum};
use crate::search::large_table;
use crate::simd::prefetch;

const PATTERN_RATE: f32 = 0.004;
const DENSE_RATE: f32 = 0.0008;
/// The largest channel that a byte holds.
const CEILING: f32 = i8::MAX as f32 / CHANNEL_UNIT as f32;

type Row = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct PatternRow([f32; HALF]);

/// One thread's copy of the network.
pub struct Backprop {
    patterns: Vec<PatternRow>,
    dense: Vec<Row>,
    /// The dense rows' gradient over the batch so far.
    gradient: Vec<Row>,
    adam: Adam,
}

/// What the backward step needs of the forward one.
pub struct Activations {
    corners: [Row; CORNERS],
    pooled: Row,
    /// The hidden layer's other rows, each with its input.
    others: [(usize, f32); 3],
    hidden: Row,
    /// In discs.
    pub correction: f32,
}

/// Visits the dense rows that a corner adds up.
#[inline(always)]
fn for_each_row<G: Evaluated>(inputs: &Inputs<G>, corner: usize, mut visit: impl FnMut(usize)) {
    let in_quadrant = |set: G::Bits| set.halves()[0] & QUADRANTS[corner];
    let step = step(inputs.empty.count());
    visit(BY_STAGE + step / 2);
    visit(empties_row(step, in_quadrant(inputs.empty).count() as usize));
    // One loop for both sides has fewer ends to mispredict.
    let mut moves =
        u128::from(in_quadrant(inputs.moves[0])) | u128::from(in_quadrant(inputs.moves[1])) << 64;
    while moves != 0 {
        visit(usize::from(MOVE_ROWS[moves.trailing_zeros() as usize % 128]));
        moves &= moves - 1;
    }
}

static MOVE_ROWS: [u8; 128] = {
    let mut rows = [0; 128];
    let mut at = 0;
    while at < 128 {
        rows[at] = move_row(at / 64, at % 64) as u8;
        at += 1;
    }
    rows
};

/// The patterns' rows start at zero, so that a row that no game uses has no effect.
fn random_rows(rng: &mut fastrand::Rng) -> Vec<Row> {
    let mut random = |spread: f32| -> Row { from_fn(|_| (rng.f32() - 0.5) * spread) };
    let layer = from_fn::<_, WIDTH, _>(|_| random(0.3));
    let output = random(1.0);
    let mut dense = vec![[0.0; WIDTH]; DENSE_ROWS];
    dense[BY_STAGE..][..STAGES].fill([0.1; WIDTH]);
    dense[TO_HIDDEN..SUM_TO_HIDDEN].as_chunks_mut().0.fill(layer);
    dense[TO_OUTPUT..].fill(output);
    dense
}

impl Backprop {
    /// Goes on from `start`, or begins at random.
    pub fn new(start: Option<&Network>, seed: u64) -> Self {
        let pattern =
            |row: &[i8; HALF]| PatternRow(row.map(|x| f32::from(x) / CHANNEL_UNIT as f32));
        let dense = |row: &[i16; WIDTH]| row.map(|x| f32::from(x) / DENSE_UNIT as f32);
        let (patterns, dense) = match start {
            Some(start) => (
                large_table(start.patterns.iter().map(pattern)),
                start.dense.iter().map(dense).collect(),
            ),
            None => (
                large_table(Fold::of::<Eight>().twins.iter().map(|_| PatternRow::zeroed())),
                random_rows(&mut fastrand::Rng::with_seed(seed)),
            ),
        };
        let gradient = vec![[0.0; WIDTH]; DENSE_ROWS];
        Self { patterns, dense, gradient, adam: Adam::new(DENSE_ROWS * WIDTH) }
    }

    /// The patterns' rows, and the dense ones.
    pub fn parameters(&mut self) -> [&mut [f32]; 2] {
        [cast_slice_mut(&mut self.patterns), self.dense.as_flattened_mut()]
    }

    /// The network for values of [`Self::parameters`].
    pub fn rounded([patterns, dense]: [&[f32]; 2]) -> Network {
        let pattern = |row: &[f32; HALF]| row.map(|x| (x * CHANNEL_UNIT as f32).round() as i8);
        let row = |row: &Row| row.map(|x| (x * DENSE_UNIT as f32).round() as i16);
        Network::new(
            dense.as_chunks().0.iter().map(row).collect(),
            patterns.as_chunks().0.iter().map(pattern).collect(),
        )
    }

    #[inline(always)]
    pub fn prefetch(&self, row: u32) {
        prefetch(&self.patterns[row as usize]);
    }

    /// Runs the network on a position whose patterns' sum is `discs`.
    #[inline(always)]
    pub fn forward<G: Evaluated>(&self, inputs: &Inputs<G>, discs: f32) -> Activations {
        let (dense, patterns) = (&self.dense[..DENSE_ROWS], &self.patterns[..]);
        let empties = inputs.empty.count();
        // A half of every corner fits the registers.
        let mut halves = [[[0.0; HALF]; 2]; CORNERS];
        for half in 0..2 {
            let mut sums = [[0.0; HALF]; CORNERS];
            for_each_lane!(lane < const { Eight::PATTERNS.count } => {
                let PatternRow(row) = &patterns[inputs.patterns()[lane][half] as usize];
                for corner in 0..CORNERS {
                    if CORNERS_OF[lane] >> corner & 1 == 1 {
                        sums[corner] = sum(&sums[corner], row);
                    }
                }
            });
            for corner in 0..CORNERS {
                halves[corner][half] = sums[corner];
            }
        }
        let mut corners: [Row; CORNERS] = must_cast(halves);
        let mut pooled = [0.0; WIDTH];
        for (corner, channels) in corners.iter_mut().enumerate() {
            let mut total = *channels;
            for_each_row(
                inputs,
                corner,
                #[inline(always)]
                |row| total = sum(&total, &dense[row]),
            );
            *channels = total;
            for channel in 0..WIDTH {
                pooled[channel] += total[channel].clamp(0.0, CEILING);
            }
        }
        let others = [
            (HIDDEN_BY_STEP + step(empties), 1.0),
            (HIDDEN_BY_MOBILITY + inputs.mobility_row, 1.0),
            (SUM_TO_HIDDEN, discs / INPUT_DISCS as f32),
        ];
        let mut hidden = [0.0; WIDTH];
        for (row, input) in others {
            add_scaled(&mut hidden, &dense[row], input);
        }
        for (row, &input) in dense[TO_HIDDEN + layer(empties) * WIDTH..].iter().zip(&pooled) {
            add_scaled(&mut hidden, row, input);
        }
        let hidden = gated(&hidden, &hidden);
        let correction = dot(&hidden, &dense[TO_OUTPUT + step(empties)]) * OUTPUT_DISCS as f32;
        Activations { corners, pooled, others, hidden, correction }
    }

    /// Takes a step against `error`, by which the correction is too high. `rate` gives a pattern's
    /// row its share of the full rate. The dense rows wait for [`Self::end_batch`].
    #[inline(always)]
    pub fn backward<G: Evaluated>(
        &mut self,
        inputs: &Inputs<G>,
        Activations { corners, pooled, others, hidden, .. }: &Activations,
        error: f32,
        rate: impl Fn(u32) -> f32,
    ) {
        let (dense, gradient) = (&self.dense[..DENSE_ROWS], &mut self.gradient[..DENSE_ROWS]);
        let empties = inputs.empty.count();
        let (layer, output) = (TO_HIDDEN + layer(empties) * WIDTH, TO_OUTPUT + step(empties));

        // `to_x` is the gradient of the loss along x.
        let to_output = error / OUTPUT_DISCS as f32;
        add_scaled(&mut gradient[output], hidden, to_output);
        let to_hidden = scaled(&gated(&dense[output], hidden), to_output);
        for &(row, input) in others {
            add_scaled(&mut gradient[row], &to_hidden, input);
        }
        let mut to_pooled = [0.0; WIDTH];
        for channel in 0..WIDTH {
            add_scaled(&mut gradient[layer + channel], &to_hidden, pooled[channel]);
            to_pooled[channel] = dot(&dense[layer + channel], &to_hidden);
        }
        let mut to_corners = [[[0.0; HALF]; 2]; CORNERS];
        for (corner, channels) in corners.iter().enumerate() {
            let mut headroom = [CEILING; WIDTH];
            add_scaled(&mut headroom, channels, -1.0);
            let to_corner = gated(&gated(&to_pooled, channels), &headroom);
            for_each_row(
                inputs,
                corner,
                #[inline(always)]
                |row| gradient[row] = sum(&gradient[row], &to_corner),
            );
            to_corners[corner] = must_cast(scaled(&to_corner, -PATTERN_RATE));
        }
        let patterns = &mut self.patterns[..];
        for (&rows, corners) in inputs.patterns().iter().zip(CORNERS_OF) {
            let rate = rate(rows[0]);
            for corner in u64::from(corners).squares() {
                for (row, step) in rows.into_iter().zip(&to_corners[corner.index() % CORNERS]) {
                    add_scaled(&mut patterns[row as usize].0, step, rate);
                }
            }
        }
    }

    pub fn end_batch(&mut self, kernel: impl Kernel) {
        let dense = self.dense.as_flattened_mut();
        self.adam.step(kernel, dense, &[self.gradient.as_flattened()], |_| DENSE_RATE);
        self.gradient.fill([0.0; WIDTH]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reversi::board::Board;
    use crate::games::reversi::board::tests::random_game;
    use crate::games::reversi::eval::{DISC, Node, Weights};
    use crate::games::reversi::train::game::Sample;
    use crate::simd::Portable;

    /// Positions as the fit reads them, with the embedded patterns' sum and correction in discs.
    fn positions() -> impl Iterator<Item = (Inputs<Eight>, [f32; 2])> {
        let boards = (6..56).map(|empties| random_game(8, empties, empties as u64));
        let boards = boards.map(|(grid, side)| Board::<Eight>::new(&grid, side));
        boards.filter(|board| board.moves(Portable) != 0).map(|board| {
            let weights = Weights::<Eight>::default();
            let model = weights.model();
            let sum = model.linear.features(Portable, &Node::new(board), board.moves(Portable)).sum;
            let parts = [sum, model.evaluate(Portable, board) - sum];
            let inputs = Inputs::new(Portable, Fold::of::<Eight>(), &Sample { board, label: 0.0 });
            (inputs, parts.map(|part| part as f32 / DISC as f32))
        })
    }

    fn embedded() -> Backprop {
        Backprop::new(Weights::<Eight>::default().model().network.as_ref(), 1)
    }

    #[test]
    fn the_search_runs_the_network_that_is_trained() {
        let backprop = embedded();
        let (mut sizes, mut errors) = (0.0, 0.0);
        for (inputs, [sum, rounded]) in positions() {
            let exact = backprop.forward(&inputs, sum).correction;
            sizes += exact.abs();
            errors += (rounded - exact).abs();
        }
        assert!(errors < sizes / 8.0, "{errors} in {sizes}");
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        const STEP: f32 = 0.001;
        let (inputs, [sum, _]) = positions().nth(20).unwrap();
        let (mut backprop, mut stepped) = (embedded(), embedded());
        // With this error the gradient is that of the correction, and at this rate it is the step.
        let error = (OUTPUT_DISCS * OUTPUT_DISCS) as f32;
        stepped.backward(&inputs, &backprop.forward(&inputs, sum), error, |_| 1.0 / PATTERN_RATE);
        let dense = stepped.gradient.as_flattened().to_vec();
        let [[before, _], [after, _]] = [&mut backprop, &mut stepped].map(Backprop::parameters);
        let patterns =
            Vec::from_iter(before.iter().zip(after).map(|(before, after)| before - *after));
        for (part, gradient) in [patterns, dense].into_iter().enumerate() {
            let steep =
                Vec::from_iter(gradient.into_iter().enumerate().filter(|it| it.1.abs() > 0.1));
            let agrees = |&&(index, slope): &&(usize, f32)| {
                let original = backprop.parameters()[part][index];
                let [above, below, _] = [STEP, -STEP, 0.0].map(|step| {
                    backprop.parameters()[part][index] = original + step;
                    backprop.forward(&inputs, sum).correction
                });
                ((above - below) / (2.0 * STEP) / slope - 1.0).abs() < 0.1
            };
            // A few steps cross the corner of a rectifier.
            assert!(
                steep.len() > 100 && steep.iter().filter(agrees).count() * 10 >= steep.len() * 9
            );
        }
    }
}
