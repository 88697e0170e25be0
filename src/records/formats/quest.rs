//! Othello Quest's JSON: one game, a list of them, or one a line, perhaps inside a message.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::games::Game;
use crate::position::Position;
use crate::records::builder::{Builder, Games};
use crate::records::date;
use crate::records::error::{ReadError, excerpt, one_line};
use crate::records::header::{XOT, XOT_MOVES};
use crate::records::hint::sized;
use crate::records::notation::movetext;
use crate::records::note::Note;
use crate::records::raw_file::Input;
use crate::records::verdict::{Ending, Verdict};
use crate::types::{Colour, Move, Outcome};

#[derive(Deserialize)]
struct Stored {
    #[serde(default)]
    players: Vec<Player>,
    position: Moves,
    created: Option<Value>,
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

/// The JSON, without a chat's fence, or the `5:::` or `42` that the server's socket puts first.
fn json(text: &str) -> &str {
    let text = text.trim().trim_matches('`').trim_start_matches("json");
    text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || c == ':')
}

pub fn recognises(input: &Input) -> bool {
    let text = json(input.preview());
    text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with(['{', '"'])
        && !text.starts_with('"')
        && text.contains("\"position\"")
}

/// The objects that have a `position`, at any depth. The parser limits that depth.
fn find_games(value: Value) -> Vec<Value> {
    match value {
        Value::Object(_) if value.get("position").is_some() => vec![value],
        Value::Object(fields) => fields.into_values().flat_map(find_games).collect(),
        Value::Array(items) => items.into_iter().flat_map(find_games).collect(),
        _ => Vec::new(),
    }
}

pub fn read(input: &Input) -> Games<'_> {
    let values = serde_json::Deserializer::from_str(json(input.text())).into_iter();
    let stored = values.flat_map(|value| match value {
        Ok(value) => find_games(value).into_iter().map(serde_json::from_value).collect(),
        Err(error) => vec![Err(error)],
    });
    Box::new(stored.map(|stored| {
        let refuse = |error: serde_json::Error| {
            let cause = one_line(&String::from_iter(error.to_string().chars().take(100)));
            ReadError::new(format_args!("it is not Othello Quest's JSON: {cause}"))
        };
        replay(stored.map_err(refuse)?)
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
    if game.depth() == XOT_MOVES {
        game.record.header.opening_rule = XOT.to_owned();
    }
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
