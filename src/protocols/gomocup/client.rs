//! Drives an engine over the Gomocup protocol.
//!
//! PentaZen stops its search at any input and does not clear its board for `BOARD`, so nothing is
//! sent during a search, and only a game's first request is a `BOARD`, in playing order.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::command::{Block, Command, Owner, Place, RESERVED_MIB, Response, UNLIMITED_MS, key};
use crate::engine::{Rule, Variant};
use crate::protocols::client::{
    Allowance, Answer, Client, Fault, FaultKind, Lead, Link, Protocol, quote,
};
use crate::protocols::syntax::stacked;
use crate::records::Record;
use crate::types::Point;

pub const PROTOCOL: Protocol = Protocol {
    name: "gomocup",
    check: |variant| rule_number(variant).map(drop),
    follows_piskvork: true,
    greet: |link| Ok(Box::new(Gomocup::greet(link)?)),
};

/// For an engine that is given no limit here or in its command: some would think for ever.
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// What Gomocup allows an engine.
const DEFAULT_MEMORY_MIB: usize = 350;
/// How soon to ask again an engine that may have dropped the question.
const RETRY: Duration = Duration::from_millis(20);

fn rule_number(variant: Variant) -> Result<i64> {
    let number = variant.game().rule().and_then(Rule::gomocup_number);
    number.with_context(|| format!("the Gomocup protocol cannot play {}", variant.game()))
}

/// The score in a message such as `MESSAGE Depth 9-14 | Eval -35 | ...`. The protocol has no form
/// for one, but engines follow a habit.
fn lead_in(line: &str) -> Option<Lead> {
    let line = line.to_ascii_lowercase();
    let text = line.strip_prefix("message ").filter(|text| !text.contains("ponder"))?;
    let words = text.split([' ', '\t', ':', '=', '|', ',']).filter(|word| !word.is_empty());
    let after = |keys: &[&str]| words.clone().skip_while(|word| !keys.contains(word)).nth(1);
    let score = after(&["eval", "evaluation", "ev", "score"])?;
    // A forced move is not searched, and its estimate says little.
    Lead::parse(score).filter(|_| after(&["depth"]) != Some("0") || score.contains('m'))
}

struct Gomocup<'a> {
    link: Link<'a>,
    has_moved: bool,
    answers_about: bool,
    /// The latest score in its messages about this move.
    lead: Option<Lead>,
}

impl<'a> Gomocup<'a> {
    fn greet(link: Link<'a>) -> Result<Self> {
        let mut gomocup = Self { link, has_moved: false, answers_about: false, lead: None };
        gomocup.start()?;
        gomocup.send_options();
        // START waits for the work that these cause, so that no move is charged for it.
        let start = gomocup.start_command();
        let Self { link, answers_about, .. } = &mut gomocup;
        let mut is_flipfive = false;
        link.send(Command::About);
        link.ask(start, link.terms.timeout, |line| {
            is_flipfive |= line.starts_with(r#"name="flipfive""#);
            *answers_about |= Response::parse(line) == Response::About;
            (Response::parse(line) == Response::Ok).then_some(())
        })?;
        // It then ends each search with a message that has the score.
        gomocup.info(key::SHOW_DETAIL, is_flipfive.then_some(4));
        Ok(gomocup)
    }

    fn info(&mut self, key: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.link.send(Command::Info(key, &value.to_string()));
        }
    }

