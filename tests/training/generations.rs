//! `train loop`.

use crate::common::Folder;
use crate::games_read;

#[test]
fn a_loop_that_was_cut_off_resumes_to_the_same_weights() {
    for (game, games) in [("reversi", 12), ("caro", 26)] {
        let folder = Folder::new();
        let run = |name: &str, generations: u32| {
            folder.ok(&format!(
                "train loop --out {name} --game {game} --games {games} --generations {generations} \
                 --depth 1 --nodes 60 --epochs 1 --match-games 4 --match-nodes 100 --threads 1"
            ))
        };
        let read = |name: &str| folder.bytes(name);
        assert_eq!(run("whole", 2).lines().count(), 3);
        let record = folder.read_json("whole/generations.json");
        let mut best = 0;
        for (generation, number) in record["generations"].as_array().unwrap().iter().zip(1..) {
            let pairs =
                |half_points: usize| generation["match"]["pairs"][half_points].as_u64().unwrap();
            let scored: u64 =
                (0..5).map(|half_points| half_points as u64 * pairs(half_points)).sum();
            assert_eq!(((0..5).map(pairs).sum::<u64>(), &generation["parent"]), (2, &best.into()));
            assert_eq!(generation["promoted"], scored > 4);
            assert!(
                generation["games"] == games && generation["core_seconds"].as_f64() > Some(0.0)
            );
            best = if scored > 4 { number } else { best };
        }
        assert_eq!(read("whole/best.weights"), read(&format!("whole/{best}.weights")));

        // Killed half-way through the second generation's games.
        run("cut", 1);
        let played = read("whole/2.games");
        folder.write("cut/2.games", &played[..played.len() / 2]);
        run("cut", 2);
        assert!(read("cut/2.games") == played && read("cut/2.weights") == read("whole/2.weights"));
        let fit = folder.fit("weights", &format!("cut/2.games --game {game} --epochs 1"));
        assert_eq!(games_read(&fit), games);

        let other = if game == "caro" { "reversi" } else { "caro" };
        folder.refuses(&format!("train loop --game {other} --out cut"), "another game");
    }
}

#[test]
fn a_generation_that_has_begun_keeps_its_seed() {
    let folder = Folder::new();
    let command = "train loop --size 4 --out . --games 10 --generations 1 --depth 1 --epochs 1 \
                   --match-games 2 --match-nodes 100 --threads 1";
    folder.ok(command);
    let games = folder.bytes("1.games");
    let mut record = folder.read_json("generations.json");
    record["generations"][0]["fit"].take();
    record["generations"][0]["promoted"].take();
    folder.write("generations.json", record.to_string());
    folder.ok(&format!("{command} --seed 1"));
    assert_eq!(folder.bytes("1.games"), games);
}

#[test]
fn a_loop_neither_replaces_nor_ignores_the_users_weights() {
    let folder = Folder::new();
    folder.play("games", "--size 6 --games 5");
    folder.fit("mine", "games --size 6 --epochs 1");
    let mine = folder.bytes("mine");
    let command = "train loop --size 6 --threads 1 --generations";
    for name in ["best.weights", "0.weights"] {
        let other = Folder::new();
        other.write(name, &mine);
        other.refuses(&format!("{command} 0 --out ."), "is not this loop's");
        assert_eq!(other.bytes(name), mine);
    }

    folder.ok(&format!("{command} 0 --out run"));
    folder.refuses(&format!("{command} 0 --out run --weights mine"), "has other weights");
    folder.write("run/1.weights", &mine);
    folder.refuses(&format!("{command} 1 --out run"), "is not this loop's");
    assert_eq!(folder.bytes("run/1.weights"), mine);

    for flags in ["--weights mine", "--weights mine", ""] {
        folder.ok(&format!("{command} 0 --out own {flags}"));
        assert_eq!(folder.bytes("own/best.weights"), mine);
    }
}
