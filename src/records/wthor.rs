//! WTHOR, the binary database of Reversi tournament games.

use nom::bytes::complete::take;
use nom::combinator::verify;
use nom::number::complete::{le_u16, le_u32, u8};
use nom::{IResult, Parser};

use super::error::ReadError;
use super::record::{Ending, Note, Record, Verdict, sized};
use super::text;
use crate::engine::Position;
use crate::games::Game;
use crate::types::Move;

const HEADER: usize = 16;
const PLAYER_NAME: usize = 20;
const TOURNAMENT_NAME: usize = 26;

/// A file of games, with the files of names that its numbers refer to, which may be empty.
pub struct Database {
    header: Header,
    bytes: Vec<u8>,
    pub players: Vec<u8>,
    pub tournaments: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Header {
    games: u32,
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
        .map(|(_, games, _, year, size, _, _)| Header { games, year, size: size.max(8) })
        .parse(input)
}

/// The tournament, the players and Black's final discs; the moves follow.
fn game_header(input: &[u8]) -> IResult<&[u8], (u16, u16, u16, u8, u8)> {
    (le_u16, le_u16, le_u16, u8, u8).parse(input)
}

impl Database {
    pub fn recognise(bytes: &[u8]) -> Option<Self> {
        let (games, header) = header(bytes).ok()?;
        Some(Self { header, bytes: games.to_vec(), players: Vec::new(), tournaments: Vec::new() })
    }

    pub fn games(&self) -> impl Iterator<Item = Result<Record, ReadError>> {
        let length = 8 + usize::from(self.header.size).pow(2) - 4;
        let stated = self.header.games as usize;
        let whole = self.bytes.chunks_exact(length);
        let cut = format!("the file is cut short; its header counts {stated} games");
        let cut = (whole.len() < stated).then_some(Err(ReadError::Invalid(cut)));
        whole.map(|game| self.replay(game)).chain(cut)
    }

    fn replay(&self, game: &[u8]) -> Result<Record, ReadError> {
        let (moves, (tournament, black, white, discs, _theoretical)) =
            game_header(game).map_err(|_| ReadError::Empty)?;
        let size = self.header.size;
        let variant = sized(Game::Reversi, size.into())?;
        let mut record = Record::from(Position::new(variant));
        record.players = [black, white].map(|player| {
            name(&self.players, PLAYER_NAME, player).unwrap_or_else(|| format!("player {player}"))
        });
        record.event = name(&self.tournaments, TOURNAMENT_NAME, tournament)
            .unwrap_or_else(|| format!("tournament {tournament}"));
        record.date = self.header.year.to_string();
        let lead = 2.0 * f64::from(discs) - f64::from(size * size);
        record.stated = Some(Verdict::from_lead(lead, Ending::Score));
        // A square is its index on a board with a border.
        let stride = i64::from(size + 2);
        let played = moves.iter().rposition(|&square| square != 0).map_or(0, |last| last + 1);
        for square in moves[..played].iter().copied().map(i64::from) {
            let point = variant.point_at(square % stride - 1, square / stride - 1);
            let text = point.map_or_else(|| format!("square {square}"), |point| point.to_string());
            record.read_move(None, point.map(Move::from), &text, Note::default())?;
        }
        Ok(record)
    }
}

fn name(file: &[u8], length: usize, index: u16) -> Option<String> {
    let entry = file.get(HEADER..)?.chunks_exact(length).nth(index.into())?;
    Some(text::one_line(&text::decode(entry.split(|&byte| byte == 0).next()?)))
}
