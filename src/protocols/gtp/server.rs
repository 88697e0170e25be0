//! Answers GTP for our engine.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::command::{self, COLUMNS, Command, Statement, Vertex, columns_of, parse_columns};
use super::diagram;
use super::reply::{self, Failure, Reply};
use crate::engine::{Engine, Game, IllegalMove, Setting, TimeControl, Variant};
use crate::position::{Opening, Position};
use crate::protocols::console::{Console, Framing, Request, Streams};
use crate::protocols::syntax::{spaced, stacked};
use crate::records::{Hint, Record};
use crate::types::{Colour, Columns, Grid, Move, Point, Score};

/// Quarry rounds the time left to the nearest second.
const ROUNDING: Duration = Duration::from_millis(500);

/// Speaks GTP until `quit` or the end of input.
pub fn serve(
    engine: Engine,
    columns: Option<Columns>,
    hint: Hint,
    streams: Streams,
) -> io::Result<()> {
    let console = Console::open(streams, Framing { signal: command::signal, ends_at_cr: false })?;
    Session {
        engine,
        console,
        hint,
        protected_files: Vec::new(),
        columns,
        default_columns: Columns::SkipI,
        has_time_settings: false,
        draws_live: false,
        score: None,
        opening: None,
        loaded: None,
    }
    .run()
}

pub struct Session {
    pub engine: Engine,
    pub console: Console,
    /// What the flags say about the files that `loadsgf` reads.
    pub hint: Hint,
    /// The files from `loadsgf` that have more than `printsgf` would put back.
    pub protected_files: Vec<PathBuf>,
    /// The user's choice, which outlasts `set_game`.
    columns: Option<Columns>,
    default_columns: Columns,
    has_time_settings: bool,
    /// Whether the client is GoGui, which draws a search's progress.
    pub draws_live: bool,
    /// The score of the latest move that the engine chose.
    pub score: Option<Score>,
    /// The steps taken in this game, once there are any.
    pub opening: Option<Opening>,
    /// The record that `loadsgf` took this game from.
    pub loaded: Option<Record>,
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        while let Some(mut request) = self.console.next(&self.engine) {
            let Some(statement) = Statement::new(&request) else { continue };
            match statement.parse() {
                (id, Ok(Command::Analyze(stream))) => self.stream(id, stream, &request)?,
                (id, Ok(Command::Quit)) => return self.reply(id, Ok(String::new())),
                (id, Ok(command)) => {
                    // A client that has had any reply can ask for a move at once, and time it.
                    if !command.may_change_game() {
                        request = self.console.off_the_clock(request, || self.engine.prepare());
                    }
                    let is_move = matches!(command, Command::GenMove(_));
                    let reply = self.execute(command, &request);
                    let has_moved = is_move && reply.is_ok();
                    self.reply(id, reply)?;
                    if has_moved {
                        self.engine.ponder(&request.stops.on_next_line);
                    }
                }
                (id, Err(rejection)) => self.reply(id, Err(rejection.into()))?,
            }
        }
        Ok(())
    }

    fn reply(&self, id: &str, reply: Reply) -> io::Result<()> {
        let output = &self.console.output;
        if let Err(Failure { cause: Some(cause), .. }) = &reply {
            output.remark(cause);
        }
        output.send(reply::framed(id, &reply))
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
                let titles = Game::all().map(|game| game.profile().title);
                stacked(titles.chain(["Reversi"]).map(str::to_owned))
            }
            Command::GenMove(colour) => self.generate(colour, request, Engine::play_best)?,
            Command::RegGenMove(colour) => self.generate(colour, request, Engine::choose)?,
            Command::ShowBoard => diagram::draw(position, self.columns()),
            Command::FinalScore => position.outcome().ok_or("cannot score")?.to_string(),
            Command::LoadSgf(path, before) => self.load(path, before)?,
            Command::PrintSgf(path) => self.print(path)?,
            Command::Get(option) => self.get(option)?,
            Command::Solve(form) => self.solve(form, request)?,
            Command::Proof(args) => self.proof(args, request)?,
            Command::Balance(stones) => self.balance(stones, request)?,
            Command::Review => self.review(request)?,
            Command::Score => self.score.map(|score| score.to_string()).unwrap_or_default(),
            Command::Forbidden => self.names(position.forbidden_points()),
            Command::Threats(colour) => self.threats(colour),
            Command::Hint(hint) => self.hint(&hint, request)?,
            Command::Opening(command) => self.opening_command(command, request)?,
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
                self.new_game(resized.map_err(|e| Failure::fixed("unacceptable size", e))?);
            }
            Command::ClearBoard => self.new_game(variant),
            Command::SetGame(name) => {
                self.new_game(Variant::usual(name.parse()?));
                self.default_columns = columns_of(name);
            }
            Command::Play(colour, vertex) => self.play(colour, self.resolve(vertex)?)?,
            Command::Undo => self.undo()?,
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
        self.opening.take_if(|opening| !opening.leads_to(self.engine.position()));
        // The client waits for this reply, but no clock is running.
        self.engine.prepare();
        Ok(())
    }

    fn new_game(&mut self, variant: Variant) {
        self.engine.new_game(variant);
        self.loaded = None;
    }

    pub fn set_up(&mut self, grid: Grid, side: Colour) {
        let position = self.engine.position_mut();
        *position = Position::set_up(position.variant(), grid, side);
    }

    fn set_time(&mut self, main: Duration, period: Duration, stones: u32) {
        let control = match (period.is_zero(), stones) {
            (true, _) => TimeControl::Absolute { main, increment: Duration::ZERO },
            (false, 0) => TimeControl::Unlimited,
            (false, _) => TimeControl::Canadian { main, period, stones },
        };
        self.has_time_settings = true;
        self.engine.set_time_control(control);
    }

    fn set_time_left(&mut self, colour: Colour, time: Duration, left: u32) {
        let clock = self.engine.clock_mut(colour);
        let time = match clock.control() {
            TimeControl::Unlimited if self.has_time_settings => return,
            // A period that has not begun is exact.
            TimeControl::Canadian { period, stones, .. } if stones == left => time.min(period),
            _ if time.subsec_nanos() > 0 => time,
            _ => time.saturating_sub(ROUNDING),
        };
        clock.set_time_left(time, left);
    }

    /// Each option's name and value.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let columns = COLUMNS.into_iter().filter(|&(_, columns)| columns == self.columns());
        let columns = columns.map(|(name, _)| ("columns", name.to_owned()));
        self.engine.options().entries().chain(columns)
    }

    fn get(&self, option: Option<&str>) -> Reply {
        let Some(option) = option else {
            return Ok(stacked(self.options().map(|(name, value)| format!("{name} {value}"))));
        };
        let found = self.options().find(|(name, _)| name.eq_ignore_ascii_case(option));
        Ok(found.ok_or("unknown option")?.1)
    }

    pub fn columns(&self) -> Columns {
        self.columns.unwrap_or(self.default_columns)
    }

    /// The move that a vertex names on this board.
    pub fn resolve(&self, vertex: Vertex) -> Reply<Move> {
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
    pub fn names(&self, moves: impl IntoIterator<Item = impl Into<Move>>) -> String {
        spaced(moves.into_iter().map(|mv| self.columns().name(mv)))
    }
}
