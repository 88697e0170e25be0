//! What a book knows of one position, and what follows from that alone.

use std::cmp::Reverse;

use crate::games::Game;
use crate::types::{Move, Score};

// A book grows where the way from its root costs least. This is drop-out expansion (T. R. Lincke,
// "Strategies for the automatic construction of opening books", 2000). A move costs what it loses
// against the best one, on the scale of [`Score::rank`], and these besides.
const PLY_COST: u32 = 45;
/// For each better move, since gomoku has dozens that are all but equal.
const RANK_COST: u32 = 10;
/// A proven move has little left to teach.
const PROVEN_COST: u32 = 400;
/// A move from a record is looked into before any of the book's own.
const UNSCORED_COST: u32 = 1;
const MOST_LOSS: i32 = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Best first, and those with no score last. One move stands for all its mirror images.
    pub choices: Vec<Choice>,
    pub rest: Rest,
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub mv: Move,
    /// From the position after it, if that has a value, or else from a search. A move that came
    /// from a record has none at first.
    pub score: Option<Score>,
    pub depth: u8,
    pub(super) beyond: Beyond,
}

/// What lies after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    /// A position that the book lacks.
    Leaf,
    /// One that it has, with the cost from there to the nearest search.
    Book(u32),
    /// One that it has, with nothing left to search.
    Exhausted,
    End,
}

/// What is known of the moves that are not listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rest {
    #[default]
    Unsearched,
    /// A search put them below a move with this score.
    AtMost(Score),
    /// There are none.
    Nothing,
}

impl Choice {
    pub fn new(mv: Move, score: Option<Score>, depth: u32) -> Self {
        Self { mv, score, depth: depth.try_into().unwrap_or(u8::MAX), beyond: Beyond::Leaf }
    }

    pub fn is_proven(&self) -> bool {
        self.score.is_some_and(Score::is_proven)
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.score, Some(Score::Loss(_) | Score::Exact(..0)))
    }
}

impl Rest {
    /// Whether it is beyond doubt that none of these moves is better than `score`.
    pub fn is_surely_below(self, score: Score) -> bool {
        match self {
            Self::Unsearched => false,
            Self::AtMost(bound) => bound.is_proven() && bound.rank() <= score.rank(),
            Self::Nothing => true,
        }
    }

    /// Of two things that both hold, the one that says more is the greater.
    fn strength(self) -> (u8, i32) {
        match self {
            Self::Unsearched => (0, 0),
            Self::AtMost(bound) => (1 + u8::from(matches!(bound, Score::Exact(_))), -bound.rank()),
            Self::Nothing => (3, 0),
        }
    }
}

impl Entry {
    /// Takes in what `other` knows of the same position. A proof prevails, and then depth.
    pub fn merge(&mut self, other: Self) {
        let weight = |choice: &Choice| (choice.score.is_some(), choice.is_proven(), choice.depth);
        for new in other.choices {
            match self.choices.iter_mut().find(|old| old.mv == new.mv) {
                Some(old) if weight(&new) > weight(old) => *old = new,
                Some(_) => {}
                None => self.choices.push(new),
            }
        }
        self.rest = std::cmp::max_by_key(other.rest, self.rest, |rest| rest.strength());
        let has = |whole: &str, part: &str| {
            part.is_empty() || format!("\n{whole}\n").contains(&format!("\n{part}\n"))
        };
        if has(&other.comment, &self.comment) {
            self.comment = other.comment;
        } else if !has(&self.comment, &other.comment) {
            self.comment = format!("{}\n{}", self.comment, other.comment);
        }
        self.sort();
    }

    pub(super) fn sort(&mut self) {
        self.choices
            .sort_by_key(|choice| (Reverse(choice.score.map(Score::rank)), choice.mv.point()));
    }

    /// The worth of the position, if that is known. It is proven only if no move is in doubt.
    pub fn value(&self, game: Game) -> Option<Score> {
        let best = self.choices.first()?.score?;
        let is_sure = self.choices.iter().all(Choice::is_proven) && self.rest.is_surely_below(best);
        match (best, self.rest) {
            (Score::Win(_), _) => Some(best),
            (_, Rest::Unsearched) => None,
            _ if is_sure => Some(best),
            (Score::Loss(_), Rest::AtMost(bound)) if !bound.is_proven() => Some(bound),
            (Score::Loss(_), _) => None,
            (Score::Exact(lead), _) => Some(estimate(game, lead)),
            _ => Some(best),
        }
    }

    /// The ways to grow from here, each with its cost: by a move, or with none by a search here.
    pub(super) fn ways_on(&self) -> impl Iterator<Item = (u32, Option<&Choice>)> {
        let best = self.choices.first().and_then(|choice| choice.score);
        let cost = move |rank: usize, score: Score| {
            let loss = best.map_or(0, |best| best.rank() - score.rank());
            let proven = if score.is_proven() { PROVEN_COST } else { 0 };
            PLY_COST + RANK_COST * rank as u32 + loss.clamp(0, MOST_LOSS) as u32 + proven
        };
        let here = match self.rest {
            Rest::Unsearched => Some(0),
            // The next best move is found just before the last one is followed, so that there is
            // always one to turn to if that proves worse.
            Rest::AtMost(bound) => {
                let better = |choice: &&Choice| choice.score.map(Score::rank) > Some(bound.rank());
                Some(cost(self.choices.iter().filter(better).count(), bound) - 1)
            }
            Rest::Nothing => None,
        };
        let moves = self.choices.iter().enumerate();
        let moves = moves.map(move |(rank, it)| {
            (it.score.map_or(UNSCORED_COST, |score| cost(rank, score)), Some(it))
        });
        here.map(|cost| (cost, None)).into_iter().chain(moves)
    }

    /// This position, as the move before it sees it.
    pub(super) fn as_beyond(&self) -> Beyond {
        let total = |(cost, choice): (u32, Option<&Choice>)| {
            Some(cost.saturating_add(choice.map_or(Some(0), |choice| choice.beyond.cost())?))
        };
        self.ways_on().filter_map(total).min().map_or(Beyond::Exhausted, Beyond::Book)
    }
}

impl Beyond {
    /// The cost to the nearest search, if there is one.
    pub fn cost(self) -> Option<u32> {
        match self {
            Self::Leaf => Some(0),
            Self::Book(cost) => Some(cost),
            Self::Exhausted | Self::End => None,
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
