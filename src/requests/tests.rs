use std::sync::Mutex;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{ErrorKind, Progress, Request, RequestError, Responder, Tree};
use crate::engine::Setting;
use crate::position::OpeningRule;
use crate::records::Record;
use crate::search::Stop;

/// White has no move after these.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";
/// Black has an open three.
const OPEN_THREE: &str = "h8 a1 i8 a3 j8 a5";

fn responder() -> Responder {
    let mut responder = Responder::default();
    responder.searcher_mut().set(Setting::threads(1)).unwrap();
    responder
}

fn try_ask(method: &str, params: Value) -> Result<Value, RequestError> {
    let request = Request::parse(method, &params.to_string())?;
    Ok(json!(responder().answer(&request, &Stop::default(), &|_| ())?))
}

fn ask(method: &str, params: Value) -> Value {
    try_ask(method, params).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn an_error_names_its_field_and_an_illegal_move_its_number() {
    let root = || json!({});
    let tree = |node| json!({"records": [{"game": "renju", "nodes": [root(), node]}]});
    #[rustfmt::skip]
    let cases = [
        ("position", json!({}), "game", "missing field"),
        ("position", json!({"game": "go"}), "game", "unknown game"),
        ("position", json!({"game": "renju", "move": []}), "move", "unknown field"),
        ("position", json!({"game": "reversi", "size": 7}), "size", "4, 6, 8 or 10"),
        ("position", json!({"game": "reversi", "moves": ["f5", "a1"]}), "moves[1]", "move 2, A1"),
        ("position", json!({"game": "renju", "moves": "h8h9 h8"}), "moves", "move 3, H8"),
        ("position", json!({"game": "renju", "moves": ["h8h9"]}), "moves[0]", "not a move"),
        ("position", json!({"game": "renju", "moves": [8]}), "moves", "a list of moves"),
        ("position", json!({"game": "renju", "setup": {"white": ["t1"]}}), "setup", "T1"),
        ("position", json!({"game": "renju", "setup": {"black": ["?"]}}), "setup.black[0]", "point"),
        ("position", json!({"game": "renju", "steps": ["swap"]}), "steps", "opening_rule"),
        ("position", json!({"game": "renju", "opening_rule": "rif", "steps": [{"place": "a1"}]}), "steps[0]", "centre"),
        ("position", json!({"game": "renju", "opening_rule": "rif", "moves": "h8"}), "moves", "must now"),
        ("analyse", json!({"game": "renju", "nodes": -1}), "nodes", "invalid value"),
        ("analyse", json!({"game": "renju", "lines": 0}), "lines", "nonzero"),
        ("analyse", json!({"game": "renju", "depth": 1001}), "depth", "0 to 1000"),
        ("analyse", json!({"game": "renju", "move_time": u64::MAX}), "move_time", "move_time must"),
        ("analyse", json!({"game": "reversi", "among": ["f5", "a1"]}), "among[1]", "flips no disc"),
        ("play", json!({"game": "renju", "level": 11}), "level", "1 to 10"),
        ("play", json!({"game": "tictactoe", "moves": "a1b1a2b2a3"}), "moves", "over"),
        ("solve", json!({"game": "reversi", "by": "vcf"}), "by", "five in a row"),
        ("solve", json!({"game": "renju", "wld": true}), "wld", "endgames"),
        ("attempt", json!({"game": "reversi", "move": "a1"}), "move", "flips no disc"),
        ("review", json!({}), "game", "missing field"),
        ("coach", tree(json!({"parent": 0})), "player", "give"),
        ("coach", json!({"records": [], "exercises": true}), "records", "at least one"),
        ("coach", json!({"records": [{"game": "renju", "nodes": [root()]}], "player": "Ann"}), "player", "no game"),
        ("coach", json!({"records": [{"game": "renju", "nodes": [root()]}], "player": " "}), "player", "no game"),
        ("fourth_moves", json!({"game": "renju", "moves": "h8"}), "moves", "three stones"),
        ("fourth_moves", json!({"game": "renju", "opening": "D14"}), "opening", "no such"),
        ("fourth_moves", json!({"game": "renju", "opening": "D3", "moves": "h8"}), "opening", "empty"),
        ("fourth_moves", json!({"game": "renju", "opening": "D3", "lines": 21}), "lines", "1 to 20"),
        ("fourth_moves", json!({"game": "renju", "opening": "D3", "within": 1}), "within", "no empty"),
        ("read", json!({"data": "?"}), "data", "base64"),
        ("read", json!({"text": "f5d6a1"}), "text", "move 3"),
        ("write", tree(json!({"parent": 1})), "records[0].nodes[1].parent", "earlier"),
        ("write", tree(json!({"parent": 0, "move": "t1"})), "records[0].nodes[1].move", "off the board"),
        ("write", tree(json!({"parent": 0, "offers": ["t1"]})), "records[0].nodes[1].offers", "off the board"),
        ("write", tree(json!({"parent": 0, "time": -1})), "records[0].nodes[1].time", "seconds"),
        ("write", tree(json!({"parent": 0, "properties": [{"name": "C[];B", "values": ["aa"]}]})),
            "records[0].nodes[1].properties", "cannot name"),
    ];
    for (method, params, field, words) in cases {
        let error = try_ask(method, params.clone()).unwrap_err();
        assert_eq!((error.kind, error.field.as_deref()), (ErrorKind::Params, Some(field)));
        assert!(error.message.contains(words), "{params}: {error}");
    }
    let illegal = try_ask("position", json!({"game": "reversi", "moves": "f5 d6 d6"}));
    assert_eq!(illegal.unwrap_err().move_number, Some(3));
    assert_eq!(try_ask("analyze", json!({})).unwrap_err().kind, ErrorKind::Method);
    assert!(try_ask("position", json!(["renju"])).is_err());
}

#[test]
fn a_position_has_its_passes_fouls_and_winning_stones() {
    let stuck = ask("position", json!({"game": "reversi", "moves": BEFORE_A_PASS}));
    assert_eq!(stuck["legal"], json!(["pass"]));
    let moves = format!("{BEFORE_A_PASS}e3");
    let passed = ask("position", json!({"game": "reversi", "moves": moves}));
    assert_eq!(list(&passed["moves"])[8..], ["pass", "E3"]);
    assert_eq!(passed["text"], moves);
    assert_eq!(ask("position", json!({"game": "reversi", "moves": passed["moves"]})), passed);

    let setup = json!({"black": ["h8", "i8", "j9", "j10"]});
    let before = ask("position", json!({"game": "renju", "setup": setup}));
    assert_eq!(before["forbidden"], json!(["J8"]));
    assert_eq!(list(&before["legal"]).len(), 220);
    let fouled = ask("position", json!({"game": "renju", "setup": setup, "moves": "j8"}));
    assert_eq!([&fouled["result"], &fouled["foul"]], ["W+", "double three"]);

    let won = ask("position", json!({"game": "gomoku", "moves": "a1 b:b2 b:c3 b:h8 b:d4 b:e5"}));
    assert_eq!(won["winning_line"], json!(["A1", "B2", "C3", "D4", "E5"]));
    assert_eq!(ask("position", json!({"game": "gomoku", "moves": won["text"]})), won);
    let row = ask("position", json!({"game": "tictactoe", "moves": "a1b1c3b2a2c1a3"}));
    assert_eq!(row["winning_line"], json!(["A1", "A2", "A3"]));
}

#[test]
fn a_board_turns_as_it_is_drawn() {
    let turned = |game, moves, symmetry| {
        ask("position", json!({"game": game, "moves": moves, "symmetry": symmetry}))["text"].clone()
    };
    assert_eq!(turned("renju", "a15b15", "clockwise"), "o15o14");
    assert_eq!(turned("renju", "a15b15", "diagonal"), "a15a14");
    assert_eq!(turned("reversi", "f5", "clockwise"), "d6");
    assert_eq!(turned("reversi", "f5d6", "half-turn"), "c4e3");
}

#[test]
fn the_engine_plays_each_opening_rule_by_steps_that_were_listed_as_legal() {
    for rule in OpeningRule::ALL {
        let mut game = json!({"game": rule.usual_game, "opening_rule": rule.name, "steps": []});
        let next = |game: &Value| ask("position", game.clone())["opening_rule"]["next"].clone();
        while !next(&game).is_null() {
            let mut request = game.clone();
            request["nodes"] = json!(50);
            request["seed"] = json!(1);
            for step in list(&ask("play", request)["steps"]) {
                let next = next(&game);
                let is_listed = match step.as_object().and_then(|it| it.iter().next()) {
                    None => next["swap"] == true,
                    Some((kind, Value::Array(points))) => next[kind]["count"] == points.len(),
                    Some((kind, Value::Number(count))) => count.as_u64() <= next[kind].as_u64(),
                    Some((kind, point)) => list(&next[kind]).contains(point),
                };
                assert!(is_listed, "{step} in {next}");
                game["steps"].as_array_mut().unwrap().push(step.clone());
            }
        }
        let moves = ask("position", game.clone())["moves"].clone();
        let mut nodes = vec![json!({})];
        nodes
            .extend(list(&moves).iter().zip(0..).map(|(mv, at)| json!({"parent": at, "move": mv})));
        let header = json!({"opening_rule": rule.name, "steps": game["steps"]});
        let tree = json!({"game": rule.usual_game, "header": header, "nodes": nodes});
        let read = ask("read", json!({"text": ask("write", json!({"records": [tree]}))["text"]}));
        assert_eq!(read["games"][0]["record"]["header"]["steps"], game["steps"]);
    }
}

#[test]
fn an_offer_leaves_out_the_mirror_images_of_what_is_picked() {
    let steps =
        json!([{"place": "h8"}, {"place": "h9"}, {"place": "h10"}, "keep", {"place": "h7"}]);
    let game = json!({"game": "renju", "opening_rule": "rif", "steps": steps, "offering": ["g8"]});
    let offer = &ask("position", game)["opening_rule"]["next"]["offer"];
    assert_eq!(list(&offer["points"]).len(), 225 - 4 - 2);
    assert!(!list(&offer["points"]).contains(&json!("I8")));
}

#[test]
fn a_proof_leads_to_a_five_along_every_line() {
    let puzzle = json!({"game": "renju", "moves": OPEN_THREE, "proof": true, "nodes": 5000});
    let answer = ask("solve", puzzle);
    assert_eq!([&answer["type"], &answer["result"]], ["puzzle", "win"]);
    let tree: Tree = serde_json::from_value(answer["proof"].clone()).unwrap();
    let record = Record::try_from(&tree).unwrap();
    let mut to_visit = vec![record.root()];
    while let Some(node) = to_visit.pop() {
        to_visit.extend(node.children());
        assert!(node.children().next().is_some() || node.position().winning_stones().len() == 5);
    }
}

#[test]
fn an_attempt_is_right_if_it_keeps_the_win() {
    let attempt = |moves: &str, mv| {
        ask("attempt", json!({"game": "renju", "moves": moves, "move": mv, "nodes": 3000}))
    };
    for right in ["g8", "k8"] {
        let verdict = attempt(OPEN_THREE, right);
        assert_eq!([&verdict["correct"], &verdict["forced"]], [true, true]);
        let moves = format!("{OPEN_THREE} {right} {}", verdict["reply"].as_str().unwrap());
        let five =
            ask("play", json!({"game": "renju", "moves": moves, "nodes": 100}))["move"].clone();
        let last =
            ask("attempt", json!({"game": "renju", "moves": moves, "move": five, "nodes": 100}));
        assert_eq!([&last["correct"], &last["over"]], [true, true]);
    }
    assert_eq!(attempt("h8 a1 i8 a2 j8 a3", "o15")["correct"], false);

    // Only a move with the best exact score solves an endgame.
    let game = json!({"game": "reversi", "size": 4, "moves": "b1a1"});
    let solved = ask("solve", json!({"game": "reversi", "size": 4, "moves": "b1a1", "all": true}));
    for solved_move in list(&solved["moves"]) {
        let mut request = game.clone();
        request["move"] = solved_move["move"].clone();
        assert_eq!(ask("attempt", request)["correct"], solved_move["score"] == solved["score"]);
    }
}

#[test]
fn a_stopped_review_has_the_moves_that_it_reported() {
    let params = json!({"game": "reversi", "moves": "f5d6c3d3c4", "nodes": 50, "progress": true});
    let request = Request::parse("review", &params.to_string()).unwrap();
    let stop = Stop::default();
    let reported = Mutex::new(Vec::new());
    let answer = responder().answer(&request, &stop, &|progress| {
        let progress = json!(progress);
        reported.lock().unwrap().insert(0, progress["move"].clone());
        if progress["done"] == 2 {
            stop.raise();
        }
    });
    let answer = json!(answer.unwrap());
    assert_eq!(answer["complete"], false);
    assert_eq!(list(&answer["moves"]), reported.into_inner().unwrap());
    assert_eq!(list(&answer["moves"]), &list(&ask("review", params)["moves"])[3..]);
    assert_eq!(answer["moves"][0]["number"], 4);
}

#[test]
fn coaching_finds_a_players_repeated_mistake_and_makes_it_one_exercise() {
    // Bo twice fails to block, the second time in a mirror image. Ann's last move is no better.
    let file = "(;GM[4]SZ[3]PB[Ann]PW[Bo];B[bb];W[aa];B[ba];W[ca])\
                (;GM[4]SZ[3]PB[Cy]PW[Ann];B[bb];W[aa];B[ab];W[ba])\
                (;GM[4]SZ[3]PB[Cy]PW[BO];B[bb];W[ca];B[ba];W[aa])";
    let games = ask("read", json!({"text": file}))["games"].take();
    let records = Vec::from_iter(list(&games).iter().map(|game| &game["record"]));
    let params = json!({"records": records, "player": "bo", "exercises": true, "progress": true});
    let answer = ask("coach", params.clone());
    let [report] = list(&answer["reports"]) else { panic!("{answer}") };
    assert_eq!(report["repeated"][0]["games"], json!(["game 1", "game 3"]));
    let [exercise] = list(&answer["exercises"]) else { panic!("{answer}") };
    assert_eq!(exercise["record"]["nodes"][1]["move"], "B1");
    assert!(answer["worksheet"].as_str().unwrap().contains("Exercises for Bo"));
    assert_eq!(answer["complete"], true);
    let unnamed = ask("coach", json!({"records": records, "exercises": true}));
    assert_eq!([list(&unnamed["reports"]).len(), list(&unnamed["exercises"]).len()], [0, 1]);

    let stop = Stop::default();
    let request = Request::parse("coach", &params.to_string()).unwrap();
    let stop_after_one = |it: &Progress| {
        if json!(it)["done"] == 1 {
            stop.raise()
        }
    };
    let stopped = json!(responder().answer(&request, &stop, &stop_after_one).unwrap());
    assert!(stopped["complete"] == false && stopped["reports"][0]["results"]["games"] == 1);
}

#[test]
fn a_row_of_fourth_moves_is_the_analysis_after_that_move() {
    let named = json!({"game": "renju", "opening": "sosei", "within": 3, "lines": 2, "nodes": 300});
    let table = ask("fourth_moves", named);
    assert!(table["complete"] == true && list(&table["rows"]).len() == 7);
    let row = &table["rows"][0];
    let moves = json!(["h8", "h9", "j10", row["move"]]);
    let after =
        json!({"game": "renju", "moves": moves, "lines": 2, "nodes": 300, "distinct": true});
    assert_eq!(row["fifth_moves"], ask("analyse", after)["lines"]);
}

#[test]
fn every_sample_file_comes_back_whole_from_its_json() {
    let folders = ["/tests/records/cases", "/.ci/fuzz/seeds/records"];
    let folders = folders.map(|it| std::fs::read_dir(env!("CARGO_MANIFEST_DIR").to_owned() + it));
    let mut count = 0;
    for path in folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().path()) {
        let bytes = std::fs::read(&path).unwrap_or_default();
        for record in Record::read_all(&bytes, None).into_iter().flatten().flatten() {
            let tree = Tree::from(&record);
            let sent: Tree = serde_json::from_str(&json!(tree).to_string()).unwrap();
            let back = Record::try_from(&sent).unwrap_or_else(|it| panic!("{path:?}: {it}"));
            assert_eq!(Tree::from(&back), tree, "{path:?}");
            assert_eq!(back.to_string(), record.to_string(), "{path:?}");
            count += 1;
        }
    }
    assert!(count > 60);
}

