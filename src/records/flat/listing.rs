//! From a record to plain data.

use std::time::Duration;

use super::data::{Claim, Label, Marker, MarkerShape, Tree, TreeClock, TreeHeader, TreeNode};
use crate::position::Setup;
use crate::records::header::{Clock, Header};
use crate::records::note::{Note, Shape};
use crate::records::record::{Record, Step};

impl From<&Record> for Tree {
    fn from(record: &Record) -> Self {
        let variant = record.start().variant();
        let claim = |&(r#move, score): &_| Claim { r#move, score };
        Self {
            game: variant.game(),
            size: Some(variant.size().into()),
            header: record.into(),
            nodes: nodes(record),
            warnings: record.warnings.clone(),
            cut: record.is_cut,
            assumes_game: record.assumes_game,
            assumes_size: record.assumes_size,
            garbled: record.failed_encoding.map(|encoding| encoding.name().to_owned()),
            claims: record.claims.iter().map(claim).collect(),
            claim_without_empties: record.claim_without_empties.as_ref().map(claim),
        }
    }
}

impl From<&Record> for TreeHeader {
    fn from(record: &Record) -> Self {
        let Header { event, round, place, date, ratings, clocks, opening_rule, swaps, remarks } =
            record.header.clone();
        let [black, white] = record.players.clone();
        let [black_rating, white_rating] = ratings;
        let [black_clock, white_clock] = clocks.map(|clock| {
            clock.map(|Clock { time, increment, grace }| TreeClock {
                time: seconds(time),
                increment: seconds(increment),
                grace: grace.map(seconds),
            })
        });
        Self {
            black,
            white,
            result: record.result().map(|result| result.to_string()).unwrap_or_default(),
            black_rating,
            white_rating,
            event,
            round,
            place,
            date,
            remarks,
            opening_rule,
            swaps,
            steps: record.opening().map(|opening| opening.actions().to_vec()).unwrap_or_default(),
            black_clock,
            white_clock,
        }
    }
}

/// `as_secs_f64` rounds twice, and gives 1.6400000000000001.
fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

fn nodes(record: &Record) -> Vec<TreeNode> {
    let tree = &record.tree;
    // Only a set-up needs its board, and most trees have none.
    let has_set_ups = tree.preorder().any(|(_, id)| matches!(tree[id].step, Step::SetUp(_)));
    let mut nodes = Vec::with_capacity(tree.len());
    // The indices of the nodes on the way to the one being listed, and their positions.
    let mut path = Vec::new();
    let mut positions = vec![record.start().clone()];
    for (depth, id) in tree.preorder() {
        let entry = &tree[id];
        let mut setup = if depth == 0 { Setup::at_start_of(record.start()) } else { None };
        if has_set_ups {
            positions.truncate(depth + 1);
            let mut position = positions[depth].without_history();
            if let Ok(Some(_)) = entry.step.apply(&mut position) {
                setup = Some(Setup::of(&position));
            }
            positions.push(position);
        }
        path.truncate(depth);
        let (colour, r#move) = entry.played().unzip();
        let parent = path.last().copied();
        path.push(nodes.len());
        nodes.push(TreeNode { parent, r#move, colour, setup, ..noted(entry.note().clone()) });
    }
    nodes
}

fn noted(note: Note) -> TreeNode {
    let Note { time, score, comment, quality, marks, is_hotspot, is_start, offers, properties } =
        note;
    let mut node = TreeNode {
        comment,
        quality,
        time: time.map(seconds),
        score,
        hotspot: is_hotspot,
        start: is_start,
        offers,
        properties,
        ..TreeNode::default()
    };
    for (shape, point) in marks {
        let mut mark = |shape| node.marks.push(Marker { point, shape });
        match shape {
            Shape::Circle => mark(MarkerShape::Circle),
            Shape::Cross => mark(MarkerShape::Cross),
            Shape::Square => mark(MarkerShape::Square),
            Shape::Triangle => mark(MarkerShape::Triangle),
            Shape::Label(text) => node.labels.push(Label { point, text }),
        }
    }
    node
}
