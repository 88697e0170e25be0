//! Monte Carlo tree search, for any game that can list its moves and name its winner.
//!
//! One thread owns the tree. It picks a batch of leaves, their playouts run in parallel, and it
//! counts the results. Each playout has its own seed, so any number of threads grow the same tree.

use std::ops::Range;

use fastrand::Rng;

use super::pool::map_in_parallel;
use super::{Task, random};
use crate::sorting;
use crate::types::{Colour, Outcome};

/// UCB1's exploration constant.
const EXPLORATION: f64 = 1.0;
/// A batch is picked blind to its own results, so it is at most this fraction of those so far.
const PLAYOUTS_PER_BATCH_SLOT: u64 = 8;
const LARGEST_BATCH: u64 = 512;
/// Fewer playouts than this are not worth handing to another thread.
const SMALLEST_JOB: usize = 64;

/// What the search needs of a position.
pub trait State: Clone + Sync {
    type Move: Copy;

    fn side(&self) -> Colour;
    /// The legal moves. An unfinished game has at least one.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;
    fn after(&self, mv: Self::Move) -> Self;
    fn outcome(&self) -> Option<Outcome>;
}

/// What the search learnt about one first move.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<M> {
    /// The move, then the most visited replies.
    pub line: Vec<M>,
    /// The mover's share of the points; never quite 0 or 1.
    pub win_rate: f64,
}

/// Ranks `moves`, best first, by up to `playouts` random games. Each counts as a node.
///
/// Moves that the playouts do not tell apart come in a random order.
pub fn search<S: State>(
    root: &S,
    moves: &[S::Move],
    playouts: u64,
    task: &Task,
) -> Vec<Candidate<S::Move>> {
    let limits = task.control.limits();
    let playouts = playouts.min(limits.nodes.unwrap_or(u64::MAX));
    let max_depth = limits.depth.map_or(usize::MAX, |depth| depth as usize);
    let mut tree = Tree { nodes: Vec::new(), rng: Rng::with_seed(task.seed) };
    let first = tree.add(None, root.side(), moves.iter().copied());

    let mut done = 0;
    let mut batch = 0;
    while !task.control.poll(batch) && done < playouts {
        batch = (done / PLAYOUTS_PER_BATCH_SLOT).clamp(1, LARGEST_BATCH).min(playouts - done);
        let (leaves, starts): (Vec<usize>, Vec<(S, u64)>) = (done..done + batch)
            .filter_map(|visits| tree.select(root, first.clone(), visits, max_depth))
            .unzip();
        let play = |(state, seed): &(S, u64)| playout(state.clone(), *seed);
        let outcomes = map_in_parallel(task.threads, &starts, SMALLEST_JOB, play);
        for (leaf, outcome) in leaves.into_iter().zip(outcomes) {
            tree.backpropagate(leaf, outcome);
        }
        done += batch;
    }

    let mut ranked: Vec<&Node<S::Move>> = tree.nodes[first].iter().collect();
    sorting::by_key(&mut ranked, |node| std::cmp::Reverse(node.rank()));
    ranked.into_iter().map(|node| tree.candidate(node)).collect()
}

/// Plays random moves to the end.
fn playout<S: State>(mut state: S, seed: u64) -> Outcome {
    let mut rng = Rng::with_seed(seed);
    loop {
        if let Some(outcome) = state.outcome() {
            return outcome;
        }
        let choice = random::index(&mut rng, state.moves().count().max(1));
        let Some(mv) = state.moves().nth(choice) else { return Outcome::Draw };
        state = state.after(mv);
    }
}

/// A move, and how the playouts through it went for the side that made it.
struct Node<M> {
    mv: M,
    mover: Colour,
    parent: Option<usize>,
    children: Range<usize>,
    visits: u64,
    /// Two for a win and one for a draw.
    half_points: u64,
}

impl<M> Node<M> {
    /// The most visited move is the best: a high rate from few playouts may be luck.
    fn rank(&self) -> (u64, u64) {
        (self.visits, self.half_points)
    }

    /// The upper confidence bound, UCB1.
    fn ucb(&self, log_parent_visits: f64) -> f64 {
        if self.visits == 0 {
            return f64::INFINITY;
        }
        let visits = self.visits as f64;
        self.half_points as f64 / (2.0 * visits) + EXPLORATION * (log_parent_visits / visits).sqrt()
    }
}

struct Tree<M> {
    nodes: Vec<Node<M>>,
    rng: Rng,
}

