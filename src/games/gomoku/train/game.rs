//! A self-play game as it is stored.

use crate::games::TrainingError;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::rule_table::Rule;
use crate::types::{Colour, Grid, Line, MAX_SIZE, Point, Score};

const VERSION: u8 = 2;
/// The score of a proven win.
pub const WON: i16 = i16::MAX;
/// The score of a move that was not searched.
pub const UNKNOWN: i16 = i16::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    /// The search's choice, and its score in points for the side to move.
    pub best: Point,
    pub score: i16,
}

impl Turn {
    pub fn unsearched(played: Point) -> Self {
        Self { played, best: played, score: UNKNOWN }
    }

    /// The first move of a search's line, unless it is a pass.
    pub fn searched(line: &Line) -> Option<Self> {
        let score = match line.score {
            Score::Win(_) => WON,
            Score::Loss(_) => -WON,
            Score::Points(points) if line.depth.plies > 1 => points as i16,
            _ => UNKNOWN,
        };
        line.first().point().map(|best| Self { played: best, best, score })
    }
}

/// A game from the empty board. It may stop before its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rule: Rule,
    pub size: u8,
    /// It was to be played to its end, however long, and with no deliberate mistake.
    pub is_whole: bool,
    pub turns: Vec<Turn>,
}

impl Game {
    /// The version, rule, size and whether it is whole, then three little-endian 16-bit numbers for each turn.
    pub fn encode(&self) -> Vec<u8> {
        let number = |point| Cell::from(point).index() as i16;
        let turns =
            self.turns.iter().flat_map(|turn| [number(turn.played), number(turn.best), turn.score]);
        [VERSION, self.rule as u8, self.size, self.is_whole.into()]
            .into_iter()
            .chain(turns.flat_map(i16::to_le_bytes))
            .collect()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, TrainingError> {
        use TrainingError::Damaged;
        let (rule, size, whole, rest) = match *bytes {
            [1, rule, size @ 5..=MAX_SIZE, ref rest @ ..] => (rule, size, 0, rest),
            [VERSION, rule, size @ 5..=MAX_SIZE, whole @ 0..=1, ref rest @ ..] => {
                (rule, size, whole, rest)
            }
            [version, ..] if version > VERSION => return Err(TrainingError::Version(version)),
            _ => return Err(Damaged("it has no rule and size")),
        };
        let rule = *Rule::ALL.get(usize::from(rule)).ok_or(Damaged("its rule is unknown"))?;
        let (turns, []) = rest.as_chunks::<6>() else { return Err(Damaged("it is cut short")) };
        let mut grid = Grid::new(size);
        let turn = |&[a, b, c, d, e, f]: &[u8; 6]| {
            let empty_point = |bytes| {
                let number = u16::from_le_bytes(bytes);
                let stride = u16::from(MAX_SIZE);
                let point =
                    Point::new((number % stride) as u8, (number / stride).try_into().ok()?)?;
                (grid.contains(point) && grid.get(point).is_none()).then_some(point)
            };
            let played = empty_point([a, b])?;
            let best = empty_point([c, d])?;
            grid.set(played, Some(Colour::Black));
            Some(Turn { played, best, score: i16::from_le_bytes([e, f]) })
        };
        let turns = turns.iter().map(turn).collect::<Option<_>>();
        let turns = turns.ok_or(Damaged("a move is not on an empty point"))?;
        Ok(Self { rule, size, is_whole: whole == 1, turns })
    }
}
