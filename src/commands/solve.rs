//! `flipfive solve`: exact scores for endgames, and forced wins in five in a row.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use serde::Serialize;

use super::engine_flags::{Analysis, EngineArgs};
use super::flags::{RecordArgs, default_is};
use super::inputs::{self, Found, Refusal, Skipped, Walk, refuse};
use super::output::{self, Stdout, warn};
use super::record_output::RecordOutput;
use super::signals::Signals;
use crate::engine::{EngineError, Go, Searcher, Stop};
use crate::games::{Attack, Game, Goal, ProofTree, Puzzle, Solver, Stipulation};
use crate::records::{Format, Record};
use crate::review::{PuzzleAnswer, SolvedEndgame};
use crate::types::Report;
use crate::{files, record_files};

/// For a puzzle that nothing else limits, since a search by threats need not end.
const PUZZLE_TIME: Duration = Duration::from_secs(10);
/// The most puzzles that are read ahead of their answers.
const BATCH: usize = 4096;

#[derive(Args)]
#[command(mut_arg("move-time", default_is("none; 10000 for a puzzle without --nodes")))]
#[command(mut_arg("depth", |arg| arg.help("Plies to search in an endgame; in a puzzle, the most that a win may take [default: no limit]")))]
#[command(
    after_help = "The limits are for each position. The threads share out the puzzles of a file."
)]
pub struct SolveArgs {
    /// Game records or problems, or moves such as f5d6c3; - is stdin
    file: PathBuf,
    /// The format to read [default: what the file shows]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = inputs::formats(|_| true))]
    from: Option<Format>,
    /// Take only the Nth game or position of the file
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
    /// Solve the position before move N, and not the last; passes are not counted
    #[arg(long = "move", value_name = "N")]
    before: Option<NonZeroUsize>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Score every move; in a puzzle, find every first move that wins
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
    #[command(flatten)]
    endgame: EndgameArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Endgames")]
struct EndgameArgs {
    /// Find only whether it is a win, a draw or a loss
    #[arg(long)]
    wld: bool,
    /// Cut the lines that are this sure not to matter: rounded up to 76, 92, 99 or 100 [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(1..=100))]
    selectivity: Option<u8>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Puzzles in five in a row")]
struct PuzzleArgs {
    /// Win by fours, by threats or by any moves [default: vct]
    #[arg(long, value_name = "MEANS", ignore_case = true, value_parser = attacks())]
    by: Option<Attack>,
    /// Find the shortest win
    #[arg(long)]
    shortest: bool,
    /// Find whether the winning first move is the only one
    #[arg(long, conflicts_with = "defences")]
    unique: bool,
    /// Find the moves after which the other side has no such win
    #[arg(long, conflicts_with_all = ["all", "sgf", "shortest"])]
    defences: bool,
    /// Write the whole proof as a tree, in the extension's format; - is stdout, in place of the answer
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

fn attacks() -> impl TypedValueParser<Value = Attack> {
    PossibleValuesParser::new(Attack::NAMES.map(|(name, _)| name)).try_map(|word| {
        let known = Attack::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        known.map(|(_, attack)| attack).ok_or("unknown means")
    })
}

/// A line of JSON: an answer, and where its problem is in the file.
#[derive(Serialize)]
struct Numbered<'a, T> {
    line: usize,
    #[serde(flatten)]
    answer: &'a T,
}

/// The endgames that have been solved so far.
#[derive(Default)]
struct Totals {
    solved: usize,
    nodes: u64,
    seconds: f64,
    has_wrong_score: bool,
}

/// The puzzles that have been read and not yet solved, and where their answers go.
struct Puzzles<'a> {
    /// Each has its number in the file.
    waiting: Vec<(usize, Record)>,
    out: Stdout,
    proofs: Option<RecordOutput<'a>>,
    /// Whether a proof had to be left out.
    skipped: Skipped,
    stop: Stop,
}

struct SolvedPuzzle {
    line: usize,
    problem: Record,
    answer: PuzzleAnswer,
    /// The proof, if it is a win and one is wanted.
    tree: Option<Result<ProofTree, Refusal>>,
}

impl SolveArgs {
    /// The exit status is 1 if a line is bad or a score in the file is wrong.
    pub fn run(&self) -> Result<ExitCode> {
        self.records.variant.game.map(|game| self.check(game)).transpose()?;
        let sgf = self.puzzle.sgf.as_deref();
        let is_piped = self.pipes_proofs();
        ensure!(!(is_piped && self.json), "--json and --sgf need an output each");
        sgf.map(|path| files::check_output(path, std::slice::from_ref(&self.file))).transpose()?;
        let proofs = RecordOutput::new(sgf, self.records.encoding)?;
        let source = record_files::open(&self.file, self.from, self.records.hint())?;

        let out = Stdout { has_files: sgf.is_some() && !is_piped };
        let signals = Signals::default();
        let stop = if proofs.is_some() { signals.catch()? } else { Stop::default() };
        let mut puzzles =
            Puzzles { waiting: Vec::new(), out, proofs, skipped: Skipped::default(), stop };
        let mut skipped = Skipped::default();
        let mut totals = Totals::default();
        let mut searcher = self.engine.searcher()?;
        let walk = Walk { by_line: true, only: self.only, ..Walk::new(&self.file, &source) };
        let walked = walk.each(&mut skipped, |Found { number: line, record, .. }| {
            let problem = record.before_stone(self.before).map_err(refuse)?;
            let variant = problem.position().variant();
            self.check(variant.game()).map_err(refuse)?;
            searcher.prepare(variant);
            if !variant.game().profile().solver.is_by_threats() {
                self.solve_puzzles(&mut searcher, &mut puzzles)?;
                return self.solve_endgame(&mut searcher, &problem, line, &mut totals);
            } else if problem.position().outcome().is_some() {
                return Err(refuse("the game is over; --move N takes an earlier position").into());
            } else if puzzles.waiting.len() == BATCH {
                self.solve_puzzles(&mut searcher, &mut puzzles)?;
            }
            puzzles.waiting.push((line, problem));
            Ok(())
        });
        signals.excuse(walked.and_then(|()| self.solve_puzzles(&mut searcher, &mut puzzles)))?;
        let Totals { solved, nodes, seconds, has_wrong_score } = totals;
        if !self.json && solved > 0 {
            let label = format!("total of {solved}");
            let speed = nodes as f64 / seconds / 1e6;
            out.line(format!("{label:27} {nodes:14} {seconds:10.3}  {speed:.1} M nodes/s"))?;
        }
        if puzzles.proofs.map(|proofs| proofs.save(out)).transpose()? == Some(false) {
            warn("there is no proof to write");
        }
        let has_failed = skipped.any() || puzzles.skipped.any() || has_wrong_score;
        let message = "it was interrupted, and only the finished proofs were kept";
        signals.exit(Ok(ExitCode::from(u8::from(has_failed))), message)
    }

