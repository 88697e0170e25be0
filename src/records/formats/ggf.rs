//! GGF, the Reversi format of the GGS server and NBoard.

use std::time::Duration;

use nom::bytes::complete::take_till;
use nom::character::complete::{char, usize};
use nom::combinator::{all_consuming, opt};
use nom::number::complete::double;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::lists;
use crate::games::Game;
use crate::position::Position;
use crate::records::builder::{Builder, Games};
use crate::records::date;
use crate::records::error::{ReadError, Unwritable, excerpt, one_line};
pub use crate::records::header::Clock;
use crate::records::header::{duration, number};
use crate::records::hint::{Hint, sized};
use crate::records::notation::brackets::{self, Escapes, Parsed, Value};
use crate::records::notation::{board, movetext, rule_names};
use crate::records::note::{Note, Property};
use crate::records::parts::Part;
use crate::records::raw_file::{Input, Output, VOTERS};
use crate::records::record::Record;
use crate::records::tree::NodeId;
use crate::records::verdict::{Ending, Verdict};
use crate::types::{Colour, Grid, Move, Outcome};

/// The kind of match and its komi bids, which the root keeps as they are.
const MATCH_TAGS: [&str; 4] = ["TY", "KB", "KW", "KM"];

/// GGF names its game in words where SGF has a number.
pub(in crate::records) fn recognises(input: &Input) -> bool {
    let mut games = brackets::games(input.preview(), Escapes::None).take(VOTERS).flatten();
    games.next().is_some_and(|game| match game.get("GM") {
        Some(name) => {
            name.starts_with(char::is_alphabetic) && rule_names::read(name).game.is_none()
        }
        None => game.get("BO").is_some(),
    })
}

pub(in crate::records) fn read_file(input: &Input) -> Games<'_> {
    Box::new(brackets::games(input.text(), Escapes::None).map(|game| replay(&game?)))
}

/// The first game of a text.
pub fn read(text: &str) -> Result<Record, ReadError> {
    let input = Input::new(text.into(), None, Hint::default());
    let game = read_file(&input).next().ok_or_else(ReadError::no_game)??;
    Ok(game.finish(&input))
}

/// Black's and White's clocks at the start of a text's first game; `None` where there is none.
pub fn clocks(text: &str) -> [Option<Clock>; 2] {
    read(text).map(|record| record.header.clocks).unwrap_or_default()
}

fn replay(parsed: &Parsed) -> Result<Builder, ReadError> {
    let mut game = Builder::new(start(parsed)?);
    let size = game.position().variant().size().to_string();
    let mut kept = Vec::new();
    let clock_of = |own| clock(parsed.get(own).or(parsed.get("TI"))?);
    game.record.header.clocks = ["TB", "TW"].map(clock_of);
    for Value { name, text: raw } in parsed.values_of(0..parsed.trunk) {
        let record = &mut game.record;
        let text = one_line(raw);
        match &**name {
            "B" => play(&mut game, Colour::Black, &text)?,
            "W" => play(&mut game, Colour::White, &text)?,
            "PB" => record.players[0] = text,
            "PW" => record.players[1] = text,
            "RB" => record.header.ratings[0] = text,
            "RW" => record.header.ratings[1] = text,
            "PC" => record.header.place = text,
            "DT" => record.header.date = date::tidy(&text),
            "RE" => record.stated = verdict(&text, game_squares(record)),
            "GM" | "BO" => {}
            "TY" if text == size => {}
            "TI" | "TB" | "TW" if clock(&text).is_some() || !text.contains(is_nonzero_digit) => {}
            name if MATCH_TAGS.contains(&name) => {
                kept.push(Property { name: name.to_owned(), values: vec![text] });
            }
            name => record.header.remark(name, &text),
        }
    }
    game.record.edit_note(NodeId::ROOT, |root| root.properties = kept);
    Ok(game)
}

fn is_nonzero_digit(c: char) -> bool {
    matches!(c, '1'..='9')
}

fn game_squares(record: &Record) -> u8 {
    record.position().variant().size().pow(2)
}

fn start(game: &Parsed) -> Result<Position, ReadError> {
    if let Some(name) = game.get("GM").filter(|name| name.parse() != Ok(Game::Reversi)) {
        return Err(ReadError::new(format_args!("GM[{}] is not Othello", excerpt(name))));
    }
    let kind = game.get("TY").unwrap_or_default();
    if is_anti(kind) {
        return Err(ReadError::new("anti-Reversi is not supported"));
    }
    let Some(board) = game.get("BO") else {
        let size = size(kind.trim_start_matches(char::is_alphabetic)).map_or(8, |(_, size)| size);
        return Ok(Position::new(sized(Game::Reversi, size)?));
    };
    let (cells, size) = size(board).map_err(|_| ReadError::new("BO has no size"))?;
    let variant = sized(Game::Reversi, size)?;
    let mut cells = cells.chars();
    let side = cells.next_back().and_then(board::side);
    let grid = Grid::from_cells(variant.size(), cells.as_str()).map_err(ReadError::new)?;
    let side = side.ok_or_else(|| ReadError::new("BO has no side to move"))?;
    Ok(Position::set_up(variant, grid, side))
}

