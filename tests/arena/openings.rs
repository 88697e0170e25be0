//! Matches under an opening rule.

use serde_json::json;

use crate::check_clean;
use crate::common::Folder;

const GTP: &str = "--engine 'gtp:flipfive --seed 1' --threads 1 --hash 1 --nodes 500";

#[test]
fn a_win_is_credited_to_the_player_whichever_colour_it_ends_with() {
    let mut swaps = 0;
    for (rule, protocol) in [
        ("swap2", "gomocup"),
        ("swap2", "gtp"),
        ("rif", "gtp"),
        ("yamaguchi", "gtp"),
        ("soosyrv8", "gtp"),
        ("taraguchi10", "gtp"),
    ] {
        let folder = Folder::new();
        let weak = format!(
            "--engine '{protocol}:flipfive {protocol} --level 1 --seed 2' --second name=weak"
        );
        let command =
            format!("match {GTP} {weak} --opening-rule {rule} --games 4 --time 600 --results r");
        let rows = folder.json(&command);
        check_clean(&rows, 4);
        assert_eq!(
            (&rows[4]["wins"], &rows[4]["opening_rule"]),
            (&json!(4), &json!(rule)),
            "{rows:?}"
        );
        let sgf = folder.ok("report r --sgf -");
        for (game, sgf) in rows.iter().zip(sgf.split("(;GM").skip(1)) {
            let loser = if game["result"] == "B+" { "PW[weak]" } else { "PB[weak]" };
            let steps = format!("OS[{}]", game["opening"]["steps"].as_str().unwrap());
            assert!([loser, &steps, "MT[", "]V["].iter().all(|part| sgf.contains(part)), "{sgf}");
            swaps += usize::from(game["opening"]["swapped"] == true);
        }
        assert_eq!(folder.json(&command), rows[4..]);
    }
    assert!(swaps > 0);
}

/// A Gomocup engine that runs `action` when it is sent a `SWAP2BOARD` of `$rows` rows, the last `$row`.
#[cfg(unix)]
fn against_script(action: &str) -> (Folder, String) {
    let script = format!(
        r#"while read -r line; do case $line in
        START*) echo OK ;; ABOUT*) echo 'name="x"' ;; SWAP2BOARD*) rows=0 ;; END*) exit ;;
        [0-9]*) rows=$((rows + 1)); row=$line ;; DONE*) {action} ;; esac; done"#
    );
    let command =
        format!("match {GTP} --engine 'gomocup:sh engine.sh' --opening-rule swap2 --games 2");
    (Folder::new().with("engine.sh", script), command)
}

#[cfg(unix)]
#[test]
fn an_illegal_step_loses_the_game() {
    // This one also wants an owner in each row.
    let fussy = "case $rows$row in 5*,*,*) echo SWAP ;; 5*) echo ERROR ;; *) echo 1,1 ; esac";
    for (action, detail) in [
        ("[ $rows = 5 ] && echo SWAP || echo 1,1 1,1 1,1", "the point is taken"),
        (fussy, "no step of swap2"),
    ] {
        let (folder, command) = against_script(action);
        let rows = folder.json(&command);
        assert_eq!(rows[2]["engines"][1]["losses_by"], json!({ "illegal-move": 2 }), "{rows:?}");
        assert!(rows[1]["detail"].as_str().unwrap().contains(detail), "{rows:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_without_the_rule_ends_the_match_before_it_starts() {
    let (folder, command) = against_script("echo UNKNOWN");
    let folder = folder.with("bad.sh", include_str!("bad-engine.sh"));
    for (arguments, cause) in [
        (command.clone(), "sh cannot play swap2: it answered \"UNKNOWN\""),
        (command.replace("swap2", "rif"), "the Gomocup protocol has only swap2"),
        (command.replace("gomocup:sh engine.sh", "gtp:sh bad.sh"), "no `ff-genstep` command"),
        (command.replace("swap2", "rif --size 20"), "needs a board with a centre"),
        (
            format!("match {GTP} --engine gtp:flipfive --opening-rule rif --game reversi"),
            "five in a row",
        ),
        (format!("{command} --openings bad.sh"), "cannot both start the games"),
        (format!("{command} --first opening-rule=rif"), "for all engines"),
    ] {
        folder.refuses(&format!("{arguments} --json --results r"), cause);
        assert!(!folder.path("r").exists());
    }
}
