//! What a tournament shows: one rating list, and the crosstable.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::field::Field;
use super::header::Contestant;
use super::played::Reason;
use crate::stats::{Elo, Ratings};

/// The standings, as text or as JSON.
#[derive(Serialize)]
#[serde(tag = "type", rename = "standings")]
pub struct Standings<'a> {
    #[serde(skip)]
    title: String,
    game: &'a str,
    size: usize,
    opening_rule: Option<&'a str>,
    games: u64,
    planned: u64,
    /// See [`Ratings::is_damped`].
    damped: bool,
    /// Best first.
    engines: Vec<Standing<'a>>,
}

#[derive(Serialize)]
struct Standing<'a> {
    #[serde(flatten)]
    contestant: &'a Contestant,
    #[serde(flatten)]
    total: Results,
    score: Option<f64>,
    elo: Option<Elo>,
    /// By the opponent's name.
    against: BTreeMap<&'a str, Results>,
    /// The losses that were not played out.
    losses_by: BTreeMap<Reason, u64>,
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
    pub fn of(field: &'a Field) -> Self {
        let encounters = field.pairings().iter().map(|(pairing, tally)| tally.encounter(*pairing));
        let ratings = Ratings::fit(field.engines().len(), &Vec::from_iter(encounters));
        let standing = |engine| {
            let elo = ratings.as_ref().and_then(|ratings| ratings.elo[engine]);
            Standing::of(field, engine, elo)
        };
        let mut engines = Vec::from_iter((0..field.engines().len()).map(standing));
        let rank = |it: &Standing| it.elo.map(|elo| elo.estimate).or(it.score).unwrap_or(f64::MIN);
        // Equals must not follow the order of the files, nor the rounding errors that depend on it.
        engines.sort_by_key(|it| {
            let Contestant { command, name, .. } = it.contestant;
            (Reverse((rank(it) * 1e6).round() as i64), command, name)
        });
        let header = field.tallies().next().map(|tally| tally.header());
        Self {
            title: header.map(|header| header.title()).unwrap_or_default(),
            opening_rule: header.and_then(|header| header.opening_rule.as_deref()),
            game: header.map_or("", |header| &header.game),
            size: header.map_or(0, |header| header.size),
            games: field.tallies().map(|tally| tally.games().count() as u64).sum(),
            planned: field.tallies().map(|tally| tally.planned()).fold(0, u64::saturating_add),
            damped: ratings.is_some_and(|ratings| ratings.is_damped),
            engines,
        }
    }

    /// The rating list with the crosstable beside it, a cell at a time.
    fn table(&self) -> Vec<Vec<String>> {
        let ranks = (1..=self.engines.len()).map(|rank| rank.to_string());
        let titles = ["", "Engine", "Elo", "95%", "Score", "Games"].map(str::to_owned);
        let rows = self.engines.iter().zip(ranks.clone()).map(|(engine, rank)| {
            let or_dash = |text: Option<String>| text.unwrap_or("-".to_owned());
            let own = [
                rank,
                engine.contestant.name.clone(),
                or_dash(engine.elo.map(|elo| format!("{:+}", elo.estimate.round() + 0.0))),
                or_dash(engine.elo.map(|elo| format!("±{:.0}", elo.high - elo.estimate))),
                or_dash(engine.score.map(|score| format!("{:.1}%", 100.0 * score))),
                engine.total.games.to_string(),
            ];
            let met = self.engines.iter().map(|other| engine.against.get(&*other.contestant.name));
            let cells =
                met.map(|met| or_dash(met.map(|met| format!("{}/{}", met.points, met.games))));
            own.into_iter().chain(cells).collect()
        });
        [titles.into_iter().chain(ranks).collect()].into_iter().chain(rows).collect()
    }
}

impl<'a> Standing<'a> {
    fn of(field: &'a Field, engine: usize, elo: Option<Elo>) -> Self {
        let (mut total, mut against, mut losses_by) =
            (Results::default(), BTreeMap::<_, Results>::new(), BTreeMap::new());
        for (pairing, tally) in field.pairings() {
            let Some(side) = pairing.iter().position(|&it| it == engine) else { continue };
            total.add(tally.counts(side));
            against
                .entry(&*field.engines()[pairing[1 - side]].name)
                .or_default()
                .add(tally.counts(side));
            for (reason, count) in tally.losses_by(side) {
                *losses_by.entry(reason).or_default() += count;
            }
        }
        let score = (total.games > 0).then(|| total.points / total.games as f64);
        Self { contestant: &field.engines()[engine], total, score, elo, against, losses_by }
    }
}

impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { title, games, planned, engines, .. } = self;
        let of = if games < planned { format!(" of {planned}") } else { String::new() };
        writeln!(f, "{} engines: {title}, {games}{of} games\n", engines.len())?;
        let table = self.table();
        for row in &table {
            for (column, cell) in row.iter().enumerate() {
                let width = table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
                match column {
                    0 => write!(f, "{cell:>width$}")?,
                    1 => write!(f, "  {cell:<width$}")?,
                    _ => write!(f, "  {cell:>width$}")?,
                }
            }
            writeln!(f)?;
        }
        if self.damped {
            writeln!(
                f,
                "\nA clean sweep has no finite rating, so the fit adds a draw to each pairing."
            )?;
        } else if *games > 0 && engines.iter().all(|engine| engine.elo.is_none()) {
            writeln!(
                f,
                "\nThere are no ratings, because no chain of games joins all the engines."
            )?;
        }
        writeln!(f)?;
        for engine in engines {
            writeln!(f, "{}", engine.contestant)?;
            for (reason, count) in &engine.losses_by {
                writeln!(f, "  {count} lost by {}", reason.words())?;
            }
        }
        Ok(())
    }
}
