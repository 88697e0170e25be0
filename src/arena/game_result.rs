//! A finished game of a match, as it is stored and printed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::header::Header;
use crate::games::{Game, Variant};
use crate::position::{Action, Opening, OpeningRule, Position, Symmetry};
use crate::protocols::client::Termination;
use crate::records::{Ending, Note, Record, Verdict, sgf};
use crate::types::{Colour, Columns, Move, Outcome, as_text};

/// How a game ended.
pub struct GameEnd {
    pub outcome: Outcome,
    pub reason: Termination,
    pub detail: String,
}

/// How a game began under an opening rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningSteps {
    steps: String,
    /// Whether the engine that started as Black ended as White.
    swapped: bool,
    /// The milliseconds that the steps took that engine, and the other.
    times: [f64; 2],
    /// The same times, turn by turn. Files of version 1 lack them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turn_times: Option<[Vec<f64>; 2]>,
}

impl OpeningSteps {
    pub fn new(opening: &Opening, times: &[Vec<Duration>; 2]) -> Self {
        Self {
            steps: Action::to_text(opening.actions(), Columns::WithI),
            swapped: opening.is_swapped(),
            times: times.each_ref().map(|turns| milliseconds(turns.iter().sum())),
            turn_times: Some(
                times.each_ref().map(|turns| turns.iter().copied().map(milliseconds).collect()),
            ),
        }
    }

    fn replay(&self, header: &Header) -> Result<Opening> {
        let rule = header.opening_rule.as_deref().and_then(OpeningRule::named);
        let start = Opening::new(rule.context("its opening rule is unknown")?, header.variant()?)?;
        Ok(start.after(Action::read(&self.steps, Columns::WithI)?)?)
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// Converts between a side's own score and Black's.
fn for_black(side: Colour, score: f64) -> f64 {
    // Adding zero leaves no negative zero.
    0.0 + if side == Colour::Black { score } else { -score }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "game")]
pub struct GameResult {
    /// In a tournament, the names of the first engine and the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairing: Option<[String; 2]>,
    /// From 1 in each pairing. The first engine starts as Black in odd games.
    number: std::num::NonZeroU64,
    #[serde(serialize_with = "as_text", deserialize_with = "read_verdict")]
    result: Verdict,
    pub reason: Termination,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Both sides' in turn, separated by spaces, passes included.
    moves: String,
    /// The milliseconds of each move; none for the opening and for passes.
    times: Vec<Option<f64>>,
    /// The score that its engine gave each move. It is empty if neither engine gave any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scores: Vec<Option<f64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<OpeningSteps>,
}

impl GameResult {
    pub fn new(
        index: u64,
        game: &Record,
        opening: Option<OpeningSteps>,
        GameEnd { outcome, reason, detail }: GameEnd,
    ) -> Self {
        let ending = match reason {
            Termination::Rules
            | Termination::StoneLimit
            | Termination::Adjudication
            | Termination::Foul => Ending::Score,
            Termination::Resignation => Ending::Resignation,
            Termination::Time => Ending::Time,
            _ => Ending::Forfeit,
        };
        let mut scores =
            Vec::from_iter(game.turns().map(|(side, _, note)| Some(for_black(side, note.score?))));
        if scores.iter().all(Option::is_none) {
            scores.clear();
        }
        Self {
            pairing: None,
            scores,
            opening,
            number: std::num::NonZeroU64::MIN.saturating_add(index),
            result: Verdict { outcome, ending },
            reason,
            detail,
            moves: game.turns().map(|(_, mv, _)| mv.to_string()).collect::<Vec<_>>().join(" "),
            times: game.turns().map(|(_, _, note)| note.time.map(milliseconds)).collect(),
        }
    }

    /// A record's note for a move by `side`, with the score from that side.
    pub fn note(side: Colour, time: Option<Duration>, score: Option<f64>) -> Note {
        Note { time, score: score.map(|score| for_black(side, score)), ..Note::default() }
    }

    fn is_swapped(&self) -> bool {
        self.opening.as_ref().is_some_and(|opening| opening.swapped)
    }

    /// Which engine, 0 or 1, started the game as Black.
    pub fn starter(&self) -> usize {
        (self.index() % 2) as usize
    }

    /// Which engine, 0 or 1, ended the game with `colour`.
    pub fn engine_of(&self, colour: Colour) -> usize {
        self.starter() ^ colour.index() ^ usize::from(self.is_swapped())
    }

    /// The first engine's half points: 0, 1 or 2.
    pub fn half_points(&self) -> usize {
        self.outcome().winner().map_or(1, |winner| 2 - 2 * self.engine_of(winner))
    }

    /// The engine, 0 or 1, that lost by a fault.
    pub fn engine_at_fault(&self) -> Option<usize> {
        let winner = self.outcome().winner().filter(|_| self.reason.is_fault())?;
        Some(self.engine_of(!winner))
    }

    /// A hash of the moves and the result.
    pub fn key(&self) -> u64 {
        self.key_with(&self.moves)
    }

