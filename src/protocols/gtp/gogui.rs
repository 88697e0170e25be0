//! GoGui's extensions: the rules of the game, set-up stones, and drawings on the board.

use std::iter;

use super::command::{GoGui, Vertex};
use super::reply::{Failure, Reply};
use super::server::Session;
use crate::engine::{Game, IllegalMove, Solver};
use crate::position::Position;
use crate::protocols::console::Request;
use crate::protocols::syntax::{spaced, stacked};
use crate::types::{Colour, Columns, Line, Move, Outcome, Point, Score};

/// How many moves get a score in games where every empty point is a move.
const SCORED_POINTS: usize = 9;

impl Session {
    pub(super) fn gogui(&mut self, command: GoGui, request: &Request) -> Reply {
        let position = self.engine.position();
        let variant = position.variant();
        let side = position.side();
        Ok(match command {
            GoGui::AnalyzeCommands => {
                self.draws_live = true;
                analyze_commands(variant.game())
            }
            GoGui::Setup(stones) => self.add_stones(&stones).map(|()| String::new())?,
            GoGui::SetupPlayer(colour) => {
                self.set_up(position.grid().clone(), colour);
                String::new()
            }
            GoGui::GameId => variant.game().profile().title.to_owned(),
            GoGui::BoardSize => variant.size().to_string(),
            GoGui::Board => board(position),
            GoGui::LegalMoves => match position.legal_points(side) {
                points if points.is_empty() && position.outcome().is_none() => "pass".to_owned(),
                points => self.names(points),
            },
            GoGui::SideToMove => side.to_string(),
            GoGui::FinalResult => result(position.outcome()),
            GoGui::CapturedCount => "0 0".to_owned(),
            GoGui::Options => stacked(self.options().map(option_field)),
            GoGui::DrawScores => self.draw_scores(request)?,
            GoGui::DrawLine => stacked(self.best_lines(1, request)?.iter().map(|line| {
                let moves = variation(line, side, self.columns());
                format!("{moves}\nTEXT {} for {side} at depth {}", line.score, line.depth.plies)
            })),
            GoGui::DrawThreats(colour) => {
                let threats = position.threats(colour).into_iter();
                self.labels(threats.map(|(point, threat)| (point, threat.short.to_owned())))
            }
            GoGui::DrawForbidden => match position.forbidden_points() {
                points if points.is_empty() => String::new(),
                points => format!("MARK {}", self.names(points)),
            },
        })
    }

    /// Puts stones down without playing them, over any that are there.
    fn add_stones(&mut self, stones: &[(Colour, Vertex)]) -> Reply<()> {
        let mut grid = self.engine.position().grid().clone();
        for &(colour, vertex) in stones {
            let point = self.resolve(vertex)?.point();
            grid.set(point.ok_or_else(|| Failure::illegal(IllegalMove::OffBoard))?, Some(colour));
        }
        self.set_up(grid, self.engine.position().side());
        Ok(())
    }

    fn draw_scores(&mut self, request: &Request) -> Reply {
        let has_few_moves = self.engine.position().variant().game().profile().keeps_turns;
        let lines =
            self.best_lines(if has_few_moves { usize::MAX } else { SCORED_POINTS }, request)?;
        let Some(best) = lines.first() else { return Ok(String::new()) };
        let label = |line: &Line| match line.score {
            // About four characters fit on a point.
            Score::CentiDiscs(lead) => format!("{:+.1}", f64::from(lead) / 100.0),
            score => score.to_string(),
        };
        let labels = lines.iter().filter_map(|line| Some((line.first().point()?, label(line))));
        let name = self.columns().name(best.first());
        let mut drawing = vec![self.labels(labels)];
        drawing.extend(best.first().point().map(|_| format!("COLOR green {name}")));
        drawing.push(format!("TEXT {name} {} at depth {}", best.score, best.depth.plies));
        Ok(stacked(drawing))
    }

    fn labels(&self, labels: impl Iterator<Item = (Point, String)>) -> String {
        let pairs = labels.map(|(point, text)| format!("{} {text}", self.columns().name(point)));
        spaced(iter::once("LABEL".to_owned()).chain(pairs))
    }
}

/// The drawing of a line that `colour` starts, as numbered stones.
pub fn variation(line: &Line, colour: Colour, columns: Columns) -> String {
    let turns = [colour, !colour].into_iter().cycle().zip(&line.moves);
    let pair = |(side, &mv): (Colour, &Move)| format!("{} {}", side.initial(), columns.name(mv));
    format!("VAR {}", spaced(turns.map(pair)))
}

/// The entries of GoGui's Analyze window.
fn analyze_commands(game: Game) -> String {
    let for_game: &[&str] = match game.profile().solver {
        Solver::Threats(_) => &[
            "gfx/Black's Threats/ff-draw-threats black",
            "gfx/White's Threats/ff-draw-threats white",
            "gfx/Forbidden Points/ff-draw-forbidden",
            "string/Win by Fours/ff-solve vcf",
            "string/Win by Threats/ff-solve vct",
        ],
        Solver::Exact { .. } => &["string/Solve/ff-solve"],
    };
    let first = ["gfx/Move Scores/ff-draw-scores", "gfx/Best Line/ff-draw-line"];
    [&first, for_game, &["string/Show Board/showboard", "param/Options/ff-options"]]
        .concat()
        .join("\n")
}

/// The stones, with the highest row first.
fn board(position: &Position) -> String {
    let size = position.variant().size();
    stacked((0..size).rev().map(|row| {
        let points = (0..size).filter_map(|column| Point::new(column, row));
        points.map(|point| position.stone(point).map_or('.', Colour::symbol)).collect()
    }))
}

fn result(outcome: Option<Outcome>) -> String {
    let Some(outcome) = outcome else { return "The game is not over.".to_owned() };
    match outcome.winner() {
        Some(Colour::Black) => format!("Black wins ({outcome})."),
        Some(Colour::White) => format!("White wins ({outcome})."),
        None => "The game is a draw.".to_owned(),
    }
}

/// An option as a field of GoGui's parameter dialog.
fn option_field((name, value): (&str, String)) -> String {
    match value.as_str() {
        "on" | "off" => format!("[bool] {name} {}", u8::from(value == "on")),
        _ => format!("[string] {name} {value}"),
    }
}
