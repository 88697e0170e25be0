//! Each format as other programs write it.

use super::*;

#[test]
fn the_three_reversi_dialects_of_sgf_agree() {
    let quarry = "(;GM[2]FF[4]SZ[8]RE[W+4];B[cd];W[ce];B[df])";
    let edax = "(;GM[2]SZ[8]RE[Void]AB[e4][d5]AW[d4][e5]PL[B]B[c4];W[c5];B[d6];)";
    let twogtp = "(;FF[4]CA[UTF-8]SZ[8]KM[6.5];B[ce];W[cd];B[dc])";
    for text in [quarry, edax, twogtp, &quarry.to_lowercase(), &quarry.to_uppercase()] {
        assert_eq!(read(text).position(), read("c4c5d6").position(), "{text}");
    }
    assert_eq!([quarry, twogtp].map(|text| read(text).is_assumed()), [false, true]);
    assert_eq!(read(quarry).result().unwrap().to_string(), "W+4");
}

#[test]
fn a_forced_pass_may_be_written_in_any_way_or_left_out() {
    let expected = read(format!("{BEFORE_A_PASS}pae7"));
    assert_eq!(expected.position().moves()[8], (Colour::Black, Move::Pass));
    for pass in ["", "ps", " PASS ", "--"] {
        assert_eq!(read(format!("{BEFORE_A_PASS}{pass}e7")).with_passes(), expected);
    }
    let opening = sgf::write(&read(BEFORE_A_PASS)).replace(")\n", "");
    for pass in ["", ";B[]", ";B[PA]", ";B[tt]"] {
        let game = read(format!("{opening}{pass};W[eg])")).with_passes();
        assert_eq!(game.position(), expected.position());
    }
    assert!(ggf::write(read(format!("{BEFORE_A_PASS}e7"))).ends_with("B[PA]W[E7];)"));
}

#[test]
fn gomoku_formats_keep_the_picture() {
    // The top-left corner, then the point to its right.
    for text in [
        "(;GM[4]SZ[15];B[aa];W[ba])",
        "Piskvorky 15x15\n1,1\n2,1,5",
        "-7,-7, -6,-7",
        "15\n15\n2\n0 0\n0 1",
    ] {
        assert_eq!(outline(text), ["A15 B15"], "{text}");
    }
    assert_eq!(outline("a\nb\n0,0,1\n1,0,1"), ["A20 B20"]);
}

#[test]
fn a_stored_rule_beats_the_hint_and_the_hint_beats_a_guess() {
    let [renju, caro] = [Rule::Renju, Rule::Caro].map(Game::Gomoku);
    let league = "Piskvorky 15x15, 11:11, 0\n8,8,0\nA\nB\n-1\n1,Renju";
    for (text, hint, game, assumed) in [
        ("(;GM[4]SZ[15]RU[4];B[hh])", Some(caro), renju, false),
        ("(;GM[4]SZ[15];B[hh])", Some(caro), caro, true),
        ("(;SZ[15];B[hh])", Some(Game::Reversi), FREESTYLE, true),
        ("(;GM[5];B[hh])", Some(caro), renju, false),
        ("(;GM[1]SZ[15];B[hh])", None, renju, true),
        ("(;GM[1]SZ[15];B[hh])", Some(caro), caro, true),
        ("(;GM[Renju]SZ[15];B[hh])", None, renju, false),
        ("(;GM[4]SZ[15]RU[Soosõrv-8];B[hh])", Some(caro), renju, false),
        ("(;GM[4]SZ[15]RU[Gomoku, standard (Swap2)];B[hh])", None, STANDARD, false),
        ("(;GM[4]SZ[15]RU[Renju-Swap2];B[hh])", None, renju, false),
        ("(;GM[4]SZ[15]RU[Renju-RIF];B[hh])", None, renju, false),
        ("(PB[Ann]GM[4]RU[renju];B[hh]SZ[15])", None, renju, false),
        ("(;GM[4]SZ[15]RU[Swap 2];B[hh])", None, STANDARD, false),
        ("(;GM[4]SZ[15]RU[swap2];B[hh])", Some(FREESTYLE), FREESTYLE, false),
        ("(;GM[4]SZ[15]RU[standard swap2];B[hh])", Some(FREESTYLE), STANDARD, false),
        ("(;GM[4]SZ[15]RU[Freestyle swap2];B[hh])", None, FREESTYLE, false),
        ("(;GM[4]SZ[15]RU[gomoku]OR[swap2];B[hh])", None, FREESTYLE, false),
        ("(;GM[4]SZ[15]OR[swap2];B[hh])", None, STANDARD, true),
        (league, None, renju, false),
        (league, Some(caro), caro, true),
        ("f5d6", None, Game::Reversi, true),
        ("f5d6", Some(renju), renju, true),
        ("h8i9", None, FREESTYLE, true),
    ] {
        let record = read_first(text.as_bytes(), Hint { game: hint, ..Hint::default() }).unwrap();
        assert_eq!(
            (record.position().variant().game(), record.is_assumed()),
            (game, assumed),
            "{text}"
        );
    }
}

