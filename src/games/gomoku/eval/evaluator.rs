//! The network as the search runs it: in whole numbers, and brought up to date from move to move.

use super::accumulator::{self, Accumulator, Rows};
use super::cache::{Cache, Outputs};
use super::features::{BANKS, LastStones, role, row_ids};
use super::groups::{lines_of, regions_of};
use super::head::{Activations, Head, MoveTerms, POLICY_SHIFT};
use super::network::Swing;
use super::weights::Weights;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{CELLS, Cell, Set};
use crate::simd::Isa;

/// What is known of the position at one ply. It is current if the board there has its hash.
#[derive(Clone, Copy)]
struct Frame {
    accumulator: Accumulator,
    hash: u64,
    /// Kept, since the value and the policy both need it.
    hidden: Activations,
    /// The hash of the position that `hidden` is for. A pass changes it, and not the accumulator.
    hidden_hash: Option<u64>,
}

/// The moves that are scored together.
pub const BATCH: usize = 32;

/// Up to [`BATCH`] moves and their scores. Anything may follow the first `count`.
pub struct ScoredMoves<'a> {
    pub cells: &'a [u16; BATCH],
    pub scores: [i32; BATCH],
    pub count: usize,
}

#[repr(C, align(64))]
struct Scratch {
    cells: [u16; CELLS],
    /// Each move's logit, in sixteen parts.
    products: [[i32; 16]; BATCH],
}

/// Follows one board through a search.
pub struct Evaluator<'a> {
    rows: &'a Rows,
    head: &'a Head,
    frames: Vec<Frame>,
    cache: Cache,
    scratch: Box<Scratch>,
}

impl<'a> Evaluator<'a> {
    /// `board` has had no stone played on it.
    pub fn new<I: Isa>(weights: &'a Weights, board: &Board<I>) -> Self {
        let rows = weights.rows(board.patterns.rule);
        let accumulator = board.isa.enter(
            #[inline(always)]
            || Accumulator::new(rows, board),
        );
        let frames = vec![Frame {
            accumulator,
            hash: board.hash(),
            hidden: Activations([[0; _]; _]),
            hidden_hash: None,
        }];
        let scratch = Box::new(Scratch { cells: [0; _], products: [[0; _]; _] });
        Self { rows, head: weights.head(), frames, cache: Cache::new(), scratch }
    }

    #[inline(always)]
    fn catch_up<I: Isa>(&mut self, board: &Board<I>) {
        let ply = board.ply();
        if self.frames.len() <= ply {
            self.frames.resize(ply + 1, self.frames[0]);
        }
        let known = (1..=ply).rev().find(|&at| self.frames[at].hash == board.hash_at(at));
        for at in known.unwrap_or(0) + 1..=ply {
            let [before, frame, ..] = &mut self.frames[at - 1..] else { return };
            frame.hash = board.hash_at(at);
            frame.hidden_hash = None;
            frame.accumulator.update(&before.accumulator, self.rows, board, at);
        }
    }

    #[inline(always)]
    fn hidden<I: Isa>(&mut self, board: &Board<I>) -> &Activations {
        let ply = board.ply();
        if self.frames.get(ply).is_none_or(|frame| frame.hidden_hash != Some(board.hash())) {
            board.isa.enter(
                #[inline(always)]
                || {
                    self.catch_up(board);
                    let frame = &mut self.frames[ply];
                    frame.hidden = self.head.hidden(board, &frame.accumulator);
                    frame.hidden_hash = Some(board.hash());
                },
            );
        }
        &self.frames[ply].hidden
    }

    #[inline(always)]
    fn outputs<I: Isa>(&mut self, board: &Board<I>) -> Outputs {
        if let Some(outputs) = self.cache.get(board.hash()) {
            return outputs;
        }
        let (isa, head) = (board.isa, self.head);
        isa.enter(
            #[inline(always)]
            || {
                let hidden = self.hidden(board);
                let (value, swing) = (head.value(isa, hidden), head.swing(isa, hidden));
                self.cache.put(board.hash(), value, swing)
            },
        )
    }

