//! Which game an SGF tree is, on what board, and which way up.

use super::reading;
use super::values::Points;
use crate::games::{Game, Variant};
use crate::records::builder::Builder;
use crate::records::error::{ReadError, excerpt};
use crate::records::hint::{FREESTYLE, Hint, RENJU, STANDARD, sized};
use crate::records::notation::brackets::Parsed;
use crate::records::notation::rules;

/// SGF's board when it names neither game nor size.
const GO_SIZE: usize = 19;
const RENJU_SIZE: usize = 15;
/// What a tree from one of renju's tools may be, from the likeliest.
const RENJU_FIRST: [Game; 3] = [RENJU, FREESTYLE, STANDARD];

pub fn read(game: &Parsed, hint: Hint) -> Result<Builder, ReadError> {
    let size = game.get("SZ").map(size).transpose()?;
    let named = |name| rules::named(game.get(name)?).game;
    let kind = game.get("GM");
    let in_words = kind.filter(|kind| kind.starts_with(char::is_alphabetic)).and(named("GM"));
    let rule = named("RU").or(in_words);
    let five_in_a_row = |games: &[Game], size: usize, declared: Option<Game>| {
        Builder::first_that_fits(games, size, |variant| {
            reading::read(game, Points::upright(variant), declared != Some(variant.game()))
        })
    };
    match kind {
        Some("2") => {
            let variant =
                size.map_or(Ok(Variant::usual(Game::Reversi)), |n| sized(Game::Reversi, n))?;
            let read = |points| reading::read(game, points, false);
            read(Points::upright(variant)).or_else(|error| match error.move_number {
                Some(1) => read(Points::mirrored(variant)).or(Err(error)),
                _ => Err(error),
            })
        }
        _ if kind == Some("4") || in_words.is_some() => {
            let by_size = (size == Some(3)).then_some(Game::TicTacToe);
            // Only renju has fifth moves to offer.
            let likely = if game.get("5A").is_some() { &RENJU_FIRST[..] } else { &[FREESTYLE] };
            let games = rule.or(by_size).map_or_else(|| hint.rules_or(likely), |game| vec![game]);
            let hinted = hint.size_of(games[0]).filter(|&size| sized(games[0], size).is_ok());
            let usual = Variant::usual(games[0]).size().into();
            five_in_a_row(&games, size.or(hinted).unwrap_or(usual), size.and(rule))
        }
        // ZJRenju and the ORC server.
        Some("5") => {
            let games = rule.map_or(RENJU_FIRST.to_vec(), |rule| vec![rule]);
            five_in_a_row(&games, size.unwrap_or(RENJU_SIZE), Some(games[0]))
        }
        // Go's editors hold renju trees on a board that Go never uses.
        Some("1") if size == Some(RENJU_SIZE) => {
            let games = rule.map_or_else(|| hint.rules_or(&RENJU_FIRST), |rule| vec![rule]);
            five_in_a_row(&games, RENJU_SIZE, rule)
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
        let mut tries = ways.into_iter().map(|points| reading::read(game, points, true));
        let opens = |read: &Result<_, ReadError>| {
            read.as_ref().err().and_then(|error| error.move_number) != Some(1)
        };
        if let Some(read) = tries.find(opens) {
            return read;
        }
    }
    let other = if size == 3 { Game::TicTacToe } else { FREESTYLE };
    reading::read(game, Points::upright(sized(given.unwrap_or(other), size)?), true)
}

/// `15` or `15:15`.
fn size(text: &str) -> Result<usize, ReadError> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    let size = width.parse().ok().filter(|_| width == height);
    size.ok_or_else(|| ReadError::new(format_args!("SZ[{}] is no square board", excerpt(text))))
}
