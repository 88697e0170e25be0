//! RenLib's `.lib`, in which renju players keep their opening trees.
//!
//! After a header come the nodes, parents before children: a point, flags, and perhaps a comment
//! and a label. A label shows on the board of its node's parent, so that is where a record has it.

use std::collections::HashMap;

use crate::position::Position;
use crate::records::builder::Builder;
use crate::records::error::{ReadError, Unwritable};
use crate::records::hint::{RENJU, sized};
use crate::records::note::{END_OF_TITLE, Note, Shape, append_line};
use crate::records::parts::Part;
use crate::records::raw_file::{Input, Output};
use crate::records::record::Record;
use crate::records::tree::{NodeId, Tree};
use crate::types::{Move, Point};

const MAGIC: &[u8] = b"\xFFRenLib\xFF";
const VERSION: [u8; 2] = [3, 4];
const HEADER: usize = 20;
const SIZE: usize = 15;
/// The oldest files have no header, and start with this point.
const CENTRE: u8 = 0x78;
/// A pass, or the root if it comes first.
const NO_POINT: u8 = 0;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const START: u8 = 0x04;
const LABEL_ONLY: u8 = 0x02;
const MORE_FLAGS: u8 = 0x01;
/// In the second byte of the further flags.
const LABEL: u8 = 0x01;

pub fn recognises(input: &Input) -> bool {
    input.bytes.starts_with(MAGIC)
}

/// A node as the file has it.
#[derive(Default)]
struct Stored {
    point: u8,
    flags: u8,
    comment: String,
    label: String,
}

impl Stored {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn annotate(&self, note: &mut Note) {
        note.remark(&self.comment);
        note.is_hotspot |= self.has(MARK);
        note.is_start |= self.has(START);
    }
}

/// The part of a file that is still to read. All of it comes in pairs of bytes.
struct Pairs<'a> {
    rest: &'a [[u8; 2]],
    input: &'a Input,
}

impl<'a> Pairs<'a> {
    fn node(&mut self) -> Option<Stored> {
        let &[point, flags] = self.rest.split_off_first()?;
        let mut node = Stored { point, flags, ..Stored::default() };
        let has_label = node.has(MORE_FLAGS) && self.rest.split_off_first()?[1] & LABEL != 0;
        node.comment = match (node.has(OLD_COMMENT), node.has(COMMENT)) {
            (true, _) => self.old_text()?,
            (false, true) => self.text()?,
            (false, false) => String::new(),
        };
        node.label = if has_label { self.text()? } else { String::new() };
        Some(node)
    }

    /// The bytes up to the first that `ends`, and that one. The rest of its pair is padding.
    fn up_to(&mut self, ends: fn(&u8) -> bool) -> Option<(&'a [u8], u8)> {
        let bytes = self.rest.as_flattened();
        let end = bytes.iter().position(ends)?;
        self.rest = &self.rest[end / 2 + 1..];
        Some((&bytes[..end], bytes[end]))
    }

    fn text(&mut self) -> Option<String> {
        let (bytes, _) = self.up_to(|&byte| byte == 0)?;
        Some(self.input.decode(bytes, None))
    }

    /// Seven-bit Swedish, with the top bit set on its last character.
    fn old_text(&mut self) -> Option<String> {
        let (bytes, last) = self.up_to(|byte| !byte.is_ascii())?;
        let letter = |byte: u8| {
            let national = b"[\\]{|}".iter().position(|&ascii| ascii == byte);
            national.map_or(char::from(byte), |index| ['Ä', 'Ö', 'Å', 'ä', 'ö', 'å'][index])
        };
        let text = String::from_iter(bytes.iter().copied().chain([last & 0x7F]).map(letter));
        Some(text.replace("\r\n", "\n").trim_end_matches(['\0', ' ']).to_owned())
    }
}

pub fn read(input: &Input) -> Result<Builder, ReadError> {
    let cut_short = || ReadError::new("the file is cut short");
    let body = match &*input.bytes {
        [CENTRE, ..] => &input.bytes,
        bytes if bytes.starts_with(MAGIC) => bytes.get(HEADER..).ok_or_else(cut_short)?,
        _ => return Err(ReadError::new("it has no header of a RenLib file")),
    };
    let mut pairs = Pairs { rest: body.as_chunks().0, input };
    let mut game = Builder::on_board(sized(input.hint.gomoku().unwrap_or(RENJU), SIZE)?, true);
    game.is_library = true;
    // The depth of the next node's parent, and of the parents with children still to come.
    let mut depth = 0;
    let mut waiting = Vec::new();
    let mut is_first = true;
    let mut is_closed = body.is_empty();
    let is_padding = |byte: &u8| b"\0\n\r\x1A".contains(byte);
    // Like RenLib, this reads to the end of the file, whether or not the tree closes there.
    while !(is_closed && pairs.rest.as_flattened().iter().all(is_padding)) {
        let Some(node) = pairs.node() else {
            game.record.warnings.push("the file ends inside its tree, and may be cut short".into());
            break;
        };
        let is_root = std::mem::take(&mut is_first) && node.point == NO_POINT;
        if is_root {
            game.edit_note(|root| node.annotate(root));
        } else {
            add(&mut game, depth, &node)?;
        }
        waiting.extend(node.has(HAS_SIBLING).then_some(depth));
        let resumed = waiting.pop_if(|_| node.has(IS_LEAF));
        is_closed = node.has(IS_LEAF) && resumed.is_none();
        depth = resumed.unwrap_or(depth + usize::from(!is_root));
    }
    let ids = Vec::from_iter(game.record.tree.preorder().map(|(_, id)| id));
    for id in ids {
        if !game.record.note(id).marks.is_sorted() {
            game.record.edit_note(id, |note| note.marks.sort());
        }
    }
    Ok(game)
}

