//! Which game and size a command means, where the flags or a record leave it to the book.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::commands::flags::{RecordArgs, VariantArgs};
use crate::commands::inputs::Found;
use crate::commands::output::warn;
use crate::games::{Game, Variant};
use crate::position::Position;
use crate::records::{Format, Hint, Record, Source};
use crate::{files, record_files};

/// The default of `--game`, for the help.
pub const BOOKS_OWN: &str = "the book's, if it has only one, or else reversi";
/// How many of a file's games are looked through for one that does not name its game.
const SAMPLE: usize = 64;

/// Those of a book's variants that the flags allow.
fn allowed(own: &[Variant], flags: VariantArgs) -> Vec<Variant> {
    let is_allowed = |variant: &Variant| {
        flags.game.is_none_or(|game| game == variant.game())
            && flags.size.is_none_or(|size| size == usize::from(variant.size()))
    };
    own.iter().copied().filter(is_allowed).collect()
}

/// The only one of a book's variants that the flags allow, or else the one that they name.
pub fn choose(own: &[Variant], flags: VariantArgs) -> Result<Variant> {
    choose_among(&allowed(own, flags), || flags.or(Game::Reversi))
}

fn choose_among(own: &[Variant], usual: impl FnOnce() -> Result<Variant>) -> Result<Variant> {
    if let [only] = own {
        return Ok(*only);
    }
    let usual = usual()?;
    let is_meant = own.is_empty() || own.contains(&usual);
    ensure!(is_meant, "the book has {}; choose with --game and --size", names(own));
    Ok(usual)
}

pub fn names(variants: &[Variant]) -> String {
    Vec::from_iter(variants.iter().map(Variant::to_string)).join(", ")
}

/// `the book has no renju 15x15; it has reversi 8x8`, if that is so.
pub fn lack(own: &[Variant], variant: Variant) -> Option<String> {
    let has = if own.is_empty() { "nothing".to_owned() } else { names(own) };
    (!own.contains(&variant)).then(|| format!("the book has no {variant}; it has {has}"))
}

pub fn position(variant: Variant, moves: &str) -> Result<Position> {
    Position::new(variant).after(moves).with_context(|| format!("in {variant}"))
}

/// Opens records for a book with the variants `own`. Where they leave the game open, it is the
/// book's. Moves that are legal Reversi are still taken for that, since hardly any are by chance.
pub fn open_records(
    path: &Path,
    from: Option<Format>,
    flags: &RecordArgs,
    own: &[Variant],
) -> Result<Source> {
    // A pipe can be read only once.
    let piped = files::plain(path).is_err().then(|| files::read(path)).transpose()?;
    let open = |hint: Hint| match &piped {
        Some(bytes) => Source::new(bytes.clone(), Some(path), from, hint)
            .with_context(|| path.display().to_string()),
        None => record_files::open(path, from, hint),
    };
    let hint = flags.hint();
    let own = allowed(own, flags.variant);
    if own.is_empty() {
        return open(hint);
    }
    let sample = Vec::from_iter(open(hint)?.games().take(SAMPLE).flatten());
    let has_rule = |variant: Variant| variant.game().rule().is_some();
    let assumed = sample.iter().find(|it| it.is_assumed() && has_rule(it.position().variant()));
    if let Some(record) = assumed {
        let guess = record.position().variant();
        let fits =
            |&it: &Variant| has_rule(it) && (record.assumes_size || it.size() == guess.size());
        let alike = Vec::from_iter(own.iter().copied().filter(fits));
        if !alike.is_empty() {
            return open(hint.with_variant(choose_among(&alike, || Ok(guess))?));
        }
    }
    // Otherwise the book's game is taken if the moves are legal in it, as on a small Reversi board.
    if let ([only], true) = (&own[..], assumed.is_some() || sample.is_empty()) {
        let hint = hint.with_variant(*only);
        if open(hint).is_ok_and(|it| it.games().take(SAMPLE).any(|read| read.is_ok())) {
            return open(hint);
        }
    }
    open(hint)
}

/// Says what was assumed of the records, once for each file and game.
#[derive(Default)]
pub struct Assumptions(BTreeSet<String>);

impl Assumptions {
    pub fn tell(&mut self, Found { path, record, .. }: Found) -> Record {
        let note = record.assumption().map(|note| format!("{}: {note}", path.display()));
        note.filter(|note| self.0.insert(note.clone())).inspect(|note| warn(note));
        record
    }
}
