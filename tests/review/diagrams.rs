//! Diagrams of one position.

use flipfive::{Diagram, Position};
use quick_xml::events::Event;

use crate::common::{Folder, REVERSI};

/// How many stones of each colour a diagram of Reversi shows, by their radius.
fn discs(svg: &str) -> [usize; 2] {
    ["#111", "#fff"].map(|paint| svg.matches(&format!("r='19.8' fill='{paint}'")).count())
}

#[test]
fn convert_draws_the_position_before_a_move() {
    let folder = Folder::new().with("two", "f5d6\nf5f6\n");
    folder.ok("convert f5d6c3 --move 2 -o a.SVG");
    let svg = folder.read("a.SVG");
    assert!(discs(&svg) == [4, 1] && svg.contains(">White to move<"), "{svg}");
    folder.ok(&format!("convert {REVERSI} --numbers -o b.svg"));
    let svg = folder.read("b.svg");
    assert!(svg.contains(">60<") && svg.contains("has won by"), "{svg}");

    folder.refuses("convert two -o c.svg", "choose it with --only");
    folder.refuses("convert two --numbers", "is for a diagram");
    assert!(!folder.run("convert f5 --move 9 -o c.svg").success());
    assert!(!folder.path("c.svg").exists());
}

#[test]
fn a_forced_pass_is_said() {
    let position: Position = "reversi 4x4 XO-------------- O".parse().unwrap();
    assert!(Diagram::new(&position).to_string().contains(">White passes, Black to move<"));
}

#[test]
fn labels_and_captions_stay_text() {
    let text = "</text><script>&\u{1}";
    for game in ["reversi f5", "renju h8", "tictactoe b2"] {
        let position: Position = game.parse().unwrap();
        let points = ["a1", "v22", &game[game.len() - 2..]].map(|name| name.parse().unwrap());
        let diagram = Diagram::new(&position).caption(text);
        let svg = points.into_iter().fold(diagram, |it, point| it.label(point, text)).to_string();
        assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;&amp; <").count(), 4, "{svg}");
        let mut reader = quick_xml::Reader::from_str(&svg);
        while reader.read_event().unwrap() != Event::Eof {}
    }
}
