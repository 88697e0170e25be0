//! `flipfive play`: a game in the terminal.
//!
//! [`App`] holds all the state and never waits. Keys and the engine's answers reach it over one
//! channel, from threads of their own, so it stays responsive while the engine thinks.

mod app;
mod board;
mod menu;
pub(super) mod prompt;
mod saved;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod thinker;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use ratatui::crossterm::event::Event;

use super::EngineArgs;
use crate::engine::Position;
use crate::records::Hint;
use crate::search::Level;
use crate::types::{Colour, Game, Variant};
use app::App;
use board::Theme;
use saved::Loaded;
use session::{Players, Session};
use terminal::Screen;
use thinker::{Answer, Thinker};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(100);

#[derive(Args, Debug)]
pub struct PlayArgs {
    /// A saved game to resume
    file: Option<PathBuf>,
    /// Who moves first, as Black or X [default: you]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,
    /// Play against a second person
    #[arg(long, conflicts_with = "first")]
    two_players: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum First {
    #[value(alias = "me")]
    You,
    Engine,
}

/// What wakes the main loop.
enum Message {
    Input(std::io::Result<Event>),
    Answer(Box<Answer>),
}

impl PlayArgs {
    /// `usual`, changed as the flags ask.
    fn players(&self, usual: Players, flags: &EngineArgs, level: Level) -> Players {
        let engine = match self.first {
            _ if self.two_players => None,
            Some(First::You) => Some(Colour::White),
            Some(First::Engine) => Some(Colour::Black),
            None => usual.engine,
        };
        Players { engine, level: if flags.level.is_some() { level } else { usual.level } }
    }
}

pub fn run(args: &PlayArgs, flags: &EngineArgs) -> Result<ExitCode> {
    // Each search is given its position.
    let engine = flags.build_for(Variant::usual(Game::Reversi))?;
    let (level, assumed) = (engine.options().level, Hint { game: flags.game, size: flags.size });
    let loaded = args.file.as_ref().map(|file| saved::load(file, assumed)).transpose()?;
    let variant = match &loaded {
        Some(loaded) => loaded.position.variant(),
        None => {
            let has_size = |&game: &Game| flags.variant(game).is_ok();
            flags.variant(Game::ALL.into_iter().find(has_size).unwrap_or(Game::Reversi))?
        }
    };
    let session =
        Session::new(Position::new(variant), args.players(Players::default(), flags, level));
    let mut app = App::new(session, assumed, Theme::from_env());
    match loaded {
        Some(loaded) => {
            app.resume(Loaded { players: args.players(loaded.players, flags, level), ..loaded });
        }
        None if flags.game.is_none() => app.open_menu(),
        None => {}
    }
    ensure!(
        terminal::is_present(),
        "play needs a terminal; to play over a pipe, use GTP: flipfive gtp"
    );

    let (sender, messages) = mpsc::channel();
    let mut thinker = Thinker::start(engine, sender.clone())?;
    let mut screen = Screen::open(sender)?;
    let result = converse(&mut app, &mut screen, &mut thinker, &messages);
    // After a hang-up every write fails, and that is no error of ours.
    screen.ended().map_or(result.map(|()| ExitCode::SUCCESS), Ok)
}

fn converse(
    app: &mut App,
    screen: &mut Screen,
    thinker: &mut Thinker,
    messages: &Receiver<Message>,
) -> Result<()> {
    screen.show(app)?;
    while !app.has_quit() && screen.ended().is_none() {
        thinker.ask(app.question());
        match messages.recv_timeout(TICK) {
            Ok(Message::Input(event)) => app.input(&event?),
            Ok(Message::Answer(answer)) => app.hear(*answer),
            Err(_) => continue,
        }
        screen.show(app)?;
    }
    Ok(())
}
