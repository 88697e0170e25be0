//! `flipfive book import` and `merge`, which add to a book with no search.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use super::target::Target;
use super::variants::{self, Assumptions};
use crate::book::{self, Book, BookError, BookFileError};
use crate::commands::flags::{RecordArgs, default_is};
use crate::commands::inputs::{Skipped, Walk};
use crate::commands::output::{self, warn};
use crate::games::Variant;
use crate::records::Source;

#[derive(Args)]
#[command(mut_arg("game", default_is("what the file shows, or else the book's")))]
pub struct ImportArgs {
    #[command(flatten)]
    target: Target,
    /// Edax's books, or records in any format; - is stdin, for records
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    records: RecordArgs,
}

enum Import {
    Edax(BufReader<File>),
    Book(Book),
    Records(Box<Source>),
}

impl ImportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.files.iter().try_for_each(|file| self.target.check_source(file))?;
        let bar = output::spinner();
        let own = self.target.variants()?;
        let imports = self.files.iter().map(|path| self.open(path, &own));
        let imports = imports.collect::<Result<Vec<_>>>()?;
        let mut editor = self.target.open()?;
        let mut skipped = Skipped::default();
        let mut assumptions = Assumptions::default();
        let mut left_out = BTreeSet::new();
        for (path, import) in self.files.iter().zip(imports) {
            let name = || path.display().to_string();
            match import {
                Import::Edax(file) => left_out.extend(editor.import_edax(file).with_context(name)?),
                Import::Book(other) => editor.merge(&other)?,
                Import::Records(source) => {
                    Walk::new(path, &source).each(&mut skipped, |found| {
                        let record = assumptions.tell(found);
                        left_out.extend(editor.import_record(&record).with_context(name)?);
                        Ok(())
                    })?
                }
            }
        }
        self.target.finish(&bar, editor)?;
        if !left_out.is_empty() {
            let list = Vec::from_iter(left_out).join(", ");
            warn(format_args!("left out, since a book cannot hold them: {list}"));
        }
        Ok(skipped.exit_code())
    }

    fn open(&self, path: &Path, own: &[Variant]) -> Result<Import> {
        use BookFileError::{Damaged, Edax, Newer};
        match Book::from_file(path) {
            Ok(other) if !other.variants()?.is_empty() => Ok(Import::Book(other)),
            Err(BookError::File { cause: Edax, .. }) => {
                let checked = || -> Result<_> {
                    let mut file = BufReader::new(File::open(path)?);
                    book::check_edax(&mut file)?;
                    file.rewind()?;
                    Ok(Import::Edax(file))
                };
                checked().with_context(|| path.display().to_string())
            }
            Err(error @ BookError::File { cause: Damaged(_) | Newer(_), .. }) => Err(error.into()),
            _ => {
                Ok(Import::Records(variants::open_records(path, None, &self.records, own)?.into()))
            }
        }
    }
}

#[derive(Args)]
pub struct MergeArgs {
    #[command(flatten)]
    target: Target,
    /// The books to take positions from. They do not change
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,
}

impl MergeArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let others = self.others.iter().map(Book::from_file).collect::<Result<Vec<_>, _>>()?;
        let mut editor = self.target.open()?;
        let bar = output::spinner();
        others.iter().try_for_each(|other| editor.merge(other))?;
        self.target.finish(&bar, editor).map(|()| ExitCode::SUCCESS)
    }
}
