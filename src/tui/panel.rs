//! The lower part of the panel: the engine's lines, the score graph and the list of moves.

use ratatui::text::{Line as Row, Text};

use super::study::Study;
use crate::games::{BoardStyle, Game};
use crate::types::{Line, Move, Point, Score};

/// The graph is full at this lead in discs.
const WIDEST_LEAD: f64 = 32.0;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const LISTED_LINES: usize = 6;

fn letter(rank: usize) -> char {
    ('a'..='z').nth(rank).unwrap_or('?')
}

/// What each candidate shows on the board: its value where a box has room, and else its letter.
pub fn labels(game: Game, lines: &[Line], is_boxed: bool) -> Vec<(Point, String)> {
    let label = |(rank, line): (usize, &Line)| {
        let text = match (game.profile().style, line.score.discs()) {
            _ if !is_boxed => (rank < LISTED_LINES).then(|| letter(rank).to_string())?,
            (BoardStyle::Discs, Some(discs)) => {
                format!("{:+}", discs.round().clamp(-99.0, 99.0) as i32)
            }
            _ => line.score.to_string().chars().take(3).collect(),
        };
        Some((line.first().point()?, text))
    };
    lines.iter().enumerate().filter_map(label).collect()
}

/// The best line on two rows, and then the candidates in pairs.
pub fn lines(lines: &[Line], width: usize) -> Text<'static> {
    let Some(best) = lines.first() else { return Text::default() };
    let draws = best.draw_rate().map(|rate| format!(", draw {:.0}%", 100.0 * rate));
    let words = [format!("Depth {}{}:", best.depth, draws.unwrap_or_default())].into_iter();
    let mut rows = wrap(words.chain(best.moves.iter().map(Move::to_string)), width);
    rows.resize(2, String::new());
    let entry = |(rank, line): (usize, &Line)| {
        format!("{} {:<3} {:<9}", letter(rank), line.first(), line.score)
    };
    let entries = Vec::from_iter(lines.iter().take(LISTED_LINES).enumerate().map(entry));
    rows.into_iter().chain(entries.chunks(2).map(<[String]>::concat)).map(Row::from).collect()
}

/// Black's score as bars two rows high, so that level fills the lower row, and a mark under `here`.
pub fn graph(game: Game, scores: &[Option<Score>], here: usize, width: usize) -> Text<'static> {
    let step = scores.len().div_ceil(width).max(1);
    let eighths = |score: Score| {
        let lead = score.discs().filter(|_| game.profile().counts_discs);
        let share = lead.map_or(score.win_rate(), |lead| 0.5 + lead / WIDEST_LEAD / 2.0);
        (share * 16.0).round().clamp(1.0, 16.0) as usize
    };
    let columns = || scores.chunks(step).map(|chunk| chunk[chunk.len() - 1].map_or(0, eighths));
    let row =
        |floor: usize| String::from_iter(columns().map(|it| BARS[it.saturating_sub(floor).min(8)]));
    [row(8), row(0), format!("{:1$}^", "", here / step)].into_iter().map(Row::from).collect()
}

/// The rows of the line's moves that lie around the one shown, which is in brackets. A star marks
/// a move that has variations.
pub fn moves(study: &Study, width: usize, height: usize) -> Text<'static> {
    let (line, here) = study.line();
    let mut number = 0;
    let entry = |(turn, &node): (usize, &_)| {
        let name = study.record.stone_at(node).map_or("set-up".to_owned(), |(_, point)| {
            number += 1;
            format!("{number}.{point}")
        });
        let star = if study.alternatives(node).len() > 1 { "*" } else { "" };
        if turn == here { format!("[{name}{star}]") } else { name + star }
    };
    let rows = wrap(line.iter().enumerate().skip(1).map(entry), width);
    let shown = rows.iter().position(|row| row.contains('[')).unwrap_or(0);
    let first = shown.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
    rows.into_iter().skip(first).map(Row::from).collect()
}

fn wrap(words: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in words {
        match rows.last_mut().filter(|row| row.len() + word.len() < width) {
            Some(row) => row.extend([" ", &word]),
            None => rows.push(word),
        }
    }
    rows
}
