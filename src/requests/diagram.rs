//! `diagram`: a position as a picture.

use serde::Serialize;

use super::error::{RequestError, Result};
use super::fields::request_with_position;
use crate::games::{Game, IllegalMove};
use crate::records::Label;
use crate::review::Diagram;

request_with_position! {
    /// Asks for a picture of a position.
    pub struct DiagramRequest {
        game: Game,
        /// Numbers the stones.
        #[serde(default)]
        numbers: bool,
        /// Draws a green or wooden board for a screen, and not black and white.
        #[serde(default)]
        coloured: bool,
        /// Stands in place of the side to move.
        caption: Option<String>,
        /// Text on stones or on empty points.
        #[serde(default)]
        labels: Vec<Label>,
    }
}

/// A picture of a position.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DiagramAnswer {
    /// A whole SVG file.
    svg: String,
}

impl DiagramRequest {
    pub fn answer(&self) -> Result<DiagramAnswer> {
        let position = self.game().replay()?.position;
        let mut diagram = Diagram::new(&position);
        if self.numbers {
            diagram = diagram.numbered();
        }
        if self.coloured {
            diagram = diagram.coloured();
        }
        if let Some(caption) = &self.caption {
            diagram = diagram.caption(caption);
        }
        for (index, Label { point, text }) in self.labels.iter().enumerate() {
            if !position.grid().contains(*point) {
                let field = format_args!("labels[{index}].point");
                return Err(RequestError::field(field, IllegalMove::OffBoard));
            }
            diagram = diagram.label(*point, text);
        }
        Ok(DiagramAnswer { svg: diagram.to_string() })
    }
}
