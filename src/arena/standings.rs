//! The standings of a tournament: a rating list and a crosstable.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use super::header::EngineInfo;
use super::scoreboard::Scoreboard;
use super::summary::{Heading, Incidents};
use crate::stats::{Elo, Ratings};

/// The standings, as text or as JSON.
#[derive(Serialize)]
#[serde(tag = "type", rename = "standings")]
pub struct Standings<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    repeated_pairs: u64,
    /// See [`Ratings::is_damped`].
    damped: bool,
    /// Best first.
    engines: Vec<Standing<'a>>,
}

#[derive(Serialize)]
struct Standing<'a> {
    #[serde(flatten)]
    info: &'a EngineInfo,
    #[serde(flatten)]
    total: Results,
    score: Option<f64>,
    elo: Option<Elo>,
    /// By the opponent's name.
    against: BTreeMap<&'a str, Results>,
    #[serde(flatten)]
    incidents: Incidents,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Results {
    games: u64,
    points: f64,
    wins: u64,
    losses: u64,
    draws: u64,
}

impl Results {
    fn add(&mut self, [losses, draws, wins]: [u64; 3]) {
        self.games += losses + draws + wins;
        self.points += wins as f64 + draws as f64 / 2.0;
        self.wins += wins;
        self.losses += losses;
        self.draws += draws;
    }
}

impl<'a> Standings<'a> {
    pub fn of(scoreboard: &'a Scoreboard) -> Self {
        let (results, repeated_pairs) = scoreboard.head_to_heads();
        let ratings = Ratings::fit(scoreboard.engines.len(), &results);
        let standing = |engine| {
            let elo = ratings.as_ref().and_then(|ratings| ratings.elo[engine]);
            Standing::of(scoreboard, engine, elo)
        };
        let mut engines = Vec::from_iter((0..scoreboard.engines.len()).map(standing));
        let rank = |it: &Standing| it.elo.map(|elo| elo.estimate).or(it.score).unwrap_or(f64::MIN);
        // Equals must not follow the order of the files, nor the rounding errors that depend on it.
        engines.sort_by_key(|it| {
            let EngineInfo { command, name, .. } = it.info;
            (Reverse((rank(it) * 1e6).round() as i64), command, name)
        });
        let damped = ratings.is_some_and(|ratings| ratings.is_damped);
        Self { heading: Heading::of(&scoreboard.tallies), repeated_pairs, damped, engines }
    }

    /// The rating list with the crosstable beside it.
    fn table(&self) -> Table {
        let ranks = (1..=self.engines.len()).map(|rank| rank.to_string());
        let titles = ["", "Engine", "Elo", "95%", "Score", "Games"].map(str::to_owned);
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(titles.into_iter().chain(ranks.clone()));
        for (engine, rank) in self.engines.iter().zip(ranks) {
            let own = [
                Some(rank),
                Some(engine.info.name.clone()),
                engine.elo.map(|elo| format!("{:+}", elo.estimate.round() + 0.0)),
                engine.elo.map(|elo| format!("±{:.0}", elo.high - elo.estimate)),
                engine.score.map(|score| format!("{:.1}%", 100.0 * score)),
                Some(engine.total.games.to_string()),
            ];
            let against = self.engines.iter().map(|other| {
                let results = engine.against.get(&*other.info.name)?;
                Some(format!("{}/{}", results.points, results.games))
            });
            table
                .add_row(own.into_iter().chain(against).map(|cell| cell.unwrap_or("-".to_owned())));
        }
        for (at, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            let alignment = if at == 1 { CellAlignment::Left } else { CellAlignment::Right };
            column.set_cell_alignment(alignment);
        }
        table
    }
}

impl<'a> Standing<'a> {
    fn of(scoreboard: &'a Scoreboard, engine: usize, elo: Option<Elo>) -> Self {
        let mut total = Results::default();
        let mut against = BTreeMap::<_, Results>::new();
        let mut incidents = Incidents::default();
        for tally in scoreboard.tallies() {
            let Some(side) = tally.engines.iter().position(|&it| it == engine) else { continue };
            total.add(tally.counts(side));
            let opponent = &scoreboard.engines[tally.engines[1 - side]];
            against.entry(&*opponent.name).or_default().add(tally.counts(side));
            incidents.add(tally, side);
        }
        let score = (total.games > 0).then(|| total.points / total.games as f64);
        Self { info: &scoreboard.engines[engine], total, score, elo, against, incidents }
    }
}

impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { heading, repeated_pairs, damped, engines } = self;
        writeln!(f, "{} engines: {heading}\n", engines.len())?;
        writeln!(f, "{}\n", self.table().trim_fmt())?;
        let mut note = |text: &str| writeln!(f, "{text}.\n");
        if *repeated_pairs > 0 {
            note(&format!(
                "Repeated pairs of games, which add nothing to the ratings: {repeated_pairs}"
            ))?;
        }
        if *damped {
            note("A clean sweep has no finite rating, so the fit adds a draw to each pairing")?;
        } else if heading.games > 0 && engines.iter().all(|engine| engine.elo.is_none()) {
            note("There are no ratings, because no chain of games joins all the engines")?;
        }
        engines.iter().try_for_each(|engine| write!(f, "{}\n{}", engine.info, engine.incidents))
    }
}
