//! What the fuzz target for records runs. It takes any bytes, and panics only at a fault of ours.

use super::format::Format;
use super::hint::Hint;
use super::input::Input;
use super::parts::Part;
use super::record::Record;
use super::source::{Source, read_first};
use crate::games::{Game, Variant};

/// Hands the bytes to the recognisers, and then straight to every format's reader.
pub fn read_every_way(bytes: &[u8]) {
    let game = Game::all().cycle().nth(bytes.len() % 16).filter(|_| bytes.len() % 16 < 7);
    let hint: Hint = game.map(|game| Variant::usual(game).into()).unwrap_or_default();
    for format in [None].into_iter().chain(Format::all().map(Some)) {
        let input = Input::new(bytes.to_vec(), None, hint);
        let Ok(source) = Source::recognise(input, format) else { continue };
        for (read, number) in source.games().zip(1..=8) {
            match read {
                Ok(record) if number <= 2 => write_and_read(&record),
                Ok(_) => {}
                Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
            }
        }
    }
}

/// Each format that can hold the game must give back its last board, or all the stones of its tree.
fn write_and_read(record: &Record) {
    let position = record.position();
    let stones = |record: &Record| {
        let nodes = record.tree.preorder().filter_map(|(_, id)| record.tree[id].played());
        Vec::from_iter(nodes.filter_map(|(colour, mv)| Some((colour, mv.point()?))))
    };
    let has_variations = Part::all_in(record).any(|part| part == Part::Variations);
    for format in Format::all() {
        let Ok(bytes) = format.write(record) else { continue };
        let shown = || format!("{format}: {:?}", String::from_utf8_lossy(&bytes));
        let again = read_first(&bytes, position.variant().into());
        let again = again.unwrap_or_else(|error| panic!("{error}: {}", shown()));
        if !has_variations || format.left_out(record).contains(&Part::Variations) {
            assert!(again.position().grid() == position.grid(), "{}", shown());
        } else {
            assert!(stones(&again) == stones(record), "{}", shown());
        }
    }
}
