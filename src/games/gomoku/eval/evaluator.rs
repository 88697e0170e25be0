//! The network as the search runs it: in whole numbers, and brought up to date from move to move.

use super::head;
use super::kernel::Kernel;
use super::layout::{CHANNELS, HIDDEN, MoveContext, POOLING, VIEW, role, threat_pair};
use super::weights::{CHANNEL_UNIT, Quantised, SCORE_PER_LOGIT, Weights};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::types::Score;

/// A product of channels and policy weights has this many bits below a move score.
const POLICY_SHIFT: u32 = 10;

/// The clipped channels of all empty points, summed.
#[derive(Clone, Copy)]
struct Accumulator {
    hash: u64,
    sums: [i32; CHANNELS],
}

/// Follows one board through a search.
pub struct Evaluator<'a> {
    parameters: &'a [f32],
    quantised: &'a Quantised,
    /// By ply. One is current if its hash is that of the board at that ply.
    accumulators: Vec<Accumulator>,
}

impl<'a> Evaluator<'a> {
    /// `board` has had no stone played on it.
    pub fn new<I: Kernel>(weights: &'a Weights, board: &Board<I>) -> Self {
        let quantised = weights.quantised(board.patterns.rule);
        let mut root = Accumulator { hash: board.hash(), sums: [0; CHANNELS] };
        board.isa.enter(
            #[inline(always)]
            || {
                for cell in board.empty() {
                    let lost = board.isa.accumulator_change(&quantised.rows, board.ids(cell), &[]);
                    root.sums.iter_mut().zip(lost).for_each(|(sum, lost)| *sum -= i32::from(lost));
                }
            },
        );
        Self { parameters: weights.parameters(), quantised, accumulators: vec![root] }
    }

    #[inline(always)]
    fn catch_up<I: Kernel>(&mut self, board: &Board<I>) {
        let ply = board.ply();
        if self.accumulators.len() <= ply {
            self.accumulators.resize(ply + 1, self.accumulators[0]);
        }
        let known = (1..=ply).rev().find(|&at| self.accumulators[at].hash == board.hash_at(at));
        for at in known.unwrap_or(0) + 1..=ply {
            let (covered, changes) = board.step_to(at);
            let change = board.isa.accumulator_change(&self.quantised.rows, covered, changes);
            let mut sums = self.accumulators[at - 1].sums;
            for channel in 0..CHANNELS {
                sums[channel] += i32::from(change[channel]);
            }
            self.accumulators[at] = Accumulator { hash: board.hash_at(at), sums };
        }
    }

    #[inline(always)]
    fn hidden<I: Kernel>(&mut self, board: &Board<I>) -> [f32; HIDDEN] {
        self.catch_up(board);
        let side = board.side();
        let sums = turned(&self.accumulators[board.ply()].sums, side.index());
        let mut pooled = [0.0; CHANNELS];
        for channel in 0..CHANNELS {
            pooled[channel] = sums[channel] as f32 * (POOLING / CHANNEL_UNIT);
        }
        let threats = threat_pair(board.best(side), board.best(!side));
        head::hidden(board.isa, self.parameters, &pooled, role(board.patterns.rule, side), threats)
    }

    /// Points for the side to move.
    #[inline(always)]
    pub fn evaluate<I: Kernel>(&mut self, board: &Board<I>) -> i32 {
        board.isa.enter(
            #[inline(always)]
            || {
                let narrow = head::narrow(board.isa, self.parameters, &self.hidden(board));
                (head::value(self.parameters, &narrow) * Score::POINTS_PER_LOGIT as f32) as i32
            },
        )
    }

    #[inline(always)]
    pub fn move_scorer<'b, I: Kernel>(&'b mut self, board: &'b Board<I>) -> MoveScorer<'b, I> {
        let policy = head::policy(board.isa, self.parameters, &self.hidden(board));
        let policy = turned(&policy, board.side().index());
        let mut whole = [0; CHANNELS];
        for channel in 0..CHANNELS {
            // Adding this much leaves the rounded number in the low bits, and is vectorised.
            const ROUNDER: f32 = (3 << 22) as f32;
            let scaled =
                policy[channel] * (SCORE_PER_LOGIT * (1 << POLICY_SHIFT) as f32 / CHANNEL_UNIT);
            whole[channel] = (scaled + ROUNDER).to_bits() as i16;
        }
        MoveScorer { board, quantised: self.quantised, policy: whole, context: move_context(board) }
    }
}

/// Scores the moves of one position.
pub struct MoveScorer<'a, I> {
    board: &'a Board<I>,
    quantised: &'a Quantised,
    policy: [i16; CHANNELS],
    context: MoveContext,
}

impl<I: Kernel> MoveScorer<'_, I> {
    #[inline(always)]
    pub fn score(&self, cell: Cell) -> i32 {
        let Self { board, quantised, policy, context } = self;
        let [a, b, c] = move_features(board, *context, cell);
        let term = |feature: usize| i32::from(quantised.move_terms[feature]);
        let logit = board.isa.logit(&quantised.rows, board.ids(cell), policy);
        (logit >> POLICY_SHIFT) + term(a) + term(b) + term(c)
    }
}

#[inline(always)]
pub fn move_context<I: Kernel>(board: &Board<I>) -> MoveContext {
    MoveContext::new(role(board.patterns.rule, board.side()), board.recent(1), board.recent(2))
}

#[inline(always)]
pub fn move_features<I: Kernel>(board: &Board<I>, context: MoveContext, cell: Cell) -> [usize; 3] {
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