    fn solve_endgame(
        &self,
        searcher: &mut Searcher,
        problem: &Record,
        line: usize,
        totals: &mut Totals,
    ) -> Result<()> {
        let goal = self.goal();
        let spinner = output::spinner();
        let show = |Report { lines, nodes, .. }: &Report| {
            let Some(best) = lines.first().filter(|_| !spinner.is_hidden()) else { return };
            let found = format!("{} {}", best.first(), goal.score_text(best.score));
            let depth = best.depth;
            spinner.set_message(format!("line {line}: depth {depth}, {found}, {nodes} nodes"));
        };
        let answer =
            SolvedEndgame::of(searcher, problem, goal, self.all, &Go::now().reporting(&show));
        spinner.finish_and_clear();
        let answer = answer?;
        let out = Stdout::ALONE;
        if self.json {
            out.json(&Numbered { line, answer: &answer })?;
        } else {
            if totals.solved == 0 {
                out.line(" line  empties  move  score          nodes    seconds  best play")?;
            }
            out.line(answer.rows(line))?;
        }
        if let Some((mv, claimed)) = answer.wrong_claim {
            let name = self.file.display();
            warn(format_args!("{name}: line {line}: the file's {mv}:{claimed:+} is wrong"));
            totals.has_wrong_score = true;
        }
        totals.solved += 1;
        totals.nodes += answer.nodes;
        totals.seconds += answer.seconds;
        Ok(())
    }

