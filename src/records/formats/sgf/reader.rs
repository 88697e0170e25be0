//! From an SGF tree's properties to a record, once its game is known.

use std::collections::BTreeMap;

use super::values::{self, OFFERS, Points, QUALITIES, SHAPES, unescape};
use crate::position::Position;
use crate::records::builder::{Builder, MAX_NODES};
use crate::records::date;
use crate::records::error::{ReadError, excerpt, one_line};
use crate::records::header::{number, seconds};
use crate::records::hint::RENJU;
use crate::records::notation::brackets::{Parsed, Value};
use crate::records::notation::{board, rule_names};
use crate::records::note::{Note, Property, Shape, append_line};
use crate::records::record::{Record, SetUp, Step};
use crate::records::verdict::{Ending, Verdict};
use crate::types::{Colour, Grid, Move, Point};

/// What belongs to the move where one stands in the root, as in Edax's files.
const OF_A_MOVE: [&str; 11] = ["B", "W", "C", "BM", "TE", "DO", "IT", "MT", "V", "BL", "WL"];

pub fn read(game: &Parsed, points: Points, assumes_game: bool) -> Result<Builder, ReadError> {
    let clock = game.get("TM").and_then(|time| values::clock(time, game.get("OT").unwrap_or("")));
    let has_read_overtime = clock.is_some_and(|(_, has_read)| has_read);
    let mut reader = Reader { points, has_clock: clock.is_some(), has_read_overtime, cost: 0 };
    let head = head_length(game);
    let movers = next_movers(game);

    let values = game.values_of(0..head);
    let has_move = values.iter().any(Value::is_move);
    let is_later = |value: &&Value| has_move && OF_A_MOVE.contains(&&*value.name);
    let mut builder = Builder::new(reader.start(values, movers[head - 1])?);
    builder.record.assumes_game = assumes_game;
    // RenLib does not check fouls, and its trees are passed on as SGF.
    builder.is_library = game.trunk < game.len() && points.variant.game() == RENJU;
    builder.record.header.clocks = [clock.map(|(clock, _)| clock); 2];
    let note = reader.note(values.iter().filter(|v| !is_later(v)), Some(&mut builder.record));
    builder.edit_note(|root| *root = note);
    if has_move {
        let note = reader.note(values.iter().filter(is_later), None);
        reader.moves(&mut builder, values, note)?;
    }

    // For each node on the way to the one being read, its depth in the record if it was legal.
    let mut depths = vec![Some(builder.depth()); head];
    for (node, &next) in movers.iter().enumerate().take(game.len()).skip(head) {
        depths.truncate(game.depth(node).unwrap_or_default());
        let values = game.values_of(node..node + 1);
        let is_trunk = node < game.trunk;
        let grow = |builder: &mut _| reader.node(builder, values, next, is_trunk);
        let has_grown = match depths.last() {
            Some(&Some(depth)) => builder.branch(depth, grow)?,
            _ => false,
        };
        depths.push(has_grown.then(|| builder.depth()));
    }
    reader.check_cost()?;
    // `DW` holds only while it agrees with `DT`, which an editor may have changed.
    let in_full = game.get("DW").map(|text| one_line(&unescape(text)));
    let header = &mut builder.record.header;
    if let Some(in_full) = in_full.filter(|it| date::iso(it).unwrap_or_default() == header.date) {
        header.date = in_full;
    }
    Ok(builder)
}

fn is_set_up(value: &Value) -> bool {
    matches!(&*value.name, "AB" | "AW" | "AE")
}

fn mover(value: &Value) -> Colour {
    if value.name == "B" { Colour::Black } else { Colour::White }
}

/// How many nodes make up the root. Many editors set up the start in the nodes after the first.
fn head_length(game: &Parsed) -> usize {
    let mut head = 1;
    let mut has_stones = false;
    let mut has_comment = false;
    for node in 0..game.trunk {
        let values = game.values_of(node..node + 1);
        let has = |name| values.iter().any(|value| value.name == name);
        let has_move = values.iter().any(Value::is_move);
        if values.iter().any(is_set_up) || has("PL") && !has_move {
            (head, has_stones) = (node + 1, true);
        }
        has_comment |= has("C");
        if has_move || has("PL") || has_stones && has_comment {
            break;
        }
    }
    head
}

/// For each node, who makes the first move in it or after it.
fn next_movers(game: &Parsed) -> Vec<Option<Colour>> {
    let mut movers = vec![None; game.len() + 1];
    for node in (0..game.len()).rev() {
        let own = game.values_of(node..node + 1).iter().find(|value| value.is_move());
        let has_child = game.depth(node + 1) > game.depth(node);
        movers[node] = own.map(mover).or(movers[node + 1].filter(|_| has_child));
    }
    movers
}

