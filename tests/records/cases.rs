//! The files in `cases/`, each of which was once misread or refused.

use crate::common::{Exit, Folder, fixture, objects, quoted};

fn run(command: &str, name: &str, flags: &str) -> Exit {
    let path = quoted(fixture("records/cases").join(name));
    Folder::new().run(&format!("{command} {path} {flags}"))
}

/// Each game as SGF on one line, from its size on.
fn games(run: &Exit) -> String {
    let games = run.stdout.split("(;GM[").skip(1);
    games.map(|game| game[game.find("SZ[").unwrap()..].replace('\n', "")).collect()
}

#[test]
fn each_case_is_read_rightly() {
    const NAMES: &str = "PB[Black player]PW[White player]";
    const NINE_MOVES: &str = ";B[dc];W[cc];B[bc];W[db];B[ea];W[df];B[dg];W[ec];B[fd]";
    for (name, flags, expected) in [
        ("edax-board-and-moves.txt", "", "SZ[8]AB[ed][de][ee][fe]AW[dd]PL[W];W[df];B[cc];W[dc])"),
        ("result-tag.pgn", "", "SZ[8]@RE[W+];B[fe];W[df];B[cc];W[dc])"),
        (
            "0102AaBb02.rec",
            "",
            "SZ[20]RU[gomoku]PB[Second engine]PW[First engine];B[kk]MT[0.015];W[jj]MT[0.64]\
             ;B[kj]MT[0.016];W[ki]MT[0.641])",
        ),
        ("b-plus-draw.sgf", "", "SZ[15]RU[renju]@RE[0];B[hh];W[hg];B[hi];W[gg])"),
        ("setup-no-pl.sgf", "", "SZ[15]RU[renju]@AB[gi][ii][hh]AW[ih][hg]PL[W])"),
        ("edax-unfinished.ggf", "", "SZ[8]@PC[Edax];B[fe];W[df])"),
        ("edax-fen.pgn", "", "SZ[8]@AB[aa][ed][de]AW[dd][ee]PL[B];B[fe];W[df];B[cc])"),
        ("comment-before-move.sgf", "", "SZ[15]RU[gomoku];B[hh];W[ii]BM[1]C[too slow])"),
        ("decimal-margin.sgf", "", "SZ[8]RE[B+12];B[fe];W[df])"),
        ("declared-gb2312.sgf", "", "SZ[15]RU[gomoku]PB[郑伟];B[hh])"),
        (
            "big5-names.sgf",
            "--encoding big5",
            "SZ[15]RU[renju]PB[黑方棋手]PW[白方棋手];B[hh];W[hg])",
        ),
        (
            "shift-jis-comment.sgf",
            "--encoding shift_jis",
            "SZ[15]RU[renju]@;B[hh]C[表];W[hg];B[hi];W[gg])",
        ),
        ("variations.sgf", "", "SZ[15]RU[renju];B[hh](;W[hg];B[hf])(;W[ig];B[jf])(;W[ii]))"),
        ("opening-rule-as-ru.sgf", "", "SZ[15]RU[renju]OR[Tarannikov];B[hh];W[hg];B[hi])"),
        ("short-name-files/WTH_2024.wtb", "", "SZ[8]@EV[Some open]DT[2024]RE[B+64]&)"),
        ("gm5.sgf", "", "SZ[15]RU[renju]@;B[hh];W[ig];B[ii])"),
        ("fifth-moves.sgf", "", "SZ[15]RU[renju]SW[NO]@5A[gg][ii];B[hh];W[hg];B[jf])"),
        ("status-line.rec", "", "SZ[20]RU[gomoku]PB[First engine]PW[Second engine];B[kk];W[ll])"),
        (
            "playok-gomoku.txt",
            "",
            "SZ[15]RU[gomoku]SW[NO]@PC[PlayOK]RE[W+];B[hh];W[ig];B[ji];W[gi];B[ii];W[hi])",
        ),
        (
            "playok-opens-at-f5.txt",
            "",
            "SZ[15]RU[gomoku]@PC[PlayOK]RE[W+];B[fk];W[gj];B[hi];W[gl])",
        ),
        (
            "playok-renju.txt",
            "",
            "SZ[15]RU[renju]SW[NO]@PC[kurnik]RE[B+]5A[gi];B[hh];W[ig];B[jh];W[ih];B[ii];W[jg])",
        ),
        ("edax-comment.pgn", "", "SZ[8]@PC[edax]RE[B+64]&C[Black player wins 64-0])"),
        (
            "games.csv",
            "",
            "SZ[8]RE[B+64]GC[game_id: 1001]&)SZ[8]RE[W+]GC[game_id: 1002];B[fe];W[df];B[cc];W[dc])",
        ),
        ("resign.sgf", "", "SZ[15]RU[gomoku]@RE[B+R];B[hh];W[hg];B[hi])"),
        ("stray-line.sgf", "", "SZ[15]RU[renju];B[hh];W[hg])"),
        ("setup-after-moves.sgf", "", "SZ[15]RU[renju];B[hh];W[hg];AB[aa]PL[W];W[gg])"),
        ("three-moves.lib", "", "SZ[15]RU[renju];B[hh];W[ig];B[hg])"),
        ("three-moves.sav", "", "SZ[15]RU[gomoku];B[hh];W[ig];B[hg])"),
        ("three-moves.rif", "", "SZ[15]RU[renju]@RE[0]GC[RenjuNet game: 1];B[hh];W[ig];B[hg])"),
        ("othello-quest.json", "", "SZ[8]@RE[W+R];B[fe];W[df])"),
    ] {
        let run = run("convert", name, flags);
        assert_eq!(games(&run), expected.replace('@', NAMES).replace('&', NINE_MOVES), "{name}");
        let is_quiet = run.stderr.lines().all(|line| line.contains(": assumed "));
        assert!(run.code == Some(0) && is_quiet, "{name}: {run:?}");
    }
    assert!(run("convert", "decimal-margin.sgf", "--to ggf").stdout.contains("RE[+12.000]"));
}

