//! Screen tests: keys and clicks go in, and the characters on the screen are checked.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::style::Color;

use super::worker::JobResult;
use super::*;
use crate::engine::{Engine, EngineError, Setting};
use crate::games::Game;
use crate::search::Stop;

const PEOPLE: Option<Colour> = None;
const ENGINE_WHITE: Option<Colour> = Some(Colour::White);

struct Harness {
    app: App,
    terminal: Terminal<TestBackend>,
    engine: Engine,
}

impl Harness {
    fn new(game: &str, size: usize, engine: Option<Colour>) -> Self {
        let variant = Variant::new(game.parse().unwrap(), size).unwrap();
        let session =
            Session::new(Position::new(variant), Players { engine, ..Players::default() });
        let mut engine = Engine::new(variant);
        for (name, value) in [("threads", "1"), ("hash", "1"), ("nodes", "500"), ("seed", "1")] {
            engine.set(Setting::parse(name, value).unwrap()).unwrap();
        }
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { app: App::new(session, variant.into(), Theme::Plain), terminal, engine }
    }

    fn keys(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().for_each(|&key| self.app.input(&Event::Key(key.into())));
        self
    }

    /// Types each line and Enter. Commas separate the lines.
    fn enter(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(',') {
            self.keys(&line.chars().map(KeyCode::Char).chain([KeyCode::Enter]).collect::<Vec<_>>());
        }
        self
    }

    fn click_at(&mut self, column: usize, row: usize) -> &mut Self {
        let (column, row) = (column as u16, row as u16);
        let modifiers = KeyModifiers::NONE;
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.app.input(&Event::Mouse(MouseEvent { kind, column, row, modifiers }));
        self
    }

    /// Clicks on the first place where the screen shows `text`.
    fn click(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.find(text);
        self.click_at(column, row)
    }

    fn find(&mut self, text: &str) -> (usize, usize) {
        let rows = self.rows();
        let column = |row: &String| Some(row[..row.find(text)?].chars().count());
        let found = rows.iter().enumerate().find_map(|(y, row)| Some((column(row)?, y)));
        found.unwrap_or_else(|| panic!("no {text:?} in\n{}", rows.join("\n")))
    }

    /// Lets the engine answer until it is asked nothing more.
    fn wait(&mut self) -> &mut Self {
        while let Some(job) = self.app.job() {
            self.app.on_result(job.run(self.engine.searcher_mut(), Stop::default(), &|_| ()));
        }
        self
    }

