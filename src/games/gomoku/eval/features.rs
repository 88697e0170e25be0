//! What the network is told of a position: patterns, regions, threats and where a move lies.

use crate::games::gomoku::board::cell::{Cell, PerCell, STRIDE};
use crate::games::gomoku::board::patterns::PatternParts;
use crate::games::gomoku::board::shape::{Ray, SIGHT, Shape};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::board::{Board, Kernel};
use crate::games::gomoku::rule_table::Rule;
use crate::types::Colour;

/// Channels that describe a point as one colour sees it.
pub const VIEW: usize = 16;
/// Black's view, then White's.
pub const CHANNELS: usize = 2 * VIEW;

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
pub const EMBEDDINGS: usize = EXACT_EMBEDDINGS + BROAD_EMBEDDINGS;
pub const MOVE_TERMS: usize = ROLES * THREAT_PAIRS + 2 * OFFSETS * Threat::COUNT;

/// The board is tiled twice with squares of 6x6 points, the second time shifted by half a square,
/// so that points which one tiling separates mostly lie together in the other.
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
        let mut regions = PerCell::filled([0; 2]);
        let mut index = 0;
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

/// The most stones in any window of five through the point, and how many windows have that many.
fn potential([a, b]: [Ray; 2]) -> usize {
    let stones = |ray: Ray, points: u8| (ray.stones % (1 << points)).count_ones() as usize;
    let fits = |&before: &u8| before <= a.length && SIGHT as u8 - 1 - before <= b.length;
    let windows =
        (0..SIGHT as u8).filter(fits).map(|n| stones(a, n) + stones(b, SIGHT as u8 - 1 - n));
    windows.clone().max().map_or(0, |most| most * SIGHT + windows.filter(|&n| n == most).count())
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
        let mut widened = PerCell::filled(0);
        let mut index = 0;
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
    pub fn new<I: Kernel>(board: &Board<I>) -> Self {
        let origin =
            |stone: Option<Cell>| stone.map_or(WIDE * WIDE, |cell| NO_OFFSET - widened(cell));
        let role = role(board.patterns.rule, board.side());
        Self { role, recent: [origin(board.recent(1)), origin(board.recent(2))] }
    }

    /// A move's terms: its threats, and where it lies from each side's last stone.
    #[inline(always)]
    pub fn terms<I: Kernel>(self, board: &Board<I>, cell: Cell) -> [usize; 3] {
        let ours = board.threat(cell, board.side());
        let theirs = board.threat(cell, !board.side());
        let offset = |ago: usize, threat: Threat| {
            let class = OFFSET_CLASSES[(self.recent[ago] + widened(cell)) % OFFSET_CLASSES.len()];
            ROLES * THREAT_PAIRS
                + (ago * OFFSETS + usize::from(class)) * Threat::COUNT
                + threat as usize
        };
        [self.role * THREAT_PAIRS + threat_pair(ours, theirs), offset(0, theirs), offset(1, ours)]
    }
}

/// The channels with view `first` in front. Doing it twice gives them back.
#[inline(always)]
pub fn turned<T: Copy>(channels: &[T; CHANNELS], first: usize) -> [T; CHANNELS] {
    let views = channels.as_chunks::<VIEW>().0;
    let mut turned = *channels;
    turned[..VIEW].copy_from_slice(&views[first]);
    turned[VIEW..].copy_from_slice(&views[1 - first]);
    turned
}
