//! The syntax that SGF and GGF share: `(;NAME[value]...(;...)(;...))`.

use std::borrow::Cow;
use std::ops::Range;

use crate::records::builder::MAX_NODES;
use crate::records::error::{ReadError, excerpt};

const MAX_NESTING: usize = 10_000;
/// Each value has a copy of its name.
const MAX_NAME: usize = 32;

/// Whether a backslash keeps a `]` from ending a value. It does in SGF, and not in GGF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    None,
    Backslash,
}

/// One value of a property, as the file has it.
pub struct Value<'a> {
    /// In upper case.
    pub name: Cow<'a, str>,
    pub text: &'a str,
}

impl Value<'_> {
    pub fn is_move(&self) -> bool {
        matches!(&*self.name, "B" | "W")
    }
}

/// A game's nodes, parents before children.
#[derive(Default)]
pub struct Parsed<'a> {
    pub values: Vec<Value<'a>>,
    /// Each node's depth, and where its values start.
    nodes: Vec<(u32, u32)>,
    /// How many nodes stand before the first variation.
    pub trunk: usize,
    /// The first line of words that was passed over.
    pub stray_line: Option<&'a str>,
}

impl<'a> Parsed<'a> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn depth(&self, node: usize) -> Option<usize> {
        self.nodes.get(node).map(|&(depth, _)| depth as usize)
    }

    /// The values of a run of nodes.
    pub fn values_of(&self, nodes: Range<usize>) -> &[Value<'a>] {
        let start = |node| self.nodes.get(node).map_or(self.values.len(), |n: &(_, u32)| n.1 as _);
        &self.values[start(nodes.start)..start(nodes.end)]
    }

    /// The first value with this name before any variation, trimmed.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let mut values = self.values_of(0..self.trunk).iter();
        values.find(|value| value.name == name).map(|value| value.text.trim())
    }

    fn broken(&self, cause: impl ToString) -> ReadError {
        let main_line = (0..self.len()).take_while(|&node| self.depth(node) == Some(node)).count();
        let moves = self.values_of(0..main_line).iter().filter(|value| value.is_move()).count();
        if main_line == self.len() {
            return ReadError::at_move(moves + 1, cause);
        }
        ReadError::new(format!("in a variation: {}", cause.to_string()))
    }
}

/// The text from where the next game opens.
pub fn find_game(text: &str) -> Option<&str> {
    // Some writers leave out the semicolon.
    let opens = |rest: &&str| match rest[1..].trim_ascii_start().as_bytes() {
        [b';', ..] | [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..] => true,
        _ => is_root(rest.as_bytes()),
    };
    text.match_indices('(').map(|(at, _)| &text[at..]).find(opens)
}

/// Whether a game surely starts at this opening bracket, since only a root has these properties.
fn is_root(bytes: &[u8]) -> bool {
    let node = bytes[1..].trim_ascii_start();
    let node = node.strip_prefix(b";").unwrap_or(node).trim_ascii_start();
    let Some((name, rest)) = node.split_at_checked(3) else { return false };
    let end = rest.iter().take(41).position(|byte| matches!(byte, b'\\' | b']'));
    [b"GM[", b"FF[", b"SZ[", b"CA[", b"AP["].iter().any(|root| name.eq_ignore_ascii_case(*root))
        && end.is_some_and(|end| end > 0 && rest[end] == b']')
}

/// The pieces between the sure starts of games. Cutting there first keeps a lost bracket from
/// spoiling the next game, and lets each game have an encoding of its own.
pub fn pieces(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let roots = (1..bytes.len()).filter(|&at| bytes[at] == b'(' && is_root(&bytes[at..]));
    roots.chain([bytes.len()]).scan(0, |from, to| Some(std::mem::replace(from, to)..to))
}

/// Each game of a text.
pub fn games(text: &str, escapes: Escapes) -> impl Iterator<Item = Result<Parsed<'_>, ReadError>> {
    pieces(text.as_bytes()).flat_map(move |piece| {
        let mut rest = &text[piece];
        std::iter::from_fn(move || next_game(&mut rest, escapes))
    })
}

/// Where each game of a text is.
pub fn spans(text: &str, escapes: Escapes) -> impl Iterator<Item = Range<usize>> {
    pieces(text.as_bytes()).flat_map(move |piece| {
        let mut rest = &text[piece.clone()];
        std::iter::from_fn(move || {
            let start = piece.end - find_game(rest)?.len();
            next_game(&mut rest, escapes).map(|_| start..piece.end - rest.len())
        })
    })
}

