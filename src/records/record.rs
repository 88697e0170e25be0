//! One game, whatever file it came from: a start, and a tree of steps from it.

use std::num::NonZeroUsize;

use encoding_rs::Encoding;

use super::error::{ReadError, Unwritable};
use super::header::{Header, XOT, XOT_MOVES};
use super::note::Note;
use super::tree::{NodeId, Tree};
use super::verdict::{Ending, Verdict};
use crate::games::{Game, IllegalMove};
use crate::position::Position;
use crate::types::{Colour, Move, Outcome, Point};

/// A game with its variations and comments. Every line in it is legal.
///
/// It parses from text in any format that `flipfive convert` reads, and displays as SGF.
/// To make a file use [`Format::write`](super::Format::write), which refuses garbled text.
///
/// ```
/// use flipfive::{Colour, Record};
///
/// let record: Record = "(;GM[2]PB[Ann];B[fe](;W[df])(;W[ff]))".parse()?;
/// assert_eq!(record.player(Colour::Black), Some("Ann"));
/// assert_eq!(record.position().moves().len(), 2);
/// assert!(record.to_string().contains("(;W[ff])"));
/// # Ok::<(), flipfive::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    start: Position,
    /// The first child of each node continues its line. The root's step is `Stay`.
    pub(super) tree: Tree<Entry>,
    /// The last node of the main line, and the position there.
    pub(super) end: (NodeId, Position),
    /// Black's name, then White's. One that the file lacks is empty.
    pub(crate) players: [String; 2],
    /// The result that the file states.
    pub(crate) stated: Option<Verdict>,
    pub(crate) header: Header,
    /// What a problem's file says that moves score, for the side to move at the end.
    pub(crate) claims: Vec<(Move, i32)>,
    /// The same of the best move, in a file that gives the empty squares to nobody.
    pub(crate) claim_without_empties: Option<(Move, i32)>,
    /// The file left the game or its rule open.
    pub(crate) assumes_game: bool,
    /// The file left the size open.
    pub(crate) assumes_size: bool,
    /// The encoding as which the file's text did not decode.
    pub(super) failed_encoding: Option<&'static Encoding>,
    /// Some lines of the file were illegal, and are not in the tree.
    pub(super) is_cut: bool,
    /// Where the game starts, in a format that has a game a line.
    pub(crate) line: Option<usize>,
    pub(super) warnings: Vec<String>,
}

/// What a node of the tree holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub step: Step,
    /// `None` for an empty note, as most nodes of a large tree have.
    note: Option<Box<Note>>,
}

/// How a node's position differs from its parent's.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Move(Colour, Move),
    SetUp(Box<SetUp>),
    /// The node is there for its note.
    Stay,
}

/// Stones put on the board or taken off it, and the side to move afterwards.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SetUp {
    pub stones: Vec<(Point, Option<Colour>)>,
    pub side: Colour,
}

impl Entry {
    pub fn new(step: Step, note: Note) -> Self {
        Self { step, note: (!note.is_empty()).then(|| Box::new(note)) }
    }

    pub fn note(&self) -> &Note {
        self.kept_note().unwrap_or(Note::EMPTY)
    }

    /// The note, unless it is empty.
    pub fn kept_note(&self) -> Option<&Note> {
        self.note.as_deref()
    }

    pub fn played(&self) -> Option<(Colour, Move)> {
        if let Step::Move(colour, mv) = self.step { Some((colour, mv)) } else { None }
    }
}

impl Step {
    /// Takes the step. A set-up starts a new history, and returns the position that it replaces.
    pub fn apply(&self, position: &mut Position) -> Result<Option<Position>, IllegalMove> {
        match self {
            &Self::Move(colour, mv) => position.play_or_foul(colour, mv).map(|()| None),
            Self::SetUp(set_up) => {
                let mut grid = position.grid().clone();
                set_up.stones.iter().for_each(|&(point, stone)| grid.set(point, stone));
                let next = Position::set_up(position.variant(), grid, set_up.side);
                Ok(Some(std::mem::replace(position, next)))
            }
            Self::Stay => Ok(None),
        }
    }
}

