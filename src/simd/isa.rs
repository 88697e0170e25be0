//! What every instruction set implements.

use bytemuck::{Pod, must_cast};

/// An instruction set. Holding a value proves that this CPU runs it.
///
/// Every set gives the same bits. Sums wrap unless the name says that they saturate.
pub trait Isa: Copy + Send + Sync {
    const NAME: &'static str;

    /// 64 bytes in registers. Its lanes have 16 bits, unless an operation says otherwise.
    type Vector: Pod;
    /// 32 lanes of 8 bits in registers.
    type Bytes: Pod;

    /// Runs `body` as a function of its own, compiled for this instruction set.
    ///
    /// Only code inlined into `body` gains, so mark the closure and the small functions under it
    /// `#[inline(always)]`. A recursive function wraps its whole body in this.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The products, rounded to drop their low 15 bits. The sets differ on `i16::MIN` squared.
    fn rounded_product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds to each 32-bit lane of `sums` the products of the two lanes of `a` and `b` beside it.
    fn add_products(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The sums of 32-bit lanes.
    fn add_wide(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The sum of each two neighbouring 32-bit lanes: those of `a`, and then those of `b`.
    fn add_neighbours(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The sum of all the 32-bit lanes.
    fn total(self, wide: Self::Vector) -> i32;
    /// The 32-bit lanes of both, in order, less their low `shift` bits and saturated to 16.
    fn narrow(self, wide: [Self::Vector; 2], shift: u32) -> Self::Vector;
    /// A bit for each signed 8-bit lane that is above `limit`.
    fn bytes_above(self, bytes: Self::Vector, limit: i8) -> u64;

    fn saturating_add_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn swap_halves_if(self, should: bool, bytes: Self::Bytes) -> Self::Bytes;
    /// Each byte in a 16-bit lane, or zero if it is negative.
    fn widen_positive(self, bytes: Self::Bytes) -> Self::Vector;

    /// Writes the place of each set bit, in order, and returns how many there are. Anything may
    /// follow them in `places`.
    #[inline(always)]
    fn list_bits(self, words: &[u64; 8], places: &mut [u16; 512]) -> usize {
        let mut count = 0;
        for (index, mut word) in words.iter().copied().enumerate() {
            while word != 0 {
                places[count % 512] = (64 * index) as u16 + word.trailing_zeros() as u16;
                word &= word - 1;
                count += 1;
            }
        }
        count
    }

    /// The table's entry for each of the first `count` indices, modulo its length. Anything may
    /// follow them. `N` is 256 or 512, and an entry has 8 bits with no sign or 16.
    #[inline(always)]
    fn look_up<T: Pod + Into<i16>, const N: usize>(
        self,
        table: &[T; N],
        indices: &[u16; 32],
        count: usize,
    ) -> [i16; 32] {
        let mut entries = [0; 32];
        let fours = entries.as_chunks_mut::<4>().0.iter_mut().zip(indices.as_chunks::<4>().0);
        for (entries, indices) in fours.take(count.div_ceil(4)) {
            for lane in 0..4 {
                entries[lane] = table[usize::from(indices[lane]) % N].into();
            }
        }
        entries
    }

    /// Any 64 bytes of numbers, as a vector.
    #[inline(always)]
    fn load(self, lanes: &impl Pod) -> Self::Vector {
        must_cast(*lanes)
    }

    #[inline(always)]
    fn store<T: Pod>(self, vector: Self::Vector) -> T {
        must_cast(vector)
    }

    #[inline(always)]
    fn splat(self, lane: i16) -> Self::Vector {
        must_cast([lane; 32])
    }

    #[inline(always)]
    fn splat_wide(self, lane: i32) -> Self::Vector {
        must_cast([lane; 16])
    }

    /// The [`Self::total`] of each, for less than taking them one by one costs.
    #[inline(always)]
    fn totals(self, wide: &[[i32; 16]; 16]) -> [i32; 16] {
        let mut sums = [self.splat(0); 8];
        for (sum, [a, b]) in sums.iter_mut().zip(wide.as_chunks().0) {
            *sum = self.add_neighbours(self.load(a), self.load(b));
        }
        for count in [4, 2, 1] {
            for index in 0..count {
                sums[index] = self.add_neighbours(sums[2 * index], sums[2 * index + 1]);
            }
        }
        self.store(sums[0])
    }

    /// The sum of all the lanes' products.
    #[inline(always)]
    fn dot(self, a: Self::Vector, b: Self::Vector) -> i32 {
        self.total(self.add_products(self.splat(0), a, b))
    }
}

/// Implements methods of [`Isa`] that take arrays of registers, by an expression for one register.
macro_rules! per_register {
    ($(fn $name:ident($first:ident $(, $rest:ident)*) -> $type:ident = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name(self, mut $first: Self::$type $(, $rest: Self::$type)*) -> Self::$type {
            for (index, register) in $first.iter_mut().enumerate() {
                let $first = *register;
                $(let $rest = $rest[index];)*
                // SAFETY: `self` proves the instructions, which touch no memory.
                *register = unsafe { $body };
            }
            $first
        }
    )*};
}
pub(super) use per_register;
