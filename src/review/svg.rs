//! Reviews as one picture: for each game, the numbered board beside the score graph, and under
//! them the position at each main mistake.

use super::drawing::{Board, Frame, circle, label, line};
use super::game::Review;
use super::judge::value;
use super::phrases;
use super::step::{Mark, Step};
use crate::sorting;
use crate::types::Colour;

const WIDTH: usize = 1080;
const HEIGHT: usize = 580;
const BOARD: Frame = Frame { x: 40.0, y: 84.0, width: 480.0, height: 480.0 };
const GRAPH: Frame = Frame { x: 596.0, y: 84.0, width: 460.0, height: 290.0 };
/// How many marked moves are listed under the graph.
const LISTED: usize = 7;
const LONGEST_NAME: usize = 40;

/// The first diagram of a mistake. The others follow it at `PITCH`.
const MISTAKE: Frame = Frame { x: 40.0, y: 668.0, width: 228.0, height: 228.0 };
const PITCH: f64 = 262.0;
const MISTAKES: usize = 4;
const MISTAKES_HEIGHT: usize = 370;
/// The moves of a better line that are shown.
const LINE_MOVES: usize = 7;
const BETTER_COLOUR: &str = "#19c2a0";
const LOSING_COLOUR: &str = "#f08c00";

/// One game's part of the picture.
pub struct Panel {
    height: usize,
    shapes: String,
}

/// The panels, one under the other.
pub fn document(panels: &[Panel]) -> String {
    let height: usize = panels.iter().map(|panel| panel.height).sum();
    let mut out = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n"
    );
    let mut top = 0;
    for Panel { height, shapes } in panels {
        out += &format!("<g transform='translate(0 {top})'>\n{shapes}</g>\n");
        top += height;
    }
    out + "</svg>\n"
}

pub fn panel(review: &Review) -> Panel {
    let [black, white] = Colour::BOTH
        .map(|colour| review.player(colour).chars().take(LONGEST_NAME).collect::<String>());
    let title = format!("\u{25CF} {black}  against  \u{25CB} {white}");
    let mut shapes = [
        label((BOARD.x, 26.0), "font-size='18' font-weight='bold'", &title),
        label((BOARD.x, 48.0), "fill='#555'", &review.caption()),
        board(review),
        graph(review),
        marked_moves(review),
    ]
    .concat();
    let mistakes = main_mistakes(review);
    shapes.extend(mistakes.iter().enumerate().map(|(place, &index)| mistake(review, index, place)));
    Panel { height: HEIGHT + if mistakes.is_empty() { 0 } else { MISTAKES_HEIGHT }, shapes }
}

/// Every stone in the colour of the side that placed it, as Reversi transcripts are drawn too.
fn board(review: &Review) -> String {
    let start = review.record.start();
    let diagram = Board { frame: BOARD, variant: start.variant(), is_coloured: true };
    let stones = review.steps.iter().map(|step| {
        diagram.stone(
            step.played,
            step.colour,
            step.mark.map(mark_colour),
            &step.number.to_string(),
        )
    });
    diagram.position(start) + &String::from_iter(stones)
}

/// The move that lost the game, and the marked ones that cost most of the expected result.
fn main_mistakes(review: &Review) -> Vec<usize> {
    let losing_move = review.losing_move();
    let weight = |&index: &usize| {
        let step = &review.steps[index];
        (losing_move == Some(index), step.best_score.win_rate() - step.score.win_rate(), step.loss)
    };
    let is_mistake = |index: &usize| review.steps[*index].mark.is_some() || weight(index).0;
    let mut worst = Vec::from_iter((0..review.steps.len()).filter(is_mistake));
    sorting::by(&mut worst, |a, b| weight(b).partial_cmp(&weight(a)).unwrap_or(a.cmp(b)));
    worst.truncate(MISTAKES);
    worst.sort_unstable();
    worst
}

/// The position before a move, with that move crossed out and the better line numbered.
fn mistake(review: &Review, index: usize, place: usize) -> String {
    let step = &review.steps[index];
    let Step { colour, played, score, best_score, .. } = *step;
    let position = review.position_before(step);
    let frame = Frame { x: MISTAKE.x + PITCH * place as f64, ..MISTAKE };
    let diagram = Board { frame, variant: position.variant(), is_coloured: true };
    let mut out = diagram.position(&position);
    out += &diagram.stone(
        played,
        colour,
        Some(step.mark.map_or(LOSING_COLOUR, mark_colour)),
        "\u{D7}",
    );
    // A line of discs would turn others, so only its first move is drawn.
    let drawn = if review.game().profile().counts_discs { 1 } else { LINE_MOVES };
    for (ply, mv) in step.best_line.iter().take(drawn).enumerate() {
        if let Some(point) = mv.point().filter(|&point| point != played) {
            let side = if ply % 2 == 0 { colour } else { !colour };
            out += &diagram.stone(
                point,
                side,
                (ply == 0).then_some(BETTER_COLOUR),
                &(ply + 1).to_string(),
            );
        }
    }
    let verdict = if review.losing_move() == Some(index) { "lost the game" } else { step.label() };
    let rows = [
        (-62.0, "font-weight='bold'", format!("{}. {colour} {played}: {verdict}", index + 1)),
        (-42.0, "font-size='12'", format!("{score}, where {} has {best_score}", step.best)),
        (
            frame.height + 16.0,
            "font-size='11'",
            format!("Played: {}", phrases::line(&review.game_from(step), LINE_MOVES)),
        ),
        (
            frame.height + 32.0,
            "font-size='11'",
            format!("Better: {}", phrases::line(&step.best_line, LINE_MOVES)),
        ),
    ];
    out.extend(rows.map(|(down, style, text)| label((frame.x, frame.y + down), style, &text)));
    out
}

