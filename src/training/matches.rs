//! Pairs of games between two sets of weights or search numbers, in this process.
//!
//! Moves are limited by nodes, so a pair depends only on its seed, however busy the
//! machine is.

use std::fmt;

use rayon::prelude::*;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::job::{Job, seed_from};
use crate::games::{Variant, Weights, most_even};
use crate::search::{Control, Limits, Table, TableError, Task};
use crate::stats::{Elo, Pairs};
use crate::types::{Colour, Grid, Line, Outcome, Point, Report, Score};

/// A game that lasts this many moves is drawn. Few are decided later, and they would cost most.
const MOST_MOVES: usize = 120;
/// The nodes spent on finding an even opening.
const OPENING_NODES: u64 = 20_000;
const TABLE_MEBIBYTES: usize = 1;

/// A match whose length is fixed before it begins, and its result so far.
#[derive(Clone, Debug, Deserialize)]
pub struct Match {
    pub(super) games: u64,
    nodes: u64,
    pairs: Pairs,
}

impl Serialize for Match {
    /// With the Elo, for those who read the record.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Match", 4)?;
        fields.serialize_field("games", &self.games)?;
        fields.serialize_field("nodes", &self.nodes)?;
        fields.serialize_field("pairs", &self.pairs)?;
        fields.serialize_field("elo", &self.pairs.elo())?;
        fields.end()
    }
}

impl Match {
    /// An odd number of games is rounded up to whole pairs.
    pub fn new(games: u32, nodes: u64) -> Self {
        Self { games: u64::from(games).next_multiple_of(2), nodes, pairs: Pairs::default() }
    }

    fn played(&self) -> u64 {
        self.pairs.0.iter().fold(0u64, |sum, pairs| sum.saturating_add(pairs.saturating_mul(2)))
    }

    pub fn is_over(&self) -> bool {
        self.played() >= self.games
    }

    /// Whether the first player has more than half the points.
    pub fn is_won(&self) -> bool {
        self.pairs.elo().is_some_and(|elo| elo.estimate > 0.0)
    }

    /// Plays the next few pairs, over the variants of the job's mix in turn.
    pub fn play_on(
        &mut self,
        job: &Job,
        stage: &str,
        players: [&Weights; 2],
        seed: u64,
    ) -> Result<(), TableError> {
        job.progress.step(stage, self.played(), self.games);
        let first = self.played() / 2;
        let mix = job.mix();
        let end = (first + 32 * job.pool.run(rayon::current_num_threads) as u64)
            .min(self.games.div_ceil(2));
        let pair = |index: u64| {
            let seed = seed_from("match", [seed, index]);
            play_pair(mix[index as usize % mix.len()], players, self.nodes, seed, false)
        };
        let results: Result<Vec<_>, _> =
            job.pool.run(|| (first..end).into_par_iter().map(pair).collect());
        results?.into_iter().for_each(|pair| self.pairs.0[pair.half_points] += 1);
        Ok(())
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Elo { estimate, low, high }) = self.pairs.elo() else {
            return f.write_str("no match");
        };
        let games = self.played();
        let nodes = self.nodes;
        write!(f, "{estimate:+.0} Elo ({low:+.0} to {high:+.0}) in {games} games at {nodes} nodes")
    }
}

/// One opening, played with both colours.
pub struct Pair {
    /// The first player's, from 0 to 4.
    pub half_points: usize,
    pub opening: Vec<Point>,
    /// For each game, the line behind each later move.
    pub games: [Vec<Line>; 2],
}

/// Plays a pair from an opening that the second player's searches choose.
///
/// A reported win is a proof, so it ends a game, unless `plays_out` wants the later moves for a fit.
pub fn play_pair(
    variant: Variant,
    players: [&Weights; 2],
    nodes: u64,
    seed: u64,
    plays_out: bool,
) -> Result<Pair, TableError> {
    let search = |grid: &Grid, side, player: usize, nodes, table: &Table| {
        let control = Control::within(Limits { nodes: Some(nodes), ..Limits::default() });
        variant.game().search().search(grid, side, players[player], &Task::alone(&control, table))
    };
    let mut tables = [Table::new(TABLE_MEBIBYTES)?, Table::new(TABLE_MEBIBYTES)?];
    let mut rng = fastrand::Rng::with_seed(seed);
    let draw = || variant.game().rules().random_opening(variant.size(), &mut rng);
    let mut nodes_left = OPENING_NODES;
    let opening = most_even(draw, |opening, shares| {
        let nodes = nodes_left / u64::from(shares);
        nodes_left -= nodes;
        let (grid, side) = after(variant, opening);
        search(&grid, side, 1, nodes, &tables[1]).score()
    });
    let mut half_points = 0;
    let games = Colour::BOTH.map(|first| {
        tables.iter_mut().for_each(Table::clear);
        let (winner, lines) = play_game(variant, &opening, plays_out, |grid, side| {
            let player = usize::from(side != first);
            tables[player].next_generation();
            search(grid, side, player, nodes, &tables[player])
        });
        half_points += winner.map_or(1, |winner| 2 * usize::from(winner == first));
        lines
    });
    Ok(Pair { half_points, opening, games })
}

/// The board after an opening, and the side to move.
fn after(variant: Variant, opening: &[Point]) -> (Grid, Colour) {
    let rules = variant.game().rules();
    let mut grid = rules.start(variant.size());
    let mut side = Colour::Black;
    for &point in opening {
        rules.place(&mut grid, point, side);
        side = !side;
    }
    (grid, side)
}

/// The winner, and the line behind each move.
fn play_game(
    variant: Variant,
    opening: &[Point],
    plays_out: bool,
    mut think: impl FnMut(&Grid, Colour) -> Report,
) -> (Option<Colour>, Vec<Line>) {
    let (mut grid, mut side) = after(variant, opening);
    let mut winner = None;
    let mut lines = Vec::new();
    for _ in opening.len()..MOST_MOVES {
        let report = think(&grid, side);
        if let Some(Score::Win(_)) = report.score() {
            // A small search can lose sight of its proof, and then the game.
            winner = winner.or(Some(side));
        }
        let place = |point| variant.game().rules().place(&mut grid, point, side);
        let outcome = report.best_move().point().and_then(place);
        lines.extend(report.lines.into_iter().next());
        match outcome {
            Some(Outcome::Win { winner: on_board, .. }) => {
                return (winner.or(Some(on_board)), lines);
            }
            None if plays_out || winner.is_none() => side = !side,
            _ => break,
        }
    }
    (winner, lines)
}
