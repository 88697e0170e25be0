//! One position as a picture of its own.

use std::collections::BTreeMap;
use std::fmt;

use super::drawing::{Board, Frame, circle, escaped, label, paint};
use super::phrases;
use crate::games::BoardStyle;
use crate::position::Position;
use crate::types::{Outcome, Point};

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 424.0;
const BOARD: Frame = Frame { x: 28.0, y: 28.0, width: 360.0, height: 360.0 };
/// The middle of the line under the board.
const CAPTION_Y: f64 = 408.0;
const CAPTION_FONT: f64 = 17.0;
/// A longer caption gets smaller letters.
const LONGEST_CAPTION: f64 = 34.0;

/// A position as a diagram, which displays as a whole SVG file.
///
/// It is black and white, and shows the coordinates, the last move and the side to move.
///
/// ```
/// use flipfive::{Diagram, Position};
///
/// let position: Position = "renju h8 h9 j10".parse()?;
/// let svg = Diagram::new(&position).numbered().label("g8".parse()?, "?").to_string();
/// assert!(svg.starts_with("<svg") && svg.contains("White to move"));
/// # Ok::<(), flipfive::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram<'a> {
    position: &'a Position,
    labels: BTreeMap<Point, String>,
    caption: Option<String>,
    is_coloured: bool,
}

impl<'a> Diagram<'a> {
    /// The plain diagram of a position.
    pub fn new(position: &'a Position) -> Self {
        Self { position, labels: BTreeMap::new(), caption: None, is_coloured: false }
    }

    /// Puts its number on each stone that was played and has no label. Passes are not counted.
    pub fn numbered(mut self) -> Self {
        for (point, number) in self.played().zip(1_usize..) {
            self.labels.entry(point).or_insert_with(|| number.to_string());
        }
        self
    }

    /// Writes a few characters on a stone or an empty point. A point off the board gets none.
    pub fn label(mut self, point: Point, text: impl Into<String>) -> Self {
        self.labels.insert(point, text.into());
        self
    }

    /// Writes this under the board, in place of the side to move or the result.
    pub fn caption(self, text: impl Into<String>) -> Self {
        Self { caption: Some(text.into()), ..self }
    }

    /// Makes the board green or wooden, for a screen.
    pub fn coloured(self) -> Self {
        Self { is_coloured: true, ..self }
    }

    fn played(&self) -> impl Iterator<Item = Point> + use<'a> {
        self.position.moves().iter().filter_map(|(_, mv)| mv.point())
    }

    fn has_letters(&self) -> bool {
        self.position.variant().game().profile().style == BoardStyle::Letters
    }

    /// `Black to move`, or how the game ended.
    fn status(&self) -> String {
        let name = |colour| phrases::side(self.position.variant().game(), colour);
        let side = self.position.side();
        match self.position.outcome() {
            Some(Outcome::Draw) => "Drawn".to_owned(),
            Some(Outcome::Win { winner, margin: None }) => format!("{} has won", name(winner)),
            Some(Outcome::Win { winner, margin: Some(discs) }) => {
                format!("{} has won by {discs}", name(winner))
            }
            None if self.position.must_pass(side) => {
                format!("{} passes, {} to move", name(side), name(!side))
            }
            None => format!("{} to move", name(side)),
        }
    }

    /// What stands on a point of the board.
    fn point(&self, board: &Board, point: Point, is_last: bool) -> String {
        let text = self.labels.get(&point).map_or("", String::as_str);
        match self.position.stone(point) {
            None if text.is_empty() => String::new(),
            None => board.empty_point(point, text),
            Some(colour) if self.has_letters() => board.letter(
                point,
                colour,
                if is_last && text.is_empty() { "\u{2022}" } else { text },
            ),
            Some(colour) if is_last && text.is_empty() => {
                board.stone(point, colour, None, "") + &board.last_move(point, colour)
            }
            Some(colour) => board.stone(point, colour, None, text),
        }
    }

    /// The caption, after a stone of the side that moves next.
    fn footer(&self, caption: &str) -> String {
        let font = CAPTION_FONT * (LONGEST_CAPTION / caption.chars().count() as f64).min(1.0);
        let style = format!("font-size='{font:.1}'");
        if self.position.outcome().is_some() || self.has_letters() {
            return label((BOARD.x, CAPTION_Y), &style, caption);
        }
        circle((BOARD.x + 9.0, CAPTION_Y), 8.0, paint(self.position.mover()), "stroke='#111'")
            + &label((BOARD.x + 25.0, CAPTION_Y), &style, caption)
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let variant = self.position.variant();
        let board = Board { frame: BOARD, variant, is_coloured: self.is_coloured };
        let caption = self.caption.clone().unwrap_or_else(|| self.status());
        writeln!(
            f,
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{HEIGHT}' \
             viewBox='0 0 {WIDTH} {HEIGHT}' font-family='sans-serif' role='img'>\n\
             <title>{variant}: {}</title>\n<rect width='100%' height='100%' fill='white'/>",
            escaped(&caption)
        )?;
        f.write_str(&board.empty())?;
        let last = self.played().last();
        for point in self.position.grid().points() {
            f.write_str(&self.point(&board, point, last == Some(point)))?;
        }
        writeln!(f, "{}</svg>", self.footer(&caption))
    }
}
