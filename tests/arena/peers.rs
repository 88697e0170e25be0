//! A real opponent and a real job runner.

use crate::common::Folder;
use crate::{SEEDED, check_clean, standing};

#[test]
#[ignore = "needs gtp-rhino, from the package grhino"]
fn a_match_runs_against_gtp_rhino() {
    let rhino = "'gtp:/usr/games/gtp-rhino -m 1 -e 4 -w 4'";
    let ours = "'gtp:flipfive --threads 1 --depth 3 --seed 1'";
    let rows = Folder::new().json(&format!("match --engine {ours} --engine {rhino} --games 20"));
    check_clean(&rows, 20);
    assert!(rows[..20].iter().any(|game| game["moves"].as_str().unwrap().contains("pass")));
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_shards() {
    let folder = Folder::new();
    let job = format!("flipfive {SEEDED} --games 24 --shard {{}}/4 --results part-{{}}.jsonl");
    let output = folder.command("parallel", &format!("-q {job} ::: 1 2 3 4")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let merged = folder.json("report part-1.jsonl part-2.jsonl part-3.jsonl part-4.jsonl");
    check_clean(&merged, 24);
    assert_eq!(standing(&merged), standing(&folder.json(&format!("{SEEDED} --games 24"))));
}
