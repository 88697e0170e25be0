//! Fitting the hidden layer as if each of its inputs had a mean of zero.
//!
//! The pools are all positive, so a step that lowers one of a unit's weights lowers most of them, and
//! half the units soon never fire again. The fit therefore steps in terms of each pool less its
//! *centre*, a running mean. Between steps the centres are folded into the biases, so that nothing
//! else need know of them.

use crate::games::gomoku::eval::network::{Network, Pools};
use crate::nn::vector::add_scaled;

/// The share of the way that a centre moves towards each batch's mean.
const FOLLOWING: f32 = 0.05;

/// The pools of some positions, added up.
#[derive(Clone, Copy)]
pub struct PoolMeans {
    totals: Pools,
    positions: f32,
}

impl PoolMeans {
    pub const ZERO: Self = Self { totals: [[0.0; _]; _], positions: 0.0 };

    #[inline(always)]
    pub fn add(&mut self, pools: &Pools) {
        for (total, pool) in self.totals.iter_mut().zip(pools) {
            add_scaled(total, pool, 1.0);
        }
        self.positions += 1.0;
    }

    /// Moves `centres` this share of the way to the means, if there are any.
    fn attract(&self, centres: &mut Pools, share: f32) {
        let totals = self.totals.as_flattened().iter().filter(|_| self.positions > 0.0);
        for (centre, total) in centres.as_flattened_mut().iter_mut().zip(totals) {
            *centre += share * (total / self.positions - *centre);
        }
    }
}

pub struct Centres(pub Pools);

impl Centres {
    pub fn at(means: &PoolMeans) -> Self {
        let mut centres = [[0.0; _]; _];
        means.attract(&mut centres, 1.0);
        Self(centres)
    }

    pub fn follow(&mut self, means: &PoolMeans) {
        means.attract(&mut self.0, FOLLOWING);
    }

    /// Turns the biases for the pools into those for the pools less their centres.
    pub fn unfold(&self, network: &mut Network) {
        self.add_to_biases(network, 1.0);
    }

    /// The reverse.
    pub fn fold(&self, network: &mut Network) {
        self.add_to_biases(network, -1.0);
    }

    fn add_to_biases(&self, network: &mut Network, sign: f32) {
        let layers = network.pool_layers().into_iter().zip(&self.0);
        let outputs = layers.fold([0.0; _], |sums, (layer, centre)| layer.forward(centre, sums));
        network.bias_by_role.iter_mut().for_each(|bias| add_scaled(bias, &outputs, sign));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::board::Board;
    use crate::games::gomoku::eval::Weights;
    use crate::games::gomoku::rule_table::Rule;
    use crate::simd::Portable;
    use crate::types::{Colour, Grid};

    #[test]
    fn unfolded_biases_give_the_same_outputs_from_centred_pools() {
        let board = Board::new(Portable, Rule::Renju, &Grid::new(15), Colour::White);
        let mut means = PoolMeans::ZERO;
        [0.5, 1.5].iter().for_each(|&each| means.add(&[[each; _]; _]));
        let centres = Centres::at(&means);
        let mut network = Weights::default().network().clone();
        let plain = network.hidden(&board, &[[1.25; _]; _]);
        let is_plain = |hidden: &[f32]| hidden.iter().zip(plain).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(!is_plain(&network.hidden(&board, &[[0.25; _]; _])));
        centres.unfold(&mut network);
        assert!(is_plain(&network.hidden(&board, &[[0.25; _]; _])));
        centres.fold(&mut network);
        assert!(is_plain(&network.hidden(&board, &[[1.25; _]; _])));
    }
}
