//! The Go Text Protocol, version 2, with extensions for these games and for GoGui.

mod analysis;
mod command;
mod diagram;
mod gogui;
mod sgf;

use std::io;
use std::time::Duration;

use command::{Command, Statement, Vertex};

use super::console::{Console, Request, Streams, spaced, stacked};
use crate::engine::{Engine, EngineError, IllegalMove, Position, Setting, TimeControl};
use crate::types::{Colour, Columns, Game, Grid, Move, Point, Variant};

/// Quarry rounds the time left to the nearest second.
const ROUNDING: Duration = Duration::from_millis(500);
const COLUMNS: [(&str, Columns); 2] = [("skip-i", Columns::SkipI), ("with-i", Columns::WithI)];

/// Why a command failed.
struct Failure {
    /// The text of the `?` reply.
    message: String,
    /// What is behind a message that GTP fixes to the letter.
    cause: Option<String>,
}

impl Failure {
    fn fixed(message: &str, cause: impl ToString) -> Self {
        Self { message: message.to_owned(), cause: Some(cause.to_string()) }
    }

    fn illegal(cause: IllegalMove) -> Self {
        Self::fixed("illegal move", cause)
    }

    fn of_engine(error: EngineError) -> Self {
        match error {
            EngineError::Illegal(cause) => Self::illegal(cause),
            other => other.into(),
        }
    }
}

impl<E: ToString> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { message: error.to_string(), cause: None }
    }
}

type Reply<T = String> = Result<T, Failure>;

/// Reads a value of the `columns` option.
pub fn parse_columns(value: &str) -> Result<Columns, &'static str> {
    let known = COLUMNS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    known.map(|&(_, columns)| columns).ok_or("columns must be skip-i or with-i")
}

/// Speaks GTP until `quit` or the end of input.
pub fn serve(engine: Engine, columns: Option<Columns>, streams: Streams) -> io::Result<()> {
    let console = Console::open(streams, command::signal)?;
    let default_columns = Columns::SkipI;
    Session { engine, console, columns, default_columns, control: None, draws_live: false }.run()
}

