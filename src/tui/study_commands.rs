//! What the commands of study do: stepping, trying moves, setting up and live analysis.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::app::App;
use super::live::Live;
use super::prompt::Command;
use super::saved::{self, Origins, Saved};
use super::session::{Mode, Players, Session};
use super::study::Study;
use crate::position::Position;
use crate::types::{Colour, Grid, Point};

const EDITING: &str = "A point turns black, then white, then empty. Type edit when it is set up.";

impl App {
    /// What the board shows: the game, or the place that is studied, where the engine has no side.
    pub(super) fn shown(&self) -> Session {
        match self.mode {
            Mode::Playing => self.session.clone(),
            _ => Session::new(
                self.study.position(),
                Players { engine: None, ..self.session.players },
            ),
        }
    }

    /// The tree, at the end of the game that is being played.
    pub(super) fn game_as_study(&self) -> Study {
        let game = self.session.position();
        let mut study = self.study.clone();
        let was_changed = study.is_changed;
        if (study.keeps_tree || was_changed) && study.follow(game) == Ok(true) {
            study.is_changed = was_changed;
            return study;
        }
        Study::new(saved::record_of(&self.session), false)
    }

    /// Leaves the game, if need be, for study.
    pub(super) fn study(&mut self) -> &mut Study {
        if self.mode == Mode::Playing {
            self.study = self.game_as_study();
        }
        self.mode = Mode::Studying;
        &mut self.study
    }

    pub(super) fn run_study_command(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Back | Command::Undo => {
                let (_, here) = self.study().line();
                self.study.go_to(here.checked_sub(1).context("This is the start.")?);
            }
            Command::Forward => {
                let (line, here) = self.study().line();
                ensure!(here + 1 < line.len(), "This is the end of the line.");
                self.study.go_to(here + 1);
            }
            Command::Variation => {
                ensure!(self.study().next_variation(), "This move has no variation.")
            }
            Command::Game => ensure!(self.study().return_to_game(), "This is the game's own line."),
            Command::Analyse | Command::Hint => {
                self.live = (self.mode == Mode::Playing || self.live.is_none()).then(Live::default);
                self.study();
            }
            Command::Play => self.play_on(),
            Command::Edit if self.mode == Mode::Editing => self.mode = Mode::Studying,
            Command::Edit => {
                self.study();
                self.mode = Mode::Editing;
            }
            Command::Turn => self.edit(|_, side| *side = !*side)?,
            Command::Clear => self.edit(|grid, _| *grid = Grid::new(grid.size()))?,
            _ => {}
        }
        self.begin_turn();
        Ok(())
    }

    pub(super) fn study_notice(&self) -> String {
        match self.mode {
            Mode::Editing => EDITING.to_owned(),
            _ if self.live.is_some() => String::new(),
            _ => self.study.comment().replace(char::is_control, " "),
        }
    }

    /// Whether playing on would leave the game for another.
    pub(super) fn has_left_the_game(&self) -> bool {
        self.shown().position().grid() != self.session.position().grid()
    }

    /// In another position than the game's, the person takes the side to move.
    fn play_on(&mut self) {
        if self.has_left_the_game()
            || self.shown().position().side() != self.session.position().side()
        {
            let shown = self.shown();
            let players = self.session.players;
            let engine = players.engine.map(|_| !shown.position().side());
            self.session = Session::new(shown.position().clone(), Players { engine, ..players });
            self.file = None;
            self.has_unsaved_moves = false;
        }
        self.mode = Mode::Playing;
    }

    pub(super) fn try_point(&mut self, point: Point) -> Result<()> {
        let mut position = self.shown().position().clone();
        if self.mode == Mode::Editing {
            ensure!(position.grid().contains(point), "{point}: the point is off the board");
            self.edit(|grid, _| {
                let next = [None, Some(Colour::Black), Some(Colour::White), None];
                let place = next.iter().position(|&stone| stone == grid.get(point));
                grid.set(point, place.and_then(|place| next[place + 1]));
            })?;
        } else {
            let side = position.side();
            position.play(side, point.into()).context(point)?;
            self.study.play(side, point)?;
        }
        self.begin_turn();
        Ok(())
    }

    /// Plays a list of moves from the position shown or, if they do not fit there, from the start.
    pub(super) fn paste(&mut self, moves: &str) -> Result<()> {
        let shown = self.shown().position().clone();
        let (game, is_from_start) = match shown.clone().after(moves) {
            Ok(game) => (game, false),
            Err(error) => (shown.start().after(moves).map_err(|_| error)?, true),
        };
        self.study().follow(&game)?;
        self.begin_turn();
        if is_from_start {
            self.notice = "Those moves do not fit here, so they were played from the start.".into();
        }
        Ok(())
    }

    /// Starts a new tree from a changed board.
    fn edit(&mut self, change: impl FnOnce(&mut Grid, &mut Colour)) -> Result<()> {
        if self.mode != Mode::Editing {
            bail!("Type edit first, to set up a position.");
        }
        let position = self.study.position();
        let mut grid = position.grid().clone();
        let mut side = position.side();
        change(&mut grid, &mut side);
        self.study = Study::new(Position::set_up(position.variant(), grid, side).into(), true);
        self.study.is_changed = true;
        self.origins = Origins::default();
        Ok(())
    }

    /// Saves the whole tree.
    pub(super) fn save_study(&mut self, file: PathBuf) -> Result<()> {
        let Saved { losses, has_every_move } =
            self.origins.save(&file, &self.study.record, self.record_hint)?;
        let extent = if has_every_move { "every variation" } else { "the main line" };
        self.notice = format!("Saved, with {extent}, as {}{losses}.", file.display());
        if has_every_move {
            self.has_unsaved_moves &= self.study.record.start() != &self.session.position().start();
            self.study.is_changed = false;
        }
        self.file.take_if(|(own, _)| *own == file);
        self.study.file = Some(file);
        self.study.keeps_tree = true;
        Ok(())
    }
}
