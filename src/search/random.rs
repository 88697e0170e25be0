//! Random choices that one seed makes alike on every machine.
//!
//! Fastrand's own `usize`, `choice` and `shuffle` draw other numbers where a `usize` has 32 bits, as
//! on WebAssembly.

use fastrand::Rng;

/// An index below `count`, which is not zero.
#[inline]
pub fn index(rng: &mut Rng, count: usize) -> usize {
    rng.u64(..count as u64) as usize
}

/// One of `items`, unless there are none.
pub fn choice<T>(rng: &mut Rng, mut items: Vec<T>) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(index(rng, items.len())))
}

pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, index(rng, last + 1));
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    #[test]
    fn the_choices_are_those_of_fastrand_with_64_bits() {
        let mut ours = Rng::with_seed(1);
        let mut theirs = ours.clone();
        for count in 0..40 {
            let mut items = Vec::from_iter(0..count);
            let mut expected = items.clone();
            shuffle(&mut ours, &mut items);
            theirs.shuffle(&mut expected);
            assert_eq!(items, expected);
            assert_eq!(choice(&mut ours, items), theirs.choice(expected));
        }
    }
}
