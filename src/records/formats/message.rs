//! One game among lines of words: Othello Sensei's saved games, and the messages that apps share.

use crate::records::builder::Builder;
use crate::records::error::ReadError;
use crate::records::notation::{board, guess, movetext};
use crate::records::raw_file::{self, Input, VOTERS};

/// Words in a sentence are a game only if they have this many moves.
const FEWEST_MOVES: usize = 4;

/// `Black: Ann`, but not an address such as `https://example.org`.
fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    let is_name = name.chars().all(|c| c.is_alphabetic() || c == ' ') && !value.starts_with("//");
    is_name.then(|| (name.trim(), value.trim()))
}

/// The moves that a line has: all of it, the value of a field, or some words of a sentence.
fn moves_in(line: &str) -> Option<String> {
    let is_game = |text| movetext::is_moves(text) && movetext::points(text).count() > 1;
    match field(line) {
        _ if movetext::starts_as_moves(line) => Some(line.to_owned()),
        Some((_, value)) if is_game(value) => Some(value.to_owned()),
        _ => moves_in_sentence(line),
    }
}

/// A run of words that start as moves. A slip stays among them, so that it is reported.
fn moves_in_sentence(line: &str) -> Option<String> {
    let words = line.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| word.contains(char::is_alphabetic)));
    let is_move =
        |word| movetext::starts_as_moves(word) || matches!(movetext::named_move(word), Ok(("", _)));
    let runs = words.chunk_by(|a, b| is_move(a) && is_move(b));
    let mut runs = runs.filter(|run| movetext::is_moves(run[0])).map(|run| run.join(" "));
    runs.find(|run| movetext::points(run).count() >= FEWEST_MOVES)
}

/// The only line with moves, and those moves. Sensei's notes come last, and may quote others.
fn only_game(text: &str) -> Option<(&str, String)> {
    let lines = raw_file::numbered_lines(text).map(|(_, line)| line);
    let mut rest = lines.clone().take(VOTERS);
    let game = rest.find_map(|line| Some((line, moves_in(line)?)))?;
    let opens_notes = |line| field(line).is_some_and(|it| it.0.eq_ignore_ascii_case("notes"));
    let is_alone = rest.take_while(|line| !opens_notes(line)).all(|it| moves_in(it).is_none());
    (is_alone && lines.take(VOTERS + 1).count() <= VOTERS).then_some(game)
}

pub fn recognises(input: &Input) -> bool {
    let text = input.preview();
    let is_other_game = |line| super::lists::is_game(line) && !movetext::is_moves(line);
    let has_field = || raw_file::lines(text).any(|line| field(line).is_some());
    let is_words = |line: &str| {
        line.contains(' ')
            && !board::starts_as_board(line)
            && !line.split(' ').any(movetext::starts_as_moves)
    };
    let is_message = |(own_line, moves): (&str, String)| {
        let mut others = raw_file::numbered_lines(text).filter(|it| it.1 != own_line).peekable();
        let is_among_words = others.peek().is_some() && others.all(|(_, line)| is_words(line));
        own_line != moves || has_field() || is_among_words && movetext::is_moves(&moves)
    };
    only_game(text).is_some_and(is_message) && !raw_file::lines(text).any(is_other_game)
}

pub fn read(input: &Input) -> Result<Builder, ReadError> {
    let text = input.text();
    let (own_line, moves) =
        only_game(text).ok_or(ReadError::new("it has no single line of moves"))?;
    let mut game = Builder::assuming(guess::variant([&*moves].into_iter(), input.hint)?);
    movetext::replay(&mut game, &moves)?;
    let record = &mut game.record;
    let mut discs = [None; 2];
    for line in raw_file::lines(text).filter(|&line| line != moves) {
        match field(line) {
            Some((_, value)) if value == moves => {}
            _ if line == own_line => record.header.remark("Text", line),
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
