//! Counts a match's games, and says what they show.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::header::{Contestant, Header, Pairing};
use super::played::{Played, Reason};
use crate::records::sgf;
use crate::stats::{Elo, Encounter, Hypothesis, Pairs, Sprt};
use crate::types::Outcome;

/// The games so far. Everything is counted for the first engine.
pub struct Tally {
    header: Header,
    games: BTreeMap<u64, Played>,
    /// Losses, draws and wins.
    counts: [u64; 3],
    pairs: Pairs,
    /// The first verdict stands, whatever the games that were in progress then bring.
    accepted: Option<Hypothesis>,
}

/// The first engine's half points from a game.
fn half_points(game: &Played) -> usize {
    game.outcome().winner().map_or(1, |winner| 2 - 2 * game.engine_of(winner))
}

impl Tally {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            games: BTreeMap::new(),
            counts: [0; 3],
            pairs: Pairs::default(),
            accepted: None,
        }
    }

    /// Counts a game, unless it has been counted.
    pub fn add(&mut self, game: Played) -> bool {
        if self.games.contains_key(&game.index()) {
            return false;
        }
        self.counts[half_points(&game)] += 1;
        if let Some(twin) = self.games.get(&(game.index() ^ 1)) {
            self.pairs.0[half_points(&game) + half_points(twin)] += 1;
            self.accepted = self.accepted.or_else(|| self.header.sprt?.accepts(self.pairs));
        }
        self.games.insert(game.index(), game).is_none()
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn header_mut(&mut self) -> &mut Header {
        &mut self.header
    }

    /// The losses, draws and wins of the first engine, 0, or of the second.
    pub fn counts(&self, engine: usize) -> [u64; 3] {
        let [losses, draws, wins] = self.counts;
        if engine == 0 { [losses, draws, wins] } else { [wins, draws, losses] }
    }

    pub fn encounter(&self, engines: Pairing) -> Encounter {
        let mut singles = [0; 3];
        let unpaired = self.games().filter(|game| self.game(game.index() ^ 1).is_none());
        unpaired.for_each(|game| singles[half_points(game)] += 1);
        Encounter { engines, pairs: self.pairs, singles }
    }

    pub fn planned(&self) -> u64 {
        self.header.games.max(self.games.keys().next_back().map_or(0, |index| index + 1))
    }

    /// An engine's losses that were not played out.
    pub fn losses_by(&self, engine: usize) -> BTreeMap<Reason, u64> {
        let mut losses_by = BTreeMap::new();
        for game in self.games().filter(|game| half_points(game) == 2 * engine) {
            *losses_by.entry(game.reason).or_default() += 1;
        }
        losses_by.remove(&Reason::Rules);
        losses_by
    }

    pub fn game(&self, index: u64) -> Option<&Played> {
        self.games.get(&index)
    }

    pub fn games(&self) -> impl Iterator<Item = &Played> {
        self.games.values()
    }

    pub fn is_decided(&self) -> bool {
        self.accepted.is_some()
    }

    /// Every game, in order.
    pub fn sgf(&self) -> anyhow::Result<String> {
        self.games().map(|game| Ok(sgf::write(&game.record(&self.header)?))).collect()
    }

    /// A few words for the progress bar.
    pub fn standing(&self) -> String {
        let [losses, draws, wins] = self.counts;
        let llr = self.header.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(self.pairs)));
        format!("+{wins} -{losses} ={draws}{}", llr.unwrap_or_default())
    }

    pub fn summary(&self) -> Summary<'_> {
        let [losses, draws, wins] = self.counts;
        let games = self.games.len() as u64;
        let variant = self.header.variant();
        let counts_discs = variant.is_ok_and(|variant| variant.game().profile().counts_discs);
        let played_out = self.games().filter(|game| counts_discs && game.reason == Reason::Rules);
        let lead = |game: &Played| match game.outcome() {
            Outcome::Win { margin: Some(discs), .. } => {
                f64::from(discs) * (half_points(game) as f64 - 1.0)
            }
            _ => 0.0,
        };
        Summary {
            title: self.header.title(),
            game: &self.header.game,
            opening_rule: self.header.opening_rule.as_deref(),
            size: self.header.size,
            games,
            planned: self.planned(),
            wins,
            losses,
            draws,
            score: mean(self.games().map(|game| half_points(game) as f64 / 2.0)),
            pairs: self.pairs,
            elo: self.pairs.elo(),
            disc_margin: mean(played_out.map(lead)),
            sprt: self.header.sprt.map(|test| SprtState {
                test,
                llr: test.llr(self.pairs),
                bounds: test.bounds(),
                accepted: self.accepted,
            }),
            engines: [0, 1].map(|engine| self.usage(engine)),
        }
    }

    fn usage(&self, engine: usize) -> Usage<'_> {
        let times = || self.games().flat_map(move |game| game.times_of(engine));
        Usage {
            contestant: &self.header.engines[engine],
            ms_per_move: mean(times()),
            ms_per_game: mean(self.games().map(|game| game.total_time_of(engine))),
            ms_longest_move: times().reduce(f64::max),
            losses_by: self.losses_by(engine),
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The report, as text or as JSON.
#[derive(Serialize)]
#[serde(tag = "type", rename = "report")]
pub struct Summary<'a> {
    #[serde(skip)]
    title: String,
    game: &'a str,
    size: usize,
    opening_rule: Option<&'a str>,
    games: u64,
    planned: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    score: Option<f64>,
    pairs: Pairs,
    elo: Option<Elo>,
    disc_margin: Option<f64>,
    sprt: Option<SprtState>,
    engines: [Usage<'a>; 2],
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
struct Usage<'a> {
    #[serde(flatten)]
    contestant: &'a Contestant,
    ms_per_move: Option<f64>,
    ms_per_game: Option<f64>,
    ms_longest_move: Option<f64>,
    /// The losses that were not played out.
    losses_by: BTreeMap<Reason, u64>,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { title, games, planned, wins, losses, draws, .. } = self;
        let [first, second] = self.engines.each_ref().map(|engine| &engine.contestant.name);
        let of = if games < planned { format!(" of {planned}") } else { String::new() };
        writeln!(f, "{first} against {second}: {title}, {games}{of} games")?;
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

impl fmt::Display for Usage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\n{}", self.contestant)?;
        if let (Some(per_move), Some(per_game), Some(longest)) =
            (self.ms_per_move, self.ms_per_game, self.ms_longest_move)
        {
            let per_game = per_game / 1000.0;
            writeln!(f, "  {per_move:.1} ms a move, {longest:.1} at most; {per_game:.3} s a game")?;
        }
        self.losses_by
            .iter()
            .try_for_each(|(reason, n)| writeln!(f, "  {n} lost by {}", reason.words()))
    }
}
