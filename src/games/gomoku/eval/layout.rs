//! The network's parameters as one flat list, which the fit and the search both read.

use std::ops::Range;

use crate::games::gomoku::board::cell::{Cell, PerCell, STRIDE};
use crate::games::gomoku::board::patterns::{DIAGONAL, PatternParts};
use crate::games::gomoku::board::shape::{Ray, SIGHT, Shape};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::rule_table::Rule;
use crate::nn::vector::add_scaled;
use crate::types::Colour;

/// Channels that describe a point as one colour sees it.
pub const VIEW: usize = 16;
/// Black's view, then White's.
pub const CHANNELS: usize = 2 * VIEW;
pub const HIDDEN: usize = 32;
pub const NARROW: usize = 16;
/// A point's channels are clipped to between zero and this.
pub const CEILING: f32 = 3.0;
/// Brings the sums over all points to about one.
pub const POOLING: f32 = 1.0 / 16.0;
/// The same for the regions' squares and peaks, and for their part in the policy.
pub const SQUARE_SCALE: f32 = 1.0 / 64.0;
pub const PEAK_SCALE: f32 = 1.0 / 8.0;
pub const REGION_POLICY_SCALE: f32 = 1.0 / 4.0;

/// Each rule, and White in renju.
const ROLES: usize = 6;
const FORM_PAIRS: usize = Ray::FORMS * (Ray::FORMS + 1) / 2;
const POTENTIALS: usize = 26;
const SHAPE_PAIRS: usize = Shape::COUNT * Shape::COUNT;
const THREAT_PAIRS: usize = Threat::COUNT * Threat::COUNT;
/// Unordered pairs of distances up to `FAR`.
const OFFSETS: usize = (FAR + 1) * (FAR + 2) / 2;
const FAR: usize = 6;

/// A table of `rows` vectors, `N` wide, among the parameters.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    start: usize,
    rows: usize,
}

impl<const N: usize> Block<N> {
    const fn after<const M: usize>(earlier: Block<M>, rows: usize) -> Self {
        Self { start: earlier.range().end, rows }
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * N
    }

    #[inline(always)]
    pub fn of(self, parameters: &[f32]) -> &[[f32; N]] {
        parameters[self.range()].as_chunks().0
    }

    #[inline(always)]
    pub fn of_mut(self, parameters: &mut [f32]) -> &mut [[f32; N]] {
        parameters[self.range()].as_chunks_mut().0
    }
}

/// The embeddings of exact patterns come first, and then those that many patterns share.
pub const EXACT_EMBEDDINGS: usize = 2 * FORM_PAIRS;
const BROAD_EMBEDDINGS: usize = POTENTIALS.pow(2) + (1 + ROLES) * SHAPE_PAIRS;
/// Indexed by [`features`].
pub const EMBEDDINGS: Block<VIEW> = Block { start: 0, rows: EXACT_EMBEDDINGS + BROAD_EMBEDDINGS };
pub const POOLED_TO_HIDDEN: Block<HIDDEN> = Block::after(EMBEDDINGS, CHANNELS);
pub const HIDDEN_BY_ROLE: Block<HIDDEN> = Block::after(POOLED_TO_HIDDEN, ROLES);
/// By the strongest threat of each side.
pub const HIDDEN_BY_THREATS: Block<HIDDEN> = Block::after(HIDDEN_BY_ROLE, THREAT_PAIRS);
/// Each of these three has its bias as a last row.
pub const HIDDEN_TO_NARROW: Block<NARROW> = Block::after(HIDDEN_BY_THREATS, HIDDEN + 1);
pub const NARROW_TO_VALUE: Block<1> = Block::after(HIDDEN_TO_NARROW, NARROW + 1);
pub const HIDDEN_TO_POLICY: Block<CHANNELS> = Block::after(NARROW_TO_VALUE, HIDDEN + 1);
/// Indexed by [`MoveContext::features`].
pub const MOVE_TERMS: Block<1> = Block::after(HIDDEN_TO_POLICY, MOVE_TERM_COUNT);
pub const MOVE_TERM_COUNT: usize = ROLES * THREAT_PAIRS + 2 * OFFSETS * Threat::COUNT;
/// Layout 1 ends here, and is this layout with the rest zero.
pub const LAYOUT_1_PARAMETERS: usize = MOVE_TERMS.range().end;
/// From the sum over the regions of each channel's square, and from its greatest value in any.
pub const SQUARES_TO_HIDDEN: Block<HIDDEN> = Block::after(MOVE_TERMS, CHANNELS);
pub const PEAKS_TO_HIDDEN: Block<HIDDEN> = Block::after(SQUARES_TO_HIDDEN, CHANNELS);
/// How the policy weights grow with the channels of a move's regions. The bias is the last row.
pub const HIDDEN_TO_REGION_POLICY: Block<CHANNELS> = Block::after(PEAKS_TO_HIDDEN, HIDDEN + 1);
/// Layout 2 ends here.
pub const LAYOUT_2_PARAMETERS: usize = HIDDEN_TO_REGION_POLICY.range().end;
/// For each embedding, what it gains on a diagonal and loses on a row or a column. Stones lie
/// further apart on a diagonal, so other lines meet it in other ways.
pub const SLANTS: Block<VIEW> = Block::after(HIDDEN_TO_REGION_POLICY, EMBEDDINGS.rows);
/// How far a search may fall below the value, and rise above it. Each has its bias as a last row.
pub const HIDDEN_TO_FALL: Block<1> = Block::after(SLANTS, HIDDEN + 1);
pub const HIDDEN_TO_RISE: Block<1> = Block::after(HIDDEN_TO_FALL, HIDDEN + 1);
pub const PARAMETERS: usize = HIDDEN_TO_RISE.range().end;

