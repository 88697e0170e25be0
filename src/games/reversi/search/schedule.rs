//! The depth and selectivity of each iteration.

use super::depth::{SearchDepth, Selectivity};
use super::parameters::{LAST_PLIES, MIN_EMPTIES_76, MIN_EMPTIES_92, MIN_EMPTIES_99};
use crate::search::Limits;

/// Iterative deepening in the midgame, then iterative selectivity (Edax, `root.c`): surer and
/// surer solves. Each orders the next, and the last is the first to reach `certainty`.
pub fn iterations(empties: i32, limits: Limits, certainty: u8) -> Vec<SearchDepth> {
    let max_depth = limits.depth.map_or(empties, |depth| empties.min(depth as i32));
    let can_end_early = limits.time.is_some() || limits.nodes.is_some();
    let last = if max_depth < empties { max_depth } else { empties - LAST_PLIES };
    // Small steps waste less when the search may be cut off; large ones cost less in all.
    let step = if can_end_early { 1 } else { 2 };
    let depths = (2..=last).filter(|depth| (last - depth) % step == 0);
    let is_worthwhile = |&selectivity: &Selectivity| {
        max_depth == empties
            && empties
                >= [i32::MAX, MIN_EMPTIES_76, MIN_EMPTIES_92, MIN_EMPTIES_99][selectivity as usize]
    };
    let is_enough = |it: &Selectivity| *it > Selectivity::Midgame && it.percent() >= certainty;
    let surest = Selectivity::ALL.into_iter().find(is_enough).unwrap_or(Selectivity::Exact);
    let solves = Selectivity::ALL.into_iter().filter(|&it| it < surest).filter(is_worthwhile);
    let solves = solves.chain((max_depth == empties).then_some(surest));
    let solves = solves.map(|selectivity| SearchDepth { plies: empties, selectivity });
    depths.map(SearchDepth::midgame).chain(solves).collect()
}
