//! The syntax of GTP's commands.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case};
use nom::character::complete::{char, digit1, satisfy, space0, u8, u32};
use nom::combinator::{cond, cut, map_opt, opt, success, value, verify};
use nom::multi::{many0, many1};
use nom::number::complete::double;
use nom::sequence::{delimited, preceded};

use crate::engine::{Attack, Goal, Puzzle, Stipulation};
use crate::files::BadLine;
use crate::protocols::console::{Request, Signal};
use crate::protocols::syntax::{
    Expected, Parsed, Syntax, argument, expect, natural, remainder, whole, word,
};
use crate::types::{Colour, Columns};

/// The values of the `columns` option.
pub const COLUMNS: [(&str, Columns); 2] = [("skip-i", Columns::SkipI), ("with-i", Columns::WithI)];

/// Reads a value of the `columns` option.
pub fn parse_columns(value: &str) -> Result<Columns, &'static str> {
    let known = COLUMNS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    known.map(|&(_, columns)| columns).ok_or("columns must be skip-i or with-i")
}

/// The column letters to use after `set_game` with this name. Only Quarry says Othello, and it
/// has a column I.
pub fn columns_of(game: &str) -> Columns {
    if game.eq_ignore_ascii_case("othello") { Columns::WithI } else { Columns::SkipI }
}

/// A move as the client wrote it. Which point it names depends on the `columns` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vertex {
    Point { letter: char, number: usize },
    Pass,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command<'a> {
    ProtocolVersion,
    Name,
    Version,
    Known(&'a str),
    ListCommands,
    Quit,
    /// Accepted, and of no effect.
    Nothing,
    BoardSize(usize),
    ClearBoard,
    Play(Colour, Vertex),
    GenMove(Colour),
    RegGenMove(Colour),
    Undo,
    ShowBoard,
    TimeSettings {
        main: Duration,
        period: Duration,
        stones: u32,
    },
    TimeLeft(Colour, Duration, u32),
    FinalScore,
    /// A file, and the number of the move to stop before.
    LoadSgf(&'a str, Option<usize>),
    PrintSgf(Option<&'a str>),
    ListGames,
    SetGame(&'a str),
    Set(&'a str, &'a str),
    Get(Option<&'a str>),
    Position(&'a str, Colour),
    Solve(Solve),
    Proof(PuzzleArgs),
    Score,
    Forbidden,
    Threats(Colour),
    Hint(Hint),
    /// How many stones to place.
    Balance(usize),
    Review,
    Analyze(Stream),
    Opening(OpeningCommand<'a>),
    GoGui(GoGui),
}

impl Command<'_> {
    /// Whether it may choose another game, which has other weights.
    pub fn may_change_game(&self) -> bool {
        matches!(self, Self::SetGame(_) | Self::BoardSize(_) | Self::LoadSgf(..))
    }
}

/// The commands of opening rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningCommand<'a> {
    Show,
    /// Which points the steps name depends on the `columns` option.
    Step(&'a str),
    GenStep,
}

/// The forms of `ff-solve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solve {
    /// The best move and its exact score.
    Plain,
    /// This many lines to the end of the game.
    Lines(Goal, usize),
    Threats(PuzzleArgs),
}

/// The arguments of `ff-solve` and `ff-proof` in five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleArgs {
    pub puzzle: Puzzle,
    /// The most plies that a win may take. Zero is no limit.
    pub within: u32,
}

/// The arguments of `ff-hint`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub lines: usize,
    pub is_distinct: bool,
    pub except: Vec<Vertex>,
}

/// The arguments of `lz-analyze`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    pub colour: Option<Colour>,
    pub centiseconds: Option<u32>,
    pub lines: Option<usize>,
}

/// The commands that exist for GoGui.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoGui {
    AnalyzeCommands,
    Setup(Vec<(Colour, Vertex)>),
    SetupPlayer(Colour),
    GameId,
    BoardSize,
    Board,
    LegalMoves,
    SideToMove,
    FinalResult,
    CapturedCount,
    Options,
    DrawScores,
    DrawLine,
    DrawThreats(Colour),
    DrawForbidden,
}

/// Why a line is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("unknown command")]
    Unknown,
    #[error("syntax error: {0}")]
    Syntax(Expected),
    #[error(transparent)]
    BadLine(BadLine),
}

type Arguments = for<'a> fn(&'a str) -> Parsed<'a, Command<'a>>;