    fn rows(&mut self) -> Vec<String> {
        let buffer = self.terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer;
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    /// Compares the whole screen, less its margins.
    #[track_caller]
    fn is(&mut self, expected: &str) {
        let rows = self.rows();
        let indent = |row: &String| row.chars().take_while(|&c| c == ' ').count();
        let margin = rows.iter().map(indent).min().unwrap();
        let rows: Vec<&str> = rows.iter().map(|row| row[margin..].trim_end()).collect();
        let screen = rows.join("\n");
        let screen = screen.trim_matches('\n');
        assert!(screen == expected.trim_matches('\n'), "the screen is\n{screen}");
    }
}

#[test]
fn the_first_screen_chooses_a_game_by_keys_or_by_mouse() {
    use KeyCode::{Down, Enter, Left, Right};
    let mut tui = Harness::new("reversi", 8, ENGINE_WHITE);
    tui.app.open_menu();
    tui.is(include_str!("screens/menu.txt"));
    tui.keys(&[Right, Down, Left, Down, Right, Down, Left, Enter]);
    tui.shows("gomoku 14x14").shows("Black  level 9").shows("thinking");
    tui.click("[new]").click("gomoku").click("the engine starts").click("[ Start ]");
    tui.shows("standard 15x15").shows("Black to move.");
}

#[test]
fn reversi_shows_legal_moves_counts_and_the_last_move() {
    Harness::new("reversi", 8, PEOPLE).enter("F5,6d").is(include_str!("screens/reversi.txt"));
}

#[test]
fn a_forced_pass_is_announced_and_undone_with_its_move() {
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    assert!(!tui.enter("d3,c3,b3,b2,f5,a3,a1").app.take_bell());
    let before = tui.rows();
    tui.enter("c1").shows("Black has no move and passes.").shows("White to move.");
    assert!(tui.app.take_bell());
    assert_eq!(tui.enter("u").rows(), before);
}

#[test]
fn renju_shows_and_refuses_forbidden_points() {
    let mut tui = Harness::new("renju", 15, PEOPLE);
    tui.enter("h8,a1,i8,a3,j9,a5,j10,o15,j8").is(include_str!("screens/renju.txt"));
}

#[test]
fn a_win_shows_its_line_rings_and_offers_another_game() {
    let mut tui = Harness::new("tictactoe", 3, PEOPLE);
    tui.enter("a1,a2,b2,a3,c3").is(include_str!("screens/won.txt"));
    assert!(tui.app.take_bell());

    let mut tui = Harness::new("tictactoe", 3, ENGINE_WHITE);
    for _ in 0..5 {
        tui.enter("hint").wait().shows("[?]").enter("").wait();
    }
    tui.shows("A draw.")
        .enter("")
        .shows("not saved")
        .enter("")
        .shows("X  level 10")
        .shows("O  you")
        .shows("thinking");
}

#[test]
fn an_overline_is_no_part_of_the_winning_line_in_standard_gomoku() {
    let moves = "a5,a9,b5,c9,c5,e9,e5,g9,f5,i9,d1,i1,d2,i3,d3,i5,d4,i7,d5";
    for (game, row) in [("standard", " X X X*X*X X "), ("gomoku", "*X*X*X*X*X*X*")] {
        Harness::new(game, 9, PEOPLE).enter(moves).shows("Black wins.").shows(row);
    }
}

#[test]
fn typing_arrows_and_clicks_reach_the_same_point() {
    use KeyCode::{Char, Left, Up};
    for (game, size, name) in [("reversi", 8, "d3"), ("gomoku", 15, "g10")] {
        let mut typed = Harness::new(game, size, PEOPLE);
        let (column, row) = typed.enter(name).find("(X)");
        let mut clicked = Harness::new(game, size, PEOPLE);
        clicked.rows();
        assert_eq!(clicked.click_at(column + 1, row).rows(), typed.rows());
        let mut steered = Harness::new(game, size, PEOPLE);
        assert_eq!(steered.keys(&[Up, Up, Up, Left, Char(' ')]).find("[X]"), (column, row));
    }
}

#[test]
fn a_bad_move_says_why_and_changes_nothing() {
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    let start = tui.rows();
    tui.enter("a1").shows("A1: it flips no disc").enter("d4").shows("D4: the point is taken");
    tui.enter("j9").shows("off the board").enter("u").shows("no move to take back");
    for text in ["z1", "a0", "e999", "é6", "undo x", &"x".repeat(5000)] {
        tui.enter(text).shows("neither a point");
    }
    assert_eq!(tui.enter("r").rows(), start);
}

#[test]
fn an_answer_to_a_move_that_was_taken_back_is_dropped() {
    let mut tui = Harness::new("tictactoe", 3, ENGINE_WHITE);
    let start = tui.rows();
    let stale =
        tui.enter("a1").app.job().unwrap().run(tui.engine.searcher_mut(), Stop::default(), &|_| ());
    tui.enter("b1").shows("Wait for the engine").enter("undo,c1").app.on_result(stale);
    tui.shows("thinking").wait().shows("Last move: O (B2)");
    assert_eq!(tui.enter("undo").rows(), start);
}

#[test]
fn a_failed_search_is_reported_and_can_be_tried_again() {
    let mut tui = Harness::new("tictactoe", 3, Some(Colour::Black));
    let job = tui.app.job().unwrap();
    tui.app.on_result(JobResult { job, result: Err(EngineError::Resources("no memory".into())) });
    tui.wait().shows("no memory").enter("").wait().shows("Your move.");
}

#[test]
fn a_saved_game_resumes_with_its_players() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a game.sgf");
    let [save, load] = ["save", "load"].map(|command| format!("{command} {}", file.display()));
    for (game, size, engine, moves) in [
        ("reversi", 8, PEOPLE, "d3,c3,b3,b2,f5,a3,a1,c1"),
        ("caro-exact", 22, PEOPLE, "v22,a2"),
        ("tictactoe", 3, Some(Colour::Black), "a2"),
    ] {
        let mut tui = Harness::new(game, size, engine);
        let before = tui.wait().enter(moves).wait().rows();
        tui.enter(&save).shows("Saved.").enter("s").shows("Saved.");
        assert_eq!(Harness::new("gomoku", 9, ENGINE_WHITE).enter(&load).rows(), before);
        std::fs::remove_file(&file).unwrap();
    }
}

#[test]
fn nothing_is_destroyed_without_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "<notes>").unwrap();
    let [save, load] =
        ["save", "load"].map(|command| format!("{command} {}", file.path().display()));
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    assert!(!tui.enter("f5,q").shows("not saved").app.has_quit());
    tui.enter(&load).shows("not saved").enter(&load).shows("sgf,").shows("Black (F5)");
    tui.enter(&save).shows("This replaces");
    assert_eq!(std::fs::read(&file).unwrap(), b"<notes>");
    assert!(tui.enter(&save).shows("Saved.").enter("q").app.has_quit());

    let mut tui = Harness::new("reversi", 8, PEOPLE);
    let ctrl_c = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    tui.enter("f5").app.input(&Event::Key(ctrl_c));
    assert!(!tui.shows("not saved").app.has_quit());
    tui.app.input(&Event::Key(ctrl_c));
    assert!(tui.app.has_quit());

    let mut tui = Harness::new("reversi", 8, PEOPLE);
    let ctrl_d = Event::Key(KeyEvent::new(KeyCode::Char('d'), KeyModifiers::CONTROL));
    tui.enter("f5").app.input(&ctrl_d);
    assert!(!tui.shows("not saved").app.has_quit());
    tui.app.open_menu();
    tui.app.input(&ctrl_d);
    assert!(tui.app.has_quit());
}

