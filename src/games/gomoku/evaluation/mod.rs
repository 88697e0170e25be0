//! A small network over line patterns, which gives a position's value and a score for each move.
//!
//! An empty point's four patterns each give a row of channels. Their sum is clipped, and the
//! clipped sums of all points are pooled. A stone changes few points, so the pool is updated
//! from the board's log of changes, and only when a value is asked for.

pub mod head;
pub mod layout;
pub mod weights;

use layout::{CHANNELS, HIDDEN, MoveContext, POOLING, VIEW, role, threat_pair};
pub use weights::Weights;
use weights::{CHANNEL_UNIT, Quantised};

use super::board::Board;
use super::cell::Cell;
use super::kernels::Kernels;
use crate::types::Score;

/// The move score that doubles a move's odds of being best.
pub const SCORE_PER_BIT: i32 = 64;
const SCORE_PER_LOGIT: f32 = SCORE_PER_BIT as f32 / std::f32::consts::LN_2;
/// A product of channels and taste has this many bits below a move score.
const TASTE_SHIFT: u32 = 10;

/// The clipped channels of all empty points, summed.
#[derive(Clone, Copy)]
struct Pool {
    hash: u64,
    sums: [i32; CHANNELS],
}

/// Follows one board through a search.
pub struct Evaluator<'a> {
    parameters: &'a [f32],
    quantised: &'a Quantised,
    /// By ply. One is current if its hash is that of the board at that ply.
    pools: Vec<Pool>,
}

impl<'a> Evaluator<'a> {
    /// `board` has had no stone played on it.
    pub fn new<I: Kernels>(weights: &'a Weights, board: &Board<I>) -> Self {
        let quantised = weights.quantised(board.patterns.rule);
        let mut root = Pool { hash: board.hash(), sums: [0; CHANNELS] };
        board.isa.enter(
            #[inline(always)]
            || {
                for cell in board.empty() {
                    let lost = board.isa.pool_change(&quantised.rows, board.ids(cell), &[]);
                    root.sums.iter_mut().zip(lost).for_each(|(sum, lost)| *sum -= i32::from(lost));
                }
            },
        );
        Self { parameters: weights.parameters(), quantised, pools: vec![root] }
    }

    #[inline(always)]
    fn catch_up<I: Kernels>(&mut self, board: &Board<I>) {
        let ply = board.ply();
        if self.pools.len() <= ply {
            self.pools.resize(ply + 1, self.pools[0]);
        }
        let known = (1..=ply).rev().find(|&at| self.pools[at].hash == board.hash_at(at));
        for at in known.unwrap_or(0) + 1..=ply {
            let (covered, changes) = board.step_to(at);
            let change = board.isa.pool_change(&self.quantised.rows, covered, changes);
            let mut sums = self.pools[at - 1].sums;
            for channel in 0..CHANNELS {
                sums[channel] += i32::from(change[channel]);
            }
            self.pools[at] = Pool { hash: board.hash_at(at), sums };
        }
    }

    #[inline(always)]
    fn hidden<I: Kernels>(&mut self, board: &Board<I>) -> [f32; HIDDEN] {
        self.catch_up(board);
        let side = board.side();
        let sums = turned(&self.pools[board.ply()].sums, side.index());
        let mut pool = [0.0; CHANNELS];
        for channel in 0..CHANNELS {
            pool[channel] = sums[channel] as f32 * (POOLING / CHANNEL_UNIT);
        }
        let threats = threat_pair(board.best(side), board.best(!side));
        head::hidden(board.isa, self.parameters, &pool, role(board.patterns.rule, side), threats)
    }

    /// Points for the side to move.
    #[inline(always)]
    pub fn evaluate<I: Kernels>(&mut self, board: &Board<I>) -> i32 {
        board.isa.enter(
            #[inline(always)]
            || {
                let narrow = head::narrow(board.isa, self.parameters, &self.hidden(board));
                (head::value(self.parameters, &narrow) * Score::POINTS_PER_LOGIT as f32) as i32
            },
        )
    }

    #[inline(always)]
    pub fn move_scorer<'b, I: Kernels>(&'b mut self, board: &'b Board<I>) -> MoveScorer<'b, I> {
        let taste = head::taste(board.isa, self.parameters, &self.hidden(board));
        let taste = turned(&taste, board.side().index());
        let mut whole = [0; CHANNELS];
        for channel in 0..CHANNELS {
            // Adding this much leaves the rounded number in the low bits, and is vectorised.
            const ROUNDER: f32 = (3 << 22) as f32;
            let scaled =
                taste[channel] * (SCORE_PER_LOGIT * (1 << TASTE_SHIFT) as f32 / CHANNEL_UNIT);
            whole[channel] = (scaled + ROUNDER).to_bits() as i16;
        }
        MoveScorer { board, quantised: self.quantised, taste: whole, context: move_context(board) }
    }
}

/// Scores the moves of one position.
pub struct MoveScorer<'a, I> {
    board: &'a Board<I>,
    quantised: &'a Quantised,
    taste: [i16; CHANNELS],
    context: MoveContext,
}

impl<I: Kernels> MoveScorer<'_, I> {
    #[inline(always)]
    pub fn score(&self, cell: Cell) -> i32 {
        let Self { board, quantised, taste, context } = self;
        let [a, b, c] = move_features(board, *context, cell);
        let term = |feature: usize| i32::from(quantised.move_terms[feature]);
        let liking = board.isa.liking(&quantised.rows, board.ids(cell), taste);
        (liking >> TASTE_SHIFT) + term(a) + term(b) + term(c)
    }
}

#[inline(always)]
pub fn move_context<I: Kernels>(board: &Board<I>) -> MoveContext {
    MoveContext::new(role(board.patterns.rule, board.side()), board.recent(1), board.recent(2))
}

#[inline(always)]
pub fn move_features<I: Kernels>(board: &Board<I>, context: MoveContext, cell: Cell) -> [usize; 3] {
    context.features(cell, board.threat(cell, board.side()), board.threat(cell, !board.side()))
}

/// The channels with view `first` in front. Doing it twice gives them back.
#[inline(always)]
pub fn turned<T: Copy>(channels: &[T; CHANNELS], first: usize) -> [T; CHANNELS] {
    let (mut turned, views) = (*channels, channels.as_chunks::<VIEW>().0);
    turned[..VIEW].copy_from_slice(&views[first]);
    turned[VIEW..].copy_from_slice(&views[1 - first]);
    turned
}
