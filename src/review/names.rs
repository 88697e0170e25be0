//! Finding players and events by what a user types of their names.

use fnv::FnvHashMap;
use unicode_normalization::UnicodeNormalization;

/// What files have in place of a name that is not known.
const PLACEHOLDERS: [&str; 7] = ["", "black", "white", "unknown", "anonymous", "nn", "n n"];

/// How well a name fits the one that was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameMatch {
    None,
    /// It has the typed text in it, or words that begin with each of the typed ones.
    Part,
    /// It is the typed words, in any order.
    Whole,
}

/// A typed name, to be compared with many.
pub struct NamePattern {
    typed: String,
    folded: String,
    /// A collection repeats a few names many times.
    known: FnvHashMap<String, NameMatch>,
}

impl NamePattern {
    pub fn new(typed: &str) -> Self {
        Self { typed: typed.trim().to_owned(), folded: folded(typed), known: FnvHashMap::default() }
    }

    pub fn test(&mut self, name: &str) -> NameMatch {
        if let Some(&known) = self.known.get(name) {
            return known;
        }
        let found = self.compare(name);
        self.known.insert(name.to_owned(), found);
        found
    }

    fn compare(&self, name: &str) -> NameMatch {
        // A name of signs alone has nothing left once it is folded.
        let (typed, name) = match self.folded.as_str() {
            "" => (&self.typed, name.to_owned()),
            _ => (&self.folded, folded(name)),
        };
        let wanted = sorted_words(typed);
        let own = sorted_words(&name);
        if name.is_empty() {
            NameMatch::None
        } else if wanted == own {
            NameMatch::Whole
        } else if name.contains(typed) || begins_words(&wanted, own) {
            NameMatch::Part
        } else {
            NameMatch::None
        }
    }
}

/// What the spellings of one person's name have in common.
pub fn identity(name: &str) -> String {
    sorted_words(&folded(name)).join(" ")
}

/// Whether a file's text for a player says who that was.
pub fn is_name(text: &str) -> bool {
    !PLACEHOLDERS.contains(&folded(text).as_str())
}

/// Whether each of the sorted `starts` begins a different one of the words.
fn begins_words(starts: &[&str], mut words: Vec<&str>) -> bool {
    // A start comes after those that it extends, and has fewer words to choose from.
    starts.iter().rev().all(|start| {
        let found = words.iter().position(|word| word.starts_with(start));
        found.map(|index| words.remove(index)).is_some()
    })
}

fn sorted_words(text: &str) -> Vec<&str> {
    let mut words = Vec::from_iter(text.split(' '));
    words.sort_unstable();
    words
}

/// The words in lower case, without accents or punctuation, and with one space between them.
fn folded(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36F}' | '\'' | '\u{2019}' => {}
            // Unicode does not take these letters apart.
            '\u{F8}' => plain.push('o'),
            '\u{142}' => plain.push('l'),
            '\u{111}' | '\u{F0}' => plain.push('d'),
            '\u{131}' => plain.push('i'),
            '\u{3C2}' => plain.push('\u{3C3}'),
            '\u{DF}' => plain.push_str("ss"),
            '\u{E6}' => plain.push_str("ae"),
            '\u{153}' => plain.push_str("oe"),
            '\u{FE}' => plain.push_str("th"),
            _ => plain.push(letter),
        }
    }
    // Korean syllables and voiced kana are put together again.
    let plain = String::from_iter(plain.nfc());
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

#[cfg(test)]
mod tests {
    use super::NameMatch::{None, Part, Whole};
    use super::*;

    #[test]
    fn a_name_is_found_as_people_type_it() {
        for (typed, name, expected) in [
            ("levy", "Lévy Éric", Part),
            ("LÉV", "Levy Eric", Part),
            ("eric levy", "Le\u{301}vy, Éric", Whole),
            ("soren lukasz", "Søren Łukasz Weiß", Part),
            ("marc tast", "Tastet Marc", Part),
            ("M. Tastet", "Tastet Marc", Part),
            ("T. Tastet", "Tastet Marc", None),
            ("obrien", "O’Brien", Whole),
            ("ＡＮＮ", "ann", Whole),
            ("семенов", "Семёнов Иван", Part),
            ("王", "王伟", Part),
            ("王伟", "汪伟", None),
            ("이", "임수", None),
            ("van den", "Denis Ivan", None),
            ("???", "???", Whole),
            ("???", "Ann", None),
            ("ann", "", None),
        ] {
            assert_eq!(NamePattern::new(typed).test(name), expected, "{typed} in {name}");
        }
    }
}
