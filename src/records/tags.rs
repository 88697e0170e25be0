//! A game's header as named values: PGN's tags, the columns of a table, and `Name: value` lines.

use std::time::Duration;

use super::builder::Builder;
use super::date;
use super::error::{ReadError, one_line};
use super::header::{Clock, XOT, duration, seconds_text};
use super::hint::sized;
use super::parts::Part;
use super::record::Record;
use super::verdict::{Ending, Verdict};
use crate::games::{Game, Variant};
use crate::position::Position;
use crate::types::Outcome;

const TERMINATIONS: [(&str, Ending); 3] = [
    ("resignation", Ending::Resignation),
    ("time forfeit", Ending::Time),
    ("forfeit", Ending::Forfeit),
];

/// The start of a game, as its `Variant` and `Size` declare it, or else of the one `assumed`.
pub fn start<'a>(
    get: impl Fn(&str) -> Option<&'a str>,
    assumed: Variant,
) -> Result<Builder, ReadError> {
    let is_xot = |name: &str| name.eq_ignore_ascii_case(XOT);
    let game = |name: &str| if is_xot(name) { Some(Game::Reversi) } else { name.parse().ok() };
    let Some(game) = get("Variant").and_then(game) else { return Ok(Builder::assuming(assumed)) };
    let size = get("Size").and_then(|size| size.parse().ok());
    let variant = size.map_or(Ok(Variant::usual(game)), |size| sized(game, size))?;
    Ok(Builder::new(Position::new(variant)))
}

impl Record {
    /// Takes one named value. One that has no field becomes a remark.
    pub(super) fn describe(&mut self, name: &str, value: &str) {
        let variant = self.position().variant();
        let text = one_line(value);
        let header = &mut self.header;
        match &*name.replace(['_', ' '], "").to_ascii_lowercase() {
            _ if matches!(&*text, "" | "?" | "-" | "*") => {}
            "black" | "blackplayer" | "blackname" => self.players[0] = text,
            "white" | "whiteplayer" | "whitename" => self.players[1] = text,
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
            "variant" if text.eq_ignore_ascii_case(XOT) => header.opening_rule = XOT.to_owned(),
            "variant" if text.parse() == Ok(variant.game()) => {}
            "size" if text.parse() == Ok(variant.size()) => {}
            "result" if let Some(result) = Verdict::parse(&text, variant.game()) => {
                // `1-0` here must not cost a `34-30` after the moves its margin.
                let says_more =
                    |old: &Verdict| old.outcome.winner().map(Outcome::win) == Some(result.outcome);
                self.stated = self.stated.filter(says_more).or(Some(result));
            }
            "termination"
                if let Some(stated) = &mut self.stated
                    && let Some(known) = TERMINATIONS.iter().find(|it| text == it.0) =>
            {
                stated.ending = known.1;
            }
            "timecontrol" if let Some(clock) = clock(&text) => header.clocks = [Some(clock); 2],
            _ => header.remark(name, &text),
        }
    }

    /// Every tag that we write, always in this order, with `result` as the format has it.
    /// An unknown value is empty.
    pub(super) fn tags(&self, result: String) -> [(&'static str, String); 13] {
        let header = &self.header;
        let variant = self.position().variant();
        let ending = self.result().map(|result| result.ending);
        let termination = TERMINATIONS.iter().find(|it| Some(it.1) == ending).map_or("", |it| it.0);
        let time_control = self.shared_clock().map(|Clock { time, increment, .. }| {
            format!("{}+{}", seconds_text(time), seconds_text(increment))
        });
        [
            ("Event", header.event.clone()),
            ("Site", header.place.clone()),
            ("Date", header.date.clone()),
            ("Round", header.round.clone()),
            ("Black", self.players[0].clone()),
            ("White", self.players[1].clone()),
            ("Result", result),
            ("Termination", termination.to_owned()),
            ("BlackElo", header.ratings[0].clone()),
            ("WhiteElo", header.ratings[1].clone()),
            ("TimeControl", time_control.unwrap_or_default()),
            ("Variant", if self.is_xot() { XOT } else { variant.game().name() }.to_owned()),
            ("Size", variant.size().to_string()),
        ]
    }

    /// Whether [`Self::tags`] holds this part. The result is for each format to judge.
    pub(super) fn is_in_tags(&self, part: Part) -> bool {
        use Part::*;
        match part {
            Clock => self.shared_clock().is_some(),
            Opening => self.is_xot(),
            _ => matches!(part, Rule | Size | Names | Ratings | Date | Place | Event | Round),
        }
    }

    /// The clock of both sides, if a time and an increment say all of it.
    fn shared_clock(&self) -> Option<Clock> {
        let [black, white] = self.header.clocks;
        black.filter(|clock| black == white && clock.grace.is_none())
    }
}

/// `300` or `300+2`, in seconds.
fn clock(text: &str) -> Option<Clock> {
    match text.split_once('+') {
        Some((time, increment)) => Clock::new(duration(time)?, duration(increment)?),
        None => Clock::new(duration(text)?, Duration::ZERO),
    }
}
