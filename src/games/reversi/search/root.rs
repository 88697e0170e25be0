//! The root: ranks the moves at one depth after another.

use super::child::{Child, Children};
use super::depth::{SearchDepth, Selectivity};
use super::entry::key_of;
use super::parameters::{NetworkRange, WIPE_OUT_MARGIN};
use super::searcher::{Halted, Searcher};
use super::split_point::Moves;
use super::wipe_out::WipeOut;
use crate::games::reversi::board::{Bits, Board, Kernel, Square};
use crate::games::reversi::eval::{DISC, Evaluated, INFINITE, Node, Value};
use crate::simd::Portable;
use crate::sorting;
use crate::types::{Depth, Line, Move, Point, Score};

/// A move at the root, and the last value found for it.
#[derive(Clone, Copy)]
pub struct RootMove<G: Evaluated> {
    child: Child<G>,
    pub value: Value,
    pub depth: SearchDepth,
}

impl<G: Evaluated> RootMove<G> {
    pub fn point(&self) -> Point {
        G::point(self.child.square)
    }
}

pub struct Root<'a, G: Evaluated, K> {
    pub searcher: Searcher<'a, G, K>,
    node: Node<G>,
    /// Best first. The moves past the lines asked for are in no exact order.
    pub moves: Vec<RootMove<G>>,
    /// Only win, draw or loss is sought, so every margin counts as two discs.
    pub is_wld: bool,
    /// The last iteration that was not cut short.
    finished: SearchDepth,
}

impl<'a, G: Evaluated, K: Kernel> Root<'a, G, K> {
    pub fn new(searcher: Searcher<'a, G, K>, board: Board<G>) -> Self {
        let mut root = Self::without_moves(searcher, board);
        root.move_to(board);
        root
    }

    /// Takes a new position, and ranks its moves by their static values.
    pub fn move_to(&mut self, board: Board<G>) {
        let depth = SearchDepth::midgame(1);
        let mut children = Children::new();
        let Self { searcher, node, moves, .. } = self;
        searcher.kernel.enter(
            #[inline(always)]
            || {
                *node = Node::new(board);
                let legal = board.moves(searcher.kernel);
                searcher.expand(node, legal, depth, NetworkRange::ALL, &mut children);
            },
        );
        let root_move = |child: Child<G>| RootMove { child, value: -child.eval.value, depth };
        *moves = children.into_iter().map(root_move).collect();
        sorting::by_key(moves, |root_move| -root_move.value);
        searcher.report_nodes();
    }

    /// For a helper, which is given its moves with each iteration.
    pub fn without_moves(searcher: Searcher<'a, G, K>, board: Board<G>) -> Self {
        let (node, finished) = (Node::new(board), SearchDepth::midgame(1));
        Self { searcher, node, moves: Vec::new(), is_wld: false, finished }
    }

    /// Keeps one of each set of moves that are mirror images, as the four first moves are.
    pub fn drop_mirror_images(&mut self) {
        let board = self.node.board;
        let mut seen = G::Bits::NONE;
        let symmetries: Vec<_> = (0..8).filter(|&it| board.reflected(it) == board).collect();
        self.moves.retain(|root_move| {
            let square = root_move.child.square;
            let is_new = !symmetries.iter().any(|&it| seen.has(G::reflect(square, it)));
            seen |= G::Bits::of(square);
            is_new
        });
    }

    /// Finds the best `lines` moves and their values. If halted, the first move is the best known.
    pub fn rank(&mut self, lines: usize, depth: SearchDepth) -> Result<(), Halted> {
        let lines = lines.min(self.moves.len());
        let result = self.rank_moves(lines, depth);
        if result.is_ok() {
            self.finished = depth;
        } else {
            // Some still have their values from the iteration before.
            sorting::by_key(&mut self.moves[..lines], |root_move| -root_move.value);
        }
        self.searcher.report_nodes();
        result
    }

