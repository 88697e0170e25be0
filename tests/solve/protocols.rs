//! The same abilities over GTP and in Yixin-Board's dialect.

use flipfive::Record;

use crate::referee::check_proof;
use crate::{RENJU, run};

/// The reply to the last of `commands`, after the moves.
fn gtp(flags: &str, game: &str, commands: &str) -> String {
    let position: flipfive::Position = game.parse().unwrap();
    let plays = position.moves().iter().map(|(colour, mv)| format!("play {colour} {mv}\n"));
    let (game, size) = (position.variant().game(), position.variant().size());
    let flags = format!("--game {game} --size {size} --columns with-i {flags}");
    let replies = run(&flags, &format!("{}{commands}\n", String::from_iter(plays)));
    replies.trim_end().rsplit("\n\n").next().unwrap().to_owned()
}

fn column(reply: &str, index: usize) -> Vec<&str> {
    reply[2..].lines().map(|line| line.split(' ').nth(index).unwrap()).collect()
}

#[test]
fn puzzles_and_their_proofs() {
    let renju = |command| gtp("--nodes 5000000 --move-time 0", &format!("renju {RENJU}"), command);
    let shortest = renju("ff-solve vct shortest");
    assert!(shortest.starts_with("= win I11 ") && shortest.split(' ').count() == 9, "{shortest}");
    assert!(renju("ff-solve vct").starts_with("= win "));
    assert_eq!(renju("ff-solve vcf shortest"), "= none");
    check_proof(&renju("ff-proof vct")[2..].parse::<Record>().unwrap()).unwrap();

    let three = "gomoku h8 a1 i8 a15 j8";
    assert_eq!(gtp("", three, "ff-solve vcf defences"), "= defences G8 K8");
    assert_eq!(column(&gtp("", three, "play w o1\nff-solve vcf all"), 1), ["G8", "K8"]);
    assert!(gtp("", three, "ff-solve vcf longest").starts_with("? syntax error"));
}

#[test]
fn endgames_and_reviews() {
    let small = |flags, command| gtp(flags, "reversi 4x4", command);
    assert_eq!(column(&small("", "ff-solve all"), 1), ["-10"; 4]);
    assert_eq!(column(&small("", "ff-solve wld"), 1), ["loss"]);
    assert!(column(&small("--depth 2", "ff-solve line"), 1)[0].contains('.'));
    assert_eq!(column(&small("", "ff-solve selectivity 90"), 2), ["12@92%"]);
    let review = gtp("", "tictactoe b2 b1 b3", "ff-review");
    assert_eq!(column(&review, 5), ["-", "blunder", "missed-win"]);
}

#[test]
fn mirror_images_have_one_score_and_can_be_listed_once() {
    let hint = |command| gtp("--depth 6", "gomoku h8", command);
    let four = hint("ff-hint 4");
    assert!(column(&four, 1).len() == 4 && column(&four, 1).windows(2).all(|it| it[0] == it[1]));
    assert_eq!(gtp("--depth 6", "reversi", "ff-hint 4 distinct").lines().count(), 1);
    let rest = gtp("--depth 6", "reversi", "ff-hint 4 except d3 c4 e6");
    assert_eq!(column(&rest, 0), ["F5"]);
}

#[test]
fn a_balancing_move_gives_up_a_lead() {
    let score = |command| {
        let reply = gtp("--depth 5", "gomoku h8 a1", command);
        column(&reply, 1)[0].parse::<i32>().map_or(i32::MAX, i32::abs)
    };
    assert!(score("ff-balance 1") < score("ff-hint 1") / 2);
}

#[test]
fn yixin_blocks_defends_and_balances() {
    let yixin = |commands: &str| {
        let board = "yxboard\n7,7,2\n0,0,1\n7,8,2\n0,14,1\n7,9,2\ndone";
        let text = run("gomocup", &format!("START 15 15\nINFO max_depth 4\n{board}\n{commands}\n"));
        Vec::from_iter(text.lines().skip(1).map(str::to_owned))
    };
    let block = |place| format!("yxblock\n{place}\ndone\n");
    assert_eq!(yixin(&(block("7,6") + "yxnbest 1")).last().unwrap(), "7,10");
    assert_eq!(yixin(&(block("7,10") + "yxnbest 1")).last().unwrap(), "7,6");
    let both = block("7,6") + &block("7,10");
    assert_eq!(yixin(&format!("{both}yxblockundo\n7,6\ndone\nyxnbest 1")).last().unwrap(), "7,6");
    assert!(!yixin(&format!("{both}yxblockreset\nyxnbest 1"))[0].contains("-M"));

    let defend = yixin("yxsearchdefend");
    let lost = |place| defend.contains(&format!("MESSAGE REALTIME LOSE {place}"));
    assert!(lost("3,3") && lost("7,5") && !lost(defend.last().unwrap()), "{defend:?}");
    for (command, stones) in [("yxbalanceone 0", 1), ("yxbalancetwo 50", 2)] {
        let reply = yixin(command).pop().unwrap();
        assert!(reply.starts_with("7,") && reply.split(' ').count() == stones, "{reply}");
    }
}
