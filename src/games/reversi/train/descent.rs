//! The step sizes of stochastic gradient descent, for both the patterns' sum and the network.

/// Errors are clipped to this many discs.
pub const ERROR_CAP: f32 = 24.0;
/// A row seen this often in an epoch learns at 0.7 of the rate, and commoner ones slower still.
const COMMON: f32 = 3000.0;

/// The shares of the full rate at the start of an epoch and at its end.
#[derive(Clone, Copy)]
pub struct RateDecay(f32, f32);

impl RateDecay {
    /// The rate falls evenly to zero over the whole fit.
    pub fn of(epoch: u32, epochs: u32) -> Self {
        let rate_scale = |epoch: u32| 1.0 - epoch as f32 / epochs as f32;
        Self(rate_scale(epoch), rate_scale(epoch + 1))
    }

    #[inline(always)]
    pub fn at(self, done: usize, samples: usize) -> f32 {
        self.0 + (self.1 - self.0) * done as f32 / samples as f32
    }
}

/// Each row's share of the full rate, by how often `samples` use it.
pub fn rates<S, R: IntoIterator<Item = u32>>(
    row_count: usize,
    samples: &[S],
    rows_of: impl Fn(&S) -> R,
) -> Vec<f32> {
    let stride = samples.len() / 1_000_000 + 1;
    let mut uses = vec![0.0f32; row_count];
    let rows = samples.iter().step_by(stride).flat_map(rows_of);
    rows.for_each(|row| uses[row as usize] += stride as f32);
    uses.into_iter().map(|uses| 1.0 / (1.0 + uses / COMMON).sqrt()).collect()
}