#[test]
fn what_cannot_be_known_gets_one_message() {
    for (name, code, message, moves) in [
        ("one-move-a-line.txt", 0, "5 games of one move each were read", 5),
        ("big5-names.sgf", 0, "not UTF-8", 2),
        ("shift-jis-comment.sgf", 0, "with --encoding", 4),
        ("mistyped-transcript.txt", 1, "move 2: e5 is illegal in reversi", 0),
    ] {
        let run = run("convert", name, "");
        let messages =
            Vec::from_iter(run.stderr.lines().filter(|line| !line.contains(": assumed ")));
        assert!(matches!(messages[..], [only] if only.contains(message)), "{run:?}");
        let read = run.stdout.matches(";B[").count() + run.stdout.matches(";W[").count();
        assert_eq!((run.code, read), (Some(code), moves), "{run:?}");
    }
}

#[test]
fn a_position_is_the_same_in_solve_and_in_convert() {
    for (name, empties) in
        [("board-then-black.txt", 4), ("board-in-rows.txt", 4), ("fifty-moves.txt", 10)]
    {
        let folder = Folder::new().with("obf", run("convert", name, "--to obf").stdout);
        let expected = &folder.json("solve obf --threads 1")[0];
        let solved = objects(&run("solve", name, "--json --threads 1").stdout);
        let [solved] = &solved[..] else { panic!("{name}") };
        assert_eq!([&solved["empties"], &expected["empties"]], [empties; 2], "{name}");
        assert_eq!(solved["score"], expected["score"], "{name}");
    }
    let board = format!("{}{}---- X;\n", "X".repeat(32), "O".repeat(28));
    for name in ["board-then-black.txt", "board-in-rows.txt"] {
        assert_eq!(run("convert", name, "--to obf").stdout, board);
    }
}

#[test]
fn name_files_are_skipped_among_games() {
    let folder = Folder::new();
    for name in ["WTH.JOU", "WTH.TRN", "WTH_2024.wtb"] {
        let case = fixture("records/cases/short-name-files").join(name);
        std::fs::copy(case, folder.path(&name.to_lowercase())).unwrap();
    }
    let run = folder.run("convert wth.jou wth.trn wth_2024.wtb");
    assert!(
        run.code == Some(0) && run.stderr.is_empty() && run.stdout.contains("Black player"),
        "{run:?}"
    );
    assert!(folder.run("convert wth.jou").stderr.contains("it holds names"));
}
