//! From keys and clicks to requests.

use std::mem;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEventKind};
use ratatui::layout::Position as ScreenPoint;

use super::app::App;
use super::board;
use super::menu::Choice;
use super::prompt::{Command, Request};
use super::session::Mode;
use super::view::Layout;
use crate::position::Position;
use crate::types::Point;

const MAX_TYPED_BYTES: usize = 4096;

impl App {
    pub fn input(&mut self, event: &Event) {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.click(ScreenPoint::new(mouse.column, mouse.row));
            }
            _ => {}
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) {
        // With Alt as well it is AltGr, which types a character.
        if modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT) {
            match code {
                KeyCode::Char('c' | 'd') if self.menu.is_none() => {
                    self.request(Request::Do(Command::Quit, None))
                }
                KeyCode::Char('c' | 'd') => self.quit = true,
                KeyCode::Char('u') => self.typed.clear(),
                // Some terminals send these for Backspace and Enter.
                KeyCode::Char('h') => self.key(KeyCode::Backspace.into()),
                KeyCode::Char('j') => self.key(KeyCode::Enter.into()),
                _ => {}
            }
            return;
        }
        if mem::take(&mut self.shows_help) {
            return;
        } else if let Some(menu) = &mut self.menu {
            let choice = menu.key(code);
            return self.leave_menu(choice);
        }
        let down = board::downward(self.session.game());
        match code {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, -down),
            KeyCode::Down => self.move_cursor(0, down),
            KeyCode::PageUp => self.request(Request::Do(Command::Back, None)),
            KeyCode::PageDown => self.request(Request::Do(Command::Forward, None)),
            KeyCode::Tab if self.typed.is_empty() => {
                self.request(Request::Do(Command::Variation, None))
            }
            KeyCode::Home => self.request(Request::Before(1)),
            KeyCode::End => self.request(Request::Before(usize::MAX)),
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => self.press(),
            KeyCode::Enter => self.submit(),
            KeyCode::Char(c) if self.typed.len() < MAX_TYPED_BYTES && !c.is_control() => {
                self.typed.push(c);
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => self.typed.clear(),
            _ => {}
        }
    }

    fn click(&mut self, spot: ScreenPoint) {
        if mem::take(&mut self.shows_help) {
            return;
        } else if let Some(menu) = &mut self.menu {
            let choice = menu.click(self.window, spot);
            return self.leave_menu(choice);
        }
        let layout = Layout::new(self.window, self.session.position().variant());
        if let Some(request) = layout.ok().and_then(|layout| layout.request_at(spot, self.mode)) {
            self.cursor = None;
            self.request(request);
        }
    }

    fn leave_menu(&mut self, choice: Option<Choice>) {
        match (choice, self.menu.take()) {
            (Some(Choice::Start), Some(menu)) => {
                self.start(Position::new(menu.variant), menu.players);
            }
            (Some(Choice::Quit), _) => self.quit = true,
            (None, menu) => self.menu = menu,
            _ => {}
        }
    }

    /// A hidden cursor first appears on the last stone, or in the middle.
    fn move_cursor(&mut self, columns: i8, rows: i8) {
        let grid = self.session.position().grid();
        let last = self.shown().last_stone().map(|(_, point)| point);
        self.cursor = match self.cursor {
            Some(point) => grid.offset(point, columns, rows).or(Some(point)),
            None => last.or(Point::new(grid.size() / 2, grid.size() / 2)),
        };
    }

    /// Enter, with nothing typed.
    fn press(&mut self) {
        match self.cursor {
            _ if self.turn.stalled => self.begin_turn(),
            _ if self.mode == Mode::Playing && self.session.is_over() => {
                self.request(Request::Do(Command::Colours, None))
            }
            Some(point) => self.request(Request::Place(point)),
            None => self.move_cursor(0, 0),
        }
    }

    fn submit(&mut self) {
        let text = mem::take(&mut self.typed);
        match Request::parse(&text) {
            Some(request) => {
                self.cursor = None;
                self.request(request);
            }
            None if text.starts_with("level") => self.notice = "The levels are 1 to 10.".to_owned(),
            None => self.notice = "That is neither a point of the board nor a command.".to_owned(),
        }
    }
}
