//! A file as the readers see it: its bytes, its text, and what there is to warn of.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};

use super::error::{ReadError, excerpt};
use super::hint::Hint;
use super::record::Record;

/// Each game of a file in turn. A bad one does not affect the others.
pub(super) type Games<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + 'a>;

/// How many lines or games vote on what a file is, so that a few bad ones do not decide it.
pub(super) const VOTERS: usize = 64;

pub(super) struct Input {
    pub bytes: Vec<u8>,
    pub path: Option<PathBuf>,
    pub hint: Hint,
    text: OnceCell<Text>,
    /// Each kind of warning so far, with its words until they are taken.
    warnings: RefCell<Vec<(Warning, Option<String>)>>,
}

/// Decoded text, with `\n` for every line end.
pub(super) struct Text {
    pub text: String,
    /// Some bytes did not decode.
    pub is_damaged: bool,
}

/// A file gets one warning of each kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Warning {
    Encoding,
    EncodingName,
    Variation,
    StrayLine,
    OneMoveGames,
    Winner,
}

impl Input {
    pub fn new(bytes: Vec<u8>, path: Option<PathBuf>, hint: Hint) -> Self {
        Self { bytes, path, hint, text: OnceCell::new(), warnings: RefCell::default() }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        let own = self.path.as_deref().and_then(|path| path.extension());
        own.is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The encoding of text that names none.
    pub fn encoding(&self) -> &'static Encoding {
        self.hint.encoding.unwrap_or(UTF_8)
    }

    /// The whole file as text, to recognise it by. This warns of nothing.
    pub fn glance(&self) -> &str {
        &self.whole().text
    }

    /// The whole file as text, to read games from.
    pub fn text(&self) -> &str {
        if self.whole().is_damaged {
            let marked = Encoding::for_bom(&self.bytes).map(|(encoding, _)| encoding);
            self.warn_of_encoding(marked.unwrap_or(self.encoding()), marked.is_some());
        }
        self.glance()
    }

    fn whole(&self) -> &Text {
        self.text.get_or_init(|| {
            let (text, _, is_damaged) = self.encoding().decode(&self.bytes);
            Text { text: plain_line_ends(text), is_damaged }
        })
    }

    /// Part of the file as text. `label` is the encoding that the file declares for it.
    pub fn decode(&self, bytes: &[u8], label: Option<&[u8]>) -> Text {
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let declared = label.and_then(Encoding::for_label).map(Encoding::output_encoding);
        if let (Some(label), None) = (label, declared) {
            let label = excerpt(&label.escape_ascii().to_string());
            let words = format!("its encoding {label:?} is unknown; name it with --encoding");
            self.hint.encoding.is_none().then(|| self.warn(Warning::EncodingName, words));
        }
        let (text, encoding, is_damaged) = declared.unwrap_or(self.encoding()).decode(bytes);
        if is_damaged {
            self.warn_of_encoding(encoding, declared.is_some());
        }
        Text { text: plain_line_ends(text), is_damaged }
    }

    fn warn_of_encoding(&self, encoding: &'static Encoding, is_declared: bool) {
        let cure = if is_declared {
            "the file declares that encoding, and --encoding counts only where a file does not"
        } else {
            "name the file's encoding with --encoding, such as gbk, big5, shift_jis or latin1"
        };
        let name = encoding.name();
        self.warn(Warning::Encoding, format!("some text is not {name} and is garbled; {cure}"));
    }

    pub fn warn(&self, kind: Warning, words: impl ToString) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.iter().all(|&(said, _)| said != kind) {
            warnings.push((kind, Some(words.to_string())));
        }
    }

    /// The warnings since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.borrow_mut().iter_mut().filter_map(|(_, words)| words.take()).collect()
    }
}

fn plain_line_ends(text: Cow<str>) -> String {
    // Files joined by `cat` have a byte order mark each, and DOS ended a file with 0x1A.
    let mut text = text.into_owned();
    text.retain(|c| !matches!(c, '\u{FEFF}' | '\u{1A}'));
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The trimmed lines that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The lines that are neither blank nor comments, trimmed, each after its number.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', '%']))
}

/// Whether `test` holds for a third of the first lines, which leaves room for titles and damage.
pub(super) fn is_mostly(text: &str, test: impl Fn(&str) -> bool) -> bool {
    let voters = numbered_lines(text).take(VOTERS);
    let votes = voters.clone().filter(|(_, line)| test(line)).count();
    votes > 0 && 3 * votes >= voters.count()
}
