//! Runs the commands of docs/coaching.md.

use std::fs;

use crate::common::Folder;
use crate::common::wthor::{games_file, players_file};
use crate::exercises::endgame;

const PAGE: &str = include_str!("../../docs/coaching.md");
/// The commands that search, which are given small limits here.
const SEARCHES: [&str; 4] = ["analyze", "book learn", "book grow", "fourth-moves"];

#[test]
fn the_commands_lead_from_a_database_to_a_worksheet() {
    // Marc Tastet loses both with White. They stop early, since endgames are solved at any limit.
    let game = |squares: [u8; 6]| [&[0, 0, 1, 0, 0, 0, 40, 0], &squares[..], &[0; 54]].concat();
    let games = [game([56, 64, 33, 34, 43, 46]), game([56, 64, 33, 57, 63, 53])];
    let folder = Folder::new();
    fs::create_dir(folder.path("wthor")).unwrap();
    folder.write("wthor/WTHOR.JOU", players_file(&["Tastet Marc", "Bo"]));
    folder.write("wthor/WTH_2025.wtb", games_file(2025, games.iter()));
    folder.write("mine.sgf", endgame().replace("(;", "(;PB[Bo]PW[Ann]"));

    let page = PAGE.replace('\r', "");
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands = Vec::from_iter(blocks.flat_map(str::lines));
    assert!(commands.len() >= 8);
    let mut printed = String::new();
    for command in commands {
        let arguments = command.strip_prefix("flipfive ").unwrap();
        let mut arguments = arguments.replace("wthor/*", "wthor/WTHOR.JOU wthor/WTH_2025.wtb");
        if SEARCHES.iter().any(|name| arguments.starts_with(name)) {
            arguments += " --depth 1 --hash 2";
        }
        let run = folder.run(&arguments);
        let has_found_nothing = run.stdout.starts_with("Found 0") || run.stderr.contains(" no ");
        assert!(run.success() && !has_found_nothing, "{command}: {run:?}");
        printed += &run.stdout;
    }
    assert!(
        printed.contains("Tastet Marc, 2 games of reversi: won 0, drew 0, lost 2"),
        "{printed}"
    );
    assert!(folder.read("worksheet.html").contains("<h1>Exercises for Ann</h1>"));
    assert!(folder.read("problems.sgf").contains("PL[W]"));
    assert!(folder.read("diagram.svg").contains("White to move"));
}
