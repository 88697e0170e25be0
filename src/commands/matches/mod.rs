//! `flipfive match` and `flipfive report`: two engines play, and our rules referee.

mod args;
mod drivers;
mod entrant;
mod family;
mod openings;
mod process;
mod referee;
mod report;
mod results;
mod stats;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::{Result, ensure};

pub use args::{MatchArgs, ReportArgs};
use openings::{Opening, Openings};
use referee::{Conditions, Table};
use report::Tally;
use results::{Header, Played, ResultFile};

use super::games::{Skipped, save, warn};
use super::{EngineArgs, ProtocolArgs, progress};
use crate::files;
use crate::records::sgf;
use crate::search::Stop;

impl MatchArgs {
    pub fn run(&self, engine: &EngineArgs, protocol: &ProtocolArgs) -> Result<ExitCode> {
        let conditions = self.conditions(engine, protocol)?;
        let mut skipped = Skipped::default();
        let openings = self.openings(engine, conditions.variant, &mut skipped)?;
        let header = Header::new(&conditions, &openings, self.games, self.sprt);
        let (mut file, saved) = match &self.results {
            Some(path) => {
                ResultFile::open(path, &header).map(|(file, saved)| (Some(file), saved))?
            }
            None => (None, Vec::new()),
        };
        let mut tally = Tally::new(header);
        saved.into_iter().for_each(|game| _ = tally.add(game));

        let is_ours = |index: &u64| self.shard.owns(index / 2);
        let to_play = (0..self.games).filter(is_ours).filter(|&index| tally.game(index).is_none());
        let to_play: Vec<u64> = to_play.collect();
        let ours = (0..self.games).filter(is_ours).count();
        let bar = progress::bar(ours as u64).with_position((ours - to_play.len()) as u64);
        let stop = Stop::default();
        if tally.is_decided() {
            stop.raise();
        }
        // The second game of a pair takes its opening from the first, if that was saved.
        let begun = to_play.iter().filter_map(|index| {
            Some((index / 2, tally.game(index ^ 1)?.opening(conditions.variant).ok()?))
        });
        let schedule = Schedule { known: begun.collect(), games: to_play.into_iter(), openings };
        let finished = |game: Played| {
            file.as_mut().map_or(Ok(()), |file| file.append(&game))?;
            bar.suspend(|| {
                if self.output.json {
                    return report::print_json(&game);
                } else if protocol.verbose || game.is_fault() {
                    warn(game.describe(tally.header()));
                }
                Ok(())
            })?;
            tally.add(game);
            if tally.is_decided() {
                stop.raise();
            }
            bar.set_message(tally.standing());
            bar.inc(1);
            Ok(())
        };
        let played = play(&conditions, schedule, self.concurrency, &stop, finished);
        bar.finish_and_clear();
        played?;
        self.output.finish(&tally)?;
        Ok(skipped.exit_code())
    }
}

impl ReportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.output.check(&self.files)?;
        let (header, games) = results::merge(&self.files)?;
        let mut tally = Tally::new(header);
        let repeats = games.into_iter().map(|game| tally.add(game)).filter(|&new| !new).count();
        if repeats > 0 {
            warn(format_args!("{repeats} games are given more than once, and count once"));
        }
        if self.output.json {
            tally.games().try_for_each(report::print_json)?;
        }
        self.output.finish(&tally)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Does all that `flipfive report` does with a file's bytes, and prints nothing.
#[cfg(fuzzing)]
pub fn fuzz_results(bytes: &[u8]) {
    let Ok((header, games, _)) = results::parse(bytes) else { return };
    let mut tally = Tally::new(header);
    for game in games {
        let _ = game.record(tally.header()).map(|record| sgf::write(&record));
        tally.add(game);
    }
    let _ = (tally.summary().to_string(), serde_json::to_string(&tally.summary()));
}

impl args::Output {
    fn is_piped(&self) -> bool {
        self.sgf.as_ref().is_some_and(|path| *path == *"-")
    }

    fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        ensure!(!(self.json && self.is_piped()), "--json and --sgf need an output each");
        self.sgf.as_ref().map_or(Ok(()), |path| files::check_output(path, inputs))
    }

    fn finish(&self, tally: &Tally) -> Result<()> {
        if let Some(path) = &self.sgf {
            let write = |game: &Played| Ok(sgf::write(&game.record(tally.header())?));
            save(path, &tally.games().map(write).collect::<Result<String>>()?)?;
        }
        let summary = tally.summary();
        if self.is_piped() {
            Ok(())
        } else if self.json {
            report::print_json(&summary)
        } else {
            Ok(write!(io::stdout(), "{summary}")?)
        }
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

/// Plays the schedule at several tables, and hands each game to `finished` as it ends.
///
/// After `stop`, or an error, the games in progress are played out and no more begin.
fn play(
    conditions: &Conditions,
    schedule: Schedule,
    tables: u16,
    stop: &Stop,
    mut finished: impl FnMut(Played) -> Result<()>,
) -> Result<()> {
    let schedule = Mutex::new(schedule);
    let next = || {
        let mut schedule = schedule.lock().unwrap_or_else(PoisonError::into_inner);
        if stop.is_raised() { None } else { schedule.next() }
    };
    thread::scope(|scope| {
        // A table waits until its game is saved, so that it never plays on past a verdict.
        let (sender, games) = mpsc::channel();
        for _ in 0..tables {
            let sender = sender.clone();
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut table = Table::new(conditions);
                while let Some(game) = next() {
                    let played = game.and_then(|(index, opening)| table.play(index, &opening));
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
