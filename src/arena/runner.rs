//! Runs a match or a tournament: which games are still to play, and several of them at once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::{Result, ensure};

use super::field::Field;
use super::header::{Header, Pairing};
use super::openings::{Openings, Start};
use super::played::{Played, Reason};
use super::referee::{Conditions, Referee};
use super::result_file::ResultFile;
use super::tally::Tally;
use super::watchdog::{TICK, Watchdog};
use crate::engine::Stop;
use crate::shard::Shard;
use crate::stats::Sprt;

/// A game is played no more often than this, even if the match keeps standing still.
const MOST_TRIES: usize = 4;
const MOST_GAMES: u64 = 10_000_000;

pub struct Match {
    pub conditions: Conditions,
    pub openings: Openings,
    /// The first engine meets the others, and they do not meet.
    pub gauntlet: bool,
    /// For each pairing, over all shards.
    pub games: u64,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    pub concurrency: u16,
    pub results: Option<PathBuf>,
}

/// What a running match tells of itself.
pub enum Event<'a> {
    /// The result file has damage, which these words describe.
    Damaged(String),
    /// This shard has so many games, and so many of them were saved earlier.
    Begun { games: u64, saved: u64 },
    /// A game has ended, and has been saved and counted in the tally of its pairing.
    Played(&'a Played, &'a Tally),
}

impl Match {
    /// Plays the games that the result file lacks. An error from `hear` ends the match.
    pub fn run(self, mut hear: impl FnMut(Event) -> Result<()>) -> Result<Field> {
        let header = self.header();
        let Self { conditions, openings, games, shard, concurrency, results, .. } = self;
        let pairings = header.pairings();
        ensure!(
            games * pairings.len() as u64 <= MOST_GAMES,
            "that is over {MOST_GAMES} games in all"
        );
        // The last engine's first game may be hours away, and a result file should not be begun.
        if pairings.len() > 1 || conditions.terms.opening_rule.is_some() {
            conditions.try_engines()?;
        }
        let mut damage = None;
        let opened =
            results.map(|path| ResultFile::open(&path, &header, &mut |text| damage = Some(text)));
        let (mut file, saved) = opened.transpose()?.unzip();
        damage.map_or(Ok(()), |text| hear(Event::Damaged(text)))?;
        let (mut field, _) =
            Field::merge(vec![(String::new(), header, saved.unwrap_or_default())])?;

        let saved = |at: usize, index| field.pairings()[at].1.game(index);
        let ours = fixtures(&pairings, games, shard);
        let (done, to_play): (Vec<_>, _) =
            ours.partition(|game| saved(game.tally, game.index).is_some());
        hear(Event::Begun {
            games: (done.len() + to_play.len()) as u64,
            saved: done.len() as u64,
        })?;
        let stop = Stop::default();
        if field.tallies().all(Tally::is_decided) {
            stop.raise();
        }
        // The second game of a pair takes its opening from the first, if that was saved.
        let begun = to_play.iter().filter_map(|&Fixture { tally, index, .. }| {
            Some((index / 2, saved(tally, index ^ 1)?.start(conditions.terms.variant).ok()?))
        });
        let schedule = Schedule { known: begun.collect(), games: to_play.into_iter(), openings };
        play(&conditions, schedule, concurrency, &stop, |Fixture { tally, index, .. }, game| {
            field.add(tally, game);
            let (_, tally) = &field.pairings()[tally];
            let Some(game) = tally.game(index) else { return Ok(()) };
            file.as_mut().map_or(Ok(()), |file| file.append(game))?;
            if tally.is_decided() {
                stop.raise();
            }
            hear(Event::Played(game, tally))
        })?;
        Ok(field)
    }

