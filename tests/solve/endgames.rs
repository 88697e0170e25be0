//! `flipfive solve` in Reversi.

use flipfive::{Colour, Position, Record};
use serde_json::Value;

use crate::common::{REVERSI, joined};
use crate::{json, run};

/// The lead of `colour` with perfect play, by plain minimax.
fn minimax(position: &mut Position, colour: Colour) -> i64 {
    if position.outcome().is_some() {
        let lead = position.count(colour) as i64 - position.count(!colour) as i64;
        return lead + lead.signum() * position.empties() as i64;
    }
    let value = |point: flipfive::Point| {
        let mut next = position.clone();
        next.play(colour, point.into()).unwrap();
        -minimax(&mut next, !colour)
    };
    let best = position.legal_points(colour).into_iter().map(value).max();
    best.unwrap_or_else(|| -minimax(position, !colour))
}

/// The position after the answer's line.
fn played_out(position: &Position, answer: &Value) -> Position {
    format!("{position} {}", joined(&answer["pv"])).parse().unwrap()
}

#[test]
fn every_move_has_its_score_and_a_line_to_the_end() {
    let position: Position = format!("reversi {}", &REVERSI[..82]).parse().unwrap();
    let answer = &json("solve - --move 42 --all", REVERSI)[0];
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), position.legal_points(Colour::White).len());
    for line in moves.iter().chain([answer]) {
        let mut end = played_out(&position, line);
        assert!(end.outcome().is_some() && line["exact"] == true, "{line}");
        assert_eq!(line["score"], minimax(&mut end, Colour::White));
    }
    let score = |name| &moves.iter().find(|line| line["move"] == name).unwrap()["score"];
    assert_eq!([&answer["score"], score("G3"), score("A4")], [8, 8, 2]);
}

#[test]
fn scores_and_results_agree_with_minimax() {
    let mut rng = fastrand::Rng::with_seed(1);
    let endgame = || {
        let mut position: Position = "reversi 6x6".parse().unwrap();
        while position.empties() > 6 {
            let point = rng.choice(position.legal_points(position.side()))?;
            position.play(position.side(), point.into()).unwrap();
        }
        Some(position).filter(|it| !it.legal_points(it.side()).is_empty())
    };
    let endgames = Vec::from_iter(std::iter::repeat_with(endgame).flatten().take(30));
    let file = String::from_iter(endgames.iter().map(|it| Record::from(it.clone()).to_string()));
    let answers =
        ["--all", "--all --wld", "--wld"].map(|flags| json(&format!("solve - {flags}"), &file));
    for (index, position) in endgames.iter().enumerate() {
        let value = |line: &Value| {
            let next = format!("{position} {}", line["move"].as_str().unwrap());
            -minimax(&mut next.parse().unwrap(), !position.side())
        };
        let [all, all_wld, wld] = answers.each_ref().map(|answers| &answers[index]);
        all["moves"].as_array().unwrap().iter().for_each(|it| assert_eq!(it["score"], value(it)));
        for line in all_wld["moves"].as_array().unwrap().iter().chain([wld]) {
            let sign = value(line).signum();
            assert_eq!(line["result"], ["loss", "draw", "win"][(sign + 1) as usize], "{position}");
            assert!(line["score"] == sign && line["exact"] == (sign == 0), "{line}");
        }
        assert_eq!(wld["score"], value(all).signum());
    }
}

#[test]
fn a_solve_that_is_cut_short_or_selective_is_not_exact() {
    let solve = |flags: &str| json(&format!("solve - --move 42 {flags}"), REVERSI).remove(0);
    let whole = solve("")["nodes"].as_u64().unwrap();
    for flags in
        ["--depth 6".to_owned(), "--nodes 1".to_owned(), format!("--nodes {}", whole * 3 / 4)]
    {
        let answer = solve(&flags);
        assert!(answer["exact"] == false && answer["finished"] == false, "{answer}");
        assert!(answer["nodes"].as_u64().unwrap() < whole, "{answer}");
    }
    let selective = solve("--selectivity 90");
    assert!(selective["exact"] == false && selective["certainty"] == 92, "{selective}");
    assert_eq!(json("solve - --move-time 20", "f5d6")[0]["exact"], false);
    assert!(run("solve - --depth 4", "f5d6").contains("(not exact: depth 4)"));
}
