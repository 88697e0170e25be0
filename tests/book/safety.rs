//! A book outlasts kills, and what is damaged, foreign or in use is named and left alone.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use fastrand::Rng;
use flipfive::{Colour, Position};
use rusqlite::Connection;

use crate::QUICK;
use crate::common::{FLIPFIVE, Folder};

fn random_games(count: usize, rng: &mut Rng) -> String {
    let game = |_| {
        let mut position = "reversi".parse::<Position>().unwrap();
        let mut text = String::new();
        for side in [Colour::Black, Colour::White].into_iter().cycle().take(8) {
            let point = rng.choice(position.legal_points(side)).unwrap();
            position.play(side, point.into()).unwrap();
            text += &point.to_string();
        }
        text + "\n"
    };
    (0..count).map(game).collect()
}

#[test]
fn killed_at_100_random_moments_a_book_has_all_that_was_reported_as_saved() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(17);
    folder.ok(&format!("book grow seed --positions 5 {QUICK}"));
    folder.ok(&format!("book grow other --from f5f4 --positions 600 {QUICK}"));
    folder.write("games", random_games(3000, &mut rng));
    let before = folder.searched("seed");
    let mut reported = 0;
    for round in 0..100 {
        folder.write("b", folder.bytes("seed"));
        let command = [
            "grow b --positions 100000 --nodes 2000 --hash 1 --threads 2",
            "learn b games --nodes 2000 --hash 1 --threads 2",
            "merge b other",
        ][round % 3];
        let mut writer = folder.start(&format!("book {command} --json"));
        let mut said = Vec::from_iter(rng.bool().then(|| writer.line()));
        let longest = 1 << rng.u32(12..=19);
        std::thread::sleep(Duration::from_micros(rng.u64(..longest)));
        said.extend(writer.kill().stdout.lines().map(str::to_owned));
        let added = said.last().map_or(0, |line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["added"].as_u64().unwrap()
        });
        assert!(folder.searched("b") >= before + added as usize, "{command}: {said:?}");
        // A writer reads all of the file before it starts.
        folder.ok("book merge b seed");
        reported += added;
    }
    assert!(reported > 1000, "{reported}");
}

#[test]
fn damage_is_named_or_has_no_effect_and_is_never_written_over() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(1);
    folder.ok(&format!("book grow good --positions 150 {QUICK}"));
    let good = folder.bytes("good");
    let tree = folder.ok("book export good");
    let mut named = 0;
    for round in 0..120 {
        let mut bytes = good.clone();
        let at = rng.usize(1..good.len());
        match round % 4 {
            0 => bytes.truncate(at),
            1 => bytes[at..].iter_mut().take(600).for_each(|byte| *byte = rng.u8(..)),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
        folder.write("b", &bytes);
        let export = folder.run("book export b");
        if export.success() {
            assert_eq!(export.stdout, tree, "round {round}, byte {at}");
        } else {
            assert!(export.stderr.contains("damaged") || at < 100, "{export:?}");
            assert!(folder.fails(&format!("book grow b --positions 1 {QUICK}")).contains("book b"));
            assert_eq!(folder.bytes("b"), bytes);
            named += 1;
        }
    }
    assert!(named > 40, "{named}");
}

#[test]
fn an_engine_that_meets_damage_says_so_and_searches() {
    let folder = Folder::new();
    folder.ok(&format!("book grow b --positions 1 {QUICK}"));
    let mut bytes = folder.bytes("b");
    // The one position ends the second page.
    bytes[2 * 4096 - 6] ^= 1;
    folder.write("b", bytes);
    let mut engine = folder.start(&format!("--book b {QUICK}"));
    assert!(["D3", "C4", "F5", "E6"].contains(&&*engine.ok("genmove b")));
    assert!(engine.close().stderr.contains("the book b: it is damaged"));
}

