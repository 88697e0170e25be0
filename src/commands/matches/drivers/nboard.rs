//! Drives an engine over the NBoard protocol.

use std::time::Duration;

use anyhow::Result;

use super::{Allowance, Answer, Driver, Seat, not_a_move};
use crate::commands::matches::process::Fault;
use crate::records::{Record, ggf};

/// For an engine that is given no depth: NBoard always sets one, and NTest relies on it.
const DEFAULT_DEPTH: u32 = 8;

pub struct NBoard<'a> {
    seat: Seat<'a>,
    pings: u64,
    /// How many of the game's moves the engine knows.
    told: usize,
}

impl<'a> NBoard<'a> {
    pub(super) fn greet(mut seat: Seat<'a>) -> Result<Self> {
        let mut is_flipfive = false;
        seat.ask("nboard 2\nping 0", seat.conditions.timeout, |line| {
            is_flipfive |= line.to_ascii_lowercase().starts_with("set myname flipfive");
            (line == "pong 0").then_some(())
        })?;
        if !is_flipfive && !seat.entrant.settings.contains_key("depth") {
            let name = &seat.entrant.name;
            seat.conditions.warn_once(format!("{name} has no depth, and is given {DEFAULT_DEPTH}"));
            seat.process.send(&format!("set depth {DEFAULT_DEPTH}"));
        }
        for (key, value) in seat.entrant.options() {
            match key {
                "move-time" | "nodes" | "threads" | "hash" | "level" | "ponder" | "book"
                | "simd" => {
                    seat.cannot_tell(key);
                }
                _ => seat.process.send(&format!("set {key} {value}")),
            }
        }
        Ok(Self { seat, pings: 0, told: 0 })
    }

    /// Waits until the engine has done all that it was told, so that no move is charged for it.
    fn synchronise(&mut self) -> Result<(), Fault> {
        self.pings += 1;
        let (ping, pong) = (format!("ping {}", self.pings), format!("pong {}", self.pings));
        self.seat.ask(&ping, self.seat.conditions.timeout, |line| (line == pong).then_some(()))?;
        Ok(())
    }
}

impl Driver for NBoard<'_> {
    fn new_game(&mut self, opening: &Record) -> Result<()> {
        let clock = self.seat.entrant.clock.map(|clock| (clock.main, clock.increment));
        self.seat.process.send(&format!("set game {}", ggf::write_timed(opening.clone(), clock)));
        self.told = opening.position().moves().len();
        Ok(self.synchronise()?)
    }

    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault> {
        // `go` plays nothing, so the engine hears its own moves too. Their times are its clock.
        for (_, mv, note) in game.turns().skip(self.told) {
            self.seat.process.send(&format!("move {}", ggf::spell_move(mv, note.time)));
        }
        self.told = game.position().moves().len();
        self.synchronise()?;
        let reply = |line: &str| Some(line.strip_prefix("===")?.trim().to_owned());
        let (text, time) = self.seat.ask("go", allowance.patience, reply)?;
        let mv = text.split([' ', '/']).next().and_then(ggf::read_move);
        Ok((Answer::Move(mv.ok_or_else(|| not_a_move(&text))?), time))
    }

    fn quit(&mut self) {
        self.seat.process.dismiss("quit");
    }
}