struct Reader {
    points: Points,
    has_clock: bool,
    has_read_overtime: bool,
    /// How many points the lists have named. A rectangle names hundreds in a few bytes.
    cost: usize,
}

type Stones = BTreeMap<Point, Option<Colour>>;

impl Reader {
    fn check_cost(&self) -> Result<(), ReadError> {
        if self.cost > MAX_NODES { Err(ReadError::too_long(MAX_NODES, "points")) } else { Ok(()) }
    }

    fn rectangle(&mut self, text: &str) -> Option<Vec<Point>> {
        self.check_cost().ok()?;
        self.points.rectangle(text).inspect(|points| self.cost += points.len())
    }

    /// The usual start, unless the file sets up a board of its own.
    fn start(&mut self, values: &[Value], next: Option<Colour>) -> Result<Position, ReadError> {
        let usual = Position::new(self.points.variant);
        let mut grid = usual.grid().clone();
        let mut side = stated_side(values);
        if values.iter().any(is_set_up) {
            grid = Grid::new(grid.size());
            self.stones(values)?.into_iter().for_each(|(point, stone)| grid.set(point, stone));
            side = side.or(next).or(self.side_by_count(&grid));
        }
        Ok(Position::set_up(usual.variant(), grid, side.unwrap_or(usual.side())))
    }

    fn stones(&mut self, values: &[Value]) -> Result<Stones, ReadError> {
        let mut stones = Stones::new();
        for Value { name, text } in values.iter().filter(|value| is_set_up(value)) {
            let stone = Colour::BOTH.into_iter().find(|colour| name.ends_with(colour.initial()));
            let Some(points) = self.rectangle(text) else {
                self.check_cost()?;
                return Err(ReadError::new(format!(
                    "cannot set up a stone on {:?}",
                    excerpt(text)
                )));
            };
            stones.extend(points.into_iter().map(|point| (point, stone)));
        }
        Ok(stones)
    }

    /// Where stones stay as they were played, their numbers show whose turn it is.
    fn side_by_count(&self, grid: &Grid) -> Option<Colour> {
        let lead = grid.count(Colour::Black).checked_sub(grid.count(Colour::White))?;
        let is_telling = !self.points.variant.game().profile().counts_discs;
        Colour::BOTH.get(lead).copied().filter(|_| is_telling)
    }

    /// Adds a node's set-up and then its move. Its properties have no order.
    fn node(
        &mut self,
        builder: &mut Builder,
        values: &[Value],
        next: Option<Colour>,
        is_trunk: bool,
    ) -> Result<(), ReadError> {
        let mut note = self.note(values.iter(), is_trunk.then_some(&mut builder.record));
        let stones = self.stones(values)?;
        let stated = stated_side(values);
        let has_move = values.iter().any(Value::is_move);
        let now = builder.position().side();
        if !stones.is_empty() || next.is_none() && stated.is_some_and(|side| side != now) {
            let mut grid = builder.position().grid().clone();
            stones.iter().for_each(|(&point, &stone)| grid.set(point, stone));
            let side = stated.or(next).or(self.side_by_count(&grid)).unwrap_or(now);
            let set_up = Box::new(SetUp { stones: stones.into_iter().collect(), side });
            let note = if has_move { Note::default() } else { std::mem::take(&mut note) };
            builder.add(Step::SetUp(set_up), "", note)?;
        } else if !has_move {
            return builder.add(Step::Stay, "", note);
        }
        self.moves(builder, values, note)
    }

    fn moves(&self, builder: &mut Builder, values: &[Value], note: Note) -> Result<(), ReadError> {
        let pass = values.iter().filter(|value| value.name == "PA").find_map(|v| pass_note(v.text));
        let side = builder.position().side();
        let mut moves = values.iter().filter(|value| value.is_move()).peekable();
        let is_others = moves.peek().is_some_and(|value| mover(value) != side);
        if let Some(pass) = pass.filter(|_| is_others && builder.position().must_pass(side)) {
            builder.play(Some(side), Some(Move::Pass), "", pass)?;
        }
        let mut note = Some(note);
        while let Some(value) = moves.next() {
            let note = note.take_if(|_| moves.peek().is_none()).unwrap_or_default();
            if let Some(ending) = ending(value.text) {
                let verdict = Verdict::win(!mover(value), ending);
                let agrees = |stated: Verdict| stated.outcome.winner() == verdict.outcome.winner();
                if builder.is_on_main_line() && builder.record.stated.is_none_or(agrees) {
                    builder.record.stated = Some(verdict);
                }
                builder.add(Step::Stay, "", note)?;
            } else {
                let mv =
                    self.points.mv(value.text).ok_or_else(|| builder.unreadable(value.text))?;
                builder.play(Some(mover(value)), mv, value.text, note)?;
            }
        }
        Ok(())
    }

