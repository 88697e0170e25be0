//! `flipfive json`. The methods themselves are tested in `src/requests`.

use std::collections::BTreeMap;

use flipfive::requests::{Request, Responder};
use flipfive::{Go, Level, Position, Searcher, Setting, Stop};
use serde_json::{Value, json};

use crate::PAUSE;
use crate::common::{FLIPFIVE, Folder, Process, objects};

/// Seeded requests with node limits. The tests of Python and JavaScript send them too.
const REQUESTS: &str = include_str!("requests.jsonl");

fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "method": method, "params": params})
}

fn endless(id: impl Into<Value>, method: &str) -> Value {
    request(id, method, json!({"game": "renju", "moves": "h8h9", "move_time": 0}))
}

fn read(engine: &mut Process) -> Value {
    serde_json::from_str(&engine.line()).unwrap()
}

/// The next `count` responses, by the text of their ids.
fn responses(engine: &mut Process, count: usize) -> BTreeMap<String, Value> {
    (0..count).map(|_| read(engine)).map(|it| (it["id"].to_string(), it)).collect()
}

fn untimed(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(untimed).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| name != "seconds");
            kept.map(|(name, value)| (name, untimed(value))).collect()
        }
        _ => value,
    }
}

fn searcher() -> Searcher {
    let mut searcher = Searcher::default();
    searcher.set(Setting::threads(1)).unwrap();
    searcher
}

#[test]
fn a_seeded_request_has_the_librarys_answer_whatever_came_before() {
    let backwards = Vec::from_iter(REQUESTS.lines().rev()).join("\n");
    let output = Folder::new().pipe("json --threads 2", format!("{REQUESTS}{backwards}")).ok();
    let served = objects(&output);
    assert_eq!(served.len(), 2 * REQUESTS.lines().count());
    for asked in objects(REQUESTS) {
        let method = asked["method"].as_str().unwrap();
        let request = Request::parse(method, &asked["params"].to_string()).unwrap();
        let answer = Responder::new(searcher()).answer(&request, &Stop::default(), &|_| ());
        let expected = untimed(json!(answer.unwrap()));
        let results = served.iter().filter(|it| it["id"] == asked["id"]);
        let results = Vec::from_iter(results.map(|it| untimed(it["result"].clone())));
        assert_eq!(results, [expected.clone(), expected], "{asked}");
    }
}

#[test]
fn analyse_and_play_give_what_a_plain_searcher_gives() {
    let mut engine = Process::flipfive("json");
    for (game, moves) in [("renju", "h8h9"), ("reversi", "f5d6c3")] {
        let position: Position = format!("{game} {moves}").parse().unwrap();
        let mut searcher = searcher();
        searcher.set(Setting::nodes(3000)).unwrap();
        searcher.set(Setting::seed(Some(5))).unwrap();
        let mut params = json!({"game": game, "moves": moves, "nodes": 3000, "seed": 5});
        engine.send(&request(1, "analyse", params.clone()).to_string());
        let report = searcher.analyse(&position, 1, &Go::now()).unwrap();
        assert_eq!(untimed(read(&mut engine)["result"].take()), untimed(json!(report)));

        params["level"] = json!(3);
        engine.send(&request(2, "play", params).to_string());
        searcher.set(Setting::level(Level::new(3).unwrap())).unwrap();
        let report = searcher.choose(&position, &Go::now()).unwrap();
        assert_eq!(read(&mut engine)["result"]["line"], json!(report.lines[0]));
    }
}

