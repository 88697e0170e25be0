//! Answers the Gomocup protocol for our engine.

use std::error::Error;
use std::io;

use super::board::Board;
use super::command::{self, Block, Command, Owner, Place, Query, Rejection, Soosyrv, Yixin, pair};
use super::info::Info;
use super::opening_steps::{self, Swap2};
use super::yixin::{self, Names};
use crate::book::Book;
use crate::engine::{Engine, Level, Rule, balancing_moves, defences};
use crate::protocols::console::{Console, Framing, Request, Streams};
use crate::protocols::syntax::{spaced, stacked};
use crate::types::{Colour, Columns, MAX_SIZE, Point, Report, Score};

const ABOUT: &str = concat!(
    r#"name="flipfive", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="the flipfive authors", country="""#
);

/// A command's last line of output, if it has one, or the text of its ERROR.
type Reply<T = Option<String>> = Result<T, Box<dyn Error>>;

/// Speaks the Gomocup protocol until END or the end of input.
///
/// It plays `rule` until INFO gives another.
pub fn serve(engine: Engine, book: Option<Book>, rule: Rule, streams: Streams) -> io::Result<()> {
    let framing = Framing { signal: command::signal, ends_at_cr: true };
    let console = Console::open(streams, framing)?;
    let info = Info::new(rule, engine.options().hash);
    Session {
        engine,
        book,
        console,
        info,
        board: None,
        rows: Rows::None,
        blocked: Vec::new(),
        has_moved: false,
    }
    .run()
}

struct Session {
    engine: Engine,
    /// The user's book, which Yixin-Board reads as its database.
    book: Option<Book>,
    console: Console,
    info: Info,
    /// `None` before the first START.
    board: Option<Board>,
    rows: Rows,
    /// The points that `yxblock` keeps the engine from.
    blocked: Vec<Point>,
    /// Whether the last reply was a move, or a step of an opening.
    has_moved: bool,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Move,
    /// A move, after showing this many of the best.
    Lines(usize),
    /// A move, after showing which ones lose.
    Defences,
}

