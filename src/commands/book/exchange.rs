//! `flipfive book import` and `export`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};

use super::adding::Target;
use super::reading::{self, BOOKS_OWN};
use crate::book::{self, Access, Store, TEXT_VARIANT, edax, trees};
use crate::commands::flags::{RecordArgs, VariantArgs, default_is};
use crate::commands::inputs::{Skipped, Walk};
use crate::commands::output::{self, warn};
use crate::records::{Format, Source};
use crate::{files, record_files};

#[derive(Args)]
pub struct ImportArgs {
    #[command(flatten)]
    target: Target,
    /// Edax's books, or records in any format; - is stdin, for records
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    records: RecordArgs,
}

/// The file, if it is one of Edax's books.
fn as_edax(path: &Path) -> Option<BufReader<File>> {
    let mut file = BufReader::new(File::open(files::plain(path).ok()?).ok()?);
    file.fill_buf().ok()?.starts_with(edax::MAGIC).then_some(file)
}

enum Import {
    Edax,
    Book(Box<dyn Store>),
    Records(Box<Source>),
}

impl Import {
    fn open(path: &Path, flags: &RecordArgs) -> Result<Self> {
        if let Some(file) = as_edax(path) {
            edax::read(file, |_, _| Ok(())).with_context(|| path.display().to_string())?;
            return Ok(Self::Edax);
        }
        match book::open(path, Access::Read) {
            Ok(other) if !other.variants()?.is_empty() => Ok(Self::Book(other)),
            _ => Ok(Self::Records(record_files::open(path, None, flags.hint())?.into())),
        }
    }
}

impl ImportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.files.iter().try_for_each(|file| self.target.check_source(file))?;
        let (bar, mut skipped) = (output::spinner(), Skipped::default());
        let imports = self.files.iter().map(|path| Import::open(path, &self.records));
        let imports = imports.collect::<Result<Vec<_>>>()?;
        let mut editor = self.target.open()?;
        for (path, import) in self.files.iter().zip(imports) {
            let name = || path.display().to_string();
            match import {
                Import::Edax => {
                    let file = as_edax(path).with_context(name)?;
                    edax::read(file, |key, entry| editor.add(key, entry))?;
                }
                Import::Book(other) => editor.absorb(&*other)?,
                Import::Records(source) => Walk::new(path, &source)
                    .each(&mut skipped, |found| {
                        trees::import(&mut editor, &found.record).with_context(name)
                    })?,
            }
        }
        editor.save()?;
        self.target.saved(&bar, editor.added());
        self.target.finish(&bar, &editor).map(|()| skipped.exit_code())
    }
}

#[derive(Args)]
#[command(mut_arg("game", default_is(BOOKS_OWN)))]
pub struct ExportArgs {
    #[arg(value_name = "BOOK")]
    path: PathBuf,
    /// The file to write [default: stdout]
    file: Option<PathBuf>,
    /// The same, as `convert` spells it
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// The format to write [default: lib for a .lib file, edax for a .dat file, or else sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Kind>,
    #[command(flatten)]
    variant: VariantArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    Sgf,
    Lib,
    #[value(alias = "dat")]
    Edax,
    /// The form of Reversi's embedded book
    Text,
}

impl ExportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let path = self.file.as_ref().or(self.output.as_ref()).filter(|path| **path != *"-");
        path.map_or(Ok(()), |path| files::check_output(path, [&self.path]))?;
        let by_name = || Kind::from_str(path?.extension()?.to_str()?, true).ok();
        let kind = self.to.or_else(by_name);
        if let (None, Some(format)) = (kind, path.and_then(|path| Format::of_path(path))) {
            bail!("a book cannot be written as {format}; --to lists what it can be");
        }
        let store = book::open(&self.path, Access::Read)?;
        let variant = reading::variant(Some(&*store), self.variant)?;
        if let Some(lack) = reading::lack(&*store, variant)? {
            bail!(lack);
        }
        let bytes = match kind.unwrap_or(Kind::Sgf) {
            Kind::Sgf => trees::export(&*store, variant)?
                .iter()
                .flat_map(|it| it.to_string().into_bytes())
                .collect(),
            Kind::Lib => {
                let records = trees::export(&*store, variant)?;
                let bytes = Format::LIB.export(&records[0])?.bytes;
                let cut_off = if records.len() > 1 {
                    ", and lines that do not start from an empty board"
                } else {
                    ""
                };
                warn(format_args!("left out, since a library cannot hold them: scores{cut_off}"));
                bytes
            }
            Kind::Text => {
                ensure!(variant == TEXT_VARIANT, "text books are for {TEXT_VARIANT}");
                book::write_text(&*store)?.into_bytes()
            }
            Kind::Edax => {
                ensure!(variant == edax::VARIANT, "Edax's books are for {}", edax::VARIANT);
                let (bytes, left_out) = edax::export(&*store)?;
                if left_out > 0 {
                    warn(format_args!("left out {left_out} positions that have no score"));
                }
                bytes
            }
        };
        match path {
            Some(path) => files::replace(path, &bytes)?,
            None => io::stdout().write_all(&bytes)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
