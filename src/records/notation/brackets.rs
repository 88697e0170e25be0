//! The syntax that SGF and GGF share: `(;NAME[value]...(;...)(;...))`.

use std::borrow::Cow;

use crate::records::builder::MAX_NODES;
use crate::records::error::{ReadError, excerpt};

const MAX_NESTING: usize = 10_000;
/// Each value has a copy of its name.
const MAX_NAME: usize = 32;

/// Where a value ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    /// At the first `]`, as in GGF.
    Plain,
    /// At the first `]` that no backslash protects, as in SGF.
    Escaped,
    /// The same, in text that did not decode. There a `\` or a `]` may be the second half of a
    /// character, and must not cost the game its moves.
    Garbled,
}

/// One value of a property, as the file spells it.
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
    pub fn values_of(&self, nodes: std::ops::Range<usize>) -> &[Value<'a>] {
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
    text.match_indices('(')
        .map(|(at, _)| &text[at..])
        .find(|rest| opening(rest.as_bytes()).is_some())
}

/// What follows `(;`.
fn opening(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_prefix(b"(")?.trim_ascii_start().strip_prefix(b";")
}

/// Whether a game surely starts here, since only a root has these properties.
fn is_root(bytes: &[u8]) -> bool {
    let Some((name, rest)) = opening(bytes).and_then(|n| n.trim_ascii_start().split_at_checked(3))
    else {
        return false;
    };
    let end = rest.iter().take(41).position(|byte| matches!(byte, b'\\' | b']'));
    [b"GM[", b"FF[", b"SZ[", b"CA[", b"AP["].iter().any(|root| name.eq_ignore_ascii_case(*root))
        && end.is_some_and(|end| end > 0 && rest[end] == b']')
}

/// The pieces between the sure starts of games. Cutting there first keeps a lost bracket from
/// spoiling the next game, and lets each game have an encoding of its own.
pub fn pieces(bytes: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let roots = (1..bytes.len()).filter(|&at| bytes[at] == b'(' && is_root(&bytes[at..]));
    roots.chain([bytes.len()]).scan(0, |from, to| Some(std::mem::replace(from, to)..to))
}

/// Each game of a text.
pub fn games(text: &str, values: Values) -> impl Iterator<Item = Result<Parsed<'_>, ReadError>> {
    pieces(text.as_bytes()).flat_map(move |piece| {
        let mut rest = &text[piece];
        std::iter::from_fn(move || next_game(&mut rest, values))
    })
}

/// Takes the next game off `text`. A loop, not a recursion, so that depth costs no stack.
pub fn next_game<'a>(text: &mut &'a str, values: Values) -> Option<Result<Parsed<'a>, ReadError>> {
    let mut parser = Parser { rest: find_game(text)?, ..Parser::default() };
    loop {
        if let Err(error) = parser.step(values) {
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
    name: Option<Cow<'a, str>>,
    /// The first fault after which the end of the game can still be found.
    fault: Option<ReadError>,
}

impl<'a> Parser<'a> {
    /// Reads one bracket, semicolon, name or value.
    fn step(&mut self, values: Values) -> Result<(), ReadError> {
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
                (self.is_in_node, self.name) = (false, None);
            }
            Some(')') => {
                self.depth = self.open.pop().unwrap_or_default();
                (self.is_in_node, self.name) = (false, None);
            }
            Some(';') => self.begin_node(),
            Some('[') => {
                let end = value_end(self.rest, values);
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
        (self.depth, self.is_in_node, self.name) = (self.depth + 1, true, None);
    }

    fn word(&mut self, text: &'a str, opens_line: bool) {
        let after = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let word = &text[..text.len() - after.len()];
        if (1..=MAX_NAME).contains(&word.len()) && after.trim_start().starts_with('[') {
            // Some writers leave out the semicolon that opens a variation.
            if !self.is_in_node {
                self.begin_node();
            }
            (self.name, self.rest) = (Some(property_name(word)), after);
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
        let fault = || self.game.broken(format_args!("cannot read {:?}", excerpt(text)));
        self.fault.get_or_insert_with(fault);
    }
}

/// The first line of `text`, if it has nothing of the syntax.
fn stray_line(text: &str) -> Option<&str> {
    let end = text.find(['\n', '[', ']', '(', ')', ';']).unwrap_or(text.len());
    text[end..].starts_with('\n').then(|| &text[..end])
}

/// Where the `]` is that closes the value at the start of `text`.
fn value_end(text: &str, values: Values) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_foreign = |at: Option<usize>| at.is_some_and(|at| !bytes[at].is_ascii());
    text.match_indices(']').map(|(at, _)| at).find(|&at| {
        let backslashes = bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        match values {
            Values::Plain => true,
            Values::Garbled if is_foreign(at.checked_sub(backslashes + 1)) => {
                let next = text[at + 1..].trim_start();
                let next = next.trim_start_matches(|c: char| c.is_ascii_uppercase());
                next.is_empty() || next.starts_with([';', '(', ')', '['])
            }
            Values::Escaped | Values::Garbled => backslashes % 2 == 0,
        }
    })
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
