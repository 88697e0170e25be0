//! Drives an engine over GTP.
//!
//! Colours go out in lower case, which Edax needs, and passes are left out, which gtp-rhino needs.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::command::columns_of;
use super::reply::{Failure, Reader, Reply};
use crate::position::{Action, Opening, Turn};
use crate::protocols::client::{
    Answer, Client, Connection, Forfeit, Protocol, Termination, TimeLimit, parse_score, quote,
};
use crate::records::Record;
use crate::types::{Colour, Columns, Move};

pub const PROTOCOL: Protocol = Protocol {
    name: "gtp",
    check: |_| Ok(()),
    follows_piskvork: false,
    handshake: |connection| Ok(Box::new(Gtp::handshake(connection)?)),
};

struct Gtp<'a> {
    connection: Connection<'a>,
    commands: Vec<String>,
    columns: Columns,
    /// How many of the game's moves the engine knows.
    moves_sent: usize,
    /// How many of the opening's actions it knows.
    actions_sent: usize,
}

impl<'a> Gtp<'a> {
    fn handshake(connection: Connection<'a>) -> Result<Self> {
        let settings = connection.settings;
        let variant = connection.shared.variant;
        let mut gtp = Self {
            connection,
            commands: Vec::new(),
            columns: Columns::SkipI,
            moves_sent: 0,
            actions_sent: 0,
        };
        let commands = gtp.ask("list_commands")?.unwrap_or_default();
        gtp.commands = commands.split_whitespace().map(str::to_owned).collect();
        gtp.choose_game()?;
        gtp.require(&format!("boardsize {}", variant.size()))?;
        if gtp.knows("ff-set") {
            let options = settings.options.given().map(|(key, value)| (key.to_owned(), value));
            for (key, value) in options.chain(settings.extras.clone()) {
                gtp.require(&format!("ff-set {key} {value}"))?;
            }
            // Its command line may have chosen other letters.
            gtp.require("ff-set columns with-i")?;
            gtp.columns = Columns::WithI;
        } else {
            gtp.connection
                .warn_of_options_except(gtp.seconds_per_move().map(|_| "move-time").as_slice());
            settings.extras.keys().for_each(|key| gtp.connection.warn_unsupported(key));
        }
        if let Some(rule) = gtp.connection.shared.opening_rule {
            ensure!(
                gtp.knows("ff-genstep"),
                "{} cannot play {rule}: it has no `ff-genstep` command",
                settings.name
            );
            gtp.require(&format!("ff-set opening-rule {rule}"))?;
        }
        if settings.clock.is_some() && !gtp.knows("time_settings") {
            gtp.connection.warn_unsupported("time");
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
        let game = self.connection.shared.variant.game();
        let listed = self.ask("list_games")?.unwrap_or_default();
        let name = listed.lines().find(|name| name.parse() == Ok(game));
        let name = name.unwrap_or(game.profile().title);
        self.columns = columns_of(name);
        self.require(&format!("set_game {name}"))
    }

    /// The move time, if `time_settings` can carry it: in whole seconds, and with no game clock.
    fn seconds_per_move(&self) -> Option<u64> {
        let settings = self.connection.settings;
        let is_free = self.knows("time_settings") && settings.clock.is_none();
        let time = settings.options.move_time.filter(|_| is_free && !self.knows("ff-set"))?;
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

    fn exchange(&mut self, command: &str, timeout: Duration) -> Result<(Reply, Duration), Forfeit> {
        let mut reader = Reader::default();
        self.connection.ask(command, timeout, |line| reader.take(line))
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Forfeit> {
        Ok(self.exchange(command, self.connection.shared.timeout)?.0)
    }

    /// A command whose refusal loses the game.
    fn send(&mut self, command: &str) -> Result<(), Forfeit> {
        self.ask(command)?.map(drop).map_err(|failure| Forfeit::refusal(command, &failure.message))
    }

    /// A command whose refusal means that the engine cannot play this match.
    fn require(&mut self, command: &str) -> Result<()> {
        let name = &self.connection.settings.name;
        let refused =
            |Failure { message, .. }| anyhow!("{name} refuses `{command}`: {}", quote(&message));
        self.ask(command)?.map(drop).map_err(refused)
    }

    /// Tells `side` its time, and times the reply to `command`.
    fn generate(
        &mut self,
        command: &str,
        side: Colour,
        limit: TimeLimit,
    ) -> Result<(String, Duration), Forfeit> {
        let main_time = limit.clock.map(|left| format!("{} 0", self.seconds(left)));
        let left = main_time.or(self.seconds_per_move().map(|seconds| format!("{seconds} 1")));
        if let Some(left) = left.filter(|_| self.knows("time_left")) {
            self.send(&format!("time_left {side} {left}"))?;
        }
        let (reply, time) = self.exchange(command, limit.timeout)?;
        Ok((reply.map_err(|failure| Forfeit::refusal(command, &failure.message))?, time))
    }

    fn send_actions(&mut self, opening: &Opening) -> Result<(), Forfeit> {
        let steps = Action::to_text(&opening.actions()[self.actions_sent..], self.columns);
        self.moves_sent = opening.position().moves().len();
        self.actions_sent = opening.actions().len();
        if steps.is_empty() { Ok(()) } else { self.send(&format!("ff-step {steps}")) }
    }

    fn answer(&mut self, text: &str) -> Result<Answer, Forfeit> {
        if text.eq_ignore_ascii_case("resign") {
            return Ok(Answer::Resign);
        }
        let mv = self.columns.read(text).ok_or_else(|| Forfeit::not_a_move(text))?;
        // The move stands even if the engine dies now.
        let score = self.knows("ff-score").then(|| self.ask("ff-score").ok()?.ok()).flatten();
        Ok(Answer::Move(mv, score.and_then(|score| parse_score(score.trim()))))
    }
}

impl Client for Gtp<'_> {
    fn new_game(&mut self, _opening: &Record) -> Result<()> {
        self.moves_sent = 0;
        self.actions_sent = 0;
        self.send("clear_board")?;
        if let Some(clock) = self.connection.settings.clock.filter(|_| self.knows("time_settings"))
        {
            self.require(&format!("time_settings {} 0 0", self.seconds(clock.main)))?;
        } else if let Some(seconds) = self.seconds_per_move() {
            self.require(&format!("time_settings 0 {seconds} 1"))?;
        }
        Ok(())
    }

    fn go(&mut self, game: &Record, limit: TimeLimit) -> Result<(Answer, Duration), Forfeit> {
        let moves = game.position().moves();
        let side = game.position().side();
        for &(colour, mv) in moves[self.moves_sent..].iter().filter(|(_, mv)| *mv != Move::Pass) {
            self.send(&format!("play {colour} {}", self.columns.name(mv)))?;
        }
        self.moves_sent = moves.len() + 1;
        let (text, time) = self.generate(&format!("genmove {side}"), side, limit)?;
        Ok((self.answer(text.trim())?, time))
    }

    fn opening_turn(
        &mut self,
        opening: &Opening,
        limit: TimeLimit,
    ) -> Result<(Turn, Duration), Forfeit> {
        self.send_actions(opening)?;
        let side = opening.actor().unwrap_or(opening.position().side());
        let (text, time) = self.generate("ff-genstep", side, limit)?;
        let actions = Action::read(&text, self.columns)
            .map_err(|cause| Forfeit::new(Termination::IllegalMove, cause.to_string()))?;
        self.actions_sent += actions.len();
        Ok((actions.into(), time))
    }

    fn end_opening(&mut self, opening: &Opening) -> Result<()> {
        Ok(self.send_actions(opening)?)
    }

    fn quit(&mut self) {
        self.connection.quit("quit");
    }
}
