//! Tags and numbered moves in the manner of chess's PGN, as Edax and WTHOR's converters write them.

use nom::bytes::complete::take_while1;
use nom::character::complete::{char, space0};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::lists;
use crate::games::Variant;
use crate::position::Position;
use crate::records::builder::{Builder, Games};
use crate::records::date;
use crate::records::error::{ReadError, Unwritable, one_line};
use crate::records::hint::Hint;
use crate::records::notation::{board, guess, movetext};
use crate::records::parts::{Part, has_mark};
use crate::records::raw_file::{self, Input, Output, VOTERS};
use crate::records::record::Record;
use crate::records::tags;
use crate::records::tree::NodeId;
use crate::types::{Colour, Outcome};

/// The tags that PGN has even when their value is unknown.
const REQUIRED_TAGS: usize = 7;
const PLIES_PER_LINE: usize = 12;

/// One game's text.
#[derive(Default)]
pub struct Entry<'a> {
    tags: Vec<(&'a str, &'a str)>,
    pub moves: String,
    /// Something other than tags and comments has come.
    has_moves: bool,
    is_in_comment: bool,
    open_variations: i64,
}

/// `[Black "name"]`, and the rest of the line.
fn tag(line: &str) -> Option<((&str, &str), &str)> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let read: IResult<_, _> = delimited((char('['), space0), name, (space0, char('"'))).parse(line);
    let (rest, name) = read.ok()?;
    // Few writers escape a quote, so only the one before the bracket ends the value.
    let closes = |&at: &usize| rest[at + 1..].trim_start().starts_with(']');
    let is_bare =
        |&at: &usize| rest[..at].bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 0;
    let mut ends = rest.match_indices('"').map(|(at, _)| at).filter(closes);
    let end = ends.clone().find(is_bare).or(ends.next())?;
    Some(((name, &rest[..end]), rest[end + 1..].trim_start()[1..].trim_start()))
}

pub fn recognises(input: &Input) -> bool {
    let text = input.preview();
    // With no tags it is a list of moves, except that there `;` starts no comment.
    raw_file::numbered_lines(text).take(VOTERS).any(|(_, line)| tag(line).is_some())
        || input.has_extension("pgn") && text.contains(';') && movetext::starts_as_moves(text)
}

/// Such a file is no SGF, whatever its comments quote.
pub fn starts_with_tag(input: &Input) -> bool {
    raw_file::lines(input.preview()).next().is_some_and(|line| tag(line).is_some())
}

/// The games of a text. One with tags lasts until the next tag or the next move 1.
pub fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let is_title = |line: &&str| tag(line).is_none() && !movetext::starts_as_moves(line);
    let mut lines = raw_file::lines(text).skip_while(is_title).peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
        let mut entry = Entry::default();
        while let Some(mut line) = lines.next_if(|line| match tag(line) {
            // A game with no moves ends where its first tag comes again. Edax repeats the date.
            Some(((name, _), _)) => {
                let is_first = |first: &(&str, _)| first.0 == name && name != "Date";
                !entry.has_moves && !entry.tags.first().is_some_and(is_first)
            }
            None if !entry.has_moves
                || entry.is_in_comment
                || entry.open_variations > 0
                || line.starts_with([';', '#', '%'])
                || movetext::goes_on(line) =>
            {
                true
            }
            None => !entry.tags.is_empty() && !line.starts_with("1. "),
        }) {
            while let Some((found, rest)) = tag(line) {
                entry.tags.push(found);
                line = rest;
            }
            entry.add_moves(line);
        }
        Some(entry)
    })
}

impl Entry<'_> {
    /// Adds a line of moves, with a comment after `;` put in braces.
    fn add_moves(&mut self, line: &str) {
        if line.starts_with(['#', '%']) && !self.is_in_comment {
            return;
        }
        let is_board = board::starts_as_board(line);
        let is_move = |rest: &str| rest.split(';').next().is_some_and(movetext::is_moves);
        for (at, c) in line.char_indices() {
            let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
            match c {
                '{' | '}' => self.is_in_comment = c == '{',
                _ if self.is_in_comment => {}
                '(' => self.open_variations += 1,
                ')' => self.open_variations -= 1,
                // Edax puts `;` after a board, and some lists have it between moves.
                ';' if is_board || !before.ends_with(' ') && is_move(after) => {}
                ';' => return self.moves.extend([before, &comment(after), "\n"]),
                _ => self.has_moves |= !c.is_whitespace(),
            }
        }
        self.moves.extend([line, if line.is_empty() { "" } else { "\n" }]);
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|tag| tag.1.trim())
    }

    /// Gives a record what the tags say.
    pub fn describe(&self, record: &mut Record) {
        for (name, value) in &self.tags {
            if !["fen", "gametype"].iter().any(|known| name.eq_ignore_ascii_case(known)) {
                record.describe(name, &value.replace("\\\"", "\"").replace("\\\\", "\\"));
            }
        }
    }

    /// The game, from its FEN or else from the start of `variant`.
    pub fn replay(&self, variant: Variant, hint: Hint) -> Result<Builder, ReadError> {
        let mut game = match self.get("FEN") {
            Some(fen) => {
                let mut game = Builder::new(board::fen(fen)?);
                movetext::replay(&mut game, &self.moves).map(|()| game)?
            }
            None => lists::replay(&self.moves, tags::start(|name| self.get(name), variant)?, hint)?,
        };
        self.describe(&mut game.record);
        Ok(game)
    }
}

