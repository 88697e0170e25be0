//! Stable sorts for code that is not hot.
//!
//! Each call of a slice's own sort compiles a copy of it, which adds 2 KB to the download of the
//! WebAssembly. These share one copy, which sorts indices.

use std::cmp::Ordering;

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // This follows one cycle of the permutation, and marks each place in it as done.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items = Vec::from_iter((0..length).map(|index| (rng.u8(..20), index)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
