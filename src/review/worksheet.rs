//! Exercises as a page to print.

use super::diagram::Diagram;
use super::drawing::escaped;
use super::exercise::Exercise;
use super::phrases::{self, counted};

const PER_PAGE: usize = 6;
/// The moves that are printed of an answer.
const LONGEST_LINE: usize = 24;
/// Three rows fit on both A4 and Letter paper.
const STYLE: &str = "
@page { margin: 12mm }
body { font: 11pt/1.4 sans-serif; color: #000; background: #fff; max-width: 186mm; margin: 0 auto }
section + section { break-before: page }
header { display: flex; gap: 8mm; align-items: baseline; height: 9mm; white-space: nowrap }
h1 { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; font-size: 14pt; margin: 0 }
.problems { display: grid; grid-template-columns: 1fr 1fr; gap: 2mm 8mm; justify-items: center }
figure { margin: 0; break-inside: avoid }
figure svg { display: block; width: 74mm; max-width: 100%; height: auto }
ol { margin: 0; padding-left: 10mm }
li { margin-bottom: 3mm; break-inside: avoid; overflow-wrap: anywhere }
small { display: block }
@media screen { section { margin: 10mm 4mm } }
";

/// A whole HTML file in black and white: the problems six to a page, and then their answers.
pub fn worksheet(exercises: &[Exercise], title: &str) -> String {
    let title = escaped(title);
    let mut html = format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width'>\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n"
    );
    let numbered = Vec::from_iter(exercises.iter().zip(1..));
    let pages = numbered.len().div_ceil(PER_PAGE);
    for (page, number) in numbered.chunks(PER_PAGE).zip(1..) {
        let problems = String::from_iter(page.iter().map(|&(it, number)| problem(it, number)));
        html += &format!(
            "<section>\n<header><h1>{title}</h1>Find the one best move. Page {number} of {pages}\
             </header>\n<div class='problems'>\n{problems}</div>\n</section>\n"
        );
    }
    let answers = String::from_iter(exercises.iter().map(answer));
    let count = counted(exercises.len(), "problem");
    html + &format!(
        "<section>\n<header><h1>Answers</h1>{count}</header>\n<ol>\n{answers}</ol>\n\
         <p><small>{}</small></p>\n</section>\n</html>\n",
        legend(exercises)
    )
}

fn problem(exercise: &Exercise, number: usize) -> String {
    let variant = exercise.position.variant();
    // The rules of five in a row look alike on a board.
    let rule = variant.game().rule().map(|_| format!(" ({})", variant.game())).unwrap_or_default();
    let caption = format!("{number}. {}{rule}", exercise.task());
    format!("<figure>{}</figure>\n", Diagram::new(&exercise.position).caption(caption))
}

fn answer(exercise: &Exercise) -> String {
    let rest = exercise.answer.moves.get(1..).unwrap_or_default();
    let then = if rest.is_empty() { "" } else { ", then " };
    format!(
        "<li><b>{}</b>{then}{}<br>{}<small>{} {} was played, which scores {}.</small></li>\n",
        exercise.answer.first(),
        phrases::line(rest, LONGEST_LINE),
        exercise.reason(),
        escaped(&exercise.origin()),
        exercise.played,
        exercise.played_score,
    )
}

/// What the scores mean, for a pupil who has only the paper.
fn legend(exercises: &[Exercise]) -> String {
    let has = |test: fn(&Exercise) -> bool| exercises.iter().any(test);
    let discs = has(|it| it.game().profile().counts_discs)
        .then_some("In Reversi it is the final lead in discs, and an estimate if it has decimals.");
    let points = has(|it| it.game().rule().is_some()).then_some(
        "In five in a row +200 is an expected result of 73%, and +M5 or -M5 a forced win or loss \
         within 5 moves, counting both sides'.",
    );
    let first = "The dot marks the last move. A score is for the side that moves.";
    phrases::joined([first].into_iter().chain(discs).chain(points))
}
