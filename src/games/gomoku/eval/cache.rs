//! The network's latest outputs. A search meets two positions in five again, by another order of
//! moves or in its next iteration.

use super::network::Swing;

/// They fit a core's own cache.
const ENTRIES: usize = 1 << 15;
/// A stored swing of one.
const SWING_UNIT: f32 = 16.0;

/// What the network says of one position.
#[derive(Clone, Copy, Default)]
pub struct Outputs {
    /// The high half of the position's hash, with a bit set that an unused entry lacks.
    check: u32,
    value: i16,
    swing: [i8; 2],
}

impl Outputs {
    /// Points for the side to move.
    #[inline(always)]
    pub fn value(self) -> i32 {
        self.value.into()
    }

    #[inline(always)]
    pub fn swing(self) -> Swing {
        let [fall, rise] = self.swing.map(|it| f32::from(it) / SWING_UNIT);
        Swing { fall, rise }
    }
}

pub struct Cache(Box<[Outputs; ENTRIES]>);

impl Cache {
    pub fn new() -> Self {
        // An array of this size might not fit on the stack.
        Self(vec![Outputs::default(); ENTRIES].try_into().ok().expect("it has `ENTRIES` entries"))
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Outputs> {
        Some(self.0[hash as usize % ENTRIES]).filter(|entry| entry.check == check(hash))
    }

    /// Returns the outputs as they are stored, so that a search cannot tell a hit from a miss.
    #[inline(always)]
    pub fn put(&mut self, hash: u64, value: i32, swing: Swing) -> Outputs {
        let whole = |x: f32| ((x * SWING_UNIT + 128.5) as u8 ^ 0x80) as i8;
        let outputs = Outputs {
            check: check(hash),
            value: value.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            swing: [whole(swing.fall), whole(swing.rise)],
        };
        self.0[hash as usize % ENTRIES] = outputs;
        outputs
    }
}

#[inline(always)]
fn check(hash: u64) -> u32 {
    (hash >> 32) as u32 | 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_come_back_rounded_and_only_for_their_own_position() {
        let mut cache = Cache::new();
        assert!(cache.get(0).is_none());
        cache.put(5, -40_000, Swing { fall: -0.49, rise: 100.0 });
        let (value, swing) = cache.get(5).map(|it| (it.value(), it.swing())).unwrap();
        assert_eq!((value, swing.fall, swing.rise), (-32768, -0.5, 127.0 / 16.0));
        assert!(cache.get(5 | 1 << 40).is_none());
    }
}
