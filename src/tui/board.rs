//! The board on the screen: where each point lies, and how it is drawn.
//!
//! Every mark has a character of its own. Colour only adds to it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as ScreenPoint, Rect, Size};
use ratatui::style::{Color, Style};

use super::session::Session;
use crate::games::{BoardStyle, Game, Variant};
use crate::types::{Colour, Columns, Grid, Point};

pub const LEGAL: &str = "+";
pub const FORBIDDEN: &str = "#";
pub const OFFER: &str = "5";
const HINT: &str = "?";
/// The columns that the row numbers take.
const MARGIN: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Coloured,
    Plain,
}

impl Theme {
    pub fn from_env() -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if refused { Self::Plain } else { Self::Coloured }
    }

    fn ink(self, colour: u8) -> Style {
        match self {
            Self::Coloured => Style::new().fg(Color::Indexed(colour)),
            Self::Plain => Style::new(),
        }
    }

    /// The empty board: green for discs, and wood for the rest.
    pub fn ground(self, game: Game) -> Style {
        match (self, game.profile().style) {
            (Self::Plain, _) => Style::new(),
            (_, BoardStyle::Discs) => self.ink(22).bg(Color::Indexed(28)),
            _ => self.ink(94).bg(Color::Indexed(137)),
        }
    }

    /// Without a background of our own, a filled disc would look white on a dark screen.
    pub fn stone(self, game: Game, colour: Colour) -> (&'static str, Style) {
        let letters = self == Self::Plain || game.profile().style == BoardStyle::Letters;
        match colour {
            Colour::Black => (if letters { "X" } else { "●" }, self.ink(16).bold()),
            Colour::White => (if letters { "O" } else { "○" }, self.ink(231).bold()),
        }
    }
}

/// A board's place on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub variant: Variant,
    /// Each point has a box of four columns by two rows, and not two columns of one row.
    pub boxed: bool,
    pub origin: ScreenPoint,
}

impl Board {
    fn pitch(self) -> (u16, u16) {
        if self.boxed { (4, 2) } else { (2, 1) }
    }

    /// The whole drawing, with its letters and numbers.
    pub fn size(self) -> Size {
        let Size { width, height } = self.ground().as_size();
        Size::new(MARGIN + width, 1 + height)
    }

    fn ground(self) -> Rect {
        let side = u16::from(self.variant.size());
        let (across, down) = self.pitch();
        let ScreenPoint { x, y } = self.origin;
        Rect::new(x + MARGIN, y + 1, side * across + 1, side * down + u16::from(self.boxed))
    }

    /// Where a point's stone is drawn.
    pub fn spot(self, point: Point) -> ScreenPoint {
        let ground = self.ground();
        let (across, down) = self.pitch();
        let (_, line) = self.variant.place_of(point);
        let x = ground.x + u16::from(point.column()) * across + across / 2;
        ScreenPoint::new(x, ground.y + u16::from(line) * down + down / 2)
    }

    /// The point that a click means. A click between two points means neither.
    pub fn point_at(self, click: ScreenPoint) -> Option<Point> {
        Grid::new(self.variant.size()).points().find(|&point| {
            let spot = self.spot(point);
            spot.y == click.y && spot.x.abs_diff(click.x) <= u16::from(self.boxed)
        })
    }

    pub fn draw(self, buffer: &mut Buffer, session: &Session, marks: Marks, theme: Theme) {
        let position = session.position();
        let game = session.game();
        buffer.set_style(self.ground(), theme.ground(game));
        if self.boxed {
            self.draw_boxes(buffer);
        }
        let accent = theme.ink(226).bold();
        let mut put = |point, shift: i16, (symbol, style): (&str, Style)| {
            let ScreenPoint { x, y } = self.spot(point);
            buffer.set_string(x.saturating_add_signed(shift), y, symbol, style);
        };

        let empty = (if self.boxed { " " } else { "·" }, Style::new());
        for point in position.grid().points() {
            put(point, 0, position.stone(point).map_or(empty, |stone| theme.stone(game, stone)));
        }
        if game.profile().keeps_turns && !session.is_engines_turn() {
            for point in position.legal_points(position.side()) {
                put(point, 0, (LEGAL, theme.ink(120)));
            }
        }
        if !session.is_over() {
            for point in position.forbidden_points() {
                put(point, 0, (FORBIDDEN, theme.ink(124).bold()));
            }
        }
        session.offers().iter().for_each(|&point| put(point, 0, (OFFER, accent)));
        if let Some(point) = marks.hint {
            put(point, 0, (HINT, accent));
        }

        let last = session.last_stone().map(|(_, point)| (point, "(", ")"));
        let line = session.winning_line().into_iter().map(|point| (point, "*", "*"));
        let cursor = marks.cursor.map(|point| (point, "[", "]"));
        for (point, left, right) in last.into_iter().chain(line).chain(cursor) {
            put(point, -1, (left, accent));
            put(point, 1, (right, accent));
        }
        self.draw_labels(buffer);
    }

    /// Writes a short text in the middle of each of these points.
    pub fn write_on(self, buffer: &mut Buffer, texts: &[(Point, String)], theme: Theme) {
        for (rank, (point, text)) in texts.iter().enumerate() {
            let ScreenPoint { x, y } = self.spot(*point);
            let ink = if rank == 0 { 226 } else { 159 };
            buffer.set_string(x - text.len() as u16 / 2, y, text, theme.ink(ink).bold());
        }
    }

    fn draw_labels(self, buffer: &mut Buffer) {
        for point in (0..self.variant.size()).filter_map(|index| Point::new(index, index)) {
            let spot = self.spot(point);
            let letter = Columns::WithI.letter(point.column());
            buffer.set_string(spot.x, self.origin.y, letter.to_string(), Style::new());
            buffer.set_string(
                self.origin.x,
                spot.y,
                format!("{:2}", point.row() + 1),
                Style::new(),
            );
        }
    }

    fn draw_boxes(self, buffer: &mut Buffer) {
        let ground = self.ground();
        let side = usize::from(self.variant.size());
        for y in ground.top()..ground.bottom() {
            let [left, inside, between, right] = match y - ground.y {
                0 => ["┌", "───", "┬", "┐"],
                row if row == ground.height - 1 => ["└", "───", "┴", "┘"],
                row if row % 2 == 0 => ["├", "───", "┼", "┤"],
                _ => ["│", "   ", "│", "│"],
            };
            let row = format!("{left}{}{right}", vec![inside; side].join(between));
            buffer.set_string(ground.x, y, row, Style::new());
        }
    }
}

/// The cursor and the hint, where they are shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    pub cursor: Option<Point>,
    pub hint: Option<Point>,
}

/// The change of row for a step down the screen.
pub fn downward(game: Game) -> i8 {
    if game.profile().has_row_one_on_top { 1 } else { -1 }
}
