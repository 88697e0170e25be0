//! What the fuzz target for records runs. It takes any bytes, and panics only at a fault of ours.

use super::hint::Hint;
use super::parts::Part;
use super::record::Record;
use super::source::Source;
use super::table::Format;
use crate::games::{Game, Variant};

/// Hands the bytes to the recognisers, and then straight to every format's reader.
pub fn read_every_way(bytes: &[u8]) {
    let game = Game::all().cycle().nth(bytes.len() % 16).filter(|_| bytes.len() % 16 < 7);
    let hint: Hint = game.map(|game| Variant::usual(game).into()).unwrap_or_default();
    for format in [None].into_iter().chain(Format::all().map(Some)) {
        let Ok(source) = Source::new(bytes.to_vec(), None, format, hint) else { continue };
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
    for format in Format::all() {
        let Ok(written) = format.export(record) else { continue };
        let shown = || format!("{format}: {:?}", String::from_utf8_lossy(&written.bytes));
        // A table's cells may quote any other format.
        let from = Some(format).filter(|format| format.name() == "csv");
        let source = Source::new(written.bytes.clone(), None, from, position.variant().into());
        let again = source.and_then(|source| source.game(1));
        let again = again.unwrap_or_else(|error| panic!("{error}: {}", shown()));
        if !record.has_variations() || written.left_out.contains(&Part::Variations) {
            assert!(again.position().grid() == position.grid(), "{}", shown());
        } else {
            assert!(stones(&again) == stones(record), "{}", shown());
        }
    }
}
