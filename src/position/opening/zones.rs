//! Where an opening rule lets each of the first stones go.

use std::ops::RangeInclusive;

use super::rule_table::{OpeningRule, OpeningStep};
use crate::position::Position;
use crate::types::{Line, Move, Point};

const ANYWHERE: RangeInclusive<u8> = 0..=u8::MAX;

/// For each stone from the first, how many lines from the centre it may lie. The default is no limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zones(Vec<RangeInclusive<u8>>);

impl Zones {
    pub fn of(rule: OpeningRule) -> Self {
        let zone = |step: &OpeningStep| match step {
            OpeningStep::Place(_, side) => Some(side.map_or(ANYWHERE, |side| 0..=side / 2)),
            _ => None,
        };
        Self(rule.steps.iter().filter_map(zone).collect())
    }

    /// Gomoku's Pro rules: the first stone in the centre, and the third at least this far from it.
    pub fn pro(third: u8) -> Self {
        Self(vec![0..=0, ANYWHERE, third..=u8::MAX])
    }

    /// How many of the first stones have a zone.
    pub fn stones(&self) -> usize {
        self.0.len()
    }

    /// Whether the next stone may go on this point.
    pub fn allows(&self, position: &Position, point: Point) -> bool {
        self.kept_by(position, &[point.into()]) == 1
    }

    /// How many of `moves`, played in turn from `position`, keep to the zones.
    pub fn kept_by(&self, position: &Position, moves: &[Move]) -> usize {
        let zones = self.0.iter().skip(position.grid().stones().count());
        let is_outside = |(mv, zone): (&Move, &RangeInclusive<u8>)| {
            mv.point().is_some_and(|point| !zone.contains(&from_centre(position, point)))
        };
        moves.iter().zip(zones).position(is_outside).unwrap_or(moves.len())
    }

    /// These zones, or none if a game shows that they did not apply.
    pub fn if_kept_in(self, game: &Position) -> Self {
        let moves = Vec::from_iter(game.moves().iter().map(|&(_, mv)| mv));
        if self.kept_by(&game.start(), &moves) == moves.len() { self } else { Self::default() }
    }

    /// Ends a line before the first reply that lies outside its zone.
    pub fn cut(&self, position: &Position, line: &mut Line) {
        line.moves.truncate(self.kept_by(position, &line.moves).max(1));
    }
}

/// How an opening limited the players of a game. The default is no limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpeningLimits {
    /// The first plies, which were not a player's free choice of their own best move.
    pub plies: usize,
    pub zones: Zones,
}

/// How many lines a point is from the centre of the board.
pub(super) fn from_centre(position: &Position, point: Point) -> u8 {
    let centre = position.variant().size() / 2;
    point.column().abs_diff(centre).max(point.row().abs_diff(centre))
}
