//! The state of the screen, and what each key, click and answer does to it.

use std::mem;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEventKind};
use ratatui::layout::{Position as Spot, Rect};

use super::board::{self, Marks, Theme};
use super::menu::{Choice, Menu};
use super::prompt::{Request, Verb};
use super::saved::{self, Loaded};
use super::session::{Players, Session};
use super::thinker::{Answer, Finding, Question};
use super::view::{self, Layout};
use crate::engine::{Action, Opening, OpeningRule, Position};
use crate::records::Hint;
use crate::types::{Columns, Move, Point};

const MAX_TYPED_BYTES: usize = 4096;
const HELP: &str = "Click a point, use the arrows and Enter, or type a move such as c3. \
                    For a command, type its first letter and Enter.";

/// What holds until the next move.
#[derive(Default)]
struct Turn {
    hint: Option<Point>,
    wants_hint: bool,
    /// The engine could not move, and waits for Enter to try again.
    stalled: bool,
}

pub struct App {
    session: Session,
    /// It covers the game while it is open.
    menu: Option<Menu>,
    turn: Turn,
    /// Hidden until an arrow key asks for it.
    cursor: Option<Point>,
    typed: String,
    notice: String,
    /// A request that would destroy something, and has been warned of once.
    warned: Option<Request>,
    /// The saved game that this one continues, and whether it was written in this run.
    file: Option<(PathBuf, bool)>,
    has_unsaved_moves: bool,
    /// What to assume of a record that does not say.
    assumed: Hint,
    /// For each new game that it fits.
    rule: Option<OpeningRule>,
    theme: Theme,
    /// The window as last drawn, which is what a click was aimed at.
    window: Rect,
    bell: bool,
    quit: bool,
}

impl App {
    pub fn new(session: Session, assumed: Hint, theme: Theme) -> Self {
        let mut app = Self {
            session,
            menu: None,
            turn: Turn::default(),
            cursor: None,
            typed: String::new(),
            notice: String::new(),
            warned: None,
            file: None,
            has_unsaved_moves: false,
            assumed,
            rule: None,
            theme,
            window: Rect::ZERO,
            bell: false,
            quit: false,
        };
        app.begin_turn();
        app
    }

    /// Starts this game and later ones by an opening rule, if their boards are clear and fit it.
    pub fn under(mut self, rule: Option<OpeningRule>) -> Self {
        let position = self.session.position();
        let opening = rule.and_then(|rule| Opening::new(rule, position.variant()).ok());
        (self.session.opening, self.rule) = (opening.filter(|it| it.leads_to(position)), rule);
        self.begin_turn();
        self
    }

    pub fn resume(&mut self, Loaded { position, opening, players, own_file, notice }: Loaded) {
        self.rule = opening.as_ref().map(Opening::rule).or(self.rule);
        self.start(position, players);
        self.session.opening = opening;
        self.begin_turn();
        self.file = own_file.map(|file| (file, false));
        if let Some(notice) = notice {
            self.notice = notice;
        }
    }

