//! What the targets in `.ci/fuzz` run. Each takes any bytes, and panics only at a fault of ours.

use std::io::{self, Cursor, Write};
use std::sync::mpsc;

use crate::arena::{Saved, Scoreboard, Standings};
use crate::book::{Book, BookEditor, BookFormat};
use crate::engine::{Engine, Setting, Stop};
use crate::games::{Fit, Game, Rule, Variant, Weights};
use crate::protocols::{Streams, gomocup, gtp, json, nboard};
pub use crate::records::fuzzing::read_every_way as records;
use crate::records::{Format, Hint};
use crate::requests::{Request, Responder};
use crate::search::Limits;
use crate::training::Contents;

const GOMOKU: Game = Game::Gomoku(Rule::Freestyle);

fn small_engine(game: Game) -> Engine {
    let mut engine = Engine::new(Variant::usual(game));
    for (name, value) in [("threads", "1"), ("hash", "1"), ("nodes", "50"), ("seed", "1")] {
        engine.set(Setting::parse(name, value).unwrap()).unwrap();
    }
    engine
}

/// Sends the same lines to each protocol: through its parser and its handler, to the engine.
pub fn sessions(bytes: &[u8]) {
    let replies = converse(bytes, "# interrupt", |streams| {
        gtp::serve(small_engine(Game::Reversi), None, Hint::default(), streams)
    });
    assert!(replies.is_empty() || replies.ends_with("\n\n"), "{replies:?}");
    for reply in replies.split_terminator("\n\n") {
        assert!(reply.starts_with(['=', '?']), "a reply was cut in two: {replies:?}");
    }
    converse(bytes, "yxstop", |streams| {
        gomocup::serve(small_engine(GOMOKU), None, Rule::Freestyle, streams)
    });
    converse(bytes, "ping 0", |streams| nboard::serve(small_engine(Game::Reversi), None, streams));
}

/// Takes each line as a method, a space and its parameters, and then all of them as JSON-RPC.
pub fn requests(bytes: &[u8]) {
    let responder = || Responder::new(small_engine(GOMOKU).searcher);
    // A request names its own limits, so a search is stopped from the start.
    let stop = Stop::default();
    stop.raise();
    let mut direct = responder();
    let text = String::from_utf8_lossy(bytes);
    for (method, params) in text.lines().filter_map(|line| line.split_once(' ')) {
        let answer =
            Request::parse(method, params).and_then(|it| direct.answer(&it, &stop, &|_| ()));
        serde_json::to_string(&answer).unwrap();
    }
    // With a lone responder no search is begun, so the server is tried on all but those.
    let replies = converse(bytes, "", |streams| json::serve(vec![responder()], streams));
    for reply in replies.lines() {
        serde_json::from_str::<&serde_json::value::RawValue>(reply).unwrap();
    }
}

/// The replies to the harmless lines of `bytes`. `stop` follows them, to end any long search.
fn converse(bytes: &[u8], stop: &str, serve: impl FnOnce(Streams) -> io::Result<()>) -> String {
    struct Replies(mpsc::Sender<Vec<u8>>);
    impl Write for Replies {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| is_harmless(line));
    let input = Vec::from_iter(lines.chain([stop.as_bytes()])).join(&b'\n');
    let (sender, replies) = mpsc::channel();
    let (input, output) = (Box::new(Cursor::new(input)), Box::new(Replies(sender)));
    serve(Streams { input, output, ..Streams::standard(None, false) }).unwrap();
    String::from_utf8(replies.try_iter().flatten().collect()).unwrap()
}

/// Whether a line leaves the machine's files, threads and memory alone.
fn is_harmless(line: &[u8]) -> bool {
    let letters = line.iter().filter(|byte| byte.is_ascii_alphabetic());
    let letters: String = letters.map(|&byte| char::from(byte.to_ascii_lowercase())).collect();
    !["sgf", "thread", "hash"].iter().any(|word| letters.contains(word))
}

/// Reads the bytes as a book's file and as each format that a book imports, and exports the result.
pub fn books(bytes: &[u8]) {
    let mut editor = BookEditor::in_memory();
    let _ = editor.import_edax(bytes);
    let _ = crate::Record::read(bytes).map(|record| editor.import_record(&record));
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let _ = Book::from_file(file.path()).and_then(|book| editor.merge(&book));
    editor.save().unwrap();
    let book = editor.book();
    for format in [BookFormat::Edax, BookFormat::Text] {
        let _ = book.export(Variant::usual(Game::Reversi), format).unwrap();
    }
    for variant in book.variants().unwrap() {
        let sgf = book.export(variant, BookFormat::Record(Format::SGF)).unwrap();
        assert!(sgf.losses.is_empty(), "{:?}", sgf.losses);
    }
}

/// Reads the bytes as each of our other formats, and as a line typed at the game's prompt.
pub fn formats(bytes: &[u8]) {
    if let Ok(Saved { header, games, .. }) = Saved::parse(bytes) {
        let (board, _) = Scoreboard::merge(vec![(String::new(), header, games)]).unwrap();
        let _ = (board.records().count(), Standings::of(&board).to_string());
        for tally in board.tallies() {
            let _ = (tally.summary().to_string(), serde_json::to_string(&tally.summary()));
        }
    }
    let _ = Weights::default().load(bytes);
    let _ = Contents::parse(bytes);
    let _ = String::from_utf8_lossy(bytes).parse::<crate::Position>();
    // A frame's checksum would keep a fuzzer out, so the bytes are also taken as its game.
    let reversi = Game::Reversi.profile().sizes.all().map(|size| (Game::Reversi, size));
    for (game, size) in reversi.chain([(GOMOKU, Variant::usual(GOMOKU).size())]) {
        let trainer =
            game.profile().training.unwrap().trainer(size, &Weights::default(), Limits::default());
        let fit = Fit {
            training: &[],
            held_out: &[bytes],
            epochs: 1,
            fresh: false,
            seed: 0,
            epoch_done: &|_| (),
        };
        assert!(trainer.fit(&fit).is_err(), "there is nothing to learn from");
    }
    #[cfg(feature = "play")]
    let _ = crate::tui::prompt::Request::parse(&String::from_utf8_lossy(bytes));
}
