//! Reviews as one picture: for each game, the numbered board beside the score graph.

use super::judge::{Mark, Review, Step, worth};
use super::text;
use crate::games::Look;
use crate::types::{Colour, Columns, Point};

const WIDTH: usize = 1080;
const HEIGHT: usize = 580;
const BOARD: Frame = Frame { x: 40.0, y: 84.0, width: 480.0, height: 480.0 };
const GRAPH: Frame = Frame { x: 596.0, y: 84.0, width: 460.0, height: 290.0 };
/// How many marked moves are listed under the graph.
const LISTED: usize = 7;
const LONGEST_NAME: usize = 40;

struct Frame {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn fill(&self, colour: &str) -> String {
        let Self { x, y, width, height } = self;
        format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{colour}'/>\n")
    }
}

/// The panels, one under the other.
pub fn document(panels: &[String]) -> String {
    let height = HEIGHT * panels.len();
    let mut out = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n"
    );
    for (index, panel) in panels.iter().enumerate() {
        out += &format!("<g transform='translate(0 {})'>\n{panel}</g>\n", index * HEIGHT);
    }
    out + "</svg>\n"
}

pub fn panel(review: &Review) -> String {
    let [black, white] = Colour::BOTH
        .map(|colour| review.player(colour).chars().take(LONGEST_NAME).collect::<String>());
    let title = format!("\u{25CF} {black}  against  \u{25CB} {white}");
    [
        label((BOARD.x, 26.0), "font-size='18' font-weight='bold'", &title),
        label((BOARD.x, 48.0), "fill='#555'", &review.caption()),
        board(review),
        graph(review),
        marked_moves(review),
    ]
    .concat()
}

/// Every stone in the colour of the side that placed it, as Reversi transcripts are drawn too.
fn board(review: &Review) -> String {
    let start = review.record.start();
    let (variant, size) = (start.variant(), start.variant().size());
    let cell = BOARD.width / f64::from(size);
    let centre = |point: Point| {
        let (x, y) = variant.place_of(point);
        (BOARD.x + (f64::from(x) + 0.5) * cell, BOARD.y + (f64::from(y) + 0.5) * cell)
    };
    let look = review.game().profile().look;
    let mut out = BOARD.fill(if look == Look::Discs { "#3c8d5a" } else { "#e3bd78" });
    let inset = if look == Look::Stones { cell / 2.0 } else { 0.0 };
    let (left, top, length) = (BOARD.x + inset, BOARD.y + inset, BOARD.width - 2.0 * inset);
    for step in (0..size + u8::from(inset == 0.0)).map(|line| f64::from(line) * cell) {
        out += &line((left + step, top), (left + step, top + length), "#333");
        out += &line((left, top + step), (left + length, top + step), "#333");
    }
    for point in (0..size).filter_map(|line| Point::new(line, line)) {
        let ((x, y), style) = (centre(point), "text-anchor='middle' fill='#555' font-size='12'");
        out +=
            &label((x, BOARD.y - 11.0), style, &Columns::WithI.letter(point.column()).to_string());
        out += &label((BOARD.x - 14.0, y), style, &(point.row() + 1).to_string());
    }
    let paint = |colour: Colour| ["#111", "#fff"][colour.index()];
    for (point, colour) in start.grid().stones() {
        out += &circle(centre(point), cell * 0.44, paint(colour), "stroke='#333'");
    }
    for (step, number) in review.steps.iter().zip(1..) {
        let ring = step.mark.map_or("stroke='#333'".to_owned(), |mark| {
            format!("stroke='{}' stroke-width='{:.1}'", ink(mark), (cell * 0.08).max(3.0))
        });
        let (place, ink) = (centre(step.played), paint(!step.colour));
        let style = format!("text-anchor='middle' fill='{ink}' font-size='{:.1}'", cell * 0.42);
        out += &circle(place, cell * 0.44, paint(step.colour), &ring);
        out += &label(place, &style, &usize::to_string(&number));
    }
    out
}

