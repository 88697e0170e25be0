//! How the shared types are serialised. Points, moves and colours are their text.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Colour, Line, Move, Point, Report, Score};

/// Serialises a value as its text. Name it in `#[serde(serialize_with)]`.
pub fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// Implements `Serialize` by [`as_text`].
macro_rules! serialize_as_text {
    ($($type:ty),*) => {
        $(impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::types::as_text(self, serializer)
            }
        })*
    };
}
pub(crate) use serialize_as_text;

/// Deserialises a value from its text.
pub fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<T, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

/// Implements `Deserialize` by [`from_text`].
macro_rules! deserialize_from_text {
    ($($type:ty),*) => {
        $(impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::types::from_text(deserializer)
            }
        })*
    };
}
pub(crate) use deserialize_from_text;

/// Gives a type that is serialised as text its name and description in the requests' schema.
macro_rules! text_schema {
    ($type:ident, $description:literal $(, $key:literal: $value:tt)*) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({
                    "type": "string", "description": $description $(, $key: $value)*
                })
            }
        }
    };
}
pub(crate) use text_schema;

/// Gives a type that is serialised by way of another the schema of that one.
macro_rules! schema_of_fields {
    ($type:ident, $fields:ty) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <$fields>::json_schema(generator)
            }
        }
    };
}
pub(crate) use schema_of_fields;

/// For `#[serde(skip_serializing_if)]`: whether a value is empty, false or `None`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

serialize_as_text!(Colour, Move, Point);
deserialize_from_text!(Colour, Move, Point);
text_schema!(Colour, "A side.", "enum": ["black", "white"]);
text_schema!(Move, "A point, or `pass`.");
text_schema!(Point, "A point, such as `H8`. There is a column I.");

/// A value for the side to move. It has one of `discs`, `points` and `mate`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ScoreFields {
    /// The final lead in Reversi. An exact score elsewhere is 1, 0 or -1.
    #[serde(skip_serializing_if = "is_default")]
    discs: Option<f64>,
    /// An estimate in the other games.
    #[serde(skip_serializing_if = "is_default")]
    points: Option<i32>,
    /// The plies to a forced win, or if negative to a forced loss.
    #[serde(skip_serializing_if = "is_default")]
    mate: Option<i32>,
    /// The score is proven.
    #[serde(default, skip_serializing_if = "is_default")]
    exact: bool,
}
schema_of_fields!(Score, ScoreFields);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = ScoreFields { exact: self.is_proven(), ..ScoreFields::default() };
        match *self {
            Self::Exact(_) | Self::CentiDiscs(_) => fields.discs = self.discs(),
            Self::Points(points) => fields.points = Some(points),
            Self::Win(plies) => fields.mate = Some(plies.into()),
            Self::Loss(plies) => fields.mate = Some(-i32::from(plies)),
        }
        fields.serialize(serializer)
    }
}

/// A move, what should follow it, and its score.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LineFields<'a> {
    r#move: Move,
    /// The move, and the best play after it.
    pv: &'a [Move],
    score: Score,
    /// The share of the game's point that the mover can expect, from 0 to 1.
    win_rate: f64,
    /// The chance of a draw, in five in a row. Half of it is in `win_rate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_rate: Option<f64>,
    /// The plies that were searched.
    depth: u32,
    /// How sure each cut was, in percent, if a Reversi search reached the end of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    certainty: Option<u8>,
}
schema_of_fields!(Line, LineFields);

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = LineFields {
            r#move: self.first(),
            pv: &self.moves,
            score: self.score,
            win_rate: self.score.win_rate(),
            draw_rate: self.draw_rate(),
            depth: self.depth.plies,
            certainty: self.depth.certainty,
        };
        fields.serialize(serializer)
    }
}

/// What a search found, at its end or on the way.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReportFields<'a> {
    /// Best first. A finished game has none.
    lines: &'a [Line],
    nodes: u64,
    seconds: f64,
}
schema_of_fields!(Report, ReportFields);

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seconds = self.elapsed.as_secs_f64();
        ReportFields { lines: &self.lines, nodes: self.nodes, seconds }.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Depth;

    #[test]
    fn a_score_is_one_number_and_says_if_it_is_proven() {
        for (score, text) in [
            (Score::Exact(-4), r#"{"discs":-4.0,"exact":true}"#),
            (Score::CentiDiscs(250), r#"{"discs":2.5}"#),
            (Score::Points(412), r#"{"points":412}"#),
            (Score::Loss(6), r#"{"mate":-6,"exact":true}"#),
        ] {
            assert_eq!(serde_json::to_string(&score).unwrap(), text);
        }
    }

    #[test]
    fn a_report_has_its_lines_with_their_moves_as_text() {
        let moves = vec!["i9".parse().unwrap(), Move::Pass];
        let line = Line::new(moves, Score::Points(0), Depth::plies(3));
        let report = Report { lines: vec![line], nodes: 7, ..Report::default() };
        let line =
            r#""move":"I9","pv":["I9","pass"],"score":{"points":0},"win_rate":0.5,"depth":3"#;
        let expected = format!(r#"{{"lines":[{{{line}}}],"nodes":7,"seconds":0.0}}"#);
        assert_eq!(serde_json::to_string(&report).unwrap(), expected);
    }
}
