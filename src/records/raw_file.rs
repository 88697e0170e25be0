//! A file as the readers and the writers see it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::error::{NAME_ENCODING, Unwritable, excerpt};
use super::hint::Hint;
use super::record::Record;

/// How many lines or games vote on what a file is, so that a few bad ones do not decide it.
pub(super) const VOTERS: usize = 64;

pub(super) struct Input {
    pub bytes: Vec<u8>,
    /// Some formats take facts from the file's name. It is never opened here.
    pub name: Option<PathBuf>,
    pub hint: Hint,
    /// WTHOR's files of players and of tournaments.
    pub name_files: [Vec<u8>; 2],
    /// The encoding as which the text of the game in hand did not decode.
    pub failed_encoding: Cell<Option<&'static Encoding>>,
    /// The whole text, and its encoding if it did not decode.
    text: OnceCell<(String, Option<&'static Encoding>)>,
    /// Each kind of warning so far, with its words until they are taken.
    warnings: RefCell<Vec<(Warning, Option<String>)>>,
}

/// A file gets one warning of each kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Warning {
    Encoding,
    EncodingName,
    StrayLine,
    OneMoveGames,
    Winner,
}

impl Input {
    pub fn new(bytes: Vec<u8>, name: Option<PathBuf>, hint: Hint) -> Self {
        Self {
            bytes,
            name,
            hint,
            name_files: Default::default(),
            failed_encoding: Cell::default(),
            text: OnceCell::new(),
            warnings: RefCell::default(),
        }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        has_extension(self.name.as_deref(), extension)
    }

    /// The encoding of text that declares none.
    pub fn encoding(&self) -> &'static Encoding {
        self.hint.encoding.unwrap_or(UTF_8)
    }

    /// The whole file as text, to recognise it by. This warns of nothing.
    pub fn preview(&self) -> &str {
        &self.text.get_or_init(|| decode(&self.bytes, self.encoding())).0
    }

    /// The whole file as text, to read games from.
    pub fn text(&self) -> &str {
        let text = self.preview();
        self.note_failure(self.text.get().and_then(|&(_, failed)| failed));
        text
    }

    /// Part of the file as text. `label` is the encoding that the file declares for it.
    pub fn decode(&self, bytes: &[u8], label: Option<&[u8]>) -> String {
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let declared = label.and_then(Encoding::for_label).map(Encoding::output_encoding);
        if let (Some(label), None, None) = (label, declared, self.hint.encoding) {
            let label = excerpt(&label.escape_ascii().to_string());
            let words = format!("its encoding {label:?} is unknown; name it with --encoding");
            self.warn(Warning::EncodingName, words);
        }
        // A true `CA[UTF-8]` stands, so that the flag can name the code page of an output.
        let is_true = declared == Some(UTF_8) && str::from_utf8(bytes).is_ok();
        let encoding = self.hint.encoding.filter(|_| !is_true).or(declared).unwrap_or(UTF_8);
        let (text, failed) = decode(bytes, encoding);
        self.note_failure(failed);
        text
    }

    fn note_failure(&self, failed: Option<&'static Encoding>) {
        if let Some(encoding) = failed {
            self.failed_encoding.set(failed);
            let words = format_args!("some text is not {}; {NAME_ENCODING}", encoding.name());
            self.warn(Warning::Encoding, words);
        }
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

pub(super) fn has_extension(name: Option<&Path>, extension: &str) -> bool {
    name.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The text with `\n` for every line end, and the encoding if it did not decode.
fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, Option<&'static Encoding>) {
    let (text, encoding, has_failed) = encoding.decode(bytes);
    // Files joined by `cat` have a byte order mark each, and DOS ended a file with 0x1A.
    let text = text.replace(['\u{FEFF}', '\u{1A}'], "").replace("\r\n", "\n").replace('\r', "\n");
    (text, has_failed.then_some(encoding))
}

/// The file that a game is written to.
pub(super) struct Output {
    pub name: Option<PathBuf>,
    pub code_page: Option<&'static Encoding>,
    /// No game has been written to it yet.
    pub is_empty: bool,
    /// Text beyond ASCII was encoded with no code page named.
    pub has_assumed_utf8: Cell<bool>,
}

impl Output {
    /// A text of `record` in the file's code page.
    pub fn encode<'a>(&self, record: &Record, text: &'a str) -> Result<Cow<'a, [u8]>, Unwritable> {
        record.check_decoded(text)?;
        self.has_assumed_utf8.update(|has| has || self.code_page.is_none() && !text.is_ascii());
        let (bytes, encoding, has_failed) = self.code_page.unwrap_or(UTF_8).encode(text);
        if has_failed { Err(Unwritable::CodePage(encoding)) } else { Ok(bytes) }
    }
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

/// Whether `test` holds for a third of the first lines, which allows for titles and damage.
pub(super) fn is_mostly(text: &str, test: impl Fn(&str) -> bool) -> bool {
    let voters = numbered_lines(text).take(VOTERS);
    let votes = voters.clone().filter(|(_, line)| test(line)).count();
    votes > 0 && 3 * votes >= voters.count()
}