fn is_anti(kind: &str) -> bool {
    kind.contains(['a', 'A'])
}

fn size(input: &str) -> IResult<&str, usize> {
    usize(input)
}

fn play(game: &mut Builder, colour: Colour, text: &str) -> Result<(), ReadError> {
    let (_, (mv, score, time)) = annotated_move(text).map_err(|_| game.unreadable(text))?;
    let score = score.map(|score| for_side(colour, score));
    game.play(Some(colour), mv, text, Note { time, score, ..Note::default() })
}

/// Black's lead from a side's own, or the other way round.
fn for_side(colour: Colour, lead: f64) -> f64 {
    if colour == Colour::Black { lead } else { 0.0 - lead }
}

type Annotated = (Option<Move>, Option<f64>, Option<Duration>);

/// `f5`, `F5/-2.39/1.5` or `PA//0.01`: the move, its score for its player, and its time.
fn annotated_move(input: &str) -> IResult<&str, Annotated> {
    let field = || opt(preceded(char('/'), take_till(|c| c == '/')));
    all_consuming((movetext::named_move, field(), field()))
        .map(|(mv, score, time)| (mv, score.and_then(number), time.and_then(duration)))
        .parse(input)
}

/// `time/increment/grace`, as in `05:00//02:00`.
fn clock(text: &str) -> Option<Clock> {
    let mut parts = text.split('/').map(duration);
    let clock = Clock::new(parts.next()??, parts.next().flatten().unwrap_or_default())?;
    Some(Clock { grace: parts.next().flatten(), ..clock })
}

/// Black's lead, and `:r` or `:t` for a resignation or a loss on time.
fn verdict(text: &str, squares: u8) -> Option<Verdict> {
    let read: IResult<_, _> = double(text);
    let (ending, lead) = read.ok()?;
    let ending = match ending {
        ":r" | ":R" => Ending::Resignation,
        ":t" | ":T" => Ending::Time,
        _ => Ending::Score,
    };
    // Edax gives an unfinished game a score larger than the board.
    let is_whole_board = lead.abs() == f64::from(squares);
    // A resignation has a margin too, unless that only stands for none.
    let outcome =
        Verdict::from_lead(lead, if is_whole_board { ending } else { Ending::Score }).outcome;
    (lead.abs() <= f64::from(squares)).then_some(Verdict { outcome, ending })
}

pub(in crate::records) fn alters(record: &Record) -> Option<Part> {
    let mut names = record.players.iter().chain([&record.header.place, &record.header.event]);
    names.any(|name| name.contains(['[', ']'])).then_some(Part::Brackets)
}

pub(in crate::records) fn keeps(record: &Record, part: Part) -> bool {
    use Part::*;
    let is_kept = |(_, id)| {
        let properties = &record.note(id).properties;
        properties.is_empty() || id == NodeId::ROOT && match_tags(record).len() == properties.len()
    };
    match part {
        Event => record.header.place.is_empty(),
        Ratings => record.header.ratings.iter().all(|it| it.is_empty() || is_rating(it)),
        Other => record.header.remarks.is_empty() && record.tree.preorder().all(is_kept),
        Clock => record.header.clocks.iter().flatten().all(|clock| {
            let times = [clock.time, clock.increment, clock.grace.unwrap_or_default()];
            times.iter().all(|time| time.subsec_nanos() == 0)
        }),
        Result => {
            let squares = game_squares(record);
            verdict(&result_text(record.result(), squares), squares) == record.result()
        }
        _ => matches!(part, Times | Scores | Size | Names | Date | Place),
    }
}

pub(in crate::records) fn write_file(record: &Record, _: &Output) -> Result<String, Unwritable> {
    lists::only_reversi(record)?;
    Ok(write(record.clone()) + "\n")
}

/// A Reversi game on one line, for a match with this main time and increment.
pub fn write_timed(mut record: Record, clock: Option<(Duration, Duration)>) -> String {
    // NBoard grants two minutes of grace unless it is told of none.
    let clock =
        clock.map(|(time, increment)| Clock { time, increment, grace: Some(Duration::ZERO) });
    record.header.clocks = [clock; 2];
    write(record)
}