/// Every command's name, and the parser of its arguments.
const COMMANDS: &[(&str, Arguments)] = &[
    ("protocol_version", |s| Ok((s, Command::ProtocolVersion))),
    ("name", |s| Ok((s, Command::Name))),
    ("version", |s| Ok((s, Command::Version))),
    ("known_command", |s| expect("a command", word).map(Command::Known).parse(s)),
    ("list_commands", |s| Ok((s, Command::ListCommands))),
    ("quit", |s| Ok((s, Command::Quit))),
    ("boardsize", |s| argument("a size", natural).map(Command::BoardSize).parse(s)),
    ("clear_board", |s| Ok((s, Command::ClearBoard))),
    ("komi", |s| value(Command::Nothing, argument("a number", finite)).parse(s)),
    ("play", |s| (colour, vertex).map(|(side, to)| Command::Play(side, to)).parse(s)),
    ("genmove", |s| colour.map(Command::GenMove).parse(s)),
    ("reg_genmove", |s| colour.map(Command::RegGenMove).parse(s)),
    ("undo", |s| Ok((s, Command::Undo))),
    ("showboard", |s| Ok((s, Command::ShowBoard))),
    ("time_settings", time_settings),
    ("time_left", time_left),
    ("final_score", |s| Ok((s, Command::FinalScore))),
    ("loadsgf", |s| (file, optional(count)).map(|(f, n)| Command::LoadSgf(f, n)).parse(s)),
    ("printsgf", |s| optional(file).map(Command::PrintSgf).parse(s)),
    ("list_games", |s| Ok((s, Command::ListGames))),
    ("set_game", |s| remainder("a game").map(Command::SetGame).parse(s)),
    ("lz-analyze", |s| stream.map(Command::Analyze).parse(s)),
    ("ff-set", set),
    ("ff-get", |s| opt(word).map(Command::Get).parse(s)),
    ("ff-position", position),
    ("ff-solve", |s| solve.map(Command::Solve).parse(s)),
    ("ff-proof", |s| {
        verify(puzzle, |it| it.puzzle.stipulation != Stipulation::Defences)
            .map(Command::Proof)
            .parse(s)
    }),
    ("ff-score", |s| Ok((s, Command::Score))),
    ("ff-forbidden", |s| Ok((s, Command::Forbidden))),
    ("ff-threats", |s| colour.map(Command::Threats).parse(s)),
    ("ff-hint", |s| hint.map(Command::Hint).parse(s)),
    ("ff-balance", |s| expect("1 or 2", verify(count, |&n| n <= 2)).map(Command::Balance).parse(s)),
    ("ff-review", |s| Ok((s, Command::Review))),
    ("ff-opening", |s| Ok((s, Command::Opening(OpeningCommand::Show)))),
    ("ff-step", |s| remainder("a step").map(OpeningCommand::Step).map(Command::Opening).parse(s)),
    ("ff-genstep", |s| Ok((s, Command::Opening(OpeningCommand::GenStep)))),
    ("ff-options", |s| alt((set, success(Command::GoGui(GoGui::Options)))).parse(s)),
    ("ff-draw-scores", |s| gogui(s, GoGui::DrawScores)),
    ("ff-draw-line", |s| gogui(s, GoGui::DrawLine)),
    ("ff-draw-threats", |s| colour.map(GoGui::DrawThreats).map(Command::GoGui).parse(s)),
    ("ff-draw-forbidden", |s| gogui(s, GoGui::DrawForbidden)),
    ("gogui-interrupt", |s| Ok((s, Command::Nothing))),
    ("gogui-analyze_commands", |s| gogui(s, GoGui::AnalyzeCommands)),
    ("gogui-setup", |s| stones.map(GoGui::Setup).map(Command::GoGui).parse(s)),
    ("gogui-setup_player", |s| colour.map(GoGui::SetupPlayer).map(Command::GoGui).parse(s)),
    ("gogui-rules_game_id", |s| gogui(s, GoGui::GameId)),
    ("gogui-rules_board_size", |s| gogui(s, GoGui::BoardSize)),
    ("gogui-rules_board", |s| gogui(s, GoGui::Board)),
    ("gogui-rules_board_gfx", |s| gogui(s, GoGui::DrawForbidden)),
    ("gogui-rules_legal_moves", |s| gogui(s, GoGui::LegalMoves)),
    ("gogui-rules_side_to_move", |s| gogui(s, GoGui::SideToMove)),
    ("gogui-rules_final_result", |s| gogui(s, GoGui::FinalResult)),
    ("gogui-rules_captured_count", |s| gogui(s, GoGui::CapturedCount)),
    ("gogui-rules_setup", |s| stones.map(GoGui::Setup).map(Command::GoGui).parse(s)),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|&(name, _)| name)
}