#[test]
fn another_programs_record_is_read_as_the_flags_say_and_is_no_file_to_save_to() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "h8i9\nh8h9\n").unwrap();
    let mut tui = Harness::new("renju", 15, PEOPLE);
    tui.enter(&format!("load {}", file.path().display())).shows("renju 15x15").shows("assumed");
    tui.enter("load").shows("Type load and a file name.");
}

#[test]
fn saving_to_a_collection_keeps_its_other_games() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "h8i9\nH8 H9\n").unwrap();
    let [load, save] =
        ["load", "save"].map(|command| format!("{command} {}", file.path().display()));
    let mut tui = Harness::new("renju", 15, PEOPLE);
    tui.enter(&load).enter("a1").enter(&save).enter(&save).shows("Saved.");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "h8i9a1\nH8 H9\n");
}

/// A folder with one file, and the commands that load and save it.
fn stored(name: &str, text: &str) -> (tempfile::TempDir, impl Fn() -> String + use<>, [String; 2]) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    std::fs::write(&file, text).unwrap();
    let commands = ["load", "save"].map(|command| format!("{command} {}", file.display()));
    (folder, move || std::fs::read_to_string(&file).unwrap(), commands)
}

#[test]
fn playing_on_and_saving_keeps_the_names_comments_and_variations() {
    for names in ["PB[Ann]PW[Bo]", "PB[Player]PW[Player]"] {
        for tree in [";W[df]C[mine]", "(;W[df]C[mine])(;W[ff])"] {
            let other = "(;GM[2];B[dc])";
            let (_folder, read, [load, save]) =
                stored("t.sgf", &format!("(;GM[2]{names};B[fe]{tree})\n{other}"));
            let mut tui = Harness::new("reversi", 8, PEOPLE);
            tui.enter(&load).enter("c3").enter(&save).shows("This changes game 1");
            tui.enter(&save).shows("Saved.");
            let text = read();
            assert!(text.contains(names) && text.contains("W[df]C[mine]"), "{text}");
            assert!(text.contains("B[cc]") && text.ends_with(other), "{text}");
            assert_eq!(text.contains("W[ff]"), tree.contains("W[ff]"), "{text}");
        }
    }
}

#[test]
fn a_collection_or_a_tree_is_not_replaced_by_another_game() {
    for text in ["(;GM[2];B[fe])(;GM[2];B[dc])", "(;GM[2](;B[fe])(;B[dc]))"] {
        let (_folder, read, [load, save]) = stored("t.sgf", text);
        for before in ["e6", &format!("{load},restart,e6"), &format!("{load},edit,a1")] {
            let mut tui = Harness::new("reversi", 8, PEOPLE);
            tui.enter(before).enter(&save).enter(&save).enter(&save).shows("name.");
            assert_eq!(read(), text);
        }
    }
}

#[test]
fn moves_that_the_format_left_out_still_count_as_unsaved() {
    let (_folder, read, [load, save]) = stored("t.txt", "f5d6\n");
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    tui.enter(&load).enter("back,f6").enter(&save).enter(&save).shows("the main line");
    assert!(read() == "f5d6\n" && !tui.enter("quit").app.has_quit());
}

#[test]
fn a_warning_is_shown_together_with_an_assumed_rule() {
    let (_folder, _, [load, _]) = stored("t.sgf", "(;GM[4]SZ[15];B[hh];B[hi])");
    Harness::new("reversi", 8, PEOPLE).enter(&load).shows("assumed").shows("In the");
}

#[test]
fn every_board_fits_80_by_24_and_a_smaller_window_says_so() {
    for game in Game::all() {
        for size in game.profile().sizes.all() {
            let mut tui = Harness::new(game.name(), size.into(), PEOPLE);
            tui.shows("[quit]");
            for (width, height) in [(0, 0), (1, 1), (55, 18), (300, 100), (70, 5)] {
                tui.terminal.backend_mut().resize(width, height);
                tui.rows();
                tui.click_at(0, 0);
            }
            tui.shows("The window is too small: it is 70x5");
        }
    }
}

