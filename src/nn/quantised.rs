//! Dense layers in whole numbers, as the searches run them.

use std::array::from_fn;

use crate::simd::Isa;

/// The inputs of a layer, and the most outputs that it can have.
pub const LAYER_WIDTH: usize = 32;
/// The sums that one vector holds.
const SUMS: usize = 16;

/// A layer's 32-bit sums. Those past its outputs are left as they are.
pub type Sums<I> = [<I as Isa>::Vector; LAYER_WIDTH / SUMS];

/// The weights of a layer with `N` outputs: for each pair of inputs, the pair for each output.
#[repr(align(64))]
pub struct Matrix<const N: usize>([[[i16; 2]; N]; LAYER_WIDTH / 2]);

impl<const N: usize> Matrix<N> {
    /// From the weight for each input and output.
    pub fn new(weight: impl Fn(usize, usize) -> i16) -> Self {
        const { assert!(N.is_multiple_of(SUMS) && N <= LAYER_WIDTH) };
        Self(from_fn(|pair| from_fn(|output| from_fn(|odd| weight(2 * pair + odd, output)))))
    }

    /// `sums`, plus this matrix times `inputs`. Sums wrap, since a file may hold any weights.
    #[inline(always)]
    pub fn add_product<I: Isa>(&self, isa: I, mut sums: Sums<I>, inputs: I::Vector) -> Sums<I> {
        // Broadcasts from memory beat extracting lanes from registers.
        let pairs: [i32; LAYER_WIDTH / 2] = isa.store(inputs);
        let pairs = std::hint::black_box(&pairs);
        for (&pair, weights) in pairs.iter().zip(&self.0) {
            for (sum, weights) in sums.iter_mut().zip(weights.as_chunks::<SUMS>().0) {
                *sum = isa.add_products(*sum, isa.splat_wide(pair), isa.load(weights));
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
        let plain: [i32; 32] = from_fn(|output| {
            let product = |at: usize| i64::from(inputs[at]) * i64::from(weights[at][output]);
            (7 + (0..32).map(product).sum::<i64>()) as i32
        });
        let wide = Matrix::<32>::new(|input, output| weights[input][output]);
        let narrow = Matrix::<16>::new(|input, output| weights[input][output]);
        for simd in Simd::to_test() {
            with_isa!(simd, isa => {
                let (sums, inputs) = (must_cast([7i32; 32]), isa.load(&inputs));
                let all: [i32; 32] = must_cast(wide.add_product(isa, sums, inputs));
                let half: [i32; 32] = must_cast(narrow.add_product(isa, sums, inputs));
                assert_eq!((all, &half[..16], &half[16..]), (plain, &plain[..16], &[7; 16][..]));
            });
        }
    }
}
