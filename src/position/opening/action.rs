//! What a player does at a step, and how that is written: `place H8 H9 J10 declare 3 swap`.

use serde::{Deserialize, Serialize};

use crate::types::{Columns, Move, ParseError, Point};

/// What a player does at one step of an opening rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Puts down the next stone, of whichever colour is due.
    Place(Point),
    /// The players exchange colours.
    Swap,
    /// The players keep their colours.
    Keep,
    /// Says how many fifth moves there will be.
    Declare(usize),
    /// Offers these fifth moves.
    Offer(Vec<Point>),
    /// Picks one of the offered moves.
    Choose(Point),
}

/// What one player does in the time of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// The actions, in order.
    pub actions: Vec<Action>,
    /// The game's next move, if a choice of colour ends the opening and leaves this player to move.
    pub reply: Option<Point>,
}

impl From<Vec<Action>> for Turn {
    fn from(actions: Vec<Action>) -> Self {
        Self { actions, reply: None }
    }
}

impl Action {
    /// Reads any number of actions, in any letter case.
    pub(crate) fn read(text: &str, columns: Columns) -> Result<Vec<Self>, ParseError> {
        let mut words = text.split_whitespace().peekable();
        let mut actions = Vec::new();
        while let Some(word) = words.next() {
            let verb = word.to_ascii_lowercase();
            // A verb has no digits, and what follows it has.
            let has_digits = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
            let arguments = Vec::from_iter(std::iter::from_fn(|| words.next_if(has_digits)));
            let point = |name: &&str| {
                columns
                    .read(name)
                    .and_then(Move::point)
                    .ok_or_else(|| ParseError::not("a point", name))
            };
            let points = || arguments.iter().map(point).collect::<Result<Vec<_>, _>>();
            match (verb.as_str(), &arguments[..]) {
                ("place", [_, ..]) => actions.extend(points()?.into_iter().map(Self::Place)),
                ("swap", []) => actions.push(Self::Swap),
                ("keep", []) => actions.push(Self::Keep),
                ("declare", [count]) => {
                    let count = count.parse().map_err(|_| ParseError::not("a number", count))?;
                    actions.push(Self::Declare(count));
                }
                ("offer", [_, ..]) => actions.push(Self::Offer(points()?)),
                ("choose", [name]) => actions.push(Self::Choose(point(name)?)),
                _ => {
                    let forms = "place POINTS, swap, keep, declare N, offer POINTS or choose POINT";
                    return Err(ParseError::not(
                        forms,
                        &[&[word], &arguments[..]].concat().join(" "),
                    ));
                }
            }
        }
        Ok(actions)
    }

    pub(crate) fn to_text(actions: &[Self], columns: Columns) -> String {
        let names =
            |points: &[Point]| Vec::from_iter(points.iter().map(|&at| columns.name(at))).join(" ");
        let words = actions.iter().enumerate().map(|(at, action)| match action {
            Self::Place(point) if matches!(actions[..at], [.., Self::Place(_)]) => names(&[*point]),
            Self::Place(point) => format!("place {}", names(&[*point])),
            Self::Swap => "swap".to_owned(),
            Self::Keep => "keep".to_owned(),
            Self::Declare(count) => format!("declare {count}"),
            Self::Offer(points) => format!("offer {}", names(points)),
            Self::Choose(point) => format!("choose {}", names(&[*point])),
        });
        Vec::from_iter(words).join(" ")
    }
}
