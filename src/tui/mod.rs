//! The board in the terminal.
//!
//! [`App`] holds all the state and never waits. Keys and the engine's answers reach it over one
//! channel, from threads of their own, so it stays responsive while the engine thinks.

mod app;
mod board;
mod input;
mod live;
mod menu;
mod opening_rule;
mod panel;
pub mod prompt;
mod saved;
mod session;
mod study;
mod study_commands;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::Searcher;
use crate::games::Variant;
use crate::position::Position;
use crate::records::Hint;
use crate::search::Level;
use crate::types::Colour;
use app::App;
use board::Theme;
use session::{Players, Session};
use terminal::Screen;
use worker::{Message, Worker};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(100);

/// What the first screen shows.
pub enum Start {
    Menu(Variant),
    Game(Variant),
    /// A file or a list of moves, the number of the game in it, and the move to stop before.
    Saved {
        file: PathBuf,
        game: NonZeroUsize,
        before: Option<NonZeroUsize>,
    },
}

/// The choices made on the command line. Any other comes from the saved game, or is the default.
pub struct Options {
    pub start: Start,
    /// The engine's colour, or `Some(None)` for two people.
    pub engine: Option<Option<Colour>>,
    pub level: Option<Level>,
    /// What to assume of a record that does not say.
    pub record_hint: Hint,
}

/// Plays until the user quits.
pub fn run(searcher: Searcher, options: Options) -> Result<ExitCode> {
    let players = |usual: Players| Players {
        engine: options.engine.unwrap_or(usual.engine),
        level: options.level.unwrap_or(usual.level),
    };
    let app = |variant| {
        let session = Session::new(Position::new(variant), players(Players::default()));
        App::new(session, options.record_hint, Theme::from_env())
            .with_opening_rule(searcher.options().opening_rule())
    };
    let mut app = match &options.start {
        &Start::Game(variant) => app(variant),
        &Start::Menu(variant) => {
            let mut app = app(variant);
            app.open_menu();
            app
        }
        Start::Saved { file, game, before } => {
            let loaded = saved::load(file, *game, options.record_hint, *before)?;
            let mut app = app(loaded.position.variant());
            app.resume(saved::Loaded { players: players(loaded.players), ..loaded });
            app
        }
    };
    ensure!(
        terminal::is_present(),
        "play needs a terminal; to play over a pipe, use GTP: flipfive gtp"
    );

    let (sender, messages) = mpsc::channel();
    let mut worker = Worker::start(searcher, sender.clone())?;
    let mut screen = Screen::open(sender)?;
    let result = event_loop(&mut app, &mut screen, &mut worker, &messages);
    // After a hang-up every write fails, and that is no error of ours.
    screen.ended().map_or(result.map(|()| ExitCode::SUCCESS), Ok)
}

fn event_loop(
    app: &mut App,
    screen: &mut Screen,
    worker: &mut Worker,
    messages: &Receiver<Message>,
) -> Result<()> {
    screen.show(app)?;
    while !app.has_quit() && screen.ended().is_none() {
        worker.work_on(app.job());
        match messages.recv_timeout(TICK) {
            Ok(Message::Input(event)) => app.input(&event?),
            Ok(Message::Done(result)) => app.on_result(*result),
            Ok(Message::Progress(result)) => app.on_progress(*result),
            Err(_) => continue,
        }
        screen.show(app)?;
    }
    Ok(())
}
