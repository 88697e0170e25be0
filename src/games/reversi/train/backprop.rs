//! Fits the 8x8 network to what the patterns' sum gets wrong.
//!
//! A position uses few of the patterns' rows, so they learn at once, by plain gradient descent.
//! The dense rows learn by Adam, a batch at a time.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::descent::{ERROR_CAP, Mean, average, in_rounds, rates};
use super::game::Sample;
use crate::games::reversi::board::{Bits, Eight, Kernel};
use crate::games::reversi::eval::fold::Fold;
use crate::games::reversi::eval::layout::*;
use crate::games::reversi::eval::linear::{Features, Linear};
use crate::games::reversi::eval::network::{CHANNEL_UNIT, DENSE_UNIT, Network};
use crate::games::reversi::eval::patterns::LANES;
use crate::games::reversi::eval::{DISC, Evaluated, Node};
use crate::nn::Adam;
use crate::nn::vector::{add_scaled, dot, gated};

const PATTERN_RATE: f32 = 0.004;
const DENSE_RATE: f32 = 0.0008;
const BATCH: usize = 1024;
/// The largest channel that a byte holds.
const CEILING: f32 = i8::MAX as f32 / CHANNEL_UNIT as f32;

type Row = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct PatternRow([f32; HALF]);

/// One thread's copy of the network.
#[derive(Clone)]
pub struct Backprop {
    fold: &'static Fold,
    patterns: Vec<PatternRow>,
    rates: Vec<f32>,
    dense: Vec<Row>,
    /// The dense rows' gradient over the batch so far.
    gradient: Vec<Row>,
    adam: Adam,
}

/// A sample as the network reads it.
struct Inputs {
    /// Each pattern's row and its twin.
    patterns: [[u32; 2]; LANES],
    features: Features,
    /// In discs.
    label: f32,
}

