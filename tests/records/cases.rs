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
        ("fifth-moves.sgf", "", "SZ[15]RU[renju]SW[NO]@FM[gg][ii];B[hh];W[hg];B[jf])"),
        ("status-line.rec", "", "SZ[20]RU[gomoku]PB[First engine]PW[Second engine];B[kk];W[ll])"),
        (
            "playok-gomoku.txt",
            "",
            "SZ[15]RU[standard]OR[swap2]SW[NO]@PC[PlayOK]RE[W+]OS[place H8 I9 J7 keep];B[hh];W[ig];B[ji];W[gi];B[ii];W[hi])",
        ),
        (
            "playok-opens-at-f5.txt",
            "",
            "SZ[15]RU[standard]@PC[PlayOK]RE[W+];B[fk];W[gj];B[hi];W[gl])",
        ),
        (
            "playok-renju.txt",
            "",
            "SZ[15]RU[renju]SW[NO]@PC[kurnik]RE[B+]FM[gi];B[hh];W[ig];B[jh];W[ih];B[ii];W[jg])",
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
        (
            "resaved-as-utf8.sgf",
            "--encoding utf-8",
            "SZ[15]RU[renju];B[hh]C[好];W[hi]C[ok];B[gg];W[ii])",
        ),
        (
            "says-utf8-is-gbk.sgf",
            "--encoding gbk",
            "SZ[15]RU[renju]LB[hh:中心];B[hh]C[开局];W[ih])",
        ),
        ("no-semicolons.sgf", "", "SZ[15]RU[renju];B[hh]C[about the game];W[hi];B[gj];W[gh])"),
        ("root-without-semicolon.sgf", "", "SZ[15]RU[renju]PB[Ann];B[hh];W[hi])"),
        ("chinese-date.sgf", "", "SZ[15]RU[renju]DT[2023-06-09];B[hh];W[hg])"),
        ("move-time.rec", "", "SZ[20]RU[gomoku]PB[Ann]PW[Bob];B[jj]MT[1.64];W[ii]MT[0.672])"),
        ("full-width.txt", "", "SZ[8];B[fe];W[df];B[cc];W[dc])"),
        ("underscores.txt", "", "SZ[15]RU[gomoku];B[hh];W[ig];B[ii];W[gg];B[ji])"),
        ("line-comment.pgn", "", "SZ[8]EV[Club];B[fe];W[df]C[the usual reply];B[cc];W[dc])"),
        (
            "named-lines.txt",
            "",
            "SZ[8];B[cd];W[cc]C[First line])SZ[8];B[cd];W[ec];B[ff]C[Second line])",
        ),
        (
            "quest-in-envelope.json",
            "",
            "SZ[8]PB[Ann]PW[Bo];B[fe]MT[0.001];W[df]MT[0.09];B[cc]MT[0.08])",
        ),
        (
            "game.sensei.txt",
            "",
            "SZ[8]PB[Ann Lee]PW[Bob Roy]EV[Club night]RO[2]DT[2024]RE[B+16];B[ef];W[fd];B[cc];W[cd];B[dc])",
        ),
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
        ("resaved-as-utf8.sgf", 0, "black moves twice in a row; if CA is wrong", 3),
        ("wrong-result.txt", 0, "W+2 (31-33), is not the board's, which is B+16", 60),
        ("no-last-leaf.lib", 0, "may be cut short", 3),
        ("extracted-branch.lib", 0, "may be cut short", 4),
        ("foul-in-variation.lib", 0, "J8, at move 10: B1 is illegal in renju", 10),
        ("foul-in-first-line.lib", 0, "J8, at move 10: B1 is illegal in renju", 10),
        ("bare-bracket.sgf", 1, "may need the escape", 0),
        ("foreign-book.egbk3", 2, "Egaroucid's books; export it as Edax's", 0),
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
fn an_overline_wins_nothing_in_tournament_gomoku() {
    for name in ["playok-overline.txt", "gomoku-overline.rif", "swap2-overline.sgf"] {
        let game = run("convert", name, "").ok();
        assert!(game.contains("RU[standard]") && game.contains("RE[W+]"), "{game}");
    }
}

#[test]
fn moves_are_found_wherever_people_keep_them() {
    let moves = |name| run("convert", name, "--to transcript").ok();
    assert_eq!(moves("scoresheet-grid.txt"), moves("wrong-result.txt"));
    assert_eq!(moves("shared-from-phone.txt"), "f5d6c3d3c4f4\n");
}

#[test]
fn renlibs_own_bytes_are_respected() {
    assert!(run("convert", "title-byte.sgf", "").ok().contains("C[Title\nThe body]"));
    let folder = Folder::copy_of(&fixture("records/cases"));
    folder.ok("convert with-a-pass.sgf -o out.lib");
    assert_eq!(folder.bytes("out.lib")[20..24], [0, 0, 0x78, 0]);
}

#[test]
fn flippys_problems_are_solved_one_or_all() {
    for (flags, scores) in [("", &[-2, -14][..]), ("--only 2", &[-14])] {
        let solved = run("solve", "board-side-move-score.txt", &format!("--json --hash 1 {flags}"));
        let found = objects(&solved.ok()).into_iter().map(|it| it["score"].as_i64().unwrap());
        assert_eq!(Vec::from_iter(found), scores);
    }
}

#[test]
fn xots_moves_are_not_the_players() {
    let review = objects(&run("analyze", "playok-xot.pgn", "--json --depth 1 --hash 1").ok());
    let given = Vec::from_iter(review[1..].iter().map(|step| step["opening"] == true));
    assert_eq!(given, [[true; 8].as_slice(), &[false; 2]].concat());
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