    /// Takes the moves as another thread's finished iteration ranked them.
    pub fn adopt(&mut self, moves: &[RootMove<G>], depth: SearchDepth) {
        moves.clone_into(&mut self.moves);
        self.finished = depth;
    }

    /// Whether a move is found to force a wipe-out, which then comes first. One is sought only if it
    /// looks likely, and with half as many nodes as the search has had.
    pub fn finds_wipe_out(&mut self) -> bool {
        if self.is_wld || self.moves[0].value < self.max_score() - WIPE_OUT_MARGIN {
            return false;
        }
        let moves =
            self.moves.iter().fold(G::Bits::NONE, |set, it| set | G::Bits::of(it.child.square));
        let nodes_left = self.searcher.shared.control.nodes() / 2;
        let first =
            WipeOut { searcher: &mut self.searcher, nodes_left }.first_move(self.node.board, moves);
        let Some(index) = self.moves.iter().position(|it| Some(it.child.square) == first) else {
            return false;
        };
        let depth = SearchDepth { plies: self.node.empties, selectivity: Selectivity::Exact };
        self.moves[index] = RootMove { value: self.max_score(), depth, ..self.moves[index] };
        self.moves[..=index].rotate_right(1);
        self.finished = depth;
        true
    }

    fn rank_moves(&mut self, lines: usize, depth: SearchDepth) -> Result<(), Halted> {
        for index in 0..self.moves.len() {
            if index < lines {
                let RootMove { child, value: guess, .. } = self.moves[index];
                let value = self.value(&child, guess, -INFINITE, depth)?;
                self.promote(index, value, depth);
                continue;
            }
            let floor = self.moves[lines - 1].value;
            if self.is_to_end(depth) && floor >= self.max_score() {
                break;
            }
            let alpha = if self.is_to_end(depth) { floor + DISC } else { floor };
            let _claim = self.searcher.has_claims(depth).then(|| {
                self.searcher.claim_next(&self.node, &mut self.moves[index..], |it| &it.child)
            });
            let is_shared = self.searcher.may_split(&self.node, depth);
            let bound = if is_shared {
                self.scout_all(index, alpha, depth)?
            } else {
                self.scout(&{ self.moves[index].child }, alpha, depth)?
            };
            if bound <= alpha && is_shared {
                break;
            } else if bound <= alpha {
                continue;
            }
            let child = self.moves[index].child;
            match self.value(&child, bound, floor, depth) {
                Ok(value) if value > floor => self.promote(index, value, depth),
                Ok(_) => {}
                Err(Halted) => {
                    // It is the better move even so.
                    self.promote(index, bound, depth);
                    return Err(Halted);
                }
            }
        }
        Ok(())
    }

    /// A bound on a move's value, on the same side of `alpha`.
    fn scout(
        &mut self,
        child: &Child<G>,
        alpha: Value,
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        let next = self.node.after(child.square, child.flips);
        Ok(-self.searcher.scout(&next, child.eval, -alpha - 1, depth.minus(1))?)
    }

    /// The same for the moves from `first` on, side by side. One that beats `alpha` takes that place.
    fn scout_all(
        &mut self,
        first: usize,
        alpha: Value,
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        let moves = &mut self.moves[first..];
        let children = moves.iter().map(|root_move| root_move.child).collect();
        let best = self.searcher.split(Moves {
            node: self.node,
            children,
            first_rank: 0,
            alpha,
            depth,
            is_speculative: false,
        })?;
        let index = moves.iter().position(|it| it.child.square == best.square());
        moves[..=index.filter(|_| best.value() > alpha).unwrap_or(0)].rotate_right(1);
        Ok(best.value())
    }

    /// Gives a move its value, and moves it ahead of those that it beats.
    fn promote(&mut self, index: usize, value: Value, depth: SearchDepth) {
        self.moves[index] = RootMove { value, depth, ..self.moves[index] };
        let place = self.moves[..index].iter().position(|root_move| root_move.value < value);
        self.moves[place.unwrap_or(index)..=index].rotate_right(1);
    }