/// What the next rows are for.
enum Rows {
    None,
    /// They are read into a board of their own, so that a bad one changes nothing.
    Reading(Block, Reply<Board>),
    /// They are points to block, or to free.
    Blocking {
        is_blocked: bool,
    },
    /// They are the moves to a position to look up.
    Query(Query, Vec<Place>),
    /// They belong to a command that was declined.
    Dropped,
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        while let Some(request) = self.console.next(&self.engine) {
            let commands = match (command::parse(&request), &mut self.rows) {
                (Ok(commands), _) => commands,
                (Err(rejection), Rows::Reading(_, board)) => {
                    refuse(board, format!("bad row: {rejection}").into());
                    Vec::from_iter(command::ends_block(&request.text).then_some(Command::Done))
                }
                (Err(Rejection::Unknown), _) => {
                    self.console.output.send("UNKNOWN command")?;
                    continue;
                }
                (Err(rejection), _) => {
                    self.console.output.send(format_args!("ERROR {rejection}"))?;
                    continue;
                }
            };
            for command in commands {
                let reply = self.execute(command, &request);
                let reply = reply.unwrap_or_else(|error| Some(format!("ERROR {error}")));
                let has_moved = std::mem::take(&mut self.has_moved);
                if command == Command::End || has_moved && request.stops.on_quit.is_raised() {
                    return Ok(());
                }
                reply.map_or(Ok(()), |reply| self.console.output.send(reply))?;
                if has_moved {
                    self.engine.ponder(&request.stops.on_next_line);
                }
            }
        }
        Ok(())
    }

    fn execute(&mut self, command: Command, request: &Request) -> Reply {
        if !matches!(
            command,
            Command::Nothing | Command::End | Command::Info(..) | Command::Row(..) | Command::Done
        ) && let Rows::Reading(..) = std::mem::replace(&mut self.rows, Rows::None)
        {
            self.console.output.send("ERROR the board was not closed with DONE")?;
        }
        match command {
            Command::Nothing | Command::End => Ok(None),
            Command::About => Ok(Some(ABOUT.to_owned())),
            Command::Info(key, value) => {
                self.info.set(&mut self.engine, key, value);
                self.unpack_weights();
                Ok(None)
            }
            Command::Start { width, height } => {
                self.info.is_yixin |= height.is_some();
                self.info.is_yixin_board |= height.is_some();
                self.start(width, height.unwrap_or(width))
            }
            Command::RectStart { width, height } => self.start(width, height),
            Command::Restart => {
                let size = self.board()?.size().into();
                self.start(size, size)
            }
            Command::Begin if self.board()?.points().len() > 0 => {
                Err("BEGIN needs an empty board".into())
            }
            Command::Begin => {
                self.board().and_then(|board| self.answer(board.cleared(), Wanted::Move, request))
            }
            Command::Turn(place) => {
                let mut board = self.board()?;
                board.put(place, Owner::Opponent)?;
                self.answer(board, Wanted::Move, request)
            }
            Command::Play(place) => {
                self.board_mut()?.put(place, Owner::Engine)?;
                Ok(Some(place.to_string()))
            }
            Command::TakeBack(place) => {
                self.board_mut()?.remove(place)?;
                Ok(Some("OK".to_owned()))
            }
            Command::Open(block) => {
                self.info.is_yixin |= matches!(block, Block::YxBoard | Block::Soosyrv(_));
                self.rows = Rows::Reading(block, self.board().map(|board| board.cleared()));
                Ok(None)
            }
            Command::Row(place, field) => self.add_row(place, field),
            Command::Done => self.close_block(request),
            Command::Yixin(command) => self.yixin(command, request),
        }
    }

    fn board_mut(&mut self) -> Reply<&mut Board> {
        Ok(self.board.as_mut().ok_or("there is no board before START")?)
    }

    /// A copy, which replaces the board only when its command has succeeded.
    fn board(&mut self) -> Reply<Board> {
        self.board_mut().cloned()
    }

    fn start(&mut self, width: usize, height: usize) -> Reply {
        if width != height {
            return Err("rectangular boards are not supported".into());
        }
        self.board = Some(Board::new(width)?);
        self.info.new_game(&mut self.engine);
        self.unpack_weights();
        Ok(Some("OK".to_owned()))
    }

    /// A manager's limits allow no extra time for the first move, so this is done as early as it can be.
    fn unpack_weights(&self) {
        let variant = self.board.as_ref().zip(self.info.rule().ok());
        if let Some(Ok(variant)) = variant.map(|(board, rule)| board.variant(rule)) {
            self.engine.searcher.prepare(variant);
        }
    }

    fn add_row(&mut self, place: Place, field: Option<usize>) -> Reply {
        let (block, board) = match &mut self.rows {
            Rows::None => return Ok(Some("UNKNOWN row outside a board".to_owned())),
            Rows::Dropped => return Ok(None),
            Rows::Query(_, places) => {
                // One more than a board has is enough to be refused.
                places.extend((places.len() <= usize::from(MAX_SIZE).pow(2)).then_some(place));
                return Ok(None);
            }
            &mut Rows::Blocking { is_blocked } => {
                let point = self.board_mut()?.point(place)?;
                self.blocked.retain(|&other| other != point);
                self.blocked.extend(is_blocked.then_some(point));
                return Ok(None);
            }
            Rows::Reading(block, board) => (block, board),
        };
        let owner = match (block, field) {
            // An opening goes by the order of the rows.
            (Block::Swap2 | Block::Soosyrv(_), _) | (_, Some(1)) => Ok(Owner::Engine),
            (_, Some(2)) => Ok(Owner::Opponent),
            (_, Some(3)) => Err("continuous games are not supported"),
            _ => Err("a row must end in 1 or 2"),
        };
        let put = |board: &mut Board| -> Reply<()> { Ok(board.put(place, owner?)?) };
        if let Ok(Err(error)) = board.as_mut().map(put) {
            refuse(board, error);
        }
        Ok(None)
    }

    fn close_block(&mut self, request: &Request) -> Reply {
        match std::mem::replace(&mut self.rows, Rows::None) {
            Rows::None => Ok(Some("UNKNOWN DONE outside a board".to_owned())),
            Rows::Dropped | Rows::Blocking { .. } => Ok(None),
            Rows::Query(query, places) => self.look_up(query, &places),
            Rows::Reading(Block::Board, board) => {
                self.answer(board?.with_engine_to_move(), Wanted::Move, request)
            }
            Rows::Reading(Block::YxBoard, board) => {
                self.board = Some(board?.with_engine_to_move());
                Ok(None)
            }
            Rows::Reading(Block::Swap2, board) => Ok(Some(self.swap2(&board?, request)?.reply())),
            Rows::Reading(Block::Soosyrv(step), board) => self.soosyrv(step, &board?, request),
        }
    }

    fn yixin(&mut self, command: Yixin, request: &Request) -> Reply {
        self.info.is_yixin = true;
        Ok(Some(match command {
            Yixin::ShowInfo => {
                self.info.is_yixin_board = true;
                yixin::limits()
            }
            Yixin::ShowForbid => {
                yixin::forbidden(&self.board()?.position(self.info.rule()?)?.forbidden_points())
            }
            Yixin::HashClear => {
                self.engine.searcher.clear_table();
                return Ok(None);
            }
            Yixin::NBest(lines) => {
                let board = self.board()?.taken_over();
                return self.answer(board, Wanted::Lines(lines), request);
            }
            Yixin::SearchDefend => {
                let board = self.board()?.taken_over();
                return self.answer(board, Wanted::Defences, request);
            }
            Yixin::Block { is_blocked } => {
                self.rows = Rows::Blocking { is_blocked };
                return Ok(None);
            }
            Yixin::BlockReset => {
                self.blocked.clear();
                return Ok(None);
            }
            Yixin::Balance { stones, aim } => self.balance(stones, aim, request)?,
            Yixin::Swap2 { stones } => {
                let board = self.board()?;
                let board = if stones == 0 { board.cleared() } else { board };
                if board.points().len() != stones {
                    return Err(format!("this step of Swap2 needs {stones} stones").into());
                }
                yixin::swap2(&self.swap2(&board, request)?, stones)
            }
            Yixin::Soosyrv(step) => {
                let board = self.board()?.cleared();
                return self.soosyrv(step, &board, request);
            }
            Yixin::Query(query) => {
                self.rows = Rows::Query(query, Vec::new());
                return Ok(None);
            }
            Yixin::Declined => {
                self.rows = Rows::Dropped;
                "UNKNOWN command".to_owned()
            }
        }))
    }

    /// Unless the user's book is in use there is no reply, as from an engine with no database.
    fn look_up(&mut self, query: Query, places: &[Place]) -> Reply {
        let Some(book) = self.book.clone().filter(|_| self.engine.options().book()) else {
            return Ok(None);
        };
        let mut board = self.board()?.cleared();
        let owners = [Owner::Engine, Owner::Opponent].into_iter().cycle();
        places.iter().zip(owners).try_for_each(|(&place, owner)| board.put(place, owner))?;
        Ok(Some(stacked(query.answer(&book, &board.position(self.info.rule()?)?))))
    }

    /// Gives the engine the position, its limits and its clock.
    fn prepare(&mut self, board: &Board) -> Reply<()> {
        *self.engine.position_mut() = board.position(self.info.rule()?)?;
        for message in self.info.prepare(&mut self.engine) {
            self.console.output.send(format_args!("MESSAGE {message}"))?;
        }
        Ok(())
    }

    fn names(&self, board: &Board) -> Names {
        if self.info.is_yixin_board { Names::YixinBoard(board.size()) } else { Names::Plain }
    }

    /// The empty points that are not blocked.
    fn free_points(&self) -> Vec<Point> {
        let empty = self.engine.position().grid().empty_points();
        empty.filter(|point| !self.blocked.contains(point)).collect()
    }

    /// Places `stones` that bring the score near to `aim`.
    fn balance(&mut self, stones: usize, aim: i32, request: &Request) -> Reply<String> {
        let mut board = self.board()?.taken_over();
        self.prepare(&board)?;
        let free = self.free_points();
        let go = request.go(&request.stops.on_end_of_input).among(&free);
        let lines = balancing_moves(
            &mut self.engine.searcher,
            &self.engine.position,
            stones,
            Score::Points(aim),
            &go,
        )?;
        let points = Vec::from_iter(lines.iter().filter_map(|line| line.first().point()));
        if points.is_empty() {
            return Err("there is no move to make".into());
        }
        for (&point, owner) in points.iter().zip([Owner::Engine, Owner::Opponent]) {
            board.put(point.into(), owner)?;
        }
        yixin::numbered(&lines, self.names(&board))
            .try_for_each(|line| self.console.output.send(line))?;
        self.board = Some(board);
        Ok(spaced(points.into_iter().map(pair)))
    }

    /// Moves on `board`, and keeps the result.
    fn answer(&mut self, mut board: Board, wanted: Wanted, request: &Request) -> Reply {
        self.prepare(&board)?;
        let side = self.engine.position().side();
        let names = self.names(&board);
        let empty: Vec<Point> = self.engine.position().grid().empty_points().collect();
        let &any_point = empty.get(empty.len() / 2).ok_or("the board is full")?;

        let output = &self.console.output;
        let detail = self.info.detail;
        let progress = |report: &Report| {
            output.progress(report, Columns::WithI);
            // A closed stdout is found when the move is sent.
            let _ = yixin::progress(report, detail, names).iter().try_for_each(|l| output.send(l));
        };
        let go = request.go(&request.stops.on_end_of_input).reporting(&progress);
        let free = self.free_points();
        let go = if self.blocked.is_empty() { go } else { go.among(&free) };
        let go = go.distinct(self.info.is_distinct);
        let is_weakened = self.engine.options().level() != Level::FULL;
        let report = match wanted {
            Wanted::Move => self.engine.choose(side, &go)?,
            // Gomocalc asks for its moves in this way.
            Wanted::Lines(1) if is_weakened => self.engine.choose(side, &go)?,
            Wanted::Lines(lines) => self.engine.analyse(side, lines.min(empty.len()), &go)?,
            Wanted::Defences => {
                let (lines, lost) =
                    defences(&mut self.engine.searcher, &self.engine.position, &go)?;
                lost.into_iter().try_for_each(|point| output.send(yixin::lost(point)))?;
                Report { lines, ..Report::default() }
            }
        };
        if wanted != Wanted::Move {
            yixin::numbered(&report.lines, names).try_for_each(|line| output.send(line))?;
        }
        if wanted != Wanted::Move || detail != 0 {
            yixin::result(&report, names).map_or(Ok(()), |line| output.send(line))?;
        }

        // There is no pass, even after a five or when every empty point is forbidden.
        let point = report.best_move().point().unwrap_or(any_point);
        board.put(point.into(), Owner::Engine)?;
        self.board = Some(board);
        // The engine's own position is only for pondering, so it may refuse such a move.
        let _ = self.engine.position_mut().play(side, point.into());
        self.end_turn(request);
        Ok(Some(pair(point)))
    }

    fn end_turn(&mut self, request: &Request) {
        let used = request.stopwatch.elapsed();
        Colour::BOTH
            .into_iter()
            .for_each(|colour| self.engine.clock_mut(colour).charge_reply(used));
        self.has_moved = true;
    }

    /// Decides on the stones of `board`, which are Black's and White's in turn.
    fn swap2(&mut self, board: &Board, request: &Request) -> Reply<Swap2> {
        let mut points: Vec<Point> = board.points().collect();
        if ![0, 3, 5].contains(&points.len()) {
            return Err("Swap2 needs 0, 3 or 5 stones".into());
        }
        self.prepare(&board.played(&points, Owner::Opponent))?;
        let choice =
            Swap2::decide(&mut self.engine, &points, &request.go(&request.stops.on_end_of_input))?;
        match &choice {
            Swap2::TakeBlack => {}
            Swap2::TakeWhite(point) => points.push(*point),
            Swap2::Offer(offered) => points.extend(offered),
        }
        // If a TURN comes next, then the opponent has taken the side that is to move.
        self.board = Some(board.played(&points, Owner::Engine));
        self.end_turn(request);
        Ok(choice)
    }

    /// Yixin-Board sends the whole board again before it asks for a move.
    fn soosyrv(&mut self, step: Soosyrv, board: &Board, request: &Request) -> Reply {
        let rows = Vec::from_iter(board.points());
        self.prepare(&board.played(&rows[..rows.len().min(4)], Owner::Opponent))?;
        let go = request.go(&request.stops.on_end_of_input);
        let reply = opening_steps::soosyrv(&mut self.engine, step, &rows, &go)?;
        self.end_turn(request);
        Ok(Some(reply))
    }
}

/// Refuses a block for the first thing that was wrong with it.
fn refuse(board: &mut Reply<Board>, error: Box<dyn Error>) {
    if board.is_ok() {
        *board = Err(error);
    }
}