struct Session {
    engine: Engine,
    console: Console,
    /// The user's choice, which outlasts `set_game`.
    columns: Option<Columns>,
    default_columns: Columns,
    /// The last `time_settings`.
    control: Option<TimeControl>,
    /// Whether the client is GoGui, which draws a search's progress.
    draws_live: bool,
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        while let Some(request) = self.console.next() {
            let Some(statement) = Statement::new(&request) else { continue };
            match statement.parse() {
                (id, Ok(Command::Analyze(stream))) => self.stream(id, stream, &request)?,
                (id, Ok(Command::Quit)) => return self.reply(id, Ok(String::new())),
                (id, Ok(command)) => {
                    let is_move = matches!(command, Command::GenMove(_));
                    let reply = self.execute(command, &request);
                    let has_moved = is_move && reply.is_ok();
                    self.reply(id, reply)?;
                    if has_moved {
                        request.ponder(&mut self.engine);
                    }
                }
                (id, Err(rejection)) => self.reply(id, Err(rejection.into()))?,
            }
        }
        Ok(())
    }

    fn reply(&self, id: &str, reply: Reply) -> io::Result<()> {
        let output = &self.console.output;
        match reply {
            Ok(text) => output.send(format_args!("={id} {text}\n")),
            Err(Failure { message, cause }) => {
                cause.into_iter().for_each(|cause| output.remark(cause));
                // A line break from a user's file could end the reply early.
                output.send(format_args!("?{id} {}\n", message.replace(char::is_control, " ")))
            }
        }
    }

    /// Runs the commands that have a reply with text, and hands on the rest.
    fn execute(&mut self, command: Command, request: &Request) -> Reply {
        let position = self.engine.position();
        Ok(match command {
            Command::ProtocolVersion => "2".to_owned(),
            Command::Name => env!("CARGO_PKG_NAME").to_owned(),
            Command::Version => env!("CARGO_PKG_VERSION").to_owned(),
            Command::Known(name) => {
                command::names().any(|known| known.eq_ignore_ascii_case(name)).to_string()
            }
            Command::ListCommands => stacked(command::names().map(str::to_owned)),
            Command::ListGames => {
                stacked(Game::ALL.map(title).into_iter().chain(["Reversi".to_owned()]))
            }
            Command::GenMove(colour) => self.generate(colour, request, Engine::play_best)?,
            Command::RegGenMove(colour) => self.generate(colour, request, Engine::choose)?,
            Command::ShowBoard => diagram::draw(position, self.columns()),
            Command::FinalScore => position.outcome().ok_or("cannot score")?.to_string(),
            Command::PrintSgf(path) => self.print(path)?,
            Command::Get(option) => self.get(option)?,
            Command::Solve(None) => self.solve(request)?,
            Command::Solve(Some(attack)) => self.prove(attack, request)?,
            Command::Forbidden => self.names(position.forbidden_points()),
            Command::Threats(colour) => self.threats(colour),
            Command::Hint(lines) => self.hint(lines, request)?,
            Command::GoGui(command) => self.gogui(command, request)?,
            command => self.change(command).map(|()| String::new())?,
        })
    }

    /// Runs the commands that have an empty reply.
    fn change(&mut self, command: Command) -> Reply<()> {
        let variant = self.engine.position().variant();
        match command {
            Command::BoardSize(size) => {
                let resized = Variant::new(variant.game(), size);
                self.engine.new_game(resized.map_err(|e| Failure::fixed("unacceptable size", e))?);
            }
            Command::ClearBoard => self.engine.new_game(variant),
            Command::SetGame(name) => {
                self.engine.new_game(Variant::usual(name.parse()?));
                // Only Quarry asks for Othello, and it has a column I.
                let is_quarry = name.eq_ignore_ascii_case("othello");
                self.default_columns = if is_quarry { Columns::WithI } else { Columns::SkipI };
            }
            Command::Play(colour, vertex) => {
                let mv = self.resolve(vertex)?;
                self.engine.position_mut().play(colour, mv).map_err(Failure::illegal)?;
            }
            Command::Undo => drop(self.engine.position_mut().undo().ok_or("cannot undo")?),
            Command::LoadSgf(path, before) => self.load(path, before)?,
            Command::Position(cells, side) => {
                self.set_up(Grid::from_cells(variant.size(), cells)?, side);
            }
            Command::TimeSettings { main, period, stones } => self.set_time(main, period, stones),
            Command::TimeLeft(colour, time, stones) => self.set_time_left(colour, time, stones),
            Command::Set(option, value) if option.eq_ignore_ascii_case("columns") => {
                self.columns = Some(parse_columns(value)?);
            }
            Command::Set(option, value) => self.engine.set(Setting::parse(option, value)?)?,
            _ => {}
        }
        Ok(())
    }

    fn set_up(&mut self, grid: Grid, side: Colour) {
        let position = self.engine.position_mut();
        *position = Position::set_up(position.variant(), grid, side);
    }

    fn set_time(&mut self, main: Duration, period: Duration, stones: u32) {
        let control = match (period.is_zero(), stones) {
            (true, _) => TimeControl::Absolute { main, increment: Duration::ZERO },
            (false, 0) => TimeControl::Unlimited,
            (false, _) => TimeControl::Canadian { main, period, stones },
        };
        self.control = Some(control);
        self.engine.clock_mut().set_control(control);
    }

    fn set_time_left(&mut self, colour: Colour, time: Duration, left: u32) {
        let time = match self.control {
            Some(TimeControl::Unlimited) => return,
            // A period that has not begun is exact.
            Some(TimeControl::Canadian { period, stones, .. }) if stones == left => {
                time.min(period)
            }
            _ if time.subsec_nanos() > 0 => time,
            _ => time.saturating_sub(ROUNDING),
        };
        self.engine.clock_mut().set_remaining(colour, time, left);
    }

    /// Each option's name and value.
    fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let columns = COLUMNS.into_iter().filter(|&(_, columns)| columns == self.columns());
        let columns = columns.map(|(name, _)| ("columns", name.to_owned()));
        self.engine.options().entries().into_iter().chain(columns)
    }

    fn get(&self, option: Option<&str>) -> Reply {
        let Some(option) = option else {
            return Ok(stacked(self.options().map(|(name, value)| format!("{name} {value}"))));
        };
        let found = self.options().find(|(name, _)| name.eq_ignore_ascii_case(option));
        Ok(found.ok_or("unknown option")?.1)
    }

    fn columns(&self) -> Columns {
        self.columns.unwrap_or(self.default_columns)
    }

    /// The move that a vertex names on this board.
    fn resolve(&self, vertex: Vertex) -> Reply<Move> {
        let Vertex::Point { letter, number } = vertex else { return Ok(Move::Pass) };
        let grid = self.engine.position().grid();
        let has_skipped = self.columns() == Columns::SkipI && grid.size() > 8;
        if has_skipped && letter.eq_ignore_ascii_case(&'i') {
            return Err("invalid vertex: there is no column I while columns is skip-i".into());
        }
        let point = u8::try_from(number).ok().and_then(|row| self.columns().point(letter, row));
        let point = point.filter(|&point: &Point| grid.contains(point));
        point.map(Move::Place).ok_or_else(|| Failure::illegal(IllegalMove::OffBoard))
    }

    /// Vertices, with spaces between them.
    fn names(&self, moves: impl IntoIterator<Item = impl Into<Move>>) -> String {
        spaced(moves.into_iter().map(|mv| self.columns().name(mv)))
    }
}

/// A game's name as GUIs know it.
fn title(game: Game) -> String {
    match game {
        Game::Reversi => "Othello".to_owned(),
        Game::Gomoku(_) => game.name()[..1].to_ascii_uppercase() + &game.name()[1..],
        Game::TicTacToe => "TicTacToe".to_owned(),
    }
}
