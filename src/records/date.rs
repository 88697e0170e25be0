//! Dates, which each format writes in its own way. SGF takes only ISO dates.

use nom::bytes::complete::{is_a, take_while_m_n};
use nom::character::complete::{one_of, space0};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use time::{Date, Month, UtcDateTime};

use super::error::one_line;
use super::notation::movetext::narrow;

/// What a record stores for a file's date: the ISO date if that says as much, or else the text.
pub(super) fn tidy(text: &str) -> String {
    let text = one_line(text);
    match year_first(&text.chars().map(narrow).collect::<String>()) {
        Some((date, "")) => date,
        // PGN's `????.??.??`, and Edax's `0.0.0`.
        _ if text.chars().all(|c| "?.-0".contains(c)) => String::new(),
        _ => text,
    }
}

/// The value of SGF's `DT`. A date with the day or month first is ambiguous, and has none.
pub(super) fn iso(text: &str) -> Option<String> {
    if matches!(text.len(), 9 | 10)
        && let Ok(unix_seconds) = text.parse::<u32>()
    {
        return Some(
            UtcDateTime::from_unix_timestamp(unix_seconds.into()).ok()?.date().to_string(),
        );
    }
    let text = String::from_iter(text.chars().map(narrow));
    let (date, rest) = year_first(&text)?;
    // SGF lists the days of a long game: `1996-05-06,07,08`.
    let is_day = |day: &str| !day.is_empty() && day.chars().all(|c| c.is_ascii_digit() || c == '-');
    let is_list = rest.strip_prefix(',').is_some_and(|days| days.split(',').all(is_day));
    Some(if is_list { date + rest } else { date })
}

/// The year, wherever in the date it stands.
pub(super) fn year(text: &str) -> Option<u16> {
    let four_digits = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4)?.parse().ok()
    };
    four_digits(text).or_else(|| four_digits(&iso(text)?)).filter(|&year| year > 0)
}

/// The date that opens `2003.12.15_12:33`, `2003/8/2`, `2003年8月2日`, `20030802` or `2003.??.??`, and the rest.
fn year_first(text: &str) -> Option<(String, &str)> {
    let digits = |least, most| {
        take_while_m_n(least, most, |c: char| c.is_ascii_digit()).map_res(str::parse::<u16>)
    };
    let known = digits(1, 2).map(|number| Some(number as u8).filter(|&number| number > 0));
    let mut part =
        opt(preceded((space0, one_of("-./年月년월"), space0), known.or(is_a("?").map(|_| None))));
    let read: IResult<_, _> = digits(4, 4).parse(text);
    let (rest, year) = read.ok()?;
    let packed: IResult<_, _> = (digits(2, 2), digits(2, 2)).parse(rest);
    let (rest, month, day) = if let Ok((rest, (month, day))) = packed {
        (rest, Some(month as u8), Some(day as u8))
    } else {
        let (rest, month) = part.parse(rest).ok()?;
        let (rest, day) = part.parse(rest).ok()?;
        (rest, month.flatten(), day.flatten())
    };
    if year == 0 || rest.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let date = match (month.map(Month::try_from).transpose().ok()?, day) {
        (Some(month), Some(day)) => {
            Date::from_calendar_date(year.into(), month, day).ok()?.to_string()
        }
        (Some(month), None) => format!("{year:04}-{:02}", u8::from(month)),
        (None, _) => format!("{year:04}"),
    };
    Some((date, rest.trim_start_matches([' ', '年', '月', '日', '号', '년', '월', '일'])))
}