/// The game that led to a position.
impl From<Position> for Record {
    fn from(position: Position) -> Self {
        let mut tree = Tree::new(Entry::new(Step::Stay, Note::default()));
        let last = position.moves().iter().fold(NodeId::ROOT, |parent, &(colour, mv)| {
            tree.add(parent, Entry::new(Step::Move(colour, mv), Note::default()))
        });
        Self {
            start: position.start(),
            tree,
            end: (last, position),
            players: Default::default(),
            stated: None,
            header: Header::default(),
            claims: Vec::new(),
            claim_without_empties: None,
            assumes_game: false,
            assumes_size: false,
            failed_encoding: None,
            is_cut: false,
            line: None,
            warnings: Vec::new(),
        }
    }
}

impl Record {
    /// The end of the main line. Its moves go back to the start, or to the last stones that were
    /// set up in mid-game. Forced passes are among them if the file had them.
    pub fn position(&self) -> &Position {
        &self.end.1
    }

    /// What was wrong with the file, short of keeping this game from being read.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The name of a side's player, if the file has it and it is not garbled.
    pub fn player(&self, colour: Colour) -> Option<&str> {
        Some(&*self.players[colour.index()])
            .filter(|name| !name.is_empty() && self.check_decoded(name).is_ok())
    }

    /// How the game ended: on the board, or as the file states.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result().map(|result| result.outcome)
    }

    pub(crate) fn into_position(self) -> Position {
        self.end.1
    }

    /// The position at the root.
    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn position_at(&self, node: NodeId) -> Position {
        let mut position = self.start.clone();
        for id in self.tree.path_to(node) {
            // Each step was legal when it was added.
            let _ = self.tree[id].step.apply(&mut position);
        }
        position
    }

    /// The position before the move with this number, counted as the file has them, or the last.
    pub(crate) fn position_before(&self, number: usize) -> Position {
        let next = self.moves().nth(number.saturating_sub(1));
        self.position_at(next.and_then(|(id, ..)| self.tree.parent(id)).unwrap_or(self.end.0))
    }

    /// The end of the main line.
    pub(crate) fn last_node(&self) -> NodeId {
        self.end.0
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node)
    }

    pub(crate) fn note(&self, node: NodeId) -> &Note {
        self.tree[node].note()
    }

    pub(crate) fn edit_note(&mut self, node: NodeId, edit: impl FnOnce(&mut Note)) {
        let slot = &mut self.tree[node].note;
        let mut note = slot.take().unwrap_or_default();
        edit(&mut note);
        *slot = (!note.is_empty()).then_some(note);
    }

    /// Adds a line to the comment on the whole game.
    pub(crate) fn remark(&mut self, text: &str) {
        self.edit_note(NodeId::ROOT, |note| note.remark(text));
    }

    /// Each move of the main line, with its node.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (NodeId, Colour, Move)> + Clone {
        let played = |id| self.tree[id].played().map(|(colour, mv)| (id, colour, mv));
        self.tree.line_from(NodeId::ROOT).filter_map(played)
    }

    /// Each move of [`Self::position`], with its note.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Colour, Move, &Note)> {
        let before_set_up = self.moves().count() - self.position().moves().len();
        self.moves().skip(before_set_up).map(|(id, colour, mv)| (colour, mv, self.note(id)))
    }

    /// The main line, cut wherever stones are set up: the end of each piece, with its history.
    /// Together their moves are [`Self::moves`].
    pub(crate) fn stretches(&self) -> impl Iterator<Item = Position> {
        let mut position = self.start.clone();
        let steps = self.tree.line_from(NodeId::ROOT).map(|id| &self.tree[id].step);
        let earlier = steps.filter_map(move |step| step.apply(&mut position).ok()?);
        earlier.chain([self.position().clone()])
    }

    /// The result on the board, unless the file states another way of ending or the game goes on.
    pub(crate) fn result(&self) -> Option<Verdict> {
        let off_the_board = self.stated.filter(|stated| stated.ending != Ending::Score);
        off_the_board.or(self.position().outcome().map(Verdict::from)).or(self.stated)
    }

    /// Whether the file left the game, its rule or its size open.
    pub(crate) fn is_assumed(&self) -> bool {
        self.assumes_game || self.assumes_size
    }

    /// `assumed gomoku 15x15`, if the file left any of that open.
    pub(crate) fn assumption(&self) -> Option<String> {
        self.is_assumed().then(|| format!("assumed {}", self.position().variant()))
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.tree.line_from(NodeId::ROOT).count() < self.tree.len()
    }

    pub(super) fn is_xot(&self) -> bool {
        self.header.opening_rule.eq_ignore_ascii_case(XOT)
            && self.start.variant().game() == Game::Reversi
    }

    /// How many of the first stones the players were given, if the file says.
    pub(crate) fn prescribed_moves(&self) -> Option<usize> {
        self.is_xot().then_some(XOT_MOVES)
    }

    /// Where some bytes did not decode, others may have decoded wrongly, so only ASCII is safe.
    pub(super) fn check_decoded(&self, text: &str) -> Result<(), Unwritable> {
        let failed = self.failed_encoding.filter(|_| !text.is_ascii());
        failed.map_or(Ok(()), |encoding| Err(Unwritable::Garbled(encoding)))
    }

    /// Adds a move to the main line. A forbidden point is played, and loses.
    pub(crate) fn push(&mut self, colour: Colour, mv: Move, note: Note) -> Result<(), IllegalMove> {
        self.push_entry(Entry::new(Step::Move(colour, mv), note))
    }

    /// Plays `moves` from a node, along the children that it already has, and returns the last
    /// node. Where they part from the tree they become its last variation. An illegal move adds
    /// nothing.
    pub(crate) fn add_line(
        &mut self,
        from: NodeId,
        moves: &[(Colour, Move)],
    ) -> Result<NodeId, IllegalMove> {
        let mut position = self.position_at(from);
        moves.iter().try_for_each(|&(colour, mv)| position.play_or_foul(colour, mv))?;
        let last = moves.iter().fold(from, |parent, &(colour, mv)| {
            let step = Step::Move(colour, mv);
            let known = self.tree.children(parent).find(|&child| self.tree[child].step == step);
            known.unwrap_or_else(|| self.tree.add(parent, Entry::new(step, Note::default())))
        });
        if self.tree.first_child(self.end.0).is_some() {
            self.end = (last, position);
        }
        Ok(last)
    }

    fn push_entry(&mut self, entry: Entry) -> Result<(), IllegalMove> {
        entry.step.apply(&mut self.end.1)?;
        self.end.0 = self.tree.add(self.end.0, entry);
        Ok(())
    }

    /// The main line alone, with every forced pass written out and none after the end.
    pub(crate) fn with_passes(self) -> Self {
        self.main_line_before(None)
    }

    /// The main line up to the stone with this number, which may be the one after the last.
    /// With no number, the whole record.
    pub(crate) fn before_stone(self, number: Option<NonZeroUsize>) -> Result<Self, ReadError> {
        let Some(number) = number else { return Ok(self) };
        let stones = self.moves().filter(|&(_, _, mv)| mv != Move::Pass).map(|(id, ..)| id);
        let count = stones.clone().count();
        let next = stones.clone().nth(number.get() - 1);
        drop(stones);
        if number.get() > count + 1 {
            return Err(ReadError::new(format!(
                "it has no move {number}: its last is move {count}"
            )));
        }
        let mut record = self.main_line_before(next);
        if let Some(opening) = next.and_then(|_| record.opening()) {
            record.note_opening(&opening);
        }
        Ok(record)
    }

    fn main_line_before(mut self, stop: Option<NodeId>) -> Self {
        let root = Tree::new(self.tree[NodeId::ROOT].clone());
        let whole = std::mem::replace(&mut self.tree, root);
        self.end = (NodeId::ROOT, self.start.clone());
        let keeps_turns = self.start.variant().game().profile().keeps_turns;
        // No step can be refused: each was legal the first time.
        for id in whole.line_from(NodeId::ROOT).skip(1) {
            match whole[id].played() {
                Some(_) if self.position().outcome().is_some() => continue,
                Some((colour, _)) if keeps_turns && colour != self.position().side() => {
                    let _ = self.push(!colour, Move::Pass, Note::default());
                }
                _ => {}
            }
            if Some(id) == stop {
                (self.stated, self.claims) = (None, Vec::new());
                self.claim_without_empties = None;
                break;
            }
            let _ = self.push_entry(whole[id].clone());
        }
        self
    }

    /// Whether [`Self::position`] starts as its variant does.
    pub(crate) fn has_usual_start(&self) -> bool {
        self.position().start() == Position::new(self.position().variant())
    }

    /// The points, if the sides placed them in turn from the usual start.
    pub(crate) fn plain_points(&self) -> Option<Vec<Point>> {
        let mut moves = self.position().moves();
        while let [rest @ .., (_, Move::Pass)] = moves {
            moves = rest;
        }
        let sides = Colour::BOTH.into_iter().cycle();
        let points =
            moves.iter().zip(sides).map(|(&(by, mv), side)| mv.point().filter(|_| by == side));
        points.collect::<Option<_>>().filter(|_| self.has_usual_start())
    }
}