#[test]
fn a_forbidden_last_move_loses() {
    let hint = Variant::usual(RENJU).into();
    let record = read_first(b"g8a1f8a3h7a5h6a7h8", hint).unwrap();
    assert_eq!(record.position().outcome(), Some(Outcome::win(Colour::White)));
}

#[test]
fn ggf_has_boards_times_and_results() {
    let text =
        "2 (;GM[Othello]PB[a\\]TY[4]RE[-16.000:r]BO[4 ---- -O*- -*O- ---- O]w[c1/-2.39/1:01.5];)";
    let record = read(text);
    assert_eq!((&*record.players[0], &*moves(&record)), ("a\\", "C1"));
    assert_eq!(record.turns().next().unwrap().2.time.unwrap().as_millis(), 61_500);
    assert_eq!(record.result().unwrap().to_string(), "W+R");
    assert_eq!(outline("(;GM[Othello]TY[8a]B[f5];)"), ["anti-Reversi is not supported"]);
}

#[test]
fn a_foul_does_not_change_the_rule() {
    // Black plays a double three, and the game goes on.
    let gomoku = read("g8a1f8a3h7a5h6a7h8o1");
    let as_go = sgf::write(&gomoku).replace("GM[4]", "GM[1]").replace("RU[gomoku]", "");
    let library = format("lib").export(&gomoku).unwrap().bytes;
    let tree = as_go.replace(";W[ao]", "(;W[ao]") + "(;W[hg]))";
    for cut in [read(&library), read(tree)] {
        assert_eq!(cut.position().variant().game(), RENJU);
        assert!(cut.warnings[0].contains("H6 A7 H8, at move 10"), "{:?}", cut.warnings);
    }
    assert!(outline(&as_go)[0].contains("over, by a foul"));
    let as_gm5 = as_go.replace("GM[1]", "GM[5]");
    for bytes in [library, as_go.into(), as_gm5.into()] {
        let hint = Variant::usual(FREESTYLE).into();
        assert_eq!(read_first(&bytes, hint).unwrap().position(), gomoku.position());
    }
}

#[test]
fn sgf_keeps_its_tree_and_what_we_do_not_know() {
    for (text, body) in [
        ("GM[2];B[fe](;W[df](;B[cc])(;B[cd]))(;W[ff])", ";B[fe](;W[df](;B[cc])(;B[cd]))(;W[ff]))"),
        ("GM[2]GN[x];BL[9]B[fe]XY[a][b\\]];", "GN[x];B[fe]BL[9]XY[a][b\\]])"),
        ("GM[2];B[fe](W[df])(W[ff])", ";B[fe](;W[df])(;W[ff]))"),
        ("GM[2]C[x]B[fe]GN[y]", "GN[y];B[fe]C[x])"),
        ("GM[2];B[fe];C[x];BM[2]W[df]", ";B[fe];C[x];W[df]BM[2])"),
        ("SZ[8];B[fd]TR[fd]LB[aa:x]", ";B[fe]TR[fe]LB[ah:x])"),
        ("GM[2]TM[60]OT[5x30 byo-yomi]", "TM[60]OT[5x30 byo-yomi])"),
        ("GM[4]SZ[15];AB[aa];AW[bb];B[cc]", "RU[gomoku]AB[aa]AW[bb]PL[B];B[cc])"),
        ("GM[4]SZ[15];B[hh];AE[hh]AW[aa]B[hh]", "RU[gomoku];B[hh];AW[aa]AE[hh]PL[B];B[hh])"),
        ("GM[4]SZ[15];B[hh]PL[W];W[aa];AB[bb]", "RU[gomoku];B[hh];W[aa];AB[bb]PL[W])"),
    ] {
        assert_eq!(sgf_body(&read(format!("(;{text})"))), body, "{text}");
    }
}

