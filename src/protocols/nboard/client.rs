//! Drives an engine over the NBoard protocol.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::command::{CHOICE, Command, MY_NAME, pong};
use crate::engine::{Game, Variant};
use crate::protocols::client::{
    Answer, Client, Connection, Forfeit, Protocol, TimeLimit, parse_score,
};
use crate::records::{Record, ggf};

pub const PROTOCOL: Protocol = Protocol {
    name: "nboard",
    check: |variant| {
        ensure!(variant == ONLY_VARIANT, "the NBoard protocol cannot play {variant}");
        Ok(())
    },
    follows_piskvork: false,
    handshake: |connection| Ok(Box::new(NBoard::handshake(connection)?)),
};

const ONLY_VARIANT: Variant = Variant::usual(Game::Reversi);
/// For an engine that is given no depth: NBoard always sets one, and NTest relies on it.
const DEFAULT_DEPTH: usize = 8;
const SHORTEST_CLOCK: Duration = Duration::from_secs(1);

struct NBoard<'a> {
    connection: Connection<'a>,
    pings: u64,
    /// How many of the game's moves the engine knows.
    moves_sent: usize,
    /// GGF has no clock under a second. The excess is charged to the engine's first move.
    surplus: Duration,
}

impl<'a> NBoard<'a> {
    fn handshake(mut connection: Connection<'a>) -> Result<Self> {
        let settings = connection.settings;
        let mut is_flipfive = false;
        connection.send(Command::NBoard);
        connection.ask(Command::Ping("0"), connection.shared.timeout, |line| {
            is_flipfive |= line.to_ascii_lowercase().starts_with(MY_NAME);
            (line == pong("0")).then_some(())
        })?;
        if let Some(depth) = settings.options.depth {
            connection.send(Command::SetDepth(depth as usize));
        } else if !is_flipfive {
            (connection.shared.warn)(format!(
                "{} has no depth, and is given {DEFAULT_DEPTH}",
                settings.name
            ));
            connection.send(Command::SetDepth(DEFAULT_DEPTH));
        }
        connection.warn_of_options_except(&["depth"]);
        settings
            .extras
            .iter()
            .for_each(|(key, value)| connection.send(format!("set {key} {value}")));
        Ok(Self { connection, pings: 0, moves_sent: 0, surplus: Duration::ZERO })
    }

    /// Waits until the engine has done all that it was told, so that no move is charged for it.
    fn synchronise(&mut self) -> Result<(), Forfeit> {
        self.pings += 1;
        let id = self.pings.to_string();
        let is_pong = |line: &str| (line == pong(&id)).then_some(());
        self.connection.ask(Command::Ping(&id), self.connection.shared.timeout, is_pong).map(drop)
    }
}

impl Client for NBoard<'_> {
    fn new_game(&mut self, opening: &Record) -> Result<()> {
        let clock = self.connection.settings.clock.map(|clock| (clock.main, clock.increment));
        self.connection.send(Command::SetGame(&ggf::write_timed(opening.clone(), clock)));
        self.surplus =
            clock.map_or(Duration::ZERO, |(main, _)| SHORTEST_CLOCK.saturating_sub(main));
        self.moves_sent = opening.position().moves().len();
        Ok(self.synchronise()?)
    }

    fn go(&mut self, game: &Record, limit: TimeLimit) -> Result<(Answer, Duration), Forfeit> {
        // `go` plays nothing, so the engine hears its own moves too. Their times are its clock.
        for (colour, mv, note) in game.turns().skip(self.moves_sent) {
            let is_own = colour == game.position().side();
            let surplus =
                |time| if is_own { time + std::mem::take(&mut self.surplus) } else { time };
            self.connection.send(Command::Move(mv, note.time.map(surplus)));
        }
        self.moves_sent = game.position().moves().len();
        self.synchronise()?;
        let reply = |line: &str| Some(line.strip_prefix(CHOICE)?.trim().to_owned());
        let (text, time) = self.connection.ask(Command::Go, limit.timeout, reply)?;
        let mv = text.split([' ', '/']).next().and_then(ggf::read_move);
        let score = text.split('/').nth(1).and_then(|eval| parse_score(eval.trim()));
        Ok((Answer::Move(mv.ok_or_else(|| Forfeit::not_a_move(&text))?, score), time))
    }

    fn quit(&mut self) {
        self.connection.quit(Command::Quit);
    }
}
