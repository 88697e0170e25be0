//! The report of a match between two engines.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::game_result::GameResult;
use super::header::EngineInfo;
use super::tally::Tally;
use crate::protocols::client::Termination;
use crate::stats::{Elo, Hypothesis, Pairs, Sprt};
use crate::types::Outcome;

/// The report, as text or as JSON.
#[derive(Serialize)]
#[serde(tag = "type", rename = "report")]
pub struct Summary<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    wins: u64,
    losses: u64,
    draws: u64,
    score: Option<f64>,
    pairs: Pairs,
    repeated_pairs: u64,
    elo: Option<Elo>,
    disc_margin: Option<f64>,
    sprt: Option<SprtState>,
    engines: [EngineSummary<'a>; 2],
}

/// What was played, and how much of it.
#[derive(Serialize)]
pub struct Heading<'a> {
    game: &'a str,
    size: usize,
    opening_rule: Option<&'a str>,
    pub games: u64,
    planned: u64,
}

impl<'a> Heading<'a> {
    pub fn of(tallies: &'a [Tally]) -> Self {
        let header = tallies.first().map(|tally| &tally.header);
        Self {
            game: header.map_or("", |header| &header.game),
            size: header.map_or(0, |header| header.size),
            opening_rule: header.and_then(|header| header.opening_rule.as_deref()),
            games: tallies.iter().map(Tally::count).sum(),
            planned: tallies.iter().map(Tally::planned).fold(0, u64::saturating_add),
        }
    }
}

impl fmt::Display for Heading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, size, opening_rule, games, planned } = self;
        let rule = opening_rule.map(|rule| format!(" with {rule}")).unwrap_or_default();
        let of = if games < planned { format!(" of {planned}") } else { String::new() };
        write!(f, "{game} {size}x{size}{rule}, {games}{of} games")
    }
}

#[derive(Serialize)]
struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    bounds: [f64; 2],
    accepted: Option<Hypothesis>,
}

#[derive(Serialize)]
struct EngineSummary<'a> {
    #[serde(flatten)]
    info: &'a EngineInfo,
    ms_per_move: Option<f64>,
    ms_per_game: Option<f64>,
    ms_longest_move: Option<f64>,
    #[serde(flatten)]
    incidents: Incidents,
}

/// An engine's late moves, and its losses that were not played out.
#[derive(Default, Serialize)]
pub struct Incidents {
    overruns: usize,
    ms_longest_overrun: Option<f64>,
    losses_by: BTreeMap<Termination, u64>,
}

impl Incidents {
    /// Adds those of an engine, 0 or 1, in a tally.
    pub fn add(&mut self, tally: &Tally, engine: usize) {
        let overruns = tally.overruns(engine);
        self.overruns += overruns.len();
        self.ms_longest_overrun =
            overruns.into_iter().chain(self.ms_longest_overrun).reduce(f64::max);
        let losses = tally.games().filter(|game| game.half_points() == 2 * engine);
        for game in losses.filter(|game| game.reason != Termination::Rules) {
            *self.losses_by.entry(game.reason).or_default() += 1;
        }
    }
}

impl Tally {
    pub fn summary(&self) -> Summary<'_> {
        let [losses, draws, wins] = self.counts(0);
        let variant = self.header.variant();
        let counts_discs = variant.is_ok_and(|variant| variant.game().profile().counts_discs);
        let played_out =
            self.games().filter(|game| counts_discs && game.reason == Termination::Rules);
        let margin = |game: &GameResult| match game.outcome() {
            Outcome::Win { margin: Some(discs), .. } => {
                f64::from(discs) * (game.half_points() as f64 - 1.0)
            }
            _ => 0.0,
        };
        Summary {
            heading: Heading::of(std::slice::from_ref(self)),
            wins,
            losses,
            draws,
            score: mean(self.games().map(|game| game.half_points() as f64 / 2.0)),
            pairs: self.pairs,
            repeated_pairs: self.repeated_pairs,
            elo: self.pairs.elo(),
            disc_margin: mean(played_out.map(margin)),
            sprt: self.header.sprt.map(|test| SprtState {
                test,
                llr: test.llr(self.pairs),
                bounds: test.bounds(),
                accepted: self.accepted,
            }),
            engines: [0, 1].map(|engine| EngineSummary::of(self, engine)),
        }
    }
}

impl<'a> EngineSummary<'a> {
    fn of(tally: &'a Tally, engine: usize) -> Self {
        let times = || tally.games().flat_map(move |game| game.times_of(engine));
        let mut incidents = Incidents::default();
        incidents.add(tally, engine);
        Self {
            info: &tally.header.engines[engine],
            ms_per_move: mean(times()),
            ms_per_game: mean(tally.games().map(|game| game.total_time_of(engine))),
            ms_longest_move: times().reduce(f64::max),
            incidents,
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { heading, wins, losses, draws, repeated_pairs, .. } = self;
        let [first, second] = self.engines.each_ref().map(|engine| &engine.info.name);
        writeln!(f, "{first} against {second}: {heading}")?;
        let Some(score) = self.score else { return Ok(()) };
        writeln!(f, "Score   {:.1}%: {wins} won, {losses} lost, {draws} drawn", 100.0 * score)?;
        if let Some(Elo { estimate, low, high }) = self.elo {
            let verdict = match (low > 0.0, high < 0.0) {
                (true, _) => format!("{first} is stronger"),
                (_, true) => format!("{second} is stronger"),
                _ => "too close to call".to_owned(),
            };
            writeln!(f, "Elo     {estimate:+.1}, 95% interval {low:+.1} to {high:+.1}: {verdict}")?;
            writeln!(f, "Pairs   {:?} with 0, 0.5, 1, 1.5 and 2 points", self.pairs.0)?;
        }
        if *repeated_pairs > 0 {
            let all = repeated_pairs + self.pairs.count();
            writeln!(
                f,
                "Repeats {repeated_pairs} of {all} pairs repeat another, and add nothing to Elo or SPRT"
            )?;
        }
        if let Some(margin) = self.disc_margin {
            writeln!(f, "Discs   {margin:+.2} a game")?;
        }
        if let Some(SprtState { test, llr, bounds: [lower, upper], accepted }) = &self.sprt {
            let verdict =
                accepted.map_or("undecided".to_owned(), |which| format!("{which:?} accepted"));
            write!(f, "SPRT    H0 {:+}, H1 {:+}: ", test.elo0, test.elo1)?;
            writeln!(f, "LLR {llr:.2}, bounds {lower:.2} and {upper:.2}: {verdict}")?;
        }
        self.engines.iter().try_for_each(|engine| engine.fmt(f))
    }
}

impl fmt::Display for EngineSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\n{}", self.info)?;
        if let (Some(per_move), Some(per_game), Some(longest)) =
            (self.ms_per_move, self.ms_per_game, self.ms_longest_move)
        {
            let per_game = per_game / 1000.0;
            writeln!(f, "  {per_move:.1} ms a move, {longest:.1} at most; {per_game:.3} s a game")?;
        }
        self.incidents.fmt(f)
    }
}

impl fmt::Display for Incidents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(longest) = self.ms_longest_overrun {
            let count = self.overruns;
            let overruns = if count == 1 { "overrun" } else { "overruns" };
            writeln!(
                f,
                "  {count} {overruns} of the time limit within the tolerance, {longest:.1} ms late at most"
            )?;
        }
        self.losses_by.iter().try_for_each(|(reason, count)| {
            writeln!(f, "  {count} lost by {}", reason.description())
        })
    }
}
