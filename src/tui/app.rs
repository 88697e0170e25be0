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
use super::prompt::{Command, Request};
use super::saved::{self, Loaded, Origins, Saved};
use super::session::{Mode, Players, Session};
use super::study::Study;
use super::view::{self, Layout, Scene};
use super::worker::{Job, JobKind, JobResult, Output};
use crate::position::{Action, Opening, OpeningRule, Position};
use crate::records::Hint;
use crate::types::{Columns, Move, Point, Report};

const HELP: &str = "Click a point, use the arrows and Enter, or type a move such as c3. \
                    For a command, type its first letter and Enter.";

/// The state that each move resets.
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
    /// The tree under study. It does not change while a game is played.
    pub(super) study: Study,
    pub(super) live: Option<Live>,
    pub(super) shows_help: bool,
    /// The first screen, which covers the game while it is open.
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
    pub(super) record_hint: Hint,
    pub(super) origins: Origins,
    /// The opening rule of each new game that it fits.
    rule: Option<OpeningRule>,
    theme: Theme,
    /// The window as last drawn, which is what a click was aimed at.
    pub(super) window: Rect,
    bell: bool,
    pub(super) quit: bool,
}

impl App {
    pub fn new(session: Session, record_hint: Hint, theme: Theme) -> Self {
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
            record_hint,
            origins: Origins::default(),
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
    pub fn with_opening_rule(mut self, rule: Option<OpeningRule>) -> Self {
        let position = self.session.position();
        let opening = rule.and_then(|rule| Opening::new(rule, position.variant()).ok());
        self.session.opening = opening.filter(|it| it.leads_to(position));
        self.rule = rule;
        self.begin_turn();
        self
    }

    pub fn resume(
        &mut self,
        Loaded { origins, position, opening, players, study, own_file, notice }: Loaded,
    ) {
        self.rule = opening.as_ref().map(Opening::rule).or(self.rule);
        self.start(position, players);
        self.session.opening = opening;
        self.study = study;
        self.origins = origins;
        if own_file.is_none() && self.session.is_over() {
            self.mode = Mode::Studying;
        }
        self.begin_turn();
        self.file = own_file.map(|file| (file, false));
        if !notice.is_empty() {
            self.notice = notice.replace(char::is_control, " ");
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
                let session = &self.shown();
                let Self { mode, theme, .. } = *self;
                let cursor = self.cursor.filter(|_| !session.is_over() || mode == Mode::Editing);
                let marks = Marks { cursor, hint: self.turn.hint };
                layout.board.draw(frame.buffer_mut(), session, marks, theme);
                let game = (mode == Mode::Playing).then(|| self.game_as_study());
                let study = game.as_ref().unwrap_or(&self.study);
                let live = self.analysis();
                layout.draw_panel(
                    frame,
                    &Scene { session, study, mode, live, notice: &self.notice, theme },
                );
                layout.draw_prompt(frame, &self.typed);
            }
        }
    }

    /// The search that the engine should be running now.
    pub fn job(&self) -> Option<Job> {
        let kind = match self.mode {
            _ if self.turn.stalled || self.menu.is_some() => return None,
            Mode::Playing if self.session.is_engines_turn() => {
                JobKind::Move(self.session.players.level)
            }
            Mode::Playing => self.turn.wants_hint.then_some(JobKind::Hint)?,
            _ => return self.analysis()?.job(&self.study, self.shown().position()),
        };
        let opening = self.session.pending().cloned();
        Some(Job { position: self.session.position().clone(), opening, kind })
    }

    /// The live analysis, unless it is off or has to wait.
    fn analysis(&self) -> Option<&Live> {
        self.live.as_ref().filter(|_| self.mode == Mode::Studying)
    }

    /// Takes a search's result, unless the game has moved on since it began.
    pub fn on_result(&mut self, JobResult { job, result }: JobResult) {
        if self.job().as_ref() != Some(&job) {
            return;
        }
        self.turn.wants_hint = false;
        let used = result.map_err(anyhow::Error::from).and_then(|output| {
            let report = match output {
                Output::Move(report) => report,
                Output::Steps(actions) if job.kind != JobKind::Hint => {
                    return self.act(&actions);
                }
                Output::Steps(actions) => {
                    self.notice = format!("Hint: {}.", Action::to_text(&actions, Columns::WithI));
                    return Ok(());
                }
            };
            match job.kind {
                JobKind::Move(_) => return self.play(report.best_move()),
                JobKind::Hint => {}
                JobKind::QuickScore | JobKind::Analysis => {
                    self.show_analysis(&job, report, true);
                    return Ok(());
                }
            }
            let line = report.lines.first().context("there is no move")?;
            self.turn.hint = line.first().point();
            self.cursor = self.turn.hint;
            self.notice = format!("Hint: {} ({}). Enter plays it.", line.first(), line.score);
            Ok(())
        });
        if let Err(error) = used {
            self.turn.stalled = true;
            self.notice = format!("The engine failed: {error:#}.");
        }
    }

