//! The state of the screen, and what each request and answer does to it.

use std::mem;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::board::{Marks, Theme};
use super::live::Live;
use super::menu::Menu;
use super::prompt::{Request, Verb};
use super::saved::{self, Loaded};
use super::session::{Mode, Players, Session};
use super::study::Study;
use super::thinker::{Answer, Finding, Question, Wanted};
use super::view::{self, Layout, Scene};
use crate::position::{Action, Opening, OpeningRule, Position};
use crate::records::Hint;
use crate::types::{Columns, Move, Point, Report};

const HELP: &str = "Click a point, use the arrows and Enter, or type a move such as c3. \
                    For a command, type its first letter and Enter.";

/// What holds until the next move.
#[derive(Default)]
pub(super) struct Turn {
    hint: Option<Point>,
    wants_hint: bool,
    /// The engine could not move, and waits for Enter to try again.
    pub(super) stalled: bool,
}

pub struct App {
    pub(super) session: Session,
    pub(super) mode: Mode,
    /// While a game is played, it is as study left it.
    pub(super) study: Study,
    pub(super) live: Option<Live>,
    pub(super) shows_help: bool,
    /// It covers the game while it is open.
    pub(super) menu: Option<Menu>,
    pub(super) turn: Turn,
    /// Hidden until an arrow key asks for it.
    pub(super) cursor: Option<Point>,
    pub(super) typed: String,
    pub(super) notice: String,
    /// A request that would destroy something, and has been warned of once.
    warned: Option<Request>,
    /// The saved game that this one continues, and whether it was written in this run.
    pub(super) file: Option<(PathBuf, bool)>,
    pub(super) has_unsaved_moves: bool,
    /// What to assume of a record that does not say.
    pub(super) assumed: Hint,
    /// Saving to the file that was last loaded replaces only that game.
    pub(super) origin: Option<saved::Origin>,
    /// For each new game that it fits.
    rule: Option<OpeningRule>,
    theme: Theme,
    /// The window as last drawn, which is what a click was aimed at.
    pub(super) window: Rect,
    bell: bool,
    pub(super) quit: bool,
}

