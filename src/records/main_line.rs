//! A game in the brief form in which large collections are searched.

use std::hash::BuildHasher;

use encoding_rs::Encoding;
use fnv::FnvBuildHasher;

use super::builder::Builder;
use super::date;
use super::error::ReadError;
use super::record::Record;
use super::verdict::Verdict;
use crate::games::Variant;
use crate::position::Position;
use crate::types::{Colour, Move, Point};

/// Who played a game and where, and the moves that were played. Text that is unknown is empty.
#[derive(Clone, Debug)]
pub struct MainLine {
    pub variant: Variant,
    /// Black's name, then White's.
    pub players: [String; 2],
    pub event: String,
    pub date: String,
    pub result: Option<Verdict>,
    /// One, unless stones are set up in mid-game.
    pub stretches: Vec<Stretch>,
    /// Where the game starts, in a format that has a game a line.
    pub line: Option<usize>,
    pub(super) whole: Whole,
}

/// Legal moves from a position. Reversi's forced passes are not among them.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// `None` for the usual start.
    pub start: Option<Box<Position>>,
    pub moves: Vec<(Colour, Move)>,
}

/// What is kept to give the game's [`Record`].
#[derive(Clone, Debug)]
pub(super) enum Whole {
    /// The file has nothing beyond the main line.
    Bare {
        stated: Option<Verdict>,
        is_assumed: bool,
    },
    Record(Box<Record>),
    /// SGF, which takes far less memory, and the facts of a record that SGF does not hold.
    Packed {
        sgf: String,
        failed_encoding: Option<&'static Encoding>,
        assumes_game: bool,
        assumes_size: bool,
    },
}

/// A game from a format's quick reader, which leaves all but the plainest to the full one.
pub(super) enum Scanned {
    Bare(MainLine),
    Built(Box<Builder>),
}

/// Each game of a file in turn.
pub(super) type Scans<'a> = Box<dyn Iterator<Item = Result<Scanned, ReadError>> + 'a>;

impl From<Builder> for Scanned {
    fn from(game: Builder) -> Self {
        Self::Built(Box::new(game))
    }
}

impl MainLine {
    /// The game in which the sides placed `points` from the usual start. `None` if one is illegal,
    /// or if the board does not bear out the `stated` result.
    pub(super) fn bare(
        variant: Variant,
        points: &[Point],
        stated: Option<Verdict>,
        is_assumed: bool,
    ) -> Option<Self> {
        let replay = variant.game().rules().replay(variant.size(), points)?;
        let result = replay.outcome.map(Verdict::from).or(stated);
        stated.is_none_or(|stated| result == Some(stated)).then(|| Self {
            variant,
            players: Default::default(),
            event: String::new(),
            date: String::new(),
            result,
            stretches: vec![Stretch { start: None, moves: replay.moves }],
            line: None,
            whole: Whole::Bare { stated, is_assumed },
        })
    }

    pub fn year(&self) -> Option<u16> {
        date::year(&self.date)
    }

    /// A hash that copies of a game share. `None` if its players are unknown, since any two may play alike.
    pub fn identity(&self) -> Option<u64> {
        let Stretch { start, moves } = self.stretches.first()?;
        let set_up = start.iter().flat_map(|start| start.stones()).map(|(point, _)| point);
        let points = set_up.chain(moves.iter().filter_map(|(_, mv)| mv.point()));
        let points = Vec::from_iter(points.flat_map(|it| [it.column(), it.row()]));
        let is_named = self.players.iter().all(|name| !name.is_empty());
        is_named.then(|| FnvBuildHasher::default().hash_one((&self.players, self.year(), points)))
    }

    pub fn has_variations(&self) -> bool {
        matches!(&self.whole, Whole::Record(record) if record.has_variations())
    }

    /// What was wrong with the file, short of keeping this game from being read.
    pub fn warnings(&self) -> &[String] {
        if let Whole::Record(record) = &self.whole { &record.warnings } else { &[] }
    }
}

impl From<Record> for MainLine {
    fn from(record: Record) -> Self {
        let end = record.position();
        let stretches = if record.moves().count() == end.moves().len() {
            vec![Stretch::to(end)]
        } else {
            Vec::from_iter(record.stretches().map(|end| Stretch::to(&end)))
        };
        let decoded = |text: &String| match record.check_decoded(text) {
            Ok(()) => text.clone(),
            Err(_) => String::new(),
        };
        Self {
            variant: end.variant(),
            players: record.players.each_ref().map(decoded),
            event: decoded(&record.header.event),
            date: decoded(&record.header.date),
            result: record.result(),
            stretches,
            line: record.line,
            whole: Whole::Record(Box::new(record)),
        }
    }
}

impl Stretch {
    /// The moves that led to `end`.
    fn to(end: &Position) -> Self {
        let variant = end.variant();
        let has_free_passes = !variant.game().profile().keeps_turns;
        let moves = end.moves().iter().filter(|(_, mv)| has_free_passes || *mv != Move::Pass);
        let start = Some(end.start()).filter(|start| *start != Position::new(variant));
        Self { start: start.map(Box::new), moves: moves.copied().collect() }
    }

    /// The position after this many of the moves.
    pub fn position(&self, variant: Variant, moves: usize) -> Position {
        let mut position = self.start.as_deref().cloned().unwrap_or_else(|| Position::new(variant));
        for &(colour, mv) in self.moves.iter().take(moves) {
            // Each move was legal when it was read.
            let _ = position.play_or_foul(colour, mv);
        }
        position
    }
}
