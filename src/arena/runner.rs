//! Runs a match or a tournament: plays several games at once, and saves each as it ends.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Result, bail, ensure};

use super::config::MatchConfig;
use super::game_result::GameResult;
use super::header::Header;
use super::referee::Referee;
use super::result_file::{ResultFile, Warning};
use super::schedule::{Schedule, ScheduledGame};
use super::scoreboard::Scoreboard;
use super::start_positions::Openings;
use super::tally::Tally;
use super::watchdog::{TICK, Watchdog};
use crate::engine::Stop;
use crate::protocols::client::Termination;

const MAX_GAMES: u64 = 10_000_000;
/// A game is played no more often than this, even if the match keeps being suspended.
const MAX_TRIES: usize = 4;
/// A resumed match ends when this many games are lost by an engine that has yet to move.
const MAX_WITHHELD: usize = 4;
/// A job scheduler signals every process of a job, and may reach an engine this long before us.
const SIGNAL_DELAY: Duration = Duration::from_millis(250);

/// What a running match reports to its caller.
pub enum Event<'a> {
    /// The number of games in this shard, and how many of them were saved earlier.
    Started { total: u64, saved: u64 },
    /// A game has ended, and has been saved and counted in the tally of its pairing.
    GameEnded(&'a GameResult, &'a Tally),
}

/// Plays the games that the result file lacks, until the last, an interrupt or an error.
///
/// The outer error means that the match did not start. The inner one ended it early, and comes with
/// the games until then.
pub fn run(
    mut config: MatchConfig,
    warn: &mut dyn FnMut(Warning),
    mut on_event: impl FnMut(Event) -> Result<()> + Send,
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
    let open = |path| ResultFile::open(path, &mut header, config.draw_after.is_none(), warn);
    let (mut file, saved) = config.results.as_deref().map(open).transpose()?.unzip();
    // A resumed match goes on as it began.
    for (engine, info) in config.engines.iter_mut().zip(&header.engines) {
        engine.files.retain(&info.files);
    }
    config.draw_after = Some(header.draw_after.unwrap_or(0));
    if let Openings::Generated { may_repeat, .. } = &mut config.openings {
        *may_repeat = header.version == 1;
    }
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
            let tally = scoreboard.add(scheduled.tally, &mut game);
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
        let mut is_trusted = vec![true; saved.engines.len()];
        for tally in saved.tallies() {
            for side in [0, 1] {
                is_trusted[tally.engines[side]] &= !tally.games().any(|game| game.has_moved(side));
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
    finished: impl FnMut(ScheduledGame, GameResult) -> Result<()> + Send,
) -> Result<()> {
    let schedule = Mutex::new(schedule);
    // With the first error so far.
    let finished = Mutex::new((finished, Ok(())));
    let watchdog = &Watchdog::new();
    let next = || {
        let mut schedule = schedule.lock().unwrap_or_else(PoisonError::into_inner);
        if stop.is_raised() || config.shared.is_interrupted() { None } else { schedule.next() }
    };
    let work = || {
        let mut referee = Referee::new(config);
        while let Some(game) = next() {
            let played = game.and_then(|(game, opening)| {
                let play = || referee.play(game.engines, game.index, &opening);
                Ok((game, replay_if_suspended(config, watchdog, play)?))
            });
            if played.as_ref().is_ok_and(|(_, game)| game.reason == Termination::Crash) {
                thread::sleep(SIGNAL_DELAY);
            }
            if config.shared.is_interrupted() {
                break;
            }
            let (save, result) = &mut *finished.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(error) = played.and_then(|(scheduled, game)| save(scheduled, game)) {
                stop.raise();
                *result = std::mem::replace(result, Ok(())).and(Err(error));
            }
        }
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
        let referees: io::Result<Vec<_>> = (0..config.concurrency).map(spawn).collect();
        let referees = referees.inspect_err(|_| stop.raise())?;
        while !referees.iter().all(|referee| referee.is_finished()) {
            thread::sleep(TICK);
            watchdog.stalls();
        }
        io::Result::Ok(())
    })?;
    finished.into_inner().unwrap_or_else(PoisonError::into_inner).1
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
