//! Where a game stands under its opening rule, and what may be done next.

use serde::Serialize;

use crate::position::{Action, Opening, OpeningStep};
use crate::types::{Colour, Point, is_default};

/// Where a game stands under its opening rule.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OpeningState {
    name: &'static str,
    steps: Vec<Action>,
    /// The first player now has White.
    swapped: bool,
    /// The fifth moves, once they have been offered.
    offers: Vec<Point>,
    /// There is none once the opening is over.
    pub next: Option<NextStep>,
}

/// Who acts next in an opening, and each kind of step that they may take.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NextStep {
    /// The colour that this player has now. The stone to place may be the other's.
    colour: Colour,
    /// 0 for the first player, and 1 for the second.
    player: usize,
    /// What may be done, in words.
    prompt: String,
    /// Where the next stone may be placed.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Vec<Point>>,
    /// The player may swap colours or keep them.
    #[serde(skip_serializing_if = "is_default")]
    swap: bool,
    /// The most fifth moves that may be declared.
    #[serde(skip_serializing_if = "Option::is_none")]
    declare: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<DueOffer>,
    /// The offers to choose from.
    #[serde(skip_serializing_if = "Option::is_none")]
    choose: Option<Vec<Point>>,
}

/// An offer of fifth moves that is to be made.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DueOffer {
    /// How many moves it must have.
    count: usize,
    /// The points that may be added to the request's `offering`.
    points: Vec<Point>,
}

impl OpeningState {
    /// `offering` are the moves that have been picked so far for an offer.
    pub fn of(opening: &Opening, offering: &[Point]) -> Self {
        Self {
            name: opening.rule().name,
            steps: opening.actions().to_vec(),
            swapped: opening.is_swapped(),
            offers: opening.offers().to_vec(),
            next: opening.actor().map(|colour| NextStep::of(opening, colour, offering)),
        }
    }
}

impl NextStep {
    fn of(opening: &Opening, colour: Colour, offering: &[Point]) -> Self {
        let mut next = Self {
            colour,
            player: opening.player(colour),
            prompt: opening.request(),
            place: None,
            swap: false,
            declare: None,
            offer: None,
            choose: None,
        };
        for row in opening.rows() {
            let mut points = opening.position().legal_points(opening.position().side());
            match row[0] {
                OpeningStep::Place(_, square) => {
                    points.retain(|&point| opening.check_square(point, square).is_ok());
                    next.place = Some(points);
                }
                OpeningStep::Swap(_) | OpeningStep::Either(_) => next.swap = true,
                OpeningStep::Declare(_, most) => next.declare = Some(most),
                OpeningStep::Offer(count) => {
                    let taken = offering.iter().flat_map(|&point| opening.mirror_images(point));
                    let taken = Vec::from_iter(taken);
                    points.retain(|point| !taken.contains(point));
                    next.offer = Some(DueOffer { count: opening.due(count), points });
                }
                OpeningStep::Choose => next.choose = Some(opening.offers().to_vec()),
            }
        }
        next
    }

    /// The points on which this step can put a stone.
    pub fn stones(&self) -> &[Point] {
        self.place.as_deref().or(self.choose.as_deref()).unwrap_or_default()
    }
}
