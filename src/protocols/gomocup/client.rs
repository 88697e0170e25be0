//! Drives an engine over the Gomocup protocol.
//!
//! PentaZen stops its search at any input and does not clear its board for `BOARD`, so nothing is
//! sent during a search, and only a game's first request is a `BOARD`, in playing order.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use super::command::{
    Block, Command, Owner, Place, RESERVED_MIB, Response, UNLIMITED_MS, key, swap2_reply,
};
use super::opening_steps::Swap2;
use crate::engine::{Rule, Variant};
use crate::position::{Opening, OpeningRule, Position, Turn};
use crate::protocols::client::{
    Answer, Client, Connection, EngineSettings, Forfeit, Protocol, Termination, TimeLimit,
    parse_score, quote,
};
use crate::protocols::syntax::stacked;
use crate::records::Record;
use crate::types::Point;

pub const PROTOCOL: Protocol = Protocol {
    name: "gomocup",
    check: |variant| rule_number(variant).map(drop),
    follows_piskvork: true,
    handshake: |connection| Ok(Box::new(Gomocup::handshake(connection)?)),
};

/// The options of ours that the protocol has keys for.
const KNOWN_OPTIONS: [&str; 6] = ["move-time", "depth", "nodes", "hash", "threads", "ponder"];
/// For an engine that is given no limit here or in its command: some would think for ever.
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// What Gomocup allows an engine.
const DEFAULT_MEMORY_MIB: usize = 350;
/// For the question that shows whether an engine plays Swap2.
const TRIAL_TURN: Duration = Duration::from_millis(50);
/// How soon to ask again an engine that may have dropped the question.
const RETRY: Duration = Duration::from_millis(20);

fn rule_number(variant: Variant) -> Result<i64> {
    let number = variant.game().rule().and_then(Rule::gomocup_number);
    number.with_context(|| format!("the Gomocup protocol cannot play {}", variant.game()))
}

/// The score in a message such as `MESSAGE Depth 9-14 | Eval -35 | ...`. The protocol has no form
/// for one, but engines follow a convention.
fn score_in(line: &str) -> Option<f64> {
    let line = line.to_ascii_lowercase();
    let text = line.strip_prefix("message ").filter(|text| !text.contains("ponder"))?;
    let words = text.split([' ', '\t', ':', '=', '|', ',']).filter(|word| !word.is_empty());
    let after = |keys: &[&str]| words.clone().skip_while(|word| !keys.contains(word)).nth(1);
    let score = after(&["eval", "evaluation", "ev", "score"])?;
    // A forced move is not searched, and its estimate says little.
    parse_score(score)
        .filter(|_| !matches!(after(&["depth"]), Some("0" | "0-0")) || score.contains('m'))
}

struct Gomocup<'a> {
    connection: Connection<'a>,
    has_moved: bool,
    answers_about: bool,
    /// Rapfi 0.43 wants the rows of `SWAP2BOARD` to be like those of `BOARD`.
    wants_owners: bool,
    /// The latest score in its messages about this move.
    score: Option<f64>,
}

impl<'a> Gomocup<'a> {
    fn handshake(connection: Connection<'a>) -> Result<Self> {
        let mut gomocup = Self {
            connection,
            has_moved: false,
            answers_about: false,
            wants_owners: false,
            score: None,
        };
        gomocup.start()?;
        gomocup.send_options();
        // START waits for the work that these cause, so that no move is charged for it.
        let start = gomocup.start_command();
        let Self { connection, answers_about, .. } = &mut gomocup;
        let mut is_flipfive = false;
        connection.send(Command::About);
        connection.ask(start, connection.shared.timeout, |line| {
            is_flipfive |= line.starts_with(r#"name="flipfive""#);
            *answers_about |= Response::parse(line) == Response::About;
            (Response::parse(line) == Response::Ok).then_some(())
        })?;
        // It then ends each search with a message that has the score.
        gomocup.info(key::SHOW_DETAIL, is_flipfive.then_some(4));
        gomocup.connection.shared.opening_rule.map_or(Ok(()), |rule| gomocup.try_opening(rule))?;
        Ok(gomocup)
    }

    /// The protocol has no list of commands, so the engine is asked to choose a colour.
    fn try_opening(&mut self, rule: OpeningRule) -> Result<()> {
        let name = &self.connection.settings.name;
        let shared = self.connection.shared;
        ensure!(
            rule == OpeningRule::SWAP2,
            "{name} cannot play {rule}: the Gomocup protocol has only swap2"
        );
        let mut position = Position::new(shared.variant);
        for point in [(0, 0), (2, 2), (4, 0), (2, 3), (0, 4)]
            .into_iter()
            .filter_map(|(x, y)| Point::new(x, y))
        {
            position.play(position.side(), point.into())?;
        }
        let ask = |this: &mut Self| {
            this.info(key::TIMEOUT_TURN, this.turn_time().map(|_| TRIAL_TURN.as_millis()));
            this.has_moved = true;
            this.ask_swap2(&position, shared.timeout)
        };
        let Err(forfeit) = ask(self) else { return Ok(()) };
        self.wants_owners = true;
        let may_retry = forfeit.reason == Termination::Error && self.answers_about;
        ensure!(
            may_retry && self.restart().is_ok() && ask(self).is_ok(),
            "{name} cannot play {rule}: {forfeit}"
        );
        Ok(())
    }

    fn info(&mut self, key: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.connection.send(Command::Info(key, &value.to_string()));
        }
    }

