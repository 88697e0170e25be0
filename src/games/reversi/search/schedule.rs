//! The drafts that a search goes through.

use super::draft::{Draft, Selectivity};
use super::parameters::{BOLD_FROM, CAREFUL_FROM, FIRM_FROM, LAST_PLIES};
use crate::search::Limits;

/// Iterative deepening in the midgame, then iterative selectivity (Edax, `root.c`): surer and
/// surer solves. Each orders the next, and the last is the first to reach `certainty`.
pub fn drafts(empties: i32, limits: Limits, certainty: u8) -> Vec<Draft> {
    let most = limits.depth.map_or(empties, |depth| empties.min(depth as i32));
    let can_end_early = limits.time.is_some() || limits.nodes.is_some();
    let last = if most < empties { most } else { empties - LAST_PLIES };
    // Small steps waste less when the search may be cut off; large ones cost less in all.
    let step = if can_end_early { 1 } else { 2 };
    let depths = (2..=last).filter(|depth| (last - depth) % step == 0);
    let is_worthwhile = |&selectivity: &Selectivity| {
        most == empties
            && empties >= [i32::MAX, BOLD_FROM, FIRM_FROM, CAREFUL_FROM][selectivity as usize]
    };
    let is_enough = |it: &Selectivity| *it > Selectivity::Midgame && it.percent() >= certainty;
    let surest = Selectivity::ALL.into_iter().find(is_enough).unwrap_or(Selectivity::Exact);
    let solves = Selectivity::ALL.into_iter().filter(|&it| it < surest).filter(is_worthwhile);
    let solves = solves.chain((most == empties).then_some(surest));
    let solves = solves.map(|selectivity| Draft { depth: empties, selectivity });
    depths.map(Draft::midgame).chain(solves).collect()
}
