//! Which game an SGF tree is, on what board, and which way up.

use super::reader;
use super::values::{OFFERS, Points};
use crate::games::{Game, Variant};
use crate::records::builder::Builder;
use crate::records::error::{ReadError, excerpt};
use crate::records::hint::{FREESTYLE, Hint, RENJU, sized};
use crate::records::notation::brackets::Parsed;
use crate::records::notation::rule_names;

/// SGF's board when it names neither game nor size.
const GO_SIZE: usize = 19;
const RENJU_SIZE: usize = 15;

pub fn read(game: &Parsed, hint: Hint) -> Result<Builder, ReadError> {
    let size = game.get("SZ").map(size).transpose()?;
    let named = |name| rule_names::read(game.get(name)?).game;
    let kind = game.get("GM");
    let in_words = kind.filter(|kind| kind.starts_with(char::is_alphabetic)).and(named("GM"));
    let is_implied = game.get("RU").is_some_and(|name| rule_names::read(name).is_implied);
    let rule = hint.overriding_rule().filter(|_| is_implied).or(named("RU")).or(in_words);
    let five_in_a_row = |rule: Game, size: usize, is_assumed: bool| {
        reader::read(game, Points::upright(sized(rule, size)?), is_assumed)
    };
    match kind {
        Some("2") => {
            let variant =
                size.map_or(Ok(Variant::usual(Game::Reversi)), |n| sized(Game::Reversi, n))?;
            let read = |points| reader::read(game, points, false);
            read(Points::upright(variant)).or_else(|error| match error.move_number {
                Some(1) => read(Points::mirrored(variant)).or(Err(error)),
                _ => Err(error),
            })
        }
        _ if kind == Some("4") || in_words.is_some() => {
            let by_size = (size == Some(3)).then_some(Game::TicTacToe);
            // Only renju has fifth moves to offer.
            let by_offers = game.get("5A").or(game.get(OFFERS)).map(|_| RENJU);
            let likely = hint.gomoku().or(by_offers).or(named("OR")).unwrap_or(FREESTYLE);
            let chosen = rule.or(by_size).unwrap_or(likely);
            let hinted = hint.size_of(chosen).filter(|&size| sized(chosen, size).is_ok());
            let usual = Variant::usual(chosen).size().into();
            let mut read = five_in_a_row(chosen, size.or(hinted).unwrap_or(usual), rule.is_none())?;
            read.record.assumes_size = size.is_none();
            Ok(read)
        }
        // ZJRenju and the ORC server. Their users play gomoku too, and have to say so.
        Some("5") => {
            let size = size.unwrap_or(RENJU_SIZE);
            let read = five_in_a_row(rule.unwrap_or(RENJU), size, false);
            let is_whole = read.as_ref().is_ok_and(|read| !read.is_cut());
            match hint.gomoku().filter(|&hinted| hinted != RENJU && rule.is_none() && !is_whole) {
                Some(hinted) => five_in_a_row(hinted, size, true),
                None => read,
            }
        }
        // Go's editors hold renju trees on a board that Go never uses.
        Some("1") if size == Some(RENJU_SIZE) => {
            five_in_a_row(rule.or(hint.gomoku()).unwrap_or(RENJU), RENJU_SIZE, rule.is_none())
        }
        Some("1") if rule.or(hint.game).is_none() => {
            Err(ReadError::new("GM[1] is Go; if it is another game, name that game"))
        }
        None | Some("1") => unnamed(game, size.or(hint.size).unwrap_or(GO_SIZE), rule, hint),
        Some(other) => Err(ReadError::new(format_args!(
            "GM[{}] is neither Reversi (2) nor gomoku (4)",
            excerpt(other)
        ))),
    }
}

/// GoGui names no game.
fn unnamed(
    game: &Parsed,
    size: usize,
    rule: Option<Game>,
    hint: Hint,
) -> Result<Builder, ReadError> {
    let fits = |&game: &Game| sized(game, size).is_ok();
    let given = rule.filter(fits).or(hint.game.filter(fits));
    if let Ok(variant) = sized(Game::Reversi, size)
        && given.is_none_or(|game| game == variant.game())
    {
        let ways = [Points::mirrored(variant), Points::upright(variant)];
        let mut tries = ways.into_iter().map(|points| reader::read(game, points, true));
        let opens = |read: &Result<_, ReadError>| {
            read.as_ref().err().and_then(|error| error.move_number) != Some(1)
        };
        if let Some(read) = tries.find(opens) {
            return read;
        }
    }
    let other = if size == 3 { Game::TicTacToe } else { FREESTYLE };
    reader::read(
        game,
        Points::upright(sized(given.unwrap_or(other), size)?),
        rule.is_none() || given != rule,
    )
}

/// `15` or `15:15`.
fn size(text: &str) -> Result<usize, ReadError> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    let size = width.parse().ok().filter(|_| width == height);
    size.ok_or_else(|| ReadError::new(format_args!("SZ[{}] is no square board", excerpt(text))))
}
