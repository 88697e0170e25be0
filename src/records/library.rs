//! Records as users of the library see them.

use std::time::Duration;
use std::{fmt, str::FromStr};

use super::error::ReadError;
use super::formats::sgf;
use super::hint::Hint;
use super::record::Record;
use super::source::{Source, read_first};
use super::tree::NodeId;
use crate::games::Variant;
use crate::position::Position;
use crate::types::{Colour, Move, Outcome};

impl Record {
    /// The first game of a file in any format, which is recognised by its content.
    ///
    /// ```
    /// let record = flipfive::Record::read(b"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n-1\n")?;
    /// assert_eq!(record.position().variant().to_string(), "gomoku 15x15");
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        read_first(bytes, Hint::default())
    }

    /// Every game of a file, each of which may be bad without harm to the others.
    /// `variant` is the game and size to assume where the file does not say.
    ///
    /// ```
    /// use flipfive::Record;
    ///
    /// let games = Record::read_all(b"h8i9\nh8h8\n", Some("renju".parse()?))?;
    /// assert_eq!(games[0].clone()?.position().variant().to_string(), "renju 15x15");
    /// assert!(games[1].is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_all(
        bytes: &[u8],
        variant: Option<Variant>,
    ) -> Result<Vec<Result<Self, ReadError>>, ReadError> {
        let source = Source::new(bytes, variant.map(Hint::from).unwrap_or_default())?;
        Ok(source.games_with_warnings().collect())
    }

    /// What was wrong with the file, short of keeping this game from being read.
    ///
    /// ```
    /// let record = flipfive::Record::read(b"(;GM[2]PB[Jos\xE9];B[fe])")?;
    /// assert!(record.warnings().any(|warning| warning.contains("not UTF-8")));
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The name of a side's player, if the file has it.
    ///
    /// ```
    /// use flipfive::{Colour, Record};
    ///
    /// let record: Record = "(;GM[2]PW[Bo];B[fe])".parse()?;
    /// assert_eq!(record.player(Colour::White), Some("Bo"));
    /// assert_eq!(record.player(Colour::Black), None);
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn player(&self, colour: Colour) -> Option<&str> {
        Some(&*self.players[colour.index()]).filter(|name| !name.is_empty())
    }

    /// How the game ended: on the board, or as the file states.
    ///
    /// ```
    /// use flipfive::{Colour, Outcome, Record};
    ///
    /// let record: Record = "(;GM[2]RE[W+Resign];B[fe])".parse()?;
    /// assert_eq!(record.outcome().and_then(Outcome::winner), Some(Colour::White));
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.result().map(|result| result.outcome)
    }

    /// The start of the game, before any move.
    ///
    /// ```
    /// let record: flipfive::Record = "(;GM[2]C[A short game];B[fe])".parse()?;
    /// assert_eq!(record.root().comment(), Some("A short game"));
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn root(&self) -> Node<'_> {
        Node { record: self, id: NodeId::ROOT }
    }

    /// The nodes after the root along the game as it was played.
    ///
    /// ```
    /// let record: flipfive::Record = "(;GM[2];B[fe](;W[df])(;W[ff]))".parse()?;
    /// let moves = record.main_line().filter_map(|node| Some(node.played()?.1.to_string()));
    /// assert_eq!(Vec::from_iter(moves), ["F5", "D6"]);
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.line_from(NodeId::ROOT).skip(1).map(|id| Node { record: self, id })
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // The mark outranks any encoding that the text declares, which no longer holds.
        Self::read(format!("\u{FEFF}{text}").as_bytes())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&sgf::write(self))
    }
}

/// A place in a [`Record`]'s tree.
///
/// ```
/// let record: flipfive::Record = "(;GM[2];B[fe](;W[df];B[cc])(;W[ff]))".parse()?;
/// let (mut to_visit, mut lines) = (vec![record.root()], 0);
/// while let Some(node) = to_visit.pop() {
///     lines += usize::from(node.children().next().is_none());
///     to_visit.extend(node.children());
/// }
/// assert_eq!(lines, 2);
/// # Ok::<(), flipfive::ReadError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    record: &'a Record,
    id: NodeId,
}

impl<'a> Node<'a> {
    /// The move that leads here. The root has none, nor has a node that only sets up stones or
    /// holds a comment.
    ///
    /// ```
    /// let record: flipfive::Record = "f5".parse()?;
    /// let played = record.main_line().find_map(|node| node.played());
    /// assert_eq!(played, Some((flipfive::Colour::Black, "f5".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn played(self) -> Option<(Colour, Move)> {
        self.record.tree[self.id].played()
    }

    /// The node that continues this line, and then its variations.
    ///
    /// ```
    /// let record: flipfive::Record = "(;GM[2](;B[fe])(;B[dc]))".parse()?;
    /// assert_eq!(record.root().children().count(), 2);
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.record.tree.children(self.id).map(move |id| Self { id, ..self })
    }

    /// The position here, which is replayed from the start.
    ///
    /// ```
    /// let record: flipfive::Record = "f5d6".parse()?;
    /// let sides = record.main_line().map(|node| node.position().side().to_string());
    /// assert_eq!(Vec::from_iter(sides), ["white", "black"]);
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn position(self) -> Position {
        self.record.position_at(self.id)
    }

    /// The comment on this node.
    ///
    /// ```
    /// let record: flipfive::Record = "1. f5 {the usual start} d6".parse()?;
    /// assert_eq!(record.main_line().find_map(|node| node.comment()), Some("the usual start"));
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn comment(self) -> Option<&'a str> {
        Some(&*self.record.note(self.id).comment).filter(|comment| !comment.is_empty())
    }

    /// How long the move took, if the file says.
    ///
    /// ```
    /// let record: flipfive::Record = "(;GM[Othello]B[F5//1.5];)".parse()?;
    /// let time = record.main_line().find_map(|node| node.time());
    /// assert_eq!(time, Some(std::time::Duration::from_millis(1500)));
    /// # Ok::<(), flipfive::ReadError>(())
    /// ```
    pub fn time(self) -> Option<Duration> {
        self.record.note(self.id).time
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Node").field("played", &self.played()).finish_non_exhaustive()
    }
}