    /// What `values` say of their node. What they say of the game goes into `record`, if given.
    fn note<'a>(
        &mut self,
        values: impl Iterator<Item = &'a Value<'a>>,
        mut record: Option<&mut Record>,
    ) -> Note {
        let mut note = Note::default();
        for value in values {
            let is_known = self.annotate(&mut note, value).is_some()
                || record.as_mut().is_some_and(|record| self.describe(record, value).is_some());
            match note.properties.last_mut() {
                _ if is_known => {}
                Some(last) if last.name == value.name => last.values.push(unescape(value.text)),
                _ => note.properties.push(Property {
                    name: value.name.to_string(),
                    values: vec![unescape(value.text)],
                }),
            }
        }
        note.marks.sort();
        note
    }

    /// `None` if this is no property of a node that we understand.
    fn annotate(&mut self, note: &mut Note, Value { name, text }: &Value) -> Option<()> {
        match &**name {
            "B" | "W" | "AB" | "AW" | "AE" | "PL" | "GM" | "FF" | "SZ" | "CA" | "AP" => {}
            "PA" => drop(pass_note(text)?),
            "C" => note.remark(&unescape(text)),
            "MT" => note.time = Some(seconds(text)?),
            "V" => note.score = Some(number(text)?),
            "HO" => note.is_hotspot = true,
            "SP" if text.is_empty() => note.is_start = true,
            OFFERS | "5A" => note.offers.extend(self.rectangle(text)?),
            "LB" => {
                let (point, label) = text.split_once(':')?;
                note.marks.push((Shape::Label(unescape(label)), self.points.point(point)?));
            }
            "BM" | "TE" | "DO" | "IT" => {
                let degree = text.trim();
                let is_meant = |it: &&(_, _, _)| it.0 == name && ["", it.1].contains(&degree);
                note.quality = Some(QUALITIES.iter().find(is_meant)?.2);
            }
            _ => {
                let (_, shape) = SHAPES.into_iter().find(|(known, _)| known == name)?;
                note.marks.extend(self.rectangle(text)?.into_iter().map(|at| (shape.clone(), at)));
            }
        }
        Some(())
    }

    /// `None` if this is no property of a game that we understand.
    fn describe(&self, record: &mut Record, Value { name, text: raw }: &Value) -> Option<()> {
        let header = &mut record.header;
        let text = one_line(&unescape(raw));
        match &**name {
            "PB" => record.players[0] = text,
            "PW" => record.players[1] = text,
            "BR" => header.ratings[0] = text,
            "WR" => header.ratings[1] = text,
            "EV" => header.event = text,
            "RO" => header.round = text,
            "PC" => header.place = text,
            "OR" => header.opening_rule = text,
            "SW" => header.swaps = text,
            "DT" => header.date = date::tidy(&text),
            "GC" => append_line(&mut header.remarks, &unescape(raw)),
            "RE" if matches!(&*text, "" | "?") => {}
            "RE" => record.stated = Some(Verdict::parse(&text, self.points.variant.game())?),
            "RU" => match rule_names::read(&text) {
                named if named.has_opening_rule => header.opening_rule = text,
                named if named.game.is_none() => header.remark("Rules", &text),
                _ => {}
            },
            "CB" | "CW" => {
                let (time, overtime) = text.split_once(':').unwrap_or((&text, ""));
                let (clock, _) = values::clock(time, overtime).filter(|&(_, is_whole)| is_whole)?;
                header.clocks[usize::from(name == "CW")] = Some(clock);
            }
            "DW" => {}
            "TM" if self.has_clock => {}
            "OT" if self.has_read_overtime => {}
            _ => return None,
        }
        Some(())
    }
}

fn stated_side(values: &[Value]) -> Option<Colour> {
    let text = values.iter().rfind(|value| value.name == "PL")?.text.trim();
    if text == "2" { Some(Colour::White) } else { text.chars().next().and_then(board::side) }
}

/// A word that stands in place of a move, and loses.
fn ending(text: &str) -> Option<Ending> {
    match &*text.trim().to_ascii_lowercase() {
        "resign" | "resigns" | "resigned" => Some(Ending::Resignation),
        "time" | "timeout" => Some(Ending::Time),
        "forfeit" => Some(Ending::Forfeit),
        _ => None,
    }
}

/// The `time:score` of a forced pass that has no node of its own. Either may be empty.
fn pass_note(text: &str) -> Option<Note> {
    let (time, score) = text.split_once(':')?;
    Some(Note { time: seconds(time), score: number(score), ..Note::default() })
}