#[test]
fn a_foreign_or_newer_file_is_named_and_left_alone() {
    let folder = Folder::new();
    folder.ok(&format!("book grow good --positions 1 {QUICK}"));
    let with = |at: usize, byte| {
        let mut bytes = folder.bytes("good");
        bytes[at] = byte;
        bytes
    };
    for (bytes, cause) in [
        (b"x".to_vec(), "not a flipfive book"),
        (b"(;GM[2];B[fe])".to_vec(), "not a flipfive book"),
        (crate::exchange::EDAX.to_vec(), "Edax's"),
        (with(68, b'x'), "another program's"),
        (with(63, 3), "version 3, from a newer"),
    ] {
        folder.write("b", &bytes);
        for command in ["book grow b --positions 1", "book merge b good", "book show b", "--book b"]
        {
            assert!(folder.fails(command).contains(cause), "{command}: {cause}");
        }
        assert_eq!(folder.bytes("b"), bytes);
    }
    assert!(folder.fails("convert f5 -o good").contains("it holds a book"));
}

#[test]
fn a_book_that_is_being_written_can_be_read_and_takes_no_second_writer() {
    let folder = Folder::new();
    folder.ok(&format!("book grow b --positions 3 {QUICK}"));
    let endless = "book grow b --positions 1 --move-time 0 --threads 1";
    let mut writer = folder.start(endless);
    let is_refused = || {
        let exit = folder.run("book import b f5");
        exit.stderr.contains("being written by another process") && exit.code == Some(2)
    };
    // Either may come first.
    for tries in (0..).take_while(|_| !is_refused()) {
        assert!(tries < 500, "both were let in");
        if writer.has_ended() {
            writer = folder.start(endless);
        }
    }
    assert_eq!(folder.moves("b").len(), 4);
    folder.start("--book b --move-time 0").ok("genmove b");
}

#[test]
fn a_book_of_version_1_opens() {
    let folder = Folder::new();
    folder.write("b", include_bytes!("version-1.book"));
    assert_eq!(folder.ok("book export b --game reversi"), include_str!("version-1.sgf"));
    assert_eq!(folder.show("b --game renju h8")[0]["comment"], "Indirect");
    folder.ok(&format!("book grow b --game reversi --positions 3 {QUICK}"));
}

#[test]
fn a_book_of_version_1_is_only_read_by_readers_and_is_the_same_after_its_upgrade() {
    let old = include_bytes!("version-1.book");
    let folder = Folder::new().with("b", old).with("read-only", old);
    let mut permissions = folder.path("read-only").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("read-only"), permissions).unwrap();
    let export = |book| {
        ["reversi", "renju"].map(|game| folder.ok(&format!("book export {book} --game {game}")))
    };
    assert_eq!(folder.ok("book merge b read-only"), "saved 0 new positions in b\n");
    assert_eq!(export("b"), export("read-only"));
    assert_eq!(folder.bytes("read-only"), old);
    // The last byte of `user_version`.
    assert_eq!(folder.bytes("b")[63], 2);
}

#[test]
fn values_back_up_whatever_happened_to_the_links() {
    for damage in [
        "UPDATE links SET child = child + 1",
        "UPDATE links SET parent = x'00'",
        "UPDATE links SET parent = 7",
        "DELETE FROM links",
        "UPDATE links SET child = 1; DROP TABLE checksums; PRAGMA user_version = 1",
    ] {
        let folder = Folder::new();
        folder.ok("book grow b --size 4 --positions 1 --depth 1 --threads 1 --hash 1");
        Connection::open(folder.path("b")).unwrap().execute_batch(damage).unwrap();
        folder.ok("book grow b --positions 30 --depth 20 --threads 1 --hash 1");
        assert_eq!(folder.show("b")[0]["score"], "-10", "{damage}");
    }
}

#[test]
fn a_writer_waits_for_a_slow_reader_and_says_so() {
    let folder = Folder::new();
    folder.ok(&format!("book grow b --positions 3 {QUICK}"));
    let reader = Connection::open(folder.path("b")).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    reader.query_row("SELECT count(*) FROM positions", [], |_| Ok(())).unwrap();
    let mut grow = folder.command(FLIPFIVE, &format!("book grow b --positions 5 {QUICK}"));
    let mut writer = grow.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(writer.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.contains("waiting for another process to finish reading b"), "{said}");
    drop(reader);
    assert!(writer.wait().unwrap().success());
    assert_eq!(folder.searched("b"), 8);
}
