//! The tables that turn the stones around a point into shapes and threats, made once per rule.
//!
//! A line of the board is two bits a point. The five points on one side of a point come down to
//! one of 172 *halves*, since nothing matters past the edge or past stones of both colours. An
//! unordered pair of halves is a *pattern*, which has a shape for each colour.

use std::sync::OnceLock;

use super::shape::{Classifier, Ray, SIGHT, Shape};
use super::threat::Threat;
use crate::games::gomoku::rule_table::Rule;
use crate::types::Colour;

/// The two bits of a point that is off the board. An empty one has neither.
pub const EDGE: u64 = 3;
const HALVES: usize = 172;
pub const PATTERNS: usize = HALVES * (HALVES + 1) / 2;
/// What a diagonal line adds to its pattern's number, since the network tells the two kinds apart.
pub const DIAGONAL: usize = PATTERNS.next_power_of_two();
/// Ordered pairs, rounded up so that a mask stands in for a bounds check.
const PAIRS: usize = (HALVES * HALVES).next_power_of_two();
const HALF_BITS: usize = 2 * SIGHT;
/// The bits that hold one colour's shapes in four directions.
const SHAPES_BITS: usize = 12;

#[inline(always)]
pub const fn stone_bits(colour: Colour) -> u64 {
    1 << colour.index()
}

/// A pattern's number, which is the same under every rule, and its shapes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pattern {
    number: u16,
    /// Laid out as the first direction of [`Shapes`].
    shapes: u16,
}

impl Pattern {
    /// Its number on a line in this direction.
    #[inline(always)]
    pub const fn id(self, direction: usize) -> u16 {
        self.number + if direction < 2 { 0 } else { DIAGONAL as u16 }
    }

    #[inline(always)]
    pub fn shape(self, colour: Colour) -> Shape {
        Shapes(self.shapes.into()).get(colour, 0)
    }
}

/// A point's shapes for both colours in all four directions, three bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u32);

impl Shapes {
    #[inline(always)]
    pub fn get(self, colour: Colour, direction: usize) -> Shape {
        Shape::from_bits(self.0 >> (SHAPES_BITS * colour.index() + 3 * direction))
    }

    #[inline(always)]
    pub fn with(self, direction: usize, pattern: Pattern) -> Self {
        let mask = (7 | 7 << SHAPES_BITS) << (3 * direction);
        Self(self.0 & !mask | u32::from(pattern.shapes) << (3 * direction))
    }
}

/// What a pattern is made of, for the evaluation.
#[derive(Clone, Copy, Debug)]
pub struct PatternParts {
    /// By colour.
    pub rays: [[Ray; 2]; 2],
    pub shapes: [Shape; 2],
}

pub struct Patterns {
    pub rule: Rule,
    /// How far a stone changes patterns. Freestyle need not look past a five.
    pub reach: usize,
    /// By their bits, what the halves before and after a point add to its place in `pairs`.
    halves: [[u16; 1 << HALF_BITS]; 2],
    pairs: Box<[Pattern; PAIRS]>,
    threats: [[Threat; 1 << SHAPES_BITS]; 2],
    /// By pattern number.
    pub parts: Vec<PatternParts>,
}

impl Patterns {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Box<Patterns>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Box::new(Self::new(rule)))
    }

    /// The pattern of the sixth point of `window`, whatever that point holds.
    #[inline(always)]
    pub fn pattern(&self, window: u64) -> Pattern {
        let half = |side: usize, bits: u64| self.halves[side][bits as usize % (1 << HALF_BITS)];
        self.pairs[usize::from(half(0, window) + half(1, window >> (HALF_BITS + 2))) % PAIRS]
    }

    #[inline(always)]
    pub fn threat(&self, shapes: Shapes, colour: Colour) -> Threat {
        let own = shapes.0 as usize >> (SHAPES_BITS * colour.index());
        self.threats[colour.index()][own % (1 << SHAPES_BITS)]
    }

    #[inline(always)]
    pub fn has_fouls(&self, colour: Colour) -> bool {
        self.rule.has_fouls(colour)
    }

    /// Whether a four can also be stopped from past its end.
    #[inline(always)]
    pub fn can_be_blocked(&self) -> bool {
        self.rule.properties().can_be_blocked
    }

    fn new(rule: Rule) -> Self {
        let reach = if rule.looks_past_five() { SIGHT } else { SIGHT - 1 };
        let (rays, numbers) = all_halves();
        let seen = |bits: usize| numbers[bits % (1 << (2 * reach))];
        let mirror = |bits: usize| (0..SIGHT).fold(0, |out, at| out << 2 | bits >> (2 * at) & 3);
        let halves = [
            std::array::from_fn(|bits| seen(mirror(bits)) * HALVES as u16),
            std::array::from_fn(seen),
        ];

        let mut classifiers = Colour::BOTH.map(|colour| Classifier::new(rule, colour));
        let mut pairs = vec![Pattern::default(); PAIRS];
        let mut parts = Vec::with_capacity(PATTERNS);
        for (a, b) in (0..HALVES).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let rays = [0, 1].map(|colour| [rays[a][colour], rays[b][colour]]);
            let shapes = [0, 1].map(|colour| classifiers[colour].shape(rays[colour]));
            let bits = shapes[0] as u16 | (shapes[1] as u16) << SHAPES_BITS;
            let pattern = Pattern { number: parts.len() as u16, shapes: bits };
            pairs[a * HALVES + b] = pattern;
            pairs[b * HALVES + a] = pattern;
            parts.push(PatternParts { rays, shapes });
        }
        let threats = Colour::BOTH.map(|colour| {
            std::array::from_fn(|bits| {
                let shapes = [0, 3, 6, 9].map(|shift| Shape::from_bits(bits as u32 >> shift));
                Threat::of(shapes, rule.has_fouls(colour))
            })
        });
        let pairs = pairs.try_into().expect("the length is `PAIRS`");
        Self { rule, reach, halves, pairs, threats, parts }
    }
}

/// Each half as a ray for each colour, and the half for any five points, nearest in the low bits.
fn all_halves() -> (Vec<[Ray; 2]>, [u16; 1 << HALF_BITS]) {
    let ray = |bits: usize, colour: Colour| {
        let point = |at: u8| (bits as u64) >> (2 * at) & 3;
        let usable = |&at: &u8| point(at) & stone_bits(!colour) == 0;
        let length = (0..SIGHT as u8).take_while(usable).count() as u8;
        let stones = (0..length).map(|at| u8::from(point(at) != 0) << at).sum();
        Ray { length, stones, blocked: point(length) == stone_bits(!colour) }
    };
    let mut halves = Vec::with_capacity(HALVES);
    let mut numbers = [0; _];
    // Halves with few stones are the common ones. Numbered first, they share lines of the cache.
    let mut order = Vec::from_iter(0..numbers.len());
    order.sort_by_key(|bits| bits.count_ones());
    for bits in order {
        let half = Colour::BOTH.map(|colour| ray(bits, colour));
        numbers[bits] = halves.iter().position(|&known| known == half).unwrap_or_else(|| {
            halves.push(half);
            halves.len() - 1
        }) as u16;
    }
    debug_assert_eq!(halves.len(), HALVES);
    (halves, numbers)
}
