//! What `analyze` prints and writes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::exercise_output::ExerciseOutput;
use super::inputs::{Inputs, Skipped, player_name};
use super::output::{self, Stdout};
use super::record_output::RecordOutput;
use crate::engine::Searcher;
use crate::files;
use crate::records::Record;
use crate::review::{Exercise, Overview, PlayerReport, Review, Summary, identity, svg};
use crate::search::Stop;
use crate::types::Colour;

#[derive(Args)]
pub struct ReportArgs {
    /// Report on this player's games alone; part of the name will do, in any case and without accents
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    pub player: Option<String>,
    /// Take that player's games with this colour; with no name, report on this side of every game
    #[arg(long, alias = "color", value_name = "black|white")]
    pub colour: Option<Colour>,
    /// Print an object a line, in place of the table: each game, then its moves
    #[arg(long)]
    json: bool,
    /// End with each player's totals, as the table does for several games
    #[arg(long)]
    summary: bool,
    /// Write the games with comments and better lines, in the extension's format; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Draw the game, the score graph and the main mistakes as SVG; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write the mistakes as problems: SGF, or with .html a worksheet to print; - is stdout, in place of the table
    #[arg(long, value_name = "FILE")]
    pub exercises: Option<PathBuf>,
}

impl ReportArgs {
    fn is_about_a_player(&self) -> bool {
        self.player.is_some() || self.colour.is_some()
    }
}

/// A review's first line of JSON.
#[derive(Serialize)]
struct NumberedGame<'a> {
    #[serde(flatten)]
    overview: Overview,
    file: &'a str,
    number: usize,
}

/// A game that is to be reviewed.
pub struct Subject {
    pub file: String,
    pub number: usize,
    /// The sides that were asked about.
    pub colours: Vec<Colour>,
}

impl Subject {
    fn name(&self) -> String {
        format!("{}, game {}", self.file, self.number)
    }
}

/// All that is made of the reviews.
pub struct ReviewOutput<'a> {
    args: &'a ReportArgs,
    out: Stdout,
    /// Stdout is free for text.
    prints_text: bool,
    games: Option<RecordOutput<'a>>,
    exercises: Option<ExerciseOutput<'a>>,
    /// The marked moves of the sides that were asked about.
    marked: usize,
    panels: Vec<svg::Panel>,
    summary: Summary,
    /// By the person, and then by the kind of game.
    reports: BTreeMap<(String, &'static str), PlayerReport>,
}

impl<'a> ReviewOutput<'a> {
    /// Refuses outputs that cannot be written, before any search.
    pub fn new(args: &'a ReportArgs, inputs: &Inputs) -> Result<Self> {
        let outputs = Vec::from_iter([&args.sgf, &args.svg, &args.exercises].into_iter().flatten());
        let piped = outputs.iter().filter(|path| ***path == *"-").count();
        let is_repeated =
            |at: usize| outputs[..at].iter().any(|earlier| files::is_same(earlier, outputs[at]));
        let is_shared = piped + usize::from(args.json) > 1 || (0..outputs.len()).any(is_repeated);
        ensure!(!is_shared, "--json, --sgf, --svg and --exercises need an output each");
        outputs.iter().try_for_each(|path| inputs.check_output(path))?;
        if let Some(extension) = args.svg.as_ref().and_then(|path| path.extension()) {
            let name = extension.display();
            ensure!(extension.eq_ignore_ascii_case("svg"), "--svg writes .svg, not .{name}");
        }
        let code_page = inputs.records.encoding;
        let exercises = args.exercises.as_deref().map(|path| ExerciseOutput::new(path, code_page));
        Ok(Self {
            args,
            out: Stdout { has_files: outputs.len() > piped },
            prints_text: piped == 0 && !args.json,
            games: RecordOutput::new(args.sgf.as_deref(), code_page)?,
            exercises: exercises.transpose()?,
            marked: 0,
            panels: Vec::new(),
            summary: Summary::default(),
            reports: BTreeMap::new(),
        })
    }