#[test]
fn results_are_read_however_they_are_written() {
    for (stated, reversi, gomoku) in [
        ("B+12.0", "B+12", "B+"),
        ("w+3,5", "W+4", "W+"),
        ("W+Draw", "0", "0"),
        ("B+0", "0", "B+"),
        ("White", "W+", "W+"),
        ("B+Time", "B+T", "B+T"),
        ("1-0", "B+", "B+"),
        ("0.5-0.5", "0", "0"),
        ("30-34", "W+4", "W+"),
        ("Void", "none", "none"),
    ] {
        let read = |game| result(&read(format!("(;GM[{game}]RE[{stated}])")));
        assert_eq!([read(2), read(4)], [reversi, gomoku], "{stated}");
    }
}

#[test]
fn sgf_gets_only_iso_dates() {
    for (date, iso) in [
        ("2026.12.25 05:18:41", "2026-12-25"),
        ("2003/8/2", "2003-08-02"),
        ("20030802", "2003-08-02"),
        ("2003.??.??", "2003"),
        ("2003.8.??", "2003-08"),
        ("2003年8月2日", "2003-08-02"),
        ("２００３ 年 ８ 月 ２ 日", "2003-08-02"),
        ("2003년 8월", "2003-08"),
        ("1071491598", "2003-12-15"),
        ("1996-05-06,07", "1996-05-06,07"),
        ("01/02/2024", ""),
        ("2003.02.30", ""),
        ("????.??.??", ""),
    ] {
        let text = sgf::write(&read(format!("(;GM[2]DT[{date}])")));
        let written =
            text.split_once("DT[").map_or("", |(_, rest)| rest.split(']').next().unwrap());
        assert_eq!(written, iso, "{date}");
    }
    assert_eq!(read("(;GM[2]DT[2020-01-01]DW[2003.12.15_12:33])").header.date, "2020-01-01");
}

#[test]
fn pgn_has_variations_comments_and_a_header() {
    let text = "[Event \"Open\"][Site \"Oslo\"]\n[Date \"2020.1.2\"]\n[BlackElo \"1500\"]\n\
        [TimeControl \"300+2\"]\n[Annotator \"Cy\"]\n[Result \"0-1\"]\n\n\
        {first} 1. f5 d6?! (1... f6 {also\n1. good} 2. e6) 2. c3 30-34";
    let head = "BR[1500]EV[Open]PC[Oslo]DT[2020-01-02]RE[W+4]TM[300]OT[2 fischer]GC[Annotator: Cy]";
    let tree = "C[first];B[fe](;W[df]DO[];B[cc])(;W[ff]C[also1. good];B[ef]))";
    assert_eq!(sgf_body(&read(text)), head.to_owned() + tree);
    assert_eq!(outline("[Event \"a\"]\n[Black \"b\"]\n\n[Event \"c\"]\n1. f5"), ["", "F5"]);
}

