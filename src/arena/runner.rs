//! Runs a match or a tournament: plays several games at once, and saves each as it ends.

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::config::MatchConfig;
use super::game_result::{GameResult, Termination};
use super::header::Header;
use super::referee::Referee;
use super::result_file::{ResultFile, Warning};
use super::schedule::{Schedule, ScheduledGame};
use super::scoreboard::Scoreboard;
use super::tally::Tally;
use super::watchdog::{TICK, Watchdog};
use crate::engine::Stop;

const MAX_GAMES: u64 = 10_000_000;
/// A game is played no more often than this, even if the match keeps being suspended.
const MAX_TRIES: usize = 4;
/// A resumed match ends when this many games are lost by an engine that has yet to move.
const MAX_WITHHELD: usize = 4;
/// A job scheduler signals every process of a job, and may reach an engine this long before us.
const SIGNAL_DELAY: Duration = Duration::from_millis(250);

/// What a running match reports to its caller.
pub enum Event<'a> {
    Warning(Warning),
    /// The number of games in this shard, and how many of them were saved earlier.
    Started {
        total: u64,
        saved: u64,
    },
    /// A game has ended, and has been saved and counted in the tally of its pairing.
    GameEnded(&'a GameResult, &'a Tally),
}

/// Plays the games that the result file lacks, until the last, an interrupt or an error.
///
/// The outer error means that the match did not start. The inner one ended it early, and comes with
/// the games until then.
pub fn run(
    mut config: MatchConfig,
    mut on_event: impl FnMut(Event) -> Result<()>,
) -> Result<(Scoreboard, Result<()>)> {
    let mut header = Header::new(&config);
    let pairings = header.pairings().len() as u64;
    ensure!(config.games * pairings <= MAX_GAMES, "that is over {MAX_GAMES} games in all");
    // The last engine's first game may be hours away, and a result file should not be begun.
    if pairings > 1 || config.shared.opening_rule.is_some() {
        for engine in &config.engines {
            engine.launch(&config.shared, |_| Ok(()))?.quit();
        }
    }
    let mut warnings = Vec::new();
    let opened = config.results.as_ref().map(|path| {
        ResultFile::open(path, &mut header, config.draw_after.is_none(), &mut |it| {
            warnings.push(it)
        })
    });
    let (mut file, saved) = opened.transpose()?.unzip();
    warnings.into_iter().try_for_each(|warning| on_event(Event::Warning(warning)))?;
    config.draw_after = Some(header.draw_after.unwrap_or(0));
    let (mut scoreboard, _) =
        Scoreboard::merge(vec![(String::new(), header, saved.unwrap_or_default())])?;

    let schedule = Schedule::new(&config, &scoreboard);
    on_event(Event::Started { total: schedule.total, saved: schedule.saved })?;
    let stop = Stop::default();
    if scoreboard.tallies().all(|tally| tally.accepted.is_some()) {
        stop.raise();
    }
    let mut withheld = Withheld::new(&scoreboard);
    let result = play(&config, schedule, &stop, |scheduled, game| {
        for (scheduled, mut game) in withheld.release(scheduled, game) {
            game.pairing = scoreboard.pairing_names(scheduled.tally);
            let tally = scoreboard.add(scheduled.tally, game.clone());
            file.as_mut().map_or(Ok(()), |file| file.append(&game))?;
            if tally.accepted.is_some() {
                stop.raise();
            }
            on_event(Event::GameEnded(&game, tally))?;
        }
        withheld.check(&config, MAX_WITHHELD)
    });
    Ok((scoreboard, result.and_then(|()| withheld.check(&config, 1))))
}

/// The losses of engines that moved in the saved games, and have not moved since the match resumed.
///
/// Such an engine may be broken, as by weights that it loads at its first move and that are gone.
struct Withheld {
    /// For each engine, whether its losses count at once.
    is_trusted: Vec<bool>,
    games: Vec<(ScheduledGame, GameResult)>,
}

impl Withheld {
    fn new(saved: &Scoreboard) -> Self {
        let mut is_trusted = vec![true; saved.engines().len()];
        for (pairing, tally) in saved.pairings() {
            for side in [0, 1] {
                is_trusted[pairing[side]] &= !tally.games().any(|game| game.has_moved(side));
            }
        }
        Self { is_trusted, games: Vec::new() }
    }

    /// Takes a game, and gives those that can now be counted.
    fn release(
        &mut self,
        scheduled: ScheduledGame,
        game: GameResult,
    ) -> Vec<(ScheduledGame, GameResult)> {
        for side in [0, 1] {
            self.is_trusted[scheduled.engines[side]] |= game.has_moved(side);
        }
        self.games.push((scheduled, game));
        let counts = |(scheduled, game): &mut (ScheduledGame, GameResult)| {
            game.engine_at_fault().is_none_or(|side| self.is_trusted[scheduled.engines[side]])
        };
        self.games.extract_if(.., counts).collect()
    }

    /// Fails if `limit` games or more are withheld.
    fn check(&self, config: &MatchConfig, limit: usize) -> Result<()> {
        if let Some((scheduled, game)) = self.games.get(limit - 1)
            && let Some(side) = game.engine_at_fault()
        {
            let name = &config.engines[scheduled.engines[side]].settings.name;
            bail!(
                "{name} has made no move since the match was resumed, so its losses are not saved: {}",
                game.detail
            );
        }
        Ok(())
    }
}

/// Plays the schedule with several referees, and hands each game to `finished` as it ends.
///
/// After `stop`, or an error, the games in progress are played out and no more begin. After an
/// interrupt they are dropped.
fn play(
    config: &MatchConfig,
    schedule: Schedule,
    stop: &Stop,
    mut finished: impl FnMut(ScheduledGame, GameResult) -> Result<()>,
) -> Result<()> {
    let schedule = Mutex::new(schedule);
    let watchdog = &Watchdog::new();
    let next = || {
        let mut schedule = schedule.lock().unwrap_or_else(PoisonError::into_inner);
        if stop.is_raised() || config.shared.is_interrupted() { None } else { schedule.next() }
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
        for _ in 0..config.concurrency {
            let sender = sender.clone();
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut referee = Referee::new(config);
                while let Some(game) = next() {
                    let played = game.and_then(|(game, opening)| {
                        let play = || referee.play(game.engines, game.index, &opening);
                        Ok((game, replay_if_suspended(config, watchdog, play)?))
                    });
                    if played.as_ref().is_ok_and(|(_, game)| game.reason == Termination::Crash) {
                        thread::sleep(SIGNAL_DELAY);
                    }
                    let (saved, wait) = mpsc::channel();
                    if config.shared.is_interrupted()
                        || sender.send((played, saved)).is_err()
                        || wait.recv().is_err()
                    {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        let mut result = Ok(());
        for (played, saved) in games {
            result = result.and(played.and_then(|(scheduled, game)| finished(scheduled, game)));
            if result.is_err() {
                stop.raise();
            }
            let _ = saved.send(());
        }
        result
    })
}

/// Plays a game again if it was lost for lateness while the match itself was suspended.
fn replay_if_suspended(
    config: &MatchConfig,
    watchdog: &Watchdog,
    mut play: impl FnMut() -> Result<GameResult>,
) -> Result<GameResult> {
    for _ in 1..MAX_TRIES {
        let stalls = watchdog.stalls();
        let game = play()?;
        if !matches!(game.reason, Termination::Time | Termination::Hang)
            || watchdog.stalls() == stalls
        {
            return Ok(game);
        }
        let number = game.index() + 1;
        (config.shared.warn)(format!("game {number} is played again: the match was suspended"));
    }
    play()
}
