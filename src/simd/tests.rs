use std::array::from_fn;

use bytemuck::must_cast;

use super::*;

/// The result of every operation, on lanes that are often the extremes.
fn results<I: Isa>(isa: I, seed: u64) -> ([[i16; 32]; 12], u64, i32) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut lane = || if rng.bool() { rng.i16(..) } else { [i16::MIN, i16::MAX][rng.usize(..2)] };
    let rows: [[i16; 32]; 3] = from_fn(|_| from_fn(|_| lane()));
    let [a, b, c] = rows.map(|row| isa.load(&row));
    let [x, y]: [I::Bytes; 2] = must_cast(rows[0]);
    let vectors = [
        isa.add(a, b),
        isa.saturating_add(a, b),
        isa.sub(a, b),
        isa.min(a, b),
        isa.max(a, b),
        isa.rounded_product(a, isa.max(b, isa.splat(-i16::MAX))),
        isa.add_products(a, b, c),
        must_cast([isa.saturating_add_bytes(x, y), isa.swap_halves_if(seed % 2 == 1, x)]),
        isa.add_wide(a, b),
        isa.add_neighbours(a, b),
        isa.narrow([a, b], seed as u32 % 20),
        isa.widen_positive(y),
    ];
    (vectors.map(|vector| isa.store(vector)), isa.bytes_above(a, rng.i8(..)), isa.dot(a, b))
}

#[test]
fn every_instruction_set_gives_the_same_bits_even_on_overflow() {
    for simd in Simd::to_test() {
        for seed in 0..200 {
            let plain = results(Portable, seed);
            assert_eq!(with_isa!(simd, isa => results(isa, seed)), plain, "{simd:?}");
        }
    }
}

#[test]
fn bits_are_listed_in_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for simd in Simd::to_test() {
        for _ in 0..200 {
            let words = from_fn(|_| [0, u64::MAX, rng.u64(..)][rng.usize(..3)]);
            let is_set = |&bit: &u16| words[usize::from(bit) / 64] >> (bit % 64) & 1 == 1;
            let mut places = [0; 512];
            let count = with_isa!(simd, isa => isa.list_bits(&words, &mut places));
            assert_eq!(places[..count], Vec::from_iter((0..512).filter(is_set)), "{simd:?}");
        }
    }
}

#[test]
fn a_look_up_is_plain_indexing() {
    fn check<T: bytemuck::Pod + Into<i16>, const N: usize>(table: [T; N]) {
        let mut rng = fastrand::Rng::with_seed(1);
        for simd in Simd::to_test() {
            for count in 0..=32 {
                let indices = from_fn(|_| rng.u16(..));
                let plain = indices.map(|index| table[usize::from(index) % N].into());
                let found = with_isa!(simd, isa => isa.look_up(&table, &indices, count));
                assert_eq!(found[..count], plain[..count], "{simd:?}");
            }
        }
    }
    let mut rng = fastrand::Rng::with_seed(2);
    check::<u8, 512>(from_fn(|_| rng.u8(..)));
    check::<i16, 256>(from_fn(|_| rng.i16(..)));
    check::<i16, 512>(from_fn(|_| rng.i16(..)));
}
