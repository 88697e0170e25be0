//! Runs the examples of protocol.md and docs/json.md.

use crate::common::Process;

const MANUAL: &str = include_str!("../../protocol.md");
const JSON_GUIDE: &str = include_str!("../../docs/json.md");

/// Whether `line` is `pattern`, in which `…` stands for any text.
fn fits(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == line };
    let Some(rest) = line.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|end| fits(tail, end))
}

fn run(example: &str) {
    let mut lines = example.lines();
    let arguments = lines.next().and_then(|line| line.strip_prefix("$ flipfive")).unwrap();
    let mut engine = Process::flipfive(arguments);
    let mut may_skip = false;
    for line in lines {
        match line.split_at_checked(2) {
            Some(("> ", command)) => engine.send(command),
            Some(("< ", pattern)) => loop {
                let reply = engine.line();
                if !reply.is_empty() && fits(pattern, reply.trim_end()) {
                    may_skip = false;
                    break;
                }
                assert!(may_skip || reply.is_empty(), "{reply:?} is not {pattern:?}");
            },
            _ => {
                assert_eq!(line, "…");
                may_skip = true;
            }
        }
    }
    let exit = engine.close();
    assert!(exit.success() && exit.stderr.is_empty(), "{exit:?}");
    assert!(may_skip || exit.lines().iter().all(|line| line.is_empty()), "{exit:?}");
}

#[test]
fn the_examples_are_true() {
    let manual = [MANUAL, JSON_GUIDE].concat().replace('\r', "");
    let blocks = manual.split("```console\n").skip(1);
    let examples: Vec<&str> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 8);
    examples.into_iter().for_each(run);
}

#[test]
fn every_gtp_command_and_option_is_described() {
    let mut engine = Process::flipfive("");
    for line in engine.ok("list_commands").lines().chain(engine.ok("ff-get").lines()) {
        let name = line.split(' ').next().unwrap();
        let is_named = [' ', '`'].iter().any(|end| MANUAL.contains(&format!("`{name}{end}")));
        assert!(is_named, "{name}");
    }
}

#[test]
fn every_json_method_and_parameter_is_described() {
    let schema = include_str!("../../src/requests/schema.json");
    let schema: serde_json::Value = serde_json::from_str(schema).unwrap();
    let (_, section) = MANUAL.split_once("## JSON-RPC").unwrap();
    for method in flipfive::requests::Request::METHODS {
        let params = schema["properties"][method]["properties"]["params"]["$ref"].as_str().unwrap();
        let fields = schema.pointer(&params[1..]).unwrap()["properties"].as_object();
        for name in fields.into_iter().flat_map(|it| it.keys()).chain([&method.to_string()]) {
            assert!(section.contains(&format!("`{name}`")), "{method}: {name}");
        }
    }
}
