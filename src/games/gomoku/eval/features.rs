//! What the network is told of a position: patterns, threats and where a move lies.

use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, STRIDE};
use crate::games::gomoku::board::patterns::{DIAGONAL, PATTERNS, PatternParts, Patterns};
use crate::games::gomoku::board::shape::{Ray, SIGHT, Shape};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::rule_table::Rule;
use crate::nn::LANES;
use crate::simd::Isa;
use crate::types::Colour;

/// Channels come in banks, each a vector wide. Half a bank is Black's view, and half White's.
pub const BANKS: usize = 1;
pub const HALF_BANK: usize = LANES / 2;
pub const CHANNELS: usize = BANKS * LANES;
/// The channels that describe a point as one colour sees it.
pub const VIEW: usize = CHANNELS / 2;

/// Each rule, and White in renju.
pub const ROLES: usize = 6;
const FORM_PAIRS: usize = Ray::FORMS * (Ray::FORMS + 1) / 2;
const POTENTIALS: usize = 26;
const SHAPE_PAIRS: usize = Shape::COUNT * Shape::COUNT;
pub const THREAT_PAIRS: usize = Threat::COUNT * Threat::COUNT;
/// Unordered pairs of distances up to `FAR`.
const OFFSETS: usize = (FAR + 1) * (FAR + 2) / 2;
const FAR: usize = 6;

/// The embeddings of exact patterns come first, and then those that many patterns share.
pub const EXACT_EMBEDDINGS: usize = 2 * FORM_PAIRS;
const BROAD_EMBEDDINGS: usize = POTENTIALS.pow(2) + (1 + ROLES) * SHAPE_PAIRS;
pub const PATTERN_EMBEDDINGS: usize = EXACT_EMBEDDINGS + BROAD_EMBEDDINGS;
const THREAT_EMBEDDINGS: usize = (1 + ROLES) * THREAT_PAIRS + (2 + ROLES) * Threat::COUNT;
pub const FIRST_EDGE_EMBEDDING: usize = PATTERN_EMBEDDINGS + THREAT_EMBEDDINGS;
/// Unordered pairs of the points that a five can use on the two sides of a point.
const LENGTH_PAIRS: usize = SIGHT * (SIGHT + 1) / 2;
const EDGE_EMBEDDINGS: usize = (1 + ROLES) * LENGTH_PAIRS + 4 * SIGHT;
pub const EMBEDDINGS: usize = FIRST_EDGE_EMBEDDING + EDGE_EMBEDDINGS;
const OFFSET_TERMS: usize = OFFSETS * Threat::COUNT;
pub const MOVE_TERMS: usize = ROLES * THREAT_PAIRS + 2 * OFFSET_TERMS;

/// The set of weights that a side uses.
#[inline(always)]
pub fn role(rule: Rule, colour: Colour) -> usize {
    rule.properties().roles[colour.index()]
}

#[inline(always)]
const fn unordered(a: usize, b: usize) -> usize {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    high * (high + 1) / 2 + low
}

#[inline(always)]
pub fn threat_pair(ours: Threat, theirs: Threat) -> usize {
    ours as usize * Threat::COUNT + theirs as usize
}

/// The id of the row for a point's threats, which are given by colour. These ids follow the patterns'.
#[inline(always)]
pub fn threats_id([black, white]: [Threat; 2]) -> u16 {
    const { assert!(PATTERNS + THREAT_PAIRS <= DIAGONAL) };
    // One product gives their `threat_pair`, in fewer steps than taking the two bytes apart.
    let both = u16::from_le_bytes([black as u8, white as u8]);
    PATTERNS as u16 + (both.wrapping_mul((Threat::COUNT as u16) << 8 | 1) >> 8)
}

/// The ids of an empty point's rows: its pattern in each direction, and then its threats.
pub type RowIds = [u16; 5];

#[inline(always)]
pub fn row_ids<I: Isa>(board: &Board<I>, cell: Cell) -> RowIds {
    let [a, b, c, d] = board.ids(cell);
    [a, b, c, d, threats_id(Colour::BOTH.map(|colour| board.threat(cell, colour)))]
}

/// By colour, the embeddings that add up to a row as it sees it. They go from the exact to the
/// broad, so that a rare row takes after similar ones.
pub type Features = [[u16; 5]; 2];

/// The features of each row whose id is below [`DIAGONAL`]. A line with no stone or edge in reach
/// has none, nor has a point with no threat.
pub fn all_features(rule: Rule) -> impl Iterator<Item = Option<Features>> {
    let patterns = Patterns::of(rule).parts.iter().map(move |parts| pattern_features(parts, rule));
    let threats = (0..THREAT_PAIRS).map(move |pair| {
        (pair > 0).then(|| threat_features([pair / Threat::COUNT, pair % Threat::COUNT], rule))
    });
    patterns.chain(threats)
}