    /// Takes an analysis that is still going on.
    pub fn on_progress(&mut self, JobResult { job, result }: JobResult) {
        if let Ok(Output::Move(report)) = result
            && self.job().as_ref() == Some(&job)
        {
            self.show_analysis(&job, report, false);
        }
    }

    fn show_analysis(&mut self, job: &Job, report: Report, has_ended: bool) {
        let shown = self.shown();
        if let Some(live) = &mut self.live {
            live.on_result(job, report, has_ended, shown.position());
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        let is_repeated = self.warned.take().as_ref() == Some(&request);
        let done = match (self.warning(&request), request) {
            (Some(warning), request) if !is_repeated => {
                self.notice = format!("{warning} Repeat the command to go ahead.");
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
            (_, Request::Do(command, file)) => self.run_command(command, file),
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

    /// The warning for a request that would destroy something.
    fn warning(&self, request: &Request) -> Option<String> {
        let game = self.has_unsaved_moves.then(|| "This game is not saved.".to_owned());
        let tree = self.study.is_changed.then(|| "This study is not saved.".to_owned());
        match request {
            Request::Do(Command::Save, file) => {
                let file = self.file_to_save(file.clone());
                let is_ours = match self.mode {
                    Mode::Playing => self.file == Some((file.clone(), true)),
                    _ => self.study.file.as_ref() == Some(&file),
                };
                // A save that is refused says so when it is tried.
                self.origins.check(&file, self.record_hint).ok()?.filter(|_| !is_ours)
            }
            Request::Do(Command::Load, None) if self.file.is_none() => None,
            Request::Do(
                Command::Restart | Command::Colours | Command::Load | Command::New | Command::Quit,
                _,
            ) => game.or(tree),
            Request::Do(Command::Play, _) => game.filter(|_| self.has_left_the_game()),
            Request::Do(Command::Edit, _) if self.mode != Mode::Editing => {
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
        self.bell = self.session.is_over() || self.session.forced_to_pass().is_some();
        self.begin_turn();
        Ok(())
    }

    fn run_command(&mut self, command: Command, file: Option<PathBuf>) -> Result<()> {
        let position = self.session.position();
        let players = self.session.first_players();
        match command {
            Command::Undo | Command::Hint if self.mode != Mode::Playing => {
                self.run_study_command(command)?
            }
            Command::Save if self.mode != Mode::Playing => {
                self.save_study(self.file_to_save(file))?
            }
            Command::Undo => {
                ensure!(
                    self.session.undo() || self.session.undo_step(),
                    "There is no move to take back."
                );
                self.has_unsaved_moves &=
                    self.session.last_choice().is_some() || self.session.opening.is_some();
                self.begin_turn();
            }
            Command::Hint => {
                ensure!(!self.session.is_over(), "The game is over.");
                ensure!(!self.session.is_engines_turn(), "Wait for the engine's move.");
                self.turn = Turn { wants_hint: true, ..Turn::default() };
                self.notice = "Looking for a hint...".to_owned();
            }
            Command::Restart => self.start(position.start(), players),
            Command::Colours => {
                let engine = players.engine.map(|colour| !colour);
                self.start(position.start(), Players { engine, ..players });
            }
            Command::Save => {
                let file = self.file_to_save(file);
                let Saved { losses, has_every_move } =
                    self.origins.save_game(&file, &self.session, self.record_hint)?;
                self.notice = format!("Saved{losses}. To resume: flipfive play {}", file.display());
                if let Some(number) = self.origins.number_in(&file).filter(|it| it.get() > 1) {
                    self.notice += &format!(" --only {number}");
                }
                self.has_unsaved_moves &= !has_every_move;
                self.file = Some((file, true));
            }
            Command::Load => {
                let file =
                    file.or_else(|| self.last_file()).context("Type load and a file name.")?;
                let game = self.origins.number_in(&file).unwrap_or(NonZeroUsize::MIN);
                self.resume(saved::load(&file, game, self.record_hint, None)?);
            }
            Command::New => {
                self.open_menu();
                self.begin_turn();
            }
            Command::Quit => self.quit = true,
            Command::Help => self.shows_help = true,
            _ => self.run_study_command(command)?,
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
        let fresh = Self::new(Session::new(position, players), self.record_hint, self.theme);
        *self = Self { window: self.window, ..fresh.with_opening_rule(self.rule) };
    }

    pub(super) fn begin_turn(&mut self) {
        let session = &self.session;
        self.turn = Turn::default();
        self.notice = match (session.forced_to_pass(), session.players.engine) {
            _ if self.mode != Mode::Playing => self.study_notice(),
            (Some(side), _) => format!("{} has no move and passes.", session.side_name(side)),
            (_, None) if session.is_over() => "Swap sides: Enter starts another game.".to_owned(),
            _ if session.is_over() => "Enter starts another game, with colours swapped.".to_owned(),
            _ if session.opening.is_some() => session.instructions().unwrap_or_default(),
            _ if session.last_choice().is_none() => HELP.to_owned(),
            _ => String::new(),
        };
    }
}
