//! Opening rules as this protocol has them: Swap2, and Yixin-Board's dialogue for Soosõrv-8.
//!
//! Each request brings all the stones and none of the swaps. Which player has which colour does
//! not change what is best, so the opening is replayed as if nobody had swapped.

use std::error::Error;

use super::command::{Soosyrv, pair};
use crate::engine::{Engine, Go};
use crate::position::{Action, Opening, OpeningRule, Turn};
use crate::protocols::syntax::{spaced, stacked};
use crate::types::{Colour, Point};

/// The reply to `SWAP2BOARD`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2 {
    TakeBlack,
    /// Take White, and play this.
    TakeWhite(Point),
    /// Add these stones, and let the opponent choose.
    Offer(Vec<Point>),
}

impl Swap2 {
    /// The engine's decision on 0, 3 or 5 stones.
    pub fn decide(engine: &mut Engine, stones: &[Point], go: &Go) -> Result<Self, Box<dyn Error>> {
        let start = Opening::new(OpeningRule::SWAP2, engine.position().variant())?;
        let turn = engine.open(&start.after(stones.iter().copied().map(Action::Place))?, go)?;
        Ok(match (placed(&turn.actions), turn.reply) {
            (points, _) if !points.is_empty() => Self::Offer(points),
            (_, Some(point)) => Self::TakeWhite(point),
            (_, None) => Self::TakeBlack,
        })
    }

    /// What a reply with these points, or `SWAP` with none, means on a board of so many stones.
    pub fn read(points: Vec<Point>, stones: usize) -> Option<Self> {
        match (stones, &points[..]) {
            (3 | 5, []) => Some(Self::TakeBlack),
            (3 | 5, &[point]) => Some(Self::TakeWhite(point)),
            (0, [_, _, _]) | (3, [_, _]) => Some(Self::Offer(points)),
            _ => None,
        }
    }

    pub fn reply(&self) -> String {
        match self {
            Self::TakeBlack => "SWAP".to_owned(),
            Self::TakeWhite(point) => pair(*point),
            Self::Offer(points) => spaced(points.iter().copied().map(pair)),
        }
    }

    pub fn turn(self, opening: &Opening) -> Turn {
        match self {
            Self::TakeBlack => vec![opening.taking(Colour::Black)].into(),
            Self::TakeWhite(point) => {
                Turn { actions: vec![opening.taking(Colour::White)], reply: Some(point) }
            }
            Self::Offer(points) => Vec::from_iter(points.into_iter().map(Action::Place)).into(),
        }
    }
}

fn placed(actions: &[Action]) -> Vec<Point> {
    let point =
        |action: &Action| if let Action::Place(point) = *action { Some(point) } else { None };
    actions.iter().filter_map(point).collect()
}

/// The reply to a step of Soosõrv-8. In the last, the rows after the fourth are the offers.
pub fn soosyrv(
    engine: &mut Engine,
    Soosyrv { step, count }: Soosyrv,
    rows: &[Point],
    go: &Go,
) -> Result<String, Box<dyn Error>> {
    let mut actions = Vec::from_iter(rows.iter().take(3).copied().map(Action::Place));
    match (step, rows) {
        (1, []) | (2, [_, _, _]) => {}
        (3, [_, _, _]) => actions.push(Action::Keep),
        (4 | 5, &[_, _, _, fourth]) => {
            actions.extend([Action::Keep, Action::Place(fourth), Action::Declare(count)]);
            actions.extend((step == 5).then_some(Action::Keep));
        }
        (6, [_, _, _, fourth, offers @ ..]) => actions.extend([
            Action::Keep,
            Action::Place(*fourth),
            Action::Declare(offers.len()),
            Action::Keep,
            Action::Offer(offers.to_vec()),
        ]),
        _ => return Err(format!("step {step} of Soosorv cannot have {} stones", rows.len()).into()),
    }
    let opening =
        Opening::new(OpeningRule::SOOSYRV8, engine.position().variant())?.after(actions)?;
    let turn = engine.open(&opening, go)?;
    let coordinates = |point: &Point| format!("{} {}", point.column(), point.row());
    let messages = match &turn.actions[..] {
        [Action::Swap] => vec![format!("SWAP{} YES", step / 2)],
        [Action::Keep] => vec![format!("SWAP{} NO", step / 2)],
        [Action::Place(point), Action::Declare(count)] => {
            vec![format!("MOVE4 {} {count}", coordinates(point))]
        }
        [Action::Offer(points)] => {
            let words = ["REFRESH".to_owned()].into_iter().chain(points.iter().map(coordinates));
            words.chain(["DONE".to_owned()]).map(|words| format!("MOVE5 {words}")).collect()
        }
        [Action::Choose(point)] => vec![format!("MOVE5C {}", coordinates(point))],
        stones => placed(stones)
            .iter()
            .zip(1..)
            .map(|(at, n)| format!("MOVE{n} {}", coordinates(at)))
            .collect(),
    };
    Ok(stacked(messages.iter().map(|message| format!("MESSAGE SOOSORV {message}"))))
}
