//! `flipfive book export`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::{Encoding, UTF_8};

use super::variants::{self, BOOKS_OWN};
use crate::book::{Book, BookFormat};
use crate::commands::flags::{self, VariantArgs, default_is};
use crate::commands::output::warn;
use crate::files;
use crate::records::Format;

#[derive(Args)]
#[command(mut_arg("game", default_is(BOOKS_OWN)))]
pub struct ExportArgs {
    #[arg(value_name = "BOOK")]
    path: PathBuf,
    /// The file to write [default: stdout]
    file: Option<PathBuf>,
    /// The file to write, as `convert` takes it
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// The format to write [default: the file's extension, where .dat is edax, or else sgf]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: Option<BookFormat>,
    /// The code page of a .lib file [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = flags::encoding)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    variant: VariantArgs,
}

fn formats() -> impl TypedValueParser<Value = BookFormat> {
    let records = Format::all().filter(|format| format.is_written()).map(Format::name);
    let names = PossibleValuesParser::new(["edax", "text"].into_iter().chain(records));
    names.try_map(|name| match &*name.to_ascii_lowercase() {
        "edax" => Ok(BookFormat::Edax),
        "text" => Ok(BookFormat::Text),
        _ => name.parse().map(BookFormat::Record),
    })
}

impl ExportArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let path = self.file.as_deref().or(self.output.as_deref()).filter(|&path| path != "-");
        path.map_or(Ok(()), |path| files::check_output(path, [&self.path]))?;
        let extension = path.and_then(Path::extension).unwrap_or_default();
        let format = match self.to {
            Some(format) => format,
            None if extension.eq_ignore_ascii_case("dat") => BookFormat::Edax,
            None => BookFormat::Record(Format::for_output(path, None)?),
        };
        ensure!(
            format == BookFormat::Record(Format::LIB) || self.encoding.is_none_or(|it| it == UTF_8),
            "--encoding is for a .lib file; other text is written as UTF-8"
        );
        let book = Book::from_file(&self.path)?;
        let mut own = book.variants()?;
        let variant = variants::choose(&own, self.variant)?;
        if let Some(lack) = variants::lack(&own, variant) {
            bail!(lack);
        }
        let export = book.export_as(variant, format, path, self.encoding)?;
        match path {
            Some(path) => files::replace(path, &export.bytes)?,
            None => io::stdout().write_all(&export.bytes)?,
        }
        export.losses.iter().for_each(warn);
        own.retain(|&other| other != variant && self.variant.game.is_none());
        if !own.is_empty() {
            let others = variants::names(&own);
            warn(format_args!(
                "wrote {variant}, and left out {others}; choose with --game and --size"
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}
