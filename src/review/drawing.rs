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
pub struct Diagram {
    pub frame: Frame,
    pub variant: Variant,
}

impl Diagram {
    /// The width of a point.
    pub fn cell(&self) -> f64 {
        self.frame.width / f64::from(self.variant.size())
    }

    fn centre(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.variant.place_of(point);
        let along = |line: u8| (f64::from(line) + 0.5) * self.cell();
        (self.frame.x + along(x), self.frame.y + along(y))
    }

    /// The board, its letters and numbers, and the stones of `position`.
    pub fn position(&self, position: &Position) -> String {
        let Frame { x, y, width, .. } = self.frame;
        let size = self.variant.size();
        let cell = self.cell();
        let look = self.variant.game().profile().style;
        let mut out =
            self.frame.fill(if look == BoardStyle::Discs { "#3c8d5a" } else { "#e3bd78" });
        let inset = if look == BoardStyle::Stones { cell / 2.0 } else { 0.0 };
        let (left, top) = (x + inset, y + inset);
        let length = width - 2.0 * inset;
        for step in (0..size + u8::from(inset == 0.0)).map(|line| f64::from(line) * cell) {
            out += &line((left + step, top), (left + step, top + length), "#333");
            out += &line((left, top + step), (left + length, top + step), "#333");
        }
        let font = (cell * 0.7).min(12.0);
        let style = format!("text-anchor='middle' fill='#555' font-size='{font:.1}'");
        for point in (0..size).filter_map(|line| Point::new(line, line)) {
            let centre = self.centre(point);
            let letter = Columns::WithI.letter(point.column());
            out += &label((centre.0, y - font), &style, &letter.to_string());
            out += &label((x - font, centre.1), &style, &(point.row() + 1).to_string());
        }
        out.extend(position.stones().map(|(point, colour)| self.stone(point, colour, None, "")));
        out
    }

    /// A stone with `text` on it, and perhaps a coloured ring.
    pub fn stone(&self, point: Point, colour: Colour, ring: Option<&str>, text: &str) -> String {
        let place = self.centre(point);
        let cell = self.cell();
        let paint = |colour: Colour| ["#111", "#fff"][colour.index()];
        let ring = ring.map_or("stroke='#333'".to_owned(), |ink| {
            format!("stroke='{ink}' stroke-width='{:.1}'", (cell * 0.09).max(2.5))
        });
        let font = cell * if text.chars().count() > 1 { 0.42 } else { 0.55 };
        let style = format!("text-anchor='middle' fill='{}' font-size='{font:.1}'", paint(!colour));
        let text = if text.is_empty() { String::new() } else { label(place, &style, text) };
        circle(place, cell * 0.44, paint(colour), &ring) + &text
    }
}

pub fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str) -> String {
    format!("<path d='M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}' stroke='{colour}'/>\n")
}

pub fn circle((x, y): (f64, f64), radius: f64, fill: &str, style: &str) -> String {
    format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{fill}' {style}/>\n")
}

/// Text whose middle is at height `y`.
pub fn label((x, y): (f64, f64), style: &str, text: &str) -> String {
    // XML has no way to write the two last characters of the basic plane, or control characters.
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    let text = quick_xml::escape::partial_escape(text);
    format!("<text x='{x:.1}' y='{y:.1}' dy='.35em' {style}>{text}</text>\n")
}
