//! The scan for threats in AVX2, beside its portable twin.
#![allow(unsafe_code)]

use super::cell::{PerCell, Set};
use super::threat::Threat;
use crate::simd::{Isa, Portable};

/// The board's vector operations, for one instruction set.
pub trait Kernel: Isa {
    /// The cells whose threat is `least` or stronger.
    fn at_least(self, threats: &PerCell<Threat>, least: Threat) -> Set;
}

impl Kernel for Portable {
    #[inline]
    fn at_least(self, threats: &PerCell<Threat>, least: Threat) -> Set {
        const ONES: u64 = u64::MAX / 255;
        let mut set = Set::EMPTY;
        for (index, eight) in threats.0.as_chunks::<8>().0.iter().enumerate() {
            // The sum carries into a byte's top bit if it passes; the product gathers those bits.
            let bytes = u64::from_le_bytes(eight.map(|threat| threat as u8));
            let passed = (bytes + (128 - least as u64) * ONES) >> 7 & ONES;
            set.0[index / 8] |= passed.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (index % 8 * 8);
        }
        set
    }
}

#[cfg(target_arch = "x86_64")]
impl Kernel for crate::simd::Avx2 {
    #[inline(always)]
    fn at_least(self, threats: &PerCell<Threat>, least: Threat) -> Set {
        use std::arch::x86_64::*;

        let mut set = Set::EMPTY;
        for (index, chunk) in threats.0.as_chunks::<32>().0.iter().enumerate() {
            // SAFETY: an `Avx2` proves the instructions, and the chunk is 32 bytes long.
            let passed = unsafe {
                let bytes = _mm256_loadu_si256(chunk.as_ptr().cast());
                let below = _mm256_set1_epi8(least as i8 - 1);
                _mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, below))
            };
            set.0[index / 2] |= u64::from(passed.cast_unsigned()) << (index % 2 * 32);
        }
        set
    }
}
