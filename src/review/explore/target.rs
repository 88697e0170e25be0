//! Finding one position in many games.
//!
//! Every move adds a stone, so a game can have the position after only one number of stones. Most
//! games are ruled out by the points of those stones, and only the rest are played through.

use fnv::FnvHashMap;

use crate::position::{Position, Symmetry};
use crate::records::{MainLine, Stretch};
use crate::types::{Colour, Move, Point};

/// The position that is searched for.
pub struct Target {
    pub position: Position,
    /// The side to move, after any forced pass.
    pub mover: Colour,
    stones: usize,
    usual_stones: usize,
    /// For each point of a game, a bit for each symmetry that takes it to one of the stones.
    fitting_symmetries: Vec<u8>,
    /// What each line from the usual start has been found to lead to.
    known: FnvHashMap<Vec<(Colour, Move)>, Option<SameBoard>>,
}

/// A board of a game that has the target's stones.
#[derive(Clone, Copy)]
struct SameBoard {
    symmetry: Symmetry,
    mover: Colour,
}

/// Where a game first has the position.
#[derive(Clone, Copy)]
pub struct Occurrence {
    stretch: usize,
    ply: usize,
    /// Turns the game the way that the position was asked.
    symmetry: Symmetry,
}

impl Occurrence {
    /// The game's moves from here, turned the way that the position was asked.
    pub fn moves(self, game: &MainLine) -> impl Iterator<Item = Move> {
        let turned = move |point| Move::Place(self.symmetry.point(point));
        let rest = game.stretches[self.stretch].moves[self.ply..].iter();
        rest.map(move |(_, mv)| mv.point().map_or(Move::Pass, turned))
    }
}

impl Target {
    pub fn new(position: Position) -> Self {
        let variant = position.variant();
        let fitting = |point: Point| {
            let symmetries = Symmetry::all(variant.size()).enumerate();
            let fitting = symmetries.filter(|(_, it)| position.stone(it.point(point)).is_some());
            fitting.map(|(bit, _)| 1 << bit).sum::<u8>()
        };
        Self {
            mover: position.mover(),
            stones: position.stones().count(),
            usual_stones: Position::new(variant).stones().count(),
            fitting_symmetries: position.grid().points().map(fitting).collect(),
            known: FnvHashMap::default(),
            position,
        }
    }

    /// `game` is of the position's variant.
    pub fn find(&mut self, game: &MainLine) -> Option<Occurrence> {
        game.stretches.iter().enumerate().find_map(|(index, stretch)| {
            let ply = self.plies_to_fill(stretch)?;
            let board = self.same_board(stretch, ply)?;
            let ply = self.turn_of_mover(stretch, ply, board)?;
            Some(Occurrence { stretch: index, ply, symmetry: board.symmetry })
        })
    }

    /// How many moves give the board as many stones as the target has, if they are on its points.
    fn plies_to_fill(&self, stretch: &Stretch) -> Option<usize> {
        let size = self.position.variant().size().into();
        let at_start = stretch.start.as_ref().map_or(self.usual_stones, |it| it.stones().count());
        let mut missing = self.stones.checked_sub(at_start)?;
        let mut symmetries = u8::MAX;
        let mut ply = 0;
        while missing > 0 && symmetries != 0 {
            if let Move::Place(point) = stretch.moves.get(ply)?.1 {
                symmetries &= self.fitting_symmetries[point.index(size)];
                missing -= 1;
            }
            ply += 1;
        }
        (symmetries != 0).then_some(ply)
    }

    fn same_board(&mut self, stretch: &Stretch, ply: usize) -> Option<SameBoard> {
        let line = Some(&stretch.moves[..ply]).filter(|_| stretch.start.is_none());
        if let Some(&known) = line.and_then(|line| self.known.get(line)) {
            return known;
        }
        let variant = self.position.variant();
        let reached = stretch.position(variant, ply);
        let is_same = |symmetry: &Symmetry| {
            reached.stones().all(|(at, it)| self.position.stone(symmetry.point(at)) == Some(it))
        };
        let symmetry = Symmetry::all(variant.size()).find(is_same);
        let board = symmetry.map(|symmetry| SameBoard { symmetry, mover: reached.mover() });
        self.known.extend(line.map(|line| (line.to_vec(), board)));
        board
    }

    /// The first ply from `first` at which the target's side is to move, with only passes between.
    fn turn_of_mover(&self, stretch: &Stretch, first: usize, board: SameBoard) -> Option<usize> {
        if self.position.outcome().is_some() {
            return Some(stretch.moves.len());
        }
        let mut mover = board.mover;
        for (ply, &(colour, mv)) in stretch.moves.iter().enumerate().skip(first) {
            if colour == self.mover {
                return Some(ply);
            } else if mv != Move::Pass {
                return None;
            }
            mover = !colour;
        }
        (mover == self.mover).then_some(stretch.moves.len())
    }
}
