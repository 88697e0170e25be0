//! Dense layers in whole numbers, as the searches run them.

use std::array::from_fn;

use crate::simd::Isa;

/// The 16-bit lanes of a vector.
pub const LANES: usize = 32;
/// The 32-bit sums that one vector holds.
pub const SUMS: usize = LANES / 2;
/// A layer takes its inputs in groups of half a vector.
const PAIRS: usize = LANES / 4;

/// The weights from `GROUPS` times 16 inputs to `BLOCKS` times 16 outputs: for each pair of inputs,
/// the pair for each output.
#[repr(align(64))]
pub struct Matrix<const GROUPS: usize, const BLOCKS: usize>(
    [[[[[i16; 2]; SUMS]; BLOCKS]; PAIRS]; GROUPS],
);

impl<const GROUPS: usize, const BLOCKS: usize> Matrix<GROUPS, BLOCKS> {
    /// From the weight for each input and output.
    pub fn new(weight: impl Fn(usize, usize) -> i16) -> Self {
        let from_pair = |pair: usize| {
            from_fn(|block| from_fn(|at| from_fn(|odd| weight(2 * pair + odd, block * SUMS + at))))
        };
        Self(from_fn(|group| from_fn(|pair| from_pair(group * PAIRS + pair))))
    }

    /// `sums`, plus this matrix times `inputs`. Sums wrap, since a file may hold any weights.
    ///
    /// If `is_swapped`, the halves of each vector of inputs change places, which costs nothing here.
    #[inline(always)]
    pub fn add_product<I: Isa>(
        &self,
        isa: I,
        mut sums: [I::Vector; BLOCKS],
        inputs: &[I::Vector],
        is_swapped: bool,
    ) -> [I::Vector; BLOCKS] {
        // Broadcasts from memory beat extracting lanes from registers.
        // And if the loop were unrolled, the compiler would keep all its products on the stack.
        let groups: &[[i32; PAIRS]] = bytemuck::cast_slice(std::hint::black_box(inputs));
        for (group, pairs) in groups.iter().enumerate() {
            let weights = &self.0[(group ^ usize::from(is_swapped)) % GROUPS];
            for (&pair, weights) in pairs.iter().zip(weights) {
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = isa.add_products(*sum, isa.splat_wide(pair), isa.load(weights));
                }
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::must_cast;

    use super::*;
    use crate::simd::{Simd, with_isa};

    #[test]
    fn a_product_is_the_plain_sum_in_every_instruction_set() {
        let mut rng = fastrand::Rng::with_seed(1);
        let weights: [[i16; 32]; 32] = from_fn(|_| from_fn(|_| rng.i16(..)));
        let inputs: [i16; 32] = from_fn(|_| rng.i16(..));
        let plain = |swap: usize| -> [i32; 32] {
            from_fn(|output| {
                let product =
                    |at: usize| i64::from(inputs[at ^ swap]) * i64::from(weights[at][output]);
                (7 + (0..32).map(product).sum::<i64>()) as i32
            })
        };
        let matrix = Matrix::<2, 2>::new(|input, output| weights[input][output]);
        for simd in Simd::to_test() {
            with_isa!(simd, isa => {
                let (sums, inputs) = (must_cast([7i32; 32]), [isa.load(&inputs)]);
                let product = |is_swapped| -> [i32; 32] {
                    must_cast(matrix.add_product(isa, sums, &inputs, is_swapped))
                };
                assert_eq!([product(false), product(true)], [plain(0), plain(16)]);
            });
        }
    }
}