impl Inputs {
    /// The dense rows that the corners add up, each with its corner.
    #[inline(always)]
    fn for_each_row(&self, mut visit: impl FnMut(usize, usize)) {
        let step = step(self.features.empty.count());
        for (corner, quadrant) in QUADRANTS.into_iter().enumerate() {
            visit(corner, BY_STAGE + step / 2);
            visit(corner, empties_row(step, (self.features.empty & quadrant).count() as usize));
        }
        for side in 0..2 {
            for square in self.features.moves[side].squares() {
                visit(corner_of(square.index()) % CORNERS, move_row(side, square));
            }
        }
    }
}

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
    pub fn new<G: Evaluated>(
        start: Option<&Network>,
        samples: &[Sample<G>],
        rng: &mut fastrand::Rng,
    ) -> Self {
        let fold = Fold::of::<G>();
        let pattern =
            |row: &[i8; HALF]| PatternRow(row.map(|x| f32::from(x) / CHANNEL_UNIT as f32));
        let dense = |row: &[i16; WIDTH]| row.map(|x| f32::from(x) / DENSE_UNIT as f32);
        let (patterns, dense) = match start {
            Some(start) => (
                start.patterns.iter().map(pattern).collect(),
                start.dense.iter().map(dense).collect(),
            ),
            None => (vec![PatternRow([0.0; HALF]); fold.row_count()], random_rows(rng)),
        };
        Self {
            fold,
            patterns,
            rates: rates(fold.row_count(), samples, |sample| {
                fold.rows_of(sample.board).flat_map(|row| [row, fold.twins[row as usize]])
            }),
            dense,
            gradient: vec![[0.0; WIDTH]; DENSE_ROWS],
            adam: Adam::new(DENSE_ROWS * WIDTH),
        }
    }

    /// The network that one more pass over `samples` gives. The copies are then alike again.
    pub fn epoch<G: Evaluated>(
        copies: &mut [Self],
        kernel: impl Kernel,
        linear: &Linear,
        samples: &[Sample<G>],
    ) -> Network {
        let learn = |copy: &mut Self, samples: &[Sample<G>]| {
            copy.learn_samples(kernel, linear, samples);
        };
        let (mut patterns, mut dense) =
            (Mean::new(&copies[0].patterns), Mean::new(&copies[0].dense));
        in_rounds(copies, samples, learn, |copies| {
            average(copies.iter_mut().map(|copy| cast_slice_mut(&mut copy.patterns)));
            average(copies.iter_mut().map(|copy| copy.dense.as_flattened_mut()));
            patterns.add(&copies[0].patterns);
            dense.add(&copies[0].dense);
        });
        let pattern = |row: &PatternRow| row.0.map(|x| (x * CHANNEL_UNIT as f32).round() as i8);
        let row = |row: &Row| row.map(|x| (x * DENSE_UNIT as f32).round() as i16);
        Network::new(
            dense.rows.iter().map(row).collect(),
            patterns.rows.iter().map(pattern).collect(),
        )
    }

    fn learn_samples<G: Evaluated>(
        &mut self,
        kernel: impl Kernel,
        linear: &Linear,
        samples: &[Sample<G>],
    ) {
        let mut batch = Vec::with_capacity(BATCH);
        for some in samples.chunks(BATCH) {
            kernel.enter(
                #[inline(always)]
                || {
                    // Looking up a whole batch first lets its cache misses overlap.
                    batch.clear();
                    for sample in some.iter().filter(|it| it.board.empties() >= MIN_EMPTIES) {
                        batch.push(self.inputs(kernel, linear, sample));
                    }
                },
            );
            self.learn_batch(kernel, &batch);
        }
    }

    fn learn_batch(&mut self, kernel: impl Kernel, batch: &[Inputs]) {
        kernel.enter(
            #[inline(always)]
            || {
                for inputs in batch {
                    // Reading a little of every row first lets their cache misses overlap.
                    let mut bits = 0;
                    for &[row, twin] in &inputs.patterns[..Eight::PATTERNS.count] {
                        let first = |row: u32| self.patterns[row as usize].0[0].to_bits();
                        bits ^= first(row) ^ first(twin) ^ self.rates[row as usize].to_bits();
                    }
                    std::hint::black_box(bits);
                    self.learn(inputs, PATTERN_RATE);
                }
            },
        );
        let dense = self.dense.as_flattened_mut();
        let gradient = self.gradient.as_flattened();
        self.adam.step(kernel, dense, &[gradient], |_| DENSE_RATE);
        self.gradient.fill([0.0; WIDTH]);
    }

    #[inline(always)]
    fn inputs<G: Evaluated>(
        &self,
        kernel: impl Kernel,
        linear: &Linear,
        sample: &Sample<G>,
    ) -> Inputs {
        let board = sample.board;
        let features = linear.features(kernel, &Node::new(board), board.moves(kernel));
        let mut patterns = [[0; 2]; LANES];
        for (slot, row) in patterns.iter_mut().zip(self.fold.rows_of(board)) {
            *slot = [row, self.fold.twins[row as usize]];
        }
        Inputs { patterns, features, label: sample.label }
    }

    /// Runs the network forwards and back, and returns its correction in discs.
    #[inline(always)]
    fn learn(&mut self, inputs: &Inputs, rate: f32) -> f32 {
        let dense = &self.dense;
        let gradient = &mut self.gradient;
        let empties = inputs.features.empty.count();
        let sum = inputs.features.sum as f32 / DISC as f32;
        let mut corners = [[0.0; WIDTH]; CORNERS];
        inputs.for_each_row(
            #[inline(always)]
            |corner, row| add_scaled(&mut corners[corner], &dense[row], 1.0),
        );
        let patterns = inputs.patterns[..Eight::PATTERNS.count]
            .iter()
            .map(|rows| rows.map(|row| row as usize))
            .zip(CORNERS_OF);
        for (rows, its_corners) in patterns.clone() {
            for corner in u64::from(its_corners).squares() {
                let halves = corners[corner.index() % CORNERS].as_chunks_mut().0;
                for (half, row) in halves.iter_mut().zip(rows) {
                    add_scaled(half, &self.patterns[row].0, 1.0);
                }
            }
        }
        let mut pooled = [0.0; WIDTH];
        for corner in &corners {
            for channel in 0..WIDTH {
                pooled[channel] += corner[channel].clamp(0.0, CEILING);
            }
        }
        let layer = TO_HIDDEN + layer(empties) * WIDTH;
        let output = TO_OUTPUT + step(empties);
        let others = [
            (HIDDEN_BY_STEP + step(empties), 1.0),
            (HIDDEN_BY_MOBILITY + inputs.features.mobility_row, 1.0),
            (SUM_TO_HIDDEN, sum / INPUT_DISCS as f32),
        ];
        let mut hidden = [0.0; WIDTH];
        for (row, input) in others {
            add_scaled(&mut hidden, &dense[row], input);
        }
        for (row, &input) in dense[layer..].iter().zip(&pooled) {
            add_scaled(&mut hidden, row, input);
        }
        let hidden = gated(&hidden, &hidden);
        let correction = dot(&hidden, &dense[output]) * OUTPUT_DISCS as f32;

        // From here, `to_x` is the gradient of the loss along x.
        let error = (sum + correction - inputs.label).clamp(-ERROR_CAP, ERROR_CAP);
        let to_output = error / OUTPUT_DISCS as f32;
        let mut to_hidden = [0.0; WIDTH];
        add_scaled(&mut gradient[output], &hidden, to_output);
        add_scaled(&mut to_hidden, &gated(&dense[output], &hidden), to_output);
        for (row, input) in others {
            add_scaled(&mut gradient[row], &to_hidden, input);
        }
        let mut to_pooled = [0.0; WIDTH];
        for channel in 0..WIDTH {
            // A channel that no corner has passes nothing back.
            if pooled[channel] > 0.0 {
                add_scaled(&mut gradient[layer + channel], &to_hidden, pooled[channel]);
                to_pooled[channel] = dot(&dense[layer + channel], &to_hidden);
            }
        }
        let mut to_corners = corners;
        for corner in &mut to_corners {
            let mut headroom = [CEILING; WIDTH];
            add_scaled(&mut headroom, corner, -1.0);
            *corner = gated(&gated(&to_pooled, corner), &headroom);
        }
        inputs.for_each_row(
            #[inline(always)]
            |corner, row| add_scaled(&mut gradient[row], &to_corners[corner], 1.0),
        );
        for (rows, its_corners) in patterns {
            let step = -rate * self.rates[rows[0]];
            for corner in u64::from(its_corners).squares() {
                let halves = to_corners[corner.index() % CORNERS].as_chunks().0;
                for (half, row) in halves.iter().zip(rows) {
                    add_scaled(&mut self.patterns[row].0, half, step);
                }
            }
        }
        correction
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reversi::board::Board;
    use crate::games::reversi::board::tests::random_game;
    use crate::games::reversi::eval::Weights;
    use crate::simd::Portable;

    fn samples() -> impl Iterator<Item = Sample<Eight>> {
        let boards = (6..56).map(|empties| random_game(8, empties, empties as u64));
        let boards = boards.map(|(grid, side)| Board::<Eight>::new(&grid, side));
        boards.filter(|board| board.moves(Portable) != 0).map(|board| Sample { board, label: 0.0 })
    }

    /// The embedded network in floating point, and a sample as it reads it.
    fn embedded(sample: &Sample<Eight>) -> (Backprop, Inputs) {
        let weights = Weights::<Eight>::default();
        let model = weights.model();
        let mut rng = fastrand::Rng::with_seed(1);
        let backprop = Backprop::new::<Eight>(model.network.as_ref(), &[], &mut rng);
        let inputs = backprop.inputs(Portable, &model.linear, sample);
        (backprop, inputs)
    }

    #[test]
    fn the_search_runs_the_network_that_is_trained() {
        let weights = Weights::<Eight>::default();
        let mut sizes = 0.0;
        let mut errors = 0.0;
        for sample in samples() {
            let (mut backprop, inputs) = embedded(&sample);
            let exact = backprop.learn(&inputs, 0.0);
            let whole = weights.model().evaluate(Portable, sample.board) - inputs.features.sum;
            sizes += exact.abs();
            errors += (whole as f32 / DISC as f32 - exact).abs();
        }
        assert!(errors < sizes / 8.0, "{errors} in {sizes}");
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        const STEP: f32 = 0.001;
        let (mut backprop, mut inputs) = embedded(&samples().nth(20).unwrap());
        // With this error the loss is scaled so that its gradient is that of the correction.
        let error = (OUTPUT_DISCS * OUTPUT_DISCS) as f32;
        let sum = inputs.features.sum as f32 / DISC as f32;
        inputs.label = sum + backprop.learn(&inputs, 0.0) - error;
        backprop.gradient.fill([0.0; WIDTH]);
        backprop.learn(&inputs, 0.0);
        let gradient = backprop.gradient.as_flattened().iter().copied().enumerate();
        let steep = Vec::from_iter(gradient.filter(|(_, slope)| slope.abs() > 0.1));
        let agrees = |&&(index, slope): &&(usize, f32)| {
            let original = backprop.dense.as_flattened()[index];
            let [above, below, _] = [STEP, -STEP, 0.0].map(|step| {
                backprop.dense.as_flattened_mut()[index] = original + step;
                backprop.learn(&inputs, 0.0)
            });
            ((above - below) / (2.0 * STEP) / slope - 1.0).abs() < 0.1
        };
        // A few steps cross the corner of a rectifier.
        assert!(steep.len() > 100 && steep.iter().filter(agrees).count() * 10 >= steep.len() * 9);
    }
}
