//! The layers that run for each empty point, in floating point: its channels and its move's logit.

use super::pattern_rows::Rows;
use super::pooling::Groups;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::features::{LastStones, RowIds, first_terms, role, row_ids};
use crate::games::gomoku::eval::groups::{lines_of, regions_of};
use crate::games::gomoku::eval::network::{CEILING, Channels, Network, Policy};
use crate::nn::vector::{add_scaled, dot, each, product, scaled, sum};
use crate::simd::Isa;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Point {
    /// Clipped.
    channels: Channels,
    /// Where its rows are.
    rows: RowIds,
    /// Its move's places among the network's move terms.
    terms: [u16; 3],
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
    /// Works out the points' channels, and adds them to their groups.
    #[inline(always)]
    pub fn channels<I: Isa>(
        &mut self,
        network: &Network,
        table: &mut Rows,
        board: &Board<I>,
        moves: Set,
        groups: &mut Groups,
    ) {
        self.points.clear();
        self.move_count = 0;
        for (cells, are_moves) in [(moves, true), (board.empty() - moves, false)] {
            for cell in cells {
                let mut rows = row_ids(board, cell);
                for row in &mut rows {
                    *row = table.place(network, *row);
                }
                if rows == [Rows::BLANK; _] && !are_moves {
                    continue;
                }
                let straight = sum(table.channels(rows[0]), table.channels(rows[1]));
                let diagonal = sum(table.channels(rows[2]), table.channels(rows[3]));
                let (patterns, threats) = (sum(&straight, &diagonal), table.channels(rows[4]));
                let channels = each(&patterns, threats, |a, b| (a + b).clamp(0.0, CEILING));
                // Most points by the edge see no stone.
                if !are_moves && channels.iter().fold(0, |bits, it| bits | it.to_bits()) == 0 {
                    continue;
                }
                let gate = |direction: usize| table.gate(rows[direction]);
                groups.add(cell, &channels, [gate(0), gate(1), gate(2), gate(3)]);
                self.points.push(Point { channels, rows, terms: [0; _], cell, logit: 0.0 });
                self.move_count += usize::from(are_moves);
            }
        }
    }

    /// Hands the gradients along the groups and along the moves' logits on to the rows.
    #[inline(always)]
    pub fn channels_backward(
        &self,
        table: &mut Rows,
        groups: &Groups,
        policy: &Policy,
        to_groups: &Groups,
    ) {
        let unclipped = |gradient, channel| {
            if (channel > 0.0) & (channel < CEILING) { gradient } else { 0.0 }
        };
        let (moves, others) = self.points.split_at(self.move_count);
        for point in moves {
            let mut to_channels = groups_backward(table, to_groups, point);
            add_scaled(&mut to_channels, &weights_at(policy, groups, point.cell), point.logit);
            let to_rows = each(&to_channels, &point.channels, unclipped);
            let by_line = scaled(&policy.by_line, point.logit);
            for (place, line) in point.rows.into_iter().zip(lines_of(point.cell)) {
                table.add_gradient(place, &sum(&to_rows, &product(&by_line, &groups.lines[line])));
            }
            table.add_gradient(point.rows[4], &to_rows);
        }
        for point in others {
            let to_rows =
                each(&groups_backward(table, to_groups, point), &point.channels, unclipped);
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
        table: &Rows,
        board: &Board<I>,
        groups: &Groups,
        policy: &Policy,
    ) -> &mut [Point] {
        let moves = &mut self.points[..self.move_count];
        let side = board.side();
        let (last_stones, first) =
            (LastStones::new(board), first_terms(role(board.patterns.rule, side)));
        for point in &mut *moves {
            let mut along_lines = [0.0; _];
            for (place, line) in point.rows.into_iter().zip(lines_of(point.cell)) {
                add_scaled(
                    &mut along_lines,
                    &product(table.channels(place), &groups.lines[line]),
                    1.0,
                );
            }
            let own = product(&point.channels, &weights_at(policy, groups, point.cell));
            point.logit = dot(&sum(&own, &product(&along_lines, &policy.by_line)), &[1.0; _]);
            let [ours, theirs] =
                [side, !side].map(|colour| board.threat(point.cell, colour) as u16);
            point.terms = last_stones.terms(point.cell.index() as u16, ours, theirs);
            for (term, first) in point.terms.iter_mut().zip(first) {
                *term += first as u16;
                point.logit += network.move_terms[usize::from(*term)][0];
            }
        }
        moves
    }

    /// Returns the gradient along the policy. `to_groups` goes from zero to the one along the groups.
    #[inline(always)]
    pub fn logits_backward(
        &self,
        gradient: &mut Network,
        table: &Rows,
        groups: &Groups,
        policy: &Policy,
        to_groups: &mut Groups,
    ) -> Policy {
        // First, what the moves of each group multiply it by, weighted by the gradients along their logits.
        for point in &self.points[..self.move_count] {
            for term in point.terms {
                gradient.move_terms[usize::from(term)][0] += point.logit;
            }
            for region in regions_of(point.cell) {
                add_scaled(&mut to_groups.regions[region], &point.channels, point.logit);
            }
            for (place, line) in point.rows.into_iter().zip(lines_of(point.cell)) {
                add_scaled(&mut to_groups.lines[line], table.channels(place), point.logit);
            }
        }
        let mut to_policy = Policy { plain: [0.0; _], by_region: [0.0; _], by_line: [0.0; _] };
        for (weighted, region) in to_groups.regions.iter_mut().zip(&groups.regions) {
            // Every point is in two regions.
            add_scaled(&mut to_policy.plain, weighted, 0.5);
            add_scaled(&mut to_policy.by_region, &product(weighted, region), 1.0);
            *weighted = product(weighted, &policy.by_region);
        }
        for (weighted, line) in to_groups.lines.iter_mut().zip(&groups.lines) {
            add_scaled(&mut to_policy.by_line, &product(weighted, line), 1.0);
            *weighted = product(weighted, &policy.by_line);
        }
        to_policy
    }
}

/// From the gradient along the groups, adds that along a point's gates, and returns that along its channels.
#[inline(always)]
fn groups_backward(table: &mut Rows, to_groups: &Groups, point: &Point) -> Channels {
    let mut to_channels = to_groups.around(point.cell);
    for (place, line) in point.rows.into_iter().zip(lines_of(point.cell)) {
        let to_line = &to_groups.lines[line];
        to_channels = sum(&to_channels, &product(to_line, table.gate(place)));
        table.add_gate_gradient(place, &product(to_line, &point.channels));
    }
    to_channels
}

#[inline(always)]
fn weights_at(policy: &Policy, groups: &Groups, cell: Cell) -> Channels {
    sum(&policy.plain, &product(&policy.by_region, &groups.around(cell)))
}
