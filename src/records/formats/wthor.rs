//! WTHOR, the binary database of Reversi tournament games.

use encoding_rs::WINDOWS_1252;
use nom::bytes::complete::take;
use nom::combinator::verify;
use nom::number::complete::{le_u16, le_u32, u8};
use nom::{IResult, Parser};

use crate::games::{Game, Variant};
use crate::position::Position;
use crate::records::builder::{Builder, Games};
use crate::records::error::{ReadError, one_line};
use crate::records::hint::sized;
use crate::records::main_line::{MainLine, Scanned, Scans};
use crate::records::note::Note;
use crate::records::raw_file::Input;
use crate::records::verdict::{Ending, Verdict};
use crate::types::{Move, Point};

const HEADER: usize = 16;
const PLAYER_NAME: usize = 20;
const TOURNAMENT_NAME: usize = 26;

#[derive(Clone, Copy)]
struct Header {
    games: u32,
    /// Only the files of players and of tournaments have any.
    names: u16,
    year: u16,
    size: u8,
}

fn header(input: &[u8]) -> IResult<&[u8], Header> {
    let up_to = |most: u8| verify(u8, move |&byte| byte <= most);
    // No text starts with a century, which is a control character.
    let date = (verify(u8, |century| (19..=21).contains(century)), up_to(99), up_to(12), up_to(31));
    let size = verify(u8, |size| matches!(size, 0 | 8 | 10));
    let games_not_puzzles = up_to(0);
    (date, le_u32, le_u16, le_u16, size, games_not_puzzles, take(2usize))
        .map(|(_, games, names, year, size, ..)| Header { games, names, year, size: size.max(8) })
        .parse(input)
}

/// The tournament, the players and Black's final discs; the moves follow.
fn game_header(input: &[u8]) -> IResult<&[u8], (u16, u16, u16, u8, u8)> {
    (le_u16, le_u16, le_u16, u8, u8).parse(input)
}

pub fn recognises(input: &Input) -> bool {
    header(&input.bytes).is_ok()
}

pub fn is_name_file(bytes: &[u8]) -> bool {
    header(bytes).is_ok_and(|(_, header)| header.games == 0 && header.names > 0)
}

pub fn read(input: &Input) -> Games<'_> {
    Box::new(entries(input).map(|entry| entry?.replay()))
}

pub fn scan(input: &Input) -> Scans<'_> {
    Box::new(entries(input).map(|entry| entry?.scan()))
}

fn entries(input: &Input) -> Box<dyn Iterator<Item = Result<Entry<'_>, ReadError>> + '_> {
    let refuse = |cause| Box::new(std::iter::once(Err(ReadError::new(cause))));
    let Ok((games, header)) = header(&input.bytes) else {
        return refuse("it has no header of a WTHOR file of games");
    };
    if is_name_file(&input.bytes) {
        return refuse("it holds names, for the games in the .wtb files beside it");
    }
    let whole = games.chunks_exact(8 + usize::from(header.size).pow(2) - 4);
    let cut = format!("the file is cut short; its header counts {} games", header.games);
    let cut = (whole.len() < header.games as usize).then_some(Err(ReadError::new(cut)));
    Box::new(whole.map(move |game| Entry::new(header, game, &input.name_files)).chain(cut))
}

/// One game, whose moves have not been checked.
struct Entry<'a> {
    variant: Variant,
    players: [String; 2],
    event: String,
    date: String,
    stated: Verdict,
    /// Each is an index on a board with a border.
    squares: &'a [u8],
}

impl<'a> Entry<'a> {
    fn new(header: Header, bytes: &'a [u8], names: &[Vec<u8>; 2]) -> Result<Self, ReadError> {
        let (squares, (tournament, black, white, discs, _theoretical)) =
            game_header(bytes).map_err(|_| ReadError::no_game())?;
        let [players, tournaments] = names;
        let lead = 2.0 * f64::from(discs) - f64::from(header.size * header.size);
        let played = squares.iter().rposition(|&square| square != 0).map_or(0, |last| last + 1);
        Ok(Self {
            variant: sized(Game::Reversi, header.size.into())?,
            players: [black, white].map(|player| {
                name(players, PLAYER_NAME, player).unwrap_or_else(|| format!("player {player}"))
            }),
            event: name(tournaments, TOURNAMENT_NAME, tournament)
                .unwrap_or_else(|| format!("tournament {tournament}")),
            date: header.year.to_string(),
            stated: Verdict::from_lead(lead, Ending::Score),
            squares: &squares[..played],
        })
    }

    fn replay(self) -> Result<Builder, ReadError> {
        let mut game = Builder::new(Position::new(self.variant));
        let record = &mut game.record;
        record.players = self.players;
        record.header.event = self.event;
        record.header.date = self.date;
        record.stated = Some(self.stated);
        for &square in self.squares {
            let point = point(self.variant.size(), square);
            let text = point.map_or_else(|| format!("square {square}"), |point| point.to_string());
            game.play(None, point.map(Move::from), &text, Note::default())?;
        }
        Ok(game)
    }

    fn scan(self) -> Result<Scanned, ReadError> {
        let mut points = Vec::with_capacity(self.squares.len());
        points.extend(self.squares.iter().map_while(|&square| point(self.variant.size(), square)));
        let game = MainLine::bare(self.variant, &points, Some(self.stated), false);
        match game.filter(|_| points.len() == self.squares.len()) {
            Some(game) => {
                let Self { players, event, date, .. } = self;
                Ok(Scanned::Bare(MainLine { players, event, date, ..game }))
            }
            None => self.replay().map(Scanned::from),
        }
    }
}

fn point(size: u8, square: u8) -> Option<Point> {
    let line = |index: u8| index.checked_sub(1).filter(|&line| line < size);
    Point::new(line(square % (size + 2))?, line(square / (size + 2))?)
}

fn name(file: &[u8], length: usize, index: u16) -> Option<String> {
    let entry = file.get(HEADER..)?.chunks_exact(length).nth(index.into())?;
    let name = entry.split(|&byte| byte == 0).next()?;
    Some(one_line(&WINDOWS_1252.decode_without_bom_handling(name).0))
}
