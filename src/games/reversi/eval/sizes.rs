//! What the evaluation of each board size is made of.
//!
//! Each shape is named once, and its copies come from the board's symmetries. Stored weights
//! follow the order of the shapes and of their squares, so a change here needs a new layout.

use super::patterns::Patterns;
use crate::games::Family;
use crate::games::reversi::board::{Eight, Four, Geometry, Six, Ten};

/// The game is cut into this many parts, each with its own pattern weights.
pub const PHASES: usize = 7;

/// A board size with an evaluation.
pub trait Evaluated: Geometry {
    const FAMILY: Family;
    const PATTERNS: &'static Patterns;
    /// The empty squares at which each phase but the first begins.
    const PHASE_STARTS: [usize; PHASES - 1];
    /// Whether a network can correct the patterns' sum.
    const HAS_NETWORK: bool = Self::SIZE == 8;

    /// The weights file in the binary. On WebAssembly the host has it, so that a page downloads
    /// only the sizes that it plays.
    fn embedded() -> &'static [u8];

    #[inline(always)]
    fn phase(empties: i32) -> usize {
        let phases = &const { phases(Self::PHASE_STARTS) };
        phases[empties as usize % phases.len()].into()
    }
}

/// The phase of each count of empty squares.
const fn phases(starts: [usize; PHASES - 1]) -> [u8; 128] {
    let mut phases = [0; 128];
    let mut phase = 0;
    let mut empties = 0;
    while empties < phases.len() {
        phase += (phase < starts.len() && empties == starts[phase]) as usize;
        phases[empties] = phase as u8;
        empties += 1;
    }
    phases
}

macro_rules! evaluated {
    ($size:ty, family $family:literal, $file:literal, phases from $starts:expr, $shapes:expr) => {
        impl Evaluated for $size {
            const FAMILY: Family = Family($family);
            const PATTERNS: &'static Patterns = {
                static PATTERNS: Patterns = Patterns::new::<$size>(&$shapes);
                &PATTERNS
            };
            const PHASE_STARTS: [usize; PHASES - 1] = $starts;

            #[cfg(not(target_family = "wasm"))]
            fn embedded() -> &'static [u8] {
                include_bytes!(concat!("embedded/", $file))
            }

            #[cfg(target_family = "wasm")]
            fn embedded() -> &'static [u8] {
                (crate::host::Host::installed().weights)(concat!("reversi-", $file))
            }
        }
    };
}

evaluated!(Four, family 3, "4x4.weights", phases from [2, 4, 6, 8, 10, 12], [
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 b2 c3 d4",
]);

evaluated!(Six, family 4, "6x6.weights", phases from [8, 11, 14, 17, 20, 24], [
    "b2 a1 b1 c1 d1 e1 f1 e2",    // an edge and its X-squares
    "a1 b1 a2 b2 c1 c2 d1 d2",    // 2x4 from a corner
    "b1 c1 d1 e1 b2 c2 d2 e2",    // the middle of an edge
    "a1 b1 a2 b2 c1 a3 c2 b3 c3", // a corner's 3x3
    "b2 c2 d2 b3 c3 d3 b4 c4 d4", // the 3x3 inside it
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "b1 c2 d3 e4 f5",
    "c1 d2 e3 f4",
]);

evaluated!(Eight, family 1, "8x8.weights", phases from [10, 16, 22, 28, 35, 43], [
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2", // an edge and its X-squares
    "a1 b1 a2 b2 c1 c2 d1 d2 e1 e2", // 2x5 from a corner
    "a1 h1 c1 d1 e1 f1 c2 d2 e2 f2", // the middle of an edge, and its corners
    "a1 b1 a2 b2 c1 a3 c2 b3 d1 a4", // a corner's triangle
    "a1 b1 a2 b2 c1 a3 c2 b3 c3",    // a corner's 3x3
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",    // the 3x3 inside it
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
]);

evaluated!(Ten, family 5, "10x10.weights", phases from [12, 20, 29, 40, 53, 70], [
    "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1", // an edge
    "a1 b1 a2 b2 c1 c2 d1 e1",       // from a corner along it
    "a1 b1 a2 b2 c1 a3 c2 b3 c3",    // a corner's 3x3
    "d1 e1 f1 g1 d2 e2 f2 g2",       // the middle of an edge
    "d2 e2 f2 g2 d3 e3 f3 g3",
    "b2 c2 d2 b3 c3 d3 b4 c4",
    "b2 c2 d2 e2 f2 g2 h2 i2",
    "b3 c3 d3 e3 f3 g3 h3 i3",
    "b4 c4 d4 e4 f4 g4 h4 i4",
    "b5 c5 d5 e5 f5 g5 h5 i5",
    "a1 b2 c3 d4 e5 f6",
    "c2 d3 e4 f5 g6 h7 i8",
    "c1 d2 e3 f4 g5 h6 i7 j8",
    "d1 e2 f3 g4 h5 i6 j7",
    "e1 f2 g3 h4 i5 j6",
]);
