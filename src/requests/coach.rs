//! `coach`: where a player goes wrong over many games, and exercises made of the mistakes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::{RequestError, Result};
use super::fields::{DEFAULT_TIME, Limits};
use crate::engine::Searcher;
use crate::games::Variant;
use crate::records::{Record, Tree};
use crate::review::{Exercise, Explorer, PlayerReport, Query, Review, identity, worksheet};
use crate::search::Stop;
use crate::types::Colour;

/// Asks for a report on one player's games, for exercises, or for both. The limits are as in `review`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CoachRequest {
    records: Vec<Tree>,
    /// Reports on this player's games alone. Part of the name will do, in any case.
    player: Option<String>,
    /// Takes that player's games with this colour. With no name, reports on this side of every game.
    colour: Option<Colour>,
    /// Makes a problem of each mistake that has one clear answer.
    #[serde(default)]
    exercises: bool,
    /// Marks none of this many first stones. By default those are the ones that were prescribed.
    opening: Option<usize>,
    /// The most nodes for a search.
    nodes: Option<u64>,
    /// The most plies for a search.
    depth: Option<u64>,
    /// The most milliseconds for a search. 0 is no limit.
    move_time: Option<u64>,
    /// The seed for every random choice.
    seed: Option<u64>,
    /// Reports at the start, and each game once it is judged.
    #[serde(default)]
    progress: bool,
}

/// What some games teach.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CoachAnswer {
    /// It is false after a stop, which leaves out the games that were not finished.
    complete: bool,
    /// One for each person that the name fits, and each kind of game that they played.
    reports: Vec<CoachReport>,
    exercises: Vec<CoachExercise>,
    /// The exercises as a whole HTML file to print, if there are any.
    worksheet: Option<String>,
}

/// One player's games of one kind: what they lose, where, and what goes wrong again and again.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CoachReport {
    #[serde(flatten)]
    report: PlayerReport,
    /// The report as `flipfive analyze --player` prints it.
    text: String,
}

/// A position in which a player went wrong, and in which one move is clearly the best.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CoachExercise {
    #[serde(flatten)]
    exercise: Exercise,
    /// Such as `Black to move and win`.
    task: String,
    /// The problem as a tree, whose main line is the answer.
    record: Tree,
}

/// How many of the player's games have been judged.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CoachProgress {
    done: usize,
    total: usize,
}

/// A game to judge, its place among the records from 1, and the sides that were asked about.
struct ChosenGame {
    number: usize,
    record: Record,
    colours: Vec<Colour>,
}

impl CoachRequest {
    pub fn limits(&self) -> Limits {
        let Self { nodes, depth, move_time, seed, .. } = *self;
        Limits { nodes, depth, move_time, seed }
    }

    pub fn variant(&self) -> Option<Variant> {
        self.records.first()?.variant().ok()
    }

    pub fn answer(
        &self,
        searcher: &mut Searcher,
        stop: &Stop,
        progress: &dyn Fn(CoachProgress),
    ) -> Result<CoachAnswer> {
        let has_reports = self.player.is_some() || self.colour.is_some();
        if !has_reports && !self.exercises {
            return Err(RequestError::whole("player", "give `player`, `colour` or `exercises`"));
        }
        let games = self.chosen_games()?;
        searcher.set_all(self.limits().options(DEFAULT_TIME)?)?;
        // On WebAssembly, weights that are first wanted amid the games would start them all again.
        games.iter().for_each(|game| searcher.prepare(game.record.position().variant()));

        let judge = |searcher: &mut Searcher, ChosenGame { number, record, colours }| {
            if stop.is_raised() {
                return Ok(None);
            }
            let review =
                Review::until_stopped(searcher, record, self.opening, stop.clone(), |_| ())?;
            let mut exercises = Vec::new();
            if self.exercises {
                let colour = if let [only] = colours[..] { Some(only) } else { None };
                exercises = review.exercises(searcher, colour, stop.clone(), |_, _| ())?;
            }
            Ok((!stop.is_raised()).then_some((number, colours, review, exercises)))
        };
        let total = games.len();
        let tell = |done| self.progress.then(|| progress(CoachProgress { done, total }));
        let mut done = 0;
        let mut reports = BTreeMap::new();
        let mut exercises = Vec::new();
        tell(done);
        searcher.side_by_side(games, judge, |judged| {
            let Some((number, colours, review, found)) = judged else { return Ok(()) };
            let overview = review.overview();
            let names = match self.player {
                Some(_) => [&*overview.black, &*overview.white],
                None => ["Black", "White"],
            };
            for colour in colours.into_iter().filter(|_| has_reports) {
                let name = names[colour.index()];
                let report = reports.entry((identity(name), overview.game.name()));
                let report = report.or_insert_with(|| PlayerReport::new(name, overview.game));
                report.add(&review, colour, &format!("game {number}"));
            }
            exercises.extend(found);
            done += 1;
            tell(done);
            Ok::<_, RequestError>(())
        })?;
        Ok(self.assemble(done == total, reports.into_values().collect(), exercises))
    }

    fn chosen_games(&self) -> Result<Vec<ChosenGame>> {
        if self.records.is_empty() {
            return Err(RequestError::field("records", "it needs at least one game"));
        }
        let query = Query { player: self.player.clone(), colour: self.colour, ..Query::default() };
        let mut explorer = Explorer::new(&query);
        let mut games = Vec::new();
        for (index, tree) in self.records.iter().enumerate() {
            let at_fault = |error| RequestError::tree(format_args!("records[{index}]"), error);
            let record = Record::try_from(tree).map_err(at_fault)?;
            let hit = self.player.as_ref().and_then(|_| explorer.add(&record.clone().into()));
            games.push((index + 1, record, hit));
        }
        let chosen = games.into_iter().filter_map(|(number, record, hit)| {
            let is_asked = |&colour: &Colour| match self.player {
                Some(_) => hit.is_some_and(|hit| explorer.holds(hit) && hit.is_player(colour)),
                None => self.colour.is_none_or(|asked| asked == colour),
            };
            let colours = Vec::from_iter(Colour::BOTH.into_iter().filter(is_asked));
            (!colours.is_empty()).then_some(ChosenGame { number, record, colours })
        });
        let colour = self.colour.map(|colour| format!(" as {colour}")).unwrap_or_default();
        let nobody = || RequestError::field("player", format!("no game has that name{colour}"));
        Some(Vec::from_iter(chosen)).filter(|games| !games.is_empty()).ok_or_else(nobody)
    }

    fn assemble(
        &self,
        complete: bool,
        reports: Vec<PlayerReport>,
        mut exercises: Vec<Exercise>,
    ) -> CoachAnswer {
        Exercise::remove_repeats(&mut exercises);
        let mut names = Vec::from_iter(reports.iter().map(|report| &report.totals().name));
        names.dedup();
        let title = match names[..] {
            [name] if self.player.is_some() => format!("Exercises for {name}"),
            _ => "Exercises".to_owned(),
        };
        let with_text = |report: PlayerReport| CoachReport { text: report.to_string(), report };
        let with_record = |exercise: Exercise| CoachExercise {
            task: exercise.task(),
            record: Tree::from(&exercise.record()),
            exercise,
        };
        CoachAnswer {
            complete,
            worksheet: (!exercises.is_empty()).then(|| worksheet(&exercises, &title)),
            reports: reports.into_iter().map(with_text).collect(),
            exercises: exercises.into_iter().map(with_record).collect(),
        }
    }
}
