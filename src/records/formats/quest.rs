//! Othello Quest's JSON: one game, a list of them, or one a line.

use std::time::Duration;

use serde::Deserialize;

use crate::games::Game;
use crate::position::Position;
use crate::records::builder::Builder;
use crate::records::date;
use crate::records::error::{ReadError, excerpt, one_line};
use crate::records::hint::sized;
use crate::records::input::{Games, Input};
use crate::records::notation::movetext;
use crate::records::note::Note;
use crate::records::verdict::{Ending, Verdict};
use crate::types::{Colour, Move, Outcome};

#[derive(Deserialize)]
struct Stored {
    #[serde(default)]
    players: Vec<Player>,
    position: Moves,
    created: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
    #[serde(rename = "oldR")]
    rating: Option<f64>,
}

#[derive(Deserialize)]
struct Moves {
    size: Option<usize>,
    /// The moves of a given opening.
    #[serde(rename = "startPos")]
    opening: Option<String>,
    moves: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    #[serde(rename = "m")]
    name: Option<String>,
    #[serde(rename = "s")]
    status: Option<String>,
    #[serde(rename = "t")]
    milliseconds: Option<u64>,
}

pub fn recognises(input: &Input) -> bool {
    let text = input.glance().trim_start();
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
        && text.contains("\"position\"")
}

pub fn read(input: &Input) -> Games<'_> {
    let text = input.text();
    let stored: Box<dyn Iterator<Item = _>> = if text.trim_start().starts_with('[') {
        match serde_json::from_str::<Vec<Stored>>(text) {
            Ok(games) => Box::new(games.into_iter().map(Ok)),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    } else {
        Box::new(serde_json::Deserializer::from_str(text).into_iter())
    };
    Box::new(stored.map(|stored| {
        let refuse = |error: serde_json::Error| {
            let cause = one_line(&String::from_iter(error.to_string().chars().take(100)));
            ReadError::new(format_args!("it is not Othello Quest's JSON: {cause}"))
        };
        Ok(replay(stored.map_err(refuse)?)?.finish(input))
    }))
}

fn replay(Stored { players, position, created }: Stored) -> Result<Builder, ReadError> {
    let mut game = Builder::new(Position::new(sized(Game::Reversi, position.size.unwrap_or(8))?));
    let record = &mut game.record;
    for (index, player) in players.into_iter().take(2).enumerate() {
        record.players[index] = one_line(&player.name.unwrap_or_default());
        record.header.ratings[index] = player.rating.map(|it| it.to_string()).unwrap_or_default();
    }
    record.header.date = date::tidy(created.as_ref().and_then(|it| it.as_str()).unwrap_or(""));
    movetext::replay(&mut game, &position.opening.unwrap_or_default())?;
    for Turn { name, status, milliseconds } in position.moves {
        if let Some(name) = name {
            let mv = match movetext::named_move(&name) {
                _ if name == "-" => Some(Move::Pass),
                Ok(("", mv)) => mv,
                _ => return Err(game.unreadable(&name)),
            };
            let time = milliseconds.map(Duration::from_millis);
            game.play(None, mv, &name, Note { time, ..Note::default() })?;
        }
        if let Some(status) = status {
            let side = game.position().side();
            match verdict(&status, side) {
                Some(verdict) => game.record.stated = Some(verdict),
                None if game.position().outcome().is_some() => {}
                None => game.record.header.remark("Status", &excerpt(&status)),
            }
        }
    }
    Ok(game)
}

/// `LOSE:RESIGN` or `WIN:TIMEUP`, said of the side to move. After `SCORE` the board shows the result.
fn verdict(status: &str, side: Colour) -> Option<Verdict> {
    let (fate, cause) = status.split_once(':').unwrap_or((status, ""));
    let ending = match cause {
        "RESIGN" => Ending::Resignation,
        "TIMEUP" => Ending::Time,
        "DISCONNECT" => Ending::Forfeit,
        _ => Ending::Score,
    };
    match fate {
        "WIN" => Some(Verdict::win(side, ending)),
        "LOSE" => Some(Verdict::win(!side, ending)),
        "DRAW" => Some(Outcome::Draw.into()),
        _ => None,
    }
}