    /// Solves the puzzles that are waiting, and prints their answers in order.
    fn solve_puzzles(&self, searcher: &mut Searcher, puzzles: &mut Puzzles) -> Result<()> {
        let waiting = std::mem::take(&mut puzzles.waiting);
        if waiting.is_empty() {
            return Ok(());
        }
        let spinner = output::spinner();
        let stop = puzzles.stop.clone();
        searcher.side_by_side_keeping_tables(
            waiting,
            |searcher, (line, problem)| self.solve_puzzle(searcher, line, problem, &stop),
            // With nowhere to print, the puzzles in progress need not be finished.
            |solved| spinner.suspend(|| self.print(puzzles, solved)).inspect_err(|_| stop.raise()),
        )
    }

    fn solve_puzzle(
        &self,
        searcher: &mut Searcher,
        line: usize,
        problem: Record,
        stop: &Stop,
    ) -> Result<SolvedPuzzle, EngineError> {
        let position = problem.position();
        let go = searcher.go_within(PUZZLE_TIME).win_within(searcher.options().depth());
        let go = go.until(stop.clone());
        let answer = PuzzleAnswer::of(searcher, position, self.stipulated(), &go)?;
        let tree = (self.puzzle.sgf.is_some() && answer.best.is_some()).then(|| {
            searcher.proof_tree(position, answer.by, answer.findings(), &go).map_err(refuse)
        });
        if stop.is_raised() {
            return Err(EngineError::Interrupted);
        }
        Ok(SolvedPuzzle { line, problem, answer, tree })
    }

    fn print(&self, puzzles: &mut Puzzles, solved: SolvedPuzzle) -> Result<()> {
        let SolvedPuzzle { line, problem, answer, tree } = solved;
        let position = problem.position();
        if self.json {
            puzzles.out.json(&Numbered { line, answer: &answer })?;
        } else if !self.pipes_proofs() {
            let variant = problem.assumption().unwrap_or(position.variant().to_string());
            puzzles.out.line(format_args!("{line}: {variant}: {answer}"))?;
        }
        let (Some(proofs), Some(tree)) = (&mut puzzles.proofs, tree) else { return Ok(()) };
        let added = tree.map_err(Into::into).and_then(|tree| {
            proofs.add(&match proofs.format() {
                format if format == Format::SGF => Record::of_proof(position, &tree),
                _ => Record::of_moves_and_proof(position.clone(), &tree),
            })
        });
        let unit = if problem.line.is_some() { "line" } else { "game" };
        match added.with_context(|| format!("{}: {unit} {line}", self.file.display())) {
            Err(error) if error.is::<Refusal>() => puzzles.skipped.tell(format_args!("{error:#}")),
            result => result?,
        }
        Ok(())
    }

    fn pipes_proofs(&self) -> bool {
        self.puzzle.sgf.as_deref().is_some_and(|path| path == "-")
    }

    /// Refuses the flags that mean nothing in this game.
    fn check(&self, game: Game) -> Result<()> {
        match game.profile().solver {
            Solver::Exact { .. } if self.puzzle != PuzzleArgs::default() => {
                bail!(
                    "--by, --shortest, --unique, --defences and --sgf are for five in a row, not {game}"
                )
            }
            Solver::Threats(_) if self.endgame != EndgameArgs::default() => {
                bail!("--wld and --selectivity are for endgames that can be solved, not {game}")
            }
            _ => Ok(()),
        }
    }

    fn goal(&self) -> Goal {
        Goal { is_wld: self.endgame.wld, certainty: self.endgame.selectivity.unwrap_or(100) }
    }

    fn stipulated(&self) -> Puzzle {
        let stipulation = match (self.all, self.puzzle.defences) {
            (true, _) => Stipulation::EveryWin,
            (_, true) => Stipulation::Defences,
            _ if self.puzzle.unique => Stipulation::UniqueWin,
            _ => Stipulation::Win,
        };
        Puzzle {
            attack: self.puzzle.by.unwrap_or(Attack::Vct),
            stipulation,
            shortest: self.puzzle.shortest,
        }
    }
}
