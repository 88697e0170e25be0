//! The game screen: the board, a panel beside it and the prompt below.

use ratatui::Frame;
use ratatui::layout::{Position as ScreenPoint, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{self, Board, Theme};
use super::live::Live;
use super::panel;
use super::prompt::{Command, Request};
use super::session::{Mode, Session};
use super::study::Study;
use crate::games::{BoardStyle, Variant};
use crate::position::opening_name;
use crate::types::{Colour, Outcome};

const PANEL: Size = Size::new(30, 17);
/// The panel grows to this, for the graph and the moves.
const TALLEST_PANEL: u16 = 23;
const GAP: u16 = 2;
const BUTTON_WIDTH: u16 = 10;
const BUTTONS_IN_A_ROW: u16 = 3;
/// The rows of the panel at which the buttons and the notice begin.
const BUTTON_ROW: u16 = 8;
const NOTICE_ROW: u16 = 12;
const GRAPH_ROW: u16 = 17;
const MOVES_ROW: u16 = 20;

/// What the game screen shows.
pub struct Scene<'a> {
    pub session: &'a Session,
    pub study: &'a Study,
    pub mode: Mode,
    pub live: Option<&'a Live>,
    pub notice: &'a str,
    pub theme: Theme,
}

fn commands(mode: Mode) -> &'static [Command] {
    use Command::*;
    match mode {
        Mode::Playing => {
            &[Undo, Hint, Restart, Colours, Save, Load, New, Quit, Help, Back, Analyse, Edit]
        }
        Mode::Studying => {
            &[Back, Forward, Analyse, Game, Play, Edit, Save, Load, Help, Quit, Variation]
        }
        Mode::Editing => &[Edit, Turn, Clear, Save, Help, Quit],
    }
}

/// Where the parts of the game screen lie. Drawing and clicks both go by it.
pub struct Layout {
    pub board: Board,
    panel: Rect,
    prompt: Rect,
}

impl Layout {
    /// The largest layout that fits the window, or else the size that the smallest needs.
    pub fn new(window: Rect, variant: Variant) -> Result<Self, Size> {
        let fit = |boxed| {
            let board = Board { variant, boxed, origin: ScreenPoint::ORIGIN };
            let Size { width, height } = board.size();
            let needed = Size::new(width + GAP + PANEL.width, height.max(PANEL.height) + 1);
            let height = needed.height.max(window.height.min(TALLEST_PANEL + 1));
            let area = centred(window, Size { height, ..needed }).ok_or(needed)?;
            Ok(Self {
                board: Board { origin: area.as_position(), ..board },
                panel: Rect::new(area.x + width + GAP, area.y, PANEL.width, area.height - 1),
                prompt: Rect::new(area.x, area.bottom() - 1, area.width, 1),
            })
        };
        fit(variant.game().profile().style != BoardStyle::Stones).or_else(|_: Size| fit(false))
    }

    fn buttons(&self, mode: Mode) -> impl Iterator<Item = (Command, &'static str, Rect)> {
        commands(mode).iter().zip(0..).map(|(&command, index)| {
            let word = command.word();
            let x = self.panel.x + index % BUTTONS_IN_A_ROW * BUTTON_WIDTH;
            let y = self.panel.y + BUTTON_ROW + index / BUTTONS_IN_A_ROW;
            (command, word, Rect::new(x, y, word.len() as u16 + 2, 1))
        })
    }

    /// What a click asks for.
    pub fn request_at(&self, click: ScreenPoint, mode: Mode) -> Option<Request> {
        let button = self.buttons(mode).find(|(.., area)| area.contains(click));
        let command = button.map(|(command, ..)| Request::Do(command, None));
        command.or_else(|| self.board.point_at(click).map(Request::Place))
    }

    pub fn draw_panel(&self, frame: &mut Frame, scene: &Scene) {
        let &Scene { session, study, mode, notice, .. } = scene;
        let last = session
            .last_stone()
            .map(|(colour, point)| format!("Last move: {} ({point})", session.side_name(colour)));
        let text = Text::from(vec![
            title(session),
            player(scene, Colour::Black),
            player(scene, Colour::White),
            match mode {
                Mode::Playing => names(study).unwrap_or_default().into(),
                Mode::Studying => "Studying".into(),
                Mode::Editing => "Setting up".into(),
            },
            status(session).bold().into(),
            last.unwrap_or_default().into(),
            legend(session).into(),
        ]);
        frame.render_widget(text, self.panel);
        for (command, word, area) in self.buttons(mode) {
            let (initial, rest) = word.split_at(command.letters());
            let spans = ["[".into(), initial.bold().underlined(), rest.into(), "]".into()];
            frame.render_widget(Line::from(spans.to_vec()), area);
        }
        let end = if scene.live.is_some() { GRAPH_ROW } else { MOVES_ROW };
        let notice = Paragraph::new(notice).wrap(Wrap { trim: true });
        frame.render_widget(notice, self.rows(NOTICE_ROW, end));
        let area = self.rows(MOVES_ROW, TALLEST_PANEL);
        frame.render_widget(panel::moves(study, area.width.into(), area.height.into()), area);
        if let Some(live) = scene.live {
            self.draw_analysis(frame, scene, live);
        }
    }

