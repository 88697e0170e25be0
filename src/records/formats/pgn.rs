//! Tags and numbered moves in the manner of chess's PGN, as Edax and WTHOR's converters write them.

use std::time::Duration;

use nom::bytes::complete::take_while1;
use nom::character::complete::{char, space0};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::lists;
use crate::games::Variant;
use crate::records::builder::Builder;
use crate::records::date;
use crate::records::error::{ReadError, one_line};
use crate::records::header::{Clock, duration};
use crate::records::hint::Hint;
use crate::records::input::{self, Games, Input, VOTERS};
use crate::records::notation::{board, guess, movetext};
use crate::records::record::Record;
use crate::records::verdict::Verdict;
use crate::types::Outcome;

/// One game's text.
#[derive(Default)]
pub struct Entry<'a> {
    tags: Vec<(&'a str, &'a str)>,
    pub moves: String,
}

/// `[Black "name"]`, and the rest of the line.
fn tag(line: &str) -> Option<((&str, &str), &str)> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let read: IResult<_, _> = delimited((char('['), space0), name, (space0, char('"'))).parse(line);
    let (rest, name) = read.ok()?;
    // Few writers escape a quote, so only the one before the bracket ends the value.
    let closes = |&at: &usize| rest[at + 1..].trim_start().starts_with(']');
    let end = rest.match_indices('"').map(|(at, _)| at).find(closes)?;
    Some(((name, &rest[..end]), rest[end + 1..].trim_start()[1..].trim_start()))
}

pub fn recognises(input: &Input) -> bool {
    input::numbered_lines(input.glance()).take(VOTERS).any(|(_, line)| tag(line).is_some())
}

/// The games of a text. One with tags lasts until the next tag or the next move 1.
pub fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let is_title = |line: &&str| tag(line).is_none() && !movetext::starts_as_moves(line);
    let mut lines =
        input::numbered_lines(text).map(|(_, line)| line).skip_while(is_title).peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
        let (mut entry, mut unclosed) = (Entry::default(), 0);
        while let Some(mut line) = lines.next_if(|line| match tag(line) {
            // A game with no moves ends where its first tag comes again. Edax repeats the date.
            Some(((name, _), _)) => {
                let is_first = |first: &(&str, _)| first.0 == name && name != "Date";
                entry.moves.is_empty() && !entry.tags.first().is_some_and(is_first)
            }
            None if entry.moves.is_empty() || unclosed > 0 || movetext::goes_on(line) => true,
            None => !entry.tags.is_empty() && !line.starts_with("1. "),
        }) {
            while let Some((found, rest)) = tag(line) {
                entry.tags.push(found);
                line = rest;
            }
            unclosed += line.matches(['{', '(']).count() as i64;
            unclosed -= line.matches(['}', ')']).count() as i64;
            entry.moves.extend([line, if line.is_empty() { "" } else { "\n" }]);
        }
        Some(entry)
    })
}

impl Entry<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|tag| tag.1.trim())
    }

    /// Gives a record what the tags say.
    pub fn describe(&self, record: &mut Record) {
        for (name, value) in &self.tags {
            if !["fen", "gametype"].iter().any(|known| name.eq_ignore_ascii_case(known)) {
                describe(record, name, &value.replace("\\\"", "\"").replace("\\\\", "\\"));
            }
        }
    }

    /// The game, from its FEN or else from the start of `variant`.
    pub fn replay(&self, variant: Variant, hint: Hint) -> Result<Builder, ReadError> {
        let mut game = match self.get("FEN") {
            Some(fen) => {
                let mut game = Builder::new(board::fen(fen)?);
                movetext::replay(&mut game, &self.moves).map(|()| game)?
            }
            None => lists::replay(&self.moves, variant, hint)?,
        };
        self.describe(&mut game.record);
        Ok(game)
    }
}

/// Gives a record one fact, by the name that it has in PGN or in the head of a table.
pub fn describe(record: &mut Record, name: &str, value: &str) {
    let (game, text) = (record.position().variant().game(), one_line(value));
    let header = &mut record.header;
    match &*name.replace(['_', ' '], "").to_ascii_lowercase() {
        _ if matches!(&*text, "" | "?" | "-" | "*") => {}
        "black" | "blackplayer" | "blackname" => record.players[0] = text,
        "white" | "whiteplayer" | "whitename" => record.players[1] = text,
        "blackelo" | "blackrank" | "blackrating" => header.ratings[0] = text,
        "whiteelo" | "whiterank" | "whiterating" => header.ratings[1] = text,
        "event" | "tournament" => header.event = text,
        "round" => header.round = text,
        "site" | "place" => header.place = text,
        // Edax writes two dates, of which the first may be the better.
        "date" | "year" if date::tidy(&text).len() > header.date.len() => {
            header.date = date::tidy(&text);
        }
        "date" | "year" => {}
        "result" if let Some(result) = Verdict::parse(&text, game) => {
            // `1-0` here must not cost a `34-30` after the moves its margin.
            let says_more =
                |old: &Verdict| old.outcome.winner().map(Outcome::win) == Some(result.outcome);
            record.stated = record.stated.filter(says_more).or(Some(result));
        }
        "timecontrol" if let Some(clock) = clock(&text) => header.clocks = [Some(clock); 2],
        _ => header.remark(name, &text),
    }
}

/// `300` or `300+2`, in seconds.
fn clock(text: &str) -> Option<Clock> {
    match text.split_once('+') {
        Some((time, increment)) => Clock::new(duration(time)?, duration(increment)?),
        None => Clock::new(duration(text)?, Duration::ZERO),
    }
}

/// The variant of the games in `text` that do not name one.
pub fn variant(text: &str, hint: Hint) -> Result<Variant, ReadError> {
    let first = Vec::from_iter(entries(text).take(VOTERS).filter(|it| it.get("FEN").is_none()));
    guess::variant(first.iter().map(|entry| &*entry.moves), hint)
}

pub fn read(input: &Input) -> Games<'_> {
    let variant = variant(input.text(), input.hint);
    let game = move |entry: Entry| Ok(entry.replay(variant.clone()?, input.hint)?.finish(input));
    Box::new(entries(input.text()).map(game))
}