#[test]
fn a_bad_request_gets_its_error_and_the_rest_go_on() {
    let illegal = request(7, "position", json!({"game": "reversi", "moves": ["f5", "a1"]}));
    let overlong = format!(r#"{{"id":"{}"}}"#, "x".repeat(16 << 20));
    let deep = format!(r#"{{"jsonrpc":"2.0","id":8,"method":"stop","params":{{"id":{}}}}}"#, {
        "[".repeat(100_000) + &"]".repeat(100_000)
    });
    let mut engine = Process::flipfive("json");
    for (line, id, code, words) in [
        ("{", json!(null), -32700, "not JSON"),
        ("3", json!(null), -32600, "an object"),
        ("[]", json!(null), -32600, "empty"),
        (r#"{"id":1,"method":"info"}"#, json!(1), -32600, "jsonrpc"),
        (r#"{"jsonrpc":"2.0","id":{},"method":"info"}"#, json!(null), -32600, "id"),
        (r#"{"jsonrpc":"2.0","id":"a","method":"info","param":{}}"#, json!("a"), -32600, "param"),
        (r#"{"jsonrpc":"2.0","id":2,"method":"go"}"#, json!(2), -32601, "analyse"),
        (r#"{"jsonrpc":"2.0","id":3,"method":"stop"}"#, json!(3), -32602, "`id`"),
        (&overlong, json!(null), -32600, "16 MiB"),
        (&deep, json!(8), -32602, "recursion limit"),
        (&illegal.to_string(), json!(7), -32602, "move 2, A1"),
    ] {
        engine.send(line);
        let response = read(&mut engine);
        assert_eq!([&response["id"], &response["error"]["code"]], [&id, &json!(code)]);
        assert!(response["error"]["message"].as_str().unwrap().contains(words), "{response}");
    }
    engine.write(b"\xFF\n\r\n");
    assert_eq!(read(&mut engine)["error"]["code"], -32700);
    // A notification gets no reply, even if it is bad, and an id comes back as it was written.
    engine.send(r#"{"jsonrpc":"2.0","method":"position"}"#);
    engine.send(r#"{"jsonrpc":"2.0","id":123456789012345678901234567890,"method":"info"}"#);
    assert!(engine.line().contains(r#""id":123456789012345678901234567890,"result""#));
    assert_eq!(engine.close().ok(), "");
}

#[test]
fn a_batch_is_answered_as_one_list() {
    let play = request(1, "play", json!({"game": "tictactoe", "nodes": 100}));
    let notification = json!({"jsonrpc": "2.0", "method": "info"});
    let batches = format!("{}\n{}", json!([play, 5, notification]), json!([notification]));
    let [batch] = &objects(&Folder::new().pipe("json", batches).ok())[..] else { panic!() };
    let mut batch = batch.as_array().unwrap().clone();
    batch.sort_by_key(|response| response["id"].as_u64());
    assert_eq!(batch.len(), 2);
    assert!(batch[0]["error"]["code"] == -32600 && batch[1]["result"]["move"].is_string());
}

#[test]
fn a_stop_ends_its_own_request_whether_it_is_running_or_waiting() {
    let mut engine = Process::flipfive("json --threads 1");
    engine.send(&endless("first", "analyse").to_string());
    let solve = |game| request(game, "solve", json!({"game": game, "move_time": 0}));
    let mut attempt = endless("attempt", "attempt");
    attempt["params"]["move"] = json!("i9");
    let waiting = ["analyse", "play", "review"].map(|method| endless(method, method));
    for asked in waiting.into_iter().chain([solve("reversi"), solve("renju"), attempt]) {
        engine.send(&asked.to_string());
        engine.send(&request(0, "stop", json!({"id": asked["id"]})).to_string());
        let answers = responses(&mut engine, 2);
        assert_eq!(answers["0"]["result"], json!({"stopped": true}));
        assert!(answers[&asked["id"].to_string()]["result"].is_object(), "{answers:?}");
    }
    engine.send(&request(1, "position", json!({"game": "renju"})).to_string());
    assert_eq!(read(&mut engine)["id"], 1);
    engine.send(&request(2, "stop", json!({"id": "none"})).to_string());
    assert_eq!(read(&mut engine)["result"], json!({"stopped": false}));
    assert_eq!(engine.line_within(PAUSE), None);
    engine.send(r#"{"jsonrpc":"2.0","method":"stop","params":{"id":"first"}}"#);
    assert!(read(&mut engine)["result"]["lines"][0]["move"].is_string());
}

#[test]
fn searches_run_side_by_side_and_an_endless_one_ends_with_the_input() {
    let mut engine = Process::flipfive("json --threads 2");
    engine.send(&endless(1, "analyse").to_string());
    let params = json!({"game": "renju", "moves": "h8", "depth": 3, "progress": true});
    engine.send(&request(2, "analyse", params).to_string());
    let mut depths = Vec::new();
    while let message = read(&mut engine)
        && message["id"] != 2
    {
        assert!(message["method"] == "progress" && message["params"]["id"] == 2, "{message}");
        depths.push(message["params"]["lines"][0]["depth"].clone());
    }
    assert_eq!(depths, [1, 2, 3]);
    assert_eq!(objects(&engine.close().ok())[0]["id"], 1);
}

#[test]
fn a_full_queue_waits_unless_that_would_hold_up_a_stop() {
    let padded = |id| {
        let line = request(id, "play", json!({"game": "tictactoe", "nodes": 10})).to_string();
        line.replacen('{', &format!("{{{}", " ".repeat(3 << 20)), 1) + "\n"
    };
    let input = String::from_iter((1..=8).map(padded));
    let slow = request(0, "analyse", json!({"game": "renju", "moves": "h8", "move_time": 500}));
    let answers = objects(&Folder::new().pipe("json --threads 1", format!("{slow}\n{input}")).ok());
    assert!(answers.len() == 9 && answers.iter().all(|it| it["result"].is_object()));

    let mut engine = Process::flipfive("json --threads 1");
    engine.send(&endless(0, "analyse").to_string());
    engine.write(input);
    let refused = responses(&mut engine, 2);
    assert!(["7", "8"].iter().all(|id| refused[*id]["error"]["code"] == -32001));
    engine.send(r#"{"jsonrpc":"2.0","method":"stop","params":{"id":0}}"#);
    assert!(responses(&mut engine, 7).values().all(|it| it["result"].is_object()));
}

#[test]
fn it_ends_when_nobody_reads_its_output() {
    use std::io::Write;
    use std::process::Stdio;
    let mut command = crate::common::command(FLIPFIVE, "json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let lines = format!("{}\n{}\n", endless(1, "analyse"), request(2, "info", json!({})));
    child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    crate::common::wait_until("the end", || child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_request_names_no_file_that_is_opened() {
    let folder = Folder::new().with("game.sgf", "(;GM[2];B[fe])");
    let tree = json!({"game": "renju", "nodes": [{}]});
    let read = request(1, "read", json!({"text": "game.sgf", "name": "game.sgf"}));
    let write = request(2, "write", json!({"records": [tree], "name": "new.sgf"}));
    let answers = objects(&folder.pipe("json", format!("{read}\n{write}")).ok());
    assert!(answers[0]["error"].is_object() && answers[1]["result"]["text"].is_string());
    assert!(!folder.path("new.sgf").exists());
}

#[test]
#[ignore = "needs json-rpc-2.0 from npm"]
fn the_guides_program_drives_it_with_a_json_rpc_library() {
    let guide = include_str!("../../../docs/json.md").replace('\r', "");
    let program = guide.split("```js\n").nth(1).and_then(|it| it.split("```").next()).unwrap();
    let folder = Folder::new().with("client.cjs", program);
    let output = folder.command("node", "client.cjs").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    let expected = "result: 0\nstopped with 2 lines\n-32602 move 2, H8: the point is taken\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{errors}");
    assert!(output.status.success());
}

#[test]
fn the_draw_rate_tells_a_dead_position_from_a_sharp_one() {
    let mut engine = Process::flipfive("json");
    let mut best = |mut params: Value| {
        params["nodes"] = json!(2000);
        engine.send(&request(1, "analyse", params).to_string());
        read(&mut engine)["result"]["lines"][0].take()
    };
    // In this tiling no side has three in a line, and only the last two rows have room for five.
    let tiles = |colour: usize| {
        let points = (0..13).flat_map(|row| (0..15).map(move |column| (column, row)));
        let own = points.filter(|(column, row)| (column / 2 + row) % 2 == colour);
        Vec::from_iter(
            own.map(|(column, row)| format!("{}{}", char::from(b'a' + column as u8), row + 1)),
        )
    };
    let setup = json!({"black": tiles(0), "white": tiles(1), "side": "white"});
    let dead = best(json!({"game": "renju", "setup": setup}));
    let sharp = best(json!({"game": "gomoku", "size": 20, "moves": "j10k11l9"}));
    let won = best(json!({"game": "gomoku", "moves": "h8a1i8a3j8a5"}));
    let [dead, sharp, won] = [dead, sharp, won].map(|line| line["draw_rate"].as_f64().unwrap());
    assert!(dead > 0.7 && sharp < 0.1 && won == 0.0, "{dead} {sharp} {won}");
    assert!(best(json!({"game": "reversi"})).get("draw_rate").is_none());
}

#[test]
fn the_log_may_not_be_the_input() {
    let folder = Folder::new().with("requests", "{}\n");
    let input = std::fs::File::open(folder.path("requests")).unwrap();
    let output = folder.command(FLIPFIVE, "json --log requests").stdin(input).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("it is also an input"));
    assert_eq!(folder.read("requests"), "{}\n");
}