/// Black's lead after each move.
fn graph(review: &Review) -> String {
    let game = review.game();
    let counts_discs = game.profile().counts_discs;
    let level = if counts_discs { 0.0 } else { 50.0 };
    let lead =
        |colour, score| value(game, if colour == Colour::Black { score } else { -score }) - level;
    let before = review.steps.first().map(|step| lead(step.colour, step.best_score));
    let after = review.steps.iter().map(|step| lead(step.colour, step.score));
    let leads: Vec<f64> = before.into_iter().chain(after).collect();
    let widest = leads.iter().fold(1.0, |widest: f64, lead| widest.max(lead.abs()));
    let top_lead = if counts_discs { (widest / 8.0).ceil() * 8.0 } else { 50.0 };
    let moves = review.steps.len().max(1);
    let place = |number: usize, lead: f64| {
        let x = GRAPH.x + GRAPH.width * number as f64 / moves as f64;
        (x, GRAPH.y + GRAPH.height * (1.0 - lead / top_lead) / 2.0)
    };

    let heading = if counts_discs { "Black's lead in discs" } else { "Black's expected result" };
    let mut out = label((GRAPH.x, GRAPH.y - 14.0), "", heading) + &GRAPH.fill("#f4f4f4");
    for lead in [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * top_lead) {
        let name = if counts_discs { format!("{lead:+}") } else { format!("{}%", lead + level) };
        out += &line(place(0, lead), place(moves, lead), if lead == 0.0 { "#888" } else { "#ddd" });
        out += &label((GRAPH.x - 8.0, place(0, lead).1), "text-anchor='end' fill='#555'", &name);
    }
    for number in (0..=moves).step_by(if moves <= 12 { 1 } else { moves.div_ceil(40) * 5 }) {
        let (x, y) = place(number, -top_lead);
        out += &label((x, y + 14.0), "text-anchor='middle' fill='#555'", &number.to_string());
    }
    let points = leads.iter().enumerate().map(|(number, &lead)| place(number, lead));
    let points: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    out += &format!("<polyline points='{points}' fill='none' stroke='#222' stroke-width='2'/>\n");
    if let Some(number) = review.losing_move().map(|index| index + 1) {
        let (top, bottom) = (place(number, top_lead), place(number, -top_lead));
        let side = if 2 * number > moves { "end" } else { "start" };
        let style = format!("text-anchor='{side}' fill='{LOSING_COLOUR}' font-size='12'");
        out += &line(top, bottom, LOSING_COLOUR);
        out += &label((top.0, top.1 + 10.0), &style, &format!("\u{A0}lost at move {number}\u{A0}"));
    }
    for (number, _, mark) in marks(review) {
        out += &circle(place(number, leads[number]), 5.0, mark_colour(mark), "stroke='white'");
    }
    out
}

/// The marked moves that lost most, in playing order.
fn marked_moves(review: &Review) -> String {
    let mut worst: Vec<_> = marks(review).collect();
    sorting::by(&mut worst, |a, b| b.1.loss.total_cmp(&a.1.loss));
    let more = worst.split_off(LISTED.min(worst.len())).len();
    sorting::by_key(&mut worst, |&(number, ..)| number);
    let row = |index: usize| GRAPH.y + GRAPH.height + 44.0 + 20.0 * index as f64;
    let mut out = String::new();
    for (index, (number, step, mark)) in worst.into_iter().enumerate() {
        let Step { colour, played, .. } = step;
        let text = format!("{number}. {colour} {played}: {}", step.comment(review.game()));
        out += &circle((GRAPH.x - 14.0, row(index)), 5.0, mark_colour(mark), "");
        out += &label((GRAPH.x, row(index)), "font-size='12'", &text);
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
    review.steps.iter().filter_map(|step| Some((step.number, step, step.mark?)))
}

fn mark_colour(mark: Mark) -> &'static str {
    match mark {
        Mark::Blunder => "#e8302a",
        Mark::MissedWin => "#2a6fe8",
        Mark::Mistake => "#f09000",
    }
}
