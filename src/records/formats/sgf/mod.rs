//! SGF: Reversi as Quarry, Edax and GoGui write it, and gomoku and renju in their dialects.
//!
//! `docs/records.md` lists the properties that are our own.

mod dialect;
mod reader;
mod values;
mod writer;

pub use writer::write;

use std::fmt;

use crate::games::Game;
use crate::records::builder::{Builder, Games};
use crate::records::error::{ReadError, excerpt};
use crate::records::notation::brackets::{self, Escapes};
use crate::records::raw_file::{Input, Warning};
use crate::records::record::Record;
use crate::records::verdict::Verdict;

pub(in crate::records) fn recognises(input: &Input) -> bool {
    brackets::find_game(input.preview()).is_some()
}

pub(in crate::records) fn read(input: &Input) -> Games<'_> {
    let bytes = &input.bytes;
    // Each game has its own `CA`, unless a byte order mark or UTF-16 has settled the encoding.
    if encoding_rs::Encoding::for_bom(bytes).is_some() || !input.encoding().is_ascii_compatible() {
        let games = brackets::games(input.text(), Escapes::Backslash);
        return Box::new(games.map(|game| replay(&game?, input)));
    }
    Box::new(brackets::pieces(bytes).flat_map(move |piece| {
        let piece = &bytes[piece];
        input.failed_encoding.take();
        let text = input.decode(piece, declared_encoding(piece));
        let mut at = 0;
        std::iter::from_fn(move || {
            let mut rest = &text[at..];
            let game = brackets::next_game(&mut rest, Escapes::Backslash)?;
            at = text.len() - rest.len();
            Some(game.and_then(|game| replay(&game, input)))
        })
    }))
}

fn replay(game: &brackets::Parsed, input: &Input) -> Result<Builder, ReadError> {
    // In Shift JIS and Big5 a character may end in the byte of a backslash.
    let may_hide_moves = |text: &str| {
        text.match_indices("\\]").any(|(at, _)| text[..at].ends_with(|c: char| !c.is_ascii()))
    };
    if input.failed_encoding.get().is_some() && game.values.iter().any(|it| may_hide_moves(it.text))
    {
        return Err(ReadError::new("its moves cannot be told from its text in this encoding"));
    }
    if let Some(line) = game.stray_line {
        let words = format_args!("the line {:?} is not SGF, and was passed over", excerpt(line));
        input.warn(Warning::StrayLine, words);
    }
    dialect::read(game, input.hint)
}

/// The value of `CA`.
fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let is_name = |&at: &usize| {
        bytes[at..].get(..3).is_some_and(|name| name.eq_ignore_ascii_case(b"CA["))
            && !bytes[at - 1].is_ascii_alphabetic()
    };
    (1..bytes.len()).filter(is_name).find_map(|at| {
        let value = &bytes[at + 3..];
        let is_in_label = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_ .:".contains(byte);
        let length = value.iter().take_while(is_in_label).count();
        (length > 0 && value.get(length) == Some(&b']')).then(|| &value[..length])
    })
}

/// The value of `RE`.
pub fn verdict(text: &str, game: Game) -> Option<Verdict> {
    Verdict::parse(text, game)
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&write(self))
    }
}