#[test]
fn a_game_is_replaced_among_games_that_cannot_be_read() {
    let others = "(;GM[2];B[aa])\n(;GM[1]SZ[19];B[dd])\n";
    let file = format!("(;GM[2]XY[kept];B[fe](;W[df])(;W[ff]))\n{others}");
    let read = ask("read", json!({"text": file}));
    assert!(read["total"] == 3 && read["games"][1]["error"].is_string());
    let mut tree = read["games"][0]["record"].clone();
    tree["nodes"].as_array_mut().unwrap().pop();
    tree["nodes"][1]["comment"] = json!("a ] b");
    let replace = json!({"data": BASE64_STANDARD.encode(file), "number": 1});
    let written = ask("write", json!({"records": [tree], "replace": replace}));
    let text = written["text"].as_str().unwrap();
    assert!(text.ends_with(others) && text.contains("XY[kept]") && !text.contains("W[ff]"));
    assert_eq!(ask("read", json!({"text": text}))["games"][0]["record"], tree);
    let bare = ask("write", json!({"records": [tree], "format": "transcript"}));
    assert_eq!(bare["losses"], json!(["comments", "other properties"]));
}

#[test]
fn a_line_of_30000_nodes_takes_no_stack() {
    let passes = (0..30_000).map(|parent| json!({"parent": parent, "move": "pass"}));
    let tree =
        json!({"game": "gomoku", "nodes": Vec::from_iter([json!({})].into_iter().chain(passes))});
    let read = ask("read", json!({"data": ask("write", json!({"records": [tree]}))["data"]}));
    assert_eq!(read["games"][0]["record"]["nodes"][30_000]["parent"], 29_999);
}

