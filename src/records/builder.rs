//! Grows a record as a reader meets its nodes, parents before children, and checks every move.

use super::error::{ReadError, excerpt};
use super::note::{Note, Property};
use super::raw_file::Input;
use super::record::{Entry, Record, Step};
use super::tree::NodeId;
use super::verdict::{Ending, Verdict};
use crate::games::{IllegalMove, Variant};
use crate::position::Position;
use crate::types::{Colour, Move, Outcome};

/// Passes alone could make a line of any length.
pub(super) const MAX_DEPTH: usize = 100_000;
/// A node takes many times the memory that it has in a file.
pub(super) const MAX_NODES: usize = 5_000_000;
/// The warning about lines that were cut names this many of them.
const MOST_CUTS_NAMED: usize = 5;

/// Each game of a file in turn. A bad one does not affect the others.
pub(super) type Games<'a> = Box<dyn Iterator<Item = Result<Builder, ReadError>> + 'a>;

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
    /// The file is a tree of lines and no game, so a fault cuts even its first line short.
    pub is_library: bool,
    /// How many lines were cut short, and where and why the first few were.
    cuts: (usize, Vec<String>),
    /// The first move that a side made twice in a row.
    second_move: Option<(usize, Colour)>,
}

impl Builder {
    pub fn new(start: Position) -> Self {
        Self {
            record: start.clone().into(),
            position: start,
            replaced: Vec::new(),
            path: vec![(NodeId::ROOT, 0)],
            is_on_main_line: true,
            is_library: false,
            cuts: (0, Vec::new()),
            second_move: None,
        }
    }

    /// The start of a game whose file gives neither the game nor the size.
    pub fn assuming(variant: Variant) -> Self {
        let mut builder = Self::on_board(variant, true);
        builder.record.assumes_size = true;
        builder
    }

    /// The start of a game whose file gives the size, and perhaps not the game.
    pub fn on_board(variant: Variant, assumes_game: bool) -> Self {
        let mut builder = Self::new(Position::new(variant));
        builder.record.assumes_game = assumes_game;
        builder
    }

    pub fn is_cut(&self) -> bool {
        self.cuts.0 > 0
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

    /// Adds the move that a file writes as `text`, where `None` is a point off the board.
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
        if let (Step::Move(..), [.., (before, _), (colour, _)]) = (&step, self.position.moves())
            && before == colour
            && !self.position.variant().game().profile().keeps_turns
        {
            self.second_move.get_or_insert((self.here().1 + 1, *colour));
        }
        let entry = Entry::new(step, note);
        let (parent, moves) = self.here();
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
            Err(error)
                if self.is_on_main_line && !(self.is_library && error.move_number.is_some()) =>
            {
                Err(error)
            }
            Err(error) => {
                self.cuts.0 += 1;
                if self.cuts.0 <= MOST_CUTS_NAMED {
                    let line = self.position.moves().iter().map(|(_, mv)| format!(" {mv}"));
                    self.cuts.1.push(format!("the line{}, at {error}", String::from_iter(line)));
                }
                Ok(false)
            }
        }
    }

    fn end_main_line(&mut self) {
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
        let text = excerpt(text);
        let variant = self.position.variant();
        let assumed = if self.record.is_assumed() { " (assumed)" } else { "" };
        let last_mover = self.position.moves().last().map(|&(colour, _)| colour);
        let is_after_foul = variant.game().rule().is_some()
            && last_mover == Some(Colour::Black)
            && self.position.outcome() == Some(Outcome::win(Colour::White));
        let why = if cause == IllegalMove::GameOver && is_after_foul { ", by a foul" } else { "" };
        let may_be_other_game = matches!(cause, IllegalMove::GameOver | IllegalMove::OffBoard);
        let advice = match self.record.assumes_game && may_be_other_game {
            true => "; --game and --size name another game",
            false => "",
        };
        self.fault(format_args!("{text} is illegal in {variant}{assumed}: {cause}{why}{advice}"))
    }

    pub fn finish(mut self, input: &Input) -> Record {
        self.end_main_line();
        let mut record = self.record;
        record.failed_encoding = input.failed_encoding.get();
        if let (count @ 1.., named) = self.cuts {
            let lines =
                if count == 1 { "1 line was".into() } else { format!("{count} lines were") };
            record.warnings.push(format!("{lines} cut short: {}", named.join("; ")));
            record.is_cut = true;
        }
        if let Some((number, colour)) = self.second_move {
            // A wrong encoding can hide the end of a comment, and so the move after it.
            let advice = match input.preview().is_ascii() {
                true => "",
                false => "; if CA is wrong, name the encoding with --encoding",
            };
            record.warnings.push(format!("move {number}: {colour} moves twice in a row{advice}"));
        }
        record.warnings.extend(wrong_result(&record));
        record
    }
}

/// A warning, if the board of a finished game contradicts the stated result.
fn wrong_result(record: &Record) -> Option<String> {
    let position = record.position();
    let stated = record.stated.filter(|stated| stated.ending == Ending::Score)?;
    let actual = position.outcome()?;
    // Some programs give the empty squares to nobody.
    let lead = position.count(Colour::Black) as f64 - position.count(Colour::White) as f64;
    let is_right = stated.outcome == actual
        || Some(stated.outcome) == actual.winner().map(Outcome::win)
        || position.variant().game().profile().counts_discs
            && stated == Verdict::from_lead(lead, Ending::Score);
    let is_komi =
        |it: &Property| it.name == "KM" && it.values.concat().contains(|c| matches!(c, '1'..='9'));
    if is_right || record.note(NodeId::ROOT).properties.iter().any(is_komi) {
        return None;
    }
    let discs = stated.discs(position.variant()).map(|it| format!(" ({it})")).unwrap_or_default();
    Some(format!("the stated result, {stated}{discs}, is not the board's, which is {actual}"))
}