/// The board is tiled twice with squares of 6x6 points, the second time shifted by half a square,
/// so that points which one tiling parts mostly lie together in the other.
pub const REGIONS: usize = 2 * TILES * TILES;
const TILES: usize = 4;
const TILE: usize = 6;

/// A point's region in each tiling.
#[inline(always)]
pub fn regions_of(cell: Cell) -> [usize; 2] {
    static REGIONS_OF: PerCell<[u8; 2]> = {
        const fn tile(line: usize) -> usize {
            if line < TILES * TILE { line / TILE } else { TILES - 1 }
        }
        let (mut regions, mut index) = (PerCell::filled([0; 2]), 0);
        while index < 2 * STRIDE * STRIDE {
            let (cell, tiling) = (Cell::new(index / 2), index % 2);
            let (column, row) = (cell.column() + tiling * TILE / 2, cell.row() + tiling * TILE / 2);
            regions.0[cell.index()][tiling] =
                ((tiling * TILES + tile(row)) * TILES + tile(column)) as u8;
            index += 1;
        }
        regions
    };
    let [a, b] = REGIONS_OF[cell];
    [usize::from(a) % REGIONS, usize::from(b) % REGIONS]
}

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

/// By colour, the embeddings that add up to a pattern as it sees it. They go from the exact to the
/// broad, so that a rare pattern takes after similar ones.
pub type Features = [[u16; 5]; 2];

/// A line with no stones has none: empty space counts for nothing, on a board of any size.
pub fn features(pattern: &PatternParts, rule: Rule) -> Option<Features> {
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
    pattern.rays.as_flattened().iter().any(|ray| ray.stones != 0).then(|| Colour::BOTH.map(view))
}

/// How much of their slants the embeddings take for the pattern with this id.
#[inline(always)]
pub fn slant(id: usize) -> f32 {
    if id < DIAGONAL { -1.0 } else { 1.0 }
}

/// What a pattern adds to the channels of its point, from each colour's features.
#[inline(always)]
pub fn pattern_row(parameters: &[f32], features: Features, slant: f32) -> [f32; CHANNELS] {
    let mut row = [0.0; CHANNELS];
    for (view, features) in row.as_chunks_mut().0.iter_mut().zip(features) {
        for feature in features.map(usize::from) {
            add_scaled(view, &EMBEDDINGS.of(parameters)[feature], 1.0);
            add_scaled(view, &SLANTS.of(parameters)[feature], slant);
        }
    }
    row
}

/// The most stones in any room for five through the point, and how many such rooms there are.
fn potential([a, b]: [Ray; 2]) -> usize {
    let stones = |ray: Ray, points: u8| (ray.stones % (1 << points)).count_ones() as usize;
    let fits = |&before: &u8| before <= a.length && SIGHT as u8 - 1 - before <= b.length;
    let rooms =
        (0..SIGHT as u8).filter(fits).map(|n| stones(a, n) + stones(b, SIGHT as u8 - 1 - n));
    rooms.clone().max().map_or(0, |most| most * SIGHT + rooms.filter(|&n| n == most).count())
}

/// What the move terms of a position's moves have in common.
#[derive(Clone, Copy)]
pub struct MoveContext {
    role: usize,
    /// The last two stones, as offsets into `OFFSET_CLASSES`.
    recent: [usize; 2],
}

/// Rows this wide keep every difference between two points distinct.
const WIDE: usize = 2 * STRIDE;
const NO_OFFSET: usize = STRIDE * WIDE + STRIDE;

/// By the difference of two points. Its second half is all far, for stones that are not known.
static OFFSET_CLASSES: [u8; 4096] = {
    let mut classes = [OFFSETS as u8 - 1; _];
    let mut index = 0;
    while index < WIDE * WIDE {
        let (dx, dy) = ((index % WIDE).abs_diff(STRIDE), (index / WIDE).abs_diff(STRIDE));
        if dx <= FAR && dy <= FAR {
            classes[index] = unordered(dx, dy) as u8;
        }
        index += 1;
    }
    classes
};

#[inline(always)]
fn widened(cell: Cell) -> usize {
    static WIDENED: PerCell<u16> = {
        let (mut widened, mut index) = (PerCell::filled(0), 0);
        while index < STRIDE * STRIDE {
            widened.0[index] = (index / STRIDE * WIDE + index % STRIDE) as u16;
            index += 1;
        }
        widened
    };
    WIDENED[cell].into()
}

impl MoveContext {
    #[inline(always)]
    pub fn new(role: usize, last: Option<Cell>, before: Option<Cell>) -> Self {
        let origin =
            |stone: Option<Cell>| stone.map_or(WIDE * WIDE, |cell| NO_OFFSET - widened(cell));
        Self { role, recent: [origin(last), origin(before)] }
    }

    /// A move's terms: its threats, and where it lies from each side's last stone.
    #[inline(always)]
    pub fn features(self, cell: Cell, ours: Threat, theirs: Threat) -> [usize; 3] {
        let offset = |ago: usize, threat: Threat| {
            let class = OFFSET_CLASSES[(self.recent[ago] + widened(cell)) % OFFSET_CLASSES.len()];
            ROLES * THREAT_PAIRS
                + (ago * OFFSETS + usize::from(class)) * Threat::COUNT
                + threat as usize
        };
        [self.role * THREAT_PAIRS + threat_pair(ours, theirs), offset(0, theirs), offset(1, ours)]
    }
}
