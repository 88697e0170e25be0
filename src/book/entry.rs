//! What a book knows of one position, and what follows from that alone.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::Serialize;

use super::error::{BookError, Result};
use crate::games::Game;
use crate::position::{Key, Orientation, Position, View};
use crate::types::{Move, Score};

// A book grows where the way from its root costs least. This is drop-out expansion (T. R. Lincke,
// "Strategies for the automatic construction of opening books", 2000). A move costs what it loses
// against the best one, on the scale of [`Score::rank`], and these besides.
const PLY_COST: u32 = 45;
/// For each better move, since gomoku has dozens that are all but equal.
const RANK_COST: u32 = 10;
/// There is little left to find after a proven move.
const PROVEN_COST: u32 = 400;
/// A move from a record is looked into before any of the book's own.
const UNSCORED_COST: u32 = 1;
const MOST_LOSS: i32 = 2000;

/// What a book knows of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// The book's moves, best first. Those with no score come last.
    #[serde(rename = "moves")]
    pub choices: Vec<Choice>,
    /// The comments that records had on the position, or nothing.
    pub comment: String,
    #[serde(skip)]
    pub(super) unlisted: Unlisted,
}

/// One of a book's moves. As it is stored, it stands for all its mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    /// The move itself.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its score for the side that plays it. A move from a record has none until it is searched.
    pub score: Option<Score>,
    /// The plies that the score rests on: those of the book, and then those of a search.
    pub depth: u8,
    #[serde(skip)]
    pub(super) child: Child,
    /// How the board lay in the first record that had the move, if any had.
    #[serde(skip)]
    pub(super) orientation: Option<Orientation>,
}

/// The position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// The book lacks it.
    Missing,
    /// The book has it, and this is the cost from there to the nearest search.
    Expandable(u32),
    /// The book has it, with nothing left to search.
    Exhausted,
    GameOver,
}

/// What is known of the moves that an entry does not list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unlisted {
    #[default]
    Unsearched,
    /// A search put them below a move with this score.
    AtMost(Score),
    /// There are none.
    Nothing,
}

impl Choice {
    pub(super) fn new(mv: Move, score: Option<Score>, depth: u32) -> Self {
        let depth = depth.try_into().unwrap_or(u8::MAX);
        Self { mv, score, depth, child: Child::Missing, orientation: None }
    }

    /// A move on the board of `view`, as the book stores it.
    pub(super) fn to_book(self, view: &View) -> Self {
        Self { mv: view.to_book(self.mv), orientation: view.orientation(self.mv), ..self }
    }

    /// Whether its score is proven, as opposed to estimated or missing.
    pub fn is_proven(&self) -> bool {
        self.score.is_some_and(Score::is_proven)
    }

    pub(super) fn is_won(&self) -> bool {
        matches!(self.score, Some(Score::Win(_) | Score::Exact(1..)))
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.score, Some(Score::Loss(_) | Score::Exact(..0)))
    }
}

impl Unlisted {
    /// Whether it is beyond doubt that none of these moves is better than `score`.
    pub fn is_surely_below(self, score: Score) -> bool {
        match self {
            Self::Unsearched => false,
            Self::AtMost(bound) => bound.is_proven() && bound.rank() <= score.rank(),
            Self::Nothing => true,
        }
    }

    /// Of two true bounds, the tighter is the stronger.
    fn strength(self) -> (u8, i32) {
        match self {
            Self::Unsearched => (0, 0),
            Self::AtMost(bound) => (1 + u8::from(matches!(bound, Score::Exact(_))), -bound.rank()),
            Self::Nothing => (3, 0),
        }
    }
}

impl Entry {
    pub(super) fn of(choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { choices: choices.into_iter().collect(), ..Self::default() }
    }

    /// The entry that `get` has for a position, with every image of its moves on that board.
    pub(super) fn on_board(
        position: &Position,
        get: impl FnOnce(&Key) -> Result<Option<Self>>,
    ) -> Result<Self> {
        let view = View::of(position);
        let mut entry = get(&view.key)?.unwrap_or_default();
        for choice in std::mem::take(&mut entry.choices) {
            for mv in view.images(choice.mv) {
                after(position, mv)?;
                entry.choices.push(Choice { mv, ..choice });
            }
        }
        Ok(entry)
    }

    pub(super) fn lists(&self, mv: Move) -> bool {
        self.choices.iter().any(|choice| choice.mv == mv)
    }

    /// Withdraws a claim that there are no other moves, unless this entry and `known` list them all.
    pub(super) fn check_unlisted(&mut self, position: &Position, known: &Self) {
        if self.unlisted == Unlisted::Nothing
            && !distinct_moves(position).into_iter().all(|mv| self.lists(mv) || known.lists(mv))
        {
            self.unlisted = Unlisted::Unsearched;
        }
    }

