//! Encodings and line ends.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use super::*;

/// In Shift JIS the last byte of 表 is a backslash, and in Big5 that of 也 is a closing bracket.
const NAMES: [(&Encoding, &str); 6] = [
    (WINDOWS_1252, "José"),
    (WINDOWS_1251, "Владимир Сушков"),
    (SHIFT_JIS, "代表"),
    (BIG5, "也許"),
    (BIG5, "他也"),
    (GBK, "曹冬"),
];

fn in_encoding(encoding: &'static Encoding) -> Hint {
    Hint { encoding: Some(encoding), ..Hint::default() }
}

#[test]
fn each_game_is_read_in_the_encoding_that_it_declares() {
    let game = |(encoding, name): (&'static Encoding, _)| {
        encoding
            .encode(&format!("(;GM[2]PB[{name}]\nca[{}];B[fe])", encoding.name()))
            .0
            .into_owned()
    };
    let games = read_all(NAMES.map(game).concat(), Hint::default()).into_iter().map(Result::unwrap);
    let names =
        games.inspect(|game| assert!(game.warnings.is_empty())).map(|it| it.players[0].clone());
    assert_eq!(Vec::from_iter(names), NAMES.map(|(_, name)| name));

    let rif =
        b"<?xml version='1.0' encoding='ISO-8859-1'?><database><player id='1' name='Jos\xE9'/>\
        <game black='1'/></database>";
    assert_eq!(read(rif).players[0], "José");
    assert_eq!("(;GM[2]CA[big5]PB[é])".parse::<Record>().unwrap().players[0], "é");
}

#[test]
fn undeclared_text_gets_a_message_and_is_right_with_the_flag() {
    for (encoding, name) in NAMES {
        let sgf = format!("(;GM[4]PB[{name}]PW[x];B[hh]C[{name}];W[ig])");
        let psq = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n{name}\nx\n-1");
        for bytes in [&sgf, &psq].map(|text| encoding.encode(text).0) {
            match Record::read(&bytes) {
                Ok(game) => {
                    assert_eq!([&moves(&game), &game.players[1]], ["H8 I9", "x"], "{name}");
                    assert!(matches!(&game.warnings[..], [it] if it.contains("--encoding")));
                    assert!(Format::SGF.export(&game).unwrap_err().is_about_encoding);
                }
                // Only where a character ends in a byte of SGF's syntax.
                Err(error) => assert!(
                    [SHIFT_JIS, BIG5].contains(&encoding)
                        && error.to_string().contains("--encoding"),
                    "{name}: {error}"
                ),
            }
            let game = read_first(&bytes, in_encoding(encoding)).unwrap();
            assert_eq!((&*game.players[0], game.warnings.len()), (name, 0));
        }
        let lib = [LIB_HEADER, b"\x78\x48", &encoding.encode(name).0, b"\0\0"].concat();
        assert_eq!(read(&lib).warnings.len(), 1);
        let game = read_first(&lib, in_encoding(encoding)).unwrap();
        assert_eq!(game.main_line().find_map(Node::comment), Some(name));
    }
    assert!(read("(;GM[2]CA[Klingon])").warnings[0].contains("\"Klingon\" is unknown"));
}

#[test]
fn utf_16_needs_its_mark_or_the_flag() {
    let bytes = Vec::from_iter("(;GM[2];B[fe])".encode_utf16().flat_map(u16::to_le_bytes));
    assert!(Record::read(&bytes).unwrap_err().to_string().contains("--encoding utf-16le"));
    assert_eq!(moves(&read_first(&bytes, in_encoding(UTF_16LE)).unwrap()), "F5");
}

#[test]
fn line_ends_marks_case_and_blank_lines_change_nothing() {
    let gomoku = read_first(b"h8i9h9", ON_20X20).unwrap();
    let written = |game: &Record| {
        let files = Format::all().filter_map(|format| Some(format.export(game).ok()?.bytes));
        Vec::from_iter(files.flat_map(String::from_utf8))
    };
    for text in [read("f5d6c3"), gomoku].iter().flat_map(written) {
        let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            (mark.to_owned() + &text).encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        for variant in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{FEFF}\n{}", text.replace('\n', " \n\n")).into_bytes(),
            text.to_uppercase().into_bytes(),
            text.to_lowercase().into_bytes(),
            wide("\u{FEFF}", u16::to_le_bytes),
            wide("\u{FEFF}", u16::to_be_bytes),
        ] {
            assert_eq!(read(&variant).position(), read(&text).position(), "{text}");
        }
    }
}
