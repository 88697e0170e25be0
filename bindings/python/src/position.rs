//! A game in progress. A board keeps one, so that a move need not replay the game.

use flipfive::requests::{Request, Setup};
use flipfive::{Colour, IllegalMove, Move, Outcome};
use pyo3::prelude::*;

use crate::{request_error, to_json, value_error};

/// A board, the side to move, and the moves that led there.
#[pyclass(eq, module = "flipfive._native")]
#[derive(Clone, PartialEq)]
pub struct Position(pub flipfive::Position);

fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

#[pymethods]
impl Position {
    /// `params` are those of a `position` request.
    #[new]
    fn new(params: &str) -> PyResult<Self> {
        Request::replay(params).map(Self).map_err(request_error)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn game(&self) -> String {
        self.0.variant().game().to_string()
    }

    fn size(&self) -> u8 {
        self.0.variant().size()
    }

    fn side(&self) -> String {
        self.0.side().to_string()
    }

    /// The board before the moves as JSON, which is `null` for the usual start.
    fn setup(&self) -> PyResult<String> {
        to_json(&Setup::at_start_of(&self.0))
    }

    fn moves(&self) -> Vec<String> {
        self.0.move_names()
    }

    fn stones(&self, colour: &str) -> PyResult<Vec<String>> {
        let colour: Colour = colour.parse().map_err(value_error)?;
        Ok(names(self.0.stones().filter(|&(_, stone)| stone == colour).map(|(point, _)| point)))
    }

    fn legal_moves(&self) -> Vec<String> {
        names(self.0.legal_moves())
    }

    fn forbidden(&self) -> Vec<String> {
        names(self.0.forbidden_points())
    }

    fn result(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.to_string())
    }

    fn winner(&self) -> Option<String> {
        self.0.outcome().and_then(Outcome::winner).map(|colour| colour.to_string())
    }

    fn opening(&self) -> Option<&'static str> {
        flipfive::opening_name(&self.0)
    }

    /// Plays for the side to move, after any forced pass that was left out, or changes nothing.
    fn push(&mut self, name: &str) -> PyResult<()> {
        let mv: Move = name.parse().map_err(value_error)?;
        let position = &mut self.0;
        let before = position.moves().len();
        let illegal = |cause| value_error(format_args!("move {}, {mv}: {cause}", before + 1));
        if position.outcome().is_some() {
            return Err(illegal(IllegalMove::GameOver));
        } else if mv != Move::Pass && position.must_pass(position.side()) {
            position.play(position.side(), Move::Pass).map_err(illegal)?;
        }
        let played = position.play(position.side(), mv);
        if played.is_err() && position.moves().len() > before {
            position.undo();
        }
        played.map_err(illegal)
    }

    fn pop(&mut self) -> Option<String> {
        self.0.undo().map(|(_, mv)| mv.to_string())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
