//! How the shared types are serialised. Points, moves and colours are their text.

use std::fmt::Display;

use serde::{Serialize, Serializer};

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

serialize_as_text!(Colour, Move, Point);

impl Serialize for Score {
    /// One of `discs`, `points` and `mate`, which is negative for a loss, and `exact` if proven.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "lowercase")]
        enum Value {
            Discs(f64),
            Points(i32),
            Mate(i32),
        }
        #[derive(Serialize)]
        struct Fields {
            #[serde(flatten)]
            value: Value,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            exact: bool,
        }
        let value = match *self {
            Self::Exact(_) | Self::CentiDiscs(_) => Value::Discs(self.discs().unwrap_or_default()),
            Self::Points(points) => Value::Points(points),
            Self::Win(plies) => Value::Mate(plies.into()),
            Self::Loss(plies) => Value::Mate(-i32::from(plies)),
        };
        Fields { value, exact: self.is_proven() }.serialize(serializer)
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            r#move: Move,
            pv: &'a [Move],
            score: Score,
            win_rate: f64,
            depth: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            certainty: Option<u8>,
        }
        let fields = Fields {
            r#move: self.first(),
            pv: &self.moves,
            score: self.score,
            win_rate: self.score.win_rate(),
            depth: self.depth.plies,
            certainty: self.depth.certainty,
        };
        fields.serialize(serializer)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            lines: &'a [Line],
            nodes: u64,
            seconds: f64,
        }
        let seconds = self.elapsed.as_secs_f64();
        Fields { lines: &self.lines, nodes: self.nodes, seconds }.serialize(serializer)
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
        let line = Line { moves, score: Score::Points(0), depth: Depth::plies(3) };
        let report = Report { lines: vec![line], nodes: 7, ..Report::default() };
        let line =
            r#""move":"I9","pv":["I9","pass"],"score":{"points":0},"win_rate":0.5,"depth":3"#;
        let expected = format!(r#"{{"lines":[{{{line}}}],"nodes":7,"seconds":0.0}}"#);
        assert_eq!(serde_json::to_string(&report).unwrap(), expected);
    }
}