#[test]
fn a_comment_in_pgn_neither_parts_a_game_nor_loses_a_line() {
    for (text, tree) in [
        ("[Round \"1\"]\n; a\n1. f5 d6\n*", "C[a];B[fe];W[df])"),
        ("[Round \"1\"]\n{a}\n1. f5\n% b\nd6", "C[a];B[fe];W[df])"),
        ("[Site \"?\"] ; a\n[Round \"1\"]\n1. f5;d6", "C[a];B[fe];W[df])"),
        ("[Round \"1\"]\n1. f5 {a\n# b\n% c} d6", ";B[fe]C[a# b% c];W[df])"),
        ("[Round \"1\"]\n1. f5;f6 is next\nd6", ";B[fe]C[f6 is next];W[df])"),
    ] {
        assert_eq!(outline(text), ["F5 D6"], "{text}");
        assert_eq!(sgf_body(&read(text)), format!("RO[1]{tree}"), "{text}");
    }
    let untagged = b"1. f5 d6 ; a\n2. c3".to_vec();
    let source = Source::new(untagged, Some("a.pgn".as_ref()), None, Hint::default()).unwrap();
    assert_eq!(moves(&source.game(1).unwrap()), "F5 D6 C3");
}

#[test]
fn playok_players_get_the_colours_that_they_took() {
    let tags = "[Black \"first\"]\n[White \"second\"]\n[Result \"1-0\"]\n[GameType \"60,15\"]\n\n";
    for (text, played, black, winner) in [
        ("1. d4 d5 2. e5 white 3. -- f6 4.\nf7 1-0", "D4 D5 E5 F6 F7", "first", "B+"),
        ("1. d4 d5 2. e5 black 3. f6 f7 1-0", "D4 D5 E5 F6 F7", "second", "W+"),
        ("1. d4 d5 2. e5 f6 3. -- f7 4. white -- 5. a1", "D4 D5 E5 F6 F7 A1", "second", "W+"),
        (
            "1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 --",
            "H8 H9 H7 H6 J8",
            "second",
            "W+",
        ),
    ] {
        let game = read(format!("{tags}{text}"));
        assert_eq!([&*moves(&game), &game.players[0], &result(&game)], [played, black, winner]);
    }
    let renju = "1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 ";
    assert!(sgf_body(&read(format!("{renju}i7"))).starts_with("RU[renju]SW[NO]FM[ji];B[hh]"));
    assert_eq!(outline(format!("{renju}a1")), ["move 5: a1 was not offered"]);
}

#[test]
fn psq_names_follow_who_began() {
    for (began, players) in [(0, ["A", "B"]), (1, ["B", "A"])] {
        let game = read(format!("Piskvorky 15x15, 11:11, {began}\n8,8,0\nA\nB\n-1"));
        assert_eq!(game.players, players);
    }
}

#[test]
fn lib_has_a_root_passes_labels_and_old_comments() {
    let nodes: &[&[u8]] = &[
        b"\x00\x08root\0\0",
        b"\x78\x18a\x08b\r\nc\0\0",
        b"\x69\x81\x00\x01A\0",
        b"\x00\x60f|\xF2 ",
        b"\x68\x43\x00\x01B\0",
    ];
    let text = sgf::write(&read([LIB_HEADER, &nodes.concat()].concat()));
    let tree = "C[root]\n;B[hh]HO[1]LB[ig:A][hg:B]C[a\nb\nc];W[ig]\n;B[]C[för])\n";
    assert!(text.ends_with(tree), "{text}");
}

#[test]
fn rif_games_take_their_header_from_the_tables() {
    let text = r#"<?xml version="1.0"?><database>
        <games>
          <game id="7" tournament="1" round="3" rule="1" black="1" white="2" bresult="0" alt="i8,g7" swap="R">
            <move>h8 h9 h7</move><info>a &amp; b</info></game>
          <game rule="2" bresult="1"><move>h8 h8</move></game>
          <game rule="2"/>
        </games>
        <rule id="1" name="Taraguchi-10" category="1"/><rule id="2" name="Gomoku - Swap 2" category="2"/>
        <player id="1" name="Ann" surname="&#214;st"/><player id="2" surname="Bo"/>
        <city id="4" name="Tartu"/><tournament id="1" name="Open" city="4" year="2019" start="2019-08-05"/>
        </database>"#;
    let [first, bad, empty] = &read_all(text, Hint::default())[..] else { panic!() };
    let head =
        "RU[renju]OR[Taraguchi-10]SW[R]PB[Ann Öst]PW[Bo]EV[Open]RO[3]PC[Tartu]DT[2019-08-05]";
    let rest = "RE[W+]GC[RenjuNet game: 7]FM[ih][gi]C[a & b];B[hh];W[hg];B[hi])";
    assert_eq!(sgf_body(first.as_ref().unwrap()), head.to_owned() + rest);
    assert!(bad.as_ref().unwrap_err().to_string().contains("taken"));
    assert_eq!(empty.as_ref().unwrap().position().variant().game(), STANDARD);
}

