//! One game between its players: whose turn it is, forced passes and taking moves back.

use crate::games::{BoardStyle, Game, IllegalMove};
use crate::position::{Opening, Position};
use crate::search::Level;
use crate::types::{Colour, Grid, Move, Point};

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Players {
    /// The engine's colour; `None` when two people play.
    pub engine: Option<Colour>,
    pub level: Level,
}

impl Default for Players {
    fn default() -> Self {
        Self { engine: Some(Colour::White), level: Level::FULL }
    }
}

/// What a click on the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Playing,
    /// It tries a move in a tree, and the engine does not reply.
    Studying,
    /// It changes a point of a set-up.
    Editing,
}

/// A game in which the side to move always has a point to play: forced passes are made automatically.
#[derive(Clone, Debug)]
pub struct Session {
    position: Position,
    pub players: Players,
    /// How the game began, if that was by an opening rule.
    pub opening: Option<Opening>,
    /// The points of an offer that a person has not finished.
    pub draft: Vec<Point>,
}

impl Session {
    pub fn new(position: Position, players: Players) -> Self {
        let mut session = Self { position, players, opening: None, draft: Vec::new() };
        session.pass_if_forced();
        session
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn game(&self) -> Game {
        self.position.variant().game()
    }

    pub fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    /// The side to move, or to take a step of the opening.
    pub fn actor(&self) -> Colour {
        self.opening.as_ref().and_then(Opening::actor).unwrap_or(self.position.side())
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.players.engine == Some(self.actor())
    }

    /// Plays for the side to move.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.play(self.position.side(), mv)?;
        self.pass_if_forced();
        Ok(())
    }

    fn pass_if_forced(&mut self) {
        let side = self.position.side();
        if !self.is_over() && !self.position.can_move(side) {
            // A side with no point may always pass.
            let _ = self.position.play(side, Move::Pass);
        }
    }

    /// The side whose pass was the last move.
    pub fn forced_to_pass(&self) -> Option<Colour> {
        let &(colour, mv) = self.position.moves().last()?;
        (mv == Move::Pass && !self.is_over()).then_some(colour)
    }

    pub fn last_stone(&self) -> Option<(Colour, Point)> {
        self.position.moves().iter().rev().find_map(|&(colour, mv)| Some((colour, mv.point()?)))
    }

    /// How many moves came before the last stone that a person played since any opening rule.
    pub fn last_choice(&self) -> Option<usize> {
        let mut moves = self.position.moves().iter();
        moves
            .rposition(|&(colour, mv)| mv != Move::Pass && Some(colour) != self.players.engine)
            .filter(|&at| at >= self.opening.as_ref().map_or(0, |it| it.position().moves().len()))
    }

    /// Takes back a person's last stone and all that followed it; `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(kept) = self.last_choice() else { return false };
        while self.position.moves().len() > kept {
            self.position.undo();
        }
        // A record may have left its passes out.
        self.pass_if_forced();
        true
    }

    /// The stones of each row that won the game. Reversi has none.
    pub fn winning_line(&self) -> Vec<Point> {
        let Some((colour, last)) = self.last_stone() else { return Vec::new() };
        if self.game().profile().counts_discs || !self.is_over() {
            return Vec::new();
        }
        let grid = self.position.grid();
        let mut line = Vec::new();
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            // The referee judges each row alone, with what blocks it, so no rule is repeated here.
            let mut alone = Grid::new(grid.size());
            let mut row = Vec::new();
            for sign in [1, -1] {
                let step = |&point: &Point| grid.offset(point, sign * dx, sign * dy);
                for point in std::iter::successors(Some(last), step) {
                    alone.set(point, grid.get(point));
                    if grid.get(point) != Some(colour) {
                        break;
                    }
                    row.push(point);
                }
            }
            if Position::set_up(self.position.variant(), alone, !colour).outcome().is_some() {
                line.append(&mut row);
            }
        }
        line
    }

    /// What the game calls a side.
    pub fn side_name(&self, colour: Colour) -> &'static str {
        let is_lettered = self.game().profile().style == BoardStyle::Letters;
        (if is_lettered { ["X", "O"] } else { ["Black", "White"] })[colour.index()]
    }
}
