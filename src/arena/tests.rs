//! Result files that are damaged, and clocks as users write them.

use std::cell::Cell;
use std::time::Duration;

use super::engine_config::parse_clock;
use super::game_result::{GameEnd, GameResult};
use super::header::Header;
use super::result_file::{ResultFile, Saved, Warning};
use crate::files::tests::{Harm, harmed};
use crate::position::Position;
use crate::protocols::client::{Termination, parse_score};
use crate::records::Record;
use crate::types::{Colour, Outcome};

fn game(index: u64) -> GameResult {
    let mut record = Record::from(Position::new("tictactoe".parse().unwrap()));
    for (colour, name) in Colour::BOTH.into_iter().zip(["a1", "b2"]) {
        let time = Duration::from_micros(1234 * index + 1);
        let note = GameResult::note(colour, Some(time), parse_score(&format!("-{index}.137")));
        record.push(colour, name.parse().unwrap(), note).unwrap();
    }
    let detail = r#"it said {"type":"game", é"#.to_owned();
    GameResult::new(
        index,
        &record,
        None,
        GameEnd { outcome: Outcome::win(Colour::White), reason: Termination::Time, detail },
    )
}

#[test]
fn no_whole_result_is_lost_whatever_befalls_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r");
    let engine = |name| serde_json::json!({"name": name, "command": "gtp:a", "settings": {}, "files": {"a": "0"}});
    let header = Header::from_json(serde_json::json!({
        "format": "flipfive-match", "version": 2, "game": "tictactoe", "size": 3,
        "engines": [engine("a"), engine("b")], "openings": "", "games": 12,
    }))
    .unwrap();
    let open =
        |warn: &mut dyn FnMut(Warning)| ResultFile::open(&path, &mut header.clone(), false, warn);
    let length = || std::fs::metadata(&path).unwrap().len() as usize;
    let (mut file, _) = open(&mut |_| ()).unwrap();
    let head = length() - 1;
    let mut spans = Vec::new();
    for index in 0..11 {
        let start = length();
        file.append(&game(index)).unwrap();
        spans.push(start..length() - 1);
    }
    drop(file);
    let clean = std::fs::read(&path).unwrap();

    for Harm { bytes, is_torn_only } in harmed(&clean, 600) {
        std::fs::write(&path, &bytes).unwrap();
        let has_warned = Cell::new(false);
        let Ok((mut file, games)) = open(&mut |_| has_warned.set(true)) else {
            assert!(!is_torn_only && bytes.get(..head) != clean.get(..head));
            assert_eq!(std::fs::read(&path).unwrap(), bytes, "a refusal changes nothing");
            continue;
        };
        let whole =
            spans.iter().zip(0..).filter(|&(at, _)| bytes.get(at.clone()) == clean.get(at.clone()));
        assert!(whole.map(|(_, index)| game(index)).all(|game| games.contains(&game)));
        assert!(games.iter().all(|read| *read == game(read.index())), "a game was misread");
        let kept = std::fs::read(&path).unwrap();
        if is_torn_only {
            assert!(!has_warned.get());
        } else {
            let begun = spans.iter().filter(|at| at.end < kept.len()).count();
            assert!(has_warned.get() || games.len() >= begun, "damage went unreported");
        }
        file.append(&game(11)).unwrap();
        let again = Saved::parse(&std::fs::read(&path).unwrap()).unwrap().games;
        assert_eq!(again, [games, vec![game(11)]].concat());
    }
}

#[test]
fn a_clock_is_read_in_seconds_or_with_colons() {
    let read = |text| {
        parse_clock(text).ok().flatten().map(|c| (c.main.as_millis(), c.increment.as_millis()))
    };
    assert_eq!(read("2.5+0.1"), Some((2500, 100)));
    assert_eq!(read("5:00"), Some((300_000, 0)));
    assert_eq!(read("1:30:00 + 0:30"), Some((5_400_000, 30_000)));
    for text in ["", "5:", "5:60", "1:1:1:1", "-1", "1:-1", "nan", "1e30", "0+1"] {
        assert!(parse_clock(text).is_err(), "{text}");
    }
}