#[test]
fn a_collection_is_kept_until_it_is_forgotten() {
    let mut responder = responder();
    let mut ask = |method, params: Value| {
        let request = Request::parse(method, &params.to_string())?;
        responder.answer(&request, &Stop::default(), &|_| ()).map(|answer| json!(answer))
    };
    // The second game is the first one turned.
    let games = "(;GM[2]PB[Ann]RE[B+2];B[fe];W[df])(;GM[2]PB[Bo];B[cd];W[ec])(;GM[2];B[fe];W[ff])";
    let files = json!({"files": [{"data": BASE64_STANDARD.encode(games)}]});
    let name = ask("collect", files.clone()).unwrap()["collection"].take();
    let mut query = json!({"collection": name, "game": "reversi", "moves": "f5", "list": 1});
    let found = ask("explore", query.clone()).unwrap();
    assert!(found["total"] == 3 && found["games"][0]["number"] == 3);
    assert!(found["moves"][0]["move"] == "D6" && found["moves"][0]["games"] == 2);
    query["player"] = json!("ann");
    query["records"] = json!(true);
    let found = ask("explore", query.clone()).unwrap();
    assert!(
        found["results"]["losses"] == 1 && found["games"][0]["record"]["nodes"][2]["move"] == "D6"
    );

    ask("forget", json!({"collection": name})).unwrap();
    assert_eq!(ask("explore", query).unwrap_err().field.as_deref(), Some("collection"));
    assert!(ask("collect", json!({"files": [{"data": ""}]})).is_err());
    assert_eq!((0..20).filter(|_| ask("collect", files.clone()).is_ok()).count(), 16);
}

#[test]
fn a_puzzle_takes_a_depth_and_says_whether_its_win_is_the_only_one() {
    let within = |depth: u32| {
        ask("solve", json!({"game": "renju", "moves": OPEN_THREE, "depth": depth, "unique": true}))
    };
    assert_eq!(within(1)["result"], "none");
    assert!(within(3)["result"] == "win" && within(3)["unique"] == "no");

    let unlimited = json!({"game": "renju", "depth": 99, "move_time": 0}).to_string();
    assert!(Request::parse("solve", &unlimited).unwrap().is_endless());
}