    fn draw_analysis(&self, frame: &mut Frame, scene: &Scene, live: &Live) {
        let game = scene.session.game();
        let width = usize::from(self.panel.width);
        let lines = live.lines(scene.session.position());
        let labels = panel::labels(game, lines, self.board.boxed);
        self.board.write_on(frame.buffer_mut(), &labels, scene.theme);
        if scene.notice.is_empty() {
            frame.render_widget(panel::lines(lines, width), self.rows(NOTICE_ROW, GRAPH_ROW));
        }
        let graph = panel::graph(game, &live.graph(scene.study), scene.study.line().1, width);
        frame.render_widget(graph, self.rows(GRAPH_ROW, MOVES_ROW));
    }

    /// These rows of the panel, or as many of them as it has.
    fn rows(&self, first: u16, end: u16) -> Rect {
        let [first, end] = [first, end].map(|row| row.min(self.panel.height));
        Rect { y: self.panel.y + first, height: end - first, ..self.panel }
    }

    pub fn draw_prompt(&self, frame: &mut Frame, typed: &str) {
        let line = Line::from(format!("> {typed}"));
        let Rect { x, y, width, .. } = self.prompt;
        // A long line scrolls, so that its end stays in sight.
        let end = line.width() as u16;
        let hidden = end.saturating_sub(width - 1);
        frame.render_widget(Paragraph::new(line).scroll((0, hidden)), self.prompt);
        frame.set_cursor_position((x + end - hidden, y));
    }
}

/// The game, and the name of its opening.
fn title(session: &Session) -> Line<'static> {
    let name = opening_name(session.position()).map(|name| format!(", {name}"));
    session.position().variant().to_string().bold() + Span::from(name.unwrap_or_default())
}

/// A player of a record from elsewhere.
fn name(study: &Study, colour: Colour) -> Option<String> {
    let name = study.record.player(colour).filter(|_| study.keeps_tree)?;
    Some(name.chars().filter(|c| !c.is_control()).take(13).collect())
}

fn names(study: &Study) -> Option<String> {
    let [black, white] = Colour::BOTH.map(|colour| name(study, colour));
    let either = |name: &Option<String>| name.clone().unwrap_or("?".to_owned());
    (black.is_some() || white.is_some()).then(|| format!("{} - {}", either(&black), either(&white)))
}

fn player(&Scene { session, study, mode, theme, .. }: &Scene, colour: Colour) -> Line<'static> {
    let game = session.game();
    let players = session.players;
    let (stone, style) = theme.stone(game, colour);
    let who = match players.engine {
        Some(engine) if engine == colour => format!("level {}", players.level.get()),
        Some(_) => "you".to_owned(),
        None if mode != Mode::Playing => name(study, colour).unwrap_or_default(),
        None => format!("player {}", colour.index() + 1),
    };
    let name = session.side_name(colour);
    let discs = session.position().count(colour);
    let words = match game.profile().style {
        BoardStyle::Discs => format!(" {name}  {who:8} {discs:3}"),
        BoardStyle::Stones => format!(" {name}  {who}"),
        BoardStyle::Letters => format!(" {who}"),
    };
    Span::styled(format!(" {stone} "), theme.ground(game).patch(style)) + Span::from(words)
}

fn status(session: &Session) -> String {
    let engine = session.players.engine;
    match session.position().outcome() {
        Some(Outcome::Draw) => "A draw.".to_owned(),
        Some(Outcome::Win { winner, margin }) => {
            let who = match engine {
                Some(engine) if engine == winner => "The engine wins".to_owned(),
                Some(_) => "You win".to_owned(),
                None => format!("{} wins", session.side_name(winner)),
            };
            margin.map_or(format!("{who}."), |discs| format!("{who} by {discs}."))
        }
        None if session.is_engines_turn() => "The engine is thinking...".to_owned(),
        None if engine.is_some() => "Your move.".to_owned(),
        None => format!("{} to move.", session.side_name(session.actor())),
    }
}

fn legend(session: &Session) -> String {
    let profile = session.game().profile();
    if !session.winning_line().is_empty() {
        "* marks the winning line".to_owned()
    } else if !session.offers().is_empty() {
        format!("{} marks an offered move", board::OFFER)
    } else if profile.keeps_turns && !session.is_over() {
        format!("{} marks a legal move", board::LEGAL)
    } else if profile.has_fouls && !session.is_over() {
        format!("{} is forbidden to Black", board::FORBIDDEN)
    } else {
        String::new()
    }
}

/// An area of `size` in the middle of the window, if it fits.
pub fn centred(window: Rect, size: Size) -> Option<Rect> {
    let x = window.x + window.width.checked_sub(size.width)? / 2;
    let y = window.y + window.height.checked_sub(size.height)? / 2;
    Some(Rect::new(x, y, size.width, size.height))
}

pub fn help(frame: &mut Frame) {
    let window = frame.area();
    let text = Text::from(include_str!("help.txt"));
    let size = Size::new(text.width() as u16, text.height() as u16);
    frame.render_widget(text, centred(window, size).unwrap_or(window));
}

pub fn too_small(frame: &mut Frame, needed: Size) {
    let window = frame.area();
    let text = format!(
        "The window is too small: it is {} and must be {needed}. Ctrl-C quits.",
        window.as_size()
    );
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), window);
}