    /// Waits until the engine listens again. Rapfi drops input for a moment after it has moved.
    fn synchronise(&mut self, patience: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        let is_about = |line: &str| (Response::parse(line) == Response::About).then_some(());
        while self.answers_about && self.has_moved {
            match self.link.ask(Command::About, RETRY.max(started.elapsed() / 4), is_about) {
                Ok(_) => break,
                Err(Fault { kind: FaultKind::Hang, .. }) if started.elapsed() < patience => {}
                Err(Fault { kind: FaultKind::Hang, .. }) => return Err(Fault::hang(patience)),
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    fn start_command(&self) -> Command<'static> {
        Command::Start { width: self.link.terms.variant.size().into(), height: None }
    }

    /// Clears the board, and tells the rule and the limits.
    fn start(&mut self) -> Result<()> {
        let (command, setup, terms) = (self.start_command(), self.link.setup, self.link.terms);
        let reply = |line: &str| match Response::parse(line) {
            Response::Ok => Some(Ok(())),
            Response::Error => Some(Err(quote(line))),
            _ => None,
        };
        let (reply, _) = self.link.ask(command, terms.timeout, reply)?;
        reply.map_err(|message| anyhow!("{} refuses `{command}`: {message}", setup.name))?;

        let main = setup.clock.map(|clock| clock.main);
        let untimed = if setup.has_limit() {
            Some(terms.timeout / 2)
        } else {
            setup.arguments.is_empty().then_some(DEFAULT_TURN)
        };
        let turn = setup.options.move_time.or(main).or(untimed);
        self.info(key::RULE, Some(rule_number(terms.variant)?));
        self.info(key::TIMEOUT_MATCH, Some(main.unwrap_or_default().as_millis()));
        self.info(key::TIMEOUT_TURN, turn.map(|turn| turn.as_millis()));
        self.info(key::MAX_DEPTH, setup.options.depth);
        self.info(key::MAX_NODE, setup.options.nodes);
        Ok(())
    }

    fn send_options(&mut self) {
        let (options, extras) = (self.link.setup.options, &self.link.setup.extras);
        let memory = options.hash.map_or(DEFAULT_MEMORY_MIB, |hash| hash + RESERVED_MIB) as u64;
        self.info(key::MAX_MEMORY, (!extras.contains_key(key::MAX_MEMORY)).then_some(memory << 20));
        self.info(key::HASH_SIZE, options.hash.map(|hash| (hash as u64) << 10));
        self.info(key::THREAD_NUM, options.threads);
        self.info(key::PONDERING, options.ponder.map(u8::from));
        self.link.can_tell_only(&["move-time", "depth", "nodes", "hash", "threads", "ponder"]);
        extras.iter().for_each(|(key, value)| self.info(key, Some(value)));
    }

    fn place(&self, point: Point) -> Place {
        let (x, y) = self.link.terms.variant.place_of(point);
        Place { x: x.into(), y: y.into() }
    }

    /// The lines that tell the engine the position, and ask for its move.
    fn request(&self, game: &Record) -> Vec<Command<'static>> {
        let position = game.position();
        let stones = position.moves().iter().filter_map(|&(colour, mv)| {
            let owner = if colour == position.side() { Owner::Engine } else { Owner::Opponent };
            Some((self.place(mv.point()?), owner))
        });
        match stones.clone().next_back() {
            None => vec![Command::Begin],
            Some((last, _)) if self.has_moved => vec![Command::Turn(last)],
            Some(_) => {
                let rows = stones.map(|(place, owner)| Command::Row(place, Some(owner as usize)));
                [Command::Open(Block::Board)]
                    .into_iter()
                    .chain(rows)
                    .chain([Command::Done])
                    .collect()
            }
        }
    }

    /// Sends `lines`, and waits for a move. With it comes whether that is only a suggestion.
    fn ask_move(
        &mut self,
        lines: &[Command],
        patience: Duration,
    ) -> Result<(Point, bool, Duration), Fault> {
        let (variant, text) =
            (self.link.terms.variant, stacked(lines.iter().map(Command::to_string)));
        let reply = |line: &str| {
            self.lead = lead_in(line).or(self.lead);
            let point = |x, y| variant.point_at(x, y).ok_or_else(|| Fault::not_a_move(line));
            match Response::parse(line) {
                Response::Move(x, y) => Some(point(x, y).map(|point| (point, false))),
                Response::Suggest(x, y) => Some(point(x, y).map(|point| (point, true))),
                Response::Error => Some(Err(Fault::refusal(&lines[0].to_string(), line))),
                _ => None,
            }
        };
        let (reply, time) = self.link.ask(text, patience, reply)?;
        reply.map(|(point, is_suggestion)| (point, is_suggestion, time))
    }
}

impl Client for Gomocup<'_> {
    fn new_game(&mut self, _opening: &Record) -> Result<()> {
        self.synchronise(self.link.terms.timeout)?;
        self.has_moved = false;
        self.start()
    }

    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault> {
        let request = self.request(game);
        self.synchronise(allowance.patience)?;
        (self.has_moved, self.lead) = (true, None);
        let left = allowance.clock.map(|left| (left.as_millis() as i64).min(UNLIMITED_MS - 1));
        self.info(key::TIME_LEFT, Some(left.unwrap_or(UNLIMITED_MS)));
        let (mut point, is_suggestion, mut time) = self.ask_move(&request, allowance.patience)?;
        if is_suggestion {
            // The engine may answer with another point, and that is then its move.
            let (play, patience) = (Command::Play(self.place(point)), allowance.patience - time);
            let (played, _, more) = self.ask_move(&[play], patience)?;
            (point, time) = (played, time + more);
        }
        Ok((Answer::Move(point.into(), self.lead), time))
    }

    fn quit(&mut self) {
        self.link.dismiss(Command::End);
    }
}
