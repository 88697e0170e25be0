//! Drives an engine over the NBoard protocol.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::command::{CHOICE, Command, MY_NAME, pong};
use crate::engine::{Game, Variant};
use crate::protocols::client::{Allowance, Answer, Client, Fault, Link, Protocol, read_lead};
use crate::records::{Record, ggf};

pub const PROTOCOL: Protocol = Protocol {
    name: "nboard",
    check: |variant| {
        ensure!(variant == ONLY_VARIANT, "the NBoard protocol cannot play {variant}");
        Ok(())
    },
    follows_piskvork: false,
    greet: |link| Ok(Box::new(NBoard::greet(link)?)),
};

const ONLY_VARIANT: Variant = Variant::usual(Game::Reversi);
/// For an engine that is given no depth: NBoard always sets one, and NTest relies on it.
const DEFAULT_DEPTH: usize = 8;
const SHORTEST_CLOCK: Duration = Duration::from_secs(1);

struct NBoard<'a> {
    link: Link<'a>,
    pings: u64,
    /// How many of the game's moves the engine knows.
    told: usize,
    /// GGF has no clock under a second. What it gives too much is added to the engine's first move.
    surplus: Duration,
}

impl<'a> NBoard<'a> {
    fn greet(mut link: Link<'a>) -> Result<Self> {
        let (setup, mut is_flipfive) = (link.setup, false);
        link.send(Command::NBoard);
        link.ask(Command::Ping("0"), link.terms.timeout, |line| {
            is_flipfive |= line.to_ascii_lowercase().starts_with(MY_NAME);
            (line == pong("0")).then_some(())
        })?;
        if let Some(depth) = setup.options.depth {
            link.send(Command::SetDepth(depth as usize));
        } else if !is_flipfive {
            (link.terms.warn)(format!("{} has no depth, and is given {DEFAULT_DEPTH}", setup.name));
            link.send(Command::SetDepth(DEFAULT_DEPTH));
        }
        link.can_tell_only(&["depth"]);
        setup.extras.iter().for_each(|(key, value)| link.send(format!("set {key} {value}")));
        Ok(Self { link, pings: 0, told: 0, surplus: Duration::ZERO })
    }

    /// Waits until the engine has done all that it was told, so that no move is charged for it.
    fn synchronise(&mut self) -> Result<(), Fault> {
        self.pings += 1;
        let id = self.pings.to_string();
        let is_pong = |line: &str| (line == pong(&id)).then_some(());
        self.link.ask(Command::Ping(&id), self.link.terms.timeout, is_pong).map(drop)
    }
}

impl Client for NBoard<'_> {
    fn new_game(&mut self, opening: &Record) -> Result<()> {
        let clock = self.link.setup.clock.map(|clock| (clock.main, clock.increment));
        self.link.send(Command::SetGame(&ggf::write_timed(opening.clone(), clock)));
        self.surplus =
            clock.map_or(Duration::ZERO, |(main, _)| SHORTEST_CLOCK.saturating_sub(main));
        self.told = opening.position().moves().len();
        Ok(self.synchronise()?)
    }

    fn think(&mut self, game: &Record, allowance: Allowance) -> Result<(Answer, Duration), Fault> {
        // `go` plays nothing, so the engine hears its own moves too. Their times are its clock.
        for (colour, mv, note) in game.turns().skip(self.told) {
            let is_own = colour == game.position().side();
            let surplus =
                |time| if is_own { time + std::mem::take(&mut self.surplus) } else { time };
            self.link.send(Command::Move(mv, note.time.map(surplus)));
        }
        self.told = game.position().moves().len();
        self.synchronise()?;
        let reply = |line: &str| Some(line.strip_prefix(CHOICE)?.trim().to_owned());
        let (text, time) = self.link.ask(Command::Go, allowance.patience, reply)?;
        let mv = text.split([' ', '/']).next().and_then(ggf::read_move);
        let lead = text.split('/').nth(1).and_then(|eval| read_lead(eval.trim()));
        Ok((Answer::Move(mv.ok_or_else(|| Fault::not_a_move(&text))?, lead), time))
    }

    fn quit(&mut self) {
        self.link.dismiss(Command::Quit);
    }
}