/// Takes the next game off `text`. A loop, not a recursion, so that depth costs no stack.
pub fn next_game<'a>(
    text: &mut &'a str,
    escapes: Escapes,
) -> Option<Result<Parsed<'a>, ReadError>> {
    let mut parser = Parser { rest: find_game(text)?, ..Parser::default() };
    loop {
        if let Err(error) = parser.step(escapes) {
            *text = "";
            return Some(Err(parser.fault.unwrap_or(error)));
        } else if parser.open.is_empty() {
            *text = parser.rest;
            return Some(parser.fault.map_or(Ok(parser.game), Err));
        }
    }
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    game: Parsed<'a>,
    /// The depth of the next node, and what that was at each bracket that is still open.
    depth: u32,
    open: Vec<u32>,
    has_branched: bool,
    /// No bracket has come since the last node began.
    is_in_node: bool,
    /// The last node has a move.
    has_move: bool,
    name: Option<Cow<'a, str>>,
    /// The first fault after which the end of the game can still be found.
    fault: Option<ReadError>,
}

impl<'a> Parser<'a> {
    /// Reads one bracket, semicolon, name or value.
    fn step(&mut self, escapes: Escapes) -> Result<(), ReadError> {
        let text = self.rest.trim_start();
        let opens_line = self.rest[..self.rest.len() - text.len()].contains('\n');
        let mut chars = text.chars();
        let first = chars.next();
        self.rest = chars.as_str();
        match first {
            None => return Err(self.game.broken("the game has no closing bracket")),
            _ if self.game.values.len() + self.game.len() > MAX_NODES => {
                return Err(ReadError::too_long(MAX_NODES, "nodes and values"));
            }
            Some('(') if self.open.len() == MAX_NESTING => {
                let cause = format!("variations nest deeper than the limit of {MAX_NESTING}");
                return Err(ReadError::new(cause));
            }
            Some('(') => {
                self.has_branched = !self.open.is_empty();
                self.open.push(self.depth);
                self.is_in_node = false;
                self.name = None;
            }
            Some(')') => {
                self.depth = self.open.pop().unwrap_or_default();
                self.is_in_node = false;
                self.name = None;
            }
            Some(';') => self.begin_node(),
            Some('[') => {
                let end = value_end(self.rest, escapes);
                let end = end.ok_or_else(|| self.game.broken("a value has no closing bracket"))?;
                match self.name.clone() {
                    Some(name) => self.game.values.push(Value { name, text: &self.rest[..end] }),
                    None => self.unexpected(text),
                }
                self.rest = &self.rest[end + 1..];
            }
            // Servers rule off their games with these.
            Some('-' | '=' | '*') => {}
            Some(_) => self.word(text, opens_line),
        }
        Ok(())
    }

    fn begin_node(&mut self) {
        self.game.nodes.push((self.depth, self.game.values.len() as u32));
        self.game.trunk += usize::from(!self.has_branched);
        self.depth += 1;
        self.is_in_node = true;
        self.has_move = false;
        self.name = None;
    }

    fn word(&mut self, text: &'a str, opens_line: bool) {
        let after = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let word = &text[..text.len() - after.len()];
        if (1..=MAX_NAME).contains(&word.len()) && after.trim_start().starts_with('[') {
            let name = property_name(word);
            let is_move = matches!(&*name, "B" | "W");
            // Some writers leave out the semicolon before a variation, or between moves.
            if !self.is_in_node || is_move && self.has_move {
                self.begin_node();
            }
            self.has_move |= is_move;
            self.name = Some(name);
            self.rest = after;
        } else if let Some(line) = opens_line.then(|| stray_line(text)).flatten() {
            let has_words = line.contains(char::is_alphanumeric);
            self.game.stray_line = self.game.stray_line.or(has_words.then_some(line));
            self.rest = &text[line.len()..];
        } else {
            self.unexpected(text);
            self.rest = if word.is_empty() { self.rest } else { after };
        }
    }

    fn unexpected(&mut self, text: &str) {
        let is_after_text =
            self.name.is_some() && self.game.values.last().is_some_and(|it| !it.is_move());
        let advice = if is_after_text { "; a ] before it may need the escape \\]" } else { "" };
        let fault = || self.game.broken(format_args!("cannot read {:?}{advice}", excerpt(text)));
        self.fault.get_or_insert_with(fault);
    }
}

/// The first line of `text`, if it has nothing of the syntax.
fn stray_line(text: &str) -> Option<&str> {
    let end = text.find(['\n', '[', ']', '(', ')', ';']).unwrap_or(text.len());
    text[end..].starts_with('\n').then(|| &text[..end])
}

/// Where the `]` is that closes the value at the start of `text`.
fn value_end(text: &str, escapes: Escapes) -> Option<usize> {
    let backslashes = |at: usize| text[..at].bytes().rev().take_while(|&it| it == b'\\').count();
    let mut ends = text.match_indices(']').map(|(at, _)| at);
    ends.find(|&at| escapes == Escapes::None || backslashes(at) % 2 == 0)
}

/// Either case is taken, and the `AddBlack` of old files is `AB`.
fn property_name(word: &str) -> Cow<'_, str> {
    let capitals = || word.chars().filter(|c| !c.is_ascii_lowercase());
    match capitals().count() {
        count if count == word.len() => word.into(),
        count if count == 0 || word.len() <= 2 => word.to_ascii_uppercase().into(),
        _ => capitals().collect(),
    }
}
