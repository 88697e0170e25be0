//! Books as a program uses them.

use flipfive::{
    Book, BookEditor, BookError, BookFileError, Growth, Position, Searcher, Setting, Stop,
};

use crate::common::Folder;

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn searcher() -> Searcher {
    let mut searcher = Searcher::default();
    for setting in [Setting::nodes(300), Setting::hash(1), Setting::threads(2)] {
        searcher.set(setting).unwrap();
    }
    searcher
}

fn cause<T: std::fmt::Debug>(result: Result<T, BookError>) -> BookFileError {
    match result {
        Err(BookError::File { cause, .. }) => cause,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_editor_keeps_its_lock_whatever_else_its_process_opens() {
    let folder = Folder::new();
    folder.ok("book import b f5");
    std::fs::hard_link(folder.path("b"), folder.path("link")).unwrap();
    let mut editor = BookEditor::open(folder.path("b")).unwrap();
    for name in ["b", "link"] {
        editor.merge(&Book::from_file(folder.path(name)).unwrap()).unwrap();
        assert_eq!(cause(BookEditor::open(folder.path(name))), BookFileError::BeingWritten);
        assert!(folder.fails("book import b f5d6").contains("being written"));
    }
    // A book that outlives its editor holds neither the lock nor unsaved changes.
    editor.import_record(&"f5f4".parse().unwrap()).unwrap();
    let book = editor.book().clone();
    drop(editor);
    folder.ok("book import b f5d6");
    let moves = book.look_up(&position("reversi f5")).unwrap().choices;
    assert_eq!(Vec::from_iter(moves.iter().map(|it| it.mv.to_string())), ["D6"]);
}

#[test]
fn a_book_in_memory_learns_and_stops_when_it_is_told() {
    let searcher = searcher();
    let mut editor = BookEditor::in_memory();
    editor.learn([&position("reversi f5d6c3")], 2, &Growth::new(&searcher)).unwrap();
    assert_eq!(editor.added(), 3);

    let stop = Stop::default();
    let saved = |_| stop.raise();
    let growth = Growth::new(&searcher).until(stop.clone()).reporting(&saved);
    assert!(editor.grow(&position("reversi"), u64::MAX, &growth).unwrap() > 0);
}

#[test]
fn an_entry_is_a_serde_type() {
    let mut editor = BookEditor::in_memory();
    let tree = "(;GM[2];B[fe]C[mine](;W[df]BKM[+0.50][9])(;W[ff]))".parse().unwrap();
    assert!(editor.import_record(&tree).unwrap().is_empty());
    let entry = editor.book().look_up(&position("reversi f5")).unwrap();
    let moves =
        r#"{"move":"D6","score":{"discs":0.5},"depth":9},{"move":"F6","score":null,"depth":0}"#;
    let expected = format!(r#"{{"moves":[{moves}],"comment":"mine"}}"#);
    assert_eq!(serde_json::to_string(&entry).unwrap(), expected);
}