    /// Points for the side to move.
    #[inline(always)]
    pub fn evaluate<I: Isa>(&mut self, board: &Board<I>) -> i32 {
        self.outputs(board).value()
    }

    #[inline(always)]
    pub fn swing<I: Isa>(&mut self, board: &Board<I>) -> Swing {
        self.outputs(board).swing()
    }

    /// Scores `moves`, and hands them to `each` a batch at a time.
    #[inline(always)]
    pub fn score_moves<I: Isa>(
        &mut self,
        board: &Board<I>,
        moves: Set,
        mut each: impl FnMut(ScoredMoves),
    ) {
        let isa = board.isa;
        let Self { head, rows, .. } = *self;
        let [policy, region_policy, line_policy] = head.policy(board, self.hidden(board));
        let accumulator = &self.frames[board.ply()].accumulator;
        let Scratch { cells, products } = &mut *self.scratch;
        let total = isa.list_bits(&moves.0, cells);
        for (batch, cells) in cells.as_chunks().0.iter().enumerate().take(total.div_ceil(BATCH)) {
            let count = BATCH.min(total - batch * BATCH);
            let terms = move_terms(board, &head.move_terms, cells, count);
            for (product, &cell) in products.iter_mut().zip(&cells[..count]) {
                let cell = Cell::new(cell.into());
                let (ids, regions) = (row_ids(board, cell), regions_of(cell));
                let mut sums = isa.splat(0);
                for (bank, &weights) in line_policy.iter().enumerate() {
                    for (line, id) in lines_of(cell).into_iter().zip(ids) {
                        let line = isa.load(&accumulator.lines[line].0[bank]);
                        let quarter = isa.rounded_product(line, weights);
                        sums =
                            isa.add_products(sums, accumulator::row(isa, rows, bank, id), quarter);
                    }
                }
                let half = isa.add_wide(sums, sums);
                sums = isa.add_wide(half, half);
                for bank in 0..BANKS {
                    let around = accumulator.around(isa, regions, bank);
                    let quarter = isa.rounded_product(around, region_policy[bank]);
                    let half = isa.saturating_add(quarter, quarter);
                    let weights = isa.saturating_add(policy[bank], isa.saturating_add(half, half));
                    sums = isa.add_products(
                        sums,
                        accumulator::channels(isa, rows, bank, ids),
                        weights,
                    );
                }
                *product = isa.store(sums);
            }
            let mut scores = [0; BATCH];
            let halves = scores.as_chunks_mut().0.iter_mut().zip(products.as_chunks().0);
            for (logits, products) in halves.take(count.div_ceil(16)) {
                *logits = isa.totals(products);
            }
            for (score, term) in scores.iter_mut().zip(terms) {
                *score = (*score >> POLICY_SHIFT) + i32::from(term);
            }
            each(ScoredMoves { cells, scores, count });
        }
    }
}

/// The sum of each move's terms.
#[inline(always)]
fn move_terms<I: Isa>(
    board: &Board<I>,
    tables: &MoveTerms,
    cells: &[u16; BATCH],
    count: usize,
) -> [i16; BATCH] {
    let (isa, last_stones) = (board.isa, LastStones::new(board));
    let ours = isa.look_up(board.threats(board.side()), cells, count);
    let theirs = isa.look_up(board.threats(!board.side()), cells, count);
    let [mut by_threats, mut by_last, mut by_own] = [[0; BATCH]; 3];
    for lane in 0..BATCH {
        [by_threats[lane], by_last[lane], by_own[lane]] =
            last_stones.terms(cells[lane], ours[lane] as u16, theirs[lane] as u16);
    }
    let for_role = &tables.by_threats[role(board.patterns.rule, board.side())];
    let by_threats = isa.load(&isa.look_up(for_role, &by_threats, count));
    let by_last = isa.load(&isa.look_up(&tables.by_offset[0], &by_last, count));
    let by_own = isa.load(&isa.look_up(&tables.by_offset[1], &by_own, count));
    isa.store(isa.saturating_add(by_threats, isa.saturating_add(by_last, by_own)))
}