/// Adds `node` below the node at `depth`.
fn add(game: &mut Builder, depth: usize, node: &Stored) -> Result<(), ReadError> {
    let (x, y) = (i64::from(node.point & 0x0F) - 1, i64::from(node.point >> 4));
    let point = game.position().variant().point_at(x, y);
    if point.is_none() && node.point != NO_POINT {
        return Err(ReadError::new(format!("it is damaged: {:#04x} is no point", node.point)));
    }
    let grown = game.branch(depth, |game| {
        if let Some(point) = point.filter(|_| !node.label.is_empty()) {
            game.edit_note(|note| note.marks.push((Shape::Label(node.label.clone()), point)));
        }
        if node.has(LABEL_ONLY) && node.has(IS_LEAF) {
            game.edit_note(|note| note.remark(&node.comment));
            return Ok(());
        }
        let mv = point.map_or(Move::Pass, Move::from);
        let mut note = Note::default();
        node.annotate(&mut note);
        game.play(None, Some(mv), &mv.to_string(), note)
    });
    grown.map(drop)
}

pub fn keeps(record: &Record, part: Part) -> bool {
    use Part::*;
    matches!(part, Passes | Variations | Comments | Labels | Bookmarks)
        || part == Rule && record.position().variant().game() == RENJU
}

pub fn write(record: &Record, output: &Output) -> Result<Vec<u8>, Unwritable> {
    let tree = stored_tree(record)?;
    let mut out = [MAGIC, &VERSION].concat();
    out.resize(HEADER, 0xFF);
    let root = &tree[NodeId::ROOT];
    // RenLib leaves out a root with nothing to say, unless a pass would be taken for it.
    let is_needed = root.flags != 0
        || !root.comment.is_empty()
        || tree.len() == 1
        || tree.preorder().skip(1).any(|(_, id)| tree[id].point == NO_POINT);
    for (_, id) in tree.preorder().skip(usize::from(!is_needed)) {
        let Stored { point, flags, comment, label } = &tree[id];
        let links = flag(HAS_SIBLING, tree.next_sibling(id).is_some())
            | flag(IS_LEAF, tree.first_child(id).is_none());
        let texts = flag(COMMENT, !comment.is_empty()) | flag(MORE_FLAGS, !label.is_empty());
        out.extend([*point, flags | links | texts]);
        if !label.is_empty() {
            out.extend([0, LABEL]);
        }
        for text in [titled(comment), label.replace('\0', " ")].iter().filter(|it| !it.is_empty()) {
            out.extend(&*output.encode(record, text)?);
            out.resize((out.len() + 1).next_multiple_of(2), 0);
        }
    }
    Ok(out)
}

fn flag(bit: u8, is_set: bool) -> u8 {
    if is_set { bit } else { 0 }
}

/// A comment with its first line as the title.
fn titled(comment: &str) -> String {
    let comment = comment.replace(['\0', END_OF_TITLE], " ").replace('\n', "\r\n");
    match comment.split_once("\r\n") {
        Some(("", _)) => format!("{END_OF_TITLE}{comment}"),
        Some((title, body)) => format!("{title}{END_OF_TITLE}{body}"),
        None => comment,
    }
}

/// The record as RenLib's tree, where every node but the root is a move or a label.
fn stored_tree(record: &Record) -> Result<Tree<Stored>, Unwritable> {
    let variant = record.position().variant();
    if usize::from(variant.size()) != SIZE {
        return Err(Unwritable::Variant(variant));
    } else if *record.start() != Position::new(variant) {
        return Err(Unwritable::SetUp);
    }
    let code = |point: Point| {
        let (x, y) = variant.place_of(point);
        y << 4 | (x + 1)
    };
    let source = record.move_tree()?;
    let mut tree = Tree::new(Stored::default());
    let mut labels = Vec::new();
    let mut path = Vec::new();
    for (depth, id) in source.preorder() {
        path.truncate(depth);
        let (mv, notes) = &source[id];
        let node = Stored { point: mv.point().map_or(NO_POINT, code), ..Stored::default() };
        let copy = path.last().map_or(NodeId::ROOT, |&parent| tree.add(parent, node));
        path.push(copy);
        for note in notes {
            append_line(&mut tree[copy].comment, &note.comment);
            tree[copy].flags |= flag(MARK, note.is_hotspot) | flag(START, note.is_start);
            labels.extend(note.marks.iter().filter_map(|(shape, point)| match shape {
                Shape::Label(text) if !text.is_empty() => Some((copy, code(*point), text)),
                _ => None,
            }));
        }
    }
    // Each label goes to the move at its point, if there is one that has none yet.
    let moves =
        tree.preorder().filter_map(|(_, id)| Some(((tree.parent(id)?, tree[id].point), id)));
    let mut moves = HashMap::<_, _>::from_iter(moves.filter(|_| !labels.is_empty()));
    for (parent, point, text) in labels {
        let only = Stored { point, flags: LABEL_ONLY, ..Stored::default() };
        let bearer = moves.remove(&(parent, point)).unwrap_or_else(|| tree.add(parent, only));
        tree[bearer].label.clone_from(text);
    }
    Ok(tree)
}
