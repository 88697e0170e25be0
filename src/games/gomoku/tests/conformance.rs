//! Positions that other programs labelled, from the folder that `FLIPFIVE_DATA` names.

use super::*;
use crate::games::Game;

fn rows(file: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("FLIPFIVE_DATA").expect("FLIPFIVE_DATA names the data folder");
    let text = std::fs::read_to_string(format!("{folder}/gomoku/{file}")).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<_> = rows.map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// The rule, the black stones, the white stones and the side to move.
fn case_of(row: &[String]) -> Case {
    let Ok(Game::Gomoku(rule)) = row[0].parse() else { panic!("no rule in {row:?}") };
    Case::new(rule, &row[1], &row[2], if row[3] == "b" { Colour::Black } else { Colour::White })
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn forbidden_points() {
    for row in rows("forbidden.tsv") {
        let case = Case::new(Rule::Renju, &row[0], &row[1], Colour::Black);
        let listed: Vec<_> = row[2].split(' ').filter(|&name| name != "-").map(point).collect();
        let mut board = case.board();
        for point in case.grid.empty_points() {
            let verdicts = [case.allows(point), board.allows(point.into(), Colour::Black)];
            assert_eq!(verdicts, [!listed.contains(&point); 2], "{point} in {row:?}");
        }
    }
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn forced_wins() {
    let mut vcts = 0;
    let mut missed = 0;
    for row in rows("wins.tsv") {
        let case = case_of(&row);
        let attack = if row[4] == "vcf" { Attack::Vcf } else { Attack::Vct };
        if attack == Attack::Vct {
            vcts += 1;
            assert_eq!(case.prove(Attack::Vcf, Limits::default()), Proof::None, "{row:?}");
        }
        // Less than a second's work on one thread.
        match case.prove(attack, nodes(500_000)) {
            Proof::Win(line) => case.assert_replays(&line, attack),
            Proof::Unknown if attack == Attack::Vct => missed += 1,
            proof => panic!("{proof:?} for {row:?}"),
        }
    }
    assert!(missed * 20 <= vcts, "{missed} of {vcts} wins by threats were missed");
}

#[test]
#[ignore = "needs FLIPFIVE_DATA"]
fn no_false_wins_by_fours() {
    for row in rows("no-vcf.tsv") {
        assert_eq!(case_of(&row).prove(Attack::Vcf, Limits::default()), Proof::None, "{row:?}");
    }
}
