//! `flipfive explore`: what was played in a collection of games.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::inputs::{Found, Inputs, Refusal, Skipped, player_name};
use super::output::{Stdout, warn};
use super::record_output::RecordOutput;
use crate::records::{Hint, MainLine};
use crate::review::{Exploration, Explorer, Query, game_list};
use crate::types::Colour;

#[derive(Args)]
#[command(after_help = "--game and --size also leave out the games of other kinds.")]
pub struct ExploreArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Take the games that reached the position after these moves or this named opening, in any order and turned any way
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    after: Option<String>,
    /// Take the games of this player; part of the name will do, in any case and without accents
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<String>,
    /// Take only the games in which that player had this colour
    #[arg(long, alias = "color", value_name = "black|white", requires = "player")]
    colour: Option<Colour>,
    /// Take the games of the events that have this in their names
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Take the games of these years: 2024, 2020-2024, 2020- or -1999
    #[arg(long, alias = "year", value_name = "YEARS", value_parser = years)]
    #[arg(allow_hyphen_values = true)]
    years: Option<Years>,
    /// List the games, in place of the moves that were played next
    #[arg(long)]
    list: bool,
    /// Print an object for each move or game, in place of the table
    #[arg(long)]
    json: bool,
    /// Write the games, in the extension's format; - is stdout, in place of the table
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
struct Years {
    first: Option<u16>,
    last: Option<u16>,
}

fn years(text: &str) -> Result<Years, &'static str> {
    let year = |text: &str| match text.trim() {
        "" => Some(None),
        digits => digits.parse().ok().filter(|_| digits.len() == 4).map(Some),
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match year(first).zip(year(last)) {
        Some((Some(first), Some(last))) if first > last => Err("the earlier year comes first"),
        None | Some((None, None)) => Err("give years as in 2024, 2020-2024, 2020- or -1999"),
        Some((first, last)) => Ok(Years { first, last }),
    }
}

impl ExploreArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let is_piped = self.output.as_ref().is_some_and(|path| path == "-");
        ensure!(!is_piped || !self.json && !self.list, "-o - leaves no room for --json or --list");
        self.output.iter().try_for_each(|path| self.inputs.check_output(path))?;
        let out = Stdout { has_files: self.output.is_some() && !is_piped };
        let output = RecordOutput::new(self.output.as_deref(), self.inputs.records.encoding)?;

        let query = self.query();
        let mut explorer = Explorer::new(&query);
        let mut kept = Vec::new();
        let mut trees = 0;
        // Here `--game` chooses among the games, so it must not change theirs.
        let hint = Hint { overrides_rule: false, ..self.inputs.records.hint() };
        let mut skipped = self.inputs.each_main_line(hint, self.player.is_some(), |found| {
            trees += usize::from(found.record.has_variations());
            if let Some(hit) = explorer.add(&found.record)
                && (self.list || output.is_some())
            {
                kept.push((hit, Found { record: found.record.packed(), ..found }));
            }
            Ok(())
        })?;
        let errors =
            explorer.illegal_moves().map(|(variant, error)| format!("in {variant}: {error}"));
        let errors = Vec::from_iter(errors);
        ensure!(errors.is_empty(), "--after, {}", errors.join("; "));
        if trees > 0 {
            warn(format_args!(
                "only main lines are searched, and {trees} of the games had variations"
            ));
        }
        kept.retain(|&(hit, _)| explorer.holds(hit));

        let exploration = explorer.exploration();
        self.warn_of_names(&exploration, self.json || self.list || is_piped);
        let games = kept.iter().map(|(hit, Found { path, number, record })| {
            hit.describe(record, &path.to_string_lossy(), *number)
        });
        match (self.list, self.json) {
            (true, true) => games.into_iter().try_for_each(|game| out.json(&game))?,
            (true, false) if !kept.is_empty() => out.line(game_list(games))?,
            (false, true) => {
                let mut moves = exploration.positions.iter().flat_map(|it| &it.moves);
                moves.try_for_each(|next| out.json(next))?;
            }
            _ if is_piped => {}
            _ => out.line(&exploration)?,
        }
        if let Some(output) = output {
            write(output, kept.into_iter().map(|(_, found)| found), out, &mut skipped)?;
        }
        Ok(skipped.exit_code())
    }

    fn query(&self) -> Query {
        let years = self.years.unwrap_or_default();
        Query {
            position: None,
            player: self.player.clone(),
            colour: self.colour,
            event: self.event.clone(),
            first_year: years.first,
            last_year: years.last,
            after: self.after.clone(),
            game: self.inputs.records.variant.game,
            size: self.inputs.records.variant.size,
        }
    }

    /// The table of moves says whom the name matched. Other output cannot.
    fn warn_of_names(&self, exploration: &Exploration, lacks_table: bool) {
        let Some(name) = &self.player else { return };
        let matched = exploration.players.len() + exploration.other_players.len();
        if matched == 0 {
            warn(format_args!("no player's name has {name:?} in it"));
        } else if matched > 1 && lacks_table {
            exploration.name_lines().iter().for_each(warn);
        }
    }
}

fn write<'a>(
    mut output: RecordOutput,
    games: impl Iterator<Item = Found<'a, MainLine>>,
    out: Stdout,
    skipped: &mut Skipped,
) -> Result<()> {
    let mut first_refusal = None;
    let mut refused = 0;
    for Found { path, number, record } in games {
        let place = || format!("{}: game {number}", path.display());
        match output.add(&record.into_record()?).map_err(anyhow::Error::downcast::<Refusal>) {
            Ok(()) => {}
            Err(Ok(refusal)) => {
                first_refusal.get_or_insert_with(|| format!("{}: {refusal}", place()));
                refused += 1;
            }
            Err(Err(error)) => return Err(error.context(place())),
        }
    }
    match first_refusal {
        Some(first) if refused > 1 => {
            skipped.tell(format_args!("{first}; with the rest, {refused} games were not written"));
        }
        Some(only) => skipped.tell(only),
        None => {}
    }
    if !output.save(out)? {
        warn("there is no game to write");
    }
    Ok(())
}
