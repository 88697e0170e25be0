//! From a record to SGF, in Quarry's dialect.

use std::collections::HashSet;

use super::values::{OFFERS, QUALITIES, SHAPES, clock_text, escape, point_text};
use crate::games::Variant;
use crate::position::Position;
use crate::records::date;
use crate::records::error::one_line;
use crate::records::header::seconds_text;
use crate::records::note::{Note, Shape};
use crate::records::record::{Record, Step};
use crate::records::tree::NodeId;
use crate::types::{Colour, Move, Point};

const NODES_PER_LINE: usize = 10;

/// A game with all its variations, and no blank line unless a comment has one.
pub fn write(record: &Record) -> String {
    let variant = record.position().variant();
    let mut out = Out { text: "(;".to_owned(), variant, names: Vec::new() };
    out.header(record);
    out.start(record);
    out.note(record.note(NodeId::ROOT));

    let tree = &record.tree;
    let after_the_end = passes_after_the_end(record);
    // The depth at which each open variation began.
    let mut open = Vec::new();
    let mut in_line = 0_usize;
    let mut pass = None;
    for (depth, id) in tree.preorder().skip(1) {
        while open.pop_if(|began| *began >= depth).is_some() {
            out.text.push(')');
        }
        let step = &tree[id].step;
        let note = tree[id].note();
        if tree.has_siblings(id) {
            open.push(depth);
            out.text.push_str("\n(");
            in_line = 0;
        } else if *step == Step::Stay && note.is_empty() || after_the_end.contains(&id) {
            continue;
        }
        if is_inferred_pass(record, id) {
            pass = Some(note).filter(|note| !note.is_empty());
            continue;
        }
        let starts_line = in_line.is_multiple_of(NODES_PER_LINE) || !note.comment.is_empty();
        if starts_line && !out.text.ends_with('(') {
            out.text.push('\n');
        }
        in_line += 1;
        out.step(step);
        if let Some(pass) = pass.take() {
            out.one("PA", &format!("{}:{}", time(pass), score(pass)));
        }
        out.note(note);
    }
    out.text + &")".repeat(open.len() + 1) + "\n"
}

/// Quarry refuses passes, so a forced one is left to the stone after it, which takes its time and
/// score along.
fn is_inferred_pass(record: &Record, id: NodeId) -> bool {
    let tree = &record.tree;
    let note = record.note(id);
    let mover = |id: NodeId| tree[id].played().map(|(colour, mv)| (colour, mv == Move::Pass));
    let only_child = tree.first_child(id).filter(|&child| !tree.has_siblings(child));
    matches!((mover(id), only_child.and_then(mover)), (Some((a, true)), Some((b, false))) if a != b)
        && record.position().variant().game().profile().keeps_turns
        && is_bare(note)
}

fn is_bare(note: &Note) -> bool {
    Note { time: None, score: None, ..note.clone() }.is_empty()
}

fn passes_after_the_end(record: &Record) -> HashSet<NodeId> {
    let end = record.position();
    let moves = Vec::from_iter(record.moves());
    let is_over = end.outcome().is_some() && end.variant().game().profile().keeps_turns;
    let last_moves = moves.into_iter().rev().take(end.moves().len());
    let passes = last_moves.take_while(|&(_, _, mv)| is_over && mv == Move::Pass);
    passes.map(|(id, ..)| id).filter(|&id| is_bare(record.note(id))).collect()
}

fn time(note: &Note) -> String {
    note.time.map(seconds_text).unwrap_or_default()
}

fn score(note: &Note) -> String {
    note.score.map(|score| score.to_string()).unwrap_or_default()
}

/// SGF's names have only letters, so `5B` is written as `XFB`: an X, and A to J for 0 to 9.
fn legal_name(name: &str) -> String {
    let letter = |c: char| c.to_digit(10).map_or(c, |digit| char::from(b'A' + digit as u8));
    let prefix = name.contains(|c: char| c.is_ascii_digit()).then_some('X');
    prefix.into_iter().chain(name.chars().map(letter)).collect()
}

struct Out {
    text: String,
    variant: Variant,
    /// The properties that we have given the last node.
    names: Vec<&'static str>,
}

