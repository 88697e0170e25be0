//! Gomoku and renju from PlayOK, formerly Kurnik.
//!
//! It looks like PGN, but its two columns are the two seats and not the colours: `--` fills the
//! slot of a seat that waits, and `white` or `black` is the colour that a seat takes.

use super::pgn::{self, Entry};
use crate::games::Variant;
use crate::position::{Action, Opening, OpeningRule, Position};
use crate::records::builder::{Builder, Games};
use crate::records::error::ReadError;
use crate::records::hint::{Hint, RENJU, STANDARD, sized};
use crate::records::notation::movetext::{self, Token};
use crate::records::note::Note;
use crate::records::raw_file::{Input, VOTERS};
use crate::records::tree::NodeId;
use crate::records::verdict::Verdict;
use crate::types::{Colour, Move};

/// In renju these stones are the two fifth moves on offer, and the next is the one chosen.
const OFFERS: std::ops::Range<usize> = 4..6;

pub fn recognises(input: &Input) -> bool {
    pgn::entries(input.preview()).take(VOTERS).any(|entry| is_ours(&entry))
}

fn is_ours(entry: &Entry) -> bool {
    let tokens = || movetext::tokens(&entry.moves).map(|(_, token)| token);
    // The choice follows the third stone at the soonest, in a game with move numbers.
    let has_choice = tokens().take(10).skip(3).any(|token| matches!(token, Token::Choice(_)));
    size(entry).is_some() || entry.moves.starts_with("1.") && (has_choice || is_renju(entry))
}

/// `60,15` is five in a row on 15x15.
fn size(entry: &Entry) -> Option<usize> {
    let (kind, size) = entry.get("GameType")?.split_once(',')?;
    size.split(',').next()?.trim().parse().ok().filter(|_| matches!(kind.parse(), Ok(60..70)))
}

/// In renju the first seat places the first three stones, while the second waits.
fn is_renju(entry: &Entry) -> bool {
    let first = movetext::tokens(&entry.moves).take(2).map(|(text, _)| text.to_ascii_lowercase());
    first.eq(["h8", "--"])
}

pub fn read(input: &Input) -> Games<'_> {
    let other = pgn::variant(input.text(), input.hint);
    Box::new(pgn::entries(input.text()).map(move |entry| match is_ours(&entry) {
        true => five_in_a_row(&entry, input.hint),
        false => entry.replay(other.clone()?, input.hint),
    }))
}

fn five_in_a_row(entry: &Entry, hint: Hint) -> Result<Builder, ReadError> {
    let is_renju = is_renju(entry);
    // PlayOK's gomoku is played to exactly five.
    let rule = if is_renju { RENJU } else { hint.overriding_rule().unwrap_or(STANDARD) };
    let variant = sized(rule, size(entry).unwrap_or(Variant::usual(RENJU).size().into()))?;
    let mut game = Builder::on_board(variant, !is_renju && rule != STANDARD);
    let mut slot = 0;
    let mut stones = 0;
    let mut offers = Vec::new();
    let mut swapped = None;
    let mut swap2 = None;
    for (text, token) in movetext::tokens(&entry.moves) {
        match token {
            _ if text == "--" => {}
            Token::Choice(colour) => {
                let is_swap = colour.index() != slot % 2;
                swapped = Some(is_swap);
                swap2 = as_swap2(game.position(), is_swap).filter(|_| !is_renju);
            }
            Token::Move(Some(Move::Place(point))) if is_renju && OFFERS.contains(&stones) => {
                offers.push(point);
            }
            Token::Move(mv) => {
                let is_offered = mv.and_then(Move::point).is_some_and(|it| offers.contains(&it));
                if is_renju && stones == OFFERS.end && !is_offered {
                    return Err(game.fault(format_args!("{text} was not offered")));
                }
                game.play(None, mv, text, Note::default())?;
            }
            Token::Result => game.record.stated = Verdict::parse(text, variant.game()),
            Token::Comment => {
                game.edit_note(|note| note.remark(text[1..text.len() - 1].trim()));
                continue;
            }
            _ => return Err(game.unreadable(text)),
        }
        slot += 1;
        stones += usize::from(text != "--" && matches!(token, Token::Move(_)));
    }
    // Like RIF, the record lists only the offers that were turned down.
    offers.retain(|&offer| game.position().moves().get(4) != Some(&(Colour::Black, offer.into())));
    let record = &mut game.record;
    record.edit_note(NodeId::ROOT, |root| root.offers = offers);
    entry.describe(record);
    record.header.swaps = swapped.map_or("", |it| if it { "YES" } else { "NO" }).to_owned();
    swap2.inspect(|opening| record.note_opening(opening));
    if swapped == Some(true) {
        record.players.reverse();
        record.header.ratings.reverse();
        record.stated = record.stated.map(Verdict::swapped);
    }
    Ok(game)
}

/// The steps of Swap2, if the colours were settled after three stones or five.
fn as_swap2(position: &Position, is_swap: bool) -> Option<Opening> {
    let stones = position.moves().iter().filter_map(|(_, mv)| mv.point()).map(Action::Place);
    let answer = if is_swap { Action::Swap } else { Action::Keep };
    Opening::new(OpeningRule::SWAP2, position.variant()).ok()?.after(stones.chain([answer])).ok()
}