    /// Takes in what `other` knows of the same position. A proof prevails, and then depth.
    pub(super) fn merge(&mut self, other: Self) {
        let weight = |choice: &Choice| (choice.score.is_some(), choice.is_proven(), choice.depth);
        for new in other.choices {
            let Some(old) = self.choices.iter_mut().find(|old| old.mv == new.mv) else {
                self.choices.push(new);
                continue;
            };
            let better = if weight(&new) > weight(old) { new } else { *old };
            *old = Choice { orientation: old.orientation.or(new.orientation), ..better };
        }
        self.unlisted = std::cmp::max_by_key(other.unlisted, self.unlisted, |it| it.strength());
        self.merge_comment(other.comment);
        self.sort();
    }

    /// Adds the lines that the comment lacks. One that extends it takes its place.
    fn merge_comment(&mut self, other: String) {
        let new = lines_not_in(&other, &self.comment).join("\n");
        if new.is_empty() {
            return;
        }
        let is_extended = lines_not_in(&self.comment, &other).is_empty();
        self.comment = if is_extended { other } else { format!("{}\n{new}", self.comment) };
    }

    pub(super) fn sort(&mut self) {
        self.choices
            .sort_by_key(|choice| (Reverse(choice.score.map(Score::rank)), choice.mv.point()));
    }

    /// The score of the position, if that is known. It is proven only if no move is in doubt.
    pub fn value(&self, game: Game) -> Option<Score> {
        let best = self.choices.first()?.score?;
        let is_sure =
            self.choices.iter().all(Choice::is_proven) && self.unlisted.is_surely_below(best);
        match (best, self.unlisted) {
            (Score::Win(_), _) => Some(best),
            (_, Unlisted::Unsearched) => None,
            _ if is_sure => Some(best),
            (Score::Loss(_), Unlisted::AtMost(bound)) if !bound.is_proven() => Some(bound),
            (Score::Loss(_), _) => None,
            (Score::Exact(lead), _) => Some(estimate(game, lead)),
            _ => Some(best),
        }
    }

    /// The ways to grow from here, with their costs: each move, and `None` for a search here.
    pub(super) fn expansions(&self) -> impl Iterator<Item = (u32, Option<&Choice>)> {
        let best = self.choices.first().and_then(|choice| choice.score);
        let cost = move |rank: usize, score: Score| {
            let loss = best.map_or(0, |best| best.rank() - score.rank());
            let proven = if score.is_proven() { PROVEN_COST } else { 0 };
            PLY_COST + RANK_COST * rank as u32 + loss.clamp(0, MOST_LOSS) as u32 + proven
        };
        let here = match self.unlisted {
            Unlisted::Unsearched => Some(0),
            // The next best move is found just before the last one is followed, so that there is
            // always one to turn to if that proves worse.
            Unlisted::AtMost(bound) => {
                let better = |choice: &&Choice| choice.score.map(Score::rank) > Some(bound.rank());
                Some(cost(self.choices.iter().filter(better).count(), bound) - 1)
            }
            Unlisted::Nothing => None,
        };
        let moves = self.choices.iter().enumerate();
        let moves = moves.map(move |(rank, it)| {
            (it.score.map_or(UNSCORED_COST, |score| cost(rank, score)), Some(it))
        });
        here.map(|cost| (cost, None)).into_iter().chain(moves)
    }

    /// This position, as the move before it sees it.
    pub(super) fn as_child(&self) -> Child {
        let total = |(cost, choice): (u32, Option<&Choice>)| {
            Some(cost.saturating_add(choice.map_or(Some(0), |choice| choice.child.cost())?))
        };
        self.expansions().filter_map(total).min().map_or(Child::Exhausted, Child::Expandable)
    }
}

impl Child {
    /// The cost to the nearest search, if there is one.
    pub fn cost(self) -> Option<u32> {
        match self {
            Self::Missing => Some(0),
            Self::Expandable(cost) => Some(cost),
            Self::Exhausted | Self::GameOver => None,
        }
    }
}

/// A lead in discs as an estimate. The other games have only draws as exact scores.
pub fn estimate(game: Game, lead: i32) -> Score {
    match game.profile().counts_discs {
        true => Score::CentiDiscs(lead.saturating_mul(100)),
        false => Score::Points(0),
    }
}

/// The position after a book's move. Only a forced pass is legal, so no line is a cycle.
pub fn after(position: &Position, mv: Move) -> Result<Position> {
    let side = position.side();
    let mut next = position.without_history();
    let is_legal = (mv != Move::Pass || position.must_pass(side)) && next.play(side, mv).is_ok();
    is_legal.then_some(next).ok_or(BookError::IllegalMove)
}

/// Each move that a book could store for a position, which is turned as its key has it.
pub fn distinct_moves(position: &Position) -> Vec<Move> {
    let view = View::of(position);
    let side = position.side();
    let points = position.legal_points(side).into_iter().map(Move::from);
    let legal = points.chain(position.must_pass(side).then_some(Move::Pass));
    legal.filter(|&mv| view.to_book(mv) == mv).collect()
}

/// The lines of `text` that are not blank and that `other` lacks.
fn lines_not_in<'a>(text: &'a str, other: &str) -> Vec<&'a str> {
    let known = HashSet::<_>::from_iter(other.lines().map(str::trim).chain([""]));
    text.lines().filter(|line| !known.contains(line.trim())).collect()
}
