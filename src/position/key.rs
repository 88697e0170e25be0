//! The one name that a position has, however it was reached and whichever way it is turned.

use std::hash::Hasher;

use super::{Position, Symmetry};
use crate::games::Variant;
use crate::types::{Colour, Grid, Move, Point};

/// A byte for a stone counts fewer empty points before it than this.
const LONG_GAP: usize = 127;
/// Stands for [`LONG_GAP`] empty points.
const SKIP: u8 = 2 * LONG_GAP as u8;

/// A position up to symmetry. Keys sort by variant, and then by the number of stones.
///
/// The bytes are the game's name, a zero, the size, the number of stones in two bytes, and the side
/// to move. Each stone from A1 on then has a byte: twice the empty points before it, plus one if it
/// is the mover's. Of the eight ways to turn the board, the one with the least bytes is taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    bytes: Vec<u8>,
    variant: Variant,
}

impl Key {
    pub fn of(position: &Position) -> Self {
        View::of(position).key
    }

    /// `None` unless these are the bytes of a key.
    #[cfg(feature = "book")]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let name = bytes.split(|&byte| byte == 0).next()?;
        let game = str::from_utf8(name).ok()?.parse().ok()?;
        let variant = Variant::new(game, usize::from(*bytes.get(name.len() + 1)?)).ok()?;
        let key = Self { bytes: bytes.to_vec(), variant };
        let (grid, side) = key.board()?;
        Some(key).filter(|key| View::new(variant, &grid, side).key == *key)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What the bytes of every key of `variant` start with.
    pub fn prefix(variant: Variant) -> Vec<u8> {
        [variant.game().name().as_bytes(), &[0, variant.size()]].concat()
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// A hash that is the same on every machine and in every release.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.bytes);
        hasher.finish()
    }

    /// The position, turned as the key has it.
    pub fn position(&self) -> Position {
        let empty = || (Grid::new(self.variant.size()), Colour::Black);
        let (grid, side) = self.board().unwrap_or_else(empty);
        Position::set_up(self.variant, grid, side)
    }

    /// The position as it lay on a board with this orientation, colours included.
    pub fn oriented(&self, orientation: Orientation) -> Position {
        let stored = self.position();
        let back = orientation.symmetry(self.variant.size()).inverse();
        let side = orientation.side();
        let mut grid = Grid::new(self.variant.size());
        for (point, colour) in stored.stones() {
            grid.set(back.point(point), Some(if colour == stored.side() { side } else { !side }));
        }
        Position::set_up(self.variant, grid, side)
    }

    fn board(&self) -> Option<(Grid, Colour)> {
        let [_, _, side, stones @ ..] = self.bytes.strip_prefix(&Self::prefix(self.variant)[..])?
        else {
            return None;
        };
        let side = *Colour::BOTH.get(usize::from(*side))?;
        let mut grid = Grid::new(self.variant.size());
        let mut points = grid.points();
        for &byte in stones {
            if byte == SKIP {
                points.nth(LONG_GAP - 1)?;
            } else {
                let colour = if byte % 2 == 1 { side } else { !side };
                grid.set(points.nth(usize::from(byte / 2))?, Some(colour));
            }
        }
        Some((grid, side))
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.bytes.cmp(&other.bytes)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// How a board lies against its key: the number of the symmetry that turns it as the key has it,
/// plus 8 if White is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(pub u8);

impl Orientation {
    fn symmetry(self, size: u8) -> Symmetry {
        Symmetry::all(size).nth(usize::from(self.0 % 8)).expect("there are eight")
    }

    fn side(self) -> Colour {
        if self.0 < 8 { Colour::Black } else { Colour::White }
    }
}

/// A position's key, and the mapping between its moves and the book's.
pub struct View {
    pub key: Key,
    /// The symmetries that turn the board as the key has it. A symmetric board has several.
    turns: Vec<(Symmetry, Orientation)>,
}

impl View {
    pub fn of(position: &Position) -> Self {
        Self::new(position.variant(), position.grid(), position.side())
    }

    fn new(variant: Variant, grid: &Grid, side: Colour) -> Self {
        let stones = Vec::from_iter(grid.stones().map(|(point, colour)| (point, colour == side)));
        let all = Symmetry::all(grid.size()).zip((8 * side.index() as u8..).map(Orientation));
        let encoded = Vec::from_iter(all.map(|turn| (encode(&stones, turn.0, grid.size()), turn)));
        let least = encoded.iter().map(|(bytes, _)| &bytes[..]).min().unwrap_or_default();
        let turns = encoded.iter().filter(|(bytes, _)| bytes == least).map(|&(_, turn)| turn);
        // Only fouls set the colours apart. Elsewhere a board is the same with them exchanged.
        let side = if variant.game().profile().has_fouls { side.index() } else { stones.len() % 2 };
        let count = (stones.len() as u16).to_be_bytes();
        let bytes = [&Key::prefix(variant)[..], &count, &[side as u8], least].concat();
        Self { key: Key { bytes, variant }, turns: turns.collect() }
    }

    /// The book's name for a move, which its mirror images share.
    pub fn to_book(&self, mv: Move) -> Move {
        let images = mv.point().map(|point| self.turns.iter().map(move |it| it.0.point(point)));
        images.and_then(Iterator::min).map_or(mv, Move::from)
    }

    /// The orientation in which [`Self::image`] gives this move back.
    pub fn orientation(&self, mv: Move) -> Option<Orientation> {
        let best = self.turns.iter().min_by_key(|(turn, _)| mv.point().map(|it| turn.point(it)));
        best.map(|&(_, orientation)| orientation)
    }

    /// The moves on this board that one of the book's stands for.
    pub fn images(&self, mv: Move) -> Vec<Move> {
        let Some(point) = mv.point() else { return vec![mv] };
        let mut points = Vec::from_iter(self.turns.iter().map(|it| it.0.inverse().point(point)));
        points.sort();
        points.dedup();
        points.into_iter().map(Move::from).collect()
    }

    /// The one of [`Self::images`] that has this orientation, or else the first.
    pub fn image(&self, mv: Move, orientation: Option<Orientation>) -> Move {
        match (mv.point(), self.turns.iter().find(|it| Some(it.1) == orientation)) {
            (Some(point), Some((turn, _))) => turn.inverse().point(point).into(),
            _ => self.images(mv)[0],
        }
    }
}

fn encode(stones: &[(Point, bool)], turn: Symmetry, size: u8) -> Vec<u8> {
    let place = |&(point, is_own): &(Point, bool)| (turn.point(point).index(size.into()), is_own);
    let mut stones = Vec::from_iter(stones.iter().map(place));
    stones.sort_unstable();
    let mut bytes = Vec::with_capacity(stones.len() + 3);
    let mut next = 0;
    for (index, is_own) in stones {
        let gap = index - std::mem::replace(&mut next, index + 1);
        bytes.extend(std::iter::repeat_n(SKIP, gap / LONG_GAP));
        bytes.push(2 * (gap % LONG_GAP) as u8 + u8::from(is_own));
    }
    bytes
}
