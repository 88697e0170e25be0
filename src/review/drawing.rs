//! The shapes that pictures are made of, up to a board with its stones.

use crate::games::{BoardStyle, Variant};
use crate::position::Position;
use crate::types::{Colour, Columns, Point};

#[derive(Clone, Copy)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub fn fill(&self, colour: &str) -> String {
        let Self { x, y, width, height } = self;
        format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{colour}'/>\n")
    }
}

/// A board's place in a picture.
pub struct Board {
    pub frame: Frame,
    pub variant: Variant,
    /// It is green or wooden, and not white.
    pub is_coloured: bool,
}

impl Board {
    /// The width of a point.
    pub fn cell(&self) -> f64 {
        self.frame.width / f64::from(self.variant.size())
    }

    fn style(&self) -> BoardStyle {
        self.variant.game().profile().style
    }

    fn background(&self) -> &'static str {
        match self.style() {
            _ if !self.is_coloured => "#fff",
            BoardStyle::Discs => "#3c8d5a",
            BoardStyle::Stones | BoardStyle::Letters => "#e3bd78",
        }
    }

    fn centre(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.variant.place_of(point);
        let along = |line: u8| (f64::from(line) + 0.5) * self.cell();
        (self.frame.x + along(x), self.frame.y + along(y))
    }

    /// The board, its letters and numbers, and the stones of `position`.
    pub fn position(&self, position: &Position) -> String {
        let stones = position.stones().map(|(point, colour)| self.stone(point, colour, None, ""));
        self.empty() + &String::from_iter(stones)
    }

    /// The board with its letters and numbers.
    pub fn empty(&self) -> String {
        let Frame { x, y, width, .. } = self.frame;
        let size = self.variant.size();
        let cell = self.cell();
        let mut out = self.frame.fill(self.background());
        let inset = if self.style() == BoardStyle::Stones { cell / 2.0 } else { 0.0 };
        let (left, top) = (x + inset, y + inset);
        let length = width - 2.0 * inset;
        for step in (0..size + u8::from(inset == 0.0)).map(|line| f64::from(line) * cell) {
            out += &line((left + step, top), (left + step, top + length), "#333");
            out += &line((left, top + step), (left + length, top + step), "#333");
        }
        for (across, down) in self.dots() {
            let place = (left + f64::from(across) * cell, top + f64::from(down) * cell);
            out += &circle(place, (cell * 0.1).min(3.0), "#333", "");
        }
        let font = (cell * 0.7).min(if self.is_coloured { 12.0 } else { 14.0 });
        let style = format!("text-anchor='middle' fill='#333' font-size='{font:.1}'");
        for point in (0..size).filter_map(|line| Point::new(line, line)) {
            let centre = self.centre(point);
            let letter = Columns::WithI.letter(point.column());
            out += &label((centre.0, y - font), &style, &letter.to_string());
            out += &label((x - font, centre.1), &style, &(point.row() + 1).to_string());
        }
        out
    }

    /// The crossings that a real board marks, by the numbers of their lines.
    fn dots(&self) -> Vec<(u8, u8)> {
        let size = self.variant.size();
        let (near, far) = match self.style() {
            BoardStyle::Discs if size >= 8 => (2, size - 2),
            BoardStyle::Stones if size >= 13 => (3, size - 4),
            _ => return Vec::new(),
        };
        let centre = (size % 2 == 1).then_some((size / 2, size / 2));
        [(near, near), (near, far), (far, near), (far, far)].into_iter().chain(centre).collect()
    }

    /// A stone with `text` on it, and perhaps a coloured ring.
    pub fn stone(&self, point: Point, colour: Colour, ring: Option<&str>, text: &str) -> String {
        let cell = self.cell();
        let ring = ring.map_or("stroke='#111'".to_owned(), |ink| {
            format!("stroke='{ink}' stroke-width='{:.1}'", (cell * 0.09).max(2.5))
        });
        circle(self.centre(point), cell * 0.44, paint(colour), &ring)
            + &self.text(point, paint(!colour), text)
    }

    /// Tic-tac-toe's X or O, with `text` small in the corner of its box.
    pub fn letter(&self, point: Point, colour: Colour, text: &str) -> String {
        let (x, y) = self.centre(point);
        let reach = self.cell() * 0.26;
        let shape = match colour {
            Colour::Black => [reach, -reach]
                .map(|slope| line((x - reach, y - slope), (x + reach, y + slope), "#111"))
                .concat(),
            Colour::White => circle((x, y), reach, "none", "stroke='#111'"),
        };
        let style = format!("text-anchor='middle' font-size='{:.1}'", reach * 0.6);
        let corner = (x + 1.5 * reach, y + 1.5 * reach);
        format!("<g stroke-width='{:.1}'>\n{shape}</g>\n", reach / 5.0)
            + &if text.is_empty() { String::new() } else { label(corner, &style, text) }
    }

    /// The sign of the last move, on a stone of this colour.
    pub fn last_move(&self, point: Point, colour: Colour) -> String {
        circle(self.centre(point), self.cell() * 0.14, paint(!colour), "")
    }

    /// Text on an empty point, whose lines make room for it.
    pub fn empty_point(&self, point: Point, text: &str) -> String {
        circle(self.centre(point), self.cell() * 0.42, self.background(), "")
            + &self.text(point, "#111", text)
    }

    fn text(&self, point: Point, ink: &str, text: &str) -> String {
        let share = match text.chars().count() {
            0 => return String::new(),
            1 => 0.55,
            length => (1.3 / length as f64).min(0.48),
        };
        let font = self.cell() * share;
        let style = format!("text-anchor='middle' fill='{ink}' font-size='{font:.1}'");
        label(self.centre(point), &style, text)
    }
}

pub fn paint(colour: Colour) -> &'static str {
    ["#111", "#fff"][colour.index()]
}

pub fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str) -> String {
    format!("<path d='M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}' stroke='{colour}'/>\n")
}

pub fn circle((x, y): (f64, f64), radius: f64, fill: &str, style: &str) -> String {
    format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{fill}' {style}/>\n")
}

/// Text whose middle is at height `y`.
pub fn label((x, y): (f64, f64), style: &str, text: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' dy='.35em' {style}>{}</text>\n", escaped(text))
}

/// Text as the content of an element of SVG or HTML.
pub fn escaped(text: &str) -> String {
    // XML has no way to write the two last characters of the basic plane, or control characters.
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    quick_xml::escape::partial_escape(text).into_owned()
}