impl Out {
    /// A property with these values, or nothing if there are none.
    fn list(&mut self, name: &'static str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        if self.put(name, values) {
            self.names.push(name);
        }
    }

    fn put(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
        let mut values = values.into_iter().peekable();
        let has_values = values.peek().is_some();
        self.text.extend(has_values.then_some(name));
        values.for_each(|value| self.text.extend(["[", &escape(value.as_ref()), "]"]));
        has_values
    }

    /// A property with this text, or nothing for no text.
    fn one(&mut self, name: &'static str, text: &str) {
        self.list(name, Some(text).filter(|text| !text.is_empty()));
    }

    fn points(&mut self, name: &'static str, points: impl Iterator<Item = Point>) {
        let variant = self.variant;
        self.list(name, points.map(|point| point_text(variant, point)));
    }

    fn header(&mut self, record: &Record) {
        let header = &record.header;
        let game = self.variant.game();
        let is_reversi = game.profile().counts_discs;
        let number = if is_reversi { "2" } else { "4" };
        let rule = if is_reversi { "" } else { game.name() };
        let result = record.result().map(|result| result.to_string()).unwrap_or_default();
        let day = date::iso(&header.date).unwrap_or_default();
        for (name, text) in [
            ("GM", number),
            ("FF", "4"),
            ("CA", "UTF-8"),
            ("AP", concat!("flipfive:", env!("CARGO_PKG_VERSION"))),
            ("SZ", &self.variant.size().to_string()),
            ("RU", rule),
            ("OR", &header.opening_rule),
            ("SW", &header.swaps),
            ("PB", &record.players[0]),
            ("PW", &record.players[1]),
            ("BR", &header.ratings[0]),
            ("WR", &header.ratings[1]),
            ("EV", &header.event),
            ("RO", &header.round),
            ("PC", &header.place),
            ("DT", &day),
            ("DW", if day == header.date { "" } else { &header.date }),
            ("RE", &result),
        ] {
            self.one(name, &one_line(text));
        }
        match header.clocks.map(|clock| clock.map(clock_text)) {
            [Some(black), Some(white)] if black == white => {
                self.one("TM", &black.0);
                self.one("OT", &black.1);
            }
            clocks => {
                for (name, clock) in ["CB", "CW"].into_iter().zip(clocks) {
                    self.list(name, clock.map(|(time, overtime)| format!("{time}:{overtime}")));
                }
            }
        }
        self.one("GC", &header.remarks);
    }

    fn start(&mut self, record: &Record) {
        let start = record.start();
        let usual = Position::new(self.variant);
        let mut steps = record.tree.line_from(NodeId::ROOT).map(|id| &record.tree[id].step);
        // A reader would take the first set-up for the start.
        let opens_with_set_up =
            matches!(steps.find(|step| **step != Step::Stay), Some(Step::SetUp(_)));
        if *start == usual && !opens_with_set_up {
            return;
        }
        let mut stones = Vec::from_iter(start.grid().stones().map(|(at, stone)| (at, Some(stone))));
        if stones.is_empty() && usual.grid().stones().next().is_some() {
            stones.extend(self.variant.point_at(0, 0).map(|corner| (corner, None)));
        }
        self.set_up(&stones, start.side());
    }

    fn set_up(&mut self, stones: &[(Point, Option<Colour>)], side: Colour) {
        for (name, kind) in [("AB", Some(Colour::Black)), ("AW", Some(Colour::White)), ("AE", None)]
        {
            self.points(name, stones.iter().filter(|&&(_, it)| it == kind).map(|&(at, _)| at));
        }
        self.one("PL", &side.initial().to_string());
    }

    fn step(&mut self, step: &Step) {
        self.text.push(';');
        self.names.clear();
        match step {
            Step::Move(colour, mv) => {
                let point = mv.point().map(|point| point_text(self.variant, point));
                self.list(["B", "W"][colour.index()], [point.unwrap_or_default()]);
            }
            Step::SetUp(set_up) => self.set_up(&set_up.stones, set_up.side),
            Step::Stay => {}
        }
    }

    fn note(&mut self, note: &Note) {
        if let Some((name, degree, _)) = QUALITIES.iter().find(|it| Some(it.2) == note.quality) {
            self.list(name, [degree]);
        }
        self.one("MT", &time(note));
        self.one("V", &score(note));
        self.list("HO", note.is_hotspot.then_some("1"));
        self.list("SP", note.is_start.then_some(""));
        self.points(OFFERS, note.offers.iter().copied());
        for (name, shape) in SHAPES {
            self.points(name, note.marks.iter().filter(|(it, _)| *it == shape).map(|&(_, at)| at));
        }
        let variant = self.variant;
        let label = |(shape, point): &(Shape, Point)| match shape {
            Shape::Label(text) => Some(format!("{}:{text}", point_text(variant, *point))),
            _ => None,
        };
        self.list("LB", note.marks.iter().filter_map(label));
        for property in &note.properties {
            // A node has each property once. A value of ours replaces one that we could not read.
            if !self.names.contains(&&*property.name) {
                self.put(&legal_name(&property.name), &property.values);
            }
        }
        self.one("C", &note.comment);
    }
}
