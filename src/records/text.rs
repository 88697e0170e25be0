//! From bytes in any encoding to text with plain line ends.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file's foreign text its encoding is guessed from.
const SAMPLE: usize = 1 << 16;

pub fn decode(bytes: &[u8]) -> String {
    let wide = match bytes {
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut text = match wide {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
        None => decode_lines(bytes),
    };
    // Files joined by `cat` have a byte order mark each; DOS ended a file with 0x1A.
    text.retain(|c| !matches!(c, '\u{FEFF}' | '\u{1A}'));
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Each line is UTF-8 if it can be, since collections are joined from many sources.
fn decode_lines(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let foreign = lines().filter(|line| str::from_utf8(line).is_err());
    let guessed = guess(&foreign.flatten().copied().take(SAMPLE).collect::<Vec<u8>>());
    let mut encoding = guessed;
    let mut text = String::with_capacity(bytes.len());
    for line in lines() {
        if let Some(declared) = declared(line) {
            encoding = if declared == UTF_8 { guessed } else { declared };
        }
        match str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.push_str(&encoding.decode_without_bom_handling(line).0),
        }
    }
    text
}

/// The encoding that SGF's `CA` names.
fn declared(line: &[u8]) -> Option<&'static Encoding> {
    let label = &line[line.windows(3).position(|tag| tag.eq_ignore_ascii_case(b"CA["))? + 3..];
    let label = label.split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

fn guess(sample: &[u8]) -> &'static Encoding {
    // Accents stand alone among plain letters. A detector could take one for the start of a
    // two-byte character, and so swallow the bracket after it.
    let runs = sample.split(u8::is_ascii).map(<[u8]>::len);
    if runs.max() < Some(3) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(sample, false);
    detector.guess(None, false)
}

/// `text` on one line.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

/// The trimmed lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// `text` cut before each of the rising `starts`.
pub fn cut_at(text: &str, starts: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let ends = starts.chain([text.len()]);
    ends.scan(0, |from, to| Some(&text[std::mem::replace(from, to)..to]))
}
