//! Runs a match: which games are still to play, and several of them at once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::Result;

use super::header::Header;
use super::openings::{Opening, Openings};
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

pub struct Match {
    pub conditions: Conditions,
    pub openings: Openings,
    /// Over all shards.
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
    /// A game has ended, and has been saved and counted.
    Played(&'a Played, &'a Tally),
}

impl Match {
    /// Plays the games that the result file lacks. An error from `hear` ends the match.
    pub fn run(self, mut hear: impl FnMut(Event) -> Result<()>) -> Result<Tally> {
        let Self { conditions, openings, games, shard, sprt, concurrency, results } = self;
        let Conditions { terms, entrants, draw_after, .. } = &conditions;
        let header = Header::new(terms.variant, entrants, &openings, *draw_after, sprt, games);
        let mut damage = None;
        let opened =
            results.map(|path| ResultFile::open(&path, &header, &mut |text| damage = Some(text)));
        let (mut file, saved) = opened.transpose()?.unzip();
        damage.map_or(Ok(()), |text| hear(Event::Damaged(text)))?;
        let mut tally = Tally::new(header);
        saved.into_iter().flatten().for_each(|game| _ = tally.add(game));

        let ours = (0..games).filter(|index| shard.owns(index / 2));
        let (done, to_play): (Vec<u64>, _) = ours.partition(|&index| tally.game(index).is_some());
        hear(Event::Begun {
            games: (done.len() + to_play.len()) as u64,
            saved: done.len() as u64,
        })?;
        let stop = Stop::default();
        if tally.is_decided() {
            stop.raise();
        }
        // The second game of a pair takes its opening from the first, if that was saved.
        let begun = to_play.iter().filter_map(|index| {
            Some((index / 2, tally.game(index ^ 1)?.opening(terms.variant).ok()?))
        });
        let schedule = Schedule { known: begun.collect(), games: to_play.into_iter(), openings };
        play(&conditions, schedule, concurrency, &stop, |game| {
            file.as_mut().map_or(Ok(()), |file| file.append(&game))?;
            tally.add(game.clone());
            if tally.is_decided() {
                stop.raise();
            }
            hear(Event::Played(&game, &tally))
        })?;
        Ok(tally)
    }
}

/// The games still to play, each with its opening. Games `2n` and `2n + 1` are a pair.
struct Schedule {
    games: std::vec::IntoIter<u64>,
    openings: Openings,
    /// The openings of the pairs that have begun.
    known: BTreeMap<u64, Opening>,
}

impl Iterator for Schedule {
    type Item = Result<(u64, Opening)>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.games.next()?;
        let pair = index / 2;
        if let Some(opening) = self.known.remove(&pair) {
            return Some(Ok((index, opening)));
        }
        Some(self.openings.get(pair).map(|opening| {
            self.known.insert(pair, opening.clone());
            (index, opening)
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
    mut finished: impl FnMut(Played) -> Result<()>,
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
                    let played = game.and_then(|(index, opening)| {
                        play_undisturbed(conditions, watchdog, || referee.play(index, &opening))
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
            finished(played?)?;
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
