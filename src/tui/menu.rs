//! The first screen, on which a game is chosen.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as ScreenPoint, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::session::Players;
use super::view;
use crate::games::{Game, Variant};
use crate::search::Level;
use crate::types::Colour;

const SIZE: Size = Size::new(50, 12);
const FIELDS: [Field; 4] = [Field::Game, Field::Size, Field::Players, Field::Level];
const FIRST_FIELD_ROW: u16 = 2;
const START_ROW: u16 = 9;
/// A click left of this column steps a value back, and any other steps it on.
const VALUE_COLUMN: u16 = 13;

#[derive(Clone, Copy)]
enum Field {
    Game,
    Size,
    Players,
    Level,
}

/// How the menu was left.
pub enum Choice {
    Start,
    Back,
    Quit,
}

pub struct Menu {
    pub variant: Variant,
    pub players: Players,
    /// The index in [`FIELDS`] of the one that the arrows change.
    focus: usize,
}

impl Menu {
    pub fn new(variant: Variant, players: Players) -> Self {
        Self { variant, players, focus: 0 }
    }

    pub fn key(&mut self, key: KeyCode) -> Option<Choice> {
        match key {
            KeyCode::Up | KeyCode::BackTab => self.focus = step(0..FIELDS.len(), self.focus, false),
            KeyCode::Down | KeyCode::Tab => self.focus = step(0..FIELDS.len(), self.focus, true),
            KeyCode::Left => self.change(false),
            KeyCode::Right | KeyCode::Char(' ') => self.change(true),
            KeyCode::Enter => return Some(Choice::Start),
            KeyCode::Esc => return Some(Choice::Back),
            KeyCode::Char('q' | 'Q') => return Some(Choice::Quit),
            _ => {}
        }
        None
    }

    pub fn click(&mut self, window: Rect, spot: ScreenPoint) -> Option<Choice> {
        let area = view::centred(window, SIZE).filter(|area| area.contains(spot))?;
        let row = spot.y - area.y;
        let field = usize::from(row.wrapping_sub(FIRST_FIELD_ROW));
        if field < FIELDS.len() {
            self.focus = field;
            self.change(spot.x - area.x >= VALUE_COLUMN);
        }
        (row == START_ROW).then_some(Choice::Start)
    }

    fn change(&mut self, forward: bool) {
        let Self { variant, players, .. } = self;
        let game = variant.game();
        match FIELDS[self.focus] {
            Field::Game => *variant = Variant::usual(step(Game::all(), game, forward)),
            Field::Size => {
                let size = step(game.profile().sizes.all(), variant.size(), forward);
                *variant = Variant::new(game, size.into()).unwrap_or(*variant);
            }
            Field::Players => {
                let choices = [Some(Colour::White), Some(Colour::Black), None];
                players.engine = step(choices, players.engine, forward);
            }
            Field::Level => {
                players.level = step((1..).map_while(Level::new), players.level, forward);
            }
        }
    }

    fn label_and_value(&self, field: Field) -> (&'static str, String) {
        let players = match self.players.engine {
            Some(Colour::White) => "you start",
            Some(Colour::Black) => "the engine starts",
            None => "two people",
        };
        match field {
            Field::Game => ("Game", self.variant.game().to_string()),
            Field::Size => ("Size", format!("{0}x{0}", self.variant.size())),
            Field::Players => ("Players", players.to_owned()),
            Field::Level => ("Level", format!("{} of 10", self.players.level.get())),
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let Some(area) = view::centred(frame.area(), SIZE) else {
            return view::too_small(frame, SIZE);
        };
        let mut text = Text::from(vec!["flipfive".bold().into(), Line::default()]);
        for (index, field) in FIELDS.into_iter().enumerate() {
            let (label, value) = self.label_and_value(field);
            let row = format!("{label:9}< {value:^17} >");
            text.push_line(if index == self.focus {
                format!("> {row}").bold()
            } else {
                format!("  {row}").into()
            });
        }
        let help = "Arrows choose, Enter starts, q quits.";
        text.extend(["", self.variant.game().profile().aim, "", "[ Start ]", "", help]);
        frame.render_widget(text, area);
    }
}

/// The neighbour of `current` in a ring of `values`.
fn step<T: Copy + PartialEq>(values: impl IntoIterator<Item = T>, current: T, forward: bool) -> T {
    let values: Vec<T> = values.into_iter().collect();
    let Some(index) = values.iter().position(|&value| value == current) else { return current };
    values[(index + if forward { 1 } else { values.len() - 1 }) % values.len()]
}
