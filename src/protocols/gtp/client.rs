//! Drives an engine over GTP.
//!
//! Colours go out in lower case, which Edax needs, and passes are left out, which gtp-rhino needs.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::command::columns_of;
use super::reply::{Failure, Reader, Reply};
use crate::position::{Action, Opening, Turn};
use crate::protocols::client::{
    Allowance, Answer, Client, Fault, FaultKind, Link, Protocol, quote, read_lead,
};
use crate::records::Record;
use crate::types::{Colour, Columns, Move};

pub const PROTOCOL: Protocol = Protocol {
    name: "gtp",
    check: |_| Ok(()),
    follows_piskvork: false,
    greet: |link| Ok(Box::new(Gtp::greet(link)?)),
};

struct Gtp<'a> {
    link: Link<'a>,
    commands: Vec<String>,
    columns: Columns,
    /// How many of the game's moves the engine knows.
    told: usize,
    /// How many of the opening's actions.
    told_actions: usize,
}

impl<'a> Gtp<'a> {
    fn greet(link: Link<'a>) -> Result<Self> {
        let (setup, variant) = (link.setup, link.terms.variant);
        let mut gtp =
            Self { link, commands: Vec::new(), columns: Columns::SkipI, told: 0, told_actions: 0 };
        let commands = gtp.ask("list_commands")?.unwrap_or_default();
        gtp.commands = commands.split_whitespace().map(str::to_owned).collect();
        gtp.choose_game()?;
        gtp.require(&format!("boardsize {}", variant.size()))?;
        if gtp.knows("ff-set") {
            let options = setup.options.given().map(|(key, value)| (key.to_owned(), value));
            for (key, value) in options.chain(setup.extras.clone()) {
                gtp.require(&format!("ff-set {key} {value}"))?;
            }
            // Its command line may have chosen other letters.
            gtp.require("ff-set columns with-i")?;
            gtp.columns = Columns::WithI;
        } else {
            gtp.link.can_tell_only(gtp.seconds_per_move().map(|_| "move-time").as_slice());
            setup.extras.keys().for_each(|key| gtp.link.cannot_tell(key));
        }
        if let Some(rule) = gtp.link.terms.opening_rule {
            ensure!(
                gtp.knows("ff-genstep"),
                "{} cannot play {rule}: it has no `ff-genstep` command",
                setup.name
            );
            gtp.require(&format!("ff-set opening-rule {rule}"))?;
        }
        if setup.clock.is_some() && !gtp.knows("time_settings") {
            gtp.link.cannot_tell("time");
        }
        Ok(gtp)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn choose_game(&mut self) -> Result<()> {
        if !self.knows("set_game") {
            return Ok(());
        }
        let game = self.link.terms.variant.game();
        let listed = self.ask("list_games")?.unwrap_or_default();
        let name = listed.lines().find(|name| name.parse() == Ok(game));
        let name = name.unwrap_or(game.profile().title);
        self.columns = columns_of(name);
        self.require(&format!("set_game {name}"))
    }

    /// The move time, if GTP's own clock is free to say it, and it is in whole seconds.
    fn seconds_per_move(&self) -> Option<u64> {
        let is_free = self.knows("time_settings") && self.link.setup.clock.is_none();
        let time =
            self.link.setup.options.move_time.filter(|_| is_free && !self.knows("ff-set"))?;
        (time.subsec_nanos() == 0).then_some(time.as_secs())
    }

    /// GTP has whole seconds only, but an engine with our extensions takes fractions.
    fn seconds(&self, time: Duration) -> String {
        if self.knows("ff-set") {
            format!("{:.3}", time.as_secs_f64())
        } else {
            time.as_secs().max(1).to_string()
        }
    }

    fn exchange(&mut self, command: &str, patience: Duration) -> Result<(Reply, Duration), Fault> {
        let mut reader = Reader::default();
        self.link.ask(command, patience, |line| reader.take(line))
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Fault> {
        Ok(self.exchange(command, self.link.terms.timeout)?.0)
    }

    /// A command whose refusal loses the game.
    fn order(&mut self, command: &str) -> Result<(), Fault> {
        self.ask(command)?.map(drop).map_err(|failure| Fault::refusal(command, &failure.message))
    }

    /// A command whose refusal means that the engine cannot play this match.
    fn require(&mut self, command: &str) -> Result<()> {
        let name = &self.link.setup.name;
        let refused =
            |Failure { message, .. }| anyhow!("{name} refuses `{command}`: {}", quote(&message));
        self.ask(command)?.map(drop).map_err(refused)
    }

    /// Tells `side` its time, and times the reply to `command`.
    fn generate(
        &mut self,
        command: &str,
        side: Colour,
        allowance: Allowance,
    ) -> Result<(String, Duration), Fault> {
        let main_time = allowance.clock.map(|left| format!("{} 0", self.seconds(left)));
        let left = main_time.or(self.seconds_per_move().map(|seconds| format!("{seconds} 1")));
        if let Some(left) = left.filter(|_| self.knows("time_left")) {
            self.order(&format!("time_left {side} {left}"))?;
        }
        let (reply, time) = self.exchange(command, allowance.patience)?;
        Ok((reply.map_err(|failure| Fault::refusal(command, &failure.message))?, time))
    }

    fn tell_actions(&mut self, opening: &Opening) -> Result<(), Fault> {
        let news = Action::to_text(&opening.actions()[self.told_actions..], self.columns);
        (self.told, self.told_actions) =
            (opening.position().moves().len(), opening.actions().len());
        if news.is_empty() { Ok(()) } else { self.order(&format!("ff-step {news}")) }
    }

    fn answer(&mut self, text: &str) -> Result<Answer, Fault> {
        if text.eq_ignore_ascii_case("resign") {
            return Ok(Answer::Resign);
        }
        let mv = self.columns.read(text).ok_or_else(|| Fault::not_a_move(text))?;
        // The move stands even if the engine dies now.
        let score = self.knows("ff-score").then(|| self.ask("ff-score").ok()?.ok()).flatten();
        Ok(Answer::Move(mv, score.and_then(|score| read_lead(score.trim()))))
    }
}

impl Client for Gtp<'_> {
    fn new_game(&mut self, _opening: &Record) -> Result<()> {
        (self.told, self.told_actions) = (0, 0);
        self.order("clear_board")?;
        if let Some(clock) = self.link.setup.clock.filter(|_| self.knows("time_settings")) {
            self.require(&format!("time_settings {} 0 0", self.seconds(clock.main)))?;
        } else if let Some(seconds) = self.seconds_per_move() {
            self.require(&format!("time_settings 0 {seconds} 1"))?;
        }
        Ok(())
    }

    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault> {
        let (moves, side) = (game.position().moves(), game.position().side());
        for &(colour, mv) in moves[self.told..].iter().filter(|(_, mv)| *mv != Move::Pass) {
            self.order(&format!("play {colour} {}", self.columns.name(mv)))?;
        }
        self.told = moves.len() + 1;
        let (text, time) = self.generate(&format!("genmove {side}"), side, allowance)?;
        Ok((self.answer(text.trim())?, time))
    }

    fn open(&mut self, opening: &Opening, allowance: Allowance) -> Result<(Turn, Duration), Fault> {
        self.tell_actions(opening)?;
        let side = opening.actor().unwrap_or(opening.position().side());
        let (text, time) = self.generate("ff-genstep", side, allowance)?;
        let actions = Action::read(&text, self.columns)
            .map_err(|cause| Fault::new(FaultKind::NotAMove, cause.to_string()))?;
        self.told_actions += actions.len();
        Ok((actions.into(), time))
    }

    fn conclude(&mut self, opening: &Opening) -> Result<()> {
        Ok(self.tell_actions(opening)?)
    }

    fn quit(&mut self) {
        self.link.dismiss("quit");
    }
}