/// Black's lead after each move.
fn graph(review: &Review) -> String {
    let (game, counts_discs) = (review.game(), review.game().profile().counts_discs);
    let level = if counts_discs { 0.0 } else { 50.0 };
    let lead =
        |colour, score| worth(game, if colour == Colour::Black { score } else { -score }) - level;
    let before = review.steps.first().map(|step| lead(step.colour, step.best_score));
    let after = review.steps.iter().map(|step| lead(step.colour, step.score));
    let leads: Vec<f64> = before.into_iter().chain(after).collect();
    let widest = leads.iter().fold(1.0, |widest: f64, lead| widest.max(lead.abs()));
    let reach = if counts_discs { (widest / 8.0).ceil() * 8.0 } else { 50.0 };
    let moves = review.steps.len().max(1);
    let place = |number: usize, lead: f64| {
        let x = GRAPH.x + GRAPH.width * number as f64 / moves as f64;
        (x, GRAPH.y + GRAPH.height * (1.0 - lead / reach) / 2.0)
    };

    let heading = if counts_discs { "Black's lead in discs" } else { "Black's chance of winning" };
    let mut out = label((GRAPH.x, GRAPH.y - 14.0), "", heading) + &GRAPH.fill("#f4f4f4");
    for lead in [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * reach) {
        let name = if counts_discs { format!("{lead:+}") } else { format!("{}%", lead + level) };
        out += &line(place(0, lead), place(moves, lead), if lead == 0.0 { "#888" } else { "#ddd" });
        out += &label((GRAPH.x - 8.0, place(0, lead).1), "text-anchor='end' fill='#555'", &name);
    }
    for number in (0..=moves).step_by(if moves <= 12 { 1 } else { moves.div_ceil(40) * 5 }) {
        let (x, y) = place(number, -reach);
        out += &label((x, y + 14.0), "text-anchor='middle' fill='#555'", &number.to_string());
    }
    let points = leads.iter().enumerate().map(|(number, &lead)| place(number, lead));
    let points: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    out += &format!("<polyline points='{points}' fill='none' stroke='#222' stroke-width='2'/>\n");
    for (number, _, mark) in marks(review) {
        out += &circle(place(number, leads[number]), 5.0, ink(mark), "stroke='white'");
    }
    out
}

/// The marked moves that lost most, in playing order.
fn marked_moves(review: &Review) -> String {
    let mut worst: Vec<_> = marks(review).collect();
    worst.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
    let more = worst.split_off(LISTED.min(worst.len())).len();
    worst.sort_by_key(|&(number, ..)| number);
    let row = |index: usize| GRAPH.y + GRAPH.height + 44.0 + 20.0 * index as f64;
    let mut out = String::new();
    for (index, (number, step, mark)) in worst.into_iter().enumerate() {
        let Step { colour, played, .. } = step;
        let words = format!("{number}. {colour} {played}: {}", text::comment(review.game(), step));
        out += &circle((GRAPH.x - 14.0, row(index)), 5.0, ink(mark), "");
        out += &label((GRAPH.x, row(index)), "font-size='12'", &words);
    }
    if more > 0 {
        out += &label(
            (GRAPH.x, row(LISTED)),
            "fill='#555' font-size='12'",
            &format!("and {more} that lost less"),
        );
    }
    out
}

fn marks(review: &Review) -> impl Iterator<Item = (usize, &Step, Mark)> {
    review.steps.iter().zip(1..).filter_map(|(step, number)| Some((number, step, step.mark?)))
}

fn ink(mark: Mark) -> &'static str {
    match mark {
        Mark::Blunder => "#e8302a",
        Mark::MissedWin => "#2a6fe8",
    }
}

fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str) -> String {
    format!("<path d='M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}' stroke='{colour}'/>\n")
}

fn circle((x, y): (f64, f64), radius: f64, fill: &str, style: &str) -> String {
    format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{fill}' {style}/>\n")
}

/// Text whose middle is at height `y`.
fn label((x, y): (f64, f64), style: &str, text: &str) -> String {
    // XML has no way to write the two last characters of the basic plane, or control characters.
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    let text = quick_xml::escape::partial_escape(text);
    format!("<text x='{x:.1}' y='{y:.1}' dy='.35em' {style}>{text}</text>\n")
}
