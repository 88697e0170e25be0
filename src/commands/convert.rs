//! `flipfive convert`: game records from any format into a text format.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::flags::{Flags, Usage};
use super::inputs::{Found, Inputs};
use super::output::warn;
use crate::files;
use crate::records::Format;

pub const USAGE: Usage = Usage::only(&["game", "size"]).with(&[("game", "what the file shows")]);

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write [default: the output's extension, or sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Write this file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::TEXT
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Sgf => "Smart Game Format, for every game",
            Self::Ggf => "The Reversi format of GGS and NBoard",
            Self::Transcript => "Reversi moves, a game a line: f5d6c3",
            Self::Pos => "Gomoku moves, a game a line: h8i9h9",
            Self::Offsets => "Gomoku moves from the centre, a game a line: 0,0, 1,-1",
            Self::Psq => "One gomoku game, as Piskvork and Gomocup save it",
            Self::Rec => "One gomoku game on 20x20, as old Gomocups saved it",
            Self::Wthor => return None,
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

impl ConvertArgs {
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        let Some(path) = self.output.as_ref().filter(|path| **path != *"-") else {
            let mut out = BufWriter::new(io::stdout().lock());
            let status = self.convert(flags, &mut out)?;
            return Ok(out.flush().map(|()| status)?);
        };
        self.inputs.check_output(path)?;
        let mut out = Vec::new();
        let status = self.convert(flags, &mut out)?;
        if !out.is_empty() {
            files::replace(path, &out)?;
        }
        Ok(status)
    }

    fn format(&self) -> Format {
        let by_name = || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.to.or_else(by_name).unwrap_or(Format::Sgf)
    }

    fn convert(&self, flags: &Flags, out: &mut impl Write) -> Result<ExitCode> {
        let format = self.format();
        let (mut is_full, mut said) = (false, BTreeSet::new());
        let skipped = self.inputs.each(flags, |Found { path, number, record }, skipped| {
            let note = record.assumption().map(|note| format!("{}: {note}", path.display()));
            if let Some(note) = note.filter(|note| said.insert(note.clone())) {
                warn(note);
            }
            if is_full {
                let cause = format!("a {format} file holds one game; choose it with --only");
                skipped.report(path, number, cause);
            } else if let Some(text) = skipped.check(path, number, format.write(&record)) {
                out.write_all(text.as_bytes())?;
                is_full = !format.holds_many();
            }
            Ok(())
        })?;
        Ok(skipped.exit_code())
    }
}
