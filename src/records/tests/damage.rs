//! Bad input, and the limits.

use fastrand::Rng;

use super::*;

#[test]
fn a_bad_game_names_its_move_and_spares_the_others() {
    let sgf = |bad: &str| format!("(;GM[2];B[fe])\n(;GM[2];B[fe]{bad}\n(;GM[2];B[dc])");
    let ggf =
        |bad: &str| format!("(;GM[Othello]B[f5];)\n(;GM[Othello]B[f5]{bad}\n(;GM[Othello]B[d3];)");
    for (text, cause) in [
        (sgf(";W[aa])"), "flips no disc"),
        (sgf(";W[zz])"), "off the board"),
        (sgf(";W[?])"), "cannot read"),
        (sgf(";W;B[cc])"), "cannot read"),
        (sgf(";W[df)"), "no closing bracket"),
        (sgf(""), "no closing bracket"),
        (ggf("B[d3];)"), "other side's turn"),
        (ggf("W[PA];)"), "may not pass"),
        (ggf("W[d6"), "no closing bracket"),
        ("f5\nf5f5\nd3".to_owned(), "taken"),
        ("f5\nf5d999\nd3".to_owned(), "off the board"),
        ("f5\nf5d\nd3".to_owned(), "cannot read"),
    ] {
        let [first, bad, last] = &outline(&text)[..] else { panic!("{text}") };
        assert_eq!([first, last], ["F5", "D3"], "{text}");
        assert!(bad.starts_with("move 2: ") && bad.contains(cause), "{text}: {bad}");
    }
    for stone in ["9,x,0", "16,1,0", "0,1,0", "8,8,0"] {
        let bad = outline(format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{stone}\nA\nB\n-1\n"));
        assert!(bad[0].starts_with("move 2: "), "{bad:?}");
    }
}

#[test]
fn a_bad_variation_is_cut_with_one_warning() {
    let game = read("(;GM[2];B[fe](;W[df])(;W[aa];B[cc])(;W[ff];B[?](;W[a])(;W[b]))(;W[fd]))");
    assert_eq!(sgf_body(&game), ";B[fe](;W[df])(;W[ff])(;W[fd]))");
    let [warning] = &game.warnings[..] else { panic!("{:?}", game.warnings) };
    assert!(warning.starts_with("2 lines were cut short: the line F5, at move 2: aa is illegal"));
}

#[test]
fn a_stray_line_in_sgf_is_passed_over() {
    for (line, warnings) in [("---", 0), ("=== * ===", 0), ("Sent from my phone", 1)] {
        let game = read(format!("(;GM[2];B[fe]\n{line}\n;W[df])\n{line}"));
        assert_eq!((&*moves(&game), game.warnings.len()), ("F5 D6", warnings));
    }
    assert_eq!(outline("(;GM[2];B[fe]---;W[df]\n---)"), ["F5 D6"]);
}

#[test]
fn a_damaged_file_gets_one_error_that_names_the_cause() {
    let lib = |nodes: &[u8]| [LIB_HEADER, nodes].concat();
    for (bytes, cause) in [
        (LIB_HEADER[..12].into(), "cut short"),
        (lib(b"\x78\x00\x70\x40"), "0x70 is no point"),
        (b"15\n15\n3\n7 7\n6 8".into(), "counts 3 moves, but has 2"),
        (b"15\n19\n1\n7 7".into(), "no square board"),
        (b"<database><games><game><move>h8".into(), "damaged on line 1"),
        (b"<database>\n<games></game>".into(), "damaged on line 2"),
        (b"<database><games>".into(), "cut short"),
        (b"{\"position\":{\"moves\":[{\"m\":".into(), "not Othello Quest's JSON"),
        (b"[FEN \"8/8 b\"]\n1. f5".into(), "cannot read the FEN"),
        (b"1. f5 (1. d3".into(), "no closing bracket"),
    ] {
        assert!(matches!(&outline(&bytes)[..], [error] if error.contains(cause)), "{cause}");
    }
    let prose = "Dear Ann,\nhere is the game.\nA1 was a mistake,\nI think.\nBest wishes,\nBo";
    assert!(Record::read(prose.as_bytes()).is_err());
}

#[test]
fn a_library_is_read_to_the_end_of_its_file() {
    for (nodes, line, warnings) in [
        (&b"\x78\x00\x69\x80\x68\x40"[..], "H8 I9 H9", 1),
        (b"\x78\x00\x69\x48no end", "H8", 1),
        (b"\x78\x40\x69\x40", "H8 I9", 0),
        (b"\x78\x40\0\0\x1A", "H8", 0),
    ] {
        let game = read([LIB_HEADER, nodes].concat());
        assert_eq!((&*moves(&game), game.warnings.len()), (line, warnings));
    }
}

#[test]
fn sgf_may_nest_to_its_limit() {
    let nested =
        |depth: usize| format!("(;GM[2];B[fe]{}{}", "(;".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(outline(nested(10_000)), ["F5"]);
    let too_deep = nested(10_001) + "(;GM[2];B[dc])";
    assert_eq!(outline(too_deep), ["variations nest deeper than the limit of 10000", "D3"]);
}

#[test]
fn an_endless_game_is_refused() {
    let too_deep = ["the game is longer than the limit of 100000 moves"];
    assert_eq!(outline("h8".to_owned() + &"pa".repeat(100_000)), too_deep);
    assert_eq!(outline([LIB_HEADER, b"\x78\x00", &[0; 200_002]].concat()), too_deep);
    let too_many = |unit| [format!("the game is longer than the limit of 5000000 {unit}")];
    assert_eq!(outline(format!("(;C{})", "[]".repeat(5_000_001))), too_many("nodes and values"));
    assert_eq!(outline(format!("(;GM[4]AB{})", "[aa:oo]".repeat(30_000))), too_many("points"));
    let wide = [LIB_HEADER, b"\x78\x00", &b"\x00\xC0".repeat(5_000_001)].concat();
    let renju = Variant::usual(RENJU).into();
    assert_eq!([read_first(&wide, renju).unwrap_err().to_string()], too_many("nodes"));
}

#[test]
fn the_deepest_tree_needs_no_deep_stack() {
    let passes = "(;B[];W[]".repeat(9_999) + &";B[];W[]".repeat(40_000) + &")".repeat(10_000);
    let round_trip = move || {
        let game = read(format!("(;GM[4]SZ[15]RU[renju]{passes}"));
        let again = read(sgf::write(&read(format("lib").export(&game).unwrap().bytes)));
        assert!(again == game && game.moves().count() == 99_998);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(round_trip).unwrap().join().unwrap();
}

/// With quadratic time these would take hours.
#[test]
fn repetitive_damage_is_read_in_one_pass() {
    for piece in [
        "(;GM[",
        "(;C[",
        "(;?)",
        "(",
        "(;B[];",
        "\\",
        "f5",
        "1.",
        "[FEN \"b\"]\n",
        "1,1,1\n",
        "{",
        "<games>",
        "\"",
        "----\n",
        "CA[",
        "f5(",
        "(;\nx",
    ] {
        let text = piece.repeat(100_000) + &" ".repeat(1 << 18);
        let source = Source::new(text.into(), None, None, Hint::default());
        assert_eq!(source.map_or(0, |source| source.games().flatten().count()), 0, "{piece}");
    }
}

/// A short run of the fuzz target: each seed with a few bytes changed.
#[test]
fn damaged_seeds_break_no_reader() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/fuzz/seeds/records");
    let seeds = Vec::from_iter(std::fs::read_dir(folder).unwrap());
    assert!(seeds.len() >= Format::all().count(), "{folder} lacks its seeds");
    for seed in seeds {
        let seed = std::fs::read(seed.unwrap().path()).unwrap();
        let mut rng = Rng::with_seed(5);
        for changes in (0..4).cycle().take(40) {
            let mut bytes = seed.clone();
            (0..changes)
                .for_each(|_| bytes[rng.usize(..seed.len())] = seed[rng.usize(..seed.len())]);
            fuzzing::read_every_way(&bytes);
        }
    }
}
