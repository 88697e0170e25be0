//! From the regions to the inputs of the hidden layer, in floating point, and back.

use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::eval::features::{CHANNELS, REGIONS, regions_of, turned};
use crate::games::gomoku::eval::network::{Channels, PEAK_SCALE, SQUARE_SCALE, SUM_SCALE};
use crate::nn::vector::{add_scaled, each, product, sum};

/// The sum of the points' channels in each region.
pub type Regions = [Channels; REGIONS];

/// Every point is in two regions.
const REGION_SUM_SCALE: f32 = SUM_SCALE / 2.0;

/// Three figures for each channel, with the view of the side to move first.
pub struct Pooled {
    pub sums: Channels,
    pub squares: Channels,
    pub peaks: Channels,
}

impl Pooled {
    #[inline(always)]
    pub fn forward(regions: &Regions, side: usize) -> Self {
        let [mut sums, mut squares, mut peaks] = [[0.0; CHANNELS]; 3];
        let greater = |peak, sum| if sum * PEAK_SCALE > peak { sum * PEAK_SCALE } else { peak };
        for region in regions {
            add_scaled(&mut sums, region, REGION_SUM_SCALE);
            add_scaled(&mut squares, &product(region, region), SQUARE_SCALE);
            peaks = each(&peaks, region, greater);
        }
        Self { sums, squares, peaks }.turned(side)
    }

    /// Adds to `to_regions` what follows from the gradient along each figure.
    #[inline(always)]
    pub fn backward(&self, regions: &Regions, side: usize, to: &Self, to_regions: &mut Regions) {
        let peaks = turned(&self.peaks, side);
        let mut to = to.turned(side);
        for (to_region, region) in to_regions.iter_mut().zip(regions) {
            add_scaled(to_region, &to.sums, REGION_SUM_SCALE);
            add_scaled(to_region, &product(&to.squares, region), 2.0 * SQUARE_SCALE);
            // The first region that has the peak takes its gradient.
            let is_peak = each(region, &peaks, |sum, peak| f32::from(sum * PEAK_SCALE == peak));
            let taken = product(&to.peaks, &is_peak);
            add_scaled(to_region, &taken, PEAK_SCALE);
            add_scaled(&mut to.peaks, &taken, -1.0);
        }
    }

    #[inline(always)]
    fn turned(&self, side: usize) -> Self {
        Self {
            sums: turned(&self.sums, side),
            squares: turned(&self.squares, side),
            peaks: turned(&self.peaks, side),
        }
    }
}

/// The sum of a point's two regions.
#[inline(always)]
pub fn around(regions: &Regions, cell: Cell) -> Channels {
    let [a, b] = regions_of(cell);
    sum(&regions[a], &regions[b])
}
