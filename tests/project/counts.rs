//! The counts of `perft` and `bench`.

use crate::common::Folder;

#[test]
fn perft_gives_the_published_counts() {
    let published =
        [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284, 212_258_800];
    for (depth, leaves) in published.into_iter().enumerate() {
        for simd in ["auto", "portable"] {
            assert_eq!(
                Folder::new().ok(&format!("perft {depth} --simd {simd}")),
                format!("{leaves}\n")
            );
        }
    }
}

/// A change to a search changes these, and its commit says so. Nothing else may.
#[test]
fn bench_counts_are_pinned_on_every_instruction_set() {
    let pinned = [
        ("reversi", 271_918),
        ("reversi endgame", 4_158_922),
        ("gomoku", 251_993),
        ("standard", 260_158),
        ("renju", 496_853),
        ("caro", 464_652),
        ("caro-exact", 131_047),
        ("tictactoe", 3000),
    ];
    for simd in ["auto", "portable"] {
        let table = Folder::new().ok(&format!("bench --simd {simd}"));
        let count = |name| {
            let line = table.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix("  "));
            line.and_then(|line| line.split_whitespace().next()?.parse().ok())
        };
        assert_eq!(pinned.map(|(name, _)| (name, count(name).unwrap_or(0))), pinned, "{simd}");
    }
}