    /// Waits until the engine listens again. Rapfi drops input for a moment after it has moved.
    fn synchronise(&mut self, timeout: Duration) -> Result<(), Forfeit> {
        let started = Instant::now();
        let is_about = |line: &str| (Response::parse(line) == Response::About).then_some(());
        while self.answers_about && self.has_moved {
            match self.connection.ask(Command::About, RETRY.max(started.elapsed() / 4), is_about) {
                Ok(_) => break,
                Err(Forfeit { reason: Termination::Hang, .. }) if started.elapsed() < timeout => {}
                Err(Forfeit { reason: Termination::Hang, .. }) => {
                    return Err(Forfeit::hang(timeout));
                }
                Err(forfeit) => return Err(forfeit),
            }
        }
        Ok(())
    }

    fn start_command(&self) -> Command<'static> {
        Command::Start { width: self.connection.shared.variant.size().into(), height: None }
    }

    /// Clears the board, and tells the rule and the limits.
    fn start(&mut self) -> Result<()> {
        let command = self.start_command();
        let Connection { settings, shared, .. } = self.connection;
        let reply = |line: &str| match Response::parse(line) {
            Response::Ok => Some(Ok(())),
            Response::Error => Some(Err(quote(line))),
            _ => None,
        };
        let (reply, _) = self.connection.ask(command, shared.timeout, reply)?;
        reply.map_err(|message| anyhow!("{} refuses `{command}`: {message}", settings.name))?;

        let main = settings.clock.map(|clock| clock.main);
        self.info(key::RULE, Some(rule_number(shared.variant)?));
        self.info(key::TIMEOUT_MATCH, Some(main.unwrap_or_default().as_millis()));
        self.info(key::TIMEOUT_TURN, self.turn_time().map(|turn| turn.as_millis()));
        self.info(key::MAX_DEPTH, settings.options.depth);
        self.info(key::MAX_NODE, settings.options.nodes);
        Ok(())
    }

    /// The most time for a move, unless that is left to the engine's own command.
    fn turn_time(&self) -> Option<Duration> {
        let settings = self.connection.settings;
        let untimed = if settings.has_limit() {
            Some(self.connection.shared.timeout / 2)
        } else {
            settings.arguments.is_empty().then_some(DEFAULT_TURN)
        };
        settings.options.move_time.or(settings.clock.map(|clock| clock.main)).or(untimed)
    }

    fn restart(&mut self) -> Result<()> {
        self.synchronise(self.connection.shared.timeout)?;
        self.has_moved = false;
        self.start()
    }

    /// Waits for the engine, and tells it its time.
    fn begin_turn(&mut self, limit: TimeLimit) -> Result<(), Forfeit> {
        self.synchronise(limit.timeout)?;
        self.has_moved = true;
        self.score = None;
        let left = limit.clock.map(|left| (left.as_millis() as i64).min(UNLIMITED_MS - 1));
        self.info(key::TIME_LEFT, Some(left.unwrap_or(UNLIMITED_MS)));
        Ok(())
    }

    fn send_options(&mut self) {
        let EngineSettings { options, extras, .. } = self.connection.settings;
        let memory = options.hash.map_or(DEFAULT_MEMORY_MIB, |hash| hash + RESERVED_MIB) as u64;
        self.info(key::MAX_MEMORY, (!extras.contains_key(key::MAX_MEMORY)).then_some(memory << 20));
        self.info(key::HASH_SIZE, options.hash.map(|hash| (hash as u64) << 10));
        self.info(key::THREAD_NUM, options.threads);
        self.info(key::PONDERING, options.ponder.map(u8::from));
        self.connection.warn_of_options_except(&KNOWN_OPTIONS);
        extras.iter().for_each(|(key, value)| self.info(key, Some(value)));
    }

    fn place(&self, point: Point) -> Place {
        let (x, y) = self.connection.shared.variant.place_of(point);
        Place { x: x.into(), y: y.into() }
    }

    /// A block with the stones in playing order. The engine's are those of the side to move.
    fn block(&self, block: Block, position: &Position) -> Vec<Command<'static>> {
        let rows = position.moves().iter().filter_map(|&(colour, mv)| {
            let owner = if colour == position.side() { Owner::Engine } else { Owner::Opponent };
            let owner = (block != Block::Swap2 || self.wants_owners).then_some(owner as usize);
            Some(Command::Row(self.place(mv.point()?), owner))
        });
        [Command::Open(block)].into_iter().chain(rows).chain([Command::Done]).collect()
    }

    /// The lines that tell the engine the position, and ask for its move.
    fn request(&self, position: &Position) -> Vec<Command<'static>> {
        match position.moves().iter().rev().find_map(|(_, mv)| mv.point()) {
            None => vec![Command::Begin],
            Some(last) if self.has_moved => vec![Command::Turn(self.place(last))],
            Some(_) => self.block(Block::Board, position),
        }
    }

    fn ask_swap2(
        &mut self,
        position: &Position,
        timeout: Duration,
    ) -> Result<(Swap2, Duration), Forfeit> {
        let lines = self.block(Block::Swap2, position);
        let reply = |line: &str| {
            if matches!(Response::parse(line), Response::Error | Response::Unknown) {
                return Some(Err(Forfeit::refusal(&lines[0].to_string(), line)));
            }
            let points =
                swap2_reply(line)?.into_iter().map(|(x, y)| position.variant().point_at(x, y));
            let choice = points
                .collect::<Option<_>>()
                .and_then(|points| Swap2::read(points, position.moves().len()));
            let detail = || format!("{} is no step of swap2 on this board", quote(line));
            Some(choice.ok_or_else(|| Forfeit::new(Termination::IllegalMove, detail())))
        };
        let (reply, time) =
            self.connection.ask(stacked(lines.iter().map(Command::to_string)), timeout, reply)?;
        Ok((reply?, time))
    }

    /// Sends `lines`, and waits for a move. The flag says whether it is only a suggestion.
    fn ask_move(
        &mut self,
        lines: &[Command],
        timeout: Duration,
    ) -> Result<(Point, bool, Duration), Forfeit> {
        let variant = self.connection.shared.variant;
        let text = stacked(lines.iter().map(Command::to_string));
        let reply = |line: &str| {
            self.score = score_in(line).or(self.score);
            let point = |x, y| variant.point_at(x, y).ok_or_else(|| Forfeit::not_a_move(line));
            match Response::parse(line) {
                Response::Move(x, y) => Some(point(x, y).map(|point| (point, false))),
                Response::Suggest(x, y) => Some(point(x, y).map(|point| (point, true))),
                Response::Error => Some(Err(Forfeit::refusal(&lines[0].to_string(), line))),
                _ => None,
            }
        };
        let (reply, time) = self.connection.ask(text, timeout, reply)?;
        reply.map(|(point, is_suggestion)| (point, is_suggestion, time))
    }
}

