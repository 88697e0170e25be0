//! Real records, from the reference data.

use crate::common::{Folder, data, quoted};

fn copy_of(name: &str) -> Folder {
    Folder::new().with("in", std::fs::read(data(name)).unwrap())
}

/// The result of each game of an SGF file, without any that the file did not give.
fn results(sgf: &str) -> Vec<&str> {
    sgf.split("RE[").skip(1).map(|rest| rest.split(']').next().unwrap()).collect()
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn gomocup_games_replay_to_their_ends() {
    for (name, game, size, stones, result) in [
        ("2005-freestyle20-0102AIBe01.rec", "gomoku", 20, 30, Some("W+")),
        ("2009-standard-1x0-21.psq", "standard", 15, 21, Some("B+")),
        ("2020-swap2-standard-0_0_1_2.psq", "standard", 15, 45, None),
        ("2024-caro-2_0_2_2.psq", "caro", 15, 16, Some("W+")),
        ("2024-caro-4_3_5_1.psq", "caro", 15, 15, Some("B+")),
        ("2024-freestyle15-0_0_10_2.psq", "gomoku", 15, 68, Some("W+")),
        ("2024-freestyle20-0_0_10_2.psq", "gomoku", 20, 38, Some("W+")),
        ("2024-standard-0_0_10_2.psq", "standard", 15, 46, Some("W+")),
        ("2024-renju-0_0_10_2.psq", "renju", 15, 26, Some("W+")),
        ("2024-renju-0_10_9_2.psq", "renju", 15, 36, Some("W+")),
        ("2024-renju-0_12_0_1.psq", "renju", 15, 33, Some("B+")),
        ("2024-renju-0_1_2_0.psq", "renju", 15, 200, None),
        ("undated-freestyle20-1x0-16.psq", "gomoku", 20, 16, Some("W+")),
    ] {
        let folder = copy_of(&format!("gomoku/records/{name}"));
        // The files of 2024 name their league.
        let hint = if name.starts_with("2024") { String::new() } else { format!("--game {game}") };
        let sgf = folder.ok(&format!("convert in {hint}"));
        assert!(sgf.contains(&format!("SZ[{size}]RU[{game}]")), "{name}");
        assert_eq!(sgf.matches(";B[").count() + sgf.matches(";W[").count(), stones, "{name}");
        assert_eq!(results(&sgf), Vec::from_iter(result), "{name}");
        // Many of these keep near a corner, where a Reversi board would be.
        folder.ok(&format!("convert in {hint} --to pos -o moves"));
        let again = folder.run("convert moves --to pos");
        assert!(!again.stderr.contains("reversi"), "{name}");
    }
}

/// A list of moves has no result, so one that comes back from it was found on the board.
#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn collections_replay_to_their_stated_results() {
    let folder = copy_of("gomoku/records/c-gomoku-cli-renju-two-games.sgf");
    folder.ok("convert in --to pos -o moves");
    assert_eq!(results(&folder.ok("convert moves --game renju")), ["W+", "W+"]);

    let folder = copy_of("reversi/ggs-games.ggf");
    folder.ok("convert in --to transcript -o moves");
    let stated = folder.read("in");
    let replayed = folder.ok("convert moves --to ggf");
    assert_eq!((results(&replayed), results(&stated).len()), (results(&stated), 12));
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn every_opening_loads() {
    let folder = copy_of("reversi/xot-openings.txt");
    assert_eq!(folder.ok("convert in --to transcript"), folder.read("in"));
    let mut lists = 0;
    for entry in data("gomoku/openings").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some((variant, _)) = name.split_once('-') else { continue };
        let (game, size) = variant.split_at(variant.len() - 2);
        let folder = copy_of(&format!("gomoku/openings/{name}"));
        let written = folder.ok(&format!("convert in --game {game} --size {size} --to offsets"));
        let squeeze = |text: &str| text.replace(' ', "").trim().to_owned();
        assert_eq!(squeeze(&written), squeeze(&folder.read("in")), "{name}");
        lists += 1;
    }
    assert!(lists > 0);
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn wthor_loads_whole_and_agrees_with_its_pgn() {
    let folder = Folder::new();
    let convert = |names: &[&str]| {
        let paths = names.iter().map(|name| data(&format!("reversi/records/{name}")));
        let run = folder.run(&format!("convert {}", Vec::from_iter(paths.map(quoted)).join(" ")));
        assert!(
            run.code == Some(0) && run.stderr.lines().all(|it| it.contains("assumed")),
            "{}",
            run.stderr
        );
        run.stdout
    };
    let all = convert(&["WTHOR.JOU", "WTHOR.TRN", "WTH_1977.wtb", "WTH_2025.wtb"]);
    assert_eq!(results(&all).len(), 12 + 2010);
    assert!(
        !all.contains("[player ") && !all.contains("[tournament ") && !all.contains('\u{FFFD}')
    );
    // The PGN adds the year to each event's name.
    assert_eq!(convert(&["WTH_1977.pgn"]).replace(" - 1977]", "]"), convert(&["WTH_1977.wtb"]));
}

/// The counts of moves are from a separate walk over each file's bytes.
#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn renlib_trees_load_whole_and_pass_through_sgf() {
    for (name, moves) in
        [("I7", 2076), ("lib_comment", 2), ("lib_documented", 13), ("nocomments", 21)]
    {
        let folder = copy_of(&format!("gomoku/libraries/{name}.lib"));
        let run = folder.run("convert in -o tree.sgf");
        assert_eq!((run.code, &*run.stderr), (Some(0), "flipfive: in: assumed renju 15x15\n"));
        let sgf = folder.read("tree.sgf");
        assert_eq!(sgf.matches(";B[").count() + sgf.matches(";W[").count(), moves, "{name}");
        assert_eq!(folder.run("convert tree.sgf -o again.lib").stderr, "");
        assert_eq!(folder.ok("convert again.lib"), sgf, "{name}");
    }
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn ggs_games_keep_their_headers_and_times_through_sgf() {
    let folder = copy_of("reversi/ggs-games.ggf");
    assert_eq!(folder.run("convert in -o games.sgf").stderr, "");
    let original = folder.read("in");
    let again = folder.ok("convert games.sgf --to ggf");
    // Each tag but the board, with its numbers as numbers.
    let tags = |text: &str| {
        let field = |it: &str| {
            it.parse::<f64>()
                .map_or(it.to_uppercase().replace("PASS", "PA"), |n| (n + 0.0).to_string())
        };
        let tags = text.split(']').filter_map(|tag| tag.split_once('[')).filter(|it| it.0 != "BO");
        Vec::from_iter(tags.map(|(_, value)| Vec::from_iter(value.split('/').map(field))))
    };
    let sorted = |text| {
        let mut tags = tags(text);
        tags.sort();
        tags
    };
    assert_eq!(sorted(&again), sorted(&original));
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn problems_keep_their_scores() {
    for name in ["fforum-1-19", "fforum-20-39", "fforum-40-59", "fforum-60-79", "hard-20"] {
        let folder = copy_of(&format!("reversi/{name}.obf"));
        let squeeze = |text: &str| text.replace("--:-127;", "").replace(char::is_whitespace, "");
        assert_eq!(
            squeeze(&folder.ok("convert in --to obf")),
            squeeze(&folder.read("in")),
            "{name}"
        );
    }
}
