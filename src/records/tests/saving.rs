//! Saving a game: the other games of its file keep their bytes, and no move is lost in silence.

use std::num::NonZeroUsize;

use super::*;

fn replace(file: &[u8], number: usize, game: &str) -> Result<Vec<u8>, String> {
    let source = Source::new(file.to_vec(), None, None, Hint::default()).unwrap();
    let written = source.replace(NonZeroUsize::new(number).unwrap(), &read(game));
    written.map(|written| written.bytes).map_err(|error| error.to_string())
}

#[test]
fn the_other_games_keep_their_bytes() {
    let files: [(&str, [&[u8]; 3]); 5] = [
        (
            "sgf",
            [
                b"Mine\r\n(;GM[2]CA[latin1]PB[Jos\xE9];B[dc])\r\n",
                b"(;GM[2];B[fe])",
                b"\r\n(;GM[2];B[aa])",
            ],
        ),
        ("sgf", [b"(;PB[a]GM[2];B[dc])", b"(;PB[b]GM[2];B[fe])", b"(;PB[c]GM[2];B[dc])"]),
        ("ggf", [b"1 (;GM[Othello]B[d3];)\n1 ", b"(;GM[Othello]B[f5];)", b"\n(;GM[Othello];)"]),
        ("transcript", [b"# mine\r\nD3 C5\r\n", b"f5", b"\r\nc4\r\n"]),
        (
            "pgn",
            [
                b"[Black \"a\"]\n\n1. d3\n\n",
                b"[Black \"b\"]\n[Round \"2\"]\n1. f5",
                b"\n\n[Black \"c\"]\n1. c4",
            ],
        ),
    ];
    for (name, [before, old, after]) in files {
        let new = write(name, &read("f5d6"));
        let expected = [before, new.trim_end().as_bytes(), after].concat();
        assert_eq!(replace(&[before, old, after].concat(), 2, "f5d6"), Ok(expected), "{name}");
    }
    let library = [LIB_HEADER, b"\x78\x40"].concat();
    assert_eq!(replace(&library, 1, "h8h9"), Ok([LIB_HEADER, b"\x78\x00\x68\x40"].concat()));
}

#[test]
fn a_written_file_says_whether_it_has_every_move() {
    for (text, name, expected) in [
        ("(;GM[2];B[fe](;W[df])(;W[ff]))", "sgf", true),
        ("(;GM[2];B[fe](;W[df])(;W[ff]))", "transcript", false),
        ("(;GM[2];B[fe];AB[aa];W[df])", "transcript", false),
        ("(;GM[2];B[fe]C[a])", "transcript", true),
    ] {
        assert_eq!(format(name).export(&read(text)).unwrap().has_every_move(), expected, "{text}");
    }
}

#[test]
fn a_loss_is_refused_with_its_cause() {
    let tree = [LIB_HEADER, b"\x78\x00\x68\xC0\x69\x40"].concat();
    for (file, number, cause) in [
        (&*tree, 1, "has variations that would be lost"),
        (b"(;GM[4];B[hh](;W[ii])(;W[hh]))", 1, "has illegal lines"),
        (b"(;GM[4];B[hh])", 2, "is not in the file"),
        (b"<database><game/></database>", 1, "is only read"),
        (b"id,moves\n1,h8i9\n2,h8h9", 1, "without changing the rest"),
        (b"1. h8 i9\n2. h9 h7\nh8", 1, "without changing the rest"),
        (b"f5d6\nd3", 1, "cannot hold gomoku"),
    ] {
        let error = replace(file, number, "h8h9").unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}
