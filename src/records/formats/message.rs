//! One game among lines of words: Othello Sensei's saved games, and the messages that apps share.

use crate::records::builder::Builder;
use crate::records::error::ReadError;
use crate::records::input::{self, Games, Input, VOTERS};
use crate::records::notation::{guess, movetext};

/// A word in a sentence is a game only if it has this many moves.
const FEWEST_MOVES: usize = 4;

/// `Black: Ann`, but not an address such as `https://example.org`.
fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    let is_name = name.chars().all(|c| c.is_alphabetic() || c == ' ') && !value.starts_with("//");
    is_name.then(|| (name.trim(), value.trim()))
}

/// The moves that a line has: all of it, the value of a field, or one long word.
fn moves_in(line: &str) -> Option<&str> {
    let count =
        |text: &str| if movetext::is_moves(text) { movetext::points(text).count() } else { 0 };
    let mut words = line.split(|c: char| !c.is_alphanumeric());
    match field(line) {
        _ if movetext::starts_as_moves(line) => Some(line),
        Some((_, value)) if count(value) > 1 => Some(value),
        _ => words.find(|word| count(word) >= FEWEST_MOVES),
    }
}

/// The only line with moves, and those moves.
fn only_game(text: &str) -> Option<(&str, &str)> {
    let lines = input::numbered_lines(text).map(|(_, line)| line);
    let mut games = lines.clone().take(VOTERS).filter_map(|line| Some((line, moves_in(line)?)));
    games.next().filter(|_| games.next().is_none() && lines.clone().nth(VOTERS).is_none())
}

pub fn recognises(input: &Input) -> bool {
    let text = input.preview();
    let is_other_game = |line| super::lists::is_game(line) && !movetext::is_moves(line);
    let has_field = || input::lines(text).any(|line| field(line).is_some());
    only_game(text).is_some_and(|(line, moves)| line != moves || has_field())
        && !input::lines(text).any(is_other_game)
}

pub fn read(input: &Input) -> Games<'_> {
    Box::new(std::iter::once(replay(input).map(|game| game.finish(input))))
}

fn replay(input: &Input) -> Result<Builder, ReadError> {
    let text = input.text();
    let (own_line, moves) =
        only_game(text).ok_or(ReadError::new("it has no single line of moves"))?;
    let mut game = Builder::assuming(guess::variant([moves].into_iter(), input.hint)?);
    movetext::replay(&mut game, moves)?;
    let record = &mut game.record;
    let mut discs = [None; 2];
    for line in input::lines(text).filter(|&line| line != own_line) {
        match field(line) {
            // `Ann (B) 4:6 (W) Bob` has the discs so far, which need not be a result.
            _ if let Some((black, rest)) = line.split_once("(B)")
                && let Some((_, white)) = rest.split_once("(W)") =>
            {
                record.describe("Black", black);
                record.describe("White", white);
            }
            Some((name, count)) => match &*name.to_lowercase() {
                "black disks" | "black discs" => discs[0] = Some(count),
                "white disks" | "white discs" => discs[1] = Some(count),
                _ => record.describe(name, count),
            },
            None => record.header.remark("Text", line),
        }
    }
    if let [Some(black), Some(white)] = discs {
        record.describe("Result", &format!("{black}-{white}"));
    }
    Ok(game)
}
