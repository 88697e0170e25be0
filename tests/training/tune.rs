//! `train tune`.

use crate::common::Folder;
use crate::games_read;

#[test]
fn tuning_moves_the_numbers_alike_on_any_threads_and_spares_other_files() {
    for (game, nodes) in [("reversi", 5000), ("gomoku", 300)] {
        let folder = Folder::new();
        let tune = format!("train tune --game {game} --nodes {nodes} --games 24 --match-games 2");
        let run = || folder.ok(&format!("{tune} --threads 1 --out one"));
        let report = run();
        // Keeping the games must not change their results.
        assert_eq!(folder.ok(&format!("{tune} --threads 2 --out two --keep kept")), report);
        assert_eq!(run(), report);
        assert!(report.contains("in 2 games"), "{report}");
        let first: Vec<_> = report.split_whitespace().take(2).collect();
        let tuned = folder.read_json("one")["values"][first[0]].as_f64();
        assert!(tuned.is_some() && tuned != first[1].parse().ok(), "{report}");

        // A stored match is shown again, unless it was against other built-in numbers.
        let mut record = folder.read_json("one");
        record["match"]["pairs"] = [0, 0, 0, 0, 7].into();
        folder.write("one", record.to_string());
        assert!(run().contains("in 14 games"));
        record["built_in"][first[0]] = (-1).into();
        folder.write("one", record.to_string());
        assert_eq!(run(), report);

        let fit = folder.fit("weights", &format!("kept --game {game} --epochs 1"));
        // The two games of a pair can be the same, and then count once.
        assert!((13..=24).contains(&games_read(&fit)), "{fit}");

        folder.refuses(&format!("{tune} --out one --weights weights"), "other weights");
        folder.refuses(&format!("{tune} --out one --seed 1"), "--seed 0");
        let longer = tune.replace("--match-games 2", "--match-games 4");
        assert!(folder.ok(&format!("{longer} --out one")).contains("in 4 games"));

        folder.write("notes", "my notes");
        folder.fails(&format!("{tune} --threads 1 --out notes"));
        assert_eq!(folder.read("notes"), "my notes");
    }
}
