//! One game of self-play.

use super::game::{Game, Turn};
use crate::games::gomoku::eval::Weights;
use crate::games::gomoku::rule_table::Rule;
use crate::games::gomoku::{random_opening, rules, search};
use crate::search::{Control, Level, Limits, Purpose, Table, Task};
use crate::types::{Colour, Grid};

/// Choosing the opening costs as much as this many moves.
const OPENING_MOVES: u64 = 3;
/// One move in this many is a weak level's, since a search must also judge what follows mistakes.
const MOVES_PER_MISTAKE: u32 = 14;
/// Most games stop at this many stones, since long ones are mostly dead draws.
const CUT_AT: usize = 90;
/// One game in this many is played to its end with no such mistake, which shows how likely a draw is.
const GAMES_PER_WHOLE_GAME: u32 = 8;

pub fn play(
    rule: Rule,
    size: u8,
    weights: &Weights,
    nodes: u64,
    seed: u64,
    table: &mut Table,
) -> Game {
    let mut rng = fastrand::Rng::with_seed(seed);
    let opening =
        random_opening::balanced(rule, size, OPENING_MOVES * nodes, weights, table, &mut rng);
    let mut opening = opening.into_iter();
    let is_whole = rng.u32(..GAMES_PER_WHOLE_GAME) == 0;
    let most_stones = if is_whole { usize::MAX } else { CUT_AT };
    let mut grid = Grid::new(size);
    let mut turns = Vec::new();
    for side in Colour::BOTH.into_iter().cycle().take(most_stones) {
        let mut think = |level: Level, seed: u64| {
            table.next_generation();
            let control = Control::within(Limits { nodes: Some(nodes), ..Limits::default() });
            let task = Task { purpose: Purpose::Play(level), seed, ..Task::alone(&control, table) };
            Turn::searched(search::search(rule, &grid, side, weights, &task).lines.first()?)
        };
        let set = opening.next().map(Turn::unsearched);
        let Some(mut turn) = set.or_else(|| think(Level::FULL, 0)) else { break };
        if set.is_none()
            && !is_whole
            && rng.u32(..MOVES_PER_MISTAKE) == 0
            && let Some(weak) = Level::new(2).and_then(|level| think(level, rng.u64(..)))
        {
            turn.played = weak.played;
        }
        turns.push(turn);
        grid.set(turn.played, Some(side));
        if rules::wins(rule, &grid, turn.played, side) {
            break;
        }
    }
    Game { rule, size, is_whole, turns }
}
