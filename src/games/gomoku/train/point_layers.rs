//! The layers that run for each empty point, in floating point: its channels and its move's logit.

use super::pattern_rows::Rows;
use super::pooling::{Regions, around};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::features::{LastStones, first_terms, regions_of, role};
use crate::games::gomoku::eval::network::{CEILING, Channels, Network, Policy};
use crate::nn::vector::{add_scaled, dot, each, product, sum};
use crate::simd::Isa;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Point {
    /// Clipped.
    channels: Channels,
    rows: [u16; 4],
    pub cell: Cell,
    /// The move's logit, which the loss replaces with its gradient.
    pub logit: f32,
}

/// The empty points of one position that are moves, or that have a stone in sight.
#[derive(Default)]
pub struct Points {
    /// The moves come first.
    points: Vec<Point>,
    move_count: usize,
}

impl Points {
    /// Works out the points' channels, and returns their sums by region.
    #[inline(always)]
    pub fn channels<I: Isa>(
        &mut self,
        network: &Network,
        table: &mut Rows,
        board: &Board<I>,
        moves: Set,
    ) -> Regions {
        let mut regions: Regions = [[0.0; _]; _];
        self.points.clear();
        self.move_count = 0;
        for (cells, are_moves) in [(moves, true), (board.empty() - moves, false)] {
            for cell in cells {
                let mut rows = board.ids(cell);
                for row in &mut rows {
                    *row = table.place(network, *row);
                }
                if rows == [Rows::BLANK; 4] && !are_moves {
                    continue;
                }
                let straight = sum(table.channels(rows[0]), table.channels(rows[1]));
                let diagonal = sum(table.channels(rows[2]), table.channels(rows[3]));
                let channels = each(&straight, &diagonal, |a, b| (a + b).clamp(0.0, CEILING));
                for region in regions_of(cell) {
                    add_scaled(&mut regions[region], &channels, 1.0);
                }
                self.points.push(Point { channels, rows, cell, logit: 0.0 });
                self.move_count += usize::from(are_moves);
            }
        }
        regions
    }

    /// Hands the gradients along the regions and along the moves' logits on to the patterns' rows.
    #[inline(always)]
    pub fn channels_backward(
        &self,
        table: &mut Rows,
        regions: &Regions,
        policy: &Policy,
        to_regions: &Regions,
    ) {
        for (index, point) in self.points.iter().enumerate() {
            let mut to_channels = around(to_regions, point.cell);
            if index < self.move_count {
                add_scaled(&mut to_channels, &weights_at(policy, regions, point.cell), point.logit);
            }
            let unclipped = |gradient, channel| {
                if (channel > 0.0) & (channel < CEILING) { gradient } else { 0.0 }
            };
            let to_rows = each(&to_channels, &point.channels, unclipped);
            for place in point.rows {
                table.add_gradient(place, &to_rows);
            }
        }
    }

    /// Works out the moves' logits, and returns the moves.
    #[inline(always)]
    pub fn logits<I: Isa>(
        &mut self,
        network: &Network,
        board: &Board<I>,
        regions: &Regions,
        policy: &Policy,
    ) -> &mut [Point] {
        let moves = &mut self.points[..self.move_count];
        for point in &mut *moves {
            point.logit = dot(&point.channels, &weights_at(policy, regions, point.cell));
            for term in move_terms(board, point.cell) {
                point.logit += network.move_terms[term][0];
            }
        }
        moves
    }

    /// Returns the gradients along the policy and along the regions.
    #[inline(always)]
    pub fn logits_backward<I: Isa>(
        &self,
        gradient: &mut Network,
        board: &Board<I>,
        regions: &Regions,
        policy: &Policy,
    ) -> (Policy, Regions) {
        // For each region, its moves' channels, weighted by the gradients along their logits.
        let mut weighted: Regions = [[0.0; _]; _];
        for point in &self.points[..self.move_count] {
            for term in move_terms(board, point.cell) {
                gradient.move_terms[term][0] += point.logit;
            }
            for region in regions_of(point.cell) {
                add_scaled(&mut weighted[region], &point.channels, point.logit);
            }
        }
        let mut to_policy = Policy { plain: [0.0; _], by_region: [0.0; _] };
        for (weighted, region) in weighted.iter_mut().zip(regions) {
            // Every point is in two regions.
            add_scaled(&mut to_policy.plain, weighted, 0.5);
            add_scaled(&mut to_policy.by_region, &product(weighted, region), 1.0);
            *weighted = product(weighted, &policy.by_region);
        }
        (to_policy, weighted)
    }
}

#[inline(always)]
fn weights_at(policy: &Policy, regions: &Regions, cell: Cell) -> Channels {
    sum(&policy.plain, &product(&policy.by_region, &around(regions, cell)))
}

/// A move's places among the network's move terms.
#[inline(always)]
fn move_terms<I: Isa>(board: &Board<I>, cell: Cell) -> [usize; 3] {
    let side = board.side();
    let [ours, theirs] = [side, !side].map(|colour| board.threat(cell, colour) as u16);
    let terms = LastStones::new(board).terms(cell.index() as u16, ours, theirs);
    let first = first_terms(role(board.patterns.rule, side));
    std::array::from_fn(|kind| first[kind] + usize::from(terms[kind]))
}