    /// A key that is also the same for the game's mirror images on a board of this size, and for
    /// other orders of its opening's moves.
    pub fn repeat_key(&self, size: u8) -> u64 {
        let moves =
            self.moves.split_whitespace().filter_map(|name| name.parse::<Move>().ok()?.point());
        let points = Vec::from_iter(moves.filter(|point| point.column().max(point.row()) < size));
        let image = |symmetry: Symmetry| {
            let points = points.iter().map(|&point| symmetry.point(point));
            let mut opening = Vec::from_iter(points.map(|point| (point.column(), point.row())));
            let rest = opening.split_off(self.opening_length().min(opening.len()));
            opening.sort_unstable();
            (opening, rest)
        };
        self.key_with(Symmetry::all(size).map(image).min())
    }

    fn key_with(&self, moves: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (moves, self.is_swapped(), self.result.to_string()).hash(&mut hasher);
        hasher.finish()
    }

    /// The milliseconds of all an engine's moves, and of its steps in the opening.
    pub fn total_time_of(&self, engine: usize) -> f64 {
        let steps = self.opening.as_ref().map(|opening| opening.times[engine ^ self.starter()]);
        self.times_of(engine).fold(steps.unwrap_or(0.0), |sum, time| sum + time)
    }

    /// The milliseconds of each of an engine's turns: those of the opening, and then its moves.
    pub fn turn_times_of(&self, engine: usize) -> impl Iterator<Item = f64> {
        let turns = self.opening.iter().flat_map(|opening| &opening.turn_times);
        turns
            .flat_map(move |turns| &turns[engine ^ self.starter()])
            .copied()
            .chain(self.times_of(engine))
    }

    pub fn index(&self) -> u64 {
        self.number.get() - 1
    }

    pub fn outcome(&self) -> Outcome {
        self.result.outcome
    }

    /// The milliseconds of each move that an engine thought about.
    pub fn times_of(&self, engine: usize) -> impl Iterator<Item = f64> {
        let first = usize::from(self.engine_of(Colour::Black) != engine);
        self.times.iter().skip(first).step_by(2).flatten().copied()
    }

    pub fn has_moved(&self, engine: usize) -> bool {
        self.turn_times_of(engine).next().is_some()
    }

    /// How many moves the engines were given.
    fn opening_length(&self) -> usize {
        self.times.iter().take_while(|time| time.is_none() && self.opening.is_none()).count()
    }

    /// The moves that the engines were given.
    pub fn start(&self, variant: Variant) -> Result<Vec<(Colour, Move)>> {
        let record = self.replay(variant)?;
        Ok(record.position().moves().iter().take(self.opening_length()).copied().collect())
    }

    fn replay(&self, variant: Variant) -> Result<Record> {
        let mut record = Record::from(Position::new(variant));
        for (at, name) in self.moves.split_whitespace().enumerate() {
            let side = record.position().side();
            let of_move = |list: &[Option<f64>]| *list.get(at)?;
            let micros = of_move(&self.times).map(|time| (time * 1000.0).round() as u64);
            let note = Self::note(side, micros.map(Duration::from_micros), of_move(&self.scores));
            let played = record.push(side, name.parse()?, note);
            played.with_context(|| format!("game {}: {name}", self.number))?;
        }
        Ok(record)
    }

    pub fn record(&self, header: &Header) -> Result<Record> {
        let mut record = self.replay(header.variant()?)?;
        record.players = Colour::BOTH.map(|colour| self.name(header, colour).to_owned());
        if let Some(opened) = &self.opening {
            record.note_opening(
                &opened.replay(header).with_context(|| format!("game {}", self.number))?,
            );
        }
        record.stated = Some(self.result);
        record.remark(&self.describe(header));
        Ok(record)
    }

    fn name<'a>(&self, header: &'a Header, colour: Colour) -> &'a str {
        &header.engines[self.engine_of(colour)].name
    }

    /// `game 3: edax (white) loses by a crash: exit status: 1`
    pub fn describe(&self, header: &Header) -> String {
        let player = |colour| format!("{} ({colour})", self.name(header, colour));
        let how = match (self.outcome().winner(), self.reason) {
            (None, reason) => format!("drawn by {}", reason.description()),
            (Some(winner), Termination::Rules) => {
                format!("{} wins, {}", player(winner), self.result)
            }
            (Some(winner), reason) => {
                format!("{} loses by {}", player(!winner), reason.description())
            }
        };
        let colon = if self.detail.is_empty() { "" } else { ": " };
        let pairing = self.pairing_title().map(|title| format!(" of {title}")).unwrap_or_default();
        format!("game {}{pairing}: {how}{colon}{}", self.number, self.detail)
    }

    /// In a tournament, `new against old`.
    pub fn pairing_title(&self) -> Option<String> {
        self.pairing.as_ref().map(|names| names.join(" against "))
    }
}

/// A result is stored as SGF spells it.
fn read_verdict<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
    let text = String::deserialize(deserializer)?;
    sgf::verdict(&text, Game::Reversi).ok_or_else(|| de::Error::custom("it has no result"))
}
