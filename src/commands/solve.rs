//! `flipfive solve`: exact scores for endgames, and forced wins in five in a row.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use super::endgames::Endgames;
use super::engine_flags::{Analysis, EngineArgs};
use super::flags::{RecordArgs, default_is};
use super::inputs::{self, Found, Skipped, Walk, refuse};
use super::output::Stdout;
use super::puzzles::Puzzles;
use crate::games::{Attack, Game, Goal, Puzzle, Solver, Stipulation};
use crate::records::Format;
use crate::{files, record_files};

#[derive(Args)]
#[command(mut_arg("move-time", default_is("none; 10000 for a puzzle")))]
pub struct SolveArgs {
    /// An OBF file, any other record, or moves such as f5d6c3; - is stdin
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
    /// Cut the lines that are this sure not to matter: 76, 92 or 99, to which others round up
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
    /// Find the moves after which the other side has no such win
    #[arg(long, conflicts_with_all = ["all", "sgf", "shortest"])]
    defences: bool,
    /// Write the whole proof as a tree; - is stdout, in place of the answer
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

fn attacks() -> impl TypedValueParser<Value = Attack> {
    PossibleValuesParser::new(Attack::NAMES.map(|(name, _)| name)).try_map(|word| {
        let known = Attack::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        known.map(|(_, attack)| attack).ok_or("unknown means")
    })
}

impl SolveArgs {
    /// The exit status is 1 if a line is bad or a score in the file is wrong.
    pub fn run(&self) -> Result<ExitCode> {
        self.records.variant.game.map(|game| self.check(game)).transpose()?;
        let sgf = self.puzzle.sgf.as_deref();
        let is_piped = sgf.is_some_and(|path| path == "-");
        ensure!(!(is_piped && self.json), "--json and --sgf need an output each");
        sgf.map(|path| files::check_output(path, std::slice::from_ref(&self.file))).transpose()?;
        let source = record_files::open(&self.file, self.from, self.records.hint())?;

        let (out, mut skipped) =
            (Stdout { has_files: sgf.is_some() && !is_piped }, Skipped::default());
        let mut endgames = Endgames::new(&self.file, self.goal(), self.all, self.json);
        let mut puzzles = Puzzles {
            puzzle: self.stipulated(),
            json: self.json,
            out: (!is_piped).then_some(out),
            proofs: sgf.map(|_| String::new()),
        };
        let mut searcher = self.engine.searcher()?;
        let walk = Walk { by_line: true, only: self.only, ..Walk::new(&self.file, &source) };
        walk.each(&mut skipped, |Found { number, record, .. }| {
            let problem = record.before_stone(self.before).map_err(refuse)?;
            let game = problem.position().variant().game();
            self.check(game).map_err(refuse)?;
            searcher.prepare(problem.position().variant());
            match game.profile().solver {
                Solver::Exact { .. } => endgames.solve(&mut searcher, &problem, number),
                Solver::Threats(_) => puzzles.solve(&mut searcher, &problem, number),
            }
        })?;
        endgames.finish()?;
        if let Some((path, proofs)) = sgf.zip(puzzles.proofs) {
            match proofs.is_empty() {
                true => super::output::warn("no win was proved, so no proof is written"),
                false => out.save(path, &proofs)?,
            }
        }
        Ok(ExitCode::from(u8::from(skipped.any() || endgames.has_wrong_score)))
    }

    /// Refuses the flags that mean nothing in this game.
    fn check(&self, game: Game) -> Result<()> {
        match game.profile().solver {
            Solver::Exact { .. } if self.puzzle != PuzzleArgs::default() => {
                bail!("--by, --shortest, --defences and --sgf are for five in a row, not {game}")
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
            _ => Stipulation::Win,
        };
        Puzzle {
            attack: self.puzzle.by.unwrap_or(Attack::Vct),
            stipulation,
            shortest: self.puzzle.shortest,
        }
    }
}
