//! The network as the search runs it: in whole numbers, and brought up to date from move to move.

use super::accumulator::{self, Accumulator};
use super::features::{CHANNELS, MoveContext, turned};
use super::kernel::{Kernel, Row};
use super::network::{Channels, HIDDEN, Hidden, Network, SUM_SCALE, Swing};
use super::weights::{CHANNEL_UNIT, Quantised, REGIONAL_UNIT, Rows, SCORE_PER_LOGIT, Weights};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::types::Score;

/// A product of channels and policy weights has this many bits below a move score.
const POLICY_SHIFT: u32 = 10;
/// A policy weight of one.
const POLICY_UNIT: f32 = SCORE_PER_LOGIT * (1 << POLICY_SHIFT) as f32 / CHANNEL_UNIT;

/// What is known of the position at one ply. It is current if the board there has its hash.
#[derive(Clone, Copy)]
struct Frame {
    accumulator: Accumulator,
    hash: u64,
    /// Kept, since the value and the policy both need it.
    hidden: Option<Hidden>,
}

/// Follows one board through a search.
pub struct Evaluator<'a> {
    network: &'a Network,
    quantised: &'a Quantised,
    frames: Vec<Frame>,
}

impl<'a> Evaluator<'a> {
    /// `board` has had no stone played on it.
    pub fn new<I: Kernel>(weights: &'a Weights, board: &Board<I>) -> Self {
        let quantised = weights.quantised(board.patterns.rule);
        let accumulator = board.isa.enter(
            #[inline(always)]
            || Accumulator::new(&quantised.rows, board),
        );
        let frames = vec![Frame { accumulator, hash: board.hash(), hidden: None }];
        Self { network: weights.network(), quantised, frames }
    }

    #[inline(always)]
    fn catch_up<I: Kernel>(&mut self, board: &Board<I>) {
        let ply = board.ply();
        if self.frames.len() <= ply {
            self.frames.resize(ply + 1, self.frames[0]);
        }
        let known = (1..=ply).rev().find(|&at| self.frames[at].hash == board.hash_at(at));
        for at in known.unwrap_or(0) + 1..=ply {
            let [before, frame, ..] = &mut self.frames[at - 1..] else { return };
            frame.hash = board.hash_at(at);
            frame.hidden = None;
            frame.accumulator.update(&before.accumulator, &self.quantised.rows, board, at);
        }
    }

    #[inline(always)]
    fn hidden<I: Kernel>(&mut self, board: &Board<I>) -> Hidden {
        self.catch_up(board);
        let frame = &mut self.frames[board.ply()];
        if let Some(hidden) = frame.hidden {
            return hidden;
        }
        let side = board.side().index();
        let inputs = frame.accumulator.squares_and_peaks(board.isa);
        let mut regional = [0; HIDDEN];
        for (matrix, inputs) in self.quantised.regional[side].iter().zip(&inputs) {
            board.isa.add_product(&mut regional, matrix, &inputs.0);
        }
        let regional = scaled(&regional, 1.0 / REGIONAL_UNIT);
        let sums = scaled(&turned(&frame.accumulator.sums, side), SUM_SCALE / CHANNEL_UNIT);
        *frame.hidden.insert(self.network.hidden(board, &sums, &regional))
    }

    /// Points for the side to move.
    #[inline(always)]
    pub fn evaluate<I: Kernel>(&mut self, board: &Board<I>) -> i32 {
        board.isa.enter(
            #[inline(always)]
            || {
                let hidden = self.hidden(board);
                (self.network.value(board.isa, &hidden) * Score::POINTS_PER_LOGIT as f32) as i32
            },
        )
    }

    #[inline(always)]
    pub fn swing<I: Kernel>(&mut self, board: &Board<I>) -> Swing {
        self.network.swing(&self.hidden(board))
    }

    #[inline(always)]
    pub fn move_scorer<'b, I: Kernel>(&'b mut self, board: &'b Board<I>) -> MoveScorer<'b, I> {
        let isa = board.isa;
        let policy = self.network.policy(board, &self.hidden(board));
        MoveScorer {
            board,
            quantised: self.quantised,
            rows: &self.quantised.rows,
            accumulator: &self.frames[board.ply()].accumulator,
            policy: isa.load(&rounded(&policy.plain, POLICY_UNIT)),
            // A rounded product drops 15 bits. Only a quarter of each weight is sure to fit.
            region_policy: isa
                .load(&rounded(&policy.by_region, POLICY_UNIT * 8192.0 / CHANNEL_UNIT)),
            context: MoveContext::new(board),
        }
    }
}

#[inline(always)]
fn scaled<const N: usize>(whole: &[i32; N], factor: f32) -> [f32; N] {
    let mut scaled = [0.0; N];
    for index in 0..N {
        scaled[index] = whole[index] as f32 * factor;
    }
    scaled
}

#[inline(always)]
fn rounded(weights: &Channels, unit: f32) -> Row {
    // Adding this much leaves the rounded number in the low bits, and is vectorised.
    const ROUNDER: f32 = (3 << 22) as f32;
    let mut whole = [0; CHANNELS];
    for channel in 0..CHANNELS {
        whole[channel] =
            ((weights[channel] * unit).clamp(-32767.0, 32767.0) + ROUNDER).to_bits() as i16;
    }
    Row(whole)
}

/// Scores the moves of one position.
pub struct MoveScorer<'a, I: Kernel> {
    board: &'a Board<I>,
    quantised: &'a Quantised,
    rows: &'a Rows,
    accumulator: &'a Accumulator,
    policy: I::Vector,
    region_policy: I::Vector,
    context: MoveContext,
}

impl<I: Kernel> MoveScorer<'_, I> {
    #[inline(always)]
    pub fn score(&self, cell: Cell) -> i32 {
        let board = self.board;
        let isa = board.isa;
        let [a, b, c] = self.context.terms(board, cell);
        let terms = &self.quantised.move_terms;
        let term = |feature: usize| i32::from(terms[feature % terms.len()]);
        let quarter = isa.multiply(self.accumulator.around(isa, cell), self.region_policy);
        let half = isa.saturating_add(quarter, quarter);
        let regional = isa.saturating_add(half, half);
        let channels = accumulator::channels(isa, self.rows, board.ids(cell));
        let logit = isa.dot(channels, isa.saturating_add(self.policy, regional));
        (logit >> POLICY_SHIFT) + term(a) + term(b) + term(c)
    }
}
