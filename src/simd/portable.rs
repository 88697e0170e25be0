//! The instruction set that every CPU has, and the plain twin that tests hold the others to.

use std::array::from_fn;

use bytemuck::must_cast;

use super::isa::Isa;

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

macro_rules! per_lane {
    ($(fn $name:ident -> $type:ident = $operation:expr;)*) => {$(
        #[inline]
        fn $name(self, mut a: Self::$type, b: Self::$type) -> Self::$type {
            for lane in 0..32 {
                a[lane] = $operation(a[lane], b[lane]);
            }
            a
        }
    )*};
}

#[inline(always)]
fn product(a: i16, b: i16) -> i32 {
    i32::from(a) * i32::from(b)
}

impl Isa for Portable {
    const NAME: &'static str = "portable";
    type Vector = [i16; 32];
    type Bytes = [i8; 32];

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    per_lane! {
        fn add -> Vector = i16::wrapping_add;
        fn saturating_add -> Vector = i16::saturating_add;
        fn sub -> Vector = i16::wrapping_sub;
        fn min -> Vector = i16::min;
        fn max -> Vector = i16::max;
        fn rounded_product -> Vector = |a, b| ((product(a, b) + (1 << 14)) >> 15) as i16;
        fn saturating_add_bytes -> Bytes = i8::saturating_add;
    }

    #[inline]
    fn add_products(self, sums: [i16; 32], a: [i16; 32], b: [i16; 32]) -> [i16; 32] {
        let mut sums: [i32; 16] = must_cast(sums);
        for (pair, sum) in sums.iter_mut().enumerate() {
            let (even, odd) = (2 * pair, 2 * pair + 1);
            *sum =
                sum.wrapping_add(product(a[even], b[even]).wrapping_add(product(a[odd], b[odd])));
        }
        must_cast(sums)
    }

    #[inline]
    fn add_wide(self, a: [i16; 32], b: [i16; 32]) -> [i16; 32] {
        let [a, b]: [[i32; 16]; 2] = must_cast([a, b]);
        must_cast::<[i32; 16], _>(from_fn(|lane| a[lane].wrapping_add(b[lane])))
    }

    #[inline]
    fn add_neighbours(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let pairs: [[i32; 2]; 16] = must_cast([a, b]);
        must_cast(pairs.map(|[even, odd]| even.wrapping_add(odd)))
    }

    #[inline]
    fn total(self, wide: [i16; 32]) -> i32 {
        must_cast::<_, [i32; 16]>(wide).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline]
    fn narrow(self, wide: [[i16; 32]; 2], shift: u32) -> [i16; 32] {
        let saturated = |lane: i32| lane.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        must_cast::<_, [i32; 32]>(wide).map(|lane| saturated(lane >> shift))
    }

    #[inline]
    fn bytes_above(self, bytes: [i16; 32], limit: i8) -> u64 {
        let flags = must_cast::<_, [i8; 64]>(bytes).map(|byte| u8::from(byte > limit));
        // The product gathers the low bit of each of eight bytes.
        let gather =
            |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        u64::from_le_bytes(must_cast::<_, [[u8; 8]; 8]>(flags).map(gather))
    }

    #[inline]
    fn swap_halves_if(self, should: bool, bytes: [i8; 32]) -> [i8; 32] {
        let [low, high]: [[i8; 16]; 2] = must_cast(bytes);
        must_cast(if should { [high, low] } else { [low, high] })
    }

    #[inline]
    fn widen_positive(self, bytes: [i8; 32]) -> [i16; 32] {
        from_fn(|lane| bytes[lane].max(0).into())
    }
}
