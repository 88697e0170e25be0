//! From plain data to a record, with every move and point checked.

use std::time::Duration;

use encoding_rs::Encoding;

use super::data::{Claim, MarkerShape, Tree, TreeClock, TreeHeader, TreeNode};
use crate::games::{IllegalMove, Variant};
use crate::position::{Opening, OpeningRule, Position};
use crate::records::builder::{MAX_DEPTH, MAX_NODES};
use crate::records::error::{excerpt, one_line};
use crate::records::header::{Clock, Header};
use crate::records::note::{Note, Property, Shape};
use crate::records::record::{Entry, Record, SetUp, Step};
use crate::records::tree::NodeId;
use crate::records::verdict::Verdict;

/// SGF's moves, set-ups and board. Written as unknown properties, they would change the game.
const RESERVED_PROPERTIES: [&str; 9] = ["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "CA"];

/// Why a [`Tree`] is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
#[non_exhaustive]
pub struct TreeError {
    /// The field at fault, such as `nodes[7].move`.
    pub field: String,
    /// What is wrong with it.
    pub cause: String,
}

type Result<T> = std::result::Result<T, TreeError>;

fn fault(field: impl ToString, cause: impl ToString) -> TreeError {
    TreeError { field: field.to_string(), cause: cause.to_string() }
}

fn in_node(index: usize) -> impl Fn(TreeError) -> TreeError {
    move |error| fault(format_args!("nodes[{index}].{}", error.field), error.cause)
}

impl Tree {
    /// The game and the size of the board.
    pub fn variant(&self) -> Result<Variant> {
        let sized = |size| Variant::new(self.game, size).map_err(|cause| fault("size", cause));
        self.size.map_or(Ok(Variant::usual(self.game)), sized)
    }
}

impl TryFrom<&Tree> for Record {
    type Error = TreeError;

    fn try_from(tree: &Tree) -> Result<Self> {
        let mut record = with_nodes(&tree.nodes, tree.variant()?)?;
        let claim = |claim: &Claim| (claim.r#move, claim.score);
        let encoding = |label: &String| {
            Encoding::for_label(label.as_bytes()).ok_or(fault("garbled", "unknown encoding"))
        };
        record.warnings.clone_from(&tree.warnings);
        record.is_cut = tree.cut;
        record.assumes_game = tree.assumes_game;
        record.assumes_size = tree.assumes_size;
        record.failed_encoding = tree.garbled.as_ref().map(encoding).transpose()?;
        record.claims = tree.claims.iter().map(claim).collect();
        record.claim_without_empties = tree.claim_without_empties.as_ref().map(claim);
        describe(&mut record, &tree.header)?;
        Ok(record)
    }
}

fn with_nodes(nodes: &[TreeNode], variant: Variant) -> Result<Record> {
    let root = nodes.first().ok_or_else(|| fault("nodes", "a tree needs a root"))?;
    if nodes.len() > MAX_NODES {
        return Err(fault("nodes", format_args!("a tree has at most {MAX_NODES} nodes")));
    } else if root.parent.is_some() || root.r#move.is_some() {
        return Err(fault("nodes[0]", "the root has no parent and no move"));
    }
    let mut children = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().skip(1) {
        let parent = node.parent.filter(|&parent| parent < index);
        let error = || in_node(index)(fault("parent", "it must be the index of an earlier node"));
        children[parent.ok_or_else(error)?].push(index);
    }

    let mut start = Position::new(variant);
    take_step(root, &mut start).map_err(in_node(0))?;
    let root_note = note(root, &start).map_err(in_node(0))?;
    let mut record = Record::from(start.clone());
    record.edit_note(NodeId::ROOT, |note| *note = root_note);
    // The nodes on the way to the one being added, each with its position.
    let mut path = vec![(NodeId::ROOT, start)];
    let mut to_add = Vec::from_iter(children[0].iter().rev().map(|&child| (child, 1)));
    while let Some((index, depth)) = to_add.pop() {
        if depth > MAX_DEPTH {
            return Err(fault("nodes", format_args!("a line has at most {MAX_DEPTH} moves")));
        }
        path.truncate(depth);
        let (parent, before) = &path[depth - 1];
        let mut position = before.without_history();
        let step = take_step(&nodes[index], &mut position).map_err(in_node(index))?;
        let note = note(&nodes[index], &position).map_err(in_node(index))?;
        path.push((record.tree.add(*parent, Entry::new(step, note)), position));
        to_add.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
    }
    record.find_end();
    Ok(record)
}

/// Changes `position` as the node does.
fn take_step(node: &TreeNode, position: &mut Position) -> Result<Step> {
    match (node.r#move, &node.setup) {
        (Some(_), Some(_)) => Err(fault("setup", "a node has a move or a setup, and not both")),
        (Some(mv), None) => {
            let colour = node.colour.unwrap_or_else(|| position.player_of(mv));
            let played = position.play_or_foul(colour, mv);
            played.map_err(|cause| fault("move", format_args!("{mv} is illegal: {cause}")))?;
            Ok(Step::Move(colour, mv))
        }
        (None, _) if node.colour.is_some() => Err(fault("colour", "the node has no move")),
        (None, Some(setup)) => {
            let next = setup.position(position.variant()).map_err(|cause| fault("setup", cause))?;
            let changed = next.grid().points().filter(|&at| next.stone(at) != position.stone(at));
            let stones = changed.map(|point| (point, next.stone(point))).collect();
            *position = next;
            Ok(Step::SetUp(Box::new(SetUp { stones, side: setup.side })))
        }
        (None, None) => Ok(Step::Stay),
    }
}

fn note(node: &TreeNode, position: &Position) -> Result<Note> {
    let shapes = node.marks.iter().map(|mark| match mark.shape {
        MarkerShape::Circle => (Shape::Circle, mark.point),
        MarkerShape::Cross => (Shape::Cross, mark.point),
        MarkerShape::Square => (Shape::Square, mark.point),
        MarkerShape::Triangle => (Shape::Triangle, mark.point),
    });
    let labels = node.labels.iter().map(|label| (Shape::Label(label.text.clone()), label.point));
    let mut marks = Vec::from_iter(shapes.chain(labels));
    marks.sort();
    let mut points = (node.marks.iter().map(|mark| ("marks", mark.point)))
        .chain(node.labels.iter().map(|label| ("labels", label.point)))
        .chain(node.offers.iter().map(|&point| ("offers", point)));
    if let Some((field, point)) = points.find(|&(_, point)| !position.grid().contains(point)) {
        return Err(fault(field, format_args!("{point}: {}", IllegalMove::OffBoard)));
    }
    if let Some(Property { name, .. }) = node.properties.iter().find(|it| !may_be_unknown(&it.name))
    {
        return Err(fault("properties", format_args!("{:?} cannot name one", excerpt(name))));
    }
    Ok(Note {
        time: node.time.map(|time| duration("time", time)).transpose()?,
        score: node.score,
        comment: node.comment.clone(),
        quality: node.quality,
        marks,
        is_hotspot: node.hotspot,
        is_start: node.start,
        offers: node.offers.clone(),
        properties: node.properties.clone(),
    })
}

fn may_be_unknown(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
        && !name.is_empty()
        && !RESERVED_PROPERTIES.contains(&name)
}

fn duration(field: &str, seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| fault(field, "it is no number of seconds"))
}