#[test]
fn othello_quest_has_openings_passes_and_endings() {
    let game =
        |moves| format!(r#"{{"position":{{"startPos":"{BEFORE_A_PASS}","moves":[{moves}]}}}}"#);
    for (turns, last, ending) in [
        (r#"{"m":"-"},{"m":"e7","t":50},{"s":"WIN:TIMEUP"}"#, "H6 pass E7", "B+T"),
        (r#"{"m":"-"},{"s":"LOSE:DISCONNECT"}"#, "H6 pass", "B+F"),
    ] {
        let game = read(game(turns));
        assert!(moves(&game).ends_with(last) && result(&game) == ending, "{turns}");
    }
    for text in [
        format!("[{0},{0}]", game("")),
        format!("```json\n42[\"games\",{0},{0}]\n```", game("")),
        format!("{0}\n{0}", game("")),
    ] {
        assert_eq!(read_all(text, Hint::default()).iter().flatten().count(), 2);
    }
}

#[test]
fn a_table_has_a_column_of_moves() {
    for text in [
        "id,winner,moves\n1,1,f5d6\n2,-1,d3",
        "```csv\nid,winner,moves\n1,1,f5d6\n2,-1,d3\n```",
        "My games\n\nMoves;n_moves;Winner\n\"f5,d6\";2;black\n;;\nd3;1;white",
        "partie\twinner\tcoups\n1\t1.0\tf5 d6\n2\t-1.0\td3",
    ] {
        assert_eq!(outline(text), ["F5 D6", "D3"], "{text}");
        let results = read_all(text, Hint::default()).into_iter().map(|it| result(&it.unwrap()));
        assert_eq!(Vec::from_iter(results), ["B+", "W+"], "{text}");
    }
    assert_eq!(outline("1,1,f5d6\n2,1,\n3,0,d3"), ["F5 D6", "the row has no moves", "D3"]);
    assert_eq!(result(&read("winner,moves\n\u{2212}1,f5")), "W+");
    assert!(read("winner,moves\n2,f5").warnings[0].contains("winner \"2\" is not"));
    assert_eq!(outline("f5d6,c3x"), ["move 4: cannot read \"x\""]);
}

#[test]
fn wthor_has_games_and_may_be_cut_short() {
    let header = vec![20, 24, 1, 31, 4, 0, 0, 0, 0, 0, 0xE8, 7, 8, 0, 22, 0];
    let game =
        |moves: &[u8]| [&[0, 0, 1, 0, 0, 0, 33, 32], moves, &vec![0; 60 - moves.len()]].concat();
    let file = [header, game(&[56, 64, 33]), game(&[56, 99]), game(&[34]), vec![1; 9]].concat();
    let games = outline(&file);
    assert_eq!([&games[0], &games[2]], ["F5 D6 C3", "D3"]);
    assert!(games[1].starts_with("move 2: square 99") && games[3].contains("cut short"));
    let record = read(&file);
    assert_eq!(
        [&record.players[0], &record.header.date, &result(&record)],
        ["player 1", "2024", "B+2"]
    );
}

#[test]
fn a_move_that_may_be_cut_short_is_not_guessed() {
    for start in ["Piskvorky 15x15, 11:11, 0", "Ann\nBo"] {
        let read = format!("{start}\n8,8,0\n9,9,100\n10,1").parse::<crate::Record>();
        assert!(read.unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn a_resignation_keeps_its_margin_in_ggf() {
    let record: crate::Record = "(;GM[Othello]RE[-2.000:r]B[F5];)".parse().unwrap();
    assert!(crate::records::ggf::write(record).contains("RE[-2.000:r]"));
}