/// Picks out `# interrupt`.
pub fn signal(line: &str) -> Option<Signal> {
    let comment = line.trim_start().strip_prefix('#')?;
    comment.trim().eq_ignore_ascii_case("interrupt").then_some(Signal::Interrupt)
}

/// A line without its comment and control characters.
pub struct Statement {
    text: String,
    flaw: Option<BadLine>,
    /// The comment began in the middle of a word.
    is_cut_in_word: bool,
}

impl Statement {
    /// `None` for a line that gets no reply.
    pub fn new(request: &Request) -> Option<Self> {
        // A file name in quotes may have a `#`.
        let mut is_quoted = false;
        let code = request.text.chars().take_while(|&c| {
            is_quoted ^= c == '"';
            c != '#' || is_quoted
        });
        let code: String = code.collect();
        let is_cut_in_word = code.len() < request.text.len() && !code.ends_with([' ', '\t', '"']);
        let text = code.replace(|c: char| c != '\t' && c.is_control(), "");
        // A comment may be in any encoding.
        let matters = |flaw: &BadLine| *flaw == BadLine::TooLong || text.contains('\u{fffd}');
        let flaw = request.flaw.filter(matters);
        (flaw.is_some() || !text.trim().is_empty()).then_some(Self { text, flaw, is_cut_in_word })
    }

    /// The id, which is empty if there is none, and the command.
    pub fn parse(&self) -> (&str, Result<Command<'_>, Rejection>) {
        let (text, id) = argument("an id", digit1).parse(&self.text).unwrap_or((&self.text, ""));
        let command = match (self.flaw, command(text)) {
            (Some(flaw), _) => Err(Rejection::BadLine(flaw)),
            // Writing to the part before the `#` could replace another file.
            (_, Ok(Command::PrintSgf(Some(_)))) if self.is_cut_in_word => {
                Err(Rejection::Syntax(Expected("quotes around a file name that has a #")))
            }
            (_, command) => command,
        };
        (id, command)
    }
}

fn command(text: &str) -> Result<Command<'_>, Rejection> {
    let (text, name) = word(text).map_err(|_| Rejection::Unknown)?;
    let known = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let &(_, arguments) = known.ok_or(Rejection::Unknown)?;
    whole(arguments, text).map_err(Rejection::Syntax)
}

fn gogui(text: &str, command: GoGui) -> Parsed<'_, Command<'_>> {
    Ok((text, Command::GoGui(command)))
}

/// A last argument that may be left out, but must be right if it is there.
fn optional<'a, T>(parser: impl Syntax<'a, T>) -> impl Syntax<'a, Option<T>> {
    let mut parser = parser.map(Some);
    move |text: &'a str| if text.trim().is_empty() { Ok((text, None)) } else { parser.parse(text) }
}

fn colour(text: &str) -> Parsed<'_, Colour> {
    let black = value(Colour::Black, (tag_no_case("b"), opt(tag_no_case("lack"))));
    let white = value(Colour::White, (tag_no_case("w"), opt(tag_no_case("hite"))));
    argument("a colour", alt((black, white))).parse(text)
}

fn vertex(text: &str) -> Parsed<'_, Vertex> {
    let point = (satisfy(|c| c.is_ascii_alphabetic()), natural)
        .map(|(letter, number)| Vertex::Point { letter, number });
    argument("a vertex", alt((value(Vertex::Pass, tag_no_case("pass")), point))).parse(text)
}

fn stones(text: &str) -> Parsed<'_, Vec<(Colour, Vertex)>> {
    many0((colour, cut(vertex))).parse(text)
}

/// GoGui puts quotes around a name that has spaces.
fn file(text: &str) -> Parsed<'_, &str> {
    let quoted = delimited((space0, char('"')), is_not("\""), char('"'));
    let bare = verify(word, |name: &str| !name.starts_with('"'));
    expect("a file", alt((quoted, bare))).parse(text)
}

fn finite(text: &str) -> Parsed<'_, f64> {
    verify(double, |number: &f64| number.is_finite()).parse(text)
}

fn count(text: &str) -> Parsed<'_, usize> {
    argument("a number from 1 to 4294967295", verify(u32, |&count| count > 0))
        .map(|count| count as usize)
        .parse(text)
}