impl<M: Copy> Tree<M> {
    /// Adds sibling nodes in a random order, which is what breaks ties.
    fn add(
        &mut self,
        parent: Option<usize>,
        mover: Colour,
        moves: impl Iterator<Item = M>,
    ) -> Range<usize> {
        let start = self.nodes.len();
        let node = |mv| Node { mv, mover, parent, children: 0..0, visits: 0, half_points: 0 };
        self.nodes.extend(moves.map(node));
        random::shuffle(&mut self.rng, &mut self.nodes[start..]);
        start..self.nodes.len()
    }

    /// Follows the highest UCB1 values to a leaf. Returns it, with the start of its playout.
    ///
    /// A visit counts at once and its points only later. Until then it is a virtual loss, which
    /// spreads a batch over the tree.
    fn select<S: State<Move = M>>(
        &mut self,
        root: &S,
        mut siblings: Range<usize>,
        mut parent_visits: u64,
        max_depth: usize,
    ) -> Option<(usize, (S, u64))> {
        let mut state = root.clone();
        let mut depth = 0;
        loop {
            let log_visits = (parent_visits.max(1) as f64).ln();
            let bounds = siblings.map(|index| (index, self.nodes[index].ucb(log_visits)));
            let (index, _) = bounds.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let node = &mut self.nodes[index];
            node.visits += 1;
            state = state.after(node.mv);
            depth += 1;
            parent_visits = node.visits;
            if node.visits == 1 || depth >= max_depth || state.outcome().is_some() {
                return Some((index, (state, self.rng.u64(..))));
            }
            if node.children.is_empty() {
                self.nodes[index].children = self.add(Some(index), state.side(), state.moves());
            }
            siblings = self.nodes[index].children.clone();
        }
    }

    /// Counts a playout's result at `leaf` and at every node above it.
    fn backpropagate(&mut self, leaf: usize, outcome: Outcome) {
        let mut next = Some(leaf);
        while let Some(node) = next.map(|index| &mut self.nodes[index]) {
            node.half_points += outcome.winner().map_or(1, |won| 2 * u64::from(won == node.mover));
            next = node.parent;
        }
    }

    fn candidate(&self, first: &Node<M>) -> Candidate<M> {
        let line = std::iter::successors(Some(first), |node| {
            self.nodes[node.children.clone()].iter().max_by_key(|child| child.rank())
        });
        // One imagined draw gives an unvisited move a rate too.
        let win_rate = (first.half_points + 1) as f64 / (2 * first.visits + 2) as f64;
        Candidate { line: line.map(|node| node.mv).collect(), win_rate }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Control, Limits, Table};

    /// Take one to three counters; the last one wins. The way to win is to leave a multiple of 4.
    #[derive(Clone)]
    struct Nim(u8, Colour);

    impl State for Nim {
        type Move = u8;

        fn side(&self) -> Colour {
            self.1
        }

        fn moves(&self) -> impl Iterator<Item = u8> {
            1..=self.0.min(3)
        }

        fn after(&self, taken: u8) -> Self {
            Self(self.0 - taken, !self.1)
        }

        fn outcome(&self) -> Option<Outcome> {
            (self.0 == 0).then_some(Outcome::win(!self.1))
        }
    }

    fn rank(counters: u8, limits: Limits, threads: usize) -> (Vec<Candidate<u8>>, u64) {
        let control = Control::within(limits);
        let table = Table::new(1).unwrap();
        let task = Task { threads, ..Task::alone(&control, &table) };
        let nim = Nim(counters, Colour::Black);
        (search(&nim, &nim.moves().collect::<Vec<_>>(), 20_000, &task), control.nodes())
    }

    #[test]
    fn finds_the_winning_move_of_nim() {
        for counters in (1..12).filter(|counters| counters % 4 != 0) {
            let (ranked, _) = rank(counters, Limits::default(), 1);
            assert_eq!(ranked[0].line[0], counters % 4, "{counters} counters");
            assert!(ranked[0].win_rate > 0.7, "{counters} counters");
        }
    }

    #[test]
    fn threads_do_not_change_the_result() {
        assert_eq!(rank(21, Limits::default(), 1), rank(21, Limits::default(), 3));
    }

    #[test]
    fn keeps_to_the_limits() {
        let (ranked, nodes) = rank(21, Limits { depth: Some(2), nodes: Some(777), time: None }, 1);
        assert_eq!(nodes, 777);
        assert_eq!(ranked.iter().map(|candidate| candidate.line.len()).collect::<Vec<_>>(), [2; 3]);
    }
}
