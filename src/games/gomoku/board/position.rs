//! The board that searches play on: each empty point knows its patterns and threats at all times.

use bytemuck::must_cast;

use super::cell::{CELLS, Cell, NEIGHBOURS, PerCell, Set};
use super::patterns::{EDGE, Pattern, Patterns, Shapes, stone_bits};
use super::shape::{SIGHT, Shape};
use super::threat::Threat;
use crate::games::gomoku::rule_table::Rule;
use crate::simd::Isa;
use crate::types::{Colour, Grid};

/// The low bit of each point of a line.
const POINTS: u64 = u64::MAX / 3;
/// A stone changes at most this many other points.
const MAX_CHANGES: usize = 8 * SIGHT;
/// More than the lines in any direction.
const LINES: usize = 64;

/// A [`Pattern::id`] for each direction.
pub type PatternIds = [u16; 4];

/// How a stone changed one empty point: enough to undo it, and to update the evaluation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    /// The point's patterns before the stone. As an array, they would be copied piece by piece.
    before: u64,
    /// The line that the stone is on, and the point's pattern there after it.
    pub direction: u16,
    pub new: u16,
    pub cell: Cell,
    shapes: Shapes,
    /// By colour, before the stone and after it.
    pub threats: [Threat; 2],
    pub new_threats: [Threat; 2],
}

impl Change {
    #[inline(always)]
    pub fn before(&self) -> PatternIds {
        must_cast(self.before)
    }

    /// The same, starting with the one that was replaced and going round.
    #[inline(always)]
    pub fn before_from_replaced(&self) -> PatternIds {
        must_cast(self.before.rotate_right(16 * u32::from(self.direction)))
    }
}

/// What is kept for each position on the way to this one.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    /// The stone that led here.
    cell: Cell,
    hash: u64,
    /// Points close to a stone, whether empty or not.
    near: Set,
    /// Each colour's strongest threat.
    best: [Threat; 2],
    /// Where this position's changes end in the log.
    log_end: usize,
}

#[derive(Clone)]
pub struct Board<I> {
    pub isa: I,
    pub patterns: &'static Patterns,
    side: Colour,
    /// By direction and line, two bits a point, with `SIGHT` points of edge before the first.
    lines: [[u64; LINES]; 4],
    empty: Set,
    /// `ids` and `shapes` are not updated while a point is taken, so they are right again when it is freed.
    ids: PerCell<PatternIds>,
    shapes: PerCell<Shapes>,
    threats: [PerCell<Threat>; 2],
    now: Frame,
    earlier: Vec<Frame>,
    log: Vec<Change>,
}