/// A comment on one line. PGN has no escape for a brace.
fn comment(text: &str) -> String {
    format!("{{{}}}", one_line(text).replace('{', "(").replace('}', ")"))
}

/// The variant of the games in `text` that do not name one.
pub fn variant(text: &str, hint: Hint) -> Result<Variant, ReadError> {
    let first = Vec::from_iter(entries(text).take(VOTERS).filter(|it| it.get("FEN").is_none()));
    guess::variant(first.iter().map(|entry| &*entry.moves), hint)
}

pub fn read(input: &Input) -> Games<'_> {
    let variant = variant(input.text(), input.hint);
    Box::new(entries(input.text()).map(move |entry| entry.replay(variant.clone()?, input.hint)))
}

pub fn alters(record: &Record) -> Option<Part> {
    let mut comments = record.tree.preorder().map(|(_, id)| &record.note(id).comment);
    comments.any(|comment| comment.contains(['{', '}', '\n'])).then_some(Part::CommentLayout)
}

pub fn keeps(record: &Record, part: Part) -> bool {
    match part {
        Part::Passes | Part::Variations | Part::Comments => true,
        Part::Marks => !record.tree.preorder().any(|(_, id)| has_mark(record.note(id), false)),
        // A margin that is no count of discs is lost.
        Part::Result => record.result().is_none_or(|result| {
            !matches!(result.outcome, Outcome::Win { margin: Some(_), .. })
                || result.discs(record.position().variant()).is_some()
        }),
        _ => record.is_in_tags(part),
    }
}

pub fn write(record: &Record, _: &Output) -> Result<String, Unwritable> {
    let start = record.start();
    let variant = start.variant();
    let result = record.result().map_or("*".to_owned(), |result| {
        let points = result.outcome.winner().map_or("1/2-1/2", |it| ["1-0", "0-1"][it.index()]);
        result.discs(variant).unwrap_or(points.to_owned())
    });
    let mut out = String::new();
    for (index, (name, value)) in record.tags(result.clone()).into_iter().enumerate() {
        let value = match (name, &*value) {
            (_, "") if index >= REQUIRED_TAGS => continue,
            ("Date", date) if date.len() <= 10 && date::iso(date).unwrap_or_default() == date => {
                date.replace('-', ".") + &"????.??.??"[date.len()..]
            }
            (_, "") => "?".to_owned(),
            _ => one_line(&value).replace('\\', "\\\\").replace('"', "\\\""),
        };
        out += &format!("[{name} \"{value}\"]\n");
    }
    if *start != Position::new(variant) {
        if !variant.game().profile().counts_discs {
            return Err(Unwritable::SetUp);
        }
        out += &format!("[FEN \"{}\"]\n", board::fen_text(start));
    }
    Ok(format!("{out}\n{}{result}\n\n", moves_text(record)?))
}

/// The numbered moves, with each variation after the move that it replaces.
fn moves_text(record: &Record) -> Result<String, Unwritable> {
    enum Task {
        /// Write what follows this node, from this ply on.
        Continue(NodeId, usize),
        Variation(NodeId, usize),
        Close,
    }
    let tree = record.move_tree()?;
    let comments = |id: NodeId| {
        let texts = tree[id].1.iter().map(|note| &note.comment).filter(|text| !text.is_empty());
        String::from_iter(texts.map(|text| comment(text) + " "))
    };
    let one_move = |id: NodeId, ply: usize, opens_line: bool| {
        let (mv, notes) = &tree[id];
        let number = match ply % 2 {
            0 => format!("{}. ", ply / 2 + 1),
            _ if opens_line => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        let quality = notes.iter().find_map(|note| note.quality);
        let glyph = movetext::GLYPHS.iter().find(|it| Some(it.1) == quality).map_or("", |it| it.0);
        format!("{number}{}{glyph} {}", mv.to_string().to_ascii_lowercase(), comments(id))
    };
    let mut out = comments(NodeId::ROOT);
    let mut tasks =
        vec![Task::Continue(NodeId::ROOT, usize::from(record.start().side() == Colour::White))];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Continue(parent, ply) => {
                let Some(first) = tree.first_child(parent) else { continue };
                if ply > 0 && ply % PLIES_PER_LINE == 0 {
                    out.pop();
                    out.push('\n');
                }
                out += &one_move(first, ply, parent == NodeId::ROOT || tree.has_siblings(parent));
                tasks.push(Task::Continue(first, ply + 1));
                for other in Vec::from_iter(tree.children(parent).skip(1)).into_iter().rev() {
                    tasks.extend([Task::Close, Task::Variation(other, ply)]);
                }
            }
            Task::Variation(first, ply) => {
                out.extend(["(", &one_move(first, ply, true)]);
                tasks.push(Task::Continue(first, ply + 1));
            }
            Task::Close => {
                out.pop();
                out.push_str(") ");
            }
        }
    }
    Ok(out)
}
