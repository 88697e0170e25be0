//! Books, as their users make them, share them and play from them.
#![cfg(feature = "book")]

#[path = "../common/mod.rs"]
mod common;

mod exchange;
mod growing;
mod library;
mod playing;
mod safety;

use common::Folder;
use serde_json::Value;

/// Searches that take no time, and repeat.
const QUICK: &str = "--nodes 300 --hash 1 --threads 1 --seed 1";

/// White is to move, and loses by 4 with E1, by 14 with G2 and by 16 with F8.
const LOST: &str = "d3c5b6e3f3d2c3e2f6g4d6a7f1f2b5c4d1c1g1c2b2c6b1b4a3e6b7g6g3a4f4h3h5g5d7d8f7a2e7a1\
                    c8b8b3f5a5g8a8g7h6c7h4h7a6h2e8";

impl Folder {
    /// The objects of `book show`.
    #[track_caller]
    fn show(&self, arguments: &str) -> Vec<Value> {
        self.json(&format!("book show {arguments}"))
    }

    #[track_caller]
    fn moves(&self, arguments: &str) -> Vec<String> {
        self.show(arguments).iter().map(|it| it["move"].as_str().unwrap().to_owned()).collect()
    }

    /// How many positions have had a search, by the marks that an export puts on them.
    #[track_caller]
    fn searched(&self, book: &str) -> usize {
        self.ok(&format!("book export {book}")).matches("BKR[").count()
    }
}

fn score(object: &Value) -> f64 {
    object["score"].as_str().unwrap().parse().unwrap()
}