    pub fn open_menu(&mut self) {
        self.menu =
            Some(Menu::new(self.session.position().variant(), self.session.first_players()));
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn take_bell(&mut self) -> bool {
        mem::take(&mut self.bell)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.window = frame.area();
        match (&self.menu, Layout::new(self.window, self.session.position().variant())) {
            (Some(menu), _) => menu.draw(frame),
            (None, Err(needed)) => view::too_small(frame, needed),
            (None, Ok(layout)) => {
                let cursor = self.cursor.filter(|_| !self.session.is_over());
                let marks = Marks { cursor, hint: self.turn.hint };
                layout.board.draw(frame.buffer_mut(), &self.session, marks, self.theme);
                layout.draw_panel(frame, &self.session, &self.notice, self.theme);
                layout.draw_prompt(frame, &self.typed);
            }
        }
    }

    /// What the engine should be thinking about now.
    pub fn question(&self) -> Option<Question> {
        let level = self.session.is_engines_turn().then_some(self.session.players.level);
        let wanted = (level.is_some() || self.turn.wants_hint) && !self.turn.stalled;
        (wanted && self.menu.is_none()).then(|| Question {
            position: self.session.position().clone(),
            opening: self.session.pending().cloned(),
            level,
        })
    }

    /// Takes the engine's answer, unless the game has moved on since the question.
    pub fn hear(&mut self, Answer { question, result }: Answer) {
        if self.question().as_ref() != Some(&question) {
            return;
        }
        self.turn.wants_hint = false;
        let used = result.map_err(anyhow::Error::from).and_then(|finding| {
            let report = match finding {
                Finding::Move(report) => report,
                Finding::Steps(actions) if question.level.is_some() => return self.act(&actions),
                Finding::Steps(actions) => {
                    self.notice = format!("Hint: {}.", Action::spell(&actions, Columns::WithI));
                    return Ok(());
                }
            };
            if question.level.is_some() {
                return self.play(report.best_move());
            }
            let line = report.lines.first().context("there is no move")?;
            (self.turn.hint, self.cursor) = (line.first().point(), line.first().point());
            self.notice = format!("Hint: {} ({}). Enter plays it.", line.first(), line.score);
            Ok(())
        });
        if let Err(error) = used {
            self.turn.stalled = true;
            self.notice = format!("The engine failed: {error:#}.");
        }
    }

    pub fn input(&mut self, event: &Event) {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.click(Spot::new(mouse.column, mouse.row));
            }
            _ => {}
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) {
        // With Alt as well it is AltGr, which types a character.
        if modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT) {
            match code {
                KeyCode::Char('d') if self.menu.is_none() => {
                    self.request(Request::Do(Verb::Quit, None))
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
        if let Some(menu) = &mut self.menu {
            let choice = menu.key(code);
            return self.leave_menu(choice);
        }
        let down = board::downward(self.session.game());
        match code {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, -down),
            KeyCode::Down => self.move_cursor(0, down),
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

    fn click(&mut self, spot: Spot) {
        if let Some(menu) = &mut self.menu {
            let choice = menu.click(self.window, spot);
            return self.leave_menu(choice);
        }
        let layout = Layout::new(self.window, self.session.position().variant());
        if let Some(request) = layout.ok().and_then(|layout| layout.request_at(spot)) {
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
        let last = self.session.last_stone().map(|(_, point)| point);
        self.cursor = match self.cursor {
            Some(point) => grid.offset(point, columns, rows).or(Some(point)),
            None => last.or(Point::new(grid.size() / 2, grid.size() / 2)),
        };
    }

    /// Enter, with nothing typed.
    fn press(&mut self) {
        match self.cursor {
            _ if self.turn.stalled => self.begin_turn(),
            _ if self.session.is_over() => self.request(Request::Do(Verb::Colours, None)),
            Some(point) => self.request(Request::Place(point)),
            None => self.move_cursor(0, 0),
        }
    }

    fn submit(&mut self) {
        match Request::parse(&mem::take(&mut self.typed)) {
            Some(request) => {
                self.cursor = None;
                self.request(request);
            }
            None => self.notice = "That is neither a point of the board nor a command.".to_owned(),
        }
    }

    fn request(&mut self, request: Request) {
        let insists = self.warned.take().as_ref() == Some(&request);
        let done = match (self.danger(&request), request) {
            (Some(danger), request) if !insists => {
                self.notice = format!("{danger} Ask again to go ahead.");
                self.warned = Some(request);
                Ok(())
            }
            (_, Request::Place(point)) => self.place(point),
            (_, Request::Step(_)) if self.session.is_engines_turn() => {
                Err(anyhow!("Wait for the engine's move."))
            }
            (_, Request::Step(action)) => self.act(&[action]),
            (_, Request::Do(verb, file)) => self.obey(verb, file),
        };
        if let Err(error) = done {
            self.notice = format!("{error:#}");
        }
    }

    /// What a request would destroy.
    fn danger(&self, request: &Request) -> Option<String> {
        match request {
            Request::Place(_) | Request::Step(_) | Request::Do(Verb::Undo | Verb::Hint, _) => None,
            Request::Do(Verb::Save, file) => {
                let file = self.file_to_save(file.clone());
                let is_ours = self.file == Some((file.clone(), true));
                (file.exists() && !is_ours).then(|| format!("This replaces {}.", file.display()))
            }
            Request::Do(Verb::Load, None) if self.file.is_none() => None,
            Request::Do(..) => (self.has_unsaved_moves && !self.session.is_over())
                .then(|| "This game is not saved.".to_owned()),
        }
    }

    fn place(&mut self, point: Point) -> Result<()> {
        let position = self.session.position();
        ensure!(!self.session.is_engines_turn(), "Wait for the engine's move.");
        if !self.session.is_over()
            && let Some(foul) = position.foul(position.side(), point)
        {
            bail!("{point}: forbidden to Black ({foul})");
        }
        if self.session.pending().is_some() {
            self.session.point_at(point).context(point)?;
            self.begin_turn();
        } else {
            self.play(point.into())?;
        }
        self.has_unsaved_moves = true;
        Ok(())
    }

    fn act(&mut self, actions: &[Action]) -> Result<()> {
        ensure!(
            self.session.opening.is_some(),
            "That is neither a point of the board nor a command."
        );
        self.session.act(actions)?;
        self.begin_turn();
        Ok(())
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.session.play(mv).context(mv)?;
        self.bell = self.session.is_over() || self.session.passer().is_some();
        self.begin_turn();
        Ok(())
    }

    fn obey(&mut self, verb: Verb, file: Option<PathBuf>) -> Result<()> {
        let (position, players) = (self.session.position(), self.session.first_players());
        match verb {
            Verb::Undo => {
                ensure!(
                    self.session.undo() || self.session.undo_step(),
                    "There is no move to take back."
                );
                self.has_unsaved_moves &=
                    self.session.last_choice().is_some() || self.session.opening.is_some();
                self.begin_turn();
            }
            Verb::Hint => {
                ensure!(!self.session.is_over(), "The game is over.");
                ensure!(!self.session.is_engines_turn(), "Wait for the engine's move.");
                self.turn = Turn { wants_hint: true, ..Turn::default() };
                self.notice = "Looking for a hint...".to_owned();
            }
            Verb::Restart => self.start(position.start(), players),
            Verb::Colours => {
                let engine = players.engine.map(|colour| !colour);
                self.start(position.start(), Players { engine, ..players });
            }
            Verb::Save => {
                let file = self.file_to_save(file);
                saved::save(&file, &self.session)?;
                self.notice = format!("Saved. To resume: flipfive play {}", file.display());
                (self.file, self.has_unsaved_moves) = (Some((file, true)), false);
            }
            Verb::Load => {
                let file =
                    file.or_else(|| self.last_file()).context("Type load and a file name.")?;
                self.resume(saved::load(&file, self.assumed, None)?);
            }
            Verb::New => {
                self.open_menu();
                self.begin_turn();
            }
            Verb::Quit => self.quit = true,
        }
        Ok(())
    }

    fn last_file(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|(file, _)| file.clone())
    }

    fn file_to_save(&self, named: Option<PathBuf>) -> PathBuf {
        named.or_else(|| self.last_file()).unwrap_or_else(|| saved::new_name(self.session.game()))
    }

    fn start(&mut self, position: Position, players: Players) {
        let fresh = Self::new(Session::new(position, players), self.assumed, self.theme);
        *self = Self { window: self.window, ..fresh.under(self.rule) };
    }

    fn begin_turn(&mut self) {
        let session = &self.session;
        self.turn = Turn::default();
        self.notice = match (session.passer(), session.players.engine) {
            (Some(side), _) => format!("{} has no move and passes.", session.side_name(side)),
            (_, None) if session.is_over() => "Swap sides: Enter starts another game.".to_owned(),
            _ if session.is_over() => "Enter starts another game, with colours swapped.".to_owned(),
            _ if session.opening.is_some() => session.guidance().unwrap_or_default(),
            _ if session.last_choice().is_none() => HELP.to_owned(),
            _ => String::new(),
        };
    }
}