impl App {
    pub fn new(session: Session, assumed: Hint, theme: Theme) -> Self {
        let mut app = Self {
            study: Study::new(session.position().clone().into(), false),
            session,
            mode: Mode::Playing,
            live: None,
            shows_help: false,
            menu: None,
            turn: Turn::default(),
            cursor: None,
            typed: String::new(),
            notice: String::new(),
            warned: None,
            file: None,
            has_unsaved_moves: false,
            assumed,
            origin: None,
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

    pub fn resume(
        &mut self,
        Loaded { origin, position, opening, players, study, own_file, notice }: Loaded,
    ) {
        self.rule = opening.as_ref().map(Opening::rule).or(self.rule);
        self.start(position, players);
        self.session.opening = opening;
        self.study = study;
        self.origin = Some(origin);
        if self.study.is_foreign && self.session.is_over() {
            self.mode = Mode::Studying;
        }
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
            _ if self.shows_help => view::help(frame),
            (Some(menu), _) => menu.draw(frame),
            (None, Err(needed)) => view::too_small(frame, needed),
            (None, Ok(layout)) => {
                let (session, Self { mode, theme, .. }) = (&self.shown(), &*self);
                let (mode, theme, is_playing) = (*mode, *theme, *mode == Mode::Playing);
                let cursor = self.cursor.filter(|_| !session.is_over() || mode == Mode::Editing);
                let marks = Marks { cursor, hint: self.turn.hint };
                layout.board.draw(frame.buffer_mut(), session, marks, theme);
                let game = is_playing.then(|| self.game_as_study());
                let (study, live) = (game.as_ref().unwrap_or(&self.study), self.analysis());
                layout.draw_panel(
                    frame,
                    &Scene { session, study, mode, live, notice: &self.notice, theme },
                );
                layout.draw_prompt(frame, &self.typed);
            }
        }
    }

    /// What the engine should be thinking about now.
    pub fn question(&self) -> Option<Question> {
        let wanted = match self.mode {
            _ if self.turn.stalled || self.menu.is_some() => return None,
            Mode::Playing if self.session.is_engines_turn() => {
                Wanted::Move(self.session.players.level)
            }
            Mode::Playing => self.turn.wants_hint.then_some(Wanted::Hint)?,
            _ => return self.analysis()?.question(&self.study, self.shown().position()),
        };
        let opening = self.session.pending().cloned();
        Some(Question { position: self.session.position().clone(), opening, wanted })
    }

    /// The live analysis, unless it is off or has to wait.
    fn analysis(&self) -> Option<&Live> {
        self.live.as_ref().filter(|_| self.mode == Mode::Studying)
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
                Finding::Steps(actions) if question.wanted != Wanted::Hint => {
                    return self.act(&actions);
                }
                Finding::Steps(actions) => {
                    self.notice = format!("Hint: {}.", Action::to_text(&actions, Columns::WithI));
                    return Ok(());
                }
            };
            match question.wanted {
                Wanted::Move(_) => return self.play(report.best_move()),
                Wanted::Hint => {}
                Wanted::Glance | Wanted::Analysis => {
                    self.note(&question, report, true);
                    return Ok(());
                }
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

    /// Takes an analysis that is still going on.
    pub fn overhear(&mut self, Answer { question, result }: Answer) {
        if let Ok(Finding::Move(report)) = result
            && self.question().as_ref() == Some(&question)
        {
            self.note(&question, report, false);
        }
    }

    fn note(&mut self, question: &Question, report: Report, has_ended: bool) {
        let shown = self.shown();
        if let Some(live) = &mut self.live {
            live.hear(question, report, has_ended, shown.position());
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        let insists = self.warned.take().as_ref() == Some(&request);
        let done = match (self.danger(&request), request) {
            (Some(danger), request) if !insists => {
                self.notice = format!("{danger} Stipulation again to go ahead.");
                self.warned = Some(request);
                Ok(())
            }
            (_, Request::Place(point)) => self.place(point),
            (_, Request::Step(_)) if self.mode != Mode::Playing => {
                Err(anyhow!("That is a step of an opening. Type play to return to the game."))
            }
            (_, Request::Step(_)) if self.session.is_engines_turn() => {
                Err(anyhow!("Wait for the engine's move."))
            }
            (_, Request::Step(action)) => self.act(&[action]),
            (_, Request::Do(verb, file)) => self.obey(verb, file),
            (_, Request::Moves(moves)) => self.paste(&moves),
            (_, Request::Level(level)) => {
                self.session.players.level = level;
                self.notice = format!("The engine plays at level {}.", level.get());
                Ok(())
            }
            (_, Request::Before(number)) => {
                self.study().go_before_move(number);
                self.begin_turn();
                Ok(())
            }
        };
        if let Err(error) = done {
            self.notice = format!("{error:#}");
        }
    }

    /// What a request would destroy.
    fn danger(&self, request: &Request) -> Option<String> {
        let game = self.has_unsaved_moves.then(|| "This game is not saved.".to_owned());
        let tree = self.study.is_changed.then(|| "This study is not saved.".to_owned());
        match request {
            Request::Do(Verb::Save, file) => {
                let file = self.file_to_save(file.clone());
                let is_ours = match self.mode {
                    Mode::Playing => self.file == Some((file.clone(), true)),
                    _ => self.study.file.as_ref() == Some(&file),
                };
                (file.exists() && !is_ours).then(|| format!("This replaces {}.", file.display()))
            }
            Request::Do(Verb::Load, None) if self.file.is_none() => None,
            Request::Do(Verb::Restart | Verb::Colours | Verb::Load | Verb::New | Verb::Quit, _) => {
                game.or(tree)
            }
            Request::Do(Verb::Play, _) => game.filter(|_| self.has_left_the_game()),
            Request::Do(Verb::Edit, _) if self.mode != Mode::Editing => {
                tree.filter(|_| self.study.record.has_variations())
            }
            _ => None,
        }
    }

    fn place(&mut self, point: Point) -> Result<()> {
        let shown = self.shown();
        let position = shown.position();
        ensure!(!shown.is_engines_turn(), "Wait for the engine's move.");
        if !shown.is_over()
            && self.mode != Mode::Editing
            && let Some(foul) = position.foul(position.side(), point)
        {
            bail!("{point}: forbidden to Black ({foul})");
        } else if self.mode != Mode::Playing {
            return self.try_point(point);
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
            Verb::Undo | Verb::Hint if self.mode != Mode::Playing => self.obey_in_study(verb)?,
            Verb::Save if self.mode != Mode::Playing => self.save_study(self.file_to_save(file))?,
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
                let record = saved::record_of(&self.session);
                let losses = saved::save(&file, &record, self.origin.as_ref(), self.assumed)?;
                self.notice = format!("Saved. To resume: flipfive play {}{losses}", file.display());
                (self.file, self.has_unsaved_moves) = (Some((file, true)), false);
            }
            Verb::Load => {
                let file =
                    file.or_else(|| self.last_file()).context("Type load and a file name.")?;
                let origin = self.origin.as_ref().filter(|(from, _)| *from == file);
                let game = origin.map_or(NonZeroUsize::MIN, |&(_, game)| game);
                self.resume(saved::load(&file, game, self.assumed, None)?);
            }
            Verb::New => {
                self.open_menu();
                self.begin_turn();
            }
            Verb::Quit => self.quit = true,
            Verb::Help => self.shows_help = true,
            _ => self.obey_in_study(verb)?,
        }
        Ok(())
    }

    fn last_file(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|(file, _)| file.clone())
    }

    fn file_to_save(&self, named: Option<PathBuf>) -> PathBuf {
        let last =
            if self.mode == Mode::Playing { self.last_file() } else { self.study.file.clone() };
        named.or(last).unwrap_or_else(|| saved::new_name(self.session.game()))
    }

    pub(super) fn start(&mut self, position: Position, players: Players) {
        let fresh = Self::new(Session::new(position, players), self.assumed, self.theme);
        *self = Self { window: self.window, origin: self.origin.take(), ..fresh.under(self.rule) };
    }

    pub(super) fn begin_turn(&mut self) {
        let session = &self.session;
        self.turn = Turn::default();
        self.notice = match (session.passer(), session.players.engine) {
            _ if self.mode != Mode::Playing => self.study_notice(),
            (Some(side), _) => format!("{} has no move and passes.", session.side_name(side)),
            (_, None) if session.is_over() => "Swap sides: Enter starts another game.".to_owned(),
            _ if session.is_over() => "Enter starts another game, with colours swapped.".to_owned(),
            _ if session.opening.is_some() => session.guidance().unwrap_or_default(),
            _ if session.last_choice().is_none() => HELP.to_owned(),
            _ => String::new(),
        };
    }
}