fn describe(record: &mut Record, header: &TreeHeader) -> Result<()> {
    let variant = record.start().variant();
    let clock = |field, clock: &Option<TreeClock>| {
        let Some(clock) = clock else { return Ok(None) };
        Ok(Some(Clock {
            time: duration(field, clock.time)?,
            increment: duration(field, clock.increment)?,
            grace: clock.grace.map(|grace| duration(field, grace)).transpose()?,
        }))
    };
    if !header.result.is_empty() {
        let error = || fault("header.result", "it must be a result such as B+12, W+R or 0");
        record.stated = Some(Verdict::parse(&header.result, variant.game()).ok_or_else(error)?);
    }
    record.players = [one_line(&header.black), one_line(&header.white)];
    record.header = Header {
        event: one_line(&header.event),
        round: one_line(&header.round),
        place: one_line(&header.place),
        date: one_line(&header.date),
        ratings: [one_line(&header.black_rating), one_line(&header.white_rating)],
        clocks: [
            clock("header.black_clock", &header.black_clock)?,
            clock("header.white_clock", &header.white_clock)?,
        ],
        opening_rule: one_line(&header.opening_rule),
        swaps: one_line(&header.swaps),
        remarks: header.remarks.clone(),
    };
    // Steps that came from a file are among the root's properties already.
    if !header.steps.is_empty() && record.opening().is_none_or(|it| it.actions() != header.steps) {
        let unknown = || fault("header.opening_rule", "steps need a rule that flipfive plays");
        let rule = OpeningRule::named(&header.opening_rule).ok_or_else(unknown)?;
        let opening = Opening::new(rule, variant).and_then(|it| it.after(header.steps.clone()));
        record.note_opening(&opening.map_err(|cause| fault("header.steps", cause))?);
    }
    Ok(())
}
