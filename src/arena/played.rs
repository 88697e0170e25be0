//! A finished game of a match, as it is stored and printed.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::header::Header;
use super::openings::Opening;
use crate::engine::Position;
use crate::games::Variant;
use crate::protocols::client::{FaultKind, Lead};
use crate::records::{Ending, Note, Record, Verdict};
use crate::types::{Colour, Outcome};

/// Which engine, 0 or 1, has `colour` in the game with this index.
pub fn engine_of(index: u64, colour: Colour) -> usize {
    (index % 2) as usize ^ colour.index()
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Rules,
    StoneLimit,
    Adjudication,
    Resignation,
    Foul,
    IllegalMove,
    Time,
    Hang,
    Crash,
    Flood,
    Error,
}

impl Reason {
    /// Whether the loser misbehaved, and has to be restarted.
    pub fn is_fault(self) -> bool {
        self >= Self::IllegalMove
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Rules => "the rules",
            Self::StoneLimit => "the limit of stones",
            Self::Adjudication => "adjudication",
            Self::Resignation => "resignation",
            Self::Foul => "a forbidden point",
            Self::IllegalMove => "an illegal move",
            Self::Time => "time",
            Self::Hang => "a hang",
            Self::Crash => "a crash",
            Self::Flood => "a flood of output",
            Self::Error => "an error",
        }
    }
}

impl From<FaultKind> for Reason {
    fn from(kind: FaultKind) -> Self {
        match kind {
            FaultKind::NotAMove => Self::IllegalMove,
            FaultKind::Hang => Self::Hang,
            FaultKind::Crash => Self::Crash,
            FaultKind::Flood => Self::Flood,
            FaultKind::Refusal => Self::Error,
        }
    }
}

/// How a game ended.
pub struct End {
    pub outcome: Outcome,
    pub reason: Reason,
    pub detail: String,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "game")]
pub struct Played {
    /// In a tournament, the names of the first engine and the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairing: Option<[String; 2]>,
    /// From 1 in each pairing. The first engine has Black in odd games.
    number: std::num::NonZeroU64,
    #[serde(with = "result")]
    result: Verdict,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    detail: String,
    /// Both sides' in turn, parted by spaces, passes included.
    moves: String,
    /// The milliseconds of each move; none for the opening and for passes.
    times: Vec<Option<f64>>,
    /// What each move's engine made of it. It is empty if neither engine said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scores: Vec<Option<Lead>>,
}

impl Played {
    pub fn new(
        index: u64,
        game: &Record,
        mut scores: Vec<Option<Lead>>,
        End { outcome, reason, detail }: End,
    ) -> Self {
        let ending = match reason {
            Reason::Rules | Reason::StoneLimit | Reason::Adjudication | Reason::Foul => {
                Ending::Score
            }
            Reason::Resignation => Ending::Resignation,
            Reason::Time => Ending::Time,
            _ => Ending::Forfeit,
        };
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        scores.resize(
            if scores.iter().any(Option::is_some) { game.turns().count() } else { 0 },
            None,
        );
        Self {
            pairing: None,
            scores,
            number: std::num::NonZeroU64::MIN.saturating_add(index),
            result: Verdict { outcome, ending },
            reason,
            detail,
            moves: game.turns().map(|(_, mv, _)| mv.to_string()).collect::<Vec<_>>().join(" "),
            times: game.turns().map(|(_, _, note)| note.time.map(milliseconds)).collect(),
        }
    }

    pub fn index(&self) -> u64 {
        self.number.get() - 1
    }

    pub fn outcome(&self) -> Outcome {
        self.result.outcome
    }

    pub fn is_fault(&self) -> bool {
        self.reason.is_fault()
    }

    /// The milliseconds of each move that an engine thought about.
    pub fn times_of(&self, engine: usize) -> impl Iterator<Item = f64> {
        let first = usize::from(engine_of(self.index(), Colour::Black) != engine);
        self.times.iter().skip(first).step_by(2).flatten().copied()
    }

    /// The moves before the first that an engine made.
    pub fn opening(&self, variant: Variant) -> Result<Opening> {
        let length = self.times.iter().take_while(|time| time.is_none()).count();
        Ok(self.replay(variant)?.position().moves().iter().take(length).copied().collect())
    }

    fn replay(&self, variant: Variant) -> Result<Record> {
        let mut record = Record::from(Position::new(variant));
        for name in self.moves.split_whitespace() {
            let mv = name.parse()?;
            let played = record.push(record.position().side(), mv, Note::default());
            played.with_context(|| format!("game {}: {name}", self.number))?;
        }
        Ok(record)
    }

    pub fn record(&self, header: &Header) -> Result<Record> {
        let mut record = self.replay(header.variant()?)?;
        record.players = Colour::BOTH.map(|colour| self.name(header, colour).to_owned());
        record.stated = Some(self.result);
        record.remark(&self.describe(header));
        Ok(record)
    }

    fn name<'a>(&self, header: &'a Header, colour: Colour) -> &'a str {
        &header.engines[engine_of(self.index(), colour)].name
    }

    /// `game 3: edax (white) loses by a crash: exit status: 1`
    pub fn describe(&self, header: &Header) -> String {
        let how = match (self.outcome().winner(), self.reason) {
            (None, reason) => format!("drawn by {}", reason.words()),
            (Some(winner), Reason::Rules) => {
                format!("{} ({winner}) wins, {}", self.name(header, winner), self.result)
            }
            (Some(winner), reason) => {
                format!("{} ({}) loses by {}", self.name(header, !winner), !winner, reason.words())
            }
        };
        let colon = if self.detail.is_empty() { "" } else { ": " };
        let pairing =
            self.pairing.iter().map(|[first, second]| format!(" of {first} against {second}"));
        format!("game {}{}: {how}{colon}{}", self.number, String::from_iter(pairing), self.detail)
    }
}

/// A result is stored as SGF spells it.
mod result {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::games::Game;
    use crate::records::{Verdict, sgf};

    pub fn serialize<S: Serializer>(result: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(result)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
        let text = String::deserialize(deserializer)?;
        sgf::verdict(&text, Game::Reversi).ok_or_else(|| Error::custom("it has no result"))
    }
}
