//! What a stone makes along one line, worked out from the rule by asking what one more would make.

use crate::games::gomoku::rule_table::Rule;
use crate::types::Colour;

/// How far a point sees along a line: four more stones of a five, and the point past them.
pub const SIGHT: usize = 5;

/// What a stone makes along one line, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Nothing,
    /// One stone short of a `Three`.
    Two,
    /// One stone short of a `Four`.
    ClosedThree,
    /// One stone short of an `OpenFour`.
    Three,
    /// One stone short of five.
    Four,
    /// A four that no one stone stops.
    OpenFour,
    /// An overline, or two fours in the one line, by Black in renju.
    Foul,
    Five,
}

impl Shape {
    pub const COUNT: usize = 8;

    /// The shape in the low three bits.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        use Shape::*;
        [Nothing, Two, ClosedThree, Three, Four, OpenFour, Foul, Five][bits as usize % Self::COUNT]
    }
}

/// The points that one colour could use on one side of a stone, from the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// Points before an enemy stone, the edge or the end of sight.
    pub length: u8,
    /// A bit for each of them that holds a stone.
    pub stones: u8,
    /// Whether an enemy stone ends it, which matters in caro.
    pub blocked: bool,
}

impl Ray {
    /// Rays differ in this many ways, leaving aside what ends them.
    pub const FORMS: usize = (2 << SIGHT) - 1;

    pub const fn form(self) -> usize {
        (1 << self.length | self.stones as usize) - 1
    }

    pub const fn index(self) -> usize {
        self.form() * 2 + self.blocked as usize
    }

    const fn run(self) -> u8 {
        self.stones.trailing_ones() as u8
    }

    const fn with_stone(self, at: u8) -> Self {
        Self { stones: self.stones | 1 << at, ..self }
    }

    const fn with_enemy(self, at: u8) -> Self {
        Self { length: at, stones: self.stones & ((1 << at) - 1), blocked: true }
    }
}

/// The line after each way of filling one of its empty points.
fn fillings([a, b]: [Ray; 2], fill: impl Fn(Ray, u8) -> Ray) -> impl Iterator<Item = [Ray; 2]> {
    (0..a.length + b.length).filter_map(move |at| {
        let (ray, other, at) = if at < a.length { (a, b, at) } else { (b, a, at - a.length) };
        (ray.stones >> at & 1 == 0).then(|| [fill(ray, at), other])
    })
}

/// Finds the shapes of one colour under one rule, and remembers them.
pub struct Classifier {
    rule: Rule,
    colour: Colour,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    pub fn new(rule: Rule, colour: Colour) -> Self {
        Self { rule, colour, known: vec![None; (2 * Ray::FORMS).pow(2)] }
    }

    pub fn shape(&mut self, rays: [Ray; 2]) -> Shape {
        let [a, b] = rays.map(Ray::index);
        let index = a.max(b) * 2 * Ray::FORMS + a.min(b);
        let shape = self.known[index].unwrap_or_else(|| self.classify(rays));
        self.known[index] = Some(shape);
        shape
    }

    fn classify(&mut self, rays: [Ray; 2]) -> Shape {
        let run = 1 + rays[0].run() + rays[1].run();
        let has_fouls = self.rule.has_fouls(self.colour);
        if self.wins(rays) {
            return Shape::Five;
        } else if has_fouls && run > 5 {
            return Shape::Foul;
        }
        let fives = |rays| fillings(rays, Ray::with_stone).filter(|&next| self.wins(next)).count();
        match fives(rays) {
            0 => {}
            2.. if has_fouls && run != 4 => return Shape::Foul,
            _ if fillings(rays, Ray::with_enemy).any(|next| fives(next) == 0) => {
                return Shape::Four;
            }
            _ => return Shape::OpenFour,
        }
        let one_short = fillings(rays, Ray::with_stone).map(|next| match self.shape(next) {
            Shape::OpenFour => Shape::Three,
            Shape::Four => Shape::ClosedThree,
            Shape::Three => Shape::Two,
            _ => Shape::Nothing,
        });
        one_short.max().unwrap_or(Shape::Nothing)
    }

    fn wins(&self, [a, b]: [Ray; 2]) -> bool {
        let run = 1 + a.run() + b.run();
        let shut_in = [a, b].iter().all(|ray| ray.blocked && ray.run() == ray.length);
        self.rule.row_wins(self.colour, run.into(), shut_in)
    }
}
