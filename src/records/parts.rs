//! The parts of a record that a format may be unable to hold.

use super::header::Header;
use super::note::{Note, Property, Shape};
use super::record::Record;
use super::verdict::Verdict;
use crate::games::{Game, Variant};
use crate::types::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    MovesBeforeSetUp,
    /// Only those that the rules do not force.
    Passes,
    Variations,
    Comments,
    CommentLayout,
    Marks,
    Labels,
    Bookmarks,
    Times,
    Scores,
    Claims,
    Rule,
    Size,
    Names,
    Ratings,
    /// Only one that the board does not show.
    Result,
    Clock,
    Date,
    Place,
    Event,
    Round,
    Opening,
    Brackets,
    Other,
}

impl Part {
    pub const fn words(self) -> &'static str {
        match self {
            Self::MovesBeforeSetUp => "the moves before a set-up",
            Self::Passes => "passes",
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::CommentLayout => "the braces and line breaks in comments",
            Self::Brackets => "the square brackets in names",
            Self::Marks => "marks",
            Self::Labels => "labels",
            Self::Bookmarks => "bookmarks",
            Self::Times => "times",
            Self::Scores => "scores",
            Self::Claims => "the problem's scores",
            Self::Rule => "the rule",
            Self::Size => "the board's size",
            Self::Names => "names",
            Self::Ratings => "ratings",
            Self::Result => "the result",
            Self::Clock => "the clock",
            Self::Date => "the date",
            Self::Place => "the place",
            Self::Event => "the event",
            Self::Round => "the round",
            Self::Opening => "the opening rule with its swaps and offers",
            Self::Other => "other properties",
        }
    }

    /// Each part that `record` has. A rule or a size that was only assumed does not count.
    pub(super) fn all_in(record: &Record) -> impl Iterator<Item = Self> {
        let Header { event, round, place, date, ratings, clocks, opening_rule, swaps, remarks } =
            &record.header;
        let tree = &record.tree;
        let position = record.position();
        let variant = position.variant();
        let game = position.variant().game();
        let notes = Vec::from_iter(tree.preorder().filter_map(|(_, id)| tree[id].kept_note()));
        let any = |test: fn(&Note) -> bool| notes.iter().any(|note| test(note));
        let has_pass = record.moves().any(|(_, _, mv)| mv == Move::Pass);
        let parts = [
            (Self::MovesBeforeSetUp, record.moves().count() > position.moves().len()),
            (Self::Passes, has_pass && !game.profile().keeps_turns),
            (Self::Variations, record.has_variations()),
            (Self::Comments, any(|note| !note.comment.is_empty())),
            (Self::Marks, any(|note| note.quality.is_some() || has_mark(note, false))),
            (Self::Labels, any(|note| has_mark(note, true))),
            (Self::Bookmarks, any(|note| note.is_hotspot || note.is_start)),
            (Self::Times, any(|note| note.time.is_some())),
            (Self::Scores, any(|note| note.score.is_some())),
            (Self::Claims, !record.claims.is_empty()),
            (Self::Rule, !record.assumes_game && game != Game::Reversi),
            (Self::Size, !record.assumes_size && variant != Variant::usual(game)),
            (Self::Names, record.players != ["", ""]),
            (Self::Ratings, *ratings != ["", ""]),
            (Self::Result, record.result() != position.outcome().map(Verdict::from)),
            (Self::Clock, *clocks != [None; 2]),
            (Self::Date, !date.is_empty()),
            (Self::Place, !place.is_empty()),
            (Self::Event, !event.is_empty()),
            (Self::Round, !round.is_empty()),
            (Self::Opening, !opening_rule.is_empty() || !swaps.is_empty()),
            (Self::Opening, any(|note| !note.offers.is_empty())),
            (Self::Other, !remarks.is_empty() || any(|note| !note.properties.is_empty())),
        ];
        parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part))
    }
}

impl Record {
    /// The names of its parts that an opening book drops. `own` are the book's SGF properties,
    /// and a score that stands beside one of them is the book's too.
    pub(crate) fn parts_outside_a_book(&self, own: &[&str]) -> impl Iterator<Item = &'static str> {
        use Part::*;
        let is_own = |property: &Property| own.contains(&&*property.name);
        let notes = || self.tree.preorder().filter_map(|(_, id)| self.tree[id].kept_note());
        let is_dropped = move |part: &Part| match part {
            MovesBeforeSetUp | Passes | Variations | Comments | Rule | Size => false,
            Scores => notes().any(|it| it.score.is_some() && !it.properties.iter().any(is_own)),
            Other => {
                !self.header.remarks.is_empty()
                    || notes().any(|note| !note.properties.iter().all(is_own))
            }
            _ => true,
        };
        Part::all_in(self).filter(is_dropped).map(Part::words)
    }
}

/// Whether a note has labels, or else whether it has other marks on the board.
pub(super) fn has_mark(note: &Note, is_label: bool) -> bool {
    note.marks.iter().any(|(shape, _)| matches!(shape, Shape::Label(_)) == is_label)
}
