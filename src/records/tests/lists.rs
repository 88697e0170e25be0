//! Lists of moves, and boards as text.

use super::*;

#[test]
fn transcripts_may_be_numbered_tagged_or_wrapped() {
    let tagged = "[Black \"Ann\"]\n[White \"Bo\"]\n1. F5 D6\n2. C3 D3\n33-31\n\n[Black \"Cy\"]\nd3";
    assert_eq!(outline(tagged), ["F5 D6 C3 D3", "D3"]);
    assert_eq!(read(tagged).players, ["Ann", "Bo"]);
    assert_eq!(outline("# two\n1. f5 d6\n2. c3 d3\n3. c4\n1. d3"), ["F5 D6 C3 D3 C4", "D3"]);
}

#[test]
fn a_list_is_told_by_all_its_moves() {
    for (text, variant) in [
        ("f5d6c3", "reversi 8x8"),
        ("g6e7d4d5c4c3", "gomoku 15x15"),
        ("g6e7d4e4d5g5", "reversi 10x10"),
        ("h8", "gomoku 15x15"),
        ("f5g6h7j1", "gomoku 15x15"),
        ("f5a1f4a2f3a3f2a4f1", "gomoku 15x15"),
        ("h8i9\nf5d6\nh8h9", "gomoku 15x15"),
    ] {
        assert_eq!(read(text).position().variant().to_string(), variant, "{text}");
    }
}

#[test]
fn a_slip_anywhere_in_a_transcript_is_reported() {
    let game = "f5d6c4d3c3f4f6f3e3b4g5g4b5h6e6e2c6g6h5h4h3h2g3c5b6f2e1a5a6a7a3d1";
    for index in 0..game.len() / 2 {
        for slip in ["h8", "e5", "j1", "a9"] {
            let text = format!("{}{slip}{}", &game[..2 * index], &game[2 * index + 2..]);
            // The game whole, and cut to as little as tells it.
            for text in [&text, &text[..(2 * index + 2).max(12)]] {
                let error = &outline(text)[0];
                assert!(error.contains("illegal in reversi"), "{text}: {error}");
            }
        }
    }
    for text in ["f5d9", "f5d6c9", "f5d6c3j1", "f5d6j3d3"] {
        assert!(outline(text)[0].contains("reversi 8x8 (assumed): the point is off"), "{text}");
    }
    assert!(outline("f5d6c3d3c9")[0].starts_with("move 5: c9 is illegal in reversi"));
    assert!(outline("f4d6c4d3c3")[0].starts_with("move 1: f4 is illegal in reversi"));
}

#[test]
fn a_name_may_follow_the_moves_but_hides_no_slip() {
    for name in ["Parallel Opening", "X-square (old)", "+2", "-1.5 even", "虎定石", "Black Widow"]
    {
        let game = read(format!("f5-d6 {name}"));
        assert_eq!((&*moves(&game), &*game.note(game.last_node()).comment), ("F5 D6", name));
    }
    for (rest, name) in [("= Ant", "Ant"), ("- Ant", "Ant"), (": Ant", "Ant"), ("0.0", "0.0")] {
        let game = read(format!("f5d6 {rest}"));
        assert_eq!((&*moves(&game), &*game.note(game.last_node()).comment), ("F5 D6", name));
    }
    for text in ["f5 d6 3", "f5 d6 cx", "f5 d6 ccc d3", "f5d6 c3xyz"] {
        assert!(outline(text)[0].contains("cannot read"), "{text}");
    }
}

#[test]
fn a_message_gives_all_its_moves_and_keeps_its_words() {
    for text in [
        "I played f5d6c3d3 c4 f4 today",
        "I played 1. f5 d6 2. c3 d3 3. c4 f4 today",
        "I played this today!\nｆ５，ｄ６->c3d3c4f4。\nSent from my phone",
    ] {
        assert_eq!(outline(text), ["F5 D6 C3 D3 C4 F4"], "{text}");
        assert!(read(text).header.remarks.contains("today"), "{text}");
    }
    assert_eq!(outline("f5d6\nBlack: Ann\nNotes: f5 f6\nd6 was bad"), ["F5 D6"]);
    assert_eq!(outline("f5 d6\nfx d6").len(), 2);
    assert_eq!(outline("I played f5d6c3d3 c4x f4"), ["move 6: cannot read \"x f4\""]);
}