/// A Reversi game on one line, with only the tags that NBoard knows.
pub fn write(record: Record) -> String {
    let record = record.with_passes();
    let start = record.position().start();
    let header = &record.header;
    let size = start.variant().size();
    let result = result_text(record.result(), size * size);
    let [black_clock, white_clock] = header.clocks.map(clock_text);
    let is_even = black_clock == white_clock;
    let match_tags = match_tags(&record);
    let plain_kind = size.to_string();

    let place = if header.place.is_empty() { &header.event } else { &header.place };
    let mut tags = vec![("GM", "Othello"), ("PC", place)];
    let known = |&(_, text): &(&str, &str)| !text.is_empty();
    tags.extend(Some(("DT", &*header.date)).filter(known));
    tags.extend([("PB", &*record.players[0]), ("PW", &record.players[1])]);
    let ratings = [("RB", &*header.ratings[0]), ("RW", &header.ratings[1])];
    tags.extend(ratings.into_iter().filter(|(_, text)| is_rating(text)));
    tags.extend([("RE", &*result), (if is_even { "TI" } else { "TB" }, &black_clock)]);
    tags.extend((!is_even).then_some(("TW", &*white_clock)));
    tags.extend(if match_tags.is_empty() { vec![("TY", &*plain_kind)] } else { match_tags });

    // GGF has no way to escape a bracket.
    let plain = |text: &str| one_line(text).replace('[', "{").replace(']', "}");
    let mut out = "(;".to_owned();
    out.extend(tags.into_iter().map(|(name, text)| format!("{name}[{}]", plain(text))));
    out += &format!("BO[{size} {}]", board::write(&start).replace('X', "*"));
    for (colour, mv, note) in record.turns() {
        let score = note.score.map(|score| for_side(colour, score));
        out += &format!("{}[{}]", colour.initial(), annotated_text(mv, score, note.time));
    }
    out + ";)"
}

/// NBoard reads a rating as a number, which a rank such as `3d` is not.
fn is_rating(text: &str) -> bool {
    text.parse::<f64>().is_ok()
}

/// The root's [`MATCH_TAGS`], if they came from GGF.
fn match_tags(record: &Record) -> Vec<(&str, &str)> {
    let properties = record.note(NodeId::ROOT).properties.iter();
    let tags = properties.filter_map(|it| Some((&*it.name, &**it.values.first()?)));
    let mut tags = Vec::from_iter(tags.filter(|(name, _)| MATCH_TAGS.contains(name)));
    let kinds = || tags.iter().filter(|&&(name, _)| name == "TY");
    if kinds().count() != 1 || kinds().any(|(_, kind)| is_anti(kind)) {
        tags.clear();
    }
    tags
}

/// GGF's clocks have whole seconds: a dot sets off days, and NBoard reads `2.5` as 53 seconds.
/// Parts of a second are dropped, but a clock keeps one second, since `0` stands for no clock.
fn clock_text(clock: Option<Clock>) -> String {
    let Some(Clock { time, increment, grace }) = clock else { return "0".to_owned() };
    let text = |time: Duration| match time.as_secs() {
        seconds @ ..3600 => format!("{:02}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    };
    let increment = if increment.as_secs() == 0 { String::new() } else { text(increment) };
    let time = text(time.max(Duration::from_secs(1)));
    let grace = grace.map(text);
    format!("{time}/{increment}/{}", grace.unwrap_or_default()).trim_end_matches('/').to_owned()
}

/// `F5`, `PA` or `F5//1.250`.
pub fn move_text(mv: Move, time: Option<Duration>) -> String {
    annotated_text(mv, None, time)
}

fn annotated_text(mv: Move, score: Option<f64>, time: Option<Duration>) -> String {
    let name = mv.point().map_or("PA".to_owned(), |point| point.to_string());
    let score = score.map(|score| format!("{score:.2}")).unwrap_or_default();
    let time = time.map(|time| format!("{:.3}", time.as_secs_f64())).unwrap_or_default();
    format!("{name}/{score}/{time}").trim_end_matches('/').to_owned()
}

/// A move's name, with or without its score and time.
pub fn read_move(text: &str) -> Option<Move> {
    read_timed_move(text).map(|(mv, _)| mv)
}

/// The same, and the time if it has one.
pub fn read_timed_move(text: &str) -> Option<(Move, Option<Duration>)> {
    let (_, (mv, _, time)) = annotated_move(text).ok()?;
    Some((mv?, time))
}

/// GGF has no win without a margin, but a resignation or a loss on time counts as the whole board.
fn result_text(result: Option<Verdict>, squares: u8) -> String {
    let Some(Verdict { outcome, ending }) = result else { return "?".to_owned() };
    let Outcome::Win { winner, margin } = outcome else { return "+0.000".to_owned() };
    let sign = if winner == Colour::Black { '+' } else { '-' };
    let suffix = match ending {
        Ending::Score if margin.is_none() => return "?".to_owned(),
        Ending::Score => "",
        Ending::Time => ":t",
        Ending::Resignation | Ending::Forfeit => ":r",
    };
    format!("{sign}{}.000{suffix}", margin.unwrap_or(squares).min(squares))
}