    fn header(&self) -> Header {
        let Conditions { terms, entrants, draw_after, adjudication, .. } = &self.conditions;
        let mut header = Header::new(terms.variant, entrants, &self.openings, self.games);
        header.opening_rule = terms.opening_rule.map(|rule| rule.to_string());
        header.gauntlet = self.gauntlet && entrants.len() > 2;
        (header.draw_after, header.adjudication, header.sprt) =
            (*draw_after, *adjudication, self.sprt);
        header
    }
}

/// A game to play. A pairing's games `2n` and `2n + 1` are a pair.
#[derive(Clone, Copy)]
struct Fixture {
    /// Which of the pairings it is.
    tally: usize,
    engines: Pairing,
    index: u64,
}

/// A shard's games. The pairings take turns, a pair each, so that an unfinished tournament is
/// even, and a longer one deals the same pairs to the same shards.
fn fixtures(pairings: &[Pairing], games: u64, shard: Shard) -> impl Iterator<Item = Fixture> {
    let count = pairings.len() as u64;
    (0..games.div_ceil(2) * count).filter(move |&turn| shard.owns(turn)).flat_map(move |turn| {
        let (pair, tally) = (turn / count, (turn % count) as usize);
        let indices = 2 * pair..games.min(2 * pair + 2);
        indices.map(move |index| Fixture { tally, engines: pairings[tally], index })
    })
}

/// The games still to play, each with its opening. Every pairing gets the same openings.
struct Schedule {
    games: std::vec::IntoIter<Fixture>,
    openings: Openings,
    /// The openings of the pairs that have begun.
    known: BTreeMap<u64, Start>,
}

impl Iterator for Schedule {
    type Item = Result<(Fixture, Start)>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.games.next()?;
        let pair = game.index / 2;
        self.known = self.known.split_off(&pair);
        if let Some(opening) = self.known.get(&pair) {
            return Some(Ok((game, opening.clone())));
        }
        Some(self.openings.get(pair).map(|opening| {
            self.known.insert(pair, opening.clone());
            (game, opening)
        }))
    }
}

/// Plays the schedule with several referees, and hands each game to `finished` as it ends.
///
/// After `stop`, or an error, the games in progress are played out and no more begin.
fn play(
    conditions: &Conditions,
    schedule: Schedule,
    referees: u16,
    stop: &Stop,
    mut finished: impl FnMut(Fixture, Played) -> Result<()>,
) -> Result<()> {
    let (schedule, watchdog) = (Mutex::new(schedule), &Watchdog::new());
    let next = || {
        let mut schedule = schedule.lock().unwrap_or_else(PoisonError::into_inner);
        if stop.is_raised() { None } else { schedule.next() }
    };
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                watchdog.stalls();
            }
        })?;
        // A referee waits until its game is saved, so that it never plays on past a verdict.
        let (sender, games) = mpsc::channel();
        for _ in 0..referees {
            let sender = sender.clone();
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut referee = Referee::new(conditions);
                while let Some(game) = next() {
                    let played = game.and_then(|(game, opening)| {
                        let play = || referee.play(game.engines, game.index, &opening);
                        Ok((game, play_undisturbed(conditions, watchdog, play)?))
                    });
                    let (saved, wait) = mpsc::channel();
                    if sender.send((played, saved)).is_err() || wait.recv().is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        games.into_iter().try_for_each(|(played, saved)| {
            played.and_then(|(fixture, game)| finished(fixture, game))?;
            let _ = saved.send(());
            Ok(())
        })
    })
}

/// Plays a game again if it was lost for lateness while the match itself stood still.
fn play_undisturbed(
    conditions: &Conditions,
    watchdog: &Watchdog,
    mut play: impl FnMut() -> Result<Played>,
) -> Result<Played> {
    for _ in 1..MOST_TRIES {
        let stalls = watchdog.stalls();
        let game = play()?;
        if !matches!(game.reason, Reason::Time | Reason::Hang) || watchdog.stalls() == stalls {
            return Ok(game);
        }
        let number = game.index() + 1;
        (conditions.terms.warn)(format!("game {number} is played again: the match was suspended"));
    }
    play()
}