#[test]
fn a_scoresheet_has_each_number_once() {
    for text in [
        "2 1 . .\n3 O X .\n. X O .\n. . . .",
        "  a b c d\n1 2 1 . . 1\n2 3 O X . 2\n3 . X O . 3\n4 . . . . 4",
        "2,1,,\n3,,,\n,X,O,\n,,,\n",
        "02 01 00 00\n03 () ## 00\n00 ⚫ ⚪ 00\n00 00 00 00",
        "2 1 - -\n3 -\n- -\n- - - -",
    ] {
        assert_eq!(outline(text), ["B1 A1 A2"], "{text}");
    }
    let sheet = |first| outline(format!("{first} 1 . .\n3 O X .\n. X O .\n. . . ."));
    assert_eq!(sheet(4), ["move 2: no square has its number"]);
    assert!(sheet(1)[0].starts_with("move 1: "));
}

#[test]
fn lines_are_one_game_only_if_they_can_be_nothing_else() {
    for text in ["f5\nd6\nc3\nd3", "f5 d6\nc3 d3", "f5d6c3\nd3"] {
        let expected: &[_] =
            if text.starts_with("f5d6") { &["F5 D6 C3", "D3"] } else { &["F5 D6 C3 D3"] };
        assert_eq!(outline(text), expected);
    }
    for text in ["h8\ni9\nh9", "0,0\n1,1\n0,1"] {
        assert!(read(text).warnings[0].starts_with("3 games of one move each"));
    }
    assert_eq!(read("h8\nh8i9").warnings, [""; 0]);
}

#[test]
fn a_board_may_be_in_one_line_in_groups_or_in_rows() {
    let expected = read("-----OX--XXX---- O").into_position();
    assert_eq!((expected.side(), expected.grid().count(Colour::Black)), (Colour::White, 4));
    for text in [
        "-----OX--XXX----O",
        "-----OX--XXX----, White to move",
        ".... .o*. .***  .... w;",
        "-----OX--XXX---- white; % a comment",
        "----\n-OX-\n-XXX\n----\nO",
        "- - - -\n- O X -\n\n- X X X\n- - - - White",
        "  A B C D\n1 - - - - 1\n2 - O X - 2\n3 - X X X 3\n4 - - - - 4\n  A B C D\nO to move",
        "4 |-|-|-|-|\n3 |-|X|X|X|\n2 |-|O|X|-|\n1 |-|-|-|-|\nO",
    ] {
        let games = read_all(text, Hint::default()).into_iter();
        assert_eq!(
            Vec::from_iter(games.map(|it| it.unwrap().into_position())),
            std::slice::from_ref(&expected),
            "{text}"
        );
    }
    for moves in ["O b4", "Ob4", "O;B4", "White 1. b4"] {
        assert_eq!(outline(format!("-----OX--XXX---- {moves}")), ["B4"], "{moves}");
    }
    assert_eq!(outline("----\n-OX-\n-XXX\n----\nO\n\n----\n-OX-\n-XO-\n----\nX b1"), ["", "B1"]);
    assert!(
        matches!(&outline("----\n-OX-\n-XXX\n----")[..], [error] if error.contains("side to move"))
    );
}

#[test]
fn a_gomoku_board_in_rows_keeps_its_picture() {
    let game = read("X----\n-----\n-----\n-----\n----O\nBlack").into_position();
    let stones = game.grid().stones().map(|(point, colour)| format!("{point} {colour}"));
    assert_eq!(Vec::from_iter(stones), ["E1 white", "A5 black"]);
}

#[test]
fn the_position_before_a_stone_has_its_player_to_move() {
    let game = read(format!("{BEFORE_A_PASS}e7"));
    let before = |number| {
        game.clone().before_stone(std::num::NonZero::new(number)).ok().map(|game| moves(&game))
    };
    assert_eq!([before(1), before(3)], [Some(String::new()), Some("F5 F6".to_owned())]);
    assert!(before(9).unwrap().ends_with("H6 pass") && before(10).unwrap().ends_with("E7"));
    assert_eq!(before(11), None);
}
