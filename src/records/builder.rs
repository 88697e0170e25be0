//! Grows a record as a reader meets its nodes, parents before children, and checks every move.

use super::error::{ReadError, excerpt};
use super::hint::sized;
use super::input::{Input, Warning};
use super::note::Note;
use super::record::{Entry, Record, Step};
use super::tree::NodeId;
use crate::games::{Game, IllegalMove, Variant};
use crate::position::Position;
use crate::types::{Colour, Move};

/// Passes alone could make a line of any length.
pub(super) const MAX_DEPTH: usize = 100_000;
/// A node takes many times the memory that it has in a file.
pub(super) const MAX_NODES: usize = 5_000_000;

pub(super) struct Builder {
    /// Readers fill in its header. Its `end` is right only once the main line is over.
    pub record: Record,
    /// The position at the last node of `path`.
    position: Position,
    /// The positions that the set-ups along `path` replaced.
    replaced: Vec<Position>,
    /// The nodes from the root to the one that grows next, each with the moves up to it.
    path: Vec<(NodeId, usize)>,
    is_on_main_line: bool,
    /// How many variations were cut short, and why the first was.
    cuts: Option<(usize, ReadError)>,
}

impl Builder {
    pub fn new(start: Position) -> Self {
        Self {
            record: start.clone().into(),
            position: start,
            replaced: Vec::new(),
            path: vec![(NodeId::ROOT, 0)],
            is_on_main_line: true,
            cuts: None,
        }
    }

    /// The start of a game whose variant the file does not give in full.
    pub fn assuming(variant: Variant) -> Self {
        let mut builder = Self::new(Position::new(variant));
        builder.record.assumed = true;
        builder
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn is_on_main_line(&self) -> bool {
        self.is_on_main_line
    }

    /// The depth of the node that grows next.
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    fn here(&self) -> (NodeId, usize) {
        self.path[self.depth()]
    }

    /// Edits the note of the node that grows next.
    pub fn edit_note(&mut self, edit: impl FnOnce(&mut Note)) {
        self.record.edit_note(self.here().0, edit);
    }

    /// Adds the move that a file spells `text`, where `None` is a point off the board.
    /// With no `colour` it is the next side's, after a forced pass that may have been left out.
    pub fn play(
        &mut self,
        colour: Option<Colour>,
        mv: Option<Move>,
        text: &str,
        note: Note,
    ) -> Result<(), ReadError> {
        let side = self.position.side();
        let colour = colour.unwrap_or_else(|| {
            if mv != Some(Move::Pass) && self.position.must_pass(side) { !side } else { side }
        });
        let mv = mv.ok_or_else(|| self.illegal(text, IllegalMove::OffBoard))?;
        self.add(Step::Move(colour, mv), text, note)
    }

    pub fn add(&mut self, step: Step, text: &str, note: Note) -> Result<(), ReadError> {
        if self.depth() == MAX_DEPTH {
            return Err(ReadError::too_long(MAX_DEPTH, "moves"));
        }
        let replaced = step.apply(&mut self.position).map_err(|cause| self.illegal(text, cause))?;
        self.replaced.extend(replaced);
        let (entry, (parent, moves)) = (Entry::new(step, note), self.here());
        let moves = moves + usize::from(entry.played().is_some());
        self.path.push((self.record.tree.add(parent, entry), moves));
        Ok(())
    }

    /// Lets `grow` add below the node at `depth` on the way to the last one added, and says
    /// whether it did. A fault in the main line is an error; one in a variation only ends it, and
    /// what the file has below that is passed over.
    pub fn branch(
        &mut self,
        depth: usize,
        grow: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> Result<bool, ReadError> {
        if self.record.tree.len() > MAX_NODES {
            return Err(ReadError::too_long(MAX_NODES, "nodes"));
        } else if depth > self.depth() {
            return Ok(false);
        }
        while self.depth() > depth {
            self.step_back();
        }
        match grow(self) {
            Ok(()) => Ok(true),
            Err(error) if self.is_on_main_line => Err(error),
            Err(error) => {
                self.cuts.get_or_insert((0, error)).0 += 1;
                Ok(false)
            }
        }
    }

    pub fn end_main_line(&mut self) {
        if std::mem::take(&mut self.is_on_main_line) {
            self.record.end = (self.here().0, self.position.clone());
        }
    }

    fn step_back(&mut self) {
        self.end_main_line();
        match self.record.tree[self.here().0].step {
            Step::Move(..) => drop(self.position.undo()),
            Step::SetUp(_) => self.replaced.pop().into_iter().for_each(|old| self.position = old),
            Step::Stay => {}
        }
        self.path.pop();
    }

    /// The error for something that stands where the next move should.
    pub fn fault(&self, cause: impl ToString) -> ReadError {
        ReadError::at_move(self.here().1 + 1, cause)
    }

    pub fn unreadable(&self, text: &str) -> ReadError {
        self.fault(format_args!("cannot read {:?}", excerpt(text)))
    }

    fn illegal(&self, text: &str, cause: IllegalMove) -> ReadError {
        let (text, variant) = (excerpt(text), self.position.variant());
        let caveat = if self.record.assumed { " (assumed)" } else { "" };
        self.fault(format_args!("{text} is illegal in {variant}{caveat}: {cause}"))
    }

    pub fn finish(mut self, input: &Input) -> Record {
        if let Some((count, first)) = &self.cuts {
            let others = if *count > 1 { format!(", and {} more", count - 1) } else { "".into() };
            let words = format_args!("a variation was cut short{others}: {first}");
            input.warn(Warning::Variation, words);
        }
        if self.is_on_main_line {
            self.record.end = (self.here().0, self.position);
        }
        self.record
    }

    /// The game under the first of `games` in which all its moves are legal, or else under the
    /// first. Renju's tools are used for gomoku too, and their files do not say which it is.
    pub fn first_that_fits(
        games: &[Game],
        size: usize,
        build: impl Fn(Variant) -> Result<Self, ReadError>,
    ) -> Result<Self, ReadError> {
        let is_whole = |built: &Result<Self, _>| built.as_ref().is_ok_and(|it| it.cuts.is_none());
        let mut tries = games.iter().map(|&game| build(sized(game, size)?));
        let first = tries.next().unwrap_or(Err(ReadError::no_game()));
        if is_whole(&first) { first } else { tries.find(is_whole).unwrap_or(first) }
    }
}