#[test]
fn the_plain_theme_uses_no_colour() {
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    tui.enter("f5").rows();
    let cells = &tui.terminal.backend().buffer().content;
    assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn an_opening_rule_is_played_step_by_step_and_saved() {
    let under_soosyrv = |engine| {
        let tui = Harness::new("renju", 15, engine);
        Harness {
            app: tui.app.with_opening_rule(Some(crate::position::OpeningRule::SOOSYRV8)),
            ..tui
        }
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf").display().to_string();
    let mut tui = under_soosyrv(PEOPLE);
    tui.enter("a1").shows("A1: stone 1 must be on the");
    tui.enter("h8,h9,h10").shows("White to move").shows("Now swap or keep");
    tui.enter("swap,h11,9").shows("be 1 to 8").enter(&format!("2,save {file}"));
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    tui.enter(&format!("load {file}")).shows("Fifth moves: 2.");
    tui.enter("keep,g8,i8").shows("symmetric").enter("g9").shows("Now choose a fifth move");
    tui.enter("a1").shows("not offered").enter("g9").shows("Last move: Black (G9)");
    tui.enter("undo").shows("5 marks an offered move");

    // The engine takes Black, so that the person must place the fourth stone.
    let mut tui = under_soosyrv(ENGINE_WHITE);
    tui.enter("h8,h9,j10").wait().shows("Colours were swapped").shows("White  you");
    tui.enter("undo").shows("Black  you").enter("j10").wait().enter("a1,1").wait();
    tui.shows("Black  level 10").shows("Now choose a fifth move");
}

#[test]
fn a_loaded_game_is_stepped_through_with_its_variations_and_players() {
    use KeyCode::{End, Home, PageDown, Tab};
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;GM[2]PB[Ann]PW[Bo];B[fe](;W[df];B[cc])(;W[ff]C[The diagonal]))")
        .unwrap();
    let mut tui = Harness::new("renju", 15, ENGINE_WHITE);
    tui.enter(&format!("load {}", file.path().display())).shows("Ann - Bo");
    tui.enter("back").shows("White  Bo").shows("1.F5 [2.D6*] 3.C3");
    tui.keys(&[Tab]).shows("1.F5 [2.F6*]").shows("The diagonal");
    tui.enter("game").shows("[1.F5] 2.D6* 3.C3").keys(&[End]).shows("[3.C3]");
    tui.keys(&[Home]).enter("b").shows("This is the start.").keys(&[PageDown]).shows("[1.F5]");
    assert_eq!(tui.enter("move 3").shows("[2.D6*]").app.job(), None);
}

#[test]
fn tried_moves_leave_the_game_as_it_was_and_are_saved_as_variations() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("study.sgf");
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    tui.enter("f5,d6,c3,back,back,f6,e6").shows("[3.E6]").enter("game").shows("[1.F5] 2.D6*");
    tui.enter("play").shows("not saved").enter("move 9,play").shows("player 1").shows("[3.C3]");
    tui.enter(&format!("back,save {}", file.display()));
    assert!(std::fs::read_to_string(&file).unwrap().contains("(;W[ff];B[ef])"));
    assert!(tui.enter("quit").app.has_quit());
}

#[test]
fn moves_are_pasted_whole_or_not_at_all() {
    let mut tui = Harness::new("reversi", 8, ENGINE_WHITE);
    tui.enter("f5d6").shows("[2.D6]").enter("3. c3 4. d3").shows("[4.D3]");
    tui.enter("c4a1").shows("A1: it flips no").shows("[4.D3]");
    tui.enter("f5f6").shows("do not fit here").shows("[2.F6*]");
    tui.enter("play").shows("Black  you").enter("level 3").shows("White  level 3");
}

#[test]
fn a_position_is_set_up_analysed_and_played_from() {
    let mut tui = Harness::new("tictactoe", 3, ENGINE_WHITE);
    tui.enter("turn").shows("Type edit first");
    tui.enter("edit,a1,b1,a3,a3,b3,b3,c2,c2,c2,turn").shows("O to move.");
    tui.enter("edit,analyse").wait().shows("a C3  +M1").shows("│ O │ O │+M1│");
    tui.enter("play").shows("O  you").enter("c3").shows("You win.");
}

#[test]
fn live_analysis_values_each_move_and_graphs_the_line() {
    let mut tui = Harness::new("reversi", 4, PEOPLE);
    tui.enter("b1a1,back,back,analyse").wait().shows("│   │-10│   │").shows("Depth 12:");
    tui.shows("▆").shows("^").enter("analyse").shows("│   │ + │   │");
}

#[test]
fn help_names_every_command_and_any_key_closes_it() {
    let mut tui = Harness::new("reversi", 8, PEOPLE);
    tui.enter("he");
    for word in ["undo", "variation", "analyse", "edit", "level N", "move N", "quit"] {
        tui.shows(word);
    }
    tui.keys(&[KeyCode::Esc]).shows("Black to move.");
}