impl Client for Gomocup<'_> {
    fn new_game(&mut self, _opening: &Record) -> Result<()> {
        self.restart()
    }

    fn opening_turn(
        &mut self,
        opening: &Opening,
        limit: TimeLimit,
    ) -> Result<(Turn, Duration), Forfeit> {
        self.begin_turn(limit)?;
        let (choice, time) = self.ask_swap2(opening.position(), limit.timeout)?;
        Ok((choice.turn(opening), time))
    }

    /// The game goes on with a `BOARD`, which some engines take only on a clear board.
    fn end_opening(&mut self, _opening: &Opening) -> Result<()> {
        self.restart()
    }

    fn go(&mut self, game: &Record, limit: TimeLimit) -> Result<(Answer, Duration), Forfeit> {
        let request = self.request(game.position());
        self.begin_turn(limit)?;
        let (mut point, is_suggestion, mut time) = self.ask_move(&request, limit.timeout)?;
        if is_suggestion {
            // The engine may answer with another point, and that is then its move.
            let play = Command::Play(self.place(point));
            let (played, _, more) = self.ask_move(&[play], limit.timeout - time)?;
            point = played;
            time += more;
        }
        Ok((Answer::Move(point.into(), self.score), time))
    }

    fn quit(&mut self) {
        self.connection.quit(Command::End);
    }
}
