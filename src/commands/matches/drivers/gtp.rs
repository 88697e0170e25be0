//! Drives an engine over GTP.
//!
//! Colours go out in lower case, which Edax needs, and passes are left out, which gtp-rhino needs.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{Allowance, Answer, Driver, Seat, not_a_move, refusal};
use crate::commands::matches::process::{Fault, quote};
use crate::records::Record;
use crate::types::{Columns, Game, Move};

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;

pub struct Gtp<'a> {
    seat: Seat<'a>,
    commands: Vec<String>,
    columns: Columns,
    /// How many of the game's moves the engine knows.
    told: usize,
}

impl<'a> Gtp<'a> {
    pub(super) fn greet(seat: Seat<'a>) -> Result<Self> {
        let mut gtp = Self { seat, commands: Vec::new(), columns: Columns::SkipI, told: 0 };
        let commands = gtp.ask("list_commands")?.unwrap_or_default();
        gtp.commands = commands.split_whitespace().map(str::to_owned).collect();
        gtp.choose_game()?;
        gtp.require(&format!("boardsize {}", gtp.seat.conditions.variant.size()))?;
        for (key, value) in gtp.seat.entrant.options() {
            if gtp.knows("ff-set") {
                gtp.require(&format!("ff-set {key} {value}"))?;
            } else if key != "move-time" || gtp.seconds_per_move().is_none() {
                gtp.seat.cannot_tell(key);
            }
        }
        if gtp.knows("ff-set") {
            // Its command line may have chosen other letters.
            gtp.require("ff-set columns with-i")?;
            gtp.columns = Columns::WithI;
        }
        if gtp.seat.entrant.clock.is_some() && !gtp.knows("time_settings") {
            gtp.seat.cannot_tell("time");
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
        let game = self.seat.conditions.variant.game();
        let listed = self.ask("list_games")?.unwrap_or_default();
        let usual = if game == Game::Reversi { "Othello" } else { game.name() };
        let name = listed.lines().find(|name| name.parse() == Ok(game)).unwrap_or(usual);
        // Engines that play Othello by that name follow Quarry, which has a column I.
        if name.eq_ignore_ascii_case("othello") {
            self.columns = Columns::WithI;
        }
        self.require(&format!("set_game {name}"))
    }

    /// The move time, if GTP's own clock is free to say it, and it is in whole seconds.
    fn seconds_per_move(&self) -> Option<u64> {
        let is_free = self.knows("time_settings") && self.seat.entrant.clock.is_none();
        let time = self.seat.entrant.move_time.filter(|_| is_free && !self.knows("ff-set"))?;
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
        let mut reply: Option<Reply> = None;
        self.seat.ask(command, patience, |line| {
            match (&mut reply, line.split_at_checked(1)) {
                (Some(_), None) if line.is_empty() => return reply.take(),
                (Some(Ok(text) | Err(text)), _) => text.extend(["\n", line]),
                (None, Some(("=", text))) => reply = Some(Ok(text.trim().to_owned())),
                (None, Some(("?", text))) => reply = Some(Err(text.trim().to_owned())),
                // Edax can print a warning ahead of a reply.
                (None, _) => {}
            }
            None
        })
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Fault> {
        Ok(self.exchange(command, self.seat.conditions.timeout)?.0)
    }

    /// A command whose refusal loses the game.
    fn order(&mut self, command: &str) -> Result<(), Fault> {
        self.ask(command)?.map(drop).map_err(|message| refusal(command, &message))
    }

    /// A command whose refusal means that the engine cannot play this match.
    fn require(&mut self, command: &str) -> Result<()> {
        let name = &self.seat.entrant.name;
        let refused = |message: String| anyhow!("{name} refuses `{command}`: {}", quote(&message));
        self.ask(command)?.map(drop).map_err(refused)
    }

    fn answer(&self, text: &str) -> Option<Answer> {
        if text.eq_ignore_ascii_case("resign") {
            return Some(Answer::Resign);
        } else if text.eq_ignore_ascii_case("pass") {
            return Some(Answer::Move(Move::Pass));
        }
        let mut chars = text.chars();
        let point = self.columns.point(chars.next()?, chars.as_str().parse().ok()?)?;
        Some(Answer::Move(point.into()))
    }
}

impl Driver for Gtp<'_> {
    fn new_game(&mut self, _opening: &Record) -> Result<()> {
        self.told = 0;
        self.order("clear_board")?;
        if let Some(clock) = self.seat.entrant.clock.filter(|_| self.knows("time_settings")) {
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
        let main_time = allowance.clock.map(|left| format!("{} 0", self.seconds(left)));
        let left = main_time.or(self.seconds_per_move().map(|seconds| format!("{seconds} 1")));
        if let Some(left) = left.filter(|_| self.knows("time_left")) {
            self.order(&format!("time_left {side} {left}"))?;
        }
        let command = format!("genmove {side}");
        let (reply, time) = self.exchange(&command, allowance.patience)?;
        let text = reply.map_err(|message| refusal(&command, &message))?;
        Ok((self.answer(text.trim()).ok_or_else(|| not_a_move(&text))?, time))
    }

    fn quit(&mut self) {
        self.seat.process.dismiss("quit");
    }
}