/// A well-mixed number for a stone (the SplitMix64 finaliser).
#[inline(always)]
fn stone_key(cell: Cell, colour: Colour) -> u64 {
    let key = ((cell.index() * 2 + colour.index() + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

const WHITE_TO_MOVE: u64 = 0x6a09_e667_f3bc_c909;

impl<I: Isa> Board<I> {
    pub fn new(isa: I, rule: Rule, grid: &Grid, side: Colour) -> Self {
        let mut board = Self {
            isa,
            patterns: Patterns::of(rule),
            side,
            lines: [[u64::MAX; LINES]; 4],
            empty: Set::EMPTY,
            ids: PerCell::filled([0; 4]),
            shapes: PerCell::filled(Shapes::default()),
            threats: [const { PerCell::filled(Threat::Nothing) }; 2],
            now: Frame { hash: WHITE_TO_MOVE * side.index() as u64, ..Frame::default() },
            earlier: Vec::new(),
            log: Vec::new(),
        };
        for point in grid.points() {
            let cell = Cell::from(point);
            let stone = grid.get(point);
            board.toggle(cell, EDGE ^ stone.map_or(0, stone_bits));
            if let Some(colour) = stone {
                board.now.hash ^= stone_key(cell, colour);
                board.now.near = board.now.near | NEIGHBOURS[cell];
            } else {
                board.empty.insert(cell);
            }
        }
        for cell in board.empty {
            for direction in 0..4 {
                let pattern = board.patterns.pattern(board.window(cell, direction));
                board.ids[cell][direction] = pattern.id(direction);
                board.shapes[cell] = board.shapes[cell].with(direction, pattern);
            }
            board.update_threats(cell, board.shapes[cell]);
        }
        board.now.best = board.strongest_threats();
        board
    }

    #[inline(always)]
    pub fn side(&self) -> Colour {
        self.side
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.now.hash
    }

    #[inline(always)]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.now.hash ^ stone_key(cell, self.side) ^ WHITE_TO_MOVE
    }

    /// Stones played since the board was made.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.earlier.len()
    }

    #[inline(always)]
    fn frame(&self, ply: usize) -> &Frame {
        self.earlier.get(ply).unwrap_or(&self.now)
    }

    /// The stone played this many plies ago, from 1, if that was on this board.
    #[inline(always)]
    pub fn recent(&self, ago: usize) -> Option<Cell> {
        self.ply().checked_sub(ago).map(|ply| self.frame(ply + 1).cell)
    }

    #[inline(always)]
    pub fn hash_at(&self, ply: usize) -> u64 {
        self.frame(ply).hash
    }

    /// The stone that led to `ply`, and the changes that it made.
    #[inline(always)]
    pub fn step_to(&self, ply: usize) -> (Cell, &[Change]) {
        let frame = self.frame(ply);
        (frame.cell, &self.log[self.frame(ply - 1).log_end..frame.log_end])
    }

    /// By colour, the threats that a point had before it was taken on this board.
    #[inline(always)]
    pub fn covered_threats(&self, stone: Cell) -> [Threat; 2] {
        Colour::BOTH.map(|colour| self.patterns.threat(self.shapes[stone], colour))
    }

    #[inline(always)]
    pub fn empty(&self) -> Set {
        self.empty
    }

    /// The empty points close to a stone.
    #[inline(always)]
    pub fn near(&self) -> Set {
        self.now.near & self.empty
    }

    #[inline(always)]
    pub fn ids(&self, cell: Cell) -> PatternIds {
        self.ids[cell]
    }

    #[inline(always)]
    pub fn shape(&self, cell: Cell, colour: Colour, direction: usize) -> Shape {
        self.shapes[cell].get(colour, direction)
    }

    #[inline(always)]
    pub fn threat(&self, cell: Cell, colour: Colour) -> Threat {
        self.threats[colour.index()][cell]
    }

    /// What `colour` would make on each cell, as numbers.
    #[inline(always)]
    pub fn threats(&self, colour: Colour) -> &[u8; CELLS] {
        bytemuck::must_cast_slice(&self.threats[colour.index()].0)
            .try_into()
            .expect("a threat is a byte")
    }

    /// The strongest threat that `colour` has anywhere.
    #[inline(always)]
    pub fn best(&self, colour: Colour) -> Threat {
        self.now.best[colour.index()]
    }

    /// The empty points where `colour` would make `least` or more.
    #[inline(always)]
    pub fn at_least(&self, colour: Colour, least: Threat) -> Set {
        if self.best(colour) < least {
            return Set::EMPTY;
        }
        let mut set = Set::EMPTY;
        for (word, threats) in set.0.iter_mut().zip(self.threats(colour).as_chunks::<64>().0) {
            *word = self.isa.bytes_above(self.isa.load(threats), least as i8 - 1);
        }
        set
    }

    /// Puts a stone of the side to move on an empty point.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        self.isa.enter(
            #[inline(always)]
            || self.place(cell),
        );
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell));
        self.earlier.push(self.now);
        self.now.cell = cell;
        self.now.hash = self.hash_after(cell);
        self.now.near = self.now.near | NEIGHBOURS[cell];
        self.toggle(cell, stone_bits(self.side));
        self.empty.remove(cell);
        self.update_threats(cell, Shapes::default());
        self.side = !self.side;
        if self.log.len() <= self.now.log_end + MAX_CHANGES {
            self.log.resize(self.now.log_end + 8 * MAX_CHANGES, Change::default());
        }
        self.update_line::<0>(cell);
        self.update_line::<1>(cell);
        self.update_line::<2>(cell);
        self.update_line::<3>(cell);
        self.now.best = self.strongest_threats();
    }

    #[inline(always)]
    fn update_line<const DIRECTION: usize>(&mut self, stone: Cell) {
        let patterns = self.patterns;
        let log = &mut self.log[..];
        let mut end = self.now.log_end;
        let (line, place) = stone.on_line(DIRECTION);
        let line = self.lines[DIRECTION][line % LINES];
        let first = stone.step(DIRECTION, -(place as isize));
        let mut empty =
            empty_points(line >> (2 * place), patterns.reach) << (2 * place) >> (2 * SIGHT);
        while empty != 0 {
            let shift = empty.trailing_zeros();
            empty &= empty - 1;
            let cell = first.step(DIRECTION, shift as isize / 2);
            let pattern = patterns.pattern(line >> shift);
            let before = must_cast(self.ids[cell]);
            let shapes = self.shapes[cell];
            let threats = [self.threats[0][cell], self.threats[1][cell]];
            let (old, new) = (self.ids[cell][DIRECTION], pattern.id(DIRECTION));
            let new_shapes = shapes.with(DIRECTION, pattern);
            let new_threats = Colour::BOTH.map(|colour| patterns.threat(new_shapes, colour));
            let direction = DIRECTION as u16;
            // Always written, and kept only if it is a change: that saves a branch.
            log[end] = Change { before, direction, new, shapes, cell, threats, new_threats };
            end += usize::from(old != new);
            self.ids[cell][DIRECTION] = new;
            self.shapes[cell] = new_shapes;
            [self.threats[0][cell], self.threats[1][cell]] = new_threats;
        }
        self.now.log_end = end;
    }

    /// Takes back the last stone played.
    pub fn undo(&mut self) {
        let Frame { cell, log_end, .. } = self.now;
        self.now = self.earlier.pop().expect("a stone was played");
        for change in &self.log[self.now.log_end..log_end] {
            self.ids[change.cell] = change.before();
            self.shapes[change.cell] = change.shapes;
            self.threats[0][change.cell] = change.threats[0];
            self.threats[1][change.cell] = change.threats[1];
        }
        self.side = !self.side;
        self.update_threats(cell, self.shapes[cell]);
        self.empty.insert(cell);
        self.toggle(cell, stone_bits(self.side));
    }

    /// What `look` sees if the side to move passes.
    #[inline(always)]
    pub fn after_pass<R>(&mut self, look: impl FnOnce(&mut Self) -> R) -> R {
        self.pass();
        let seen = look(self);
        self.pass();
        seen
    }

    /// Gives the other side the move. A second call takes that back, and must come before an undo.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.side = !self.side;
        self.now.hash ^= WHITE_TO_MOVE;
    }

    #[inline(always)]
    fn update_threats(&mut self, cell: Cell, shapes: Shapes) {
        for colour in Colour::BOTH {
            self.threats[colour.index()][cell] = self.patterns.threat(shapes, colour);
        }
    }

    /// A few vector instructions over all points cost less than counts kept for each change.
    #[inline(always)]
    fn strongest_threats(&self) -> [Threat; 2] {
        let mut best = [0; 2];
        for (best, threats) in best.iter_mut().zip(&self.threats) {
            for &threat in &threats.0 {
                *best = (threat as u8).max(*best);
            }
        }
        [Threat::from_index(best[0]), Threat::from_index(best[1])]
    }

    /// Changes the lines alone, so the caller must change them back or update the rest.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, bits: u64) {
        for direction in 0..4 {
            let (line, place) = cell.on_line(direction);
            self.lines[direction][line % LINES] ^= bits << (2 * (place + SIGHT));
        }
    }

    /// A line, shifted so that `cell` is its sixth point.
    #[inline(always)]
    pub fn window(&self, cell: Cell, direction: usize) -> u64 {
        let (line, place) = cell.on_line(direction);
        self.lines[direction][line % LINES] >> (2 * place)
    }

    /// The empty points in sight of `cell` along a line, each with the pattern that `cell` would
    /// have if `colour` played there.
    #[inline(always)]
    pub fn patterns_after(
        &self,
        cell: Cell,
        direction: usize,
        colour: Colour,
    ) -> impl Iterator<Item = (Cell, Pattern)> + use<I> {
        let patterns = self.patterns;
        let window = self.window(cell, direction);
        let mut empty = empty_points(window, patterns.reach) & !(1 << (2 * SIGHT));
        std::iter::from_fn(move || {
            let shift = (empty != 0).then(|| empty.trailing_zeros())?;
            empty &= empty - 1;
            let other = cell.step(direction, shift as isize / 2 - SIGHT as isize);
            Some((other, patterns.pattern(window | stone_bits(colour) << shift)))
        })
    }
}

/// The low bit of each empty point within `reach` of the sixth point of `window`.
#[inline(always)]
fn empty_points(window: u64, reach: usize) -> u64 {
    let within = ((1 << (4 * reach + 2)) - 1) << (2 * (SIGHT - reach));
    !(window | window >> 1) & POINTS & within
}