    /// Refuses a game that could not be written, since its search may be long.
    pub fn check(&mut self, record: &Record) -> Result<()> {
        self.games.as_mut().map(|games| games.check(record)).transpose()?;
        if self.args.svg.is_some() || self.args.exercises.is_some() {
            record.check_text(&record.players.concat())?;
        }
        Ok(())
    }

    pub fn add(
        &mut self,
        subject: &Subject,
        review: &Review,
        exercises: Vec<Exercise>,
    ) -> Result<()> {
        self.print(subject, review)?;
        self.summary.add(review);
        if self.args.is_about_a_player() {
            self.add_to_reports(subject, review);
        }
        let steps = review.steps().iter().filter(|step| subject.colours.contains(&step.colour));
        self.marked += steps.filter(|step| step.mark.is_some()).count();
        if let Some(output) = &mut self.exercises {
            for mut exercise in exercises {
                if exercise.source.is_empty() {
                    exercise.source = subject.name();
                }
                output.add(exercise);
            }
        }
        self.panels.extend(self.args.svg.is_some().then(|| svg::panel(review)));
        self.games.as_mut().map_or(Ok(()), |games| games.add(&review.annotated()))
    }

    fn print(&self, subject: &Subject, review: &Review) -> Result<()> {
        let Subject { file, number, colours } = subject;
        let out = self.out;
        if self.args.json {
            out.json(&NumberedGame { overview: review.overview(), file, number: *number })?;
            let mut steps = review.steps().iter().filter(|it| colours.contains(&it.colour));
            steps.try_for_each(|step| out.json(step))?;
            let mut decisions = review.decisions().iter().filter(|it| colours.contains(&it.colour));
            decisions.try_for_each(|decision| out.json(decision))?;
        } else if self.prints_text && !self.args.is_about_a_player() {
            out.line(format_args!("{}: {review}", subject.name()))?;
        }
        Ok(())
    }

    fn add_to_reports(&mut self, subject: &Subject, review: &Review) {
        let Overview { game, black, white, .. } = review.overview();
        for &colour in &subject.colours {
            let names =
                if self.args.player.is_some() { [&*black, &*white] } else { ["Black", "White"] };
            let name = names[colour.index()];
            let report = self.reports.entry((identity(name), game.name()));
            report.or_insert_with(|| PlayerReport::new(name, game)).add(
                review,
                colour,
                &subject.name(),
            );
        }
    }

    pub fn recheck_reports(&mut self, searcher: &mut Searcher, stop: &Stop) -> Result<()> {
        for report in self.reports.values_mut() {
            let _spinner = output::spinner().with_message("checking the repeated mistakes");
            report.recheck(searcher, stop)?;
        }
        Ok(())
    }

    pub fn finish(self, skipped: &mut Skipped) -> Result<()> {
        let Self { args, out, summary, reports, .. } = self;
        if args.is_about_a_player() && args.json {
            reports.values().try_for_each(|report| out.json(report))?;
        } else if args.is_about_a_player() {
            let texts = Vec::from_iter(reports.values().map(|report| format!("{report}\n")));
            self.prints_text.then(|| out.text(texts.join("\n"))).transpose()?;
        } else if args.json && args.summary {
            summary.players().try_for_each(|player| out.json(player))?;
        } else if self.prints_text && summary.games() > usize::from(!args.summary) {
            out.line(summary)?;
        }
        self.games.map(|games| games.save(out)).transpose()?;
        if let Some(path) = args.svg.as_ref().filter(|_| !self.panels.is_empty()) {
            out.save(path, &svg::document(&self.panels))?;
        }
        let mut names = Vec::from_iter(reports.values().map(|report| &report.totals().name));
        names.dedup();
        let title = match names[..] {
            [name] if args.player.is_some() => format!("Exercises for {name}"),
            _ => "Exercises".to_owned(),
        };
        self.exercises.map_or(Ok(()), |output| output.save(&title, self.marked, out, skipped))
    }
}