fn threat_features(threats: [usize; 2], rule: Rule) -> Features {
    const SINGLES: usize = PATTERN_EMBEDDINGS + (1 + ROLES) * THREAT_PAIRS;
    Colour::BOTH.map(|colour| {
        let (ours, theirs) = (threats[colour.index()], threats[(!colour).index()]);
        let pair = PATTERN_EMBEDDINGS + ours * Threat::COUNT + theirs;
        let features = [
            pair + (1 + role(rule, colour)) * THREAT_PAIRS,
            pair,
            SINGLES + (2 + role(rule, colour)) * Threat::COUNT + ours,
            SINGLES + ours,
            SINGLES + Threat::COUNT + theirs,
        ];
        features.map(|feature| feature as u16)
    })
}

fn pattern_features(pattern: &PatternParts, rule: Rule) -> Option<Features> {
    if pattern.rays.as_flattened().iter().all(|ray| ray.stones == 0) {
        return edge_features(pattern.rays[0], rule);
    }
    let forms = pattern.rays.map(|[a, b]| unordered(a.form(), b.form()));
    let potentials = pattern.rays.map(potential);
    let view = |colour: Colour| {
        let (us, them) = (colour.index(), (!colour).index());
        let shapes = pattern.shapes[us] as usize * Shape::COUNT + pattern.shapes[them] as usize;
        let shapes = EXACT_EMBEDDINGS + POTENTIALS.pow(2) + shapes;
        let features = [
            forms[us],
            FORM_PAIRS + forms[them],
            EXACT_EMBEDDINGS + potentials[us] * POTENTIALS + potentials[them],
            shapes,
            shapes + (1 + role(rule, colour)) * SHAPE_PAIRS,
        ];
        features.map(|feature| feature as u16)
    };
    Some(Colour::BOTH.map(view))
}

/// For a line with no stones.
fn edge_features(rays: [Ray; 2], rule: Rule) -> Option<Features> {
    const SINGLES: usize = FIRST_EDGE_EMBEDDING + (1 + ROLES) * LENGTH_PAIRS;
    let [a, b] = rays.map(|ray| usize::from(ray.length).min(SIGHT - 1));
    let pair = FIRST_EDGE_EMBEDDING + unordered(a, b);
    let view = |colour: Colour| {
        let features = [
            pair + (1 + role(rule, colour)) * LENGTH_PAIRS,
            pair,
            SINGLES + a.min(b),
            SINGLES + SIGHT + a.max(b),
            SINGLES + 2 * SIGHT + a + b,
        ];
        features.map(|feature| feature as u16)
    };
    (a.min(b) < SIGHT - 1).then(|| Colour::BOTH.map(view))
}

/// The most stones in any window of five through the point, and how many windows have that many.
fn potential([a, b]: [Ray; 2]) -> usize {
    let stones = |ray: Ray, points: u8| (ray.stones % (1 << points)).count_ones() as usize;
    let fits = |&before: &u8| before <= a.length && SIGHT as u8 - 1 - before <= b.length;
    let windows =
        (0..SIGHT as u8).filter(fits).map(|n| stones(a, n) + stones(b, SIGHT as u8 - 1 - n));
    windows.clone().max().map_or(0, |most| most * SIGHT + windows.filter(|&n| n == most).count())
}

/// A move has three terms: for its threats, and for where it lies from each side's last stone.
/// This is where each kind begins among the move terms.
pub fn first_terms(role: usize) -> [usize; 3] {
    let by_offset = ROLES * THREAT_PAIRS;
    [role * THREAT_PAIRS, by_offset, by_offset + OFFSET_TERMS]
}

/// The column and row of each of the last two stones. One that is not known is far from everything.
#[derive(Clone, Copy)]
pub struct LastStones([[u16; 2]; 2]);

impl LastStones {
    #[inline(always)]
    pub fn new<I: Isa>(board: &Board<I>) -> Self {
        let place = |cell: Cell| [cell.column() as u16, cell.row() as u16];
        Self([1, 2].map(|ago| board.recent(ago).map_or([2 * STRIDE as u16; 2], place)))
    }

    /// A move's term of each kind, from its cell and what each side would make there. It has no
    /// branch or table, so that a loop over moves is vectorised.
    #[inline(always)]
    pub fn terms(self, cell: u16, ours: u16, theirs: u16) -> [u16; 3] {
        const THREATS: u16 = Threat::COUNT as u16;
        let offset = |[column, row]: [u16; 2]| {
            let (dx, dy) =
                (column.abs_diff(cell % STRIDE as u16), row.abs_diff(cell / STRIDE as u16));
            let (low, high) = (dx.min(dy), dx.max(dy).min(FAR as u16 + 1));
            (high * (high + 1) / 2 + low).min(OFFSETS as u16 - 1) * THREATS
        };
        [ours * THREATS + theirs, offset(self.0[0]) + theirs, offset(self.0[1]) + ours]
    }
}

/// The channels with view `first` in front. Doing it twice gives them back.
#[inline(always)]
pub fn turned<T: Copy>(channels: &[T; CHANNELS], first: usize) -> [T; CHANNELS] {
    let halves = channels.as_chunks::<HALF_BANK>().0;
    let mut turned = *channels;
    for (index, half) in turned.as_chunks_mut().0.iter_mut().enumerate() {
        *half = halves[(index ^ first) % (2 * BANKS)];
    }
    turned
}
