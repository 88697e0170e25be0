//! From the regions and lines to the inputs of the hidden layer, in floating point, and back.

use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::eval::features::turned;
use crate::games::gomoku::eval::groups::{LINES, REGIONS, lines_of, regions_of};
use crate::games::gomoku::eval::network::{Channels, PEAK_SCALE, Pools, SQUARE_SCALE, SUM_SCALE};
use crate::nn::vector::{add_scaled, each, product, sum};

/// Every point is in two regions.
const REGION_SUM_SCALE: f32 = SUM_SCALE / 2.0;

/// The sum of the points' channels in each region and line, or the gradient along those.
#[repr(align(64))]
pub struct Groups {
    pub regions: [Channels; REGIONS],
    pub lines: [Channels; LINES],
}

impl Groups {
    pub const ZERO: Self = Self { regions: [[0.0; _]; _], lines: [[0.0; _]; _] };

    /// Adds a point's channels to each of its groups. It has a gate for each line.
    #[inline(always)]
    pub fn add(&mut self, cell: Cell, channels: &Channels, gates: [&Channels; 4]) {
        for region in regions_of(cell) {
            add_scaled(&mut self.regions[region], channels, 1.0);
        }
        for (line, gate) in lines_of(cell).into_iter().zip(gates) {
            add_scaled(&mut self.lines[line], &product(channels, gate), 1.0);
        }
    }

    /// The sum of a point's two regions.
    #[inline(always)]
    pub fn around(&self, cell: Cell) -> Channels {
        let [a, b] = regions_of(cell);
        sum(&self.regions[a], &self.regions[b])
    }

    /// They have the view of `side` first.
    #[inline(always)]
    pub fn pools(&self, side: usize) -> Pools {
        let mut sums = [0.0; _];
        for region in &self.regions {
            add_scaled(&mut sums, region, REGION_SUM_SCALE);
        }
        let [squares, peaks] = squares_and_peaks(&self.regions);
        let [line_squares, line_peaks] = squares_and_peaks(&self.lines);
        turned_pools([sums, squares, peaks, line_squares, line_peaks], side)
    }

    /// Adds to `to_groups` what follows from the gradient along the pools.
    #[inline(always)]
    pub fn pools_backward(&self, side: usize, pools: Pools, to_pools: Pools, to_groups: &mut Self) {
        let [_, _, peaks, _, line_peaks] = turned_pools(pools, side);
        let [to_sums, to_squares, to_peaks, to_line_squares, to_line_peaks] =
            turned_pools(to_pools, side);
        for to_region in &mut to_groups.regions {
            add_scaled(to_region, &to_sums, REGION_SUM_SCALE);
        }
        let Self { regions, lines } = to_groups;
        squares_and_peaks_backward(&self.regions, &peaks, [to_squares, to_peaks], regions);
        squares_and_peaks_backward(
            &self.lines,
            &line_peaks,
            [to_line_squares, to_line_peaks],
            lines,
        );
    }
}

#[inline(always)]
fn turned_pools(mut pools: Pools, side: usize) -> Pools {
    for pool in &mut pools {
        *pool = turned(pool, side);
    }
    pools
}

#[inline(always)]
fn squares_and_peaks(groups: &[Channels]) -> [Channels; 2] {
    let [mut squares, mut peaks] = [[0.0; _]; 2];
    let greater = |peak, sum| if sum * PEAK_SCALE > peak { sum * PEAK_SCALE } else { peak };
    for group in groups {
        add_scaled(&mut squares, &product(group, group), SQUARE_SCALE);
        peaks = each(&peaks, group, greater);
    }
    [squares, peaks]
}

#[inline(always)]
fn squares_and_peaks_backward(
    groups: &[Channels],
    peaks: &Channels,
    [to_squares, mut to_peaks]: [Channels; 2],
    to_groups: &mut [Channels],
) {
    for (to_group, group) in to_groups.iter_mut().zip(groups) {
        add_scaled(to_group, &product(&to_squares, group), 2.0 * SQUARE_SCALE);
        // The first group that has the peak takes its gradient.
        let is_peak = each(group, peaks, |sum, peak| f32::from(sum * PEAK_SCALE == peak));
        let taken = product(&to_peaks, &is_peak);
        add_scaled(to_group, &taken, PEAK_SCALE);
        add_scaled(&mut to_peaks, &taken, -1.0);
    }
}
