//! A board with what its evaluation keeps up to date, for each size.

use super::error_model::Deviations;
use super::formula;
use super::patterns::Indices;
use super::value::Value;
use super::weights::{Model, Weights};
use crate::games::reversi::board::{Bits, Board, Eight, Four, Geometry, Kernel, Six, Square, Ten};

/// A board size with an evaluation.
pub trait Evaluated: Geometry {
    /// What the evaluation keeps up to date from move to move.
    type Features: Copy + Send + Sync;
    type Model: Sync;

    fn model(weights: &Weights) -> &Self::Model;

    /// How far searches with this evaluation stray from deeper ones.
    fn deviations(model: &Self::Model) -> &Deviations;

    fn features(board: Board<Self>) -> Self::Features;

    /// The features after a move made with `empties` empty squares.
    fn updated(
        features: &Self::Features,
        empties: i32,
        square: Square,
        flips: Self::Bits,
    ) -> Self::Features;

    /// The expected final lead. `moves` are those of the side to move.
    fn evaluate(
        model: &Self::Model,
        kernel: impl Kernel,
        node: &Node<Self>,
        moves: Self::Bits,
    ) -> Value;
}

/// A board with its features. Searches copy it from ply to ply, and never undo.
#[derive(Clone, Copy)]
pub struct Node<G: Evaluated> {
    pub features: G::Features,
    pub board: Board<G>,
    pub empties: i32,
}

impl<G: Evaluated> Node<G> {
    #[inline(always)]
    pub fn new(board: Board<G>) -> Self {
        Self { features: G::features(board), board, empties: board.empties() }
    }

    #[inline(always)]
    pub fn after(&self, square: Square, flips: G::Bits) -> Self {
        Self {
            features: G::updated(&self.features, self.empties, square, flips),
            board: self.board.after(square, flips),
            empties: self.empties - 1,
        }
    }

    #[inline(always)]
    pub fn play(&self, kernel: impl Kernel, square: Square) -> Self {
        self.after(square, self.board.flips(kernel, square))
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self::new(self.board.passed())
    }
}

impl Evaluated for Eight {
    type Features = Indices;
    type Model = Model;

    fn model(weights: &Weights) -> &Model {
        weights.model()
    }

    fn deviations(model: &Model) -> &Deviations {
        &model.deviations
    }

    #[inline(always)]
    fn features(board: Board<Self>) -> Indices {
        Indices::new(board)
    }

    #[inline(always)]
    fn updated(features: &Indices, empties: i32, square: Square, flips: u64) -> Indices {
        features.updated(empties, square, flips)
    }

    #[inline(always)]
    fn evaluate(model: &Model, kernel: impl Kernel, node: &Node<Self>, moves: u64) -> Value {
        let mobility = [moves.count(), node.board.passed().moves(kernel).count()];
        model.evaluate(node.empties as usize, &node.features, mobility)
    }
}

/// The sizes that have no trained weights.
trait Untrained: Geometry {}
impl Untrained for Four {}
impl Untrained for Six {}
impl Untrained for Ten {}

impl<G: Untrained> Evaluated for G {
    type Features = ();
    type Model = ();

    fn model(_: &Weights) -> &() {
        &()
    }

    fn deviations((): &()) -> &Deviations {
        &formula::DEVIATIONS
    }

    #[inline(always)]
    fn features(_: Board<G>) {}

    #[inline(always)]
    fn updated((): &(), _: i32, _: Square, _: G::Bits) {}

    #[inline(always)]
    fn evaluate((): &(), kernel: impl Kernel, node: &Node<G>, moves: G::Bits) -> Value {
        formula::evaluate(kernel, node.board, moves)
    }
}
