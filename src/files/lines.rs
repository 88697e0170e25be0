//! Lines of text from another program: read in bounded memory, and made safe to print.

use std::fmt::Display;
use std::io::{BufRead, BufReader, ErrorKind, Read};

const MAX_LINE_BYTES: usize = 1 << 20;
/// How much of an overlong line is kept: enough to tell which command it was.
const KEPT_BYTES: usize = 64;

/// What is wrong with a line's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("the line is not UTF-8")]
    NotUtf8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct TextLine {
    /// Without its line ending or BOM. Bytes that are not UTF-8 are replaced.
    pub text: String,
    pub flaw: Option<BadLine>,
}

/// Gives each line as soon as it has ended, and an overlong one as soon as it is known to be.
pub struct Lines<R> {
    source: BufReader<R>,
    /// Whether a lone CR ends a line, as it may in the Gomocup protocol.
    ends_at_cr: bool,
    /// An LF that comes next belongs to the last line.
    is_after_cr: bool,
    /// The rest of an overlong line is still to come.
    is_skipping: bool,
    max_bytes: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, ends_at_cr: bool) -> Self {
        Self {
            source: BufReader::new(source),
            ends_at_cr,
            is_after_cr: false,
            is_skipping: false,
            max_bytes: MAX_LINE_BYTES,
        }
    }

    /// Allows lines of this length. The caller words the error for a longer one itself.
    pub fn with_limit(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Whether more input came with the last line.
    pub fn has_more_at_hand(&self) -> bool {
        self.source.buffer().len() > usize::from(self.is_after_cr)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = TextLine;

    fn next(&mut self) -> Option<TextLine> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => return (!bytes.is_empty()).then(|| decode(&bytes, None)),
                Ok([b'\n', ..]) if self.is_after_cr => {
                    self.is_after_cr = false;
                    self.source.consume(1);
                    continue;
                }
                Ok(buffer) => buffer,
            };
            let end = buffer.iter().position(|&b| b == b'\n' || b == b'\r' && self.ends_at_cr);
            let length = end.unwrap_or(buffer.len());
            self.is_after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            if !self.is_skipping {
                bytes.extend(&buffer[..length]);
            }
            self.source.consume(length + usize::from(end.is_some()));
            if self.is_skipping {
                self.is_skipping = end.is_none();
            } else if bytes.strip_suffix(b"\r").unwrap_or(&bytes).len() > self.max_bytes {
                self.is_skipping = end.is_none();
                return Some(decode(&bytes[..KEPT_BYTES], Some(BadLine::TooLong)));
            } else if end.is_some() {
                return Some(decode(&bytes, None));
            }
        }
    }
}

/// `text` with its control characters escaped as in JSON, but for line breaks and tabs.
pub fn printable(text: impl Display) -> String {
    let escape = |c: char| match c {
        '\n' | '\t' => c.to_string(),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    text.to_string().chars().map(escape).collect()
}

fn decode(bytes: &[u8], flaw: Option<BadLine>) -> TextLine {
    let (text, is_malformed) = encoding_rs::UTF_8.decode_with_bom_removal(bytes);
    let flaw = flaw.or(is_malformed.then_some(BadLine::NotUtf8));
    TextLine { text: text.trim_end_matches('\r').to_owned(), flaw }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a byte at a time, so that every line ending is split between reads.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn line_endings_do_not_depend_on_how_the_bytes_arrive() {
        let bytes = b"\xEF\xBB\xBFa\r\n\r\nb\rc\n\nd";
        for (ends_at_cr, expected) in [(true, "a||b|c||d"), (false, "a||b\rc||d")] {
            let sources: [Box<dyn Read>; 2] = [Box::new(&bytes[..]), Box::new(Trickle(bytes))];
            for source in sources {
                let texts = Lines::new(source, ends_at_cr).map(|line| line.text);
                assert_eq!(Vec::from_iter(texts).join("|"), expected);
            }
        }
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_is_whole() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let bytes = format!("{longest}\r\n{longest}y\nnext\n");
        let lines = Lines::new(bytes.as_bytes(), false).map(|line| (line.text.len(), line.flaw));
        let expected = [(MAX_LINE_BYTES, None), (KEPT_BYTES, Some(BadLine::TooLong)), (4, None)];
        assert_eq!(Vec::from_iter(lines), expected);
    }
}