fn seconds<'a>(number: impl Syntax<'a, f64>) -> impl Syntax<'a, Duration> {
    let in_range = |seconds: f64| {
        Duration::try_from_secs_f64(seconds).ok().filter(|time| time.as_secs() <= u32::MAX.into())
    };
    argument("a time in seconds, from 0 to 4294967295", map_opt(number, in_range))
}

fn stone_count(text: &str) -> Parsed<'_, u32> {
    argument("a number of stones, from 0 to 4294967295", u32).parse(text)
}

fn time_settings(text: &str) -> Parsed<'_, Command<'_>> {
    (seconds(finite), seconds(finite), stone_count)
        .map(|(main, period, stones)| Command::TimeSettings { main, period, stones })
        .parse(text)
}

fn time_left(text: &str) -> Parsed<'_, Command<'_>> {
    // A client that lets play go on after the flag has fallen sends a negative time.
    (colour, seconds(finite.map(|left| left.max(0.0))), stone_count)
        .map(|(colour, time, stones)| Command::TimeLeft(colour, time, stones))
        .parse(text)
}

fn set(text: &str) -> Parsed<'_, Command<'_>> {
    (expect("an option", word), expect("a value", word))
        .map(|(option, value)| Command::Set(option, value))
        .parse(text)
}

/// The side is the last word, so that the rows of cells may have spaces between them.
fn position(text: &str) -> Parsed<'_, Command<'_>> {
    let split = |text| str::rsplit_once(text, [' ', '\t']);
    let what = "the cells and the side to move";
    let (text, (cells, side)) = expect(what, map_opt(remainder(what), split)).parse(text)?;
    let side = side.parse().map_err(|_| nom::Err::Error(Expected("X, O or a colour to move")))?;
    Ok((text, Command::Position(cells, side)))
}

fn keyword<'a>(name: &'static str) -> impl Syntax<'a, &'a str> {
    argument(name, tag_no_case(name))
}

fn solve(text: &str) -> Parsed<'_, Solve> {
    let percent = argument("a percentage", verify(u8, |percent| (1..=100).contains(percent)));
    let selectivity = preceded(keyword("selectivity"), cut(percent));
    let words = (opt(keyword("line")), opt(keyword("all")), opt(keyword("wld")), opt(selectivity));
    let lines = map_opt(words, |(line, all, wld, certainty)| {
        let goal = Goal { is_wld: wld.is_some(), certainty: certainty.unwrap_or(100) };
        let has_word = line.or(all).or(wld).is_some() || certainty.is_some();
        has_word.then_some(Solve::Lines(goal, all.map_or(1, |_| usize::MAX)))
    });
    let forms = alt((lines, puzzle.map(Solve::Threats)));
    optional(forms).map(|form| form.unwrap_or(Solve::Plain)).parse(text)
}

fn puzzle(text: &str) -> Parsed<'_, PuzzleArgs> {
    let named =
        |word: &str| Attack::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let stipulation = alt((
        value(Stipulation::EveryWin, keyword("all")),
        value(Stipulation::UniqueWin, keyword("unique")),
        value(Stipulation::Defences, keyword("defences")),
        success(Stipulation::Win),
    ));
    let within = opt(keyword("within")).flat_map(|word| cond(word.is_some(), count));
    (expect("vcf, vct or any", map_opt(word, named)), stipulation, opt(keyword("shortest")), within)
        .map(|((_, attack), stipulation, shortest, within)| PuzzleArgs {
            puzzle: Puzzle { attack, stipulation, shortest: shortest.is_some() },
            within: within.unwrap_or(0).try_into().unwrap_or(u32::MAX),
        })
        .parse(text)
}

fn hint(text: &str) -> Parsed<'_, Hint> {
    (count, opt(keyword("distinct")), opt(preceded(keyword("except"), cut(many1(vertex)))))
        .map(|(lines, distinct, except)| Hint {
            lines,
            is_distinct: distinct.is_some(),
            except: except.unwrap_or_default(),
        })
        .parse(text)
}

fn stream(text: &str) -> Parsed<'_, Stream> {
    let interval = preceded(opt(keyword("interval")), argument("an interval", u32));
    (opt(colour), opt(interval), opt(preceded(keyword("maxmoves"), count)))
        .map(|(colour, centiseconds, lines)| Stream { colour, centiseconds, lines })
        .parse(text)
}