    pub fn empties(&self) -> i32 {
        self.node.empties
    }

    fn is_to_end(&self, depth: SearchDepth) -> bool {
        depth.plies >= self.node.empties
    }

    /// No final value is above this. A search would not know that, and would try every line.
    fn max_score(&self) -> Value {
        DISC * if self.is_wld { 2 } else { G::SQUARES }
    }

    /// The value of a move, or at most `floor` if it is no better than that.
    fn value(
        &mut self,
        child: &Child<G>,
        guess: Value,
        floor: Value,
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        if self.is_to_end(depth) {
            return self.final_value(child, guess, floor, depth);
        }
        let next = &self.node.after(child.square, child.flips);
        // An aspiration window around the last iteration's value.
        let mut centre = guess;
        let mut width = self.searcher.shared.parameters.aspiration;
        loop {
            let (alpha, beta) = ((centre - width).max(floor), (centre + width).min(INFINITE));
            centre = -self.searcher.pvs(next, child.eval, (-beta, -alpha), depth.minus(1))?;
            if centre <= floor || (alpha < centre && centre < beta) {
                return Ok(centre);
            }
            width *= 2;
        }
    }

    /// Final scores are few, so null windows close in on one sooner than an open window does.
    fn final_value(
        &mut self,
        child: &Child<G>,
        guess: Value,
        floor: Value,
        depth: SearchDepth,
    ) -> Result<Value, Halted> {
        const STEP: Value = 2 * DISC;
        let nearest = |value: Value| (value + DISC).div_euclid(STEP) * STEP;
        let max_score = self.max_score();
        let (mut lower, mut upper) = (floor.max(-max_score), max_score);
        let mut guess = nearest(guess);
        while lower < upper {
            let alpha = guess.clamp(lower + STEP, upper) - DISC;
            let bound = self.scout(child, alpha, depth)?;
            if bound > alpha {
                lower = nearest(bound).min(upper);
                guess = lower;
            } else {
                upper = nearest(bound - 1).max(lower);
                guess = upper;
            }
        }
        Ok(lower)
    }

    /// A root move as the engine reports it.
    pub fn line(&self, root_move: &RootMove<G>) -> Line {
        let RootMove { value, depth, .. } = *root_move;
        // Until a pass has solved every move, the best one's value is only a bound on the position's.
        let depth = if self.is_to_end(depth) { depth.min(self.finished) } else { depth };
        let is_solve = depth.selectivity != Selectivity::Midgame;
        let certainty = is_solve.then_some(depth.selectivity.percent());
        let score = match depth.selectivity {
            Selectivity::Exact => Score::Exact(value / DISC),
            _ => Score::CentiDiscs(value * 100 / DISC),
        };
        let depth = Depth { plies: depth.plies as u32, certainty };
        Line::new(self.variation(root_move), score, depth)
    }

    /// Follows the table from a move, for as long as its moves hold the value.
    fn variation(&self, root_move: &RootMove<G>) -> Vec<Move> {
        let kernel = Portable;
        let mut board = self.node.board;
        let mut value = root_move.value;
        let mut depth = root_move.depth;
        let mut next: Option<Square> = Some(root_move.child.square);
        // A selective solve's value is the nearest final score to the bounds that it found.
        let rounding = if self.is_to_end(depth) { DISC } else { 0 };
        let mut line = Vec::new();
        while let Some(square) = next {
            line.push(G::point(square).into());
            board = board.play(kernel, square);
            value = -value;
            depth = depth.minus(1);
            if board.moves(kernel).is_empty() && !board.passed().moves(kernel).is_empty() {
                line.push(Move::Pass);
                board = board.passed();
                value = -value;
            }
            let entry = self.searcher.shared.table.get(key_of(board));
            let holds = entry.filter(|it| it.depth.covers(depth) && it.lower >= value - rounding);
            next = holds
                .and_then(|entry| entry.best)
                .filter(|&best| depth.plies > 0 && board.moves(kernel).has(best));
        }
        line
    }
}
