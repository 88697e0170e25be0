//! What `flipfive solve` prints of a puzzle in five in a row.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use super::inputs::refuse;
use super::output::{self, Stdout};
use crate::engine::{Go, Searcher};
use crate::games::{Finding, Proof, Puzzle, Stipulation};
use crate::records::Record;
use crate::types::{Colour, Point};

/// For a puzzle that nothing else limits, since a search by threats need not end.
const USUAL_TIME: Duration = Duration::from_secs(10);

pub struct Puzzles {
    pub puzzle: Puzzle,
    pub json: bool,
    /// `None` when stdout is taken by the proofs.
    pub out: Option<Stdout>,
    /// The SGF so far, if it is wanted.
    pub proofs: Option<String>,
}

impl Puzzles {
    /// Solves the end of `record`.
    pub fn solve(&mut self, searcher: &mut Searcher, record: &Record, line: usize) -> Result<()> {
        let (position, started) = (record.position(), Instant::now());
        if position.outcome().is_some() {
            return Err(refuse("the game is over; --move N takes an earlier position").into());
        }
        let spinner = output::spinner();
        let findings = searcher.puzzle(position, self.puzzle, &searcher.go_within(USUAL_TIME))?;
        let answer = Answer { puzzle: self.puzzle, side: position.side(), findings };
        let mut object = answer.object();
        object["seconds"] = started.elapsed().as_secs_f64().into();
        (object["line"], object["game"]) = (line.into(), position.variant().game().name().into());
        let variant = record.assumption().unwrap_or(position.variant().to_string());
        let text = if self.json {
            object.to_string()
        } else {
            format!("{line}: {variant}: {}", answer.text())
        };
        spinner.suspend(|| self.out.map(|out| out.line(text)).transpose())?;
        if let Some(proofs) = self.proofs.as_mut().filter(|_| answer.wins().next().is_some()) {
            let tree =
                searcher.proof_tree(position, self.puzzle.attack, &answer.findings, &Go::now());
            *proofs += &Record::of_proof(position, &tree.map_err(refuse)?).to_string();
        }
        Ok(())
    }
}

struct Answer {
    puzzle: Puzzle,
    side: Colour,
    findings: Vec<Finding>,
}

impl Answer {
    fn wins(&self) -> impl Iterator<Item = (&Finding, &[Point])> {
        self.findings.iter().filter_map(|finding| Some((finding, finding.line()?)))
    }

    /// The first moves of the findings that have this proof.
    fn having(&self, proof: &Proof) -> Vec<String> {
        let firsts = self.findings.iter().filter(|it| it.proof == *proof).filter_map(|it| it.first);
        names(firsts)
    }

    fn is_open(&self) -> bool {
        self.findings.iter().any(|finding| finding.proof == Proof::Unknown)
    }

    fn text(&self) -> String {
        let (side, by) = (self.side, self.puzzle.attack.name());
        let open = self.having(&Proof::Unknown);
        let mut rows = Vec::from_iter(self.wins().map(|(finding, line)| {
            let length = match (finding.is_shortest, self.puzzle.shortest) {
                (true, true) => "plies, the shortest",
                (false, true) => "plies (the limit came before a shorter win was ruled out)",
                _ => "plies",
            };
            format!("within {} {length}: {}", finding.plies, names(line.iter().copied()).join(" "))
        }));
        let mut text = match (self.puzzle.stipulation, rows.len()) {
            (Stipulation::Defences, _) => match self.having(&Proof::None) {
                _ if rows.is_empty() && open.is_empty() => {
                    format!("no move of {side}'s loses by {by}")
                }
                moves if moves.is_empty() && open.is_empty() => {
                    format!("{side} has no defence against {by}")
                }
                moves if moves.is_empty() => {
                    format!("no defence of {side}'s against {by} is proved")
                }
                moves => format!("{side} defends against {by} with {}", moves.join(" ")),
            },
            (_, 0) if self.is_open() => {
                format!("the limit came before {side}'s win by {by} was settled")
            }
            (_, 0) => format!("{side} has no win by {by}"),
            (Stipulation::Win, _) => format!("{side} wins by {by} {}", rows.remove(0)),
            (Stipulation::EveryWin, _) => format!("{side} wins by {by}\n  {}", rows.join("\n  ")),
        };
        if !open.is_empty() {
            text += &format!("\n  not settled within the limit: {}", open.join(" "));
        }
        text
    }

    fn object(&self) -> Value {
        let win = |(finding, line): (&Finding, &[Point])| {
            json!({
                "move": line.first().map(Point::to_string),
                "score": format!("+M{}", finding.plies),
                "plies": finding.plies,
                "shortest": finding.is_shortest,
                "pv": names(line.iter().copied()),
            })
        };
        let is_defending = self.puzzle.stipulation == Stipulation::Defences;
        let best = self.wins().next().filter(|_| !is_defending).map(win);
        let defences = self.having(&Proof::None);
        let result = match best {
            Some(_) => "win",
            None if is_defending && !defences.is_empty() => "defence",
            None if self.is_open() => "unknown",
            None => "none",
        };
        let may_shorten = self.puzzle.shortest && self.wins().any(|(it, _)| !it.is_shortest);
        let mut object = best.unwrap_or(json!({"move": null, "score": null, "pv": []}));
        object["result"] = result.into();
        object["exact"] = (!self.is_open() && !may_shorten).into();
        (object["side"], object["by"]) =
            (self.side.to_string().into(), self.puzzle.attack.name().into());
        if self.puzzle.stipulation != Stipulation::Win {
            object["unsettled"] = self.having(&Proof::Unknown).into();
            object["moves"] = match is_defending {
                true => defences
                    .iter()
                    .map(|it| json!({"move": it, "score": null, "pv": [it]}))
                    .collect(),
                false => self.wins().map(win).collect(),
            };
        }
        object
    }
}

fn names(points: impl Iterator<Item = Point>) -> Vec<String> {
    points.map(|point| point.to_string()).collect()
}
