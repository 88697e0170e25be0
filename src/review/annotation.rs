//! A review written into its record, in place of any earlier one.
//!
//! An earlier review is known by the wording of its comments, which other programs and formats
//! keep where they would drop a private property.

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag};
use nom::character::complete::{one_of, usize as number};
use nom::combinator::{all_consuming, opt, recognize, rest, success};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::game::Review;
use super::phrases;
use super::step::{Mark, Step};
use crate::records::{NodeId, Quality, Record};
use crate::types::Line;

const LOST_HERE: &str = "the game was lost here";
/// Opens the comment on a decision of an opening rule, which the root has.
const DECIDED: &str = "opening rule, decision by ";
/// Follows our verdict on a move that the record had marked itself.
const ALREADY_MARKED: &str = ", already marked";
/// Precedes the length of a variation that we added.
const LENGTH: &str = ", line of ";

impl Review {
    /// The whole record, with a comment on each move of its main line, marks on the bad ones, and
    /// each better line as a variation. What an earlier review added is replaced.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        remove_earlier_review(&mut record);
        let losing_move = self.losing_move();
        let nodes = Vec::from_iter(record.moves().map(|(node, ..)| node));
        for (index, step) in self.steps.iter().enumerate() {
            record.edit_note(nodes[step.ply], |note| {
                let mut comment = step.comment(self.game());
                if step.mark.is_some() && note.quality.is_some() {
                    comment += ALREADY_MARKED;
                }
                note.remark(&comment);
                note.quality = note.quality.or(step.mark.map(quality));
                if losing_move == Some(index) {
                    note.remark(LOST_HERE);
                }
            });
            if let Some(before) = record.parent(nodes[step.ply]).filter(|_| step.loss > 0.0) {
                add_better_line(&mut record, before, step);
            }
        }
        for Line { moves, score, depth, .. } in &self.suggestions {
            let comment = format!("next {}", phrases::scored_line(*score, *depth, moves));
            record.edit_note(record.last_node(), |note| note.remark(&comment));
        }
        let comment = &record.note(NodeId::ROOT).comment;
        let assumption = record.assumption().filter(|it| !comment.contains(it));
        record.remark(&assumption.unwrap_or_default());
        for decision in &self.decisions {
            record.remark(&format!("{DECIDED}{}: {decision}", decision.colour));
        }
        record
    }
}

fn quality(mark: Mark) -> Quality {
    if mark == Mark::Mistake { Quality::Doubtful } else { Quality::Bad }
}

/// A variation that the record already has is the user's, so it gets the line only as a comment.
fn add_better_line(record: &mut Record, before: NodeId, step: &Step) {
    let Step { colour, best_score, depth, ref best_line, .. } = *step;
    let line = Vec::from_iter([colour, !colour].into_iter().cycle().zip(best_line.iter().copied()));
    let size = record.nodes().count();
    // A line from a search is legal, so neither call fails.
    let Ok(first) = record.add_line(before, &line[..1]) else { return };
    let comment = if record.nodes().count() > size {
        let _ = record.add_line(first, &line[1..]);
        format!("score {best_score} at depth {depth}{LENGTH}{}", line.len())
    } else {
        format!("score {}", phrases::scored_line(best_score, depth, best_line))
    };
    record.edit_note(first, |note| note.remark(&comment));
}

/// What a line of one of our comments says that the review added besides.
#[derive(Clone, Copy)]
enum Added {
    Nothing,
    Mark(Mark),
    /// A variation from this node. Files from the first releases do not give its length.
    Line(Option<usize>),
}

fn remove_earlier_review(record: &mut Record) {
    let mut variations = Vec::new();
    let is_flattened = is_flattened_review(record);
    let is_commented = |&node: &NodeId| !record.note(node).comment.is_empty();
    for node in Vec::from_iter(record.nodes().filter(is_commented)) {
        record.edit_note(node, |note| {
            let lines = match is_flattened {
                true => split_off_ours(&note.comment),
                false => note.comment.split('\n').collect(),
            };
            let (ours, kept): (Vec<_>, Vec<_>) =
                lines.into_iter().partition(|line| our_comment(line).is_some());
            for added in ours.into_iter().filter_map(our_comment) {
                match added {
                    Added::Mark(mark) if note.quality == Some(quality(mark)) => note.quality = None,
                    Added::Line(Some(length)) => variations.push((node, length)),
                    Added::Line(None) if kept.is_empty() => variations.push((node, usize::MAX)),
                    _ => {}
                }
            }
            note.comment = kept.join("\n");
        });
    }
    record.remove_bare_lines(&variations);
}

/// Whether a review was saved in a format that keeps each comment on one line, as PGN does.
fn is_flattened_review(record: &Record) -> bool {
    let comments = || record.moves().map(|(node, ..)| &record.note(node).comment);
    let ends_as_ours =
        |text: &&String| split_off_ours(text).into_iter().any(|it| our_comment(it).is_some());
    comments().all(|text| !text.contains('\n'))
        && 2 * comments().filter(ends_as_ours).count() > comments().count()
}

/// A comment of one line, split before each of our comments at its end.
fn split_off_ours(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while let Some((at, _)) =
        text.rmatch_indices(' ').find(|&(at, _)| our_comment(&text[at + 1..]).is_some())
    {
        parts.push(&text[at + 1..]);
        text = &text[..at];
    }
    parts.push(text);
    parts.reverse();
    parts
}

/// `None` unless a review wrote this line.
fn our_comment(line: &str) -> Option<Added> {
    let score = || recognize((one_of("+-"), is_a("M.0123456789")));
    let at_depth = || (score(), tag(" at depth "), is_a("@%0123456789"));
    let moves = || (tag(": "), rest).map(|_| Added::Nothing);
    let better =
        (tag("; best "), is_not(","), tag(", "), score(), tag("; loss "), is_a("-.%0123456789"));
    let mark = || {
        let named = |mark: Mark| (tag("; "), tag(mark.words())).map(move |_| Added::Mark(mark));
        alt((named(Mark::Blunder), named(Mark::MissedWin), named(Mark::Mistake)))
    };
    let verdict = alt((
        (mark(), tag(ALREADY_MARKED)).map(|_| Added::Nothing),
        mark(),
        opt(tag("; opening")).map(|_| Added::Nothing),
    ));
    let length = preceded(tag(LENGTH), number).map(Some);
    let variation = alt((moves(), alt((length, success(None))).map(Added::Line)));
    let parsed: IResult<&str, Added> = all_consuming(alt((
        tag(LOST_HERE).map(|_| Added::Nothing),
        (tag(DECIDED), rest).map(|_| Added::Nothing),
        preceded((tag("next "), at_depth()), moves()),
        preceded((tag("score "), at_depth()), variation),
        preceded((tag("score "), score(), opt(better)), verdict),
    )))
    .parse(line.trim_end());
    parsed.ok().map(|(_, added)| added)
}
